// Package dialogs implements the modal dialogs of the application.
package dialogs

import (
	"path/filepath"
	"slices"
	"unicode"
	"unicode/utf8"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
	"selforg/sim/document"
	"selforg/sim/host"
	"selforg/sim/jobs"
	"selforg/sim/storage"
	"selforg/sim/widget"
)

// Dialog is a modal dialog. Implementations are pointers, so that dialogs are comparable.
type Dialog interface {
	// DrawDialog draws one frame and handles its input. It reports whether the dialog stays open.
	DrawDialog(env *Environment) (isOpen bool)
}

// Environment is the part of the application that a dialog may use. A dialog must not keep it beyond the frame.
type Environment struct {
	UI       *widget.UI
	Host     host.Host
	Scenes   sceneview.Catalog
	Store    *storage.Store
	Jobs     *jobs.Queue
	Document *document.Document // the active document

	// ShowError shows err to the user. It ignores nil.
	ShowError func(err error)
	// ShowDialog replaces the open dialog; nil closes it.
	ShowDialog func(Dialog)
	// RequestFrame schedules another frame even if no input arrives.
	RequestFrame func()
}

// FindUnusedName returns fileName, with a numeric suffix if that name exists in the working directory.
func (env *Environment) FindUnusedName(fileName string) string {
	return filepath.Base(host.FindUnusedPath(env.Host, filepath.Join(env.Store.GetWorkingDirectory(), fileName)))
}

// drawButtonRow cuts a row from the bottom of r and draws Cancel and a default button. An empty confirmLabel omits the latter.
func drawButtonRow(u *widget.UI, r *render.Rect, confirmLabel string) (isConfirmed, isCanceled bool) {
	row := r.CutBottom(34)
	r.CutBottom(12)
	var confirmBounds render.Rect
	if confirmLabel != "" {
		confirmBounds = row.CutRight(max(96, u.MeasureButton(confirmLabel)+8))
		row.CutRight(8)
	}
	isCanceled = u.DrawButton("cancel", row.CutRight(96), i18n.Translate("Cancel"), widget.ButtonOutlined, "")
	if confirmLabel != "" {
		isConfirmed = u.DrawButton("confirm", confirmBounds, confirmLabel, widget.ButtonPrimary, "") ||
			u.AcceptsEnterKey() && u.ConsumeKey(widget.KeyEnter)
	}
	return isConfirmed, isCanceled
}

// FormatSentence capitalizes message and ends it with a period. A first word that is not only letters, such as a file name,
// keeps its case, and a message that ends outside Latin-1 gets no period.
func FormatSentence(message string) string {
	runes := []rune(message)
	wordLength := slices.IndexFunc(runes, func(r rune) bool { return !unicode.IsLetter(r) })
	if wordLength > 0 && runes[wordLength] == ' ' {
		runes[0] = unicode.ToUpper(runes[0])
	}
	if lastRune, _ := utf8.DecodeLastRuneInString(message); lastRune != '.' && lastRune < unicode.MaxLatin1 {
		runes = append(runes, '.')
	}
	return string(runes)
}
