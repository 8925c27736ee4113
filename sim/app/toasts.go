package app

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/sim/app/dialogs"
	"selforg/sim/jobs"
	"selforg/sim/widget"
)

// toast is a temporary notification drawn over the scene or a dialog.
type toast struct {
	topic       string // a new toast replaces one on the same topic
	text        string
	isError     bool
	actions     []toastAction
	job         *jobs.Job // if not nil, the toast shows its progress and lasts until it finishes
	expiryTime  time.Duration
	ownerDialog dialogs.Dialog // the dialog that was open when the toast was created, or nil
}

// scheduleExpiredTopic is the topic of the warning that changeSetting shows.
const scheduleExpiredTopic = "schedule-expired"

type toastAction struct {
	label   string
	onClick func()
}

func (a *App) showToast(t *toast) {
	const maxToastCount = 4
	t.ownerDialog = a.dialog
	t.expiryTime = a.lastInput.ElapsedTime + 7*time.Second
	if t.isError || t.actions != nil {
		t.expiryTime += 8 * time.Second
	}
	a.dismissToast(t.topic)
	a.toasts = append(a.toasts, t)
	if len(a.toasts) > maxToastCount && a.toasts[0].job == nil {
		a.toasts = a.toasts[1:]
	}
	a.requestFrames(2)
}

func (a *App) dismissToast(topic string) {
	a.toasts = slices.DeleteFunc(slices.Clone(a.toasts), func(t *toast) bool { return t.topic == topic })
}

// showError shows err in a toast, unless it is nil or context.Canceled.
func (a *App) showError(err error) {
	if err != nil && !errors.Is(err, context.Canceled) {
		a.showToast(&toast{topic: "error", text: dialogs.FormatSentence(err.Error()), isError: true})
	}
}

// drawToasts draws the toasts that belong to ownerDialog, or all others if it is nil, and dismisses expired ones.
func (a *App) drawToasts(ownerDialog dialogs.Dialog) {
	area := a.ui.WindowBounds.Inset(2*margin, 0)
	cutRow := area.CutBottom
	switch {
	case ownerDialog != nil: // at the top, so as not to cover the dialog's buttons
		area.CutTop(margin)
		cutRow = area.CutTop
	case a.isPresenting:
		area.CutBottom(margin)
	default:
		area.CutBottom(transportHeight + 8)
		area.CutRight(sidebarWidth)
	}
	for _, t := range slices.Backward(a.toasts) {
		belongsToOpenDialog := t.ownerDialog != nil && t.ownerDialog == a.dialog
		if t.job == nil && a.lastInput.ElapsedTime > t.expiryTime {
			a.dismissToast(t.topic)
		} else if belongsToOpenDialog == (ownerDialog != nil) {
			a.drawToast(t, area.W, cutRow)
		}
	}
}

// drawToast draws t, at most maxWidth wide, in a row returned by cutRow.
func (a *App) drawToast(t *toast, maxWidth float64, cutRow func(height float64) render.Rect) {
	const barWidth = 130
	u, style := &a.ui, a.ui.GetTextStyle()
	actions, controlsWidth := t.actions, 58.0
	if t.job != nil {
		actions, controlsWidth = []toastAction{{i18n.Translate("Cancel"), t.job.CancelTask}}, 34+barWidth
	}
	for _, action := range actions {
		controlsWidth += u.MeasureButton(action.label) + 6
	}
	width := min(maxWidth-controlsWidth, style.MeasureText(t.text)+2, 620)
	height := float64(len(style.WrapText(t.text, width))) * style.GetLineHeight()
	cardBounds := render.NewCenteredRect(cutRow(max(46, height+20)).GetCenter(), width+controlsWidth+8, max(46, height+20))
	cutRow(8)
	if u.IsPointerOver(cardBounds) {
		t.expiryTime = max(t.expiryTime, a.lastInput.ElapsedTime+2*time.Second)
	}
	u.DrawFloatingCard(cardBounds, func() {
		if t.isError {
			u.Canvas.StrokeRect(cardBounds, 10, 2, u.Canvas.Inhibition)
		}
		row := render.NewCenteredRect(cardBounds.GetCenter(), cardBounds.W-12, 30)
		row.CutLeft(10)
		u.Canvas.DrawParagraph(render.NewCenteredRect(row.CutLeft(width).GetCenter(), width, height), t.text, style)
		row.CutLeft(8)
		if t.job != nil {
			u.DrawProgressBar(row.CutLeft(barWidth), t.job.GetProgress())
		} else if u.DrawIconButton("dismiss/"+t.topic, row.CutRight(30), widget.IconClose, "") {
			a.dismissToast(t.topic)
		}
		for i, action := range actions {
			row.CutLeft(6)
			id := "toast-action/" + t.topic + "/" + strconv.Itoa(i)
			if u.DrawButton(id, row.CutLeft(u.MeasureButton(action.label)), action.label, widget.ButtonOutlined, "") {
				a.dismissToast(t.topic)
				action.onClick()
			}
		}
	})
}

// startJob runs task in the background, with a toast that shows label, the progress and a Cancel button.
func (a *App) startJob(label string, task jobs.Task) {
	job := a.jobs.StartJob(task)
	a.showToast(&toast{topic: "job-" + strconv.Itoa(job.ID), text: label, job: job})
}

// deliverJobResults removes the toasts of finished jobs and calls their callbacks.
func (a *App) deliverJobResults() {
	a.toasts = slices.DeleteFunc(a.toasts, func(t *toast) bool { return t.job != nil && t.job.IsFinished() })
	if a.jobs.DeliverResults() > 0 {
		a.requestFrames(3)
	}
}
