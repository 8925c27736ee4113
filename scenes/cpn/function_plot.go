package cpn

import (
	"math"
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/cpn"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

func listFunctionLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return []sceneview.LegendEntry{
		{
			Label: i18n.Translate("data"), Color: dc.Data, Help: "The pairs of input and target that the network learns.",
			SlideVisibility: sceneview.OnSlideNever,
		},
		{
			Label: i18n.Translate("instars v"), Color: dc.Weights, Swatch: sceneview.SwatchRing,
			Help: "Where each unit sits among the inputs.",
		},
		{
			Label: i18n.Translate("their inputs"), Color: dc.Weights.MultiplyAlpha(0.16), Swatch: sceneview.SwatchSquare,
			Help: "The stretch of inputs that one unit wins.",
		},
		{Label: i18n.Translate("outstars o"), Color: dc.Weights, Help: "The answer that each unit has learned."},
		{Label: i18n.Translate("answer"), Color: dc.Weights, Swatch: sceneview.SwatchLine, Help: "What the network outputs."},
		{
			Label: i18n.Translate("sample"), Color: dc.Sample, Help: "The sample that the network sees now.",
			SlideVisibility: sceneview.OnSlideNever,
		},
		{
			Label: i18n.Translate("winner"), Color: dc.Winner, Help: "The unit that matches the sample best.",
			SlideVisibility: sceneview.OnSlideNever,
		},
	}
}

// functionPlot draws the network as a function of one variable.
type functionPlot struct {
	*sceneview.XYPlot
	viewState
	dc     *sceneview.DrawContext
	m      *model
	bounds dataset.ColumnStatistics
}

func drawGraph(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	p := functionPlot{viewState: computeViewState(dc), dc: dc, m: dc.GetModel[*model]()}
	p.bounds = p.m.computePlotBounds()
	var labels []render.Formula
	if rmse := dc.GetLatestMetric(rmseMetric); !math.IsNaN(rmse) {
		labels = append(labels, sceneview.FormatFormula("RMS error [weights:%s]", i18n.FormatSignificant(rmse, 2)))
	}
	p.XYPlot = dc.NewXYPlot(c, r, p.m.data.fullTable.Columns, p.bounds, labels...)
	inputChoices := []string{p.m.inputChoice}
	switch {
	case !p.m.data.isBidirectional:
		inputChoices = []string{inputX}
	case p.m.inputChoice == inputBoth:
		inputChoices = []string{inputY, inputX}
	}
	p.drawBands(inputChoices[len(inputChoices)-1])
	p.DrawSamples(p.m.data.fullTable.Rows)
	for _, inputChoice := range inputChoices {
		p.drawPredictions(inputChoice)
	}
	p.drawUnits()
	p.drawInput()
	p.HandlePointer(true)
}

// computePlotBounds returns bounds that include the data, the initial outstars at 0 and, with superposition, the sum of two
// outstars.
func (m *model) computePlotBounds() dataset.ColumnStatistics {
	lo, hi := slices.Clone(m.data.bounds.Min), slices.Clone(m.data.bounds.Max)
	for k := range lo {
		if k == 0 && !m.data.isBidirectional {
			continue
		}
		lo[k], hi[k] = min(lo[k], 0), max(hi[k], 0)
		isOutputColumn := k == 1 != (m.data.isBidirectional && m.inputChoice == inputY)
		if isOutputColumn && m.recallMode == cpn.RecallSuperposition {
			lo[k], hi[k] = 2*lo[k], 2*hi[k]
		}
	}
	return dataset.ColumnStatistics{Min: lo, Max: hi}
}

// sweepInputs recalls at 481 points across the range of inputChoice ("x" or "y"), and calls visitPrediction with the screen
// position of each prediction.
func (p *functionPlot) sweepInputs(inputChoice string, visitPrediction func(position render.Point, prediction cpn.Prediction)) {
	const segmentCount = 480
	sweepPredictor := p.m.newPredictor(p.net, inputChoice)
	k := sweepPredictor.inputColumns.From
	lo, hi := p.m.data.bounds.Min[k], p.m.data.bounds.Max[k]
	for i := range segmentCount + 1 {
		var point [2]float64
		point[k] = lo + (hi-lo)*float64(i)/segmentCount
		if prediction := sweepPredictor.predictRow(point[:]); prediction.Output != nil {
			point[1-k] = prediction.Output[0]
			visitPrediction(p.ProjectPoint(point[0], point[1]), prediction)
		}
	}
}

// drawBands shades the input intervals of alternate units, and highlights the winner's interval.
func (p *functionPlot) drawBands(inputChoice string) {
	type winnerInterval struct {
		unit     int
		from, to render.Point
	}
	var intervals []winnerInterval
	p.sweepInputs(inputChoice, func(position render.Point, prediction cpn.Prediction) {
		if len(intervals) > 0 {
			intervals[len(intervals)-1].to = position
		}
		if len(intervals) == 0 || intervals[len(intervals)-1].unit != prediction.UnitIndices[0] {
			intervals = append(intervals, winnerInterval{prediction.UnitIndices[0], position, position})
		}
	})
	for i, b := range intervals {
		bandBounds := render.Rect{X: b.from.X, Y: p.Area.Y, W: b.to.X - b.from.X, H: p.Area.H}
		if inputChoice == inputY {
			bandBounds = render.Rect{X: p.Area.X, Y: b.to.Y, W: p.Area.W, H: b.from.Y - b.to.Y}
		}
		highlight := 0.0
		if p.dc.InferenceMode && p.m.inputChoice != inputBoth || !p.m.data.isBidirectional {
			highlight = p.getHighlight(b.unit)
		}
		if i%2 == 0 {
			p.Canvas.FillRect(bandBounds, 0, p.dc.Weights.MultiplyAlpha(0.07*(1-highlight)))
		}
		p.Canvas.FillRect(bandBounds, 0, p.dc.Winner.MultiplyAlpha(0.22*highlight))
	}
}

// drawPredictions draws the output as a function of the input, lighter where an outstar is untrained.
func (p *functionPlot) drawPredictions(inputChoice string) {
	var segment []render.Point
	var previousPrediction cpn.Prediction
	getColor := func() render.Color {
		if previousPrediction.IsUntrained {
			return p.dc.Background.MixWith(p.dc.Weights, 0.35)
		}
		return p.dc.Weights
	}
	p.sweepInputs(inputChoice, func(position render.Point, prediction cpn.Prediction) {
		if segment != nil &&
			(!slices.Equal(prediction.UnitIndices, previousPrediction.UnitIndices) ||
				prediction.IsUntrained != previousPrediction.IsUntrained) {
			p.Canvas.DrawLine(segment[len(segment)-1], position, 1.2, getColor())
			p.Canvas.DrawPath(segment, 3, getColor())
			segment = nil
		}
		if len(segment) == 2 && p.m.recallMode != cpn.RecallInterpolation { // a constant segment needs only its endpoints
			segment = segment[:1]
		}
		segment, previousPrediction = append(segment, position), prediction
	})
	p.Canvas.DrawPath(segment, 3, getColor())
}

// drawUnits draws each instar on the x axis with its outstar above it. In a bidirectional network, both are points (x, y).
func (p *functionPlot) drawUnits() {
	dc, recentWinHighlights := p.dc, p.m.ComputeRecentWinIntensities(p.dc)
	radius := render.ClampValue(p.Area.W/float64(len(p.net.Outstars))/5, 2, 5.5)
	for j, v := range p.m.Sampler.Scaler.InverseTransformRows(p.net.Instars.GetWeightRows()...) {
		o := p.net.Outstars[j]
		instarPosition := render.NewPoint(p.ProjectPoint(v[0], 0).X, p.Area.GetBottom()-11)
		outstarPosition := p.ProjectPoint(v[0], o[0])
		if p.m.data.isBidirectional {
			instarPosition, outstarPosition = p.ProjectPoint(v[0], v[1]), p.ProjectPoint(o[0], o[1])
		}
		if p.net.Instars.IsDisabled(j) {
			p.Canvas.DrawMarker(instarPosition, 3, radius, dc.Inhibition)
			continue
		}
		highlightPosition := instarPosition
		if p.m.isOutstarStage() || dc.InferenceMode {
			highlightPosition = outstarPosition
		}
		p.Canvas.FillCircle(highlightPosition, radius+5, dc.Winner.MultiplyAlpha(max(p.getHighlight(j), recentWinHighlights[j])))
		if !p.m.data.isBidirectional {
			p.Canvas.DrawLine(instarPosition, outstarPosition, 1, dc.Weights.MultiplyAlpha(0.3))
			p.Canvas.FillCircle(instarPosition, radius, dc.Background)
		}
		p.Canvas.StrokeCircle(instarPosition, radius+1, 2, dc.Weights)
		p.Canvas.FillCircle(outstarPosition, radius-0.8, dc.Weights)
	}
}

func (p *functionPlot) drawInput() {
	dc := p.dc
	if dc.ShowsAggregates() {
		for _, historyEntry := range p.m.SampleHistory.ListRecentSamples(dc.StepsPerSecond) {
			if rows := p.m.data.fullTable.Rows; historyEntry.Row >= 0 && historyEntry.Row < len(rows) {
				p.Canvas.FillCircle(p.projectSample(rows[historyEntry.Row]), 3.6, dc.Sample.MultiplyAlpha(historyEntry.ComputeOpacity()))
			}
		}
	}
	if p.row == nil {
		return
	}
	position := p.ProjectPoint(p.row[0], p.row[1])
	if p.prediction.Output != nil {
		// The recall path runs from the input axis to the prediction, and from there to the output axis.
		point := slices.Clone(p.row)
		copy(p.predictor.outputColumns.SliceVector(point), p.prediction.Output)
		outputPosition := p.ProjectPoint(point[0], point[1])
		pathStart := render.NewPoint(outputPosition.X, p.Area.GetBottom()-11)
		pathEnd := render.NewPoint(p.Area.X, outputPosition.Y)
		if p.predictor.inputColumns.From == 1 {
			pathStart, pathEnd = pathEnd.Shift(8, 0), pathStart.Shift(0, 11)
		}
		if len(p.prediction.Output) == 1 {
			position = pathStart
			p.Canvas.DrawArrow(outputPosition, pathEnd, 2, dc.Winner)
		}
		p.Canvas.DrawLine(position, outputPosition, 2, dc.Sample)
	} else if !p.m.data.isBidirectional {
		p.Canvas.DrawDashedPath([]render.Point{{X: position.X, Y: p.Area.GetBottom()}, position}, 1.2,
			dc.Sample.MultiplyAlpha(p.InputProgress))
		position = p.projectSample(p.row)
	}
	sceneview.MarkSample(p.Canvas, position, p.InputProgress)
}

// projectSample returns the screen position of row, which is on the x axis while only x is trained.
func (p *functionPlot) projectSample(row []float64) render.Point {
	position := p.ProjectPoint(row[0], row[1])
	if !p.m.data.isBidirectional && !p.m.isOutstarStage() {
		position.Y = p.Area.GetBottom() - 11
	}
	return position
}
