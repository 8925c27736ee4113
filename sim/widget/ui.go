// Package widget provides immediate-mode controls. One call draws a control and returns its input; an ID associates the control
// with its state across frames.
package widget

import (
	"slices"
	"time"

	"selforg/render"
	"selforg/sim/host"
)

// Layer is a z-order level of the window. Only the highest open layer receives input.
type Layer uint8

// The layers.
const (
	LayerBase Layer = iota
	LayerModal
	layerPopup
)

// UI is the state of all controls. The zero value is ready to use.
type UI struct {
	Input  Input
	Canvas *render.Canvas
	// WindowBounds is the whole window, in canvas units.
	WindowBounds render.Rect
	// ControlBounds maps the ID of each control in this frame to its bounds, in pixels.
	ControlBounds map[string]render.Rect
	// IsOverControl reports whether the pointer is over a control.
	IsOverControl bool
	// Clipboard serves copy, cut and paste in text fields, and ShowError reports their errors. Both are set, or neither.
	Clipboard host.Clipboard
	ShowError func(err error)

	layer, topLayer, nextTopLayer Layer
	activeID                      string // the control that captures the pointer, from press to release
	focusedID                     string // the control with keyboard focus
	tabOrder                      []string
	occludedBounds                []render.Rect // floating cards, which block pointer input to the base layer
	nextOccludedBounds            []render.Rect
	isInFloatingCard              bool
	shouldScrollToFocus           bool // the focus moved in this frame

	editor       textEditor
	menu         menuState
	scrollStates map[string]*scrollState
	tooltip      tooltipState
}

// BeginFrame starts a frame.
func (u *UI) BeginFrame(input Input, c *render.Canvas) {
	u.Input, u.Canvas, u.IsOverControl = input, c, false
	corner := c.FromPixels(render.NewPoint(float64(input.Width), float64(input.Height)))
	u.WindowBounds = render.Rect{W: corner.X, H: corner.Y}
	u.layer, u.topLayer, u.nextTopLayer = LayerBase, u.nextTopLayer, LayerBase
	u.occludedBounds, u.nextOccludedBounds = u.nextOccludedBounds, nil
	u.Input.Keys, u.tooltip.text, u.menu.items = slices.Clone(input.Keys), "", nil
	u.editor.hasKeyboard = u.editor.hasKeyboard && u.editor.id != ""
	if u.ControlBounds == nil {
		u.ControlBounds, u.scrollStates = map[string]render.Rect{}, map[string]*scrollState{}
	}
	clear(u.ControlBounds)
	if input.WasPressed {
		u.activeID, u.focusedID = "", ""
	}
	u.shouldScrollToFocus = u.topLayer != layerPopup && len(u.tabOrder) > 0 && u.ConsumeKey(KeyTab)
	if focusIndex := slices.Index(u.tabOrder, u.focusedID); u.shouldScrollToFocus && input.Shift {
		u.focusedID = u.tabOrder[(max(focusIndex, 0)+len(u.tabOrder)-1)%len(u.tabOrder)]
	} else if u.shouldScrollToFocus {
		u.focusedID = u.tabOrder[(focusIndex+1)%len(u.tabOrder)]
	}
	u.tabOrder = u.tabOrder[:0]
}

// EndFrame draws menus and tooltips above everything else.
func (u *UI) EndFrame() {
	u.drawMenu()
	u.drawTooltip()
	if !u.Input.IsButtonDown {
		u.activeID = ""
	}
	if _, isDrawn := u.ControlBounds[u.editor.id]; !isDrawn {
		u.editor.id = ""
	}
	if _, isDrawn := u.ControlBounds[u.focusedID]; !isDrawn || u.topLayer != layerPopup && u.ConsumeKey(KeyEscape) {
		u.focusedID = ""
	}
}

// ConsumeKey reports whether key was pressed, and removes it from this frame's input.
func (u *UI) ConsumeKey(key Key) bool {
	i := slices.Index(u.Input.Keys, key)
	if i >= 0 {
		u.Input.Keys = slices.Delete(u.Input.Keys, i, i+1)
	}
	return i >= 0
}

// AcceptsInput reports whether the layer being drawn is the one that receives input.
func (u *UI) AcceptsInput() bool { return u.layer == u.topLayer }

// AcceptsShortcuts reports whether no dialog, menu or text field has keyboard focus.
func (u *UI) AcceptsShortcuts() bool {
	return u.topLayer == LayerBase && u.nextTopLayer == LayerBase && !u.editor.hasKeyboard
}

// IsPointerCaptured reports whether a control has captured the pointer.
func (u *UI) IsPointerCaptured() bool { return u.activeID != "" }

// GetPointerPosition returns the pointer position in canvas units.
func (u *UI) GetPointerPosition() render.Point { return u.Canvas.FromPixels(u.Input.Pointer) }

// IsPointerOver reports whether the pointer is in r and r is neither clipped nor occluded there.
func (u *UI) IsPointerOver(r render.Rect) bool {
	position := u.GetPointerPosition()
	isOccluded := !u.isInFloatingCard && u.layer == LayerBase &&
		slices.ContainsFunc(u.occludedBounds, func(bounds render.Rect) bool { return bounds.Contains(position) })
	return u.AcceptsInput() && !isOccluded && r.Contains(position) && u.Canvas.IsInsideClip(u.Input.Pointer)
}

// GetTextStyle returns the style of ordinary text.
func (u *UI) GetTextStyle() render.TextStyle {
	return render.TextStyle{Size: 15, Color: u.Canvas.Foreground}
}

// GetSmallStyle returns the style of secondary text.
func (u *UI) GetSmallStyle() render.TextStyle {
	return render.TextStyle{Size: 13, Color: u.Canvas.Muted}
}

// ControlState is the input state of a control in this frame.
type ControlState struct {
	IsHovered, IsPressed, IsFocused bool
	WasClicked                      bool // by the pointer or the keyboard
}

// RegisterControl registers r as a control that the caller draws, and returns its state. The tooltip appears on hover or focus.
func (u *UI) RegisterControl(id string, r render.Rect, tooltip string) ControlState {
	a, b := u.Canvas.ToPixels(r.At(0, 0)), u.Canvas.ToPixels(r.At(1, 1))
	u.ControlBounds[id] = render.Rect{X: a.X, Y: a.Y, W: b.X - a.X, H: b.Y - a.Y}
	if !u.AcceptsInput() {
		return ControlState{}
	}
	u.tabOrder = append(u.tabOrder, id)
	state := ControlState{
		IsHovered: u.IsPointerOver(r) && (u.activeID == id || !u.Input.IsButtonDown || u.Input.WasPressed), IsFocused: u.focusedID == id,
	}
	if state.IsHovered && u.Input.WasPressed && u.activeID == "" {
		u.activeID = id
	}
	state.IsPressed = u.activeID == id
	state.WasClicked = state.IsPressed && state.IsHovered && !u.Input.IsButtonDown ||
		state.IsFocused && u.editor.id != id && (u.ConsumeKey(KeyEnter) || u.ConsumeKey(KeySpace))
	u.IsOverControl = u.IsOverControl || state.IsHovered
	if state.IsHovered || state.IsFocused && u.tooltip.text == "" {
		u.SetTooltip(r, tooltip)
	}
	if state.IsFocused && u.editor.id != id {
		u.Canvas.StrokeRect(r.Inset(-2, -2), 8, 2, u.Canvas.Weights)
	}
	return state
}

// DrawFloatingCard draws a non-modal card above the base layer.
func (u *UI) DrawFloatingCard(r render.Rect, drawContent func()) {
	u.drawShadowedCard(r)
	u.nextOccludedBounds, u.isInFloatingCard = append(u.nextOccludedBounds, r), true
	drawContent()
	u.isInFloatingCard = false
}

func (u *UI) drawShadowedCard(r render.Rect) {
	shadow := render.Color{A: 255}
	u.Canvas.StrokeRect(render.Rect{X: r.X - 4, Y: r.Y - 2, W: r.W + 8, H: r.H + 8}, 14, 8, shadow.MultiplyAlpha(0.04))
	u.Canvas.StrokeRect(render.Rect{X: r.X - 2, Y: r.Y - 1, W: r.W + 4, H: r.H + 4}, 12, 5, shadow.MultiplyAlpha(0.06))
	u.Canvas.DrawCard(r, 10, u.Canvas.Background)
}

// DrawDialog dims the window and draws a modal dialog of at most w × h. It returns the content bounds and whether the user closed
// the dialog. Controls drawn afterward belong to the modal layer.
func (u *UI) DrawDialog(title string, w, h float64) (contentBounds render.Rect, wasClosed bool) {
	u.layer, u.nextTopLayer = LayerModal, max(u.nextTopLayer, LayerModal)
	u.Canvas.FillRect(u.WindowBounds, 0, render.Color{R: 10, G: 16, B: 24, A: 110})
	r := render.NewCenteredRect(u.WindowBounds.GetCenter(), min(w, u.WindowBounds.W-32), min(h, u.WindowBounds.H-32))
	u.drawShadowedCard(r)
	r = r.Inset(22, 16)
	header := r.CutTop(34)
	r.CutTop(8)
	wasClosed = u.DrawIconButton("close", header.CutRight(34), IconClose, "")
	style := u.GetTextStyle().WithSize(19).WithBold()
	u.Canvas.DrawLabel(header, style.ElideText(title, header.W), style)
	return r, wasClosed || u.AcceptsInput() && !u.editor.hasKeyboard && u.ConsumeKey(KeyEscape)
}

// GetIdleTimeout returns the time until the controls need another frame in the absence of input.
func (u *UI) GetIdleTimeout() time.Duration {
	if remainingDelay := u.tooltip.hoverStartTime + tooltipDelay - u.Input.ElapsedTime; u.tooltip.text != "" && remainingDelay > 0 {
		return remainingDelay
	}
	return time.Hour
}

// AcceptsEnterKey reports whether the layer being drawn receives input and no text field or focused button would consume Enter.
func (u *UI) AcceptsEnterKey() bool {
	return u.AcceptsInput() && !u.editor.hasKeyboard && (u.focusedID == "" || u.focusedID == u.editor.id)
}

// GetFocusedID returns the ID of the control with keyboard focus, or "".
func (u *UI) GetFocusedID() string { return u.focusedID }

// IsControlEnabled reports whether the control with the given id accepted input in the last frame.
func (u *UI) IsControlEnabled(id string) bool { return slices.Contains(u.tabOrder, id) }
