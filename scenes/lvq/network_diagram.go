package lvq

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/scenes/kit/sceneview"
	"selforg/scenes/kit/supervised"
)

func listDiagramLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return supervised.ListDiagramLegendEntries(dc, listUpdateLegendEntries(dc)...)
}

// buildNetworkDiagram returns the input, prototype and class layers. Each prototype has a fixed link to its class.
func buildNetworkDiagram(dc *sceneview.DrawContext) sceneview.NetworkDiagram {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	winner, predictedClass := -1, -1
	if state.competeProgress > 0 && state.Updates[0].UnitIndex >= 0 {
		winner, predictedClass = state.Updates[0].UnitIndex, m.network.Labels[state.Updates[0].UnitIndex]
	}
	prototypeLayer, unitIndices := sceneview.DiagramLayer{Title: i18n.Translate("prototypes")}, selectDisplayedUnits(m, state)
	for _, j := range unitIndices {
		node := sceneview.NewUnitNode(j, dc.Weights)
		if j >= 0 && state.competeProgress > 0 && (j == winner || j == state.Updates[1].UnitIndex) {
			node.Color, node.Activation = dc.Winner, state.competeProgress
		}
		prototypeLayer.Nodes = append(prototypeLayer.Nodes, node)
	}
	classLayer, classIndices := supervised.NewClassLayer(dc, predictedClass, state.competeProgress)
	diagram := sceneview.NetworkDiagram{
		Layers: []sceneview.DiagramLayer{supervised.NewInputLayer(dc, state.Input, state.presentProgress), prototypeLayer, classLayer},
	}

	var activeLinks []sceneview.Link
	for _, link := range diagram.ConnectLayers(0, 1) {
		link.Color, link.Width = dc.Background.MixWith(dc.Weights, 0.4), 1
		if dc.GetPhaseName() == phasePresent {
			link.Color, link.PulseProgress = dc.Background.MixWith(dc.Sample, 0.6), state.presentProgress
		}
		diagram.Links = append(diagram.Links, link)
		for _, update := range state.Updates {
			if update.UnitIndex == unitIndices[link.To.Index] && update.Gain != 0 && state.judgeProgress > 0 {
				link.Color, link.Width = getUpdateColor(dc, update.Gain > 0), 1+state.judgeProgress+1.5*state.adaptProgress
				activeLinks = append(activeLinks, link)
			}
		}
	}
	for _, link := range diagram.ConnectLayers(1, 2) {
		j, class := unitIndices[link.From.Index], classIndices[link.To.Index]
		if m.network.Labels[j] != class {
			continue
		}
		link.Color, link.Width = dc.Background.MixWith(supervised.GetClassColor(dc, class), 0.5), 1.2
		if j == winner {
			link.Color, link.Width, link.PulseProgress = supervised.GetClassColor(dc, class), 3, state.competeProgress
		}
		diagram.Links = append(diagram.Links, link)
	}
	diagram.Links = append(diagram.Links, activeLinks...)
	return diagram
}

// selectDisplayedUnits returns up to 7 prototype indices sorted by class, including those selected by the input. A final −1
// denotes omitted prototypes.
func selectDisplayedUnits(m *model, state viewState) []int {
	const maxUnitCount = 7
	var unitIndices []int
	for _, update := range state.Updates {
		if update.UnitIndex >= 0 {
			unitIndices = append(unitIndices, update.UnitIndex)
		}
	}
	for j := 0; j < m.Codebook.GetUnitCount() && len(unitIndices) < maxUnitCount; j++ {
		if !slices.Contains(unitIndices, j) {
			unitIndices = append(unitIndices, j)
		}
	}
	slices.SortFunc(unitIndices, func(a, b int) int { return (m.network.Labels[a]-m.network.Labels[b])*m.Codebook.GetUnitCount() + a - b })
	if len(unitIndices) < m.Codebook.GetUnitCount() {
		unitIndices = append(unitIndices, -1)
	}
	return unitIndices
}
