package hamming

import (
	"math"

	"selforg/internal/i18n"
	"selforg/internal/nets/hamming"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

// activityPanel plots each unit's activity against the MAXNET round.
var activityPanel = sceneview.Panel{
	ID: "activity", Name: "Activity", MinSize: render.NewPoint(200, 120), GetLegendEntries: listUnitLegendEntries,
	Help:        "Each unit's activity, round by round, as the others inhibit it.",
	DrawContent: drawActivity,
	GetHeaderText: func(dc *sceneview.DrawContext) []render.Formula {
		switch state, warning := computeExampleViewState(dc), formatEpsilonWarning(dc); {
		case warning != nil && (state.stepTrace == nil || state.Outcome != hamming.SingleWinner):
			return warning
		case state.stepTrace == nil || state.round.Number == 0:
			return sceneview.NewFormulaList("by round")
		case dc.ShowsAggregates():
			return []render.Formula{sceneview.FormatFormula("by round, for one pattern"), sceneview.FormatFormula("for one pattern")}
		default:
			return sceneview.NewFormulaList("round %s", i18n.FormatInt(state.round.Number))
		}
	},
}

// computeRoundAxis returns an axis that covers all rounds of state. Its length is quantized so that it rarely changes between
// steps.
func computeRoundAxis(dc *sceneview.DrawContext, state viewState) chart.Axis {
	axisLength := chart.RoundUpLimit(render.ClampValue(0.6/dc.GetModel[*model]().network.Epsilon, 8, 30))
	for state.stepTrace != nil && axisLength < float64(state.RoundCount) {
		axisLength = chart.RoundUpLimit(1.5 * axisLength)
	}
	return chart.NewIntegerAxis(int(axisLength))
}

func drawActivity(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const maxLabelCount, maxLabelWidth = 3, 56
	m, state := dc.GetModel[*model](), computeExampleViewState(dc)
	labelStyle, labelWidth := dc.GetSmallStyle().WithBold(), 0.0
	for j := range state.activities {
		labelWidth = max(labelWidth, min(maxLabelWidth, labelStyle.MeasureText(m.formatUnitName(j))))
	}
	r.CutRight(labelWidth + 4)
	plot := chart.DrawAxes(c, r, computeRoundAxis(dc, state), chart.NewAutoTickAxis(0, m.getMaxScore(), 4))
	if state.matchProgress == 0 {
		return
	}
	roundPosition, _ := state.interpolateRound(state.roundIndex)
	drawUnitCurve := func(j int, width float64, color render.Color) {
		var points []render.Point
		for _, pastRound := range state.Rounds[:int(math.Ceil(state.roundIndex))] {
			points = append(points, render.NewPoint(float64(pastRound.Number), pastRound.Activities[j]))
			if pastRound.Activities[j] == 0 {
				plot.DrawLine(points, width, color)
				return
			}
		}
		points = append(points, render.NewPoint(roundPosition, state.activities[j]))
		plot.DrawLine(points, width, color)
		if state.activities[j] > 0 {
			plot.DrawDot(points[len(points)-1], color)
		}
	}
	unitIndices := selectTopUnits(state, maxDisplayedUnitCount)
	for _, j := range unitIndices {
		if !state.isLeading(j) {
			opacity := state.computeUnitOpacity(dc, j)
			drawUnitCurve(j, 1.4+0.5*opacity, dc.Background.MixWith(dc.Weights, 0.35+0.65*opacity))
		}
	}
	for _, j := range unitIndices {
		if state.isLeading(j) {
			drawUnitCurve(j, 3, dc.Winner)
		}
	}
	if j := dc.HoveredUnitNumber - 1; j >= 0 && j < len(state.activities) {
		drawUnitCurve(j, 2, dc.Foreground)
	}
	var endLabels []chart.EndLabel
	for _, j := range selectTopUnits(state, maxLabelCount) {
		endLabel := chart.EndLabel{
			Value: render.NewPoint(roundPosition, state.activities[j]),
			Text:  labelStyle.ElideText(m.formatUnitName(j), maxLabelWidth), Color: dc.Weights,
		}
		if state.isLeading(j) {
			endLabel.Color = dc.WinnerText
		}
		if state.activities[j] > 0 && state.matchProgress == 1 {
			endLabels = append(endLabels, endLabel)
		}
	}
	plot.DrawEndLabels(endLabels)
}

// tolerancePanel plots nearest-pattern accuracy against noise, and marks the network's accuracy at the current noise.
var tolerancePanel = sceneview.Panel{
	ID: "tolerance", Name: "Accuracy by noise", IsVisible: isStored,
	Help: "The share of noisy patterns that are recognized, by the share of flipped pixels.",
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return []sceneview.LegendEntry{{
			Label: i18n.Translate("nearest pattern"), Color: dc.Truth, Swatch: sceneview.SwatchLine,
			Help: "The accuracy of always choosing the nearest stored pattern.",
		}}
	},
	GetHeaderText: func(dc *sceneview.DrawContext) []render.Formula {
		if accuracy := getEvaluation(dc).Accuracy; !math.IsNaN(accuracy) {
			return sceneview.NewFormulaList("[weights:%s]", chart.FormatPercent(accuracy))
		}
		return nil
	},
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		m := dc.GetModel[*model]()
		curve := getBaselineCurve(dc)
		plot := chart.DrawAxes(c, r, chart.NewAxis(0, max(m.flipProbability, curve[len(curve)-1].X)), sceneview.NewPercentAxis(dc, nil))
		plot.DrawLine(curve, 2, dc.Truth)
		plot.DrawDot(render.NewPoint(m.flipProbability, getEvaluation(dc).Accuracy), dc.Weights)
	},
}
