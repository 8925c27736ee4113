// Package window connects the application to the desktop's display, keyboard and mouse. It is the only importer of Ebiten.
package window

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"selforg/render/raster"
	"selforg/sim/app"
)

// ErrNoDisplay reports that no display is available for a window.
var ErrNoDisplay = errors.New("there is no display to open a window on")

// CheckDisplay returns ErrNoDisplay unless a window can be opened.
func CheckDisplay() error {
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "" || ebiten.Monitor() == nil {
		return ErrNoDisplay
	}
	return nil
}

// RunApp shows application until the window is closed or ctx is canceled. CheckDisplay must have succeeded; statistics may be
// nil.
func RunApp(ctx context.Context, application *app.App, statistics *FrameStatistics) error {
	width, height := application.GetPreferences().WindowWidth, application.GetPreferences().WindowHeight
	if width <= 0 || height <= 0 {
		width, height = 1440, 860
	}
	screenWidth, screenHeight := ebiten.Monitor().Size()
	const decorationHeight = 64 // for the title bar and the task bar
	ebiten.SetWindowSize(min(width, screenWidth), min(height, screenHeight-decorationHeight))
	ebiten.SetWindowSizeLimits(640, 400, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowTitle("Selforg")
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetWindowIcon([]image.Image{app.DrawIcon(32), app.DrawIcon(128)})
	ebiten.SetTPS(ebiten.SyncWithFPS) // otherwise a slow Update is repeated before anything is drawn
	ebiten.SetScreenClearedEveryFrame(false)

	g := &game{
		ctx: ctx, app: application, statistics: statistics, startTime: time.Now(), idleTimer: time.AfterFunc(time.Hour, scheduleFrame),
	}
	defer g.idleTimer.Stop()
	defer context.AfterFunc(ctx, scheduleFrame)()
	err := ebiten.RunGameWithOptions(g, &ebiten.RunGameOptions{X11ClassName: "Selforg", X11InstanceName: "selforg"})
	if err != nil && g.texture == nil {
		return fmt.Errorf("%w (%w)", ErrNoDisplay, err)
	}
	return err
}

type game struct {
	ctx        context.Context
	app        *app.App
	statistics *FrameStatistics
	startTime  time.Time
	idleTimer  *time.Timer

	width, height int // in pixels
	scale         float64
	keyboard      keyboard
	inputMethod   inputMethod
	lastOutput    app.Output
	painter       raster.Painter
	texture       *ebiten.Image
	needsRedraw   bool // texture has changed since the last Draw
}

// LayoutF returns the window size in device pixels, and stores the size in points in the preferences.
func (g *game) LayoutF(width, height float64) (float64, float64) {
	g.scale = ebiten.Monitor().DeviceScaleFactor()
	g.width, g.height = max(1, int(math.Round(width*g.scale))), max(1, int(math.Round(height*g.scale)))
	if preferences := g.app.GetPreferences(); !ebiten.IsFullscreen() && !g.lastOutput.IsFullScreen {
		preferences.WindowWidth, preferences.WindowHeight = int(width), int(height)
	}
	return float64(g.width), float64(g.height)
}

// Layout is required by ebiten.Game, but Ebiten calls LayoutF instead.
func (g *game) Layout(width, height int) (int, int) { return width, height }

func (g *game) Update() error {
	if ebiten.IsWindowBeingClosed() {
		g.app.RequestClose()
	}
	if g.ctx.Err() != nil || g.app.ShouldClose() {
		return ebiten.Termination
	}
	startTime := time.Now()
	out := g.app.RunFrame(g.readInput())
	if dirtyRects := g.painter.PaintList(out.DisplayList); len(dirtyRects) > 0 {
		g.statistics.addFrame(time.Since(startTime))
		g.uploadChangedRows(dirtyRects)
	}
	g.app.StatusText = g.statistics.getRecentSummary()
	g.applyOutput(out)
	return nil
}

// uploadChangedRows copies the rows of dirtyRects to the texture, in full-width bands because WritePixels requires contiguous
// pixels.
func (g *game) uploadChangedRows(dirtyRects []image.Rectangle) {
	frame := g.painter.Image
	if g.texture == nil || g.texture.Bounds() != frame.Rect {
		if g.texture != nil {
			g.texture.Deallocate()
		}
		g.texture = ebiten.NewImageWithOptions(frame.Rect, &ebiten.NewImageOptions{Unmanaged: true})
	}
	for i := 0; i < len(dirtyRects); {
		band := image.Rect(0, dirtyRects[i].Min.Y, frame.Rect.Dx(), dirtyRects[i].Max.Y)
		for ; i < len(dirtyRects) && dirtyRects[i].Min.Y <= band.Max.Y; i++ {
			band.Max.Y = dirtyRects[i].Max.Y
		}
		g.texture.SubImage(band).(*ebiten.Image).WritePixels(frame.Pix[band.Min.Y*frame.Stride : band.Max.Y*frame.Stride])
	}
	g.needsRedraw = true
}

func (g *game) Draw(screen *ebiten.Image) {
	if g.needsRedraw || g.lastOutput.IdleTimeout > 0 { // a frame while idle may be caused by an expose event
		screen.DrawImage(g.texture, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
		g.needsRedraw = false
	}
}

// applyOutput applies the title, full-screen state, cursor and idle timeout of out to the window.
func (g *game) applyOutput(out app.Output) {
	if out.Title != g.lastOutput.Title {
		ebiten.SetWindowTitle(out.Title)
	}
	if out.IsFullScreen != g.lastOutput.IsFullScreen {
		ebiten.SetFullscreen(out.IsFullScreen)
	}
	if out.Cursor != g.lastOutput.Cursor {
		setCursor(out.Cursor)
	}
	if g.keyboard.isRepeating {
		out.IdleTimeout = 0 // key repeats are generated in frames, not by events
	}
	if !out.CaretBounds.IsEmpty() {
		out.IdleTimeout = min(out.IdleTimeout, time.Second/20) // input method events do not trigger a frame
	}
	if isIdle := out.IdleTimeout > 0; isIdle != (g.lastOutput.IdleTimeout > 0) {
		setEventDriven(isIdle)
	}
	g.lastOutput = out
	if out.IdleTimeout > 0 {
		g.idleTimer.Reset(out.IdleTimeout)
	}
}

//nolint:staticcheck // Deprecated, but the only way to use no CPU time while idle.
func setEventDriven(isIdle bool) {
	if isIdle {
		ebiten.SetFPSMode(ebiten.FPSModeVsyncOffMinimum)
	} else {
		ebiten.SetFPSMode(ebiten.FPSModeVsyncOn)
	}
}

func scheduleFrame() { ebiten.ScheduleFrame() } //nolint:staticcheck // Required by the FPS mode of setEventDriven.

func setCursor(cursor app.Cursor) {
	shape, mode := ebiten.CursorShapeDefault, ebiten.CursorModeVisible
	switch cursor {
	case app.CursorArrow:
	case app.CursorPointer:
		shape = ebiten.CursorShapePointer
	case app.CursorHidden:
		mode = ebiten.CursorModeHidden
	}
	ebiten.SetCursorShape(shape)
	ebiten.SetCursorMode(mode)
}
