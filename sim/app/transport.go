package app

import (
	"math"
	"slices"
	"strings"

	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
	"selforg/sim/widget"
)

func (a *App) drawTransport(r render.Rect) {
	u, doc := &a.ui, a.getDocument()
	r.CutTop(4)
	a.drawTimeline(r.CutTop(30))
	r = r.CutTop(36)
	a.drawPlayButton(r.CutLeft(36))
	r.CutLeft(8)
	r = r.Inset(0, 2)
	stepNoun := doc.GetSelectedRun().GetModel().GetStepNoun()
	if u.DrawIconButton("back", r.CutLeft(30), widget.IconSkipBack, i18n.Translate("Back one step (Shift+←)")) {
		doc.SkipSteps(-1)
	}
	if u.DrawIconButton("back-phase", r.CutLeft(26), widget.IconBack, i18n.Translate("Back one phase (←)")) {
		doc.GoToPreviousPhase()
	}
	drawButton := func(id, label, tooltip string) bool {
		return u.DrawButton(id, r.CutLeft(u.MeasureButton(label)-4), label, widget.ButtonPlain, tooltip)
	}
	if drawButton("phase", i18n.Translate("Phase"), i18n.Translate("Forward one phase (→)")) {
		doc.PlayNextPhase()
	}
	nounRunes := []rune(i18n.Translate(stepNoun.Singular))
	if drawButton("step", strings.ToUpper(string(nounRunes[:1]))+string(nounRunes[1:]), i18n.Translate("Forward one step (Shift+→)")) {
		doc.SkipSteps(1)
	}
	if epochLength := doc.GetSelectedRun().GetModel().GetEpochLength(); epochLength > 1 || stepNoun == run.SampleNoun {
		lengthText := i18n.FormatPlural(epochLength, stepNoun.Singular, stepNoun.Plural)
		if drawButton("epoch", i18n.Translate("Epoch"), i18n.Sprintf("Forward one pass over the data: %s (E)", lengthText)) {
			doc.SkipSteps(epochLength)
		}
	}
	if drawButton("restart", i18n.Translate("Restart"), i18n.Translate("Start over with the present settings and the same seed (R)")) {
		a.showError(doc.RestartRuns(nil))
	}

	buildSpeedMenu := func() (items []widget.MenuItem) {
		for _, speed := range speedPresets {
			items = append(items, widget.MenuItem{
				Label: formatSpeed(speed, stepNoun), IsChecked: speed == doc.StepsPerSecond,
				OnSelect: func() { doc.StepsPerSecond = speed },
			})
		}
		return items
	}
	speedLabel := formatSpeed(doc.StepsPerSecond, stepNoun)
	u.DrawDropdown("speed", r.CutRight(min(236, r.W-116)), speedLabel, i18n.Translate("Speed (↑ and ↓)"), buildSpeedMenu)
	r.CutRight(8)
	if a.isTrainable() {
		modeIndex := 0
		if doc.View.InferenceMode {
			modeIndex = 1
		}
		u.DrawChoice("mode", r.CutRight(104), []string{i18n.Translate("Train"), i18n.Translate("Test")}, modeIndex,
			i18n.Translate("Test answers for an input of yours, and changes nothing (T)"), func(int) { a.toggleInferenceMode() })
	}
}

func (a *App) isTrainable() bool {
	doc := a.getDocument()
	return doc.Scene.IsTrainable == nil || doc.Scene.IsTrainable(doc.GetFirstRunSettings())
}

func (a *App) toggleInferenceMode() {
	a.getDocument().View.InferenceMode = !a.getDocument().View.InferenceMode && a.isTrainable()
}

func (a *App) drawPlayButton(r render.Rect) {
	icon, tooltip := widget.IconPlay, i18n.Translate("Play (Space)")
	if a.getDocument().IsRunning() {
		icon, tooltip = widget.IconPause, i18n.Translate("Pause (Space)")
	}
	if a.ui.DrawIconButton("play", r, icon, tooltip) {
		a.getDocument().PlayOrPause()
	}
}

// changeSpeed selects the next faster preset if direction is 1, and the next slower one if it is -1.
func (a *App) changeSpeed(direction int) {
	doc := a.getDocument()
	index, isPreset := slices.BinarySearch(speedPresets, doc.StepsPerSecond)
	if !isPreset && direction > 0 {
		index-- // the speed lies between the presets at index-1 and index
	}
	doc.StepsPerSecond = speedPresets[max(0, min(len(speedPresets)-1, index+direction))]
}

func (a *App) drawTimeline(r render.Rect) {
	u, doc, c := &a.ui, a.getDocument(), a.ui.Canvas
	stepCount, sliderBounds := float64(doc.GetTimelineLength()), r
	sliderBounds.CutTop(10)
	trackBounds := widget.GetTrackBounds(sliderBounds)
	computeX := func(step int) float64 { return trackBounds.X + trackBounds.W*float64(step)/stepCount }

	if endStep := doc.Player.GetEndStep(); float64(endStep) < stepCount {
		endX := computeX(endStep)
		c.DrawHairline(render.NewPoint(endX, trackBounds.Y-5), render.NewPoint(endX, trackBounds.GetBottom()+5), 1.5, c.Data)
	}
	sliderState := u.DrawSlider("timeline", sliderBounds, float64(doc.GetPosition().Step)/stepCount,
		i18n.Translate("Drag to any step. A change made in the past starts a new future."))
	if step := int(math.Round(sliderState.Fraction * stepCount)); sliderState.IsDragged {
		doc.GoToStep(step)
	} else if sliderState.KeyStep != 0 {
		doc.SkipSteps(sliderState.KeyStep * max(1, int(stepCount/100)))
	}

	drawMarker := func(step int, color render.Color, formatTooltip func() string) {
		center := render.NewPoint(computeX(step), r.Y+7)
		c.FillCircle(center, 3.2, color)
		if hitBounds := render.NewCenteredRect(center, 10, 11); u.IsPointerOver(hitBounds) {
			u.SetTooltip(hitBounds, formatTooltip())
			u.IsOverControl = true
			if u.Input.WasPressed {
				doc.GoToStep(step)
			}
		}
	}
	lastMarkerX := math.Inf(-1)
	for _, action := range doc.GetSelectedRun().GetSpec().Actions {
		if x := computeX(action.Step); x >= lastMarkerX+4 {
			lastMarkerX = x
			drawMarker(action.Step, c.Winner, func() string {
				description := sceneview.DescribeAction(doc.GetSelectedSettings(), action)
				return i18n.Sprintf("Your change at step %s: %s", i18n.FormatInt(action.Step), description)
			})
		}
	}
	for _, caption := range doc.Player.Captions {
		if caption.Text != "" {
			drawMarker(caption.Step, c.Muted, func() string { return i18n.Translate(caption.Text) })
		}
	}
}

// unlimitedSpeed exceeds what any model achieves, so only the time budget of a frame limits it.
const unlimitedSpeed = 1e8

// speedPresets are the speeds of the speed menu, in steps per second, in ascending order.
var speedPresets = []float64{sceneview.PhaseByPhaseSpeed, 1, 4, 15, 60, 600, 6000, 60_000, unlimitedSpeed}

func formatSpeed(stepsPerSecond float64, stepNoun run.StepNoun) string {
	switch {
	case stepsPerSecond == sceneview.PhaseByPhaseSpeed:
		return i18n.Translate("Phase by phase")
	case stepsPerSecond == unlimitedSpeed:
		return i18n.Translate("Flat out")
	case math.Mod(stepsPerSecond, 60) == 0:
		return i18n.Sprintf("%s per frame", i18n.FormatPlural(int(stepsPerSecond/60), stepNoun.Singular, stepNoun.Plural))
	}
	return i18n.Sprintf("%s a second", i18n.FormatPlural(int(stepsPerSecond), stepNoun.Singular, stepNoun.Plural))
}
