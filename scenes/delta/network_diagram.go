package delta

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/scenes/kit/sceneview"
)

func listDiagramLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return []sceneview.LegendEntry{
		newSampleLegendEntry(dc), newWeightsLegendEntry(dc),
		{Label: i18n.Translate("negative"), Color: dc.Inhibition, Swatch: sceneview.SwatchLine, Help: "A weight below 0."},
	}
}

// buildNetworkDiagram shows the inputs, the output and the target, and the error with its feedback link.
func buildNetworkDiagram(dc *sceneview.DrawContext) sceneview.NetworkDiagram {
	const maxInputCount = 6
	state, phase := computeViewState(dc), dc.GetPhaseName()
	inputLayer := sceneview.DiagramLayer{Title: i18n.Translate("inputs")}
	inputIndices := sceneview.SelectNodeIndices(len(state.w), maxInputCount, 0)
	for _, k := range inputIndices {
		node := sceneview.Node{
			IsEllipsis: k < 0, Label: sceneview.FormatFormula("x_{%d}", k), Color: dc.Sample,
			Activation: max(state.inputProgress, state.outputProgress),
		}
		if k == 0 {
			node.Label = "1"
		} else if k > 0 && state.sample != nil {
			node.Value = i18n.FormatFixed(state.sample.GetAugmentedInput(k), 2)
		}
		inputLayer.Nodes = append(inputLayer.Nodes, node)
	}
	outputNode := sceneview.Node{Label: "y", Color: dc.Weights, Activation: state.outputProgress}
	if state.outputProgress > 0 {
		outputNode.Value = i18n.FormatFixed(state.w.ComputeOutput(state.sample), 2)
	}
	errorNode := sceneview.Node{Label: "e", Color: dc.Winner, Activation: state.errorProgress}
	targetNode := sceneview.Node{Label: "t", Color: dc.Sample, Activation: state.inputProgress, Side: 1}
	if state.errorProgress > 0 {
		errorNode.Value = i18n.FormatFixed(state.w.ComputeError(state.sample), 2)
		targetNode.Value = i18n.FormatFixed(state.sample.GetTarget(), 2)
	}
	diagram := sceneview.NetworkDiagram{Layers: []sceneview.DiagramLayer{
		inputLayer, {Title: i18n.Translate("response y, target t"), Nodes: []sceneview.Node{outputNode, targetNode}},
		{Title: i18n.Translate("error"), Nodes: []sceneview.Node{errorNode}},
	}}

	maxMagnitude := max(floats.Norm(dc.GetModel[*model]().statistics.optimalWeights, math.Inf(1)),
		floats.Norm(state.w, math.Inf(1)), 1e-300)
	getPulseProgress := func(pulsePhase string) float64 {
		if phase != pulsePhase {
			return 0
		}
		return dc.GetEasedProgress()
	}
	for _, link := range diagram.ConnectLayers(0, 1) {
		weight := state.w[inputIndices[link.From.Index]]
		link.Color = dc.GetSignColor(weight)
		link.Width = 1 + 4*math.Abs(weight)/maxMagnitude
		link.PulseProgress = getPulseProgress(phaseRespond)
		diagram.Links = append(diagram.Links, link)
	}
	outputID, errorID, targetID := sceneview.NodeID{Layer: 1}, sceneview.NodeID{Layer: 2}, sceneview.NodeID{Layer: 1, Index: 1}
	diagram.Links = append(diagram.Links,
		sceneview.Link{
			From: outputID, To: errorID, Color: dc.Data, Width: 1.5, HasArrow: true, Offset: 7,
			PulseProgress: getPulseProgress(phaseCompare),
		},
		sceneview.Link{
			From: targetID, To: errorID, Color: dc.Data, Width: 1.5, HasArrow: true, PulseProgress: getPulseProgress(phaseCompare),
		},
		sceneview.Link{
			From: errorID, To: outputID, Color: dc.Data.MixWith(dc.Winner, state.errorProgress), Width: 1.5,
			HasArrow: true, Offset: 7, PulseProgress: getPulseProgress(phaseAdapt),
		})
	return diagram
}
