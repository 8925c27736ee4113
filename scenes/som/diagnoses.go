package som

import (
	"math"

	"selforg/internal/nets/codebook"
	"selforg/render"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

const (
	smallRadiusDiagnosisID = "small-radius"
	twistedDiagnosisID     = "twisted"
	tangledDiagnosisID     = "tangled"
)

var diagnoses = []sceneview.Diagnosis{
	{
		ID: smallRadiusDiagnosisID, IsPresent: isRadiusTooSmall,
		Help: "The neighborhood is too small to order the map. Start it at half the lattice's width.",
	},
	{
		ID: tangledDiagnosisID, IsPresent: isTangled,
		Help: "The map is tangled: near units are not neighbors. Let a wide neighborhood shrink slowly.",
	},
	{
		ID: twistedDiagnosisID, IsPresent: isTwisted,
		Help: "The map is twisted or folded. Widen the neighborhood, then let it shrink slowly.",
	},
	competitive.NewHighRateDiagnosis(competitive.QuantizationErrorMetric),
	competitive.NewDeadUnitsDiagnosis("Many units are dead: the lattice spans gaps in the data. A neural gas avoids that.", 0.99),
}

// minDiagnosisProgress is the fraction of a run in which disorder is normal.
const minDiagnosisProgress = 0.25

// isTangled reports whether the topographic error of a two-dimensional lattice is high on average over the last fifth of the
// elapsed steps. A chain that fills an area has a high error even when it is ordered.
func isTangled(dc *sceneview.DrawContext) bool {
	lattice, maxOrderedError := dc.GetModel[*model]().network.Lattice, 0.25
	if min(lattice.RowCount, lattice.ColumnCount) < 3 || competitive.ComputeRunProgress(dc) < minDiagnosisProgress {
		return false
	}
	if dc.GetModel[*model]().Codebook.GetDimension() == 2 && !lattice.WrapsColumns && !lattice.IsHexagonal {
		maxOrderedError = 0.1
	}
	series, sum := dc.GetMetricSeries(competitive.TopographicErrorMetric), 0.0
	series = series[len(series)*4/5:]
	for _, point := range series {
		sum += point.Y
	}
	return sum/float64(len(series)) > maxOrderedError
}

// isRadiusTooSmall reports whether the map is disordered, and σ has never reached an eighth of the lattice's longer side.
func isRadiusTooSmall(dc *sceneview.DrawContext) bool {
	lattice := dc.GetModel[*model]().network.Lattice
	maxRadius := max(sceneview.FindMaxY(dc.GetMetricSeries(radiusSchedule.Key)), dc.GetScheduledValue(radiusSchedule))
	return 8*maxRadius < float64(max(lattice.RowCount, lattice.ColumnCount)) && (isTangled(dc) || isTwisted(dc))
}

// isTwisted reports whether a considerable part of an open sheet lies face down in a two-dimensional input space.
func isTwisted(dc *sceneview.DrawContext) bool {
	const maxReversedFraction = 0.12
	m := dc.GetModel[*model]()
	return m.Codebook.GetDimension() == 2 && !m.network.Lattice.WrapsColumns && m.Codebook.Metric == codebook.Euclidean &&
		competitive.ComputeRunProgress(dc) >= minDiagnosisProgress &&
		computeReversedFraction(getTintedCells(dc), m.GetSnapshot(dc).Codebook) > maxReversedFraction
}

// computeReversedFraction returns the fraction of the cells' total area that has the less common orientation, from 0 to 0.5, or
// NaN if there is no area. b must have two dimensions.
func computeReversedFraction(cells []tintedCell, b *codebook.Codebook) float64 {
	getPosition := func(j int) render.Point { return render.NewPoint(b.GetComponent(0)[j], b.GetComponent(1)[j]) }
	var signedSum, absoluteSum float64
	for _, cell := range cells {
		corners := cell.unitIndices
		p, q := getPosition(corners[2]).Sub(getPosition(corners[0])), getPosition(corners[len(corners)-1]).Sub(getPosition(corners[1]))
		signedArea := p.X*q.Y - p.Y*q.X
		signedSum, absoluteSum = signedSum+signedArea, absoluteSum+math.Abs(signedArea)
	}
	return (1 - math.Abs(signedSum)/absoluteSum) / 2
}
