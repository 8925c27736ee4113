package hebb

import (
	"math"
	"slices"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

var synapsePanel = sceneview.Panel{
	ID: "wiring", Name: "Synapse", MinSize: render.NewPoint(200, 90), GetLegendEntries: listSynapseLegendEntries, DrawContent: drawSynapse,
	Help: "The two neurons, joined by a synapse as thick as its weight.",
}

func listSynapseLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return []sceneview.LegendEntry{
		{Label: i18n.Translate("x, before"), Color: dc.Sample, Help: "The neuron that sends.", SlideVisibility: sceneview.OnSlideNever},
		{Label: i18n.Translate("y, after"), Color: dc.Winner, Help: "The neuron that receives.", SlideVisibility: sceneview.OnSlideNever},
		{Label: i18n.Translate("positive"), Color: dc.Weights, Swatch: sceneview.SwatchSquare, Help: "A product or a weight above 0."},
		{Label: i18n.Translate("negative"), Color: dc.Inhibition, Swatch: sceneview.SwatchSquare, Help: "A product or a weight below 0."},
	}
}

// drawSynapse draws two neurons shaded by their activity, and an axon whose width shows |w|.
func drawSynapse(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	r.CutBottom(22)
	radius := min(0.14*r.W, 0.45*r.H)
	presynapticCenter, postsynapticCenter := r.At(0, 0.5).Shift(radius+2, 0), r.At(1, 0.5).Shift(-radius-2, 0)
	weightRange := computeWeightRange(dc)
	weightFraction, color := math.Abs(state.w)/weightRange, dc.GetSignColor(state.w)
	terminalRadius := radius * (0.15 + 0.55*weightFraction)
	axonEnd := postsynapticCenter.Shift(-radius-4, 0)
	c.DrawLine(presynapticCenter, axonEnd.Shift(-terminalRadius, 0), 1.5+0.6*radius*weightFraction, color)
	c.FillPolygon(render.NewArcPath(axonEnd, 1.3*terminalRadius, math.Pi/2, 3*math.Pi/2), color)
	c.DrawFormula(presynapticCenter.Lerp(postsynapticCenter, 0.5).Shift(0, min(radius+14, 0.4*radius+30)),
		sceneview.FormatFormula("w = %s", formatWeight(state.w, weightRange)), dc.GetSmallStyle().WithColor(dc.Foreground).AlignCenter())

	activity := []float64{state.X, state.Y}
	for k, center := range []render.Point{presynapticCenter, postsynapticCenter} {
		neuronColor, lo, hi := []render.Color{dc.Sample, dc.Winner}[k], m.source.Min[k], m.source.Max[k]
		intensity := 0.15
		if state.activityProgress > 0 {
			intensity += state.activityProgress * (render.ClampValue((activity[k]-min(lo, 0))/max(hi-min(lo, 0), 1e-300), 0, 1) - intensity)
			label := dc.GetSmallStyle().SelectFittingText(2*radius+8, i18n.FormatCompact(activity[k]),
				i18n.FormatSignificant(activity[k], 2))
			c.DrawText(center.Shift(0, radius+14), label, dc.GetSmallStyle().AlignCenter())
		}
		style := dc.GetHeaderStyle().WithSize(max(16, 0.7*radius)).AlignCenter()
		if intensity > 0.7 && neuronColor != dc.Winner {
			style = style.WithColor(dc.Background)
		}
		c.FillCircle(center, radius, dc.Background.MixWith(neuronColor, intensity))
		c.StrokeCircle(center, radius-1, 2.5, neuronColor)
		c.DrawText(center.Shift(0, -0.1*style.Size), []string{"x", "y"}[k], style)
		if !dc.InferenceMode {
			continue
		}
		if dc.WasClicked(c, "neuron "+[]string{"x", "y"}[k], render.NewCenteredRect(center, 2*radius, 2*radius)) {
			queryInput := slices.Clone(m.source.Min)
			copy(queryInput, dc.QueryInput)
			if queryInput[k] < hi {
				queryInput[k] = hi
			} else {
				queryInput[k] = lo
			}
			dc.SetQueryInput(queryInput)
		}
	}
}
