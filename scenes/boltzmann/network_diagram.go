package boltzmann

import (
	"math"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

func listDiagramLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return []sceneview.LegendEntry{
		{
			Label: i18n.Translate("clamped"), Color: dc.Sample, Swatch: sceneview.SwatchSquare,
			Help: "A visible unit, held at its value in a row of the data.", SlideVisibility: sceneview.OnSlideNever,
		},
		{Label: i18n.Translate("unit at +1"), Color: dc.Foreground, Help: "A filled unit is at +1, an empty one at −1."},
		{
			Label: i18n.Translate("positive"), Color: dc.Weights, Swatch: sceneview.SwatchLine,
			Help: "A positive weight, which makes two units agree.", SlideVisibility: sceneview.OnSlideNever,
		},
		{
			Label: i18n.Translate("negative"), Color: dc.Inhibition, Swatch: sceneview.SwatchLine,
			Help: "A negative weight, which makes two units differ.", SlideVisibility: sceneview.OnSlideNever,
		},
	}
}

func buildNetworkDiagram(dc *sceneview.DrawContext) sceneview.NetworkDiagram {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	spins, isClamped, scale := state.freeSpins, state.showsClampedState(dc), computeWeightScale(m)
	if isClamped {
		spins = state.clampedSpins
	}
	diagram := sceneview.NetworkDiagram{
		Layers: []sceneview.DiagramLayer{{Title: i18n.Translate("visible")}, {Title: i18n.Translate("hidden")}},
	}
	var nodeIDs []sceneview.NodeID
	for j, s := range spins {
		node, layerIndex := sceneview.Node{Label: render.Formula(formatUnitLabel(m, j)), Color: dc.Foreground, Activation: max(0, s)}, 1
		switch {
		case j == m.machine.CountUnits():
			node.Side, node.VerticalOffset, node.Value = 1, -0.3, i18n.Translate("bias")
		case j < m.machine.VisibleCount && isClamped:
			node.Color, layerIndex = dc.Sample, 0
		case j < m.machine.VisibleCount:
			layerIndex = 0
		}
		nodeIDs = append(nodeIDs, sceneview.NodeID{Layer: layerIndex, Index: len(diagram.Layers[layerIndex].Nodes)})
		diagram.Layers[layerIndex].Nodes = append(diagram.Layers[layerIndex].Nodes, node)
	}
	for j := range nodeIDs {
		for k := range j {
			weight := state.interpolateWeight(m, j, k)
			weightFraction := math.Abs(weight) / scale
			diagram.Links = append(diagram.Links, sceneview.Link{
				From: nodeIDs[k], To: nodeIDs[j], Color: dc.GetSignColor(weight).MultiplyAlpha(0.3 + 2*weightFraction),
				Width: 0.8 + 5*weightFraction,
			})
		}
	}
	return diagram
}
