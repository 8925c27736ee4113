package sceneview

import (
	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/render"
)

func (f *frameContent) hasCaptions() bool {
	return !f.View.HideCaptions && f.SnapshotPlayers == nil && len(f.Player.ListCaptions()) > 0
}

// countCaptionLines returns the line count of the longest caption at the given width. Layouts reserve it throughout a run, so
// that the panels do not move.
func (f *frameContent) countCaptionLines(width float64) int {
	_, style := f.getCaption()
	lineCount := 1
	for _, caption := range f.Player.ListCaptions() {
		if text := i18n.Translate(caption.Text); style.MeasureText(text) > 0.6*width*float64(lineCount) {
			lineCount = max(lineCount, len(style.WrapText(text, width)))
		}
	}
	return lineCount
}

// getCaption returns the translated caption of the current step. A stopped run has its last caption.
func (f *frameContent) getCaption() (string, render.TextStyle) {
	step := f.Player.GetPosition().Step
	caption, lastCaption := f.Player.GetCaptionAt(step), f.Player.GetCaptionAt(settings.MaxStepCount)
	// A caption with assertions states the result of its step, so it waits for the last phase of that step.
	isStepUnfinished := !f.dc.IsHighSpeed() && !f.View.InferenceMode && f.Player.GetPosition().Phase < len(f.Player.ListPhases())-1
	if caption.Assertions != nil && caption.Step == step && step > 0 && isStepUnfinished {
		caption = f.Player.GetCaptionAt(step - 1)
	} else if f.Player.GetStopError() != nil {
		caption = lastCaption
	}
	style := render.TextStyle{Size: 17, Color: f.dc.Foreground, Weight: render.WeightMedium}
	// A caption with assertions describes one step, so it is dimmed between that step and the next caption.
	if caption.Assertions != nil && caption.Step < step && caption.Step < lastCaption.Step {
		style.Color = f.dc.Muted.MixWith(f.dc.Background, 0.25)
	}
	return i18n.Translate(caption.Text), style
}

// drawCenteredCaption draws the caption in up to three lines that it cuts from the bottom of r.
func (f *frameContent) drawCenteredCaption(r *render.Rect) {
	if !f.hasCaptions() {
		return
	}
	text, style := f.getCaption()
	area := r.CutBottom(float64(min(3, f.countCaptionLines(r.W)))*style.GetLineHeight() + 1)
	// Balanced line lengths avoid a last line of a single word.
	if lineCount := len(style.WrapText(text, area.W)); lineCount > 1 {
		balancedWidth := 1.15 * style.MeasureText(text) / float64(lineCount)
		if balancedWidth < area.W && len(style.WrapText(text, balancedWidth)) == lineCount {
			area = render.NewCenteredRect(area.GetCenter(), balancedWidth, area.H)
		}
	}
	drawFittedParagraph(f.c, area, text, style.AlignCenter())
	r.CutBottom(9)
}
