package widget

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	"unicode"

	"selforg/render"
	"selforg/sim/host/hosttest"
)

// fieldDriver operates one focused text field, whose caret starts at the end of its text.
type fieldDriver struct {
	ui          UI
	host        *hosttest.MemoryHost
	displayList render.DisplayList
	elapsedTime time.Duration
	text        string
	shownErr    error
}

var fieldBounds = render.Rect{X: 10, Y: 10, W: 300, H: 30}

func newFieldDriver(text, clipboardText string) *fieldDriver {
	d := &fieldDriver{host: hosttest.NewMemoryHost(), text: text}
	_ = d.host.WriteClipboardText(clipboardText)
	d.ui.Clipboard, d.ui.ShowError = d.host, func(err error) { d.shownErr = err }
	d.sendInputs(Input{})
	return d
}

func (d *fieldDriver) sendInputs(inputs ...Input) {
	for _, input := range inputs {
		d.elapsedTime += 100 * time.Millisecond
		input.ElapsedTime, input.Width, input.Height, input.Scale = d.elapsedTime, 400, 100, 1
		d.ui.BeginFrame(input, d.displayList.BeginFrame(400, 100, 1, render.LightTheme))
		if text, isChanged := d.ui.DrawTextField("field", fieldBounds, TextField{Text: d.text, CommitsOnKeystroke: true}); isChanged {
			d.text = text
		}
		d.ui.EndFrame()
	}
}

func (d *fieldDriver) readClipboard() string {
	text, _ := d.host.ReadClipboardText()
	return text
}

func newKeyInput(key Key) Input      { return Input{Keys: []Key{key}, Ctrl: key > 0} }
func newShiftKeyInput(key Key) Input { return Input{Keys: []Key{key}, Shift: true} }

// newPointerInput returns the held button at the end of prefix, in a field whose text starts with it.
func newPointerInput(prefix string, wasPressed bool) Input {
	x := fieldBounds.X + 7 + render.TextStyle{Size: 15}.MeasureText(prefix)
	return Input{Pointer: render.NewPoint(x, 25), IsButtonDown: true, WasPressed: wasPressed}
}

func TestFieldEditsItsSelection(t *testing.T) {
	const text = "rate 0.25 x\u0304"
	left, shiftLeft, cut, paste := newKeyInput(KeyLeft), newShiftKeyInput(KeyLeft), newKeyInput('x'), newKeyInput('v')
	shiftClick := newPointerInput("rate", true)
	shiftClick.Shift = true
	for name, test := range map[string]struct {
		inputs                          []Input
		expectedText, expectedClipboard string
	}{
		"copy all":               {[]Input{newKeyInput('a'), newKeyInput('c')}, text, text},
		"cut without selection":  {[]Input{cut}, text, "old"},
		"cut a grapheme":         {[]Input{shiftLeft, cut}, "rate 0.25 ", "x\u0304"},
		"delete a grapheme":      {[]Input{newKeyInput(KeyBackspace)}, "rate 0.25 ", "old"},
		"shrink the selection":   {[]Input{shiftLeft, shiftLeft, newShiftKeyInput(KeyRight), cut}, "rate 0.25 ", "x\u0304"},
		"collapse the selection": {[]Input{shiftLeft, shiftLeft, left, paste}, "rate 0.25old x\u0304", "old"},
		"paste over selection":   {[]Input{left, newShiftKeyInput(KeyHome), paste}, "oldx\u0304", "old"},
		"type over selection":    {[]Input{shiftLeft, {Text: "y"}, {Text: " "}}, "rate 0.25 y ", "old"},
		"delete the selection":   {[]Input{newKeyInput(KeyHome), newShiftKeyInput(KeyEnd), newKeyInput(KeyDelete)}, "", "old"},
		"drag": {
			[]Input{newPointerInput("rate 0", true), newPointerInput("ra", false), {}, cut}, "ra.25 x\u0304", "te 0",
		},
		"shift-click": {[]Input{shiftClick, cut}, "rate", " 0.25 x\u0304"},
		"double click": {
			[]Input{newPointerInput("rate 0.", true), newPointerInput("rate 0.", true), newPointerInput("rate 0.", false), cut},
			"rate  x\u0304", "0.25",
		},
	} {
		d := newFieldDriver(text, "old")
		d.sendInputs(test.inputs...)
		if d.text != test.expectedText || d.readClipboard() != test.expectedClipboard || d.shownErr != nil {
			t.Errorf("%s: text = %q, clipboard = %q (error %v), expected %q and %q",
				name, d.text, d.readClipboard(), d.shownErr, test.expectedText, test.expectedClipboard)
		}
	}
}

func TestPastedCellsBecomeOneLine(t *testing.T) {
	d := newFieldDriver("", "0.5\t1\r\n2\r\n")
	if d.sendInputs(newKeyInput('v')); d.text != "0.5 1 2" {
		t.Errorf("text = %q, expected %q", d.text, "0.5 1 2")
	}
}

func TestFailedCutAndOversizedPasteKeepText(t *testing.T) {
	for _, key := range []Key{'x', 'v'} {
		d := newFieldDriver("title", strings.Repeat("x", 4097))
		d.host.WriteErr = errors.New("injected")
		if d.sendInputs(newKeyInput('a'), newKeyInput(key)); d.text != "title" || d.shownErr == nil {
			t.Errorf("Ctrl+%c: text = %.20q, error %v; expected unchanged text and an error", key, d.text, d.shownErr)
		}
	}
}

func TestCutThenPasteRestoresTextAfterRandomEditing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	keys := []Key{KeyLeft, KeyRight, KeyHome, KeyEnd, KeyBackspace, KeyDelete, 'a', 'c'}
	d := newFieldDriver("", "")
	for range 2000 {
		d.sendInputs([]Input{
			{Text: []string{"ab", "猫 ", "\u0304", "\t0.5"}[random.IntN(4)]},
			{Keys: []Key{keys[random.IntN(len(keys))]}, Shift: random.IntN(2) == 0},
			{Pointer: render.NewPoint(10+random.Float64()*100, 25), IsButtonDown: true, WasPressed: random.IntN(2) == 0},
		}[random.IntN(3)])
		expected := d.text
		if random.IntN(4) == 0 {
			_ = d.host.WriteClipboardText("")
			d.sendInputs(newKeyInput('x'), newKeyInput('v'))
		}
		if d.text != expected || strings.ContainsFunc(d.text, unicode.IsControl) {
			t.Fatalf("text = %q, expected %q without control characters", d.text, expected)
		}
	}
}

func TestScrollDistanceIsInPointsAtEveryCanvasScale(t *testing.T) {
	const deviceScale, distancePoints = 2, 30
	for _, canvasScale := range []float64{2, 1.25} {
		var ui UI
		var list render.DisplayList
		var contentTop float64
		for _, wheelDelta := range []float64{0, -float64(distancePoints) / WheelNotchDistance} {
			input := Input{Width: 400, Height: 400, Scale: deviceScale, WheelDelta: wheelDelta, Pointer: render.NewPoint(5, 5)}
			ui.BeginFrame(input, list.BeginFrame(400, 400, canvasScale, render.LightTheme))
			ui.DrawScrollArea("area", ui.WindowBounds, func(r *render.Rect) { contentTop = ui.Canvas.ToPixels(r.CutTop(1000).At(0, 0)).Y })
		}
		if math.Abs(contentTop+deviceScale*distancePoints) > 1e-6 {
			t.Errorf("canvasScale %g: contentTop = %g pixels, expected %d", canvasScale, contentTop, -deviceScale*distancePoints)
		}
	}
}
