package hamming

import (
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// Layer indices of the network diagram, from the bottom.
const (
	inputLayer = iota
	matchLayer
	maxnetLayer
)

func newDiagramPanel() sceneview.Panel {
	panel := sceneview.NewDiagramPanel(listDiagramLegendEntries, buildNetworkDiagram)
	panel.GetHeaderText = formatEpsilonWarning
	return panel
}

func listDiagramLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return slices.Insert(append(listUnitLegendEntries(dc), newInhibitionLegendEntry(dc)), 0, newInputLegendEntry(dc))
}

// buildNetworkDiagram returns the input, matching and MAXNET layers with their links.
func buildNetworkDiagram(dc *sceneview.DrawContext) sceneview.NetworkDiagram {
	const maxInputNodeCount, maxUnitNodeCount = 7, 7
	m, state := dc.GetModel[*model](), computeViewState(dc)
	inputIndices, focusedUnit := sceneview.SelectNodeIndices(m.table.GetDimension(), maxInputNodeCount, 0), 0
	if state.stepTrace != nil {
		focusedUnit = state.findLeadingUnit()
	}
	unitIndices := sceneview.SelectNodeIndices(len(state.activities), maxUnitNodeCount, focusedUnit)
	diagram := sceneview.NetworkDiagram{
		Layers: []sceneview.DiagramLayer{
			{Title: i18n.Translate("input")}, {Title: i18n.Translate("match")}, {Title: i18n.Translate("MAXNET")},
		},
	}
	for _, k := range inputIndices {
		diagram.Layers[inputLayer].Nodes = append(diagram.Layers[inputLayer].Nodes, buildInputNode(dc, state, k))
	}
	for _, j := range unitIndices {
		matchNode, maxnetNode := buildUnitNodes(dc, state, j)
		diagram.Layers[matchLayer].Nodes = append(diagram.Layers[matchLayer].Nodes, matchNode)
		diagram.Layers[maxnetLayer].Nodes = append(diagram.Layers[maxnetLayer].Nodes, maxnetNode)
	}
	diagram.Links = append(buildForwardLinks(dc, state, diagram, inputIndices, unitIndices),
		buildLateralLinks(dc, state, diagram, unitIndices)...)
	return diagram
}

func buildInputNode(dc *sceneview.DrawContext, state viewState, k int) sceneview.Node {
	node := sceneview.Node{IsEllipsis: k < 0, Label: sceneview.FormatFormula("x_{%d}", k+1), Color: dc.Sample}
	if k >= 0 && state.stepTrace != nil {
		node.Activation, node.Value = state.Input[k], i18n.FormatCompact(state.Input[k])
		if state.Network.HasStoredPrototypes {
			node.Value = i18n.FormatCompact(2*state.Input[k] - 1)
		}
	}
	return node
}

// buildUnitNodes returns the nodes of unit j in the matching layer and in MAXNET, or ellipsis nodes if j is −1.
func buildUnitNodes(dc *sceneview.DrawContext, state viewState, j int) (matchNode, maxnetNode sceneview.Node) {
	if j < 0 {
		return sceneview.Node{IsEllipsis: true}, sceneview.Node{IsEllipsis: true}
	}
	name := dc.GetModel[*model]().formatUnitName(j)
	if dc.GetSmallStyle().WithMedium().MeasureText(name) > 28 {
		name = strconv.Itoa(j + 1)
	}
	matchNode = sceneview.Node{Label: render.Formula(render.EscapeMarkup(name)), Color: dc.Weights}
	maxnetNode = sceneview.Node{Label: matchNode.Label, Color: state.getUnitColor(dc, j)}
	if state.matchProgress == 0 {
		return matchNode, maxnetNode
	}
	matchNode.Activation = 0.6 * state.matchProgress * state.GetScores()[j] / dc.GetModel[*model]().getMaxScore()
	matchNode.Value = formatActivity(state.GetScores()[j])
	if state.activities[j] > 0 {
		maxnetNode.Activation = state.matchProgress * state.activities[j] / floats.Max(state.activities)
	} else {
		maxnetNode.Color = dc.Data
	}
	maxnetNode.Label = render.Formula(formatActivity(state.activities[j])) // above the node, the lateral links would cross it
	return matchNode, maxnetNode
}

func buildForwardLinks(
	dc *sceneview.DrawContext, state viewState, diagram sceneview.NetworkDiagram, inputIndices, unitIndices []int,
) []sceneview.Link {
	links, network := diagram.ConnectLayers(inputLayer, matchLayer), computeDisplayedNetwork(dc)
	for i := range links {
		link := &links[i]
		j, k := unitIndices[link.To.Index], inputIndices[link.From.Index]
		relativeWeight := max(0, network.Weights[j][k]) / max(floats.Max(network.Weights[j]), 1e-12)
		link.Color, link.Width = dc.Border.MixWith(dc.Weights, 0.6*relativeWeight), 1+0.6*relativeWeight
		switch phase := dc.GetPhaseName(); {
		case phase == phaseMatch && state.Input[k] == 1:
			link.PulseProgress = state.matchProgress
		case phase == phaseAdapt && j == state.Winner:
			link.Color, link.Width = dc.Winner, 1+3*relativeWeight
		}
	}
	for i, j := range unitIndices {
		if j >= 0 {
			links = append(links, sceneview.Link{
				From: sceneview.NodeID{Layer: matchLayer, Index: i}, To: sceneview.NodeID{Layer: maxnetLayer, Index: i},
				Color: dc.Weights, Width: 1.4, HasArrow: true,
			})
		}
	}
	return links
}

func buildLateralLinks(dc *sceneview.DrawContext, state viewState, diagram sceneview.NetworkDiagram, unitIndices []int) []sceneview.Link {
	var inactiveLinks, activeLinks []sceneview.Link
	for _, link := range diagram.ConnectLayers(maxnetLayer, maxnetLayer) {
		sourceUnit, targetUnit := unitIndices[link.From.Index], unitIndices[link.To.Index]
		if state.phaseStartActivities == nil || state.phaseStartActivities[sourceUnit] == 0 || state.phaseStartActivities[targetUnit] == 0 {
			link.Color, link.Width = getInactiveLinkColor(dc), 1
			inactiveLinks = append(inactiveLinks, link)
			continue
		}
		// the pulse runs from the stronger to the weaker
		if state.phaseStartActivities[targetUnit] > state.phaseStartActivities[sourceUnit] {
			link.From, link.To = link.To, link.From
		}
		link.Color, link.Width, link.PulseProgress = dc.Inhibition, 1.6, dc.GetEasedProgress()
		activeLinks = append(activeLinks, link)
	}
	return append(inactiveLinks, activeLinks...)
}
