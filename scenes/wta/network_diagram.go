package wta

import (
	"math"

	"selforg/internal/i18n"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

func listDiagramLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return append(competitive.ListSampleLegendEntries(dc, "winner"), sceneview.LegendEntry{
		Label: i18n.Translate("inhibition"), Color: dc.Inhibition, Swatch: sceneview.SwatchLine,
		Help: "The winner silences the other units.",
	})
}

// buildNetworkDiagram returns the network with lateral inhibitory links between all units. Only the winner's output is 1.
func buildNetworkDiagram(dc *sceneview.DrawContext) sceneview.NetworkDiagram {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	state.StrengthFunc = func(j int) float64 { return math.Ceil(state.computeWinnerHighlight(j)) }
	unitIndices := sceneview.SelectNodeIndices(m.Codebook.GetUnitCount(), 7, state.getFocusedUnit())
	diagram := state.BuildLateralDiagram(dc, m.Codebook.GetDimension(), unitIndices, func(_, _ int) bool { return false },
		dc.GetPhaseName() == phaseAdapt)
	var activeLinks []sceneview.Link
	for _, link := range diagram.ConnectLayers(1, 1) {
		if unitIndices[link.To.Index] == state.Winner {
			link.From, link.To = link.To, link.From
		}
		link.Color, link.Width = dc.Background.MixWith(dc.Inhibition, 0.3), 1.2
		if unitIndices[link.From.Index] != state.Winner || state.CompetitionProgress == 0 {
			diagram.Links = append(diagram.Links, link)
			continue
		}
		link.Color, link.Width, link.PulseProgress, link.HasArrow = dc.Inhibition, 2.2, state.CompetitionProgress, true
		activeLinks = append(activeLinks, link)
	}
	diagram.Links = append(diagram.Links, activeLinks...)
	return diagram
}
