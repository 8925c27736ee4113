package spiking

import (
	"math"
	"strconv"

	"selforg/internal/i18n"
	"selforg/internal/nets/spiking"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

const (
	labelHeight = 24
	raceHelp    = "All neurons see the same input spikes; the first to reach its threshold fires and learns."
)

// racePanel draws the input beside the receptive fields, and below them all potentials in one plot.
var racePanel = sceneview.Panel{
	ID: "race", Name: "Race to the threshold", HideHeader: true, MinSize: render.NewPoint(340, 200),
	Help:             raceHelp,
	GetLegendEntries: listTraceLegendEntries, DrawContent: drawRace,
}

func drawRace(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const gap, minNumberedFieldWidth = 14, 22
	m, state := dc.GetModel[*model](), computeViewState(dc)
	state.traces = state.traces[:min(1, len(state.traces))]
	neuronCount, style := len(m.layer.Weights), dc.GetSmallStyle().WithMedium()

	// Each image has a label row above it.
	imageBounds := r.CutTop(min(0.5*r.H, r.W/float64(min(neuronCount, 4)+1)+labelHeight-gap))
	inputBounds := imageBounds.CutLeft(min(imageBounds.H-labelHeight, 0.2*r.W))
	imageBounds.CutLeft(2 * gap)
	c.DrawLabel(cutLabelBounds(&inputBounds), i18n.Translate("Input"), dc.GetHeaderStyle())
	drawPad(dc, c, inputBounds, state, render.Point{})
	grid := sceneview.FindBestGrid(imageBounds, neuronCount, gap, 2, func(cell render.Rect) float64 {
		cell.CutTop(labelHeight)
		return sceneview.NewPixelGrid(m.Sampler.Table, cell, render.Point{}).Area.W
	})
	hasLabels := grid.GetCell(0).W >= minNumberedFieldWidth && grid.GetCell(0).H >= labelHeight+minNumberedFieldWidth
	if !hasLabels {
		grid = sceneview.NewPatternGrid(m.Sampler.Table, imageBounds, neuronCount, 6)
	}
	for j := range neuronCount {
		cell := grid.GetCell(j)
		if hasLabels {
			label := style.SelectFittingText(cell.W, i18n.Sprintf("neuron %d", j+1), strconv.Itoa(j+1))
			c.DrawLabel(cutLabelBounds(&cell), label, style.AlignCenter())
		}
		drawField(dc, c, cell, state, j, render.NewPoint(0.5, 0))
	}

	r.CutTop(8)
	axisBounds, rasterBounds := r.CutBottom(20), r.CutTop(render.ClampValue(0.2*r.H, 16, 60))
	dc.ExplainArea(c, r, raceHelp)
	labelWidth := max(style.MeasureText(i18n.Translate("input spikes")), style.MeasureText(i18n.Translate("threshold"))) + 10
	c.DrawLabel(rasterBounds.CutLeft(labelWidth), i18n.Translate("input spikes"), style.WithColor(dc.Sample))
	r.CutTop(labelHeight + 2) // for the numbers of the firing neurons
	c.DrawText(r.CutLeft(labelWidth).At(0, 0), i18n.Translate("threshold"), style)
	axisBounds.CutLeft(labelWidth)
	c.DrawLabel(axisBounds, "0", dc.GetSmallStyle())
	c.DrawLabel(axisBounds, i18n.Sprintf("%d ms", spiking.TickCount), dc.GetSmallStyle().AlignRight())
	c.FillRect(rasterBounds, 3, dc.Panel)
	c.DrawHairline(r.At(0, 1), r.At(1, 1), 1, dc.Border)
	c.DrawDashedPath([]render.Point{r.At(0, 0), r.At(1, 0)}, 1.4, dc.Muted)
	for _, trace := range state.traces {
		plot := tracePlot{dc, c, state, r, 1}
		plot.drawInputRaster(rasterBounds, trace)
		plot.drawRelativePotentials(trace)
	}
}

// cutLabelBounds cuts a label row from the top of r, and returns the part of it that is clear of a field's outline.
func cutLabelBounds(r *render.Rect) render.Rect {
	bounds := r.CutTop(labelHeight)
	bounds.CutBottom(5)
	return bounds
}

// drawRelativePotentials overlays the potentials of all neurons, each as a fraction of its own threshold. A segment that ends in a
// spike is highlighted.
func (p tracePlot) drawRelativePotentials(trace *spiking.StepTrace) {
	dc, spikes := p.dc, p.state.listElapsedSpikes(trace)
	getPosition := func(tick, j int) render.Point {
		fraction := min(1, trace.Potentials[tick][j]/trace.Thresholds[tick][j])
		return render.NewPoint(p.convertTimeToX(float64(tick+1)), p.bounds.GetBottom()-p.bounds.H*fraction)
	}
	var firingSegments, resetSegments [][]render.Point
	for j := range trace.SpikeCounts {
		segment, spikeIndex := []render.Point{p.bounds.At(0, 1)}, 0
		for tick := range int(p.state.elapsedTicks) {
			peak, hasFired, isInhibited := getPosition(tick, j), false, false
			for ; spikeIndex < len(spikes) && spikes[spikeIndex].Tick == tick; spikeIndex++ {
				hasFired, isInhibited = hasFired || spikes[spikeIndex].NeuronIndex == j, trace.PreviousLayer.HasInhibition
			}
			segment = append(segment, peak)
			if !hasFired && !isInhibited {
				continue
			}
			restPosition := render.NewPoint(peak.X, p.bounds.GetBottom())
			p.c.DrawPath(segment, 1.3, dc.Foreground)
			if hasFired {
				firingSegments = append(firingSegments, segment)
			} else if p.state.inhibitProgress > 0 {
				resetSegments = append(resetSegments, []render.Point{peak, peak.Lerp(restPosition, p.state.inhibitProgress)})
			}
			segment = []render.Point{restPosition}
		}
		if len(segment) > 1 {
			p.c.DrawPath(segment, 1.3, dc.Foreground)
		}
	}
	for _, segment := range resetSegments {
		p.c.DrawPath(segment, 2.4, dc.Inhibition)
	}
	for _, segment := range firingSegments {
		p.c.DrawPath(segment, 3.2, dc.Winner.MultiplyAlpha(p.state.fireProgress))
	}
	style, previousRight := dc.GetSmallStyle().WithBold().WithColor(dc.WinnerText).AlignCenter(), math.Inf(-1)
	for _, spike := range spikes {
		peak, label := getPosition(spike.Tick, spike.NeuronIndex), strconv.Itoa(spike.NeuronIndex+1)
		p.c.FillCircle(peak, 5*p.state.fireProgress, dc.Winner)
		if halfWidth := style.MeasureText(label)/2 + 2; peak.X-halfWidth >= previousRight && peak.X+halfWidth <= p.bounds.GetRight()+6 {
			p.c.DrawText(peak.Shift(0, -15), label, style)
			previousRight = peak.X + halfWidth
		}
	}
}
