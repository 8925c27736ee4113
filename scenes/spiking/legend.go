package spiking

import (
	"selforg/internal/i18n"
	"selforg/scenes/kit/sceneview"
)

func newInputLegendEntry(dc *sceneview.DrawContext, swatch sceneview.Swatch) sceneview.LegendEntry {
	return sceneview.LegendEntry{
		Label: i18n.Translate("input"), Color: dc.Sample, Swatch: swatch, SlideVisibility: sceneview.OnSlideNever,
		Help: "The pattern, and the random spikes into which its pixels are encoded.",
	}
}

func newWeightsLegendEntry(dc *sceneview.DrawContext, swatch sceneview.Swatch) sceneview.LegendEntry {
	return sceneview.LegendEntry{
		Label: i18n.Translate("weights"), Color: dc.Weights, Swatch: swatch,
		Help: "How much a spike of each input raises a neuron's potential.",
	}
}

func newPotentialLegendEntry(dc *sceneview.DrawContext, swatch sceneview.Swatch) sceneview.LegendEntry {
	return sceneview.LegendEntry{Label: i18n.Translate("potential v"), Color: dc.Foreground, Swatch: swatch, Help: potentialHelp}
}

const potentialHelp = "A neuron's potential, which input spikes raise and which leaks away."

func newThresholdLegendEntry(dc *sceneview.DrawContext) sceneview.LegendEntry {
	return sceneview.LegendEntry{
		Label: i18n.Translate("threshold"), Color: dc.Muted, Swatch: sceneview.SwatchDashes, SlideVisibility: sceneview.OnSlideNever,
		Help: "The potential at which a neuron fires.",
	}
}

func newSpikeLegendEntry(dc *sceneview.DrawContext) sceneview.LegendEntry {
	return sceneview.LegendEntry{
		Label: i18n.Translate("spike"), Color: dc.Winner, Help: "A neuron reaches its threshold and fires.",
	}
}

func newInhibitionLegendEntry(dc *sceneview.DrawContext) sceneview.LegendEntry {
	return sceneview.LegendEntry{
		Label: i18n.Translate("inhibition"), Color: dc.Inhibition, Swatch: sceneview.SwatchLine,
		Help: "A spike resets the potentials of the other neurons to 0.",
	}
}

func listTraceLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return []sceneview.LegendEntry{
		newInputLegendEntry(dc, sceneview.SwatchSquare), newWeightsLegendEntry(dc, sceneview.SwatchSquare),
		newPotentialLegendEntry(dc, sceneview.SwatchLine), newThresholdLegendEntry(dc), newSpikeLegendEntry(dc),
		newInhibitionLegendEntry(dc),
	}
}

func listDiagramLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return []sceneview.LegendEntry{
		newInputLegendEntry(dc, sceneview.SwatchDot), newWeightsLegendEntry(dc, sceneview.SwatchLine),
		newPotentialLegendEntry(dc, sceneview.SwatchDot), newSpikeLegendEntry(dc), newInhibitionLegendEntry(dc),
	}
}
