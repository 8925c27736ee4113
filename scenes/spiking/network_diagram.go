package spiking

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/scenes/kit/sceneview"
)

// buildNetworkDiagram shows the central inputs of the pattern and the neurons, whose fill level is their potential.
func buildNetworkDiagram(dc *sceneview.DrawContext) sceneview.NetworkDiagram {
	const maxNodeCount = 8
	m, state := dc.GetModel[*model](), computeViewState(dc)
	isSinglePattern := len(state.traces) == 1 && !dc.IsHighSpeed()
	inputIndices := sceneview.SelectNodeIndices(m.Sampler.GetDimension(), maxNodeCount+1, m.Sampler.GetDimension()/2)
	neuronIndices := sceneview.SelectNodeIndices(len(m.layer.Weights), maxNodeCount, 0)
	diagram := sceneview.NetworkDiagram{
		Layers: []sceneview.DiagramLayer{{Title: i18n.Translate("inputs")}, {Title: i18n.Translate("neurons")}},
	}
	for _, i := range inputIndices {
		node := sceneview.Node{IsEllipsis: i < 0, Label: sceneview.FormatFormula("x_{%d}", i+1), Color: dc.Sample}
		if i >= 0 && isSinglePattern {
			node.Activation = state.traces[0].Input[i] * state.encodeProgress
		}
		diagram.Layers[0].Nodes = append(diagram.Layers[0].Nodes, node)
	}
	for _, j := range neuronIndices {
		node := sceneview.NewUnitNode(j, dc.Foreground)
		if tick := int(state.elapsedTicks) - 1; j >= 0 && state.computeHighlight(dc, j) > 0 {
			node.Color, node.Activation = dc.Winner, state.computeHighlight(dc, j)
		} else if j >= 0 && isSinglePattern && tick >= 0 {
			node.Activation = 0.4 * min(1, state.traces[0].Potentials[tick][j]/state.traces[0].Thresholds[tick][j]) *
				(1 - state.inhibitProgress*state.fireProgress)
		}
		diagram.Layers[1].Nodes = append(diagram.Layers[1].Nodes, node)
	}
	for _, link := range diagram.ConnectLayers(0, 1) {
		weight := state.getDisplayedWeights(dc, neuronIndices[link.To.Index])[inputIndices[link.From.Index]]
		link.Color, link.Width = dc.Weights.MultiplyAlpha(0.15+weight), 0.6+3.5*weight
		if dc.GetPhaseName() == phaseIntegrate && state.traces[0].Input[inputIndices[link.From.Index]] > 0 {
			link.PulseProgress = dc.PhaseFraction
		}
		diagram.Links = append(diagram.Links, link)
	}
	if m.layer.HasInhibition {
		firingNodeIndex := slices.IndexFunc(neuronIndices, func(j int) bool { return j >= 0 && state.computeHighlight(dc, j) > 0 })
		diagram.Links = append(diagram.Links, listLateralLinks(dc, diagram, firingNodeIndex, state.inhibitProgress)...)
	}
	return diagram
}

// listLateralLinks returns the inhibitory links and highlights those from firingNodeIndex, which is −1 for none.
func listLateralLinks(dc *sceneview.DrawContext, diagram sceneview.NetworkDiagram, firingNodeIndex int, progress float64) []sceneview.Link {
	links := diagram.ConnectLayers(1, 1)
	for i := range links {
		link := &links[i]
		if link.To.Index == firingNodeIndex {
			link.From, link.To = link.To, link.From
		}
		link.Color, link.Width = dc.Inhibition.MultiplyAlpha(0.3), 1
		if link.From.Index == firingNodeIndex && progress > 0 {
			link.Color, link.Width, link.PulseProgress = dc.Inhibition, 2.2, progress
		}
	}
	return links
}
