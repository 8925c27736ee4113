package spiking

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/nets/spiking"
	"selforg/internal/run"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

var spikesPanel = sceneview.Panel{
	ID: "spikes", Name: "Spikes", HideHeader: true, MinSize: render.NewPoint(400, 280), DrawContent: drawSpikes,
	Help:             "The input spikes of one pattern, and below them each neuron's potential over time.",
	GetLegendEntries: listTraceLegendEntries,
}

// drawSpikes draws a raster of the input spikes above one row per neuron with its potential over time.
func drawSpikes(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const minRowHeight = 19
	m, state := dc.GetModel[*model](), computeViewState(dc)
	if dc.IsInteractive() {
		dc.DrawSketchButtons(c, r.CutBottom(sceneview.SketchButtonsHeight), 0, m.fullScaleValue,
			[]string{i18n.Translate("or draw on the input")},
			sceneview.SketchAction{Label: i18n.Translate("Present"), Kind: run.ActionPresent})
		r.CutBottom(4)
	}
	headerBounds, axisBounds := r.CutTop(sceneview.HeaderHeight), r.CutBottom(20)
	inputBounds := r.CutTop(render.ClampValue(0.27*r.H, 60, 120))
	r.CutTop(6)
	rowCount := min(len(m.layer.Weights), int(r.H/minRowHeight))
	headerTexts := sceneview.NewFormulaList("input spikes above, potentials below")
	if rowCount < len(m.layer.Weights) {
		headerTexts = sceneview.NewFormulaList("the first %d of %d neurons", rowCount, len(m.layer.Weights))
	}
	heading := i18n.Translate("One pattern in time")
	if dc.IsHighSpeed() {
		heading = i18n.Translate("Answers to the patterns")
	}
	dc.DrawHeader(c, &headerBounds, heading, headerTexts...)

	gutterBounds := inputBounds.CutLeft(inputBounds.H)
	inputBounds.CutLeft(10)
	for j := range rowCount {
		rowBounds := render.Rect{X: gutterBounds.X, Y: r.Y, W: gutterBounds.W, H: r.H}.GetCell(j, 1, rowCount, 0, 0)
		cellBounds := render.Rect{X: rowBounds.X + 22, Y: rowBounds.Y, W: rowBounds.W - 22, H: rowBounds.H}
		fieldBounds := drawField(dc, c, cellBounds.Inset(0, min(3, rowBounds.H/12)), state, j, render.NewPoint(1, 0.5))
		c.DrawText(fieldBounds.At(0, 0.5).Shift(-7, 0), strconv.Itoa(j+1), dc.GetSmallStyle().AlignRight())
	}
	if dc.IsHighSpeed() && !dc.IsSketching() {
		c.DrawText(gutterBounds.At(1, 0.5), i18n.Translate("inputs"), dc.GetSmallStyle().AlignRight())
	} else {
		drawPad(dc, c, gutterBounds, state, render.NewPoint(1, 0.5))
	}
	for i := range max(1, len(state.traces)) {
		rasterBounds := inputBounds.GetCell(i, max(1, len(state.traces)), 1, 10, 0)
		plot := tracePlot{dc, c, state, render.Rect{X: rasterBounds.X, Y: r.Y, W: rasterBounds.W, H: r.H}, rowCount}
		if dc.IsHighSpeed() && len(state.traces) > 0 {
			patternBounds := rasterBounds.CutTop(0.52*rasterBounds.H).Inset(0, 1)
			sceneview.NewPixelGrid(m.Sampler.Table, patternBounds, render.NewPoint(0.5, 0)).DrawValues(c, state.traces[i].Input, dc.Sample)
			rasterBounds.CutTop(2)
		}
		c.FillRect(rasterBounds, 3, dc.Panel)
		plot.drawBaselines()
		if len(state.traces) > 0 {
			plot.drawInputRaster(rasterBounds, state.traces[i])
			plot.drawPotentials(state.traces[i])
		}
		if i == 0 {
			c.DrawText(render.NewPoint(rasterBounds.X, axisBounds.Y+11), "0", dc.GetSmallStyle())
		}
		if label := i18n.Sprintf("%d ms", spiking.TickCount); dc.GetSmallStyle().MeasureText(label) < rasterBounds.W-14 {
			c.DrawText(render.NewPoint(rasterBounds.GetRight(), axisBounds.Y+11), label, dc.GetSmallStyle().AlignRight())
		}
	}
}

// drawPad draws the editable input pattern. In the adaptation phase it draws the input traces instead.
func drawPad(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, state viewState, anchor render.Point) {
	m := dc.GetModel[*model]()
	x := make([]float64, m.Sampler.GetDimension())
	if dc.IsSketching() {
		x = m.scaleInput(dc.QueryInput)
	} else if len(state.traces) > 0 {
		x = state.traces[0].Input
	}
	padGrid, levels := sceneview.NewPixelGrid(m.Sampler.Table, r, anchor), x
	if dc.GetPhaseName() == phaseAdapt && !dc.IsSketching() {
		levels = m.lastTrace.Spikes[0].InputTraces
	}
	padGrid.DrawValues(c, levels, dc.Sample)
	if editedInput := padGrid.EditPattern(dc, c, x); editedInput != nil && dc.IsInteractive() {
		floats.Scale(m.fullScaleValue, editedInput)
		dc.SetQueryInput(editedInput)
	}
}

// tracePlot draws one pattern presentation, with one row for each of the first rowCount neurons.
type tracePlot struct {
	dc       *sceneview.DrawContext
	c        *render.Canvas
	state    viewState
	bounds   render.Rect
	rowCount int
}

// convertTimeToX returns the x coordinate of time, in ticks. Tick t ends at time t + 1.
func (p tracePlot) convertTimeToX(time float64) float64 {
	return p.bounds.X + p.bounds.W*time/spiking.TickCount
}

func (p tracePlot) getRowBounds(j int) render.Rect {
	rowBounds := p.bounds.GetCell(j, 1, p.rowCount, 0, 0)
	return rowBounds.Inset(0, min(3, rowBounds.H/12))
}

func (p tracePlot) drawBaselines() {
	for j := range p.rowCount {
		p.c.DrawHairline(p.getRowBounds(j).At(0, 1), p.getRowBounds(j).At(1, 1), 1, p.dc.Border)
	}
}

func (p tracePlot) drawInputRaster(r render.Rect, trace *spiking.StepTrace) {
	r = r.Inset(0, 3)
	height, width := max(2.5, r.H/float64(min(len(trace.Input), 14))), render.ClampValue(0.5*r.W/spiking.TickCount, 1.4, 3)
	if p.dc.IsSlide && r.W > 400 {
		height = max(height, 6)
	}
	for tick, spikingInputs := range trace.SpikeTrain[:int(p.state.encodeProgress*spiking.TickCount)] {
		color := p.dc.Sample
		if float64(tick+1) > p.state.elapsedTicks && p.dc.GetPhaseName() != phaseEncode {
			color = p.dc.Panel.MixWith(color, 0.35)
		}
		for _, i := range spikingInputs {
			center := render.NewPoint(p.convertTimeToX(float64(tick+1))-width/2, r.Y+r.H*(float64(i)+0.5)/float64(len(trace.Input)))
			p.c.FillRect(render.NewCenteredRect(center, width, height), 0, color)
		}
	}
	if x := p.convertTimeToX(p.state.elapsedTicks); p.state.elapsedTicks > 0 && p.state.elapsedTicks < spiking.TickCount {
		p.c.DrawHairline(render.NewPoint(x, r.Y-3), render.NewPoint(x, p.bounds.GetBottom()), 1, p.dc.Data)
	}
}

func (p tracePlot) drawPotentials(trace *spiking.StepTrace) {
	dc, spikes := p.dc, p.state.listElapsedSpikes(trace)
	// The scale is a multiple of the base threshold, at least 2, so that it changes only for large threshold offsets.
	maxPotential := trace.PreviousLayer.Threshold *
		math.Ceil(max(2, 1.1*slices.Max(slices.Concat(trace.Thresholds...))/trace.PreviousLayer.Threshold))
	lineWidth := render.ClampValue(p.bounds.W/200, 1.2, 1.8)
	for j := range p.rowCount {
		rowBounds := p.getRowBounds(j)
		getPosition := func(tick int, v float64) render.Point {
			return render.NewPoint(p.convertTimeToX(float64(tick+1)), rowBounds.GetBottom()-rowBounds.H*min(1, v/maxPotential))
		}
		currentTick := max(0, int(p.state.elapsedTicks)-1)
		thresholdY := getPosition(0, trace.Thresholds[currentTick][j]).Y
		p.c.DrawDashedPath([]render.Point{{X: rowBounds.X, Y: thresholdY}, {X: rowBounds.GetRight(), Y: thresholdY}}, 1, dc.Muted)

		path := []render.Point{rowBounds.At(0, 1)}
		overlays := []func(){}
		spikeIndex := 0
		for tick := range int(p.state.elapsedTicks) {
			peak := getPosition(tick, trace.Potentials[tick][j])
			hasFired := false
			isInhibited := false
			for ; spikeIndex < len(spikes) && spikes[spikeIndex].Tick == tick; spikeIndex++ {
				hasFired, isInhibited = hasFired || spikes[spikeIndex].NeuronIndex == j, trace.PreviousLayer.HasInhibition
			}
			path = append(path, peak)
			switch resetPosition := peak.Lerp(getPosition(tick, 0), p.state.inhibitProgress); {
			case hasFired:
				path = append(path, resetPosition)
				overlays = append(overlays, func() { p.drawSpike(peak, rowBounds) })
			case isInhibited && p.state.inhibitProgress > 0:
				path = append(path, resetPosition)
				overlays = append(overlays, func() { p.c.DrawLine(peak, resetPosition, lineWidth+0.6, dc.Inhibition) })
			}
		}
		p.c.DrawPath(path, lineWidth, dc.Foreground)
		for _, drawOverlay := range overlays {
			drawOverlay()
		}
	}
}

func (p tracePlot) drawSpike(peak render.Point, rowBounds render.Rect) {
	radius := render.ClampValue(min(p.bounds.W/45, rowBounds.H/8), 2, 4.5) * p.state.fireProgress
	tip := peak.Lerp(render.NewPoint(peak.X, rowBounds.Y+radius/2), p.state.fireProgress)
	p.c.DrawLine(peak, tip, 0.6*radius, p.dc.Winner)
	p.c.FillCircle(tip, radius, p.dc.Winner)
}
