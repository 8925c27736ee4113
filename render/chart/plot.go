package chart

import (
	"cmp"
	"math"
	"slices"

	"selforg/internal/i18n"
	"selforg/render"
)

// Plot maps values to an area of a canvas.
type Plot struct {
	Area render.Rect
	X, Y Axis

	canvas *render.Canvas
}

// GetLabelStyle returns the style of tick labels and other secondary text.
func GetLabelStyle(c *render.Canvas) render.TextStyle {
	return render.TextStyle{Size: TextSize, Color: c.Muted}
}

// DrawAxes draws grid lines and tick labels inside r and returns the plot. It omits labels that would overlap.
func DrawAxes(c *render.Canvas, r render.Rect, x, y Axis) Plot {
	style := GetLabelStyle(c)
	labelWidth := style.MeasureText("0.5")
	for _, tick := range y.Ticks {
		labelWidth = max(labelWidth, style.MeasureText(y.FormatTick(tick)))
	}
	area := r
	area.CutLeft(labelWidth + 8)
	area.CutTop(8)
	area.CutBottom(24)
	area.CutRight(5)
	p := Plot{area, x, y, c}
	previousLabelY := math.Inf(1)
	for _, tick := range y.Ticks {
		tickY := p.ProjectPoint(x.Min, tick).Y
		c.DrawHairline(render.NewPoint(area.X, tickY), render.NewPoint(area.GetRight(), tickY), 1, c.Border)
		if previousLabelY-tickY >= TextSize+2 {
			c.DrawText(render.NewPoint(area.X-8, tickY), y.FormatTick(tick), style.AlignRight())
			previousLabelY = tickY
		}
	}
	nextLabelX := math.Inf(1)
	for _, tick := range slices.Backward(x.Ticks) {
		label := x.FormatTick(tick)
		width := style.MeasureText(label)
		left := render.ClampValue(p.ProjectPoint(tick, y.Min).X-width/2, r.X, r.GetRight()-width)
		if left+width+10 <= nextLabelX {
			c.DrawText(render.NewPoint(left, area.GetBottom()+15), label, style)
			nextLabelX = left
		}
	}
	return p
}

// ProjectPoint returns the canvas position of the values (x, y).
func (p Plot) ProjectPoint(x, y float64) render.Point {
	return p.Area.At(p.X.NormalizeValue(x), 1-p.Y.NormalizeValue(y))
}

// projectClampedPoints returns the canvas positions of values, clamped to the axes. It skips values whose Y is NaN.
func (p Plot) projectClampedPoints(values []render.Point) []render.Point {
	positions := make([]render.Point, 0, len(values))
	for _, v := range values {
		if !math.IsNaN(v.Y) {
			x := render.ClampValue(p.X.NormalizeValue(v.X), 0, 1)
			y := render.ClampValue(p.Y.NormalizeValue(v.Y), 0, 1)
			positions = append(positions, p.Area.At(x, 1-y))
		}
	}
	return positions
}

// DrawLine draws a curve through values.
func (p Plot) DrawLine(values []render.Point, width float64, color render.Color) {
	// Splitting a growing curve into chunks lets the rasterizer skip the unchanged ones. Only opaque lines are split, because
	// translucent joints would be blended twice.
	const chunkSize = 32
	positions := p.projectClampedPoints(values)
	for color.A == 255 && len(positions) > chunkSize+1 {
		p.canvas.DrawPath(positions[:chunkSize+1], width, color)
		positions = positions[chunkSize:]
	}
	p.canvas.DrawPath(positions, width, color)
}

// DrawDashedLine draws a dashed curve through values.
func (p Plot) DrawDashedLine(values []render.Point, width float64, color render.Color) {
	p.canvas.DrawDashedPath(p.projectClampedPoints(values), width, color)
}

// DrawReferenceLine draws a dashed line across the plot at y.
func (p Plot) DrawReferenceLine(y float64, color render.Color) {
	p.DrawDashedLine([]render.Point{{X: p.X.Min, Y: y}, {X: p.X.Max, Y: y}}, 1.6, color)
}

// FillArea fills between a curve and y = 0.
func (p Plot) FillArea(values []render.Point, color render.Color) {
	if len(values) > 1 {
		baseline := []render.Point{{X: values[len(values)-1].X}, {X: values[0].X}}
		p.canvas.FillPolygon(p.projectClampedPoints(slices.Concat(values, baseline)), color)
	}
}

// DrawDot draws a dot at value.
func (p Plot) DrawDot(value render.Point, color render.Color) {
	for _, position := range p.projectClampedPoints([]render.Point{value}) {
		p.canvas.FillCircle(position, 4, color)
	}
}

// EndLabel is a label at the end of a curve.
type EndLabel struct {
	Value render.Point
	Text  string
	Color render.Color
}

// DrawEndLabels draws labels to the right of their values, shifted vertically to avoid overlaps. The caller must reserve a margin
// to the right of the plot.
func (p Plot) DrawEndLabels(labels []EndLabel) {
	labels = slices.DeleteFunc(slices.Clone(labels), func(e EndLabel) bool { return math.IsNaN(e.Value.Y) })
	slices.SortStableFunc(labels, func(a, b EndLabel) int { return cmp.Compare(b.Value.Y, a.Value.Y) })
	labels = labels[:max(0, min(len(labels), int(p.Area.H/(TextSize+1))))]
	minY := p.Area.Y
	for i, label := range labels {
		position := p.projectClampedPoints([]render.Point{label.Value})[0].Shift(8, 0)
		position.Y = min(max(position.Y, minY), p.Area.GetBottom()-4-float64(len(labels)-1-i)*(TextSize+1))
		p.canvas.DrawText(position, label.Text, GetLabelStyle(p.canvas).WithBold().WithColor(label.Color))
		minY = position.Y + TextSize + 1
	}
}

// ColorBarWidth is the width that DrawColorBar requires.
const ColorBarWidth = 62

// DrawColorBar draws a vertical viridis color bar of height r.H, with minLabel at the bottom and maxLabel at the top.
func DrawColorBar(c *render.Canvas, r render.Rect, minLabel, maxLabel string) {
	bar := r.CutLeft(10)
	for level := range render.ViridisLevelCount {
		color := render.GetViridisColor(1 - float64(level)/(render.ViridisLevelCount-1))
		c.FillRect(bar.GetCell(level, 1, render.ViridisLevelCount, 0, 0), 0, color)
	}
	c.DrawText(r.At(0, 0).Shift(5, 7), maxLabel, GetLabelStyle(c))
	c.DrawText(r.At(0, 1).Shift(5, -7), minLabel, GetLabelStyle(c))
}

// FormatDegrees formats a tick as an angle.
func FormatDegrees(v float64) string { return i18n.FormatCompact(v) + "°" }

// FormatPercent formats the fraction v as a percentage.
func FormatPercent(v float64) string { return i18n.FormatFixed(100*v, 0) + " %" }
