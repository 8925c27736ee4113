package gas

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/nets/gas"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

func listSidePanels() []sceneview.Panel {
	return []sceneview.Panel{
		ranksPanel, errorsPanel, utilitiesPanel, winsPanel,
		sceneview.NewSchedulePanel(settings.Rate, rangeSchedule).WithCondition(updatesWeights),
		sceneview.MetricChart{Key: competitive.QuantizationErrorMetric, Name: "Quantization error"}.BuildPanel(),
		sceneview.MetricChart{
			Key: competitive.TopographicErrorMetric, Name: "Topographic error", GetYAxis: sceneview.NewPercentAxis,
			FormatValue: chart.FormatPercent,
		}.BuildPanel(),
		newCountChartPanel(unitCountMetric, "Units", 1), newCountChartPanel(edgeCountMetric, "Edges", 2),
		newCountChartPanel(componentCountMetric, "Connected parts", 0),
		sceneview.NewDiagramPanel(func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
			return competitive.ListSampleLegendEntries(dc, dc.GetModel[*model]().getWinnerLabel())
		}, buildNetworkDiagram),
	}
}

// newCountChartPanel returns the chart of an integer metric. Its initial axis range covers countPerUnit times the final unit
// count.
func newCountChartPanel(key, name string, countPerUnit int) sceneview.Panel {
	return sceneview.MetricChart{
		Key: key, Name: name, FormatValue: func(v float64) string { return i18n.FormatInt(int(v)) },
		GetYAxis: func(dc *sceneview.DrawContext, values []render.Point) chart.Axis {
			return sceneview.NewCountAxis(max(6, sceneview.FindMaxY(values), 1.15*float64(countPerUnit*dc.GetModel[*model]().maxUnitCount)))
		},
	}.BuildPanel()
}

// drawBars draws values as a bar chart clipped to the axes, with the first bar in firstColor.
func drawBars(plot chart.Plot, c *render.Canvas, values []float64, firstColor, otherColor render.Color) {
	width := plot.Area.W / plot.X.Max
	if width > 4 {
		width *= 0.75
	}
	for i, v := range slices.Backward(values) {
		color, thickness, x := otherColor, width, float64(i)+0.5
		if i == 0 {
			color, thickness = firstColor, max(width, 3)
		}
		if v > 0 && x < plot.X.Max {
			c.DrawHairline(plot.ProjectPoint(x, 0), plot.ProjectPoint(x, min(v, plot.Y.Max)), thickness, color)
		}
	}
}

// computeSortedFractions returns values divided by denominator, in ascending order.
func computeSortedFractions(values []float64, denominator float64) []float64 {
	fractions := slices.Sorted(slices.Values(values))
	for i := range fractions {
		fractions[i] /= max(denominator, 1e-300)
	}
	return fractions
}

func newHeaderTextFunc(variants ...string) func(*sceneview.DrawContext) []render.Formula {
	return func(*sceneview.DrawContext) (formulas []render.Formula) {
		for _, variant := range variants {
			formulas = append(formulas, render.Formula(i18n.Translate(variant)))
		}
		return formulas
	}
}

var ranksPanel = sceneview.Panel{
	ID: "ranks", Name: "Share of the move", IsVisible: isNeuralGas, GetHeaderText: newHeaderTextFunc("by rank k", "by k"),
	Help: "How far a unit moves compared with the winner, by its rank in distance from the sample.",
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		strengths := make([]float64, min(30, dc.GetModel[*model]().maxUnitCount))
		for k := range strengths {
			strengths[k] = gas.ComputeRankStrength(k, dc.GetScheduledValue(rangeSchedule))
		}
		drawBars(chart.DrawAxes(c, r, chart.NewIntegerAxis(len(strengths)), sceneview.NewPercentAxis(dc, nil)),
			c, strengths, dc.Winner, dc.Background.MixWith(dc.Winner, 0.55))
	},
}

// newGrowthCriterionPanel returns a bar chart of the per-unit values that determine where units are inserted, in descending
// order.
func newGrowthCriterionPanel(
	id, name, help string, isVisible func(settings.Values) bool, getValues func(viewState) []float64,
) sceneview.Panel {
	return sceneview.Panel{
		ID: id, Name: name, Help: help, IsVisible: isVisible,
		GetHeaderText: func(dc *sceneview.DrawContext) []render.Formula {
			variants := []render.Formula{
				sceneview.FormatFormula("[truth:the largest] gets a new neighbor"), sceneview.FormatFormula("[truth:largest] first"),
			}
			if m := dc.GetModel[*model](); m.isFullyGrown() && m.rule != ruleGrowingGasWithUtility {
				return variants[1:]
			}
			return variants
		},
		DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
			values := getValues(computeViewState(dc))
			fractions := computeSortedFractions(values, slices.Max(values))
			slices.Reverse(fractions)
			plot := chart.DrawAxes(c, r, chart.NewIntegerAxis(max(len(values), dc.GetModel[*model]().maxUnitCount)),
				sceneview.NewPercentAxis(dc, nil))
			drawBars(plot, c, fractions, dc.Truth, dc.Background.MixWith(dc.Weights, 0.55))
		},
	}
}

var (
	errorsPanel = newGrowthCriterionPanel("errors", "Errors E",
		"The error of each unit, largest first; the next unit is inserted beside the largest.",
		isGrowingGas, func(state viewState) []float64 {
			return state.network.Errors
		})
	winsPanel = newGrowthCriterionPanel("wins", "Wins",
		"How often each unit has won since the grid last grew; it next grows beside the most frequent.",
		isGrowingGrid, func(state viewState) []float64 { return state.winCounts })
)

var utilitiesPanel = sceneview.Panel{
	ID: "utilities", Name: "Utilities U", IsVisible: hasUtility,
	Help:          "The utility of each unit, least first; one that falls below the dashed line is removed.",
	GetHeaderText: newHeaderTextFunc("U / max E; the least goes if [inhibit:below 1/k]", "U / max E"),
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		m, network := dc.GetModel[*model](), computeViewState(dc).network
		threshold := 1 / max(m.growingGasParameters.UtilityRatio, 0.01)
		plot := chart.DrawAxes(c, r, chart.NewIntegerAxis(m.maxUnitCount), chart.NewAxis(0, chart.RoundUpLimit(max(4, 2*threshold))))
		drawBars(plot, c, computeSortedFractions(network.Utilities, slices.Max(network.Errors)), dc.Inhibition,
			dc.Background.MixWith(dc.Weights, 0.55))
		plot.DrawReferenceLine(threshold, dc.Inhibition)
	},
}
