package window

import (
	"math"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"selforg/sim/widget"
)

func TestShortcutLettersFollowLatinLayoutsAndPositionsOtherwise(t *testing.T) {
	keys := []ebiten.Key{ebiten.KeyA, ebiten.KeyW, ebiten.KeyZ, ebiten.KeySemicolon, ebiten.KeyDigit1}
	for layout, test := range map[string]struct {
		keyNames []string
		expected string
	}{
		"US":      {[]string{"a", "w", "z", ";", "1"}, "awz\x00\x00"},
		"French":  {[]string{"q", "z", "w", "m", "&"}, "qzwm\x00"},
		"Dvorak":  {[]string{"a", ",", ";", "s", "1"}, "a\x00\x00s\x00"},
		"Russian": {[]string{"ф", "ц", "я", "ж", "1"}, "awz\x00\x00"},
		"Hebrew":  {[]string{"ש", "'", "ז", "ף", "1"}, "awz\x00\x00"},
		"unnamed": {[]string{"", "", "", "", ""}, "awz\x00\x00"},
	} {
		getKeyName := func(key ebiten.Key) string { return test.keyNames[slices.Index(keys, key)] }
		var actual []rune
		for _, key := range keys {
			actual = append(actual, findShortcutLetter(key, getKeyName))
		}
		if string(actual) != test.expected {
			t.Errorf("%s: letters = %q, expected %q", layout, string(actual), test.expected)
		}
	}
}

func TestCommittedLettersTriggerNoShortcut(t *testing.T) {
	if actual := filterShortcutSymbols("dr的в？2"); actual != "?2" {
		t.Errorf("filterShortcutSymbols returned %q, expected %q", actual, "?2")
	}
}

func TestTrackpadScrollsByItsOwnDistance(t *testing.T) {
	// On macOS, Ebiten reports a finger motion of 120 points as 12.
	if distance := convertToNotches(12, "darwin") * widget.WheelNotchDistance; math.Abs(distance-120) > 1e-9 {
		t.Errorf("distance = %g points on macOS, expected 120", distance)
	}
	if notchCount := convertToNotches(0.25, "windows"); notchCount != 0.25 {
		t.Errorf("notchCount = %g on Windows, expected 0.25", notchCount)
	}
}
