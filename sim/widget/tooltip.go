package widget

import (
	"time"

	"selforg/render"
)

const tooltipDelay = 500 * time.Millisecond

type tooltipState struct {
	text, previousText string
	anchor             render.Rect
	hoverStartTime     time.Duration
}

// SetTooltip sets this frame's tooltip text, anchored to r.
func (u *UI) SetTooltip(r render.Rect, text string) { u.tooltip.text, u.tooltip.anchor = text, r }

func (u *UI) drawTooltip() {
	tooltip := &u.tooltip
	if tooltip.text != tooltip.previousText || u.Input.IsButtonDown {
		tooltip.previousText, tooltip.hoverStartTime = tooltip.text, u.Input.ElapsedTime
	}
	if tooltip.text == "" || u.Input.ElapsedTime-tooltip.hoverStartTime < tooltipDelay {
		return
	}
	style := u.GetSmallStyle().WithSize(14).WithColor(u.Canvas.Background).AlignCenter()
	text := style.ElideText(tooltip.text, u.WindowBounds.W-40)
	bounds := render.NewCenteredRect(tooltip.anchor.At(0.5, 1).Shift(0, 22), style.MeasureText(text)+20, 28)
	if bounds.GetBottom() > u.WindowBounds.H {
		bounds.Y = tooltip.anchor.Y - 36
	}
	bounds.X = render.ClampValue(bounds.X, 8, u.WindowBounds.W-8-bounds.W)
	u.Canvas.FillRect(bounds, 6, u.Canvas.Foreground)
	u.Canvas.DrawLabel(bounds, text, style)
}
