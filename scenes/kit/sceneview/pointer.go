package sceneview

import (
	"selforg/internal/run"
	"selforg/render"
)

// PointerState is the pointer input to a scene view. The window sets the input fields, and panels append Commands while drawing.
// Recordings have no PointerState.
type PointerState struct {
	Position     render.Point // in pixels
	IsOverView   bool         // the pointer is not occluded by a menu or dialog
	IsButtonDown bool
	WasPressed   bool // the button went down in this frame

	WheelDelta float64

	Camera            Camera // set by panels; the window copies it to the View
	HoveredUnitNumber int    // set by panels; the window copies it to the View
	Tools             []Tool // tools that the visible panels accept
	Commands          []Command
	IsOverControl     bool // the pointer is over a clickable or draggable element

	explanation                     explanation
	capturedID                      string
	pressPosition, previousPosition render.Point // in pixels
	hasDragged                      bool         // the pointer has moved more than 4 pixels since the press
	releasedID                      string       // the capturedID that was released in this frame
	draggedUnitIndex                int
	paintValue                      float64 // the value that a drag over pixels paints
}

// ApplyMode specifies when a Command takes effect.
type ApplyMode uint8

// The apply modes.
const (
	ApplyImmediately  ApplyMode = iota // like a slider change
	ApplyBeforeStep                    // before the displayed step, which is then repeated
	ApplyThenStep                      // after the displayed step; then the next step begins
	ApplyAsQueryInput                  // leaves the run unchanged; Action.Coordinates becomes View.QueryInput
)

// Command is an action that a panel sends to the window.
type Command struct {
	run.Action
	Mode ApplyMode
}

// EmitCommand queues action for the window to apply according to mode. It has no effect without a pointer.
func (dc *DrawContext) EmitCommand(mode ApplyMode, action run.Action) {
	if dc.pointer != nil {
		dc.pointer.Commands = append(dc.pointer.Commands, Command{action, mode})
	}
}

// SetQueryInput emits a command that sets View.QueryInput to x. The caller must not modify x afterward.
func (dc *DrawContext) SetQueryInput(x []float64) {
	dc.EmitCommand(ApplyAsQueryInput, run.Action{Coordinates: x})
}

// GetHoverPosition returns the pointer position in the units of c, and whether it is in r.
func (dc *DrawContext) GetHoverPosition(c *render.Canvas, r render.Rect) (render.Point, bool) {
	if dc.pointer == nil || !dc.pointer.IsOverView {
		return render.Point{}, false
	}
	p := c.FromPixels(dc.pointer.Position)
	return p, r.Contains(p)
}

// WasPressed reports whether the button went down in this frame.
func (dc *DrawContext) WasPressed() bool { return dc.pointer != nil && dc.pointer.WasPressed }

// TrackDrag returns the pointer position, and whether a drag that started in r is in progress. The first call in a frame whose r
// contains the press captures the pointer under its id.
func (dc *DrawContext) TrackDrag(c *render.Canvas, id string, r render.Rect) (render.Point, bool) {
	if dc.pointer == nil {
		return render.Point{}, false
	}
	if _, isHovered := dc.GetHoverPosition(c, r); isHovered {
		dc.pointer.IsOverControl = true
		if dc.pointer.WasPressed && dc.pointer.capturedID == "" {
			dc.pointer.capturedID = id
		}
	}
	return c.FromPixels(dc.pointer.Position), dc.pointer.capturedID == id
}

// WasClicked reports whether the button went down in r in this frame. It captures the pointer under id, like TrackDrag.
func (dc *DrawContext) WasClicked(c *render.Canvas, id string, r render.Rect) bool {
	_, isDragging := dc.TrackDrag(c, id, r)
	return isDragging && dc.WasPressed()
}

// DrawButton draws a button if IsInteractive, and reports whether it was clicked.
func (dc *DrawContext) DrawButton(c *render.Canvas, r render.Rect, label string) bool {
	if !dc.IsInteractive() {
		return false
	}
	fill := dc.Background
	if _, isHovered := dc.GetHoverPosition(c, r); isHovered {
		fill = dc.Inactive
	}
	c.DrawCard(r, 7, fill)
	c.DrawLabel(r, label, dc.GetSmallStyle().WithColor(dc.Foreground).WithMedium().AlignCenter())
	return dc.WasClicked(c, "button "+label, r)
}

func (p *PointerState) beginFrame() {
	if p == nil {
		return
	}
	p.Commands = nil
	p.Tools = nil
	p.explanation = explanation{}
	p.HoveredUnitNumber = 0
	p.IsOverControl = false
	p.releasedID = ""
	if p.WasPressed {
		p.capturedID = ""
		p.pressPosition, p.previousPosition = p.Position, p.Position
		p.hasDragged = false
	} else if !p.IsButtonDown {
		p.releasedID, p.capturedID = p.capturedID, ""
	}
	p.hasDragged = p.hasDragged || p.IsButtonDown && p.Position.Dist(p.pressPosition) > 4
}

func (p *PointerState) endFrame() {
	if p != nil {
		p.previousPosition = p.Position
	}
}

// SetHoveredUnit highlights the 0-based unit j in every panel.
func (dc *DrawContext) SetHoveredUnit(j int) {
	if dc.pointer != nil {
		dc.pointer.HoveredUnitNumber = j + 1
	}
}
