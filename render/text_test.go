package render_test

import (
	"slices"
	"strings"
	"testing"

	"selforg/render"
	"selforg/render/rendertest"
)

var testStyle = render.TextStyle{Size: 16, Color: render.LightTheme.Foreground}

func TestDigitsHaveEqualWidth(t *testing.T) {
	if onesWidth, eightsWidth := testStyle.MeasureText("1.11"), testStyle.MeasureText("8.80"); onesWidth != eightsWidth {
		t.Errorf("digit widths are %g and %g, expected equal values", onesWidth, eightsWidth)
	}
}

func TestFormulaRendersScriptsColorsAndEscapedText(t *testing.T) {
	const userText = `a_{b} [weights:c] \`
	var list render.DisplayList
	formula := "[weights:w_{j}]^{2} " + render.Formula(render.EscapeMarkup(userText))
	list.BeginFrame(600, 60, 1, render.LightTheme).DrawFormula(render.NewPoint(0, 30), formula, testStyle)
	ops := list.Ops
	if !slices.Equal(rendertest.ListTexts(&list), []string{"w", "j", "2", " " + userText}) || ops[1].Color != render.LightTheme.Weights ||
		ops[1].A.Y <= ops[0].A.Y || ops[2].A.Y >= ops[0].A.Y || ops[2].Radius >= 16 {
		t.Errorf("unexpected text, color, baseline or size in ops %+v", ops)
	}
}

func TestWrappedAndElidedTextFitsWidth(t *testing.T) {
	for _, text := range []string{"The knot opens into an even grid.", "自组织特征映射把高维输入映射到平面", strings.Repeat("w", 5000)} {
		lines := testStyle.WrapText(text, 120)
		for _, line := range append(lines, testStyle.ElideText(text, 120)) {
			if width := testStyle.MeasureText(line); width > 120 || width == 0 {
				t.Errorf("line %q has width %g, expected a value in (0, 120]", line, width)
			}
		}
		joinedText := strings.Join(lines, "")
		if len(lines) > 1 && strings.ReplaceAll(joinedText, " ", "") != strings.ReplaceAll(text, " ", "") {
			t.Errorf("WrapText(%q) dropped characters: %q", text, lines)
		}
	}
}

func TestLayoutCheckDetectsEachErrorKind(t *testing.T) {
	var list render.DisplayList
	c := list.BeginFrame(200, 200, 1, render.LightTheme)
	c.DrawText(render.NewPoint(180, 10), "clipped", testStyle)
	c.DrawText(render.NewPoint(0, 40), "one", testStyle)
	c.DrawText(render.NewPoint(10, 44), "other", testStyle)
	c.DrawText(render.NewPoint(0, 80), "small", testStyle.WithSize(9))
	c.DrawText(render.NewPoint(0, 110), "x = NaN", testStyle)
	c.DrawText(render.NewPoint(0, 140), "🙂", testStyle)
	c.DrawText(render.NewPoint(0, 170), "‖x‖ ∧ ∝ ⌊ 学", testStyle)
	if layoutErrors := rendertest.FindLayoutErrors(&list, 15); len(layoutErrors) != 5 {
		t.Errorf("actual errors %q, expected 5", layoutErrors)
	}
}
