// Package kmeans is the k-means scene: alternating assignment and center update steps.
package kmeans

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

// Scene is k-means.
var Scene = &sceneview.Scene{
	ID: "kmeans", Settings: defineSettings(), Metrics: metrics, ValidateCombination: validateSettings, NewModel: newModel,
	Name:              "k-means",
	Summary:           "Samples join their nearest center, and centers move to the mean of their samples.",
	GetDefaultSpeed:   sceneview.UseFixedSpeed(sceneview.PhaseByPhaseSpeed),
	RecordingDefaults: sceneview.RecordingDefaults{Pacing: sceneview.PacingPhasesFirst, StepCount: tableStepLimit},
	Panels: slices.Concat([]sceneview.Panel{
		newMapPanel(true), newMapPanel(false), newErrorChartPanel(inertiaMetric, "Squared error"), reassignmentPanel,
		clusterSizesPanel, centerImagesPanel, newErrorChartPanel(competitive.QuantizationErrorMetric, "Quantization error"),
	}, listOverlays()),
	GetDefaultPanels: getDefaultPanels,
	BuildAnnotations: buildAnnotations,
	Keywords: []string{
		"kmeans", "k-means++", "Lloyd", "LBG", "clustering", "vector quantization", "VQ", "Voronoi", "聚类", "均值", "矢量量化",
	},
	Symbols: map[string]sceneview.Symbol{
		"c": {Help: "The cluster of a sample: the number of its nearest center."},
		"n": {Help: "The number of samples in the cluster."},
		"w": {Help: "A center: the point that stands for one cluster.", Role: "weights"},
		"x": {Help: "One sample of the data."},
	},
	Diagnoses: []sceneview.Diagnosis{
		competitive.NewDeadUnitsDiagnosis("Some centers are dead: no sample joins them. Start the centers on samples.", 0.99),
	},
}

// listOverlays returns the shared overlays, with the trails always available and their legend entry in the centers' color.
func listOverlays() []sceneview.Panel {
	panels := competitive.ListOverlays()
	trailsIndex := slices.IndexFunc(panels, func(p sceneview.Panel) bool { return p.ID == competitive.TrailsOverlayID })
	panels[trailsIndex].IsVisible, panels[trailsIndex].GetLegendEntries = nil, func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return []sceneview.LegendEntry{{
			Label: i18n.Translate("trails"), Color: dc.Weights, Swatch: sceneview.SwatchLine, SlideVisibility: sceneview.OnSlideNever,
			Help: "Where each center has been, with a dot for each iteration.",
		}}
	}
	return panels
}

func getDefaultPanels(s settings.Values, isSlide bool) []string {
	sidePanelIDs := []string{"inertia", "changed", "sizes"}
	if isSlide {
		sidePanelIDs = sidePanelIDs[:2]
	}
	if centerImagesPanel.IsVisible(s) {
		sidePanelIDs = []string{"pictures", "inertia"}
	}
	return slices.Concat([]string{"map"}, sidePanelIDs, []string{competitive.VoronoiOverlayID, competitive.TrailsOverlayID})
}
