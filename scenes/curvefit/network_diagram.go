package curvefit

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/scenes/kit/sceneview"
)

func listDiagramLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return []sceneview.LegendEntry{
		{Label: i18n.Translate("positive"), Color: dc.Weights, Help: "A weight above 0."},
		{Label: i18n.Translate("negative"), Color: dc.Inhibition, Help: "A weight below 0."},
	}
}

// buildDiagram shows the activations for the query input or, without one, for the mean input.
func buildDiagram(dc *sceneview.DrawContext) sceneview.NetworkDiagram {
	const maxUnitCount = 8
	p, net := dc.GetModel[modelView]().getProblem(), dc.GetModel[modelView]().getDisplayedNetwork(dc)
	x, hasQuery := getQueryInput(dc)
	if !hasQuery {
		x = p.getDataSummary().Mean[0]
	}
	hiddenLayer := sceneview.DiagramLayer{Title: i18n.Translate("tanh units")}
	unitIndices := sceneview.SelectNodeIndices(len(net.weights), maxUnitCount, 0)
	if isRBF(dc.Run.GetSettings()) {
		hiddenLayer.Title = i18n.Translate("Gaussian units")
	}
	for _, j := range unitIndices {
		node := sceneview.Node{IsEllipsis: j < 0, Label: sceneview.FormatFormula("%d", j+1)}
		if j >= 0 {
			h := net.computeActivation(j, x)
			node.Color, node.Activation = dc.GetSignColor(h), math.Abs(h)
		}
		hiddenLayer.Nodes = append(hiddenLayer.Nodes, node)
	}
	diagram := sceneview.NetworkDiagram{Layers: []sceneview.DiagramLayer{
		{
			Title: i18n.Translate("input"),
			Nodes: []sceneview.Node{{Label: "x", Value: i18n.FormatSignificant(x, 4), Color: dc.Sample, Activation: 1}},
		},
		hiddenLayer,
		{
			Title: i18n.Translate("output"),
			Nodes: []sceneview.Node{{Label: "y", Value: i18n.FormatSignificant(net.computeOutput(x), 4), Color: dc.Weights, Activation: 1}},
		},
	}}

	phase, maxWeight := dc.GetPhaseName(), max(floats.Norm(net.weights, math.Inf(1)), 1e-300)
	for _, link := range diagram.ConnectLayers(0, 1) {
		link.Color, link.Width = dc.Data, 1.2
		if phase == phaseEvaluate || phase == phaseRespond {
			link.Color, link.PulseProgress = dc.Sample, dc.GetEasedProgress()
		}
		diagram.Links = append(diagram.Links, link)
	}
	for _, link := range diagram.ConnectLayers(1, 2) {
		weight := net.weights[unitIndices[link.From.Index]]
		link.Color, link.Width = dc.GetSignColor(weight), 1+4*math.Abs(weight)/maxWeight
		if phase == phaseAccept || phase == phaseAddUp {
			link.PulseProgress = dc.GetEasedProgress()
		}
		diagram.Links = append(diagram.Links, link)
	}
	return diagram
}
