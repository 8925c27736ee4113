package widget

import "selforg/render"

// SliderState is the user's input to a slider in this frame.
type SliderState struct {
	Fraction  float64 // pointer position along the track, from 0 to 1
	IsDragged bool
	KeyStep   int // −1 or 1 after an arrow key, otherwise 0
}

const knobRadius = 8

// GetTrackBounds returns the part of the slider bounds r along which the knob moves.
func GetTrackBounds(r render.Rect) render.Rect {
	return render.NewCenteredRect(r.GetCenter(), r.W-2*knobRadius, 5)
}

// DrawSlider draws a slider with its knob at fraction, from 0 to 1.
func (u *UI) DrawSlider(id string, r render.Rect, fraction float64, tooltip string) SliderState {
	c, state, track := u.Canvas, u.RegisterControl(id, r, tooltip), GetTrackBounds(r)
	sliderState := SliderState{IsDragged: state.IsPressed, Fraction: render.ClampValue((u.GetPointerPosition().X-track.X)/track.W, 0, 1)}
	if state.IsFocused && (u.ConsumeKey(KeyLeft) || u.ConsumeKey(KeyDown)) {
		sliderState.KeyStep = -1
	} else if state.IsFocused && (u.ConsumeKey(KeyRight) || u.ConsumeKey(KeyUp)) {
		sliderState.KeyStep = 1
	}
	if !(fraction > 0) {
		fraction = 0
	}
	knobCenter := track.At(min(fraction, 1), 0.5)
	c.FillRect(track.Inset(-knobRadius, 0), 3, c.Border)
	c.FillRect(render.Rect{X: r.X, Y: track.Y, W: knobCenter.X - r.X, H: track.H}, 3, c.Weights)
	if state.IsHovered || state.IsPressed {
		c.FillCircle(knobCenter, knobRadius+4, c.Weights.MultiplyAlpha(0.18))
	}
	c.FillCircle(knobCenter, knobRadius, c.Background)
	c.StrokeCircle(knobCenter, knobRadius-1, 2.4, c.Weights)
	return sliderState
}

// DrawProgressBar draws a bar filled to fraction, from 0 to 1.
func (u *UI) DrawProgressBar(r render.Rect, fraction float64) {
	bar := render.NewCenteredRect(r.GetCenter(), r.W, 6)
	u.Canvas.FillRect(bar, 3, u.Canvas.Border)
	bar.W *= render.ClampValue(fraction, 0, 1)
	u.Canvas.FillRect(bar, 3, u.Canvas.Weights)
}
