package classify

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/nets/backprop"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
	"selforg/scenes/kit/supervised"
)

// getDisplayedTrace returns the trace of the displayed step or query. Without either, Input is nil. For a query, Class is −1.
func (l *mlpLearner) getDisplayedTrace(dc *sceneview.DrawContext) backprop.StepTrace {
	if dc.ShowsStepTrace() {
		return l.trace
	}
	trace := backprop.StepTrace{Input: dc.GetScaledQueryInput(&dc.GetModel[*model]().Sampler), Class: -1, Network: l.net}
	if trace.Input != nil {
		trace.Network = l.net.Clone()
		trace.Network.RunForwardPass(trace.Input)
	}
	return trace
}

// showsHiddenUnitLines reports whether the hidden units are drawn in the input space. More than 12 would obscure the boundary.
func (l *mlpLearner) showsHiddenUnitLines() bool {
	return l.net.Hidden.InputCount == 2 && len(l.net.Hidden.Outputs) <= 12
}

func getHiddenUnitColor(dc *sceneview.DrawContext) render.Color {
	return dc.Background.MixWith(dc.Weights, 0.65)
}

func (l *mlpLearner) listLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	entries := []sceneview.LegendEntry{supervised.NewSampleLegendEntry(dc)}
	if l.showsHiddenUnitLines() {
		entries = slices.Insert(entries, 0, sceneview.LegendEntry{
			Label: i18n.Translate("hidden units"), Color: getHiddenUnitColor(dc), Swatch: sceneview.SwatchLine,
			Help: "The line along which one hidden unit switches from off to on.",
		})
	}
	return entries
}

// drawUnderlay draws the data, and the line on which each hidden unit's activation is 0.5.
func (l *mlpLearner) drawUnderlay(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot) {
	plot.DrawSamples(true)
	if !l.showsHiddenUnitLines() {
		return
	}
	previousNetwork := l.getDisplayedTrace(dc).Network
	center := plot.UnprojectPoint(plot.Area.GetCenter())
	halfLength := (plot.Area.W + plot.Area.H) / plot.Scale
	for j := range l.net.Hidden.Outputs {
		w := sceneview.InterpolateVectors(previousNetwork.Hidden.GetUnitWeights(j), l.net.Hidden.GetUnitWeights(j), getUpdateProgress(dc))
		length := math.Hypot(w[0], w[1])
		normal, offset := render.NewPoint(w[0]/length, w[1]/length), (floats.Dot(w[:2], center)+w[2])/length
		getEndpoint := func(distance float64) render.Point {
			return plot.ProjectPoint([]float64{
				center[0] - offset*normal.X - distance*normal.Y, center[1] - offset*normal.Y + distance*normal.X,
			})
		}
		plot.Canvas.DrawLine(getEndpoint(-halfLength), getEndpoint(halfLength), 1.3, getHiddenUnitColor(dc))
	}
}

func (l *mlpLearner) drawOverlay(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot) {
	if trace := l.getDisplayedTrace(dc); trace.Input != nil {
		supervised.DrawSample(plot, trace.Input, trace.Class, dc.GetPhaseProgress(phasePresent))
	} else if dc.ShowsAggregates() {
		plot.DrawSampleHistory(&l.sampleHistory, nil)
	}
	if names := dc.GetModel[*model]().Split.ClassNames; len(names) > len(l.net.Output.Outputs) {
		name := supervised.FormatClassName(dc, len(names)-1)
		supervised.DrawWarning(dc, plot, sceneview.FormatFormula("%s has no output until you restart", name),
			sceneview.FormatFormula("no output for %s", name))
	}
}

func (l *mlpLearner) buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	trace, net := l.getDisplayedTrace(dc), l.net
	annotations := sceneview.Annotations{
		Title: i18n.Sprintf("Backpropagation in a %d-%d-%d network", net.Hidden.InputCount, len(net.Hidden.Outputs),
			len(net.Output.Outputs)),
		LearningRule: sceneview.FormatFormula("Δ[weights:w] = μ Δ[weights:w]_{prev} + η δ · input"),
		SummaryValues: sceneview.FormatFormula("η = %s    μ = %s    epoch %s", i18n.FormatCompact(l.rate), i18n.FormatCompact(l.momentum),
			i18n.FormatInt(dc.Run.GetStep()/dc.GetModel[*model]().GetEpochLength())),
	}
	if l.switchStep > 0 && dc.Run.GetStep() > l.switchStep {
		annotations.SummaryValues = sceneview.FormatFormula("teaching only %s", supervised.FormatClassName(dc, l.getLastClass()))
	} else if l.switchStep > 0 {
		annotations.SummaryValues = sceneview.FormatFormula("holding back %s", supervised.FormatClassName(dc, l.getLastClass()))
	}
	formatValue := func(v float64) string { return i18n.FormatFixed(v, 4) }
	h, o := trace.Network.Hidden.Outputs, trace.Network.Output.Outputs
	switch phase := dc.GetPhaseName(); {
	case trace.Input == nil:
	case phase == phasePresent:
		annotations.PhaseFormula, annotations.SubstitutedFormulas = supervised.FormatPresentedSample(dc, trace.Input, trace.Class)
	case dc.InferenceMode || phase == phaseForward:
		predictionText := supervised.FormatPrediction(dc, supervised.FindBestClass(o), trace.Class)
		annotations.PhaseFormula = "[winner:h] = φ([weights:w] · [sample:x] + b),  o = φ([weights:w] · [winner:h] + b)"
		annotations.SubstitutedFormulas = []render.Formula{
			sceneview.FormatFormula("h = %s,  o = %s:  %s", i18n.FormatVector(h, 3), i18n.FormatVector(o, 3), predictionText),
			predictionText,
		}
	case phase == phaseBackward:
		outputText := sceneview.FormatFormula("output 1: (%s − %s) · %[2]s · %s = %s",
			i18n.FormatCompact(backprop.GetTarget(0, trace.Class)), formatValue(o[0]), formatValue(1-o[0]),
			formatValue(trace.Network.Output.Deltas[0]))
		annotations.PhaseFormula = "δ_{o} = (t − o) o (1 − o),  δ_{h} = [winner:h] (1 − [winner:h]) Σ [weights:w] δ_{o}"
		annotations.SubstitutedFormulas = []render.Formula{
			sceneview.FormatFormula("%s;  hidden: %s", outputText, i18n.FormatVector(trace.Network.Hidden.Deltas, 4)), outputText,
		}
	default:
		changeText := sceneview.FormatFormula("%s · %s + %s · %s · %s = %s", i18n.FormatCompact(trace.Momentum),
			sceneview.FormatOperand(i18n.FormatFixed(trace.Network.Output.WeightChanges[0], 6)),
			i18n.FormatCompact(trace.Rate), sceneview.FormatOperand(formatValue(trace.Network.Output.Deltas[0])),
			formatValue(h[0]), i18n.FormatFixed(net.Output.WeightChanges[0], 6))
		annotations.SubstitutedFormulas = []render.Formula{sceneview.FormatFormula("hidden 1 to output 1: %s", changeText), changeText}
	}
	return annotations
}

// buildDiagram shows the weights by sign and magnitude, and animates the forward and backward passes.
func (l *mlpLearner) buildDiagram(dc *sceneview.DrawContext) sceneview.NetworkDiagram {
	trace, forwardProgress := l.getDisplayedTrace(dc), dc.GetPhaseProgress(phaseForward)
	if trace.Input == nil {
		forwardProgress = 0
	}
	layerProgress := [2]float64{render.ClampValue(2*forwardProgress, 0, 1), render.ClampValue(2*forwardProgress-1, 0, 1)}
	hiddenLayer := sceneview.DiagramLayer{Title: i18n.Translate("hidden units")}
	unitIndices := sceneview.SelectNodeIndices(len(l.net.Hidden.Outputs), maxDiagramUnitCount, 0)
	for _, j := range unitIndices {
		node := newHiddenNode(dc, j, 0)
		if j >= 0 && layerProgress[0] == 1 {
			node = newHiddenNode(dc, j, trace.Network.Hidden.Outputs[j])
			node.Value = i18n.FormatFixed(trace.Network.Hidden.Outputs[j], 2)
		}
		hiddenLayer.Nodes = append(hiddenLayer.Nodes, node)
	}
	var scores []float64
	if layerProgress[1] > 0 {
		scores = trace.Network.Output.Outputs
	}
	outputLayer, classes := newScoreLayer(dc, scores, layerProgress[1])
	presentProgress := dc.GetPhaseProgress(phasePresent)
	if trace.Input == nil {
		presentProgress = 0
	}
	diagram := sceneview.NetworkDiagram{
		Layers: []sceneview.DiagramLayer{supervised.NewInputLayer(dc, trace.Input, presentProgress), hiddenLayer, outputLayer},
	}
	nodeIndices := [3][]int{sceneview.SelectNodeIndices(l.net.Hidden.InputCount, sceneview.MaxInputNodeCount, 0), unitIndices, classes}
	for layerIndex, layer := range []backprop.Layer{l.net.Hidden, l.net.Output} {
		maxWeight := max(1, floats.Norm(layer.Weights, math.Inf(1)))
		for _, link := range diagram.ConnectLayers(layerIndex, layerIndex+1) {
			unit := nodeIndices[layerIndex+1][link.To.Index]
			if unit >= len(layer.Outputs) {
				continue // a class added after initialization has no output unit
			}
			link = styleLink(dc, link, layer.GetUnitWeights(unit)[nodeIndices[layerIndex][link.From.Index]], maxWeight)
			link.PulseProgress = layerProgress[layerIndex]
			if dc.GetPhaseName() == phaseBackward {
				link.From, link.To = link.To, link.From
				link.HasArrow = true
				link.PulseProgress = 2*dc.GetEasedProgress() - float64(1-layerIndex)
			}
			diagram.Links = append(diagram.Links, link)
		}
	}
	return diagram
}
