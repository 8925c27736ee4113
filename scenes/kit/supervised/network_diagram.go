package supervised

import (
	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// NewInputLayer returns the input layer of a network diagram for the input x, which may be nil.
func NewInputLayer(dc *sceneview.DrawContext, x []float64, level float64) sceneview.DiagramLayer {
	_, sampler := getTrainingData(dc)
	return dc.NewInputLayer(sampler.GetDimension(), x, level)
}

// NewClassLayer returns the output layer of a network diagram, with predictedClass highlighted at level, and the class index of
// each node (−1 for a gap).
func NewClassLayer(dc *sceneview.DrawContext, predictedClass int, level float64) (sceneview.DiagramLayer, []int) {
	layer, names := sceneview.DiagramLayer{Title: i18n.Translate("classes")}, getSplit(dc).ClassNames
	nodeClasses := sceneview.SelectNodeIndices(len(names), 7, max(0, predictedClass))
	for _, class := range nodeClasses {
		node := sceneview.Node{IsEllipsis: class < 0}
		if class >= 0 {
			name := []rune(names[class])
			node.Label = render.Formula(render.EscapeMarkup(string(name[:min(3, len(name))])))
			node.Color = GetClassColor(dc, class)
		}
		if class == predictedClass {
			node.Activation = level
		}
		layer.Nodes = append(layer.Nodes, node)
	}
	return layer, nodeClasses
}

// ListDiagramLegendEntries returns the shared legend entries of a network diagram, followed by sceneEntries.
func ListDiagramLegendEntries(dc *sceneview.DrawContext, sceneEntries ...sceneview.LegendEntry) []sceneview.LegendEntry {
	_, sampler := getTrainingData(dc)
	entries := []sceneview.LegendEntry{
		NewSampleLegendEntry(dc), {Label: i18n.Translate("weights"), Color: dc.Weights, Help: "The connections that learning has set."},
	}
	if sceneview.HasFewClasses(sampler) {
		entries = append(dc.ListDataLegendEntries(sampler, true), entries...)
	}
	return append(entries, sceneEntries...)
}
