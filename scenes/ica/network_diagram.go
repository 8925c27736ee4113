package ica

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// buildNetworkDiagram shows the fixed whitening layer in gray, below the trained layer.
func buildNetworkDiagram(dc *sceneview.DrawContext) sceneview.NetworkDiagram {
	const maxNodeCount = 5
	state, phase := computeViewState(dc), dc.GetPhaseName()
	signalIndices := sceneview.SelectNodeIndices(len(state.w), maxNodeCount, 0)
	buildLayer := func(title, symbol string, color render.Color, values []float64, progress float64) sceneview.DiagramLayer {
		layer := sceneview.DiagramLayer{Title: title}
		for _, k := range signalIndices {
			node := sceneview.Node{IsEllipsis: k < 0, Label: sceneview.FormatFormula("%s_{%d}", symbol, k+1), Color: color}
			if k >= 0 && values != nil && progress > 0 {
				node.Value, node.Activation = i18n.FormatFixed(values[k], 2), progress
			}
			layer.Nodes = append(layer.Nodes, node)
		}
		return layer
	}
	diagram := sceneview.NetworkDiagram{Layers: []sceneview.DiagramLayer{
		buildLayer(i18n.Translate("mixtures"), "x", dc.Sample, state.x, 1),
		buildLayer(i18n.Translate("whitened"), "z", dc.Muted, state.z, state.whiteningProgress),
		buildLayer(i18n.Translate("outputs"), "y", dc.Weights, state.y, state.separationProgress),
	}}
	for _, link := range diagram.ConnectLayers(0, 1) {
		link.Color, link.Width = dc.Data, 1.2
		if phase == phaseWhiten {
			link.PulseProgress = dc.GetEasedProgress()
		}
		diagram.Links = append(diagram.Links, link)
	}
	maxMagnitude := max(1, floats.Norm(slices.Concat(state.w...), math.Inf(1)))
	for _, link := range diagram.ConnectLayers(1, 2) {
		weight := state.w[signalIndices[link.To.Index]][signalIndices[link.From.Index]]
		link.Color, link.Width = dc.GetSignColor(weight), 0.5+4.5*math.Abs(weight)/maxMagnitude
		if phase == phaseSeparate {
			link.PulseProgress = dc.GetEasedProgress()
		}
		diagram.Links = append(diagram.Links, link)
	}
	return diagram
}
