package cpn

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

var wiringPanel = sceneview.Panel{
	ID: "wiring", Name: "Wiring", MinSize: render.NewPoint(330, 200),
	Help: "Inputs reach the units through the instars, and the winner answers through its outstar.",
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return []sceneview.LegendEntry{
			{Label: i18n.Translate("sample"), Color: dc.Sample, Help: "The sample that the network sees now.",
				SlideVisibility: sceneview.OnSlideNever},
			{
				Label: i18n.Translate("winner"), Color: dc.Winner, Help: "The unit that matches the sample best.",
				SlideVisibility: sceneview.OnSlideNever,
			},
		}
	},
	GetHeaderText: func(dc *sceneview.DrawContext) []render.Formula {
		switch {
		case dc.InferenceMode:
			return sceneview.NewFormulaList("recall: both layers are fixed")
		case dc.GetModel[*model]().isOutstarStage():
			return []render.Formula{
				sceneview.FormatFormula("stage 2: [weights:outstars learn], instars are fixed"),
				sceneview.FormatFormula("stage 2: [weights:outstars learn]"),
			}
		}
		return []render.Formula{
			sceneview.FormatFormula("stage 1: [weights:instars learn], outstars wait"),
			sceneview.FormatFormula("stage 1: [weights:instars learn]"),
		}
	},
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		buildDiagram(dc, int((r.W-50)/27)).DrawDiagram(dc, c, r)
		for layer, name := range []string{"instars v", "outstars o"} {
			style := dc.GetSmallStyle()
			if (layer == 1) == dc.GetModel[*model]().isOutstarStage() && !dc.InferenceMode {
				style = style.WithBold().WithColor(dc.Weights)
			}
			c.DrawText(r.At(0, 0.5).Shift(0, float64(1-2*layer)*0.32*(r.H-82)), i18n.Translate(name), style)
		}
	},
}

// buildDiagram highlights the layer that is being trained, and the path through the winner.
func buildDiagram(dc *sceneview.DrawContext, maxUnitCount int) sceneview.NetworkDiagram {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	focusIndex := 0
	if state.CompetitionProgress > 0 {
		focusIndex = max(0, state.Winner)
	}
	units := sceneview.SelectNodeIndices(m.Codebook.GetUnitCount(), max(5, maxUnitCount), focusIndex)
	unitLayer := sceneview.DiagramLayer{Title: i18n.Translate("units")}
	for _, j := range units {
		node := sceneview.NewUnitNode(j, dc.Weights)
		if level := state.getHighlight(j); j >= 0 && level > 0 {
			node.Color, node.Activation = dc.Winner, level
		}
		unitLayer.Nodes = append(unitLayer.Nodes, node)
	}
	outputLayer, outputIndices := m.buildOutputLayer(dc, state)
	diagram := sceneview.NetworkDiagram{Layers: []sceneview.DiagramLayer{m.buildInputLayer(dc, state), unitLayer, outputLayer}}
	var highlightedLinks []sceneview.Link
	for _, link := range append(diagram.ConnectLayers(0, 1), diagram.ConnectLayers(1, 2)...) {
		isOutstarLink, unit := link.From.Layer == 1, link.To.Index
		isTraining := isOutstarLink == m.isOutstarStage() && !dc.InferenceMode
		link.Color, link.Width = dc.Background.MixWith(dc.Muted, 0.45), 1.2
		if isTraining {
			link.Color = dc.Background.MixWith(dc.Weights, 0.75)
		}
		if isOutstarLink { // the width of an outstar link is proportional to its weight
			unit = link.From.Index
			magnitude := m.data.computeRelativeMagnitude(state.net.Outstars[units[unit]], outputIndices[link.To.Index])
			if m.hasClassColors() {
				link.Color = dc.GetSeriesColor(outputIndices[link.To.Index])
			}
			link.Color, link.Width = dc.Border.MixWith(link.Color, 0.15+4*magnitude), 1+2.6*magnitude
		}
		terminalNode := diagram.Layers[link.From.Layer].Nodes[link.From.Index]
		if isOutstarLink {
			terminalNode = outputLayer.Nodes[link.To.Index]
		}
		switch level := state.getHighlight(units[unit]); {
		case dc.InferenceMode && terminalNode.Value == "": // the node is outside the query's input or output columns
		case !isOutstarLink && dc.GetPhaseName() == phasePresent:
			link.PulseProgress = state.InputProgress
		case level > 0 && (!isOutstarLink || m.isOutstarStage() || dc.InferenceMode):
			link.Color, link.Width = link.Color.MixWith(dc.Winner, level), link.Width+1.5*level
			if isTraining {
				link.PulseProgress = state.adaptProgress
			}
			highlightedLinks = append(highlightedLinks, link)
			continue
		}
		diagram.Links = append(diagram.Links, link)
	}
	diagram.Links = append(diagram.Links, highlightedLinks...)
	return diagram
}

// computeRelativeMagnitude returns |outstar[k]| as a fraction of the largest absolute target, at most 1.
func (t *trainingData) computeRelativeMagnitude(outstar []float64, k int) float64 {
	if t.isClassification() {
		return min(1, math.Abs(outstar[k]))
	}
	column := k + t.fullTable.GetDimension() - t.countOutputs()
	return min(1, math.Abs(outstar[k])/max(math.Abs(t.bounds.Min[column]), math.Abs(t.bounds.Max[column]), 1e-300))
}

// formatColumnSymbol returns the symbol of a data column as a component of x or y.
func (t *trainingData) formatColumnSymbol(column int) render.Formula {
	letter, columns := "x", t.x
	if column >= t.x.To {
		letter, columns = "y", t.y
	}
	if columns.To-columns.From == 1 {
		return render.Formula(letter)
	}
	return sceneview.FormatFormula("%s_{%d}", letter, column-columns.From+1)
}

func (m *model) buildInputLayer(dc *sceneview.DrawContext, state viewState) (layer sceneview.DiagramLayer) {
	for _, k := range sceneview.SelectNodeIndices(m.Codebook.GetDimension(), 5, 0) {
		node := sceneview.Node{IsEllipsis: k < 0, Color: dc.Sample}
		if inputColumns := state.predictor.inputColumns; k >= 0 {
			node.Label = m.data.formatColumnSymbol(k)
			if state.row != nil && (!dc.InferenceMode || k >= inputColumns.From && k < inputColumns.To) {
				node.Activation, node.Value = state.InputProgress, i18n.FormatSignificant(state.row[k], 2)
			}
		}
		layer.Nodes = append(layer.Nodes, node)
	}
	return layer
}

// buildOutputLayer returns the output layer and the outstar component index of each node.
func (m *model) buildOutputLayer(dc *sceneview.DrawContext, state viewState) (layer sceneview.DiagramLayer, components []int) {
	t, output := m.data, state.prediction.Output
	if state.target != nil && state.Winner >= 0 && state.CompetitionProgress == 1 {
		output = state.net.Outstars[state.Winner]
	}
	firstComponent := 0 // the outstar component that corresponds to output[0]
	if t.isBidirectional && dc.InferenceMode {
		firstComponent = state.predictor.outputColumns.From
	}
	components = sceneview.SelectNodeIndices(t.countOutputs(), 6, 0)
	for _, k := range components {
		node := sceneview.Node{IsEllipsis: k < 0, Color: dc.Weights}
		switch {
		case k < 0:
		case t.isClassification():
			node.Label = sceneview.FormatFormula("y_{%d}", k+1)
			if m.hasClassColors() {
				node.Color = dc.GetSeriesColor(k)
			}
		default:
			node.Label = t.formatColumnSymbol(k + t.fullTable.GetDimension() - t.countOutputs())
		}
		if k >= firstComponent && k-firstComponent < len(output) {
			node.Value = i18n.FormatSignificant(output[k-firstComponent], 2)
			if t.isClassification() {
				node.Value = i18n.FormatFixed(output[k], 2)
				node.Activation = output[k] / max(1, floats.Max(output))
			}
		}
		layer.Nodes = append(layer.Nodes, node)
	}
	return layer, components
}
