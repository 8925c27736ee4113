package app

import (
	"strings"
	"testing"
)

func TestPastedCharacterWithoutGlyphIsNamedOnce(t *testing.T) {
	d := launchScene(t, "som", "")
	d.typeText("l")
	_ = d.host.WriteClipboardText("貓")
	d.pressKeys('v')
	d.assertTextVisible("U+8C93")
	d.dismissToast("missing-glyphs")
	d.pressKeys('v')
	d.assertTextVisible("貓貓")
	if strings.Contains(d.getVisibleText(), "U+8C93") {
		t.Error("the notice reappeared for the same character")
	}
	d.typeText("ね")
	d.assertTextVisible("U+306D")
}
