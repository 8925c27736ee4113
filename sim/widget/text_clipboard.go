package widget

import (
	"unicode/utf8"

	"selforg/internal/i18n"
)

// maxPastedTextLength is the greatest number of characters that a text field may hold after a paste.
const maxPastedTextLength = 4096

// applyClipboardKeys handles Ctrl+C, Ctrl+X and Ctrl+V. After an error the text is unchanged.
func (u *UI) applyClipboardKeys(e *textEditor) {
	var err error
	switch {
	case u.Clipboard == nil:
	case u.ConsumeKey('c'):
		err = u.copySelection(e)
	case u.ConsumeKey('x'):
		err = u.copySelection(e)
		if err == nil {
			e.replaceSelection(nil)
		}
	case u.ConsumeKey('v'):
		err = u.pasteText(e)
	}
	if err != nil {
		u.ShowError(err)
	}
}

func (u *UI) copySelection(e *textEditor) error {
	startIndex, endIndex := e.getSelection()
	if startIndex == endIndex {
		return nil
	}
	return u.Clipboard.WriteClipboardText(string(e.text[startIndex:endIndex]))
}

func (u *UI) pasteText(e *textEditor) error {
	text, err := u.Clipboard.ReadClipboardText()
	if err != nil {
		return err
	}
	startIndex, endIndex := e.getSelection()
	if length := len(e.text) - (endIndex - startIndex) + utf8.RuneCountInString(text); length > maxPastedTextLength {
		return i18n.Errorf("the pasted text would make %d characters, and a field holds at most %d", length, maxPastedTextLength)
	}
	if runes := sanitizeFieldText(text); len(runes) > 0 {
		e.replaceSelection(runes)
	}
	return nil
}
