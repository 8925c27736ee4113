package som

import (
	"math"

	"selforg/internal/i18n"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

func listDiagramLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return append(competitive.ListSampleLegendEntries(dc, "winner and neighbors"), listInhibitionLegendEntries(dc)...)
}

// buildNetworkDiagram returns the diagram of the inputs and the winner's lattice row, with the lateral excitation and inhibition
// in that row.
func buildNetworkDiagram(dc *sceneview.DrawContext) sceneview.NetworkDiagram {
	const maxVisibleUnitCount, maxInactiveLinkDistance = 9, 2
	m, state := dc.GetModel[*model](), computeViewState(dc)
	lattice, centerUnit := m.network.Lattice, 0
	if state.CompetitionProgress > 0 {
		centerUnit = max(0, state.Winner)
	}
	unitIndices := sceneview.SelectNodeIndices(lattice.ColumnCount, maxVisibleUnitCount, centerUnit%lattice.ColumnCount)
	for i, column := range unitIndices {
		if column >= 0 {
			unitIndices[i] += centerUnit / lattice.ColumnCount * lattice.ColumnCount
		}
	}
	diagram := state.BuildFeedforwardDiagram(dc, m.Codebook.GetDimension(), unitIndices, dc.GetPhaseName() == phaseAdapt)
	if lattice.RowCount > 1 {
		diagram.Layers[1].Title = i18n.Translate("one row of units")
	}
	var activeLinks []sceneview.Link
	for _, link := range diagram.ConnectLayers(1, 1) {
		if state.IsVisibleWinner(unitIndices[link.To.Index]) {
			link.From, link.To = link.To, link.From
		}
		offset := link.To.Index - link.From.Index
		h := state.GetStrength(unitIndices[link.To.Index])
		if state.IsVisibleWinner(unitIndices[link.From.Index]) && math.Abs(h)*state.NeighborhoodProgress > 0.01 {
			link.Color = competitive.GetStrengthColor(dc.Theme, math.Copysign(1, h))
			link.Width = 1 + 2.5*math.Abs(h)
			link.PulseProgress = state.NeighborhoodProgress
			activeLinks = append(activeLinks, link)
		} else if max(offset, -offset) <= maxInactiveLinkDistance {
			diagram.Links = append(diagram.Links, link)
		}
	}
	diagram.Links = append(diagram.Links, activeLinks...)
	return diagram
}
