package competitive

import (
	"math"

	"selforg/internal/i18n"
	"selforg/scenes/kit/sceneview"
)

// IsVisibleWinner reports whether unit j is the winner and the competition phase has started.
func (t SampleViewState) IsVisibleWinner(j int) bool {
	return j == t.Winner && t.CompetitionProgress > 0
}

// BuildFeedforwardDiagram connects dimension inputs to the units in unitIndices, where −1 represents omitted units. isUpdating
// highlights the links whose weights change.
func (t SampleViewState) BuildFeedforwardDiagram(
	dc *sceneview.DrawContext, dimension int, unitIndices []int, isUpdating bool,
) sceneview.NetworkDiagram {
	diagram := sceneview.NetworkDiagram{
		Layers: []sceneview.DiagramLayer{dc.NewInputLayer(dimension, t.Input, t.InputProgress), {Title: i18n.Translate("units")}},
	}
	for _, j := range unitIndices {
		node := sceneview.NewUnitNode(j, dc.Weights)
		switch h := t.GetStrength(max(0, j)) * t.NeighborhoodProgress; {
		case j < 0:
		case t.IsVisibleWinner(j):
			node.Color, node.Activation = dc.Winner, t.CompetitionProgress
		case h > 0.01:
			node.Color, node.Activation = dc.Winner, 0.8*h
		case h < 0:
			node.Color, node.Activation = dc.Inhibition, math.Sqrt(-h)
		}
		diagram.Layers[1].Nodes = append(diagram.Layers[1].Nodes, node)
	}
	for _, link := range diagram.ConnectLayers(0, 1) {
		link.Color, link.Width = dc.Background.MixWith(dc.Weights, 0.4), 1
		switch j := unitIndices[link.To.Index]; {
		case t.InputProgress > 0 && t.CompetitionProgress == 0:
			link.Color, link.PulseProgress = dc.Background.MixWith(dc.Sample, 0.6), t.InputProgress
		case isUpdating && t.GetStrength(j) > 0.01:
			link.Color, link.Width = dc.Weights, 1+2.5*t.GetStrength(j)*dc.GetEasedProgress()
		case t.IsVisibleWinner(j):
			link.Color, link.Width = dc.Weights, 2
		}
		diagram.Links = append(diagram.Links, link)
	}
	return diagram
}

// BuildLateralDiagram is BuildFeedforwardDiagram with a lateral link for each pair of units for which areConnected is true.
func (t SampleViewState) BuildLateralDiagram(
	dc *sceneview.DrawContext, dimension int, unitIndices []int, areConnected func(a, b int) bool, isUpdating bool,
) sceneview.NetworkDiagram {
	diagram := t.BuildFeedforwardDiagram(dc, dimension, unitIndices, isUpdating)
	for _, link := range diagram.ConnectLayers(1, 1) {
		if a, b := unitIndices[link.From.Index], unitIndices[link.To.Index]; areConnected(a, b) {
			link.Color, link.Width = dc.Weights, 1.5
			if t.IsVisibleWinner(a) || t.IsVisibleWinner(b) {
				link.Color, link.Width = dc.Weights.MixWith(dc.Winner, t.CompetitionProgress), 2.5
			}
			diagram.Links = append(diagram.Links, link)
		}
	}
	return diagram
}
