package systemfonts

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"selforg/render"
	"selforg/render/rendertest"
)

// The test font is installed for the user, so the result is the same whichever other fonts the machine has.
func TestInstalledFontDrawsOnlyWhatEmbeddedFontsLack(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("XDG_DATA_HOME applies only to Linux")
	}
	dataDirectory, cacheDirectory := t.TempDir(), t.TempDir()
	t.Setenv("XDG_DATA_HOME", dataDirectory)
	t.Setenv("XDG_CACHE_HOME", cacheDirectory)
	if err := os.CopyFS(filepath.Join(dataDirectory, "fonts"), os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	render.SetFallbackFonts(FindFace)
	var list render.DisplayList
	c, style := list.BeginFrame(400, 100, 1, render.LightTheme), render.TextStyle{Size: 15, Color: render.White}

	c.DrawText(render.Point{}, "wᵢ ① 猫", style)
	if entries, _ := os.ReadDir(cacheDirectory); len(entries) > 0 {
		t.Error("text that the embedded fonts cover caused a scan of the installed fonts")
	}

	const installedText, unassignedRune = "いぬ ねこ 고양이 토끼 貓 雞 喆", '\u0378'
	c.DrawText(render.Point{}, installedText, style.WithBold())
	c.DrawText(render.Point{}, string(unassignedRune), style)
	if glyphCount := len(list.Ops[1].Text.Glyphs); glyphCount != 12 || string(list.MissingRunes) != string(unassignedRune) {
		t.Errorf("glyphCount = %d, MissingRunes = %q; expected 12 and %q", glyphCount, list.MissingRunes, unassignedRune)
	}
	if messages := rendertest.FindInvalidOutput(&list); len(messages) != 2 {
		t.Errorf("FindInvalidOutput returned %q, expected it to ignore installed fonts and report 2 texts", messages)
	}
}
