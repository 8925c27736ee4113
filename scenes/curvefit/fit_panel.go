package curvefit

import (
	"math"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

const (
	maxResidualCount  = 400
	maxUnitCurveCount = 64
)

var fitPanel = sceneview.Panel{
	ID: "fit", Name: "Fit", HideHeader: true, MinSize: render.NewPoint(180, 150), AspectRatio: 1.4, GetLegendEntries: listFitLegendEntries,
	Help:        "The measurements, and the curve that the network draws through them.",
	DrawContent: drawFit,
}

var termsOverlay = sceneview.Panel{
	ID: "terms", Name: "Weighted units", IsOverlay: true,
	Help: "Draws each hidden unit’s contribution to the curve.",
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return []sceneview.LegendEntry{newTermLegendEntry(dc)}
	},
}

func newTermLegendEntry(dc *sceneview.DrawContext) sceneview.LegendEntry {
	return sceneview.LegendEntry{
		Label: i18n.Translate("unit × weight"), Color: getUnitColor(dc), Swatch: sceneview.SwatchLine,
		Help: "One hidden unit’s contribution; they add up to the curve.", SlideVisibility: sceneview.OnSlideNever,
	}
}

func getUnitColor(dc *sceneview.DrawContext) render.Color {
	return dc.Background.MixWith(dc.Weights, 0.42)
}

func getBasisColor(dc *sceneview.DrawContext) render.Color {
	return dc.Background.MixWith(dc.Winner, 0.45)
}

func listFitLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	entries := []sceneview.LegendEntry{
		{
			Label: i18n.Translate("data"), Color: dc.Data, Help: "The measurements that the network is fitted to.",
			SlideVisibility: sceneview.OnSlideNever,
		},
		{
			Label: i18n.Translate("network"), Color: dc.Weights, Swatch: sceneview.SwatchLine,
			Help: "The network’s output for every input.", SlideVisibility: sceneview.OnSlideNever,
		},
	}
	if dc.GetModel[modelView]().getProblem().computeReference != nil {
		entries = append(entries, sceneview.LegendEntry{
			Label: i18n.Translate("reference"), Color: dc.Truth, Swatch: sceneview.SwatchDashes,
			Help: "The true curve, or a published model of the data.",
		})
	}
	entries = append(entries, newResidualLegendEntry(dc))
	switch {
	case dc.InferenceMode:
		entries = append(entries, sceneview.LegendEntry{
			Label: i18n.Translate("answer"), Color: dc.Sample, Help: "The network’s output for your input.",
			SlideVisibility: sceneview.OnSlideNever,
		})
	case dc.IsHighSpeed():
	case isRBF(dc.Run.GetSettings()):
		entries = append(entries, newTermLegendEntry(dc))
	default:
		entries = append(entries,
			sceneview.LegendEntry{
				Label: i18n.Translate("trial"), Color: dc.Winner, Swatch: sceneview.SwatchLine, Help: "The curve after a proposed step.",
				SlideVisibility: sceneview.OnSlideWithTrace,
			},
			sceneview.LegendEntry{
				Label: i18n.Translate("rejected"), Color: dc.Inhibition, Swatch: sceneview.SwatchLine,
				Help: "A proposed step that raised the error, and was undone.", SlideVisibility: sceneview.OnSlideWithTrace,
			})
	}
	if isRBF(dc.Run.GetSettings()) {
		entries = append(entries, sceneview.LegendEntry{
			Label: i18n.Translate("bumps G"), Color: getBasisColor(dc), Swatch: sceneview.SwatchSquare,
			Help: "The response of each Gaussian unit.",
		})
	}
	return entries
}

func newResidualLegendEntry(dc *sceneview.DrawContext) sceneview.LegendEntry {
	return sceneview.LegendEntry{
		Label: i18n.Translate("residual"), Color: dc.Sample, Swatch: sceneview.SwatchLine,
		Help: "The gap between a measurement and the curve.",
	}
}

func drawFit(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m := dc.GetModel[modelView]()
	p, net := m.getProblem(), m.getDisplayedNetwork(dc)
	graph := dc.NewXYPlot(c, r, p.Sampler.Table.Columns, p.getDataSummary(), formatErrorLabels(p, net)...)
	minX, maxX := graph.GetXRange()
	samplePath := func(curve curveFunc, spacing float64) []render.Point {
		return sampleCurve(curve, minX, maxX, int(graph.Area.W/spacing), graph.ProjectPoint)
	}
	if isRBF(dc.Run.GetSettings()) {
		drawBasisFunctions(dc, graph, net)
	}
	if opacity := computeTermOpacity(dc); opacity > 0 {
		for _, j := range subsampleUnits(net) {
			graph.Canvas.DrawPath(samplePath(func(x float64) float64 { return net.weights[j] * net.computeActivation(j, x) }, 1.5),
				1.5, getUnitColor(dc).MultiplyAlpha(opacity))
		}
	}
	graph.DrawSamples(p.Sampler.Rows)
	if p.computeReference != nil {
		graph.Canvas.DrawDashedPath(samplePath(p.computeReference, 1), 2, dc.Truth)
	}
	for _, row := range dataset.SubsampleRows(p.Sampler.Rows, maxResidualCount) {
		graph.Canvas.DrawLine(graph.ProjectPoint(row[0], row[1]), graph.ProjectPoint(row[0], net.computeOutput(row[0])),
			1.3, dc.Sample.MultiplyAlpha(computeResidualOpacity(dc)))
	}
	if trial, color := getTrialCurve(dc); trial != nil {
		graph.Canvas.DrawPath(samplePath(trial, 0.7), 2.4, color)
	}
	graph.Canvas.DrawPath(samplePath(net.computeOutput, 0.7), 2.8, dc.Weights)
	if x, ok := getQueryInput(dc); ok {
		position := graph.ProjectPoint(x, net.computeOutput(x))
		graph.Canvas.DrawDashedPath([]render.Point{{X: position.X, Y: graph.Area.GetBottom()}, position}, 1.4, dc.Sample)
		sceneview.MarkSample(graph.Canvas, position, 1)
	}
	graph.HandlePointer(false)
}

// drawBasisFunctions draws the basis functions along the bottom of graph. Their height grows during phaseRespond.
func drawBasisFunctions(dc *sceneview.DrawContext, graph *sceneview.XYPlot, net networkView) {
	minX, maxX := graph.GetXRange()
	height := 0.16 * graph.Area.H * dc.GetPhaseProgress(phaseRespond)
	projectPoint := func(x, activation float64) render.Point {
		return render.NewPoint(graph.ProjectPoint(x, 0).X, graph.Area.GetBottom()-height*activation)
	}
	for _, j := range subsampleUnits(net) {
		outline := sampleCurve(func(x float64) float64 { return net.computeActivation(j, x) }, minX, maxX, int(graph.Area.W), projectPoint)
		graph.Canvas.FillPolygon(append(outline, graph.Area.At(1, 1), graph.Area.At(0, 1)), dc.Winner.MultiplyAlpha(0.07))
		graph.Canvas.DrawPath(outline, 1.2, getBasisColor(dc))
	}
}

// computeTermOpacity returns the opacity of the weighted unit curves: 1 if their overlay is enabled, and otherwise positive from
// phaseSolve through phaseAddUp.
func computeTermOpacity(dc *sceneview.DrawContext) float64 {
	if dc.ShowsOverlay(termsOverlay.ID) {
		return 1
	}
	return min(1, 10*dc.GetPhaseProgress(phaseSolve), 3*(1-dc.GetPhaseProgress(phaseAddUp)))
}

// computeResidualOpacity returns the opacity of the residuals: highest during phaseEvaluate, and 0 for the RBF network until
// phaseAddUp.
func computeResidualOpacity(dc *sceneview.DrawContext) float64 {
	const defaultOpacity = 0.7
	switch {
	case dc.GetPhaseName() == phaseEvaluate:
		return defaultOpacity + (1-defaultOpacity)*dc.GetEasedProgress()
	case isRBF(dc.Run.GetSettings()) && dc.PhaseIndex < 0:
		return 0
	}
	return defaultOpacity * dc.GetPhaseProgress(phaseAddUp)
}

func formatErrorLabels(p *problem, net networkView) []render.Formula {
	rmse := p.estimateRMSE(net.computeOutput)
	if math.IsNaN(rmse) {
		return nil
	}
	networkLabel := sceneview.FormatFormula("RMSE [weights:%s]", i18n.FormatSignificant(rmse, 3))
	if p.computeReference == nil {
		return []render.Formula{networkLabel}
	}
	return []render.Formula{
		sceneview.FormatFormula("RMSE: network [weights:%s], reference [truth:%s]", i18n.FormatSignificant(rmse, 3),
			i18n.FormatSignificant(p.estimateRMSE(p.computeReference), 3)), networkLabel,
	}
}

// getTrialCurve returns the curve of the MLP's displayed trial and its color, or nil.
func getTrialCurve(dc *sceneview.DrawContext) (curveFunc, render.Color) {
	m, ok := dc.Run.GetModel().(*mlpModel)
	if !ok {
		return nil, render.Color{}
	}
	trial := m.getDisplayedTrial(dc)
	switch {
	case trial.Network == nil:
		return nil, render.Color{}
	case dc.GetPhaseName() == phaseSolve:
		return interpolateCurves(m.buildCurve(m.trace.PreviousNetwork), m.buildCurve(trial.Network), dc.GetEasedProgress()), dc.Winner
	case dc.GetPhaseName() == phaseReject:
		return m.buildCurve(trial.Network), dc.Winner.MixWith(dc.Inhibition, dc.GetEasedProgress())
	}
	return m.buildCurve(trial.Network), dc.Winner.MultiplyAlpha(4 * (1 - dc.GetEasedProgress()))
}

// getQueryInput returns the query input, or false unless inference mode has one.
func getQueryInput(dc *sceneview.DrawContext) (float64, bool) {
	if !dc.InferenceMode || dc.QueryInput == nil {
		return 0, false
	}
	return dc.QueryInput[0], true
}

func subsampleUnits(net networkView) []int {
	units := make([]int, min(len(net.weights), maxUnitCurveCount))
	for i := range units {
		units[i] = dataset.ComputeStratifiedIndex(i, len(units), len(net.weights))
	}
	return units
}

// sampleCurve evaluates computeY at segmentCount+1 points from minX to maxX, and returns their screen positions without the
// nearly collinear ones.
func sampleCurve(computeY curveFunc, minX, maxX float64, segmentCount int, projectPoint func(x, y float64) render.Point) []render.Point {
	const tolerance = 0.08 // maximum vertical deviation from the curve, in screen units
	segmentCount = max(segmentCount, 1)
	positions := []render.Point{projectPoint(minX, computeY(minX))}
	// the slope interval that fits every point since the last vertex
	previousPosition, minSlope, maxSlope := positions[0], math.Inf(-1), math.Inf(1)
	for i := 1; i <= segmentCount; i++ {
		x := minX + (maxX-minX)*float64(i)/float64(segmentCount)
		position := projectPoint(x, computeY(x))
		offset := position.Sub(positions[len(positions)-1])
		if slope := offset.Y / offset.X; slope < minSlope || slope > maxSlope {
			positions = append(positions, previousPosition)
			offset = position.Sub(previousPosition)
			minSlope = math.Inf(-1)
			maxSlope = math.Inf(1)
		}
		previousPosition = position
		minSlope = max(minSlope, (offset.Y-tolerance)/offset.X)
		maxSlope = min(maxSlope, (offset.Y+tolerance)/offset.X)
	}
	return append(positions, previousPosition)
}
