package app

import (
	"selforg/sim/app/dialogs"
	"selforg/sim/record"
)

// reportMissingRunes shows a toast that names the characters drawn as boxes in this frame, unless all have been reported before.
func (a *App) reportMissingRunes() {
	previousCount := len(a.reportedMissingRunes)
	for _, r := range a.displayList.MissingRunes {
		a.reportedMissingRunes[r] = true
	}
	if len(a.reportedMissingRunes) > previousCount {
		notice := record.FormatMissingGlyphNotice(a.displayList.MissingRunes)
		a.showToast(&toast{topic: "missing-glyphs", text: dialogs.FormatSentence(notice)})
	}
}
