package render

// Color is an sRGB color with straight (not premultiplied) alpha.
type Color struct{ R, G, B, A uint8 }

func newHexColor(rgb uint32) Color { return Color{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255} }

// White is the color of text on a filled button, in every theme.
var White = newHexColor(0xFFFFFF)

// MultiplyAlpha returns c with its alpha multiplied by factor, clamped to [0, 1].
func (c Color) MultiplyAlpha(factor float64) Color {
	c.A = uint8(float64(c.A)*ClampValue(factor, 0, 1) + 0.5)
	return c
}

// MixWith interpolates linearly from c (t = 0) to d (t = 1).
func (c Color) MixWith(d Color, t float64) Color {
	t = ClampValue(t, 0, 1)
	mixChannel := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*t + 0.5) }
	return Color{mixChannel(c.R, d.R), mixChannel(c.G, d.G), mixChannel(c.B, d.B), mixChannel(c.A, d.A)}
}

// Theme maps semantic roles to colors. Each role has the same meaning in every scene.
type Theme struct {
	Name string

	Background Color // background of the scene view
	Panel      Color // background of the formula bar and of the window around the scene view
	Inactive   Color // a pixel that is off; a slider's track
	Border     Color // grid lines and borders
	Muted      Color // secondary text
	Foreground Color // text

	Data       Color
	Weights    Color
	Sample     Color // the current input
	Winner     Color
	WinnerText Color // Winner with enough contrast for text
	Truth      Color // ground truth; success
	Inhibition Color // inhibition; reset; failure

	// Series distinguishes classes or compared runs. Always combine these colors with a marker shape or a label.
	Series [10]Color
}

// LightTheme is the default theme.
var LightTheme = &Theme{
	Name:       "light",
	Background: newHexColor(0xFFFFFF),
	Panel:      newHexColor(0xF4F6F8),
	Inactive:   newHexColor(0xE9EDF1),
	Border:     newHexColor(0xDDE3E9),
	Muted:      newHexColor(0x5B6878),
	Foreground: newHexColor(0x17202A),
	Data:       newHexColor(0xA7B1BC),
	Weights:    newHexColor(0x0072B2),
	Sample:     newHexColor(0xD55E00),
	Winner:     newHexColor(0xE69F00),
	WinnerText: newHexColor(0x9A6A00),
	Truth:      newHexColor(0x009E73),
	Inhibition: newHexColor(0xB4528F),
	Series: [...]Color{
		newHexColor(0x7A5AC8), newHexColor(0x1FA6B8), newHexColor(0x8C6239), newHexColor(0x7A9A1E), newHexColor(0xE0668C),
		newHexColor(0x3B4A9C), newHexColor(0xB3262E), newHexColor(0x2F6B4F), newHexColor(0xB59A5B), newHexColor(0x6B7785),
	},
}

// DarkTheme has the hues of LightTheme, lightened for a dark background.
var DarkTheme = &Theme{
	Name:       "dark",
	Background: newHexColor(0x12181F),
	Panel:      newHexColor(0x1C242E),
	Inactive:   newHexColor(0x28323E),
	Border:     newHexColor(0x333F4D),
	Muted:      newHexColor(0xA0ADBC),
	Foreground: newHexColor(0xEEF2F6),
	Data:       newHexColor(0x5F6C7B),
	Weights:    newHexColor(0x4AA8E8),
	Sample:     newHexColor(0xF2782A),
	Winner:     newHexColor(0xF5BE3C),
	WinnerText: newHexColor(0xF5BE3C),
	Truth:      newHexColor(0x2CC79B),
	Inhibition: newHexColor(0xDD83BC),
	Series: [...]Color{
		newHexColor(0xAD94F0), newHexColor(0x5AD3E0), newHexColor(0xC79A6B), newHexColor(0xB0CE55), newHexColor(0xF59AB5),
		newHexColor(0x7F8FE6), newHexColor(0xEA6268), newHexColor(0x6DB08F), newHexColor(0xE0CB94), newHexColor(0x9AA7B6),
	},
}

// ListColors returns every color of the theme.
func (t *Theme) ListColors() []Color {
	roleColors := []Color{
		t.Background, t.Panel, t.Inactive, t.Border, t.Muted, t.Foreground, t.Data, t.Weights, t.Sample, t.Winner,
		t.WinnerText, t.Truth, t.Inhibition,
	}
	return append(roleColors, t.Series[:]...)
}

// GetTextColorOn returns Foreground or Background, whichever contrasts more with fill.
func (t *Theme) GetTextColorOn(fill Color) Color {
	const lumaThreshold = 140 // of 255; selects white on Sample and dark text on Winner
	if (fill.computeLuma() > lumaThreshold) == (t.Background.computeLuma() > lumaThreshold) {
		return t.Foreground
	}
	return t.Background
}

func (c Color) computeLuma() int { return (299*int(c.R) + 587*int(c.G) + 114*int(c.B)) / 1000 }

// GetSeriesColor returns the color of class or run i.
func (t *Theme) GetSeriesColor(i int) Color { return t.Series[i%len(t.Series)] }

// GetThemeByName returns DarkTheme for "dark" and LightTheme for any other name.
func GetThemeByName(name string) *Theme {
	if name == DarkTheme.Name {
		return DarkTheme
	}
	return LightTheme
}

var viridisStops = [...]uint32{
	0x440154, 0x48186A, 0x472D7B, 0x424086, 0x3B528B, 0x33638D, 0x2C728E, 0x26828E, 0x21918C,
	0x1FA088, 0x28AE80, 0x3FBC73, 0x5EC962, 0x84D44B, 0xADDC30, 0xD8E219, 0xFDE725,
}

// ViridisLevelCount is the number of colors of GetViridisColor. It is small enough for a GIF palette to hold all of them.
const ViridisLevelCount = 64

// GetViridisColor returns the heat-map color for t in [0, 1].
func GetViridisColor(t float64) Color {
	level := 0
	if t > 0 {
		level = int(min(t, 1)*(ViridisLevelCount-1) + 0.5)
	}
	position := float64(level) / (ViridisLevelCount - 1) * float64(len(viridisStops)-1)
	i := min(int(position), len(viridisStops)-2)
	return newHexColor(viridisStops[i]).MixWith(newHexColor(viridisStops[i+1]), position-float64(i))
}

// EmphasizeColor returns a copy of t in which the colors of all marks except color are faded toward the background. It returns
// t if color is not the color of a mark.
func (t *Theme) EmphasizeColor(color Color) *Theme {
	if color == t.WinnerText {
		color = t.Winner
	}
	faded, isMarkColor := *t, false
	markColors := []*Color{&faded.Data, &faded.Weights, &faded.Sample, &faded.Winner, &faded.Truth, &faded.Inhibition}
	for i := range faded.Series {
		markColors = append(markColors, &faded.Series[i])
	}
	for _, markColor := range markColors {
		if *markColor == color {
			isMarkColor = true
		} else {
			*markColor = markColor.MixWith(t.Background, 0.75)
		}
	}
	if !isMarkColor {
		return t
	}
	return &faded
}
