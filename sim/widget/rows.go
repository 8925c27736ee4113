package widget

import (
	"strings"

	"selforg/render"
)

// The standard heights, in points.
const (
	RowHeight   = 26 // a line of text or a link
	FieldHeight = 30 // a text field, selector or switch
)

// DrawHeading draws text as a section heading, in a row that it cuts from the top of remaining.
func (u *UI) DrawHeading(remaining *render.Rect, text string) {
	remaining.CutTop(10)
	u.Canvas.DrawLabel(remaining.CutTop(22), strings.ToUpper(text), u.GetSmallStyle().WithSize(12).WithBold())
}
