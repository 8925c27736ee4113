package sceneview

import (
	"math/rand/v2"
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/render"
)

// IsSketching reports whether a scene's drawing pad displays QueryInput instead of the step's input.
func (dc *DrawContext) IsSketching() bool {
	return dc.QueryInput != nil && (dc.InferenceMode || dc.IsInteractive())
}

// SketchAction is a button that submits the drawn pattern to the run as an action of the given Kind.
type SketchAction struct{ Label, Kind string }

// SketchButtonsHeight is the height that DrawSketchButtons requires.
const SketchButtonsHeight = 28

// DrawSketchButtons draws the drawing pad's buttons in r. While QueryInput is nil it draws only Clear and the first of hints that
// fits. A pixel's value is offValue or onValue.
func (dc *DrawContext) DrawSketchButtons(
	c *render.Canvas, r render.Rect, offValue, onValue float64, hints []string, actions ...SketchAction,
) {
	if !dc.IsInteractive() {
		return
	}
	drawButton := func(label string) bool {
		bounds := r.CutLeft(dc.GetSmallStyle().WithMedium().MeasureText(label) + 20)
		r.CutLeft(6)
		return dc.DrawButton(c, bounds, label)
	}
	if drawButton(i18n.Translate("Clear")) {
		dc.SetQueryInput(slices.Repeat([]float64{offValue}, dc.Run.GetSettings().GetTable().GetDimension()))
	}
	if dc.QueryInput == nil {
		c.DrawLabel(r.Inset(4, 0), dc.GetSmallStyle().SelectFittingText(r.W-8, hints...), dc.GetSmallStyle())
		return
	}
	if drawButton(i18n.Translate("Corrupt")) {
		// The action stores the resulting pattern, so unseeded randomness does not affect replay.
		noisyPattern := slices.Clone(dc.QueryInput)
		for _, i := range rand.Perm(len(noisyPattern))[:(len(noisyPattern)+9)/10] {
			noisyPattern[i] = offValue + onValue - noisyPattern[i]
		}
		dc.SetQueryInput(noisyPattern)
	}
	if dc.InferenceMode {
		return
	}
	for _, action := range actions {
		if drawButton(action.Label) {
			dc.EmitCommand(ApplyThenStep, run.Action{Kind: action.Kind, Coordinates: dc.QueryInput})
			dc.SetQueryInput(nil)
		}
	}
	if drawButton(i18n.Translate("Cancel")) {
		dc.SetQueryInput(nil)
	}
}
