package art2

import (
	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/art"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/sceneview"
)

// convergencePanel plots u and the template over the iterations of a resonance. Before the resonance, it shows a faded preview
// for the current candidate.
var convergencePanel = sceneview.Panel{
	ID: "settling", Name: "Resonance settling", HideHeader: true, MinSize: render.NewPoint(200, 130), DrawContent: drawConvergence,
	Help: "How F1 and the winner's template approach each other during resonance.",
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return []sceneview.LegendEntry{newActivityLegendEntry(dc), newTemplateLegendEntry(dc)}
	},
}

func drawConvergence(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const maxComponentCount = 12
	m := dc.GetModel[*model]()
	baseState, isExample := m.ComputeExampleViewState(dc)
	state := m.newViewState(baseState)
	trial, hasTrial := state.GetCurrentTrial()
	headerTexts := []render.Formula{sceneview.FormatFormula("[ink:u] and (1 − d) [weights:t] by iteration"), "[ink:u], (1 − d) [weights:t]"}
	lastIteration, strength := state.iteration, 1.0
	if hasTrial && !state.IsLearning {
		lastIteration, strength = state.Network.IterationCount, 0.35
		headerTexts = sceneview.NewFormulaList("if %s were to resonate", artview.FormatUnitName(trial.Category))
	}
	if isExample {
		headerTexts = state.listLoopHeaderTexts(isExample)
	}
	dc.DrawHeader(c, &r, i18n.Translate("Settling"), headerTexts...)
	iterationAxis := chart.Axis{Min: 1, Max: float64(max(2, state.Network.IterationCount)), IsLogarithmic: true}
	for tick := 1.0; tick <= iterationAxis.Max; tick *= 10 {
		iterationAxis.Ticks = append(iterationAxis.Ticks, tick)
	}
	plot := chart.DrawAxes(c, r, iterationAxis, chart.NewAxis(0, min(1, chart.RoundUpLimit(newVectorChart(dc, state).maxValue))))
	if !hasTrial {
		return
	}
	seriesCount := min(maxComponentCount, len(state.X))
	activitySeries, templateSeries := make([][]render.Point, seriesCount), make([][]render.Point, seriesCount)
	state.replayResonance(func(k int, f1 *art.F1State, t []float64) {
		for i := 0; i < seriesCount && k <= lastIteration; i++ {
			componentIndex := dataset.ComputeStratifiedIndex(i, seriesCount, len(t))
			activitySeries[i] = append(activitySeries[i], render.NewPoint(float64(k), f1.U[componentIndex]))
			templateSeries[i] = append(templateSeries[i], render.NewPoint(float64(k), t[componentIndex]/art.MaxTemplateNorm))
		}
	})
	activityColor, templateColor := dc.Background.MixWith(dc.Foreground, strength), dc.Background.MixWith(dc.Weights, strength)
	for i := range seriesCount {
		plot.DrawLine(activitySeries[i], 1.6, activityColor)
		plot.DrawLine(templateSeries[i], 2, templateColor)
		plot.DrawDot(activitySeries[i][lastIteration-1], activityColor)
		plot.DrawDot(templateSeries[i][lastIteration-1], templateColor)
	}
}
