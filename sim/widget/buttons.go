package widget

import (
	"math"
	"strconv"

	"selforg/render"
)

// ButtonStyle is the appearance of a button.
type ButtonStyle uint8

// The button styles.
const (
	ButtonPlain    ButtonStyle = iota // text only; filled on hover
	ButtonOutlined                    // with a border
	ButtonPrimary                     // filled; the default action
	ButtonLink                        // colored, left-aligned text
	ButtonSelected                    // ButtonPlain in its toggled state
	ButtonDisabled
)

// MeasureButton returns the preferred width of a button with the given label.
func (u *UI) MeasureButton(label string) float64 {
	return math.Ceil(u.GetTextStyle().WithMedium().MeasureText(label)) + 22
}

// DrawButton draws a button and reports whether it was clicked.
func (u *UI) DrawButton(id string, r render.Rect, label string, buttonStyle ButtonStyle, tooltip string) bool {
	c, style := u.Canvas, u.GetTextStyle().WithMedium().AlignCenter()
	if buttonStyle == ButtonDisabled {
		c.DrawLabel(r, label, style.WithColor(c.Data))
		return false
	}
	state, fill := u.RegisterControl(id, r, tooltip), c.Background
	if state.IsHovered {
		fill = c.Inactive
	}
	switch buttonStyle {
	case ButtonPrimary:
		style.Color = c.Background
		c.FillRect(r, 7, u.getHoverColor(c.Weights, state))
	case ButtonOutlined:
		c.DrawCard(r, 7, fill)
	case ButtonLink:
		style.Color, style.Alignment = u.getHoverColor(c.Weights, state), render.AlignLeft
	case ButtonSelected:
		style.Color = c.Weights
		c.FillRect(r, 7, fill.MixWith(c.Weights, 0.13))
	default:
		if state.IsHovered {
			c.FillRect(r, 7, fill)
		}
	}
	c.DrawLabel(r, style.ElideText(label, r.W), style)
	return state.WasClicked
}

func (u *UI) getHoverColor(color render.Color, state ControlState) render.Color {
	if state.IsHovered {
		return color.MixWith(u.Canvas.Foreground, 0.18)
	}
	return color
}

// Icon identifies the image on an icon button.
type Icon uint8

// The icons.
const (
	IconPlay Icon = iota
	IconPause
	IconBack
	IconSkipBack
	IconClose
	IconContrast
	IconUndo
	IconRedo
)

// DrawIconButton draws a button with an icon and reports whether it was clicked. IconPlay and IconPause have a circular
// background.
func (u *UI) DrawIconButton(id string, r render.Rect, icon Icon, tooltip string) bool {
	c, state, center, color := u.Canvas, u.RegisterControl(id, r, tooltip), r.GetCenter(), u.Canvas.Foreground
	if icon == IconPlay || icon == IconPause {
		c.FillCircle(center, min(r.W, r.H)/2, u.getHoverColor(c.Weights, state))
		color = c.Background
	} else if state.IsHovered {
		c.FillRect(r, 7, c.Inactive)
	}
	switch icon {
	case IconPlay:
		c.FillPolygon([]render.Point{center.Shift(-5, -8), center.Shift(9, 0), center.Shift(-5, 8)}, color)
	case IconPause:
		c.FillRect(render.NewCenteredRect(center.Shift(-4, 0), 4.5, 15), 1, color)
		c.FillRect(render.NewCenteredRect(center.Shift(4, 0), 4.5, 15), 1, color)
	case IconBack:
		c.DrawPath([]render.Point{center.Shift(3, -6), center.Shift(-3, 0), center.Shift(3, 6)}, 2.2, color)
	case IconSkipBack:
		c.FillPolygon([]render.Point{center.Shift(7, -7), center.Shift(-4, 0), center.Shift(7, 7)}, color)
		c.FillRect(render.NewCenteredRect(center.Shift(-6, 0), 2.5, 14), 0, color)
	case IconClose:
		c.DrawPath([]render.Point{center.Shift(-5, -5), center.Shift(5, 5), center, center.Shift(5, -5), center.Shift(-5, 5)}, 1.8, c.Muted)
	case IconContrast:
		c.StrokeCircle(center, 7, 1.6, color)
		c.FillPolygon(render.NewArcPath(center, 7, math.Pi/2, 3*math.Pi/2), color)
	case IconUndo, IconRedo:
		direction := map[Icon]float64{IconUndo: 1, IconRedo: -1}[icon]
		arc := render.NewArcPath(center.Shift(2*direction, 1.5), 4.5, -math.Pi/2, -math.Pi/2+direction*math.Pi)
		c.DrawPath(append(append([]render.Point{center.Shift(-6*direction, -3)}, arc...), center.Shift(-3*direction, 6)), 1.7, color)
		c.DrawPath([]render.Point{center.Shift(-3*direction, -6.5), center.Shift(-6.5*direction, -3), center.Shift(-3*direction, 0.5)},
			1.7, color)
	}
	return state.WasClicked
}

// DrawSwitch draws a toggle switch with its label and reports whether it was clicked.
func (u *UI) DrawSwitch(id string, r render.Rect, label string, style render.TextStyle, isOn bool, tooltip string) bool {
	c, state := u.Canvas, u.RegisterControl(id, r, tooltip)
	track, color, knobFraction := render.NewCenteredRect(r.CutLeft(28).GetCenter(), 28, 16), c.Data, 0.28
	if isOn {
		color, knobFraction = c.Weights, 0.72
	}
	c.FillRect(track, 8, u.getHoverColor(color, state))
	c.FillCircle(track.At(knobFraction, 0.5), 6, c.Background)
	r.CutLeft(8)
	c.DrawLabel(r, style.ElideText(label, r.W), style)
	return state.WasClicked
}

// DrawCheckbox draws a checkbox with its label and reports whether it was clicked.
func (u *UI) DrawCheckbox(id string, r render.Rect, label string, isOn bool) bool {
	c, state := u.Canvas, u.RegisterControl(id, r, "")
	bounds := render.NewCenteredRect(r.CutLeft(18).GetCenter(), 16, 16)
	if isOn {
		c.FillRect(bounds, 4, u.getHoverColor(c.Weights, state))
		u.drawCheckMark(bounds.GetCenter(), c.Background)
	} else {
		c.StrokeRect(bounds, 4, 1.5, u.getHoverColor(c.Data, state))
	}
	r.CutLeft(6)
	c.DrawLabel(r, u.GetTextStyle().WithMedium().ElideText(label, r.W), u.GetTextStyle().WithMedium())
	return state.WasClicked
}

func (u *UI) drawCheckMark(position render.Point, color render.Color) {
	u.Canvas.DrawPath([]render.Point{position.Shift(-4, 0), position.Shift(-1, 3), position.Shift(4, -3.5)}, 1.8, color)
}

// DrawChoice draws labels as a segmented control if they fit in r, and as a dropdown otherwise. It calls onSelect with the index
// that the user selects.
func (u *UI) DrawChoice(id string, r render.Rect, labels []string, selectedIndex int, tooltip string, onSelect func(i int)) {
	style, freeWidth := u.GetSmallStyle().WithMedium().AlignCenter(), r.W-4
	for _, label := range labels {
		freeWidth -= style.MeasureText(label)
	}
	if freeWidth < 6*float64(len(labels)) {
		items, selectedLabel := make([]MenuItem, len(labels)), ""
		for i, label := range labels {
			items[i] = (MenuItem{Label: label, IsChecked: i == selectedIndex, OnSelect: func() { onSelect(i) }})
			if i == selectedIndex {
				selectedLabel = label
			}
		}
		u.DrawDropdown(id, r, selectedLabel, tooltip, func() []MenuItem { return items })
		return
	}
	u.Canvas.FillRect(r, 8, u.Canvas.Inactive)
	r = r.Inset(2, 2)
	for i, label := range labels {
		segment := r.CutLeft(style.MeasureText(label) + freeWidth/float64(len(labels)))
		state, color := u.RegisterControl(id+"/"+strconv.Itoa(i), segment, tooltip), u.Canvas.Muted
		if i == selectedIndex {
			u.Canvas.DrawCard(segment, 6, u.Canvas.Background)
		}
		if i == selectedIndex || state.IsHovered {
			color = u.Canvas.Foreground
		}
		u.Canvas.DrawLabel(segment, label, style.WithColor(color))
		if state.WasClicked && i != selectedIndex {
			onSelect(i)
		}
	}
}
