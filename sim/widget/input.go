package widget

import (
	"time"

	"selforg/render"
)

// Key is a key code. Letters are lowercase runes, and are reported only with Ctrl.
type Key rune

// The keys that are not characters.
const (
	KeySpace Key = -1 - iota
	KeyEnter
	KeyEscape
	KeyTab
	KeyBackspace
	KeyDelete
	KeyLeft
	KeyRight
	KeyUp
	KeyDown
	KeyHome
	KeyEnd
	KeyPageUp
	KeyPageDown
	KeyF5
)

// WheelNotchDistance is how far one notch of Input.WheelDelta scrolls, in points.
const WheelNotchDistance = 56

// Input holds the input state and the events since the previous frame.
type Input struct {
	ElapsedTime   time.Duration // since the program started
	Width, Height int           // of the window, in pixels
	Scale         float64       // device pixels per point

	Pointer      render.Point // in pixels
	IsButtonDown bool         // the primary button is down
	WasPressed   bool         // the primary button went down; it may already be released
	WheelDelta   float64      // notches, fractional on a trackpad; up is positive

	Keys            []Key // pressed or repeating
	Shift, Ctrl     bool  // Ctrl is also the Command key
	Text            string
	CompositionText string // text that an input method has not yet committed

	DroppedPaths []string // paths of files
}
