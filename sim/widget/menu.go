package widget

import (
	"math"
	"slices"

	"selforg/render"
)

// MenuItem is a menu entry. An item with a nil OnSelect is a heading.
type MenuItem struct {
	Label         string
	Shortcut      string
	IsChecked     bool
	KeepsMenuOpen bool
	OnSelect      func()
}

type menuState struct {
	id               string // of the button whose menu is open
	anchor           render.Rect
	items            []MenuItem
	highlightedIndex int // selected with the arrow keys, or −1
}

// DrawMenuButton draws a plain button that opens a menu.
func (u *UI) DrawMenuButton(id string, r render.Rect, label, tooltip string, listItems func() []MenuItem) {
	buttonStyle := ButtonPlain
	if u.menu.id == id {
		buttonStyle = ButtonSelected
	}
	u.updateMenu(id, r, u.DrawButton(id, r, label, buttonStyle, tooltip), listItems)
}

// DrawDropdown draws a box that displays label and opens a menu when clicked.
func (u *UI) DrawDropdown(id string, r render.Rect, label, tooltip string, listItems func() []MenuItem) {
	c, state, fill := u.Canvas, u.RegisterControl(id, r, tooltip), u.Canvas.Background
	if state.IsHovered {
		fill = c.Panel
	}
	c.DrawCard(r, 7, fill)
	arrowCenter, style := r.At(1, 0.5).Shift(-16, 0), u.GetTextStyle().WithMedium()
	c.DrawPath([]render.Point{arrowCenter.Shift(-4.5, -2), arrowCenter.Shift(0, 2.5), arrowCenter.Shift(4.5, -2)}, 1.6, c.Muted)
	c.DrawLabel(r.Inset(11, 0), style.ElideText(label, r.W-38), style)
	u.updateMenu(id, r, state.WasClicked, listItems)
}

func (u *UI) updateMenu(id string, r render.Rect, wasClicked bool, listItems func() []MenuItem) {
	if wasClicked {
		u.menu = menuState{id: id, highlightedIndex: -1}
	}
	if u.menu.id == id {
		u.menu.anchor, u.menu.items = r, listItems()
	}
}

const menuItemHeight = 29

func (u *UI) drawMenu() {
	m := &u.menu
	if len(m.items) == 0 {
		m.id = ""
		return
	}
	u.layer, u.nextTopLayer = layerPopup, layerPopup
	bounds, rowCount := u.computeMenuBounds()
	u.drawShadowedCard(bounds)
	if u.AcceptsInput() && (u.ConsumeKey(KeyEscape) || u.Input.WasPressed && !u.IsPointerOver(bounds)) {
		m.id = ""
	}
	u.handleMenuKeys()
	columnCount := (len(m.items) + rowCount - 1) / rowCount
	for i, item := range m.items {
		r := bounds.Inset(6, 6).GetCell(i%rowCount*columnCount+i/rowCount, columnCount, rowCount, 0, 0)
		if u.drawMenuItem(item, r, i == m.highlightedIndex) {
			if !item.KeepsMenuOpen {
				m.id = ""
			}
			item.OnSelect()
		}
	}
}

// computeMenuBounds positions the menu below its button, or above it if it does not fit below. It adds columns until the items
// fit vertically.
func (u *UI) computeMenuBounds() (bounds render.Rect, rowCount int) {
	m := &u.menu
	heightBelow, heightAbove := u.WindowBounds.H-m.anchor.GetBottom()-20, m.anchor.Y-20
	itemCount := float64(len(m.items))
	columnCount := math.Ceil(itemCount / max(1, math.Floor(max(heightBelow, heightAbove)/menuItemHeight)))
	rowCount = int(math.Ceil(itemCount / columnCount))
	width := 0.0
	for _, item := range m.items {
		width = max(width, u.GetTextStyle().MeasureText(item.Label)+u.GetSmallStyle().MeasureText(item.Shortcut)*1.3)
	}
	bounds = render.Rect{X: m.anchor.X, Y: m.anchor.GetBottom() + 4, H: float64(rowCount)*menuItemHeight + 12}
	bounds.W = min(u.WindowBounds.W-16, max(m.anchor.W, columnCount*min(width+52, 420)+12))
	bounds.X = min(bounds.X, u.WindowBounds.W-8-bounds.W)
	if bounds.H-12 > heightBelow {
		bounds.Y = m.anchor.Y - 4 - bounds.H
	}
	return bounds, rowCount
}

func (u *UI) handleMenuKeys() {
	m := &u.menu
	for key, step := range map[Key]int{KeyDown: 1, KeyTab: 1, KeyUp: len(m.items) - 1} {
		if !u.AcceptsInput() || !u.ConsumeKey(key) ||
			!slices.ContainsFunc(m.items, func(item MenuItem) bool { return item.OnSelect != nil }) {
			continue
		}
		if m.highlightedIndex < 0 && key == KeyUp {
			m.highlightedIndex = 0
		}
		for m.highlightedIndex = (m.highlightedIndex + step) % len(m.items); m.items[m.highlightedIndex].OnSelect == nil; {
			m.highlightedIndex = (m.highlightedIndex + step) % len(m.items)
		}
	}
}

func (u *UI) drawMenuItem(item MenuItem, r render.Rect, isHighlighted bool) bool {
	c := u.Canvas
	if item.OnSelect == nil {
		c.DrawLabel(r.Inset(10, 0), u.GetSmallStyle().WithMedium().ElideText(item.Label, r.W-20), u.GetSmallStyle().WithMedium())
		return false
	}
	state := u.RegisterControl("menu/"+item.Label, r, "")
	if state.IsHovered || isHighlighted {
		c.FillRect(r, 6, c.Inactive)
	}
	if checkMarkBounds := r.CutLeft(28); item.IsChecked {
		u.drawCheckMark(checkMarkBounds.GetCenter(), c.Weights)
	}
	r.CutRight(10)
	r.CutRight(c.DrawLabel(r, item.Shortcut, u.GetSmallStyle().AlignRight()))
	c.DrawLabel(r, u.GetTextStyle().ElideText(item.Label, r.W), u.GetTextStyle())
	return state.WasClicked || isHighlighted && u.AcceptsInput() && (u.ConsumeKey(KeyEnter) || u.ConsumeKey(KeySpace))
}
