package pcaview

import (
	"math"
	"slices"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

func (p *ScatterPlot) getLabelStyle() render.TextStyle {
	return p.dc.GetSmallStyle().WithMedium().AlignCenter()
}

// AddLabel queues text, centered on position and clamped to the plot, for drawLabels. It is dropped if it overlaps an earlier
// label.
func (p *ScatterPlot) AddLabel(position render.Point, text render.Formula, color render.Color) {
	bounds := render.NewCenteredRect(position, text.MeasureWidth(p.getLabelStyle())+8, 21)
	bounds.X = render.ClampValue(bounds.X, p.Area.X, p.Area.GetRight()-bounds.W)
	bounds.Y = render.ClampValue(bounds.Y, p.Area.Y, p.Area.GetBottom()-bounds.H)
	isOverlapping := slices.ContainsFunc(p.labels, func(other plotLabel) bool { return !other.bounds.Intersect(bounds).IsEmpty() })
	if bounds.W <= p.Area.W && !bounds.Intersect(p.Area).IsEmpty() && !isOverlapping {
		p.labels = append(p.labels, plotLabel{bounds, text, color})
	}
}

// AddRadialLabel is AddLabel with the text offset from position, away from the origin.
func (p *ScatterPlot) AddRadialLabel(position render.Point, text render.Formula, color render.Color) {
	p.AddOffsetLabel(position, p.Origin.MoveToward(position, 1).Sub(p.Origin), text, color)
}

// AddOffsetLabel is AddLabel with the text beside position, in direction, a unit vector.
func (p *ScatterPlot) AddOffsetLabel(position, direction render.Point, text render.Formula, color render.Color) {
	p.AddLabel(position.Shift(direction.X*(text.MeasureWidth(p.getLabelStyle())/2+9), direction.Y*16), text, color)
}

// SelectMagnification returns a factor of the 1-2-5 series that makes a weight change of length changeNorm visible. A factor
// above 1 adds a label.
func (p *ScatterPlot) SelectMagnification(changeNorm float64) float64 {
	const maxFactor = 10_000
	targetFactor := render.ClampValue(0.45*p.model.computeViewRadius()/changeNorm, 1, maxFactor)
	factor := math.Pow(10, math.Floor(math.Log10(targetFactor)))
	if targetFactor >= 5*factor {
		factor *= 5
	} else if targetFactor >= 2*factor {
		factor *= 2
	}
	if factor > 1 {
		p.AddLabel(p.Area.At(1, 1), sceneview.FormatFormula("changes drawn %s times larger", i18n.FormatInt(int(factor))), p.dc.Muted)
	}
	return factor
}

// drawLabels labels the unit circle and draws the queued labels.
func (p *ScatterPlot) drawLabels(arrowCount int) {
	labelAngle := 0.25 * math.Pi
	if arrowCount > 1 {
		labelAngle = 0.68 * math.Pi
	}
	if circlePoint := p.Origin.Add(render.NewPolarPoint(p.Scale, labelAngle)); p.Area.Contains(circlePoint) {
		p.AddRadialLabel(circlePoint, "‖w‖ = 1", p.dc.Muted)
	}
	for _, label := range p.labels {
		p.Canvas.FillRect(label.bounds.Inset(1, 1), 6, p.dc.Background.MultiplyAlpha(0.8))
		p.Canvas.DrawFormula(label.bounds.GetCenter(), label.text, p.getLabelStyle().WithColor(label.color))
	}
}
