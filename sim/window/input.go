package window

import (
	"io/fs"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"selforg/render"
	"selforg/sim/widget"
)

func (g *game) readInput() widget.Input {
	in := widget.Input{
		ElapsedTime: time.Since(g.startTime), Width: g.width, Height: g.height, Scale: g.scale,
		Pointer:      render.NewPoint(ebiten.CursorPositionF()),
		WasPressed:   inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft),
		IsButtonDown: ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) && !inpututil.IsMouseButtonJustReleased(ebiten.MouseButtonLeft),
	}
	_, wheelOffset := ebiten.Wheel()
	in.WheelDelta = convertToNotches(wheelOffset, runtime.GOOS)
	g.keyboard.readKeys(&in, !g.lastOutput.CaretBounds.IsEmpty())
	g.inputMethod.readText(&in, g.lastOutput.CaretBounds)
	if droppedFiles := ebiten.DroppedFiles(); droppedFiles != nil {
		entries, _ := fs.ReadDir(droppedFiles, ".") // an unreadable drop is treated as empty
		for _, entry := range entries {
			if file, ok := entry.(ebiten.AbsPather); ok {
				in.DroppedPaths = append(in.DroppedPaths, file.AbsPath())
			}
		}
	}
	return in
}

// convertToNotches converts an offset from ebiten.Wheel on the operating system goos to widget.Input.WheelDelta. On macOS its unit
// is 10 points of finger motion, or a line of that height; elsewhere it is a notch, of which a trackpad reports fractions.
func convertToNotches(wheelOffset float64, goos string) float64 {
	if goos == "darwin" {
		return wheelOffset * 10 / widget.WheelNotchDistance
	}
	return wheelOffset
}
