package hopfield

import (
	"math"

	"selforg/internal/i18n"
	"selforg/scenes/kit/sceneview"
)

func listDiagramLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return []sceneview.LegendEntry{
		{
			Label: i18n.Translate("probe"), Color: dc.Sample,
			Help: "The damaged pattern from which recall starts.", SlideVisibility: sceneview.OnSlideNever,
		},
		{
			Label: i18n.Translate("unit at +1"), Color: dc.Foreground,
			Help: "The units that are now at +1.",
		},
		{
			Label: i18n.Translate("flipping"), Color: dc.Winner,
			Help: "The unit that changes its sign now.", SlideVisibility: sceneview.OnSlideWithTrace,
		},
		{
			Label: i18n.Translate("positive weight"), Color: dc.Weights, Swatch: sceneview.SwatchLine,
			Help: "Pulls two units toward the same sign.",
		},
		{
			Label: i18n.Translate("negative weight"), Color: dc.Inhibition, Swatch: sceneview.SwatchLine,
			Help: "Pushes two units toward opposite signs.",
		},
	}
}

// buildNetworkDiagram shows the units around the first flipped unit, each linked to its probe pixel and to all other units.
func buildNetworkDiagram(dc *sceneview.DrawContext) sceneview.NetworkDiagram {
	const maxNodeCount = 8
	currentMemory := dc.GetModel[*model]().memory
	view := computeViewState(dc)
	focusIndex := 0
	if view.recallTrace != nil && len(view.Flips) > 0 && !dc.IsHighSpeed() {
		focusIndex = view.Flips[0].UnitIndex
	}
	unitIndices := sceneview.SelectNodeIndices(currentMemory.network.CountUnits(), maxNodeCount, focusIndex)
	diagram := sceneview.NetworkDiagram{
		Layers: []sceneview.DiagramLayer{{Title: i18n.Translate("probe")}, {Title: i18n.Translate("units")}},
	}
	for i, j := range unitIndices {
		inputNode := sceneview.Node{IsEllipsis: j < 0, Label: sceneview.FormatFormula("x_{%d}", j+1), Color: dc.Sample}
		unitNode := sceneview.NewUnitNode(j, dc.Foreground)
		link := sceneview.Link{From: sceneview.NodeID{Index: i}, To: sceneview.NodeID{Layer: 1, Index: i}, HasArrow: true}
		if j >= 0 && view.recallTrace != nil {
			value := view.Probe[j]
			if view.corruptionProgress < 0.5 {
				value = view.getTargetPattern()[j]
			}
			inputNode.Value, inputNode.Activation = formatSign(value), max(0, value)*view.probeProgress
			if !view.isProbeLoaded() {
				link.Color, link.Width = dc.Sample, 1.5
			}
		}
		switch {
		case j < 0 || !view.isProbeLoaded():
		case view.isFlipping && view.getCurrentFlip().UnitIndex == j:
			unitNode.Color, unitNode.Activation = dc.Winner, 1
		default:
			unitNode.Activation = max(0, view.currentState[j])
		}
		diagram.Layers[0].Nodes = append(diagram.Layers[0].Nodes, inputNode)
		diagram.Layers[1].Nodes = append(diagram.Layers[1].Nodes, unitNode)
		if j >= 0 {
			diagram.Links = append(diagram.Links, link)
		}
	}
	for _, link := range diagram.ConnectLayers(1, 1) {
		if view.isFlipping && unitIndices[link.From.Index] == view.getCurrentFlip().UnitIndex {
			link.From, link.To = link.To, link.From
		}
		if weight := currentMemory.network.GetWeight(unitIndices[link.From.Index], unitIndices[link.To.Index]); weight != 0 {
			link.Color, link.Width = dc.GetSignColor(weight).MultiplyAlpha(0.5), 0.6+2.4*math.Abs(weight)/currentMemory.computeMaxWeight()
			if view.isFlipping && unitIndices[link.To.Index] == view.getCurrentFlip().UnitIndex {
				link.Color, link.PulseProgress = dc.GetSignColor(weight), view.flipProgress
			}
		}
		diagram.Links = append(diagram.Links, link)
	}
	return diagram
}
