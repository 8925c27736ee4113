package sceneview

import (
	"strconv"

	"selforg/internal/i18n"
	"selforg/render"
)

// NetworkDiagram is a node-link diagram. Layers are rows, with the inputs at the bottom.
type NetworkDiagram struct {
	Layers []DiagramLayer
	Links  []Link // drawn in order, so highlighted links belong last
}

// DiagramLayer is a row of nodes.
type DiagramLayer struct {
	Title string // at the left; a few short words
	Nodes []Node
}

// Node is a unit, an input or a control node such as a gain.
type Node struct {
	Label      render.Formula // drawn inside the node; up to three characters
	Value      string         // drawn below the bottom layer, above the top layer, and otherwise to the right
	Color      render.Color
	Activation float64 // fill intensity, from 0 to 1
	IsEllipsis bool    // placeholder for omitted nodes
	// Side positions a control node left (−1) or right (1) of its row. VerticalOffset raises a node by a fraction of the layer spacing.
	Side           int
	VerticalOffset float64
}

// NodeID identifies a node by its layer index and its index in that layer's Nodes.
type NodeID struct{ Layer, Index int }

// Link connects two nodes. A link within a layer is drawn as an arc above it, and a self-connection as a loop.
type Link struct {
	From, To      NodeID
	Color         render.Color // the zero value means not highlighted
	Width         float64      // of a highlighted link
	HasArrow      bool
	PulseProgress float64 // position of a signal dot along the link; drawn only in (0, 1)
	Offset        float64 // perpendicular shift that separates it from the reverse link
}

// NewDiagramPanel returns the "wiring" panel, which draws the result of buildDiagram.
func NewDiagramPanel(getLegendEntries func(dc *DrawContext) []LegendEntry, buildDiagram func(dc *DrawContext) NetworkDiagram) Panel {
	return Panel{
		ID: "wiring", Name: "Wiring", MinSize: render.NewPoint(400, 240), GetLegendEntries: getLegendEntries,
		Help:        "The units and their connections; those at work in this phase are in color.",
		DrawContent: func(dc *DrawContext, c *render.Canvas, r render.Rect) { buildDiagram(dc).DrawDiagram(dc, c, r) },
	}
}

// SelectNodeIndices returns at most maxCount of nodeCount indices: all if they fit, and otherwise the first, the last and those
// around focusIndex, with −1 for each omitted range.
func SelectNodeIndices(nodeCount, maxCount, focusIndex int) []int {
	indices := make([]int, min(nodeCount, maxCount))
	startIndex := max(0, min(focusIndex-maxCount/2, nodeCount-maxCount))
	for i := range indices {
		indices[i] = startIndex + i
	}
	if startIndex > 0 {
		indices[0], indices[1] = 0, -1
	}
	if startIndex+maxCount < nodeCount {
		indices[maxCount-2], indices[maxCount-1] = -1, nodeCount-1
	}
	return indices
}

// MaxInputNodeCount is the maximum number of nodes in NewInputLayer.
const MaxInputNodeCount = 5

// NewInputLayer returns the layer for dim inputs with the given activation. If x is not nil, the nodes display its values.
func (dc *DrawContext) NewInputLayer(dim int, x []float64, activation float64) DiagramLayer {
	layer := DiagramLayer{Title: i18n.Translate("inputs")}
	for _, k := range SelectNodeIndices(dim, MaxInputNodeCount, 0) {
		node := Node{IsEllipsis: k < 0, Label: FormatFormula("x_{%d}", k+1), Color: dc.Sample, Activation: activation}
		if k >= 0 && x != nil {
			node.Value = i18n.FormatFixed(x[k], 2)
		}
		layer.Nodes = append(layer.Nodes, node)
	}
	return layer
}

// NewUnitNode returns an inactive node labeled j+1, or an ellipsis if j is −1.
func NewUnitNode(j int, color render.Color) Node {
	return Node{IsEllipsis: j < 0, Label: render.Formula(strconv.Itoa(j + 1)), Color: color}
}

// ConnectLayers returns an unhighlighted link from every node of sourceLayer to every node of targetLayer, excluding ellipses and
// control nodes.
func (d NetworkDiagram) ConnectLayers(sourceLayer, targetLayer int) []Link {
	var links []Link
	for i, a := range d.Layers[sourceLayer].Nodes {
		for j, b := range d.Layers[targetLayer].Nodes {
			if !a.IsEllipsis && !b.IsEllipsis && a.Side == 0 && b.Side == 0 && (sourceLayer != targetLayer || i < j) {
				links = append(links, Link{From: NodeID{sourceLayer, i}, To: NodeID{targetLayer, j}})
			}
		}
	}
	return links
}
