package artview

import (
	"selforg/internal/i18n"
	"selforg/scenes/kit/sceneview"
)

// NewInputLegendEntry returns the legend entry of the current input.
func NewInputLegendEntry(dc *sceneview.DrawContext, swatch sceneview.Swatch) sceneview.LegendEntry {
	return sceneview.LegendEntry{
		Label: i18n.Translate("input"), Color: dc.Sample, Swatch: swatch, SlideVisibility: sceneview.OnSlideWithTrace,
		Help: "The pattern that the network sees now.",
	}
}

// NewF1LegendEntry returns the legend entry of the F1 activity.
func NewF1LegendEntry(dc *sceneview.DrawContext, swatch sceneview.Swatch) sceneview.LegendEntry {
	return sceneview.LegendEntry{
		Label: i18n.Translate("F1"), Color: dc.Foreground, Swatch: swatch, SlideVisibility: sceneview.OnSlideNever,
		Help: "The activity of the comparison layer, where the input meets a template.",
	}
}

// NewGainLegendEntry returns the legend entry of the gain signals.
func NewGainLegendEntry(dc *sceneview.DrawContext, swatch sceneview.Swatch) sceneview.LegendEntry {
	return sceneview.LegendEntry{
		Label: i18n.Translate("gain"), Color: dc.Data, Swatch: swatch, SlideVisibility: sceneview.OnSlideNever,
		Help: "A signal to a whole layer: G1 lets F1 copy the input, and G2 lets F2 compete.",
	}
}

// NewTemplateLegendEntry returns the legend entry of the top-down weights.
func NewTemplateLegendEntry(dc *sceneview.DrawContext, swatch sceneview.Swatch) sceneview.LegendEntry {
	return sceneview.LegendEntry{
		Label: i18n.Translate("template"), Color: dc.Weights, Swatch: swatch, Help: "What a category expects its inputs to look like.",
	}
}
