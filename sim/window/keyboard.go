package window

import (
	"strings"
	"time"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"golang.org/x/text/width"

	"selforg/sim/widget"
)

var keyMap = map[ebiten.Key]widget.Key{
	ebiten.KeySpace:       widget.KeySpace,
	ebiten.KeyEnter:       widget.KeyEnter,
	ebiten.KeyNumpadEnter: widget.KeyEnter,
	ebiten.KeyEscape:      widget.KeyEscape,
	ebiten.KeyTab:         widget.KeyTab,
	ebiten.KeyBackspace:   widget.KeyBackspace,
	ebiten.KeyDelete:      widget.KeyDelete,
	ebiten.KeyArrowLeft:   widget.KeyLeft,
	ebiten.KeyArrowRight:  widget.KeyRight,
	ebiten.KeyArrowUp:     widget.KeyUp,
	ebiten.KeyArrowDown:   widget.KeyDown,
	ebiten.KeyHome:        widget.KeyHome,
	ebiten.KeyEnd:         widget.KeyEnd,
	ebiten.KeyPageUp:      widget.KeyPageUp,
	ebiten.KeyPageDown:    widget.KeyPageDown,
	ebiten.KeyF5:          widget.KeyF5,
}

func isRepeatable(key widget.Key) bool {
	return key == widget.KeyLeft || key == widget.KeyRight || key == widget.KeyBackspace || key == widget.KeyDelete || key == widget.KeyTab
}

// findShortcutLetter returns the lowercase Latin letter for which key stands in shortcuts, or 0. On a Latin layout that is the
// letter which getKeyName gives; on any other, such as Russian, it is the letter at that position of the US layout.
func findShortcutLetter(key ebiten.Key, getKeyName func(ebiten.Key) string) rune {
	parseLetter := func(name string) rune {
		if name = strings.ToLower(name); len(name) == 1 && unicode.IsLetter(rune(name[0])) {
			return rune(name[0])
		}
		return 0
	}
	if isLatinLayout := parseLetter(getKeyName(ebiten.KeyA)) != 0; isLatinLayout {
		return parseLetter(getKeyName(key))
	}
	return parseLetter(key.String())
}

// filterShortcutSymbols returns the digits and symbols of typedText, with full-width forms such as ？ converted to ASCII. It drops
// letters: an input method withholds them and commits them later, so shortcuts take them from key presses.
func filterShortcutSymbols(typedText string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return -1
		}
		return r
	}, width.Fold.String(typedText))
}

// keyboard generates key repeats from elapsed time, because frame durations vary.
type keyboard struct {
	isRepeating    bool
	repeatingKey   ebiten.Key
	nextRepeatTime time.Duration
}

// readKeys sets the modifiers, keys and text of in. Unless isEditing a text field, the text holds the characters of shortcuts.
func (k *keyboard) readKeys(in *widget.Input, isEditing bool) {
	const repeatDelay, repeatInterval = 400 * time.Millisecond, 50 * time.Millisecond
	isAltPressed := ebiten.IsKeyPressed(ebiten.KeyAlt)
	in.Shift = ebiten.IsKeyPressed(ebiten.KeyShift)
	in.Ctrl = (ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyMeta)) && !isAltPressed
	in.Text = string(ebiten.AppendInputChars(nil))
	if !isEditing {
		in.Text = filterShortcutSymbols(in.Text)
	}
	addKeyPress := func(pressedKey ebiten.Key) (canRepeat bool) {
		if key, isMapped := keyMap[pressedKey]; isMapped {
			in.Keys = append(in.Keys, key)
			return isRepeatable(key)
		}
		switch letter := findShortcutLetter(pressedKey, ebiten.KeyName); {
		case letter == 0 || isAltPressed:
		case in.Ctrl:
			in.Keys = append(in.Keys, widget.Key(letter))
		case !isEditing:
			in.Text += string(letter)
			return letter == 'e' // the only letter whose shortcut steps through a run
		}
		return false
	}
	for _, pressedKey := range inpututil.AppendJustPressedKeys(nil) {
		if addKeyPress(pressedKey) {
			k.isRepeating, k.repeatingKey, k.nextRepeatTime = true, pressedKey, in.ElapsedTime+repeatDelay
		}
	}
	k.isRepeating = k.isRepeating && ebiten.IsKeyPressed(k.repeatingKey)
	if k.isRepeating && in.ElapsedTime >= k.nextRepeatTime {
		k.isRepeating, k.nextRepeatTime = addKeyPress(k.repeatingKey), in.ElapsedTime+repeatInterval
	}
}
