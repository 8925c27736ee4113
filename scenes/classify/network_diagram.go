package classify

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
	"selforg/scenes/kit/supervised"
)

// maxDiagramUnitCount is the maximum number of hidden units in a network diagram.
const maxDiagramUnitCount = 7

func listDiagramLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	entries := []sceneview.LegendEntry{
		{Label: i18n.Translate("activity"), Color: dc.Winner, Help: "How strongly a unit responds to the sample."},
	}
	if !isPNN(dc.Run.GetSettings()) {
		entries = append(entries, sceneview.LegendEntry{
			Label: i18n.Translate("negative weight"), Color: dc.Inhibition, Swatch: sceneview.SwatchLine, Help: "A weight below 0.",
		})
	}
	return supervised.ListDiagramLegendEntries(dc, entries...)
}

// styleLink returns link colored by the sign of weight, with a width proportional to |weight| / maxWeight.
func styleLink(dc *sceneview.DrawContext, link sceneview.Link, weight, maxWeight float64) sceneview.Link {
	fraction := math.Abs(weight) / max(maxWeight, 1e-300)
	link.Color, link.Width = dc.Background.MixWith(dc.GetSignColor(weight), 0.4+0.6*fraction), 1+2.5*fraction
	return link
}

// newHiddenNode returns the node of hidden unit j highlighted by activation, or a gap if j is −1.
func newHiddenNode(dc *sceneview.DrawContext, j int, activation float64) sceneview.Node {
	return sceneview.Node{
		IsEllipsis: j < 0, Label: render.Formula(strconv.Itoa(j + 1)), Color: dc.Weights.MixWith(dc.Winner, math.Ceil(activation)),
		Activation: activation,
	}
}

// kernelDiagramState is the display state of a kernel network's diagram.
type kernelDiagramState struct {
	kernelClassifier
	title            string
	x                []float64 // the displayed input, or nil
	highlightedUnits []int     // the units that a step without an input changes
	// The progress of the signal into each layer, from 0 to 1.
	inputProgress, hiddenProgress, outputProgress float64
}

// computeKernelDiagramState returns the diagram state of a batch learner, which has an input only in inference mode.
func computeKernelDiagramState(dc *sceneview.DrawContext, title string, highlightedUnits ...int) kernelDiagramState {
	m := dc.GetModel[*model]()
	state := kernelDiagramState{kernelClassifier: getKernelClassifier(dc), title: title, x: dc.GetScaledQueryInput(&m.Sampler)}
	if state.x != nil {
		state.inputProgress, state.hiddenProgress, state.outputProgress = 1, 1, 1
	} else if dc.ShowsStepTrace() {
		state.highlightedUnits = highlightedUnits
	}
	return state
}

// selectUnits returns the highlighted units, then those with a nonzero weight, by descending activation if there is an input. A
// final −1 represents omitted units.
func (s kernelDiagramState) selectUnits() []int {
	var units []int
	for j := range s.GetCenters() {
		if !slices.Contains(s.highlightedUnits, j) && s.HasWeight(j) {
			units = append(units, j)
		}
	}
	if s.x != nil {
		slices.SortStableFunc(units, func(i, j int) int {
			return cmp.Compare(s.Outputs[0].ComputeBasis(j, s.x), s.Outputs[0].ComputeBasis(i, s.x))
		})
	}
	units = slices.Concat(s.highlightedUnits, units)
	if len(units) > maxDiagramUnitCount || len(units) == 0 {
		units = append(units[:min(len(units), maxDiagramUnitCount-1)], -1)
	}
	return units
}

func (s kernelDiagramState) buildDiagram(dc *sceneview.DrawContext) sceneview.NetworkDiagram {
	hiddenLayer, unitIndices := sceneview.DiagramLayer{Title: s.title}, s.selectUnits()
	for _, j := range unitIndices {
		activation := 0.0
		if slices.Contains(s.highlightedUnits, j) {
			activation = 1
		} else if j >= 0 && s.x != nil {
			activation = s.hiddenProgress * s.Outputs[0].ComputeBasis(j, s.x)
		}
		hiddenLayer.Nodes = append(hiddenLayer.Nodes, newHiddenNode(dc, j, activation))
	}
	var scores []float64
	if s.x != nil && s.outputProgress > 0 {
		scores = scoreInput(s.kernelClassifier, s.x)
	}
	outputLayer, outputIndices := newScoreLayer(dc, scores, s.outputProgress)
	if len(s.Outputs) == 1 {
		outputLayer = sceneview.DiagramLayer{
			Title: i18n.Translate("output"), Nodes: []sceneview.Node{{Label: "F", Color: dc.Weights, Value: outputLayer.Nodes[0].Value}},
		}
		if scores != nil {
			outputLayer.Nodes[0].Color = supervised.GetClassColor(dc, supervised.FindBestClass(scores))
			outputLayer.Nodes[0].Activation = s.outputProgress
		}
	}
	diagram := sceneview.NetworkDiagram{
		Layers: []sceneview.DiagramLayer{supervised.NewInputLayer(dc, s.x, s.inputProgress), hiddenLayer, outputLayer},
	}
	for _, link := range diagram.ConnectLayers(0, 1) {
		link.Color, link.Width, link.PulseProgress = dc.Background.MixWith(dc.Weights, 0.4), 1, s.hiddenProgress
		diagram.Links = append(diagram.Links, link)
	}
	getWeight := func(link sceneview.Link) float64 {
		return s.Outputs[outputIndices[link.To.Index]].Weights[unitIndices[link.From.Index]]
	}
	links, maxWeight := diagram.ConnectLayers(1, 2), 0.0
	for _, link := range links {
		maxWeight = max(maxWeight, math.Abs(getWeight(link)))
	}
	for _, link := range links {
		link.PulseProgress = s.outputProgress
		if getWeight(link) != 0 {
			diagram.Links = append(diagram.Links, styleLink(dc, link, getWeight(link), maxWeight))
		}
	}
	return diagram
}

// newScoreLayer is supervised.NewClassLayer with the nodes labeled by scores, which may be nil.
func newScoreLayer(dc *sceneview.DrawContext, scores []float64, level float64) (sceneview.DiagramLayer, []int) {
	layer, classes := supervised.NewClassLayer(dc, supervised.FindBestClass(scores), level)
	for i, class := range classes {
		if class >= 0 && class < len(scores) {
			layer.Nodes[i].Value = i18n.FormatFixed(scores[class], 2)
		}
	}
	return layer, classes
}

func buildDiagram(dc *sceneview.DrawContext) sceneview.NetworkDiagram {
	return getLearnerView(dc).buildDiagram(dc)
}
