package widget

import (
	"time"

	"selforg/render"
)

// TextField describes a text field.
type TextField struct {
	Text        string
	DisplayText string // replaces Text outside editing, unless empty
	Placeholder string // displayed while the text is empty
	Tooltip     string
	// IsBorderless draws the value bold and right-aligned, with a border only on hover or during editing.
	IsBorderless bool
	// CommitsOnKeystroke reports every keystroke as a change. The field takes keyboard focus whenever no other control has it.
	CommitsOnKeystroke bool
	// SelectsInitialText selects the initial text of a CommitsOnKeystroke field. Other fields always select it.
	SelectsInitialText bool
}

// GetCaretBounds returns the caret's bounds in pixels, and whether a text field has keyboard focus.
func (u *UI) GetCaretBounds() (render.Rect, bool) { return u.editor.caretBounds, u.editor.id != "" }

// DrawTextField draws a text field. When the user commits a change, by Enter or by moving the focus, it returns the new text and
// true.
func (u *UI) DrawTextField(id string, r render.Rect, field TextField) (string, bool) {
	e := &u.editor
	if u.AcceptsInput() && (u.IsPointerOver(r) && u.Input.WasPressed || field.CommitsOnKeystroke && u.focusedID == "") {
		u.focusedID = id
	}
	if e.id == id {
		u.applyPointerInput(e, r)
	}
	// The field that loses focus commits before the next one opens, regardless of drawing order.
	if u.focusedID == id && e.id == "" && u.AcceptsInput() {
		*e = textEditor{id: id}
		e.setText(field.Text)
		if !field.CommitsOnKeystroke || field.SelectsInitialText {
			e.selectAll()
		}
	}
	state := u.RegisterControl(id, r, field.Tooltip)
	if e.id != id {
		u.drawIdleField(r, field, state)
		return "", false
	}
	if field.CommitsOnKeystroke && string(e.text) != field.Text {
		e.setText(field.Text)
	}
	e.hasKeyboard = !field.CommitsOnKeystroke
	if state.IsFocused {
		u.applyTextInput(e)
	}
	u.drawEditor(r, field)
	switch {
	case !field.CommitsOnKeystroke && u.ConsumeKey(KeyEscape):
		e.id, u.focusedID = "", ""
		return "", false
	case !state.IsFocused:
		e.id = ""
	case !field.CommitsOnKeystroke && u.ConsumeKey(KeyEnter):
		e.id, u.focusedID = "", ""
	case !field.CommitsOnKeystroke:
		return "", false
	}
	return string(e.text), string(e.text) != field.Text
}

// applyPointerInput handles the pointer in the field at r: a click moves the caret, a drag or a Shift+click extends the selection,
// and a double click selects a word.
func (u *UI) applyPointerInput(e *textEditor, r render.Rect) {
	const doubleClickInterval = 400 * time.Millisecond
	in, isPressed := u.Input, u.Input.WasPressed && u.IsPointerOver(r)
	e.isDragging = isPressed || e.isDragging && in.IsButtonDown && !in.WasPressed
	if !e.isDragging {
		return
	}
	index := e.findCaretIndex(u.GetPointerPosition().X, u.GetTextStyle())
	if isPressed && index == e.lastClickIndex && in.ElapsedTime < e.doubleClickDeadline {
		e.selectWord(index)
		e.isDragging = false
		return
	}
	e.moveCaret(index, in.Shift || !isPressed)
	if isPressed {
		e.lastClickIndex, e.doubleClickDeadline = index, in.ElapsedTime+doubleClickInterval
	}
}

func (u *UI) applyTextInput(e *textEditor) {
	if u.ConsumeKey('a') {
		e.selectAll()
	}
	u.applyClipboardKeys(e)
	if typedRunes := sanitizeFieldText(u.Input.Text); len(typedRunes) > 0 {
		e.replaceSelection(typedRunes)
	}
	u.Input.Text = ""
	for _, key := range [...]Key{KeyBackspace, KeyDelete, KeyLeft, KeyRight, KeyHome, KeyEnd} {
		if u.ConsumeKey(key) {
			e.applyEditingKey(key, u.Input.Shift)
		}
	}
	u.ConsumeKey(KeySpace)
}

func (u *UI) drawIdleField(r render.Rect, field TextField, state ControlState) {
	style, text := u.GetTextStyle(), field.Text
	if field.DisplayText != "" {
		text = field.DisplayText
	}
	if field.IsBorderless {
		style = style.WithBold().AlignRight()
	}
	if !field.IsBorderless || state.IsHovered {
		u.Canvas.DrawCard(r, 6, u.Canvas.Background)
	}
	if text == "" {
		style, text = style.WithColor(u.Canvas.Muted), field.Placeholder
	}
	u.Canvas.DrawLabel(r.Inset(7, 0), style.ElideText(text, r.W-14), style)
}

func (u *UI) drawEditor(r render.Rect, field TextField) {
	e, style, textBounds := &u.editor, u.GetTextStyle(), r.Inset(7, 4)
	u.Canvas.FillRect(r, 6, u.Canvas.Background)
	u.Canvas.StrokeRect(r, 6, 2, u.Canvas.Weights)
	textBeforeCaret := string(e.text[:e.caretIndex]) + u.Input.CompositionText
	text, caretX := textBeforeCaret+string(e.text[e.caretIndex:]), style.MeasureText(textBeforeCaret)
	maxScrollOffset := max(0, style.MeasureText(text)+1-textBounds.W)
	e.scrollOffset = max(0, caretX+1-textBounds.W, min(e.scrollOffset, caretX, maxScrollOffset))
	start := textBounds.At(0, 0.5).Shift(-e.scrollOffset, 0)
	c := u.Canvas.WithClip(textBounds.Inset(-2, -2))
	if startIndex, endIndex := e.getSelection(); startIndex < endIndex {
		left, right := style.MeasureText(string(e.text[:startIndex])), style.MeasureText(string(e.text[:endIndex]))
		c.FillRect(render.Rect{X: start.X + left, Y: textBounds.Y, W: right - left, H: textBounds.H}, 2, c.Weights.MultiplyAlpha(0.22))
	}
	c.DrawText(start, text, style)
	if text == "" {
		c.DrawText(start.Shift(3, 0), field.Placeholder, style.WithColor(c.Muted))
	}
	c.DrawHairline(start.Shift(caretX, -8), start.Shift(caretX, 8), 1.2, c.Foreground)
	if compositionWidth := style.MeasureText(u.Input.CompositionText); compositionWidth > 0 {
		c.DrawHairline(start.Shift(caretX-compositionWidth, 9), start.Shift(caretX, 9), 1, c.Foreground)
	}
	caretTop := c.ToPixels(start.Shift(caretX, -9))
	e.caretBounds, e.textStartX = render.Rect{X: caretTop.X, Y: caretTop.Y, W: 1, H: 18 * u.Input.Scale}, start.X
}
