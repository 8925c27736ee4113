package artview

import (
	"slices"
	"strconv"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// DiagramState is the network activity that a NetworkDiagram displays.
type DiagramState struct {
	SearchProgress
	InputActivity, F1Activity []float64 // per node, from 0 to 1
	Deleted                   []bool    // per category
	UnitCount                 int       // includes the first free unit, if there is one
	// GetTopDownSignal returns the signal from unit j to each F1 node, from 0 to 1.
	GetTopDownSignal func(j int) []float64
}

// The layers of the diagram.
const (
	inputLayer = iota
	f1Layer
	f2Layer
)

// NetworkDiagram defines the node-link diagram of an ART network: F1, F2, the reset node and optionally the gains.
type NetworkDiagram struct {
	InputSymbol, F1Symbol string // node labels of the two layers
	HasGains              bool   // the gain nodes G1 and G2 are drawn
	ComputeState          func(dc *sceneview.DrawContext) DiagramState
}

// NewPanel returns the diagram as the panel "wiring".
func (d NetworkDiagram) NewPanel() sceneview.Panel {
	entries := func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		entries := []sceneview.LegendEntry{NewInputLegendEntry(dc, sceneview.SwatchDot)}
		if d.HasGains {
			entries = append(entries, NewGainLegendEntry(dc, sceneview.SwatchDot))
		}
		return slices.Concat(entries, []sceneview.LegendEntry{
			{
				Label: i18n.Translate("weights"), Color: dc.Weights,
				Help: "The connections between F1 and a category, in both directions.",
			},
			NewF1LegendEntry(dc, sceneview.SwatchDot),
		}, ListStatusLegendEntries(dc))
	}
	panel := sceneview.NewDiagramPanel(entries, func(dc *sceneview.DrawContext) sceneview.NetworkDiagram {
		return d.ComputeState(dc).buildDiagram(dc, d)
	})
	panel.MinSize.X = 440
	panel.GetHeaderText = func(*sceneview.DrawContext) []render.Formula {
		if !d.HasGains {
			return sceneview.NewFormulaList("R resets F2 on a mismatch")
		}
		return []render.Formula{
			sceneview.FormatFormula("an active F2 shuts the gain G1; R resets F2 on a mismatch"),
			sceneview.FormatFormula("G: gains, R: reset"),
		}
	}
	return panel
}

func (state DiagramState) buildDiagram(dc *sceneview.DrawContext, d NetworkDiagram) sceneview.NetworkDiagram {
	const maxInputCount, maxUnitCount = 7, 6
	trial, _ := state.GetCurrentTrial()
	inputIndices := sceneview.SelectNodeIndices(len(state.InputActivity), maxInputCount, 0)
	unitIndices := sceneview.SelectNodeIndices(state.UnitCount, maxUnitCount, max(0, trial.Category))
	diagram := sceneview.NetworkDiagram{
		Layers: []sceneview.DiagramLayer{{Title: i18n.Translate("input")}, {Title: i18n.Translate("F1")}, {Title: i18n.Translate("F2")}},
	}
	addNode := func(layerIndex int, node sceneview.Node) sceneview.NodeID {
		diagram.Layers[layerIndex].Nodes = append(diagram.Layers[layerIndex].Nodes, node)
		return sceneview.NodeID{Layer: layerIndex, Index: len(diagram.Layers[layerIndex].Nodes) - 1}
	}
	var inputLinks []sceneview.Link
	for _, i := range inputIndices {
		if i < 0 {
			addNode(inputLayer, sceneview.Node{IsEllipsis: true})
			addNode(f1Layer, sceneview.Node{IsEllipsis: true})
			continue
		}
		inputPort := addNode(inputLayer, sceneview.Node{
			Label: sceneview.FormatFormula("%s_{%d}", d.InputSymbol, i+1), Color: dc.Sample, Activation: state.InputActivity[i],
		})
		f1Port := addNode(f1Layer, sceneview.Node{
			Label: sceneview.FormatFormula("%s_{%d}", d.F1Symbol, i+1), Color: dc.Foreground, Activation: state.F1Activity[i],
		})
		inputLinks = append(inputLinks,
			newSignalLink(dc, inputPort, f1Port, dc.Sample, state.InputActivity[i], state.GetProgressInPhase(PhasePresent)))
	}
	for _, j := range unitIndices {
		addNode(f2Layer, state.newUnitNode(dc, j))
	}
	diagram.Links = slices.Concat(diagram.ConnectLayers(f1Layer, f2Layer), inputLinks)

	const controlOffset = 0.001 // a nonzero offset from the layer's row makes a control node's links straight instead of arcs
	g1, g2 := state.ComputeGains()
	resetLevel := 0.0
	if state.Phase == PhaseSearch {
		resetLevel = 1
	}
	// A link between a control node and a whole layer ends at the layer's nearest node.
	getFirstPort := func(layerIndex int) sceneview.NodeID { return sceneview.NodeID{Layer: layerIndex} }
	getLastPort := func(layerIndex int) sceneview.NodeID {
		return sceneview.NodeID{Layer: layerIndex, Index: len(inputIndices) - 1}
	}
	if d.HasGains {
		gain1Port := addNode(f1Layer, sceneview.Node{
			Label: "G1", Color: dc.Data, Activation: 0.7 * g1, Side: -1, VerticalOffset: controlOffset,
		})
		gain2Port := addNode(f2Layer, sceneview.Node{
			Label: "G2", Color: dc.Data, Activation: 0.7 * g2, Side: -1, VerticalOffset: controlOffset,
		})
		diagram.Links = append(diagram.Links, newSignalLink(dc, getFirstPort(inputLayer), gain1Port, dc.Sample, g2, 0),
			newSignalLink(dc, getFirstPort(inputLayer), gain2Port, dc.Sample, g2, 0),
			newSignalLink(dc, gain1Port, getFirstPort(f1Layer), dc.Data, g1, 0))
		if len(unitIndices) > 0 {
			diagram.Links = append(diagram.Links, newSignalLink(dc, gain2Port, getFirstPort(f2Layer), dc.Data, g2, 0),
				newSignalLink(dc, getFirstPort(f2Layer), gain1Port, dc.Inhibition, state.GetTopDownStrength(), 0))
		}
	}
	resetPort := addNode(f1Layer, sceneview.Node{
		Label: "R", Color: dc.Inhibition, Activation: resetLevel, Side: 1, VerticalOffset: controlOffset,
	})
	diagram.Links = append(diagram.Links, newSignalLink(dc, getLastPort(inputLayer), resetPort, dc.Sample, g2, 0),
		newSignalLink(dc, getLastPort(f1Layer), resetPort, dc.Foreground, g2, 0))
	if state.StartedTrialCount > 0 {
		candidatePort := sceneview.NodeID{Layer: f2Layer, Index: slices.Index(unitIndices, trial.Category)}
		diagram.Links = append(diagram.Links, state.listCandidateLinks(dc, inputIndices, candidatePort, trial.Category)...)
		diagram.Links = append(diagram.Links,
			newSignalLink(dc, resetPort, candidatePort, dc.Inhibition, resetLevel, state.GetProgressInPhase(PhaseSearch)))
	}
	return diagram
}

func (state DiagramState) newUnitNode(dc *sceneview.DrawContext, j int) sceneview.Node {
	if j < 0 {
		return sceneview.Node{IsEllipsis: true}
	}
	node := sceneview.Node{Label: render.Formula(strconv.Itoa(j + 1)), Color: dc.Weights}
	status, _ := state.GetCandidateStatus(j)
	switch {
	case j < len(state.Deleted) && state.Deleted[j]:
		node.Label, node.Color = "×", dc.Border
	case state.StartedTrialCount > 0 && j < len(state.Choices):
		node.Value = i18n.FormatFixed(state.Choices[j], 2)
	case j == len(state.Deleted):
		node.Value = i18n.Translate("free")
	}
	if status != StatusUntested {
		node.Color, _ = status.GetColors(dc.Theme)
		node.Activation = 1
	}
	return node
}

// listCandidateLinks returns the links between F1 and candidate j: bottom-up, then top-down, and bidirectional in resonance.
func (state DiagramState) listCandidateLinks(
	dc *sceneview.DrawContext, inputIndices []int, candidatePort sceneview.NodeID, j int,
) []sceneview.Link {
	var links []sceneview.Link
	for nodeIndex, i := range inputIndices {
		if i < 0 {
			continue
		}
		f1Port := sceneview.NodeID{Layer: f1Layer, Index: nodeIndex}
		switch {
		case state.Phase == PhaseRecognize && state.F1Activity[i] > 0:
			links = append(links, newSignalLink(dc, f1Port, candidatePort, dc.Weights, 1, state.PhaseProgress))
		case state.Phase == PhaseCompare && state.GetTopDownSignal(j)[i] > 0:
			links = append(links, newSignalLink(dc, candidatePort, f1Port, dc.Weights, 1, state.PhaseProgress))
		case state.Phase == PhaseResonate && state.F1Activity[i] > 0:
			links = append(links, sceneview.Link{
				From: f1Port, To: candidatePort, Color: dc.Truth, Width: 2.5, PulseProgress: state.PhaseProgress,
			})
		}
	}
	return links
}

// newSignalLink returns an arrow whose color and width are proportional to level.
func newSignalLink(dc *sceneview.DrawContext, from, to sceneview.NodeID, color render.Color, level, pulse float64) sceneview.Link {
	link := sceneview.Link{From: from, To: to, Color: dc.Border.MixWith(color, level), Width: 1 + level, HasArrow: true}
	if level > 0 {
		link.PulseProgress = pulse
	}
	return link
}
