// Package oja is the scene in which one neuron finds the first principal component by Oja's rule.
package oja

import (
	"selforg/internal/settings"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/pcaview"
	"selforg/scenes/kit/sceneview"
)

// Scene is Oja's rule, with plain Hebbian learning for contrast.
var Scene = &sceneview.Scene{
	ID: "oja", Settings: defineSettings(), Metrics: metrics, NewModel: newModel,
	Name:              "Oja’s rule",
	Summary:           "One neuron turns its weights toward the direction in which the data varies most.",
	Keywords:          []string{"PCA", "principal component analysis", "eigenvector", "Hebbian", "主成分分析", "特征向量"},
	Symbols:           symbols,
	GetDefaultSpeed:   selectTrainingDefaults.GetDefaultSpeed,
	RecordingDefaults: sceneview.RecordingDefaults{Pacing: sceneview.PacingPhasesFirst, PhaseSteps: []int{2, 3}, DurationSeconds: 10},
	Panels: []sceneview.Panel{
		pcaview.NewScatterPanel(updateAnimation), directionPanel,
		pcaview.NewAnglePanel("Angle to the true component", angleMetric),
		sceneview.MetricChart{Key: normMetric, Name: "Length ‖w‖", GetYAxis: computeNormAxis, GetTarget: getTargetNorm}.BuildPanel(),
		sceneview.MetricChart{
			Key: varianceMetric, Name: "Output variance", GetYAxis: computeVarianceAxis, GetTarget: getMaxVariance,
		}.BuildPanel(),
		sceneview.NewSchedulePanel(settings.Rate), pcaview.BarsPanel, pcaview.NewImagesPanel(1.8),
		pcaview.NewNetworkDiagramPanel("forgetting", getDecayProgress),
	},
	GetDefaultPanels: getDefaultPanels,
	DiagramPanelIDs:  []string{"wiring", "plane"},
	BuildAnnotations: buildAnnotations,
}

func getDefaultPanels(s settings.Values, isSlide bool) []string {
	switch {
	case pcaview.ShowsWeightImages(s):
		return []string{"components", "angle", "length", "variance"}
	case s.GetTable().GetDimension() > 3 && isSlide:
		return []string{"plane", "angle", "weights"}
	case s.GetTable().GetDimension() > 3:
		return []string{"plane", "angle", "weights", "length", "variance"}
	case sceneview.IsTwoDimensional(s) && isHebb(s) && isSlide:
		return []string{"plane", "length"}
	case sceneview.IsTwoDimensional(s) && isSlide:
		return []string{"plane", "directions"}
	case sceneview.IsTwoDimensional(s):
		return []string{"plane", "directions", "angle", "length"}
	case isSlide:
		return []string{"plane", "angle"}
	}
	return []string{"plane", "angle", "length", "variance"}
}

// getExpectedMaxNorm returns the weight norm that the chart axes must include from step 0.
func getExpectedMaxNorm(dc *sceneview.DrawContext) float64 {
	if m := dc.GetModel[*model](); m.usesHebbRule() {
		return m.maxWeightNorm
	}
	return 1
}

func computeNormAxis(dc *sceneview.DrawContext, values []render.Point) chart.Axis {
	return chart.NewAxis(0, chart.RoundUpLimit(max(2, getExpectedMaxNorm(dc), sceneview.FindMaxY(values))))
}

func getTargetNorm(*sceneview.DrawContext) float64 { return 1 }

func getMaxVariance(dc *sceneview.DrawContext) float64 { return dc.GetModel[*model]().GetEigenvalue(0) }

func computeVarianceAxis(dc *sceneview.DrawContext, values []render.Point) chart.Axis {
	deviation := dc.GetModel[*model]().InitialDeviation * max(1.2, getExpectedMaxNorm(dc))
	return chart.NewAxis(0, chart.RoundUpLimit(max(deviation*deviation, getMaxVariance(dc), sceneview.FindMaxY(values))))
}
