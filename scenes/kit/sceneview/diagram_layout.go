package sceneview

import (
	"math"
	"slices"

	"selforg/render"
)

// diagramLayout holds the node positions of a NetworkDiagram.
type diagramLayout struct {
	positions [][]render.Point
	radius    float64
	arcHeight float64 // height reserved for arcs above a layer
	spacing   []float64
}

// DrawDiagram draws the diagram in r.
func (d NetworkDiagram) DrawDiagram(dc *DrawContext, c *render.Canvas, r render.Rect) {
	titleWidth := 0.0
	for _, layer := range d.Layers {
		for _, line := range dc.GetSmallStyle().WrapText(layer.Title, 96) {
			titleWidth = max(titleWidth, dc.GetSmallStyle().MeasureText(line)+1)
		}
	}
	titleBounds := r.CutLeft(titleWidth + 6)
	right := r.GetRight()
	if len(d.Layers) > 2 && !slices.ContainsFunc(d.Layers[1].Nodes, func(n Node) bool { return n.Side > 0 }) {
		r.CutRight(20) // for the value beside the last node of a middle layer
	}
	layout := d.computeLayout(r)
	for _, link := range d.Links {
		layout.drawLink(dc, c, link)
	}
	for l, layer := range d.Layers {
		firstNodeIndex := slices.IndexFunc(layer.Nodes, func(n Node) bool { return n.Side == 0 })
		if firstNodeIndex >= 0 {
			bounds := render.Rect{X: titleBounds.X, Y: layout.positions[l][firstNodeIndex].Y - 32, W: titleWidth, H: 64}
			drawFittedParagraph(c, bounds, layer.Title, dc.GetSmallStyle())
		}
		for i, node := range layer.Nodes {
			position := layout.positions[l][i]
			layout.drawNode(dc, c, position, node)
			style := dc.GetSmallStyle().WithColor(dc.Foreground).AlignCenter()
			switch {
			case node.Value == "":
			case node.Side != 0 || l == 0 && style.MeasureText(node.Value) < layout.spacing[l]-4:
				c.DrawText(position.Shift(0, layout.radius+12), node.Value, style)
			case l == len(d.Layers)-1 && style.MeasureText(node.Value) < layout.spacing[l]-4:
				c.DrawText(position.Shift(0, -layout.radius-12), node.Value, style)
			case style.MeasureText(node.Value) < min(layout.spacing[l]-2*layout.radius-10, right-position.X-layout.radius):
				c.DrawText(position.Shift(layout.radius+5, 0), node.Value, dc.GetSmallStyle().WithColor(dc.Foreground))
			}
		}
	}
}

func (d NetworkDiagram) computeLayout(r render.Rect) diagramLayout {
	const sideNodeWidth = 62
	topLayerIndex := len(d.Layers) - 1
	layout := diagramLayout{radius: render.ClampValue(r.H/14, 17, 23), arcHeight: r.H * 0.2}
	row := r
	for _, side := range []int{-1, 1} {
		if slices.ContainsFunc(d.Layers, func(l DiagramLayer) bool {
			return slices.ContainsFunc(l.Nodes, func(n Node) bool { return n.Side == side })
		}) {
			row.X, row.W = row.X+sideNodeWidth*float64(1-side)/2, row.W-sideNodeWidth
		}
	}
	topMargin := 24.0
	if slices.ContainsFunc(d.Links, func(l Link) bool { return l.From.Layer == topLayerIndex && l.To.Layer == topLayerIndex }) {
		topMargin = layout.arcHeight
	}
	bottomY, topY := r.GetBottom()-24-layout.radius, r.Y+topMargin+layout.radius
	layerSpacing := (bottomY - topY) / float64(max(topLayerIndex, 1))
	for l, layer := range d.Layers {
		rowNodeCount := 0.0
		for _, node := range layer.Nodes {
			rowNodeCount += 1 - math.Abs(float64(node.Side))
		}
		spacing := min(row.W/max(rowNodeCount, 1), 150)
		layout.radius = min(layout.radius, spacing/2-2)
		x := row.GetCenter().X - spacing*(rowNodeCount-1)/2
		var positions []render.Point
		for _, node := range layer.Nodes {
			position := render.NewPoint(x, bottomY-layerSpacing*(float64(l)+node.VerticalOffset))
			if node.Side != 0 {
				position.X = r.GetCenter().X + float64(node.Side)*(r.W/2-sideNodeWidth/2+4)
			} else {
				x += spacing
			}
			positions = append(positions, position)
		}
		layout.positions = append(layout.positions, positions)
		layout.spacing = append(layout.spacing, spacing)
	}
	return layout
}

func (d diagramLayout) drawLink(dc *DrawContext, c *render.Canvas, link Link) {
	a, b := d.positions[link.From.Layer][link.From.Index], d.positions[link.To.Layer][link.To.Index]
	color, width := link.Color, link.Width
	if color.A == 0 {
		color, width = dc.Border, 1
	}
	var path []render.Point
	switch {
	case link.From == link.To:
		path = render.NewArcPath(a.Shift(0, -d.radius-4), 9, math.Pi*0.8, math.Pi*2.2)
	case a.Y == b.Y && link.From.Layer == link.To.Layer:
		a, b = a.Shift(0, -d.radius), b.Shift(0, -d.radius)
		path = render.NewBezierPath(a, a.Lerp(b, 0.5).Shift(0, -min(1.9*d.arcHeight, 14+0.4*a.Dist(b))), b)
	default:
		offset := render.NewPoint(a.Y-b.Y, b.X-a.X).Mul(link.Offset / a.Dist(b))
		path = []render.Point{a.MoveToward(b, d.radius+1).Add(offset), b.MoveToward(a, d.radius+1).Add(offset)}
	}
	lastIndex := len(path) - 1
	if link.PulseProgress > 0 && link.PulseProgress < 1 {
		pathPosition := link.PulseProgress * float64(lastIndex)
		pulseCenter := path[int(pathPosition)].Lerp(path[int(pathPosition)+1], pathPosition-math.Floor(pathPosition))
		defer c.FillCircle(pulseCenter, 2.5+width, color) // deferred, so that it is drawn over the link
	}
	if link.HasArrow {
		tip := path[lastIndex]
		headLength := 3*width + 5
		for lastIndex > 1 && path[lastIndex-1].Dist(tip) < headLength {
			lastIndex--
		}
		headBase := tip.MoveToward(path[lastIndex-1], headLength)
		c.DrawArrow(headBase, tip, width, color)
		path = append(path[:lastIndex], headBase)
	}
	c.DrawPath(path, width, color)
}

func (d diagramLayout) drawNode(dc *DrawContext, c *render.Canvas, position render.Point, node Node) {
	if node.IsEllipsis {
		for _, dx := range []float64{-7, 0, 7} {
			c.FillCircle(position.Shift(dx, 0), 1.6, dc.Muted)
		}
		return
	}
	fill := dc.Background.MixWith(node.Color, node.Activation)
	style := dc.GetSmallStyle().WithMedium().WithColor(dc.GetTextColorOn(fill)).AlignCenter()
	c.FillCircle(position, d.radius, fill)
	c.StrokeCircle(position, d.radius-1, 2, node.Color)
	c.DrawFormula(position, SelectFittingFormula(style, 2*d.radius-2, node.Label), style)
}
