package render

// GetLatticeColor returns the tint of the lattice position (u, v), from (0, 0) at the top left to (1, 1). It is saturated: fade or
// shade it for display.
func GetLatticeColor(u, v float64) Color {
	top := newHexColor(0x2F9FE6).MixWith(newHexColor(0x3CCB8A), u)
	bottom := newHexColor(0x9A5FE0).MixWith(newHexColor(0xFFC533), u)
	return top.MixWith(bottom, v)
}
