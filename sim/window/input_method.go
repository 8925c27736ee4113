package window

import (
	"image"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2/exp/textinput"

	"selforg/render"
	"selforg/sim/widget"
)

// inputMethod receives text from the system's input method while a field is being edited.
type inputMethod struct {
	textinput.Composer
	compositionText, committedText string
	isActive                       bool
}

// readText sets in.Text and in.Composing. An empty caretBounds means that no field is being edited, and ends the session.
func (c *inputMethod) readText(in *widget.Input, caretBounds render.Rect) {
	if caretBounds.IsEmpty() {
		if c.isActive {
			c.Cancel()
			c.isActive = false
		}
		if in.Text != "" && runtime.GOOS == "linux" {
			discardComposition()
		}
		return
	}
	c.OnNewSession = func() *textinput.SessionOptions {
		return &textinput.SessionOptions{
			CaretBounds: image.Rect(int(caretBounds.X), int(caretBounds.Y), int(caretBounds.GetRight()), int(caretBounds.GetBottom())),
		}
	}
	c.OnComposition = func(composition *textinput.Composition) { c.compositionText = composition.Text() }
	c.OnCommit = func(commit *textinput.Commit) { c.committedText += commit.Text() }
	c.isActive, c.committedText = true, ""
	handled, err := c.Update()
	if err != nil {
		return // without an input method, plain typing still works
	}
	if handled || c.committedText != "" {
		in.Text = c.committedText
	}
	in.CompositionText = c.compositionText
	if handled && (c.compositionText != "" || in.Text != "" && in.Text[0] >= 0x80) {
		in.Keys = nil // the input method consumed the keys to select a candidate
	}
}

// discardComposition closes the candidate window that an X11 input method opens for the letter of a shortcut. Ebiten resets the
// input method when a session starts after a canceled one.
func discardComposition() {
	composer := textinput.Composer{OnNewSession: func() *textinput.SessionOptions { return &textinput.SessionOptions{} }}
	for range 2 {
		_, _ = composer.Update() // an error means that there is no input method
		composer.Cancel()
	}
}
