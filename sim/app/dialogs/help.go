package dialogs

import "selforg/internal/i18n"

// Help lists the keyboard shortcuts in two columns.
type Help struct{ Entries []HelpEntry }

// HelpEntry is one shortcut, in English.
type HelpEntry struct{ KeyLabel, Description string }

// DrawDialog implements Dialog. Typing "?" closes the dialog.
func (d *Help) DrawDialog(env *Environment) bool {
	u := env.UI
	rowCount := (len(d.Entries) + 1) / 2
	r, isClosed := u.DrawDialog(i18n.Translate("Keyboard shortcuts"), 700, float64(rowCount)*30+80)
	keyStyle := u.GetSmallStyle().WithMedium().WithColor(u.Canvas.Foreground).AlignCenter()
	for i, entry := range d.Entries {
		row := r.GetCell(i%rowCount*2+i/rowCount, 2, rowCount, 20, 4)
		keyLabel := entry.KeyLabel
		if keyLabel == "Space" { // the other labels are printed on the keys, and are not translated
			keyLabel = i18n.Translate("Space")
		}
		keyBounds := row.CutLeft(104)
		keyBounds.W = max(28, keyStyle.MeasureText(keyLabel)+16)
		u.Canvas.DrawCard(keyBounds, 5, u.Canvas.Panel)
		u.Canvas.DrawLabel(keyBounds, keyLabel, keyStyle)
		u.Canvas.DrawLabel(row, i18n.Translate(entry.Description), u.GetTextStyle())
	}
	return !isClosed && (!u.AcceptsInput() || u.Input.Text != "?")
}
