package widget

import (
	"slices"

	"selforg/render"
)

type scrollState struct {
	offset, contentHeight float64
	dragOffset            float64 // pointer offset from the top of the thumb during a drag
}

// DrawScrollArea draws content that may be taller than r. The drawContent callback cuts its rows from the top of remainingBounds,
// whose height is unbounded.
func (u *UI) DrawScrollArea(id string, r render.Rect, drawContent func(remainingBounds *render.Rect)) {
	const unboundedHeight = 1e9
	state := u.scrollStates[id]
	if state == nil {
		state = &scrollState{}
		u.scrollStates[id] = state
	}
	if u.IsPointerOver(r) {
		unitsPerPixel := u.WindowBounds.H / float64(u.Input.Height)
		state.offset -= u.Input.WheelDelta * WheelNotchDistance * u.Input.Scale * unitsPerPixel
	}
	if u.layer == LayerModal && u.AcceptsInput() { // outside dialogs, a presentation remote uses these keys
		for key, pageCount := range map[Key]float64{KeyPageUp: -0.9, KeyPageDown: 0.9} {
			if u.ConsumeKey(key) {
				state.offset += pageCount * r.H
			}
		}
	}
	u.handleScrollBar(id, r, state)
	state.offset = render.ClampValue(state.offset, 0, max(0, state.contentHeight-r.H))

	parentCanvas, firstControlIndex := u.Canvas, len(u.tabOrder)
	u.Canvas = parentCanvas.WithClip(r)
	remainingBounds := render.Rect{X: r.X, Y: r.Y - state.offset, W: r.W, H: unboundedHeight}
	drawContent(&remainingBounds)
	u.Canvas, state.contentHeight = parentCanvas, unboundedHeight-remainingBounds.H

	if u.shouldScrollToFocus && slices.Contains(u.tabOrder[firstControlIndex:], u.focusedID) {
		focusedBounds := u.ControlBounds[u.focusedID]
		state.offset += min(0, parentCanvas.FromPixels(focusedBounds.At(0, 0)).Y-30-r.Y) +
			max(0, parentCanvas.FromPixels(focusedBounds.At(0, 1)).Y+30-r.GetBottom())
	}
	if state.contentHeight > r.H+1 {
		u.Canvas.FillRect(state.getThumbBounds(r), 2.5, u.Canvas.Data)
	}
}

// ScrollToTop resets the offset of the scroll area with the given id.
func (u *UI) ScrollToTop(id string) { delete(u.scrollStates, id) }

func (state *scrollState) getThumbBounds(r render.Rect) render.Rect {
	length := max(28, r.H*r.H/state.contentHeight)
	return render.Rect{X: r.GetRight() - 8, Y: r.Y + (r.H-length)*state.offset/(state.contentHeight-r.H) + 2, W: 5, H: length - 4}
}

func (u *UI) handleScrollBar(id string, r render.Rect, state *scrollState) {
	if state.contentHeight <= r.H+1 {
		return
	}
	thumb := state.getThumbBounds(r)
	if u.Input.WasPressed && u.activeID == "" && u.IsPointerOver(render.Rect{X: r.GetRight() - 12, Y: r.Y, W: 12, H: r.H}) {
		u.activeID, state.dragOffset = id, render.ClampValue(u.GetPointerPosition().Y-thumb.Y, 0, thumb.H)
	}
	if u.activeID == id {
		state.offset = (u.GetPointerPosition().Y - state.dragOffset - r.Y) / (r.H - thumb.H) * (state.contentHeight - r.H)
	}
}
