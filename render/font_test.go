package render

import (
	"math"
	"slices"
	"testing"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
)

var allWeights = []FontWeight{WeightRegular, WeightMedium, WeightBold}

// recordFallbackQueries installs a FaceFinder that returns face, and returns the runes for which it has been called.
func recordFallbackQueries(t *testing.T, face *font.Face) *[]rune {
	var queriedRunes []rune
	SetFallbackFonts(func(r rune, _ language.Script) *font.Face {
		queriedRunes = append(queriedRunes, r)
		return face
	})
	t.Cleanup(func() { SetFallbackFonts(nil) })
	return &queriedRunes
}

func TestEmbeddedTextDoesNotQueryFallbackFonts(t *testing.T) {
	queriedRunes := recordFallbackQueries(t, nil)
	for _, text := range []string{
		"①⑨⑳", "wᵢⱼ xₖ x₁ xᵣ wᵀx xⁿ eˣ βᵦ", "x\u0304 θ\u0302 x\u0303 x\u0307 x\u20D7 ȳ ẋ", "ℝ ℒ ‖x‖", "Nguyễn Thị Hường",
		"lǜ", "自组织\u00A0映射", " ",
	} {
		for _, weight := range allWeights {
			if shapedText := shapeText(text, weight); shapedText.NeedsFallbackFont {
				t.Errorf("the embedded fonts of weight %d lack %q of %q", weight, shapedText.MissingRunes, text)
			}
		}
	}
	shapeText("\n", WeightRegular)
	if len(*queriedRunes) > 0 {
		t.Errorf("fallback fonts were queried for %q, expected no query", *queriedRunes)
	}
}

func TestCombiningMarkIsCenteredAboveItsBase(t *testing.T) {
	for _, base := range []string{"x", "X", "θ", "μ", "∂", "x\u0304"} {
		for _, mark := range []string{"\u0302", "\u20D7"} {
			for _, weight := range allWeights {
				baseText, markedText := shapeText(base, weight), shapeText(base+mark, weight)
				markGlyph := markedText.Glyphs[len(markedText.Glyphs)-1]
				centerError := markGlyph.Offset.X + markGlyph.Bounds.GetCenter().X - baseText.Bounds.GetCenter().X
				gap := baseText.Bounds.Y - markGlyph.Offset.Y - markGlyph.Bounds.GetBottom()
				if widthChange := markedText.Width - baseText.Width; max(math.Abs(centerError), math.Abs(widthChange)) > 0.05 ||
					gap < 0.02 || gap > 0.15 {
					t.Errorf("%q: centerError = %.2f, gap = %.2f, widthChange = %.2f ems", base+mark, centerError, gap, widthChange)
				}
			}
		}
	}
}

func TestDisplayListHoldsDistinctMissingRunesOfOneFrame(t *testing.T) {
	recordFallbackQueries(t, interFaceLoaders[WeightBold]()) // a finder may return a face that lacks the rune
	var list DisplayList
	style := TextStyle{Size: 15, Color: White}
	c := list.BeginFrame(100, 100, 1, LightTheme)
	c.DrawText(Point{}, "貓 a 🙂\uFE0F 貓", style)
	c.DrawFormula(Point{}, "x_{ね}貓", style)
	style.MeasureText("雞")
	if expected := []rune("貓🙂ね"); !slices.Equal(list.MissingRunes, expected) {
		t.Errorf("MissingRunes = %q, expected %q", list.MissingRunes, expected)
	}
	if list.BeginFrame(100, 100, 1, LightTheme); list.MissingRunes != nil {
		t.Errorf("MissingRunes = %q after BeginFrame, expected none", list.MissingRunes)
	}
}

func TestGlyphWithoutOutlineDoesNotCount(t *testing.T) {
	if face := interFaceLoaders[WeightRegular](); hasOutline(face, ' ') || !hasOutline(face, 'x') {
		t.Error("hasOutline must be false for a space and true for x")
	}
}

func TestRightToLeftRunsAreReversed(t *testing.T) {
	text := []rune("aא1בbג") // one run per rune
	var textRuns []shaping.Input
	for i, r := range text {
		textRuns = append(textRuns, shaping.Input{Text: text, RunStart: i, RunEnd: i + 1, Direction: di.DirectionLTR})
		if r >= 'א' {
			textRuns[i].Direction = di.DirectionRTL
		}
	}
	sortRunsVisually(textRuns)
	var actual []int
	for _, textRun := range textRuns {
		actual = append(actual, textRun.RunStart)
	}
	if expected := []int{0, 3, 2, 1, 4, 5}; !slices.Equal(actual, expected) {
		t.Errorf("run order = %v, expected %v", actual, expected)
	}
}

func TestEmbeddedFontsAreKerned(t *testing.T) {
	for _, weight := range allWeights {
		if kerning := shapeText("Te", weight).Width - shapeText("T", weight).Width - shapeText("e", weight).Width; kerning > -0.05 {
			t.Errorf("weight %d: kerning of Te = %g ems, expected less than -0.05", weight, kerning)
		}
	}
}
