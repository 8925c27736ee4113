package pcaview

import (
	"math"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// NewNetworkDiagramPanel returns the network diagram. getSubtractionProgress returns the animation progress, from 0 to 1, of
// subtracting yᵢwᵢ from the input, or a negative value if the rule has no such term. subtractionLabel is that term's legend
// label.
func NewNetworkDiagramPanel(
	subtractionLabel string, getSubtractionProgress func(dc *sceneview.DrawContext, i int) float64,
) sceneview.Panel {
	listLegendEntries := func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		if getSubtractionProgress(dc, 0) < 0 {
			return append(listSignLegendEntries(dc), newSampleLegendEntry(dc))
		}
		return append(listSignLegendEntries(dc), newSampleLegendEntry(dc), sceneview.LegendEntry{
			Label: i18n.Translate(subtractionLabel), Color: dc.Inhibition, Swatch: sceneview.SwatchLine,
			Help:            "What the outputs already explain, which is taken from the input before learning.",
			SlideVisibility: sceneview.OnSlideWithTrace,
		})
	}
	panel := sceneview.NewDiagramPanel(listLegendEntries, func(dc *sceneview.DrawContext) sceneview.NetworkDiagram {
		return buildNetworkDiagram(dc, getSubtractionProgress)
	})
	panel.MinSize, panel.AspectRatio = render.NewPoint(380, 220), 1.3
	panel.GetHeaderText = func(dc *sceneview.DrawContext) []render.Formula {
		return sceneview.NewFormulaList("[weights:%s] = %s", getBaseModel(dc).FormatIndexedSymbol("w", 0),
			i18n.FormatVector(getBaseModel(dc).Network[0], 2))
	}
	return panel
}

func listSignLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return []sceneview.LegendEntry{
		{
			Label: i18n.Translate("positive weight"), Color: dc.GetSignColor(1), Swatch: sceneview.SwatchSquare,
			Help: "A weight above 0; a stronger color is a larger weight.",
		},
		{
			Label: i18n.Translate("negative weight"), Color: dc.GetSignColor(-1), Swatch: sceneview.SwatchSquare,
			Help: "A weight below 0; a stronger color is a larger size.",
		},
	}
}

func buildNetworkDiagram(
	dc *sceneview.DrawContext, getSubtractionProgress func(dc *sceneview.DrawContext, i int) float64,
) sceneview.NetworkDiagram {
	const maxOutputCount = 5
	m, state := getBaseModel(dc), ComputeViewState(dc)
	inputIndices := sceneview.SelectNodeIndices(m.Sampler.GetDimension(), sceneview.MaxInputNodeCount, 0)
	outputIndices := sceneview.SelectNodeIndices(len(m.Network), maxOutputCount, 0)
	inputLayer := dc.NewInputLayer(m.Sampler.GetDimension(), state.X, state.InputProgress)
	outputLayer := sceneview.DiagramLayer{Title: i18n.Translate("outputs")}
	if len(outputIndices) == 1 {
		outputLayer.Title = i18n.Translate("output")
	}
	for _, i := range outputIndices {
		node := sceneview.Node{
			IsEllipsis: i < 0, Label: m.FormatIndexedSymbol("y", i), Color: dc.Weights, Activation: 0.25 * state.OutputProgress,
		}
		if i >= 0 && state.OutputProgress > 0 {
			node.Label = render.Formula(i18n.FormatFixed(state.Y[i], 1))
		}
		outputLayer.Nodes = append(outputLayer.Nodes, node)
	}

	diagram := sceneview.NetworkDiagram{Layers: []sceneview.DiagramLayer{inputLayer, outputLayer}}
	for _, link := range diagram.ConnectLayers(0, 1) {
		weight := m.Network[outputIndices[link.To.Index]][inputIndices[link.From.Index]]
		link.Color, link.Width = dc.GetSignColor(weight), 0.6+4*min(math.Abs(weight), 2)
		if dc.GetPhaseName() == PhaseRespond {
			link.PulseProgress = state.OutputProgress
		}
		diagram.Links = append(diagram.Links, link)
	}
	for sourceIndex, i := range outputIndices {
		for targetIndex := sourceIndex; targetIndex < len(outputIndices) && i >= 0; targetIndex++ {
			link := sceneview.Link{
				From: sceneview.NodeID{Layer: 1, Index: sourceIndex}, To: sceneview.NodeID{Layer: 1, Index: targetIndex}, HasArrow: true,
			}
			if progress := getSubtractionProgress(dc, i); progress > 0 {
				link.Color, link.Width, link.PulseProgress = dc.Inhibition, 2, progress
			} else {
				link.Color, link.Width = dc.Background.MixWith(dc.Inhibition, 0.4), 1
			}
			if outputIndices[targetIndex] >= 0 && getSubtractionProgress(dc, i) >= 0 {
				diagram.Links = append(diagram.Links, link)
			}
		}
	}
	return diagram
}
