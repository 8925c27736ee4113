// Package art1 is the ART1 scene, which shows the category search for binary patterns.
package art1

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/sceneview"
)

// Scene is ART1.
var Scene = &sceneview.Scene{
	ID: "art1", Settings: defineSettings(), Metrics: metrics, ValidateCombination: validateSettings, NewModel: newModel,
	Name:    "ART1",
	Summary: "Categories are tried one by one; if none matches well enough, a new one is born.",
	Keywords: []string{
		"ART", "adaptive resonance theory", "Carpenter", "Grossberg", "vigilance", "clustering", "自适应共振", "警戒",
		"聚类", "竞争", "binary", "stability", "plasticity", "稳定性", "可塑性",
	},
	GetDefaultSpeed:   sceneview.UseFixedSpeed(sceneview.PhaseByPhaseSpeed),
	RecordingDefaults: sceneview.RecordingDefaults{Pacing: sceneview.PacingPhasesFirst, PhaseSteps: []int{1, 3, 6}, StepCount: 6},
	Panels: slices.Concat([]sceneview.Panel{
		newLayersPanel(),
		artview.MatchChart{
			DecimalCount:      2,
			GetSearchProgress: func(dc *sceneview.DrawContext) artview.SearchProgress { return computeViewState(dc).SearchProgress },
		}.NewPanel(),
		sceneview.NewEpochsPanel(func(dc *sceneview.DrawContext) sceneview.EpochTable { return dc.GetModel[*model]().NewEpochTable(dc) }),
		membersPanel, padPanel,
		artview.NetworkDiagram{InputSymbol: "x", F1Symbol: "z", HasGains: true, ComputeState: computeDiagramState}.NewPanel(),
	}, artview.NewMetricPanels()),
	GetDefaultPanels: sceneview.UseFixedPanels([]string{"layers", "match", "pad"}, []string{"layers", "match"}),
	DiagramPanelIDs:  []string{"wiring", "match"},
	BuildAnnotations: buildAnnotations,
	Symbols:          symbols,
	Diagnoses:        []sceneview.Diagnosis{artview.ExhaustedDiagnosis},
}

func newLayersPanel() sceneview.Panel {
	panel := sceneview.Panel{
		ID: "layers", Name: "F1 and F2", HideHeader: true, MinSize: render.NewPoint(430, 300),
		Help:             "The categories are tried in order of score, and each template is compared with the input below.",
		GetLegendEntries: listLayerLegendEntries, DrawContent: drawLayers,
	}
	panel.CompactPanel = new(panel)
	panel.CompactPanel.MinSize = render.NewPoint(380, 130)
	return panel
}

func newInputLegendEntry(dc *sceneview.DrawContext) sceneview.LegendEntry {
	return artview.NewInputLegendEntry(dc, sceneview.SwatchSquare)
}

func listLayerLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	inputEntry, templateEntry := newInputLegendEntry(dc), artview.NewTemplateLegendEntry(dc, sceneview.SwatchSquare)
	inputEntry.SlideVisibility = sceneview.OnSlideNever
	switch {
	case dc.GetModel[*model]().LearningRate == 1:
	case dc.IsSlide:
		templateEntry.Label = i18n.Translate("template, paler as it fades")
	default:
		templateEntry.Label = i18n.Translate("template, paler as t falls")
	}
	return append([]sceneview.LegendEntry{
		inputEntry, artview.NewGainLegendEntry(dc, sceneview.SwatchSquare), templateEntry,
		artview.NewF1LegendEntry(dc, sceneview.SwatchSquare),
		{
			Label: i18n.Translate("eroded"), Color: getErodedColor(dc), Swatch: sceneview.SwatchSquare,
			SlideVisibility: sceneview.OnSlideWithTrace, Help: "A pixel that the template loses, because the input lacks it.",
		},
	}, artview.ListStatusLegendEntries(dc)...)
}

func getErodedColor(dc *sceneview.DrawContext) render.Color {
	return dc.Background.MixWith(dc.Inhibition, 0.45)
}

// drawLayers draws the category layer F2 above the comparison layer F1. A low panel, as among four compared runs, omits F1.
func drawLayers(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const gap, minF1Height, minTwoLayerHeight = 10, 122, 260
	state := computeViewState(dc)
	slotCount := computeSlotCount(state.CountUnits(), max(state.Network.Capacity, state.CountUnits()))
	if r.H < minTwoLayerHeight {
		drawF2(dc, c, r, state, layOutF2(dc, r, state, slotCount), slotCount, movingPattern{})
		return
	}
	f1HeightFraction := 0.5
	if slotCount > minSlotCount {
		f1HeightFraction = 0.36
	}
	f1Bounds := r.CutBottom(max(minF1Height, min(f1HeightFraction*r.H-gap, computeMaxF1Height(dc.GetModel[*model]().Sampler.Table, r.W))))
	r.CutBottom(gap)
	categoryGrid := layOutF2(dc, r, state, slotCount)
	if dc.ShowsAggregates() {
		drawF2(dc, c, r, state, categoryGrid, slotCount, movingPattern{})
		drawInputs(dc, c, f1Bounds)
		return
	}
	f1 := layOutF1(dc, f1Bounds)
	moving := state.computeMovingPattern(dc, categoryGrid, f1)
	drawF2(dc, c, r, state, categoryGrid, slotCount, moving)
	drawF1(dc, c, f1, state, moving)
	moving.drawPattern(c)
}

func computeDiagramState(dc *sceneview.DrawContext) artview.DiagramState {
	state := computeViewState(dc)
	return artview.DiagramState{
		SearchProgress: state.SearchProgress, InputActivity: state.computeDisplayedInput(), F1Activity: state.computeF1Activity(),
		Deleted: state.Deleted, UnitCount: state.CountUnits(),
		GetTopDownSignal: func(j int) []float64 { return state.Network.GetUnitWeights(j).Template },
	}
}
