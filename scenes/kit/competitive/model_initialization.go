package competitive

import (
	"math"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/codebook"
	"selforg/internal/nets/pca"
	"selforg/internal/settings"
)

// LatticeSize is the grid on which InitPCA arranges the units. Units without a lattice form one row.
type LatticeSize struct{ RowCount, ColumnCount int }

// createInitialWeights returns initialWeights scaled like the data or, if that is nil, weights from the initialization method in
// s.
func (m *BaseModel) createInitialWeights(
	s settings.Values, initialWeights [][]float64, latticeSize LatticeSize, metric codebook.Metric,
) ([][]float64, error) {
	unitCount, dimension := latticeSize.RowCount*latticeSize.ColumnCount, m.Sampler.GetDimension()
	random := s.NewRandomStream(settings.StreamInitialization).NewGenerator()
	if initialWeights != nil {
		if len(initialWeights) != unitCount {
			return nil, i18n.Errorf("the starting weights have %d rows and the network has %d units: give one row per unit",
				len(initialWeights), unitCount)
		}
		return m.Sampler.Scaler.TransformRows(initialWeights...), nil
	}
	rows, summary := m.Sampler.Rows, m.Sampler.Summary
	if metric == codebook.DotProduct {
		rows = normalizeNonzeroRows(rows)
		summary = dataset.ComputeColumnStatistics(rows, dimension)
	}
	m.initializationMethod = InitOnSamples
	if s.HasSetting(InitializationSetting) {
		m.initializationMethod = s.Get(InitializationSetting)
	}
	switch {
	case m.initializationMethod == InitSmallRandom || m.initializationMethod == InitWithConscience:
		return codebook.NewUniformWeights(unitCount, dimension, -0.1, 0.1, random), nil
	case m.initializationMethod == InitUnitRandom || m.initializationMethod == InitInputNoise:
		return codebook.NewUniformWeights(unitCount, dimension, 0, 1, random), nil
	case m.initializationMethod == InitIdentical:
		m.sharedInitialWeights = summary.Mean
		if metric == codebook.DotProduct {
			m.sharedInitialWeights = codebook.NewDiagonalUnitVector(dimension)
		}
		return codebook.NewIdenticalWeights(unitCount, m.sharedInitialWeights), nil
	case m.initializationMethod == InitOnSamples && len(rows) > 0:
		return codebook.NewSampledWeights(unitCount, rows, random), nil
	case m.initializationMethod == InitPCA:
		return createPCAWeights(pca.ComputeComponents(rows, dimension, 2), latticeSize), nil
	}
	return codebook.NewCentroidWeights(unitCount, summary.Mean, summary.Min, summary.Max, random), nil
}

// createPCAWeights spans the longer lattice axis over ±1 standard deviation of the first principal component, and the shorter
// axis over the second.
func createPCAWeights(components pca.Components, latticeSize LatticeSize) [][]float64 {
	computeCoordinate := func(i, count, component int) float64 {
		if count == 1 || component >= len(components.Variances) {
			return 0
		}
		return (2*float64(i)/float64(count-1) - 1) * math.Sqrt(components.Variances[component])
	}
	rowCount, columnCount := latticeSize.RowCount, latticeSize.ColumnCount
	weights := make([][]float64, rowCount*columnCount)
	for j := range weights {
		row, column := j/columnCount, j%columnCount
		if rowCount > columnCount {
			weights[j] = components.ReconstructSample(computeCoordinate(row, rowCount, 0), computeCoordinate(column, columnCount, 1))
		} else {
			weights[j] = components.ReconstructSample(computeCoordinate(column, columnCount, 0), computeCoordinate(row, rowCount, 1))
		}
	}
	return weights
}

// normalizeNonzeroRows returns the normalized rows, omitting zero vectors.
func normalizeNonzeroRows(rows [][]float64) [][]float64 {
	var normalizedRows [][]float64
	for _, row := range rows {
		if direction := codebook.NormalizeVector(row); direction != nil {
			normalizedRows = append(normalizedRows, direction)
		}
	}
	return normalizedRows
}
