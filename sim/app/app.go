// Package app is the interactive application. Each frame maps input values to a display list.
// It depends on no window system, and accesses files and starts background tasks only through a host.Host.
package app

import (
	"cmp"
	"path/filepath"
	"time"

	"selforg/internal/dataset"
	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
	"selforg/sim/app/dialogs"
	"selforg/sim/document"
	"selforg/sim/host"
	"selforg/sim/jobs"
	"selforg/sim/storage"
	"selforg/sim/widget"
)

// Config holds the arguments of New.
type Config struct {
	Host   host.Host
	Scenes sceneview.Catalog
	// InitialFile is the experiment to open. If it has no runs, the first scene opens with its defaults.
	InitialFile experiment.File
	Path        string               // absolute path of InitialFile, or ""
	Playlist    *experiment.Playlist // the playlist that starts with InitialFile, or nil
	InputPaths  []string             // absolute paths of the data files that InitialFile was built from; no output replaces them
	// Language overrides the language of the preferences, which overrides the system language.
	Language string
}

// App is the whole application. It is not safe for concurrent use.
type App struct {
	// StatusText is drawn in the bottom right corner. The window uses it for frame statistics.
	StatusText string

	host       host.Host
	scenes     sceneview.Catalog
	store      *storage.Store
	jobs       *jobs.Queue
	workspace  document.Workspace
	inputPaths []string // data files that were imported

	ui           widget.UI
	displayList  render.DisplayList
	pointerState sceneview.PointerState
	dialog       dialogs.Dialog // nil if none is open
	toasts       []*toast

	shouldClose           bool
	isPresenting          bool
	showsAdvancedSettings bool     // the "More options" section is expanded
	visiblePanelIDs       []string // panels drawn in the last frame
	draggedSettingKey     string   // key of the setting whose slider is being dragged, or ""
	tool                  sceneview.Tool
	toolClassNumber       int // class of the points that the tool adds, from 1
	dataMenu              dataMenuState
	previewCache          dialogs.PreviewCache
	importHistory         dialogs.ImportHistory
	exportHistory         dialogs.ExportHistory
	thumbnailTables       map[string]*dataset.Table // by dataset name
	reportedMissingRunes  map[rune]bool

	lastPanic           *jobs.PanicError // the last panic recovered in a frame or a job, or nil
	lastInput           widget.Input
	lastPointerActivity time.Duration // input time of the last pointer motion, press or scroll
	pendingFrameCount   int           // frames to request before the window may become idle
}

// NewApp loads the preferences and opens config.InitialFile.
func NewApp(config Config) (*App, error) {
	a := &App{
		host: config.Host, scenes: config.Scenes, store: storage.OpenStore(config.Host), inputPaths: config.InputPaths,
		toolClassNumber: 1, thumbnailTables: map[string]*dataset.Table{}, dataMenu: dataMenuState{suitedNames: map[string][]string{}},
	}
	a.reportedMissingRunes = map[rune]bool{}
	a.ui.Clipboard, a.ui.ShowError = config.Host, a.showError
	a.jobs = jobs.NewQueue(config.Host, a.reportJobPanic)
	i18n.SetLanguage(cmp.Or(config.Language, a.store.Language, i18n.GetLanguage()))
	initialFile := config.InitialFile
	if initialFile.Runs == nil {
		initialFile = newDefaultFile(a.scenes[0])
	}
	if err := a.openDocument(initialFile, config.Path); err != nil {
		return nil, err
	}
	a.getDocument().PlaylistPosition.Playlist = config.Playlist
	a.showStartupHint()
	return a, nil
}

// GetPreferences returns the preferences. The caller may modify them between frames.
func (a *App) GetPreferences() *storage.Preferences { return &a.store.Preferences }

// Output is the result of one frame: the display list and the requested window state.
type Output struct {
	DisplayList  *render.DisplayList // valid until the next frame
	Title        string
	IsFullScreen bool
	Cursor       Cursor
	// ControlBounds maps each control ID to its bounds in pixels. It is valid until the next frame.
	ControlBounds map[string]render.Rect
	// CaretBounds is the text caret in pixels; it is empty unless a field is being edited.
	CaretBounds render.Rect
	// IdleTimeout is the maximum delay before the next frame if no input arrives. It is 0 during an animation.
	IdleTimeout time.Duration
}

// Cursor is the pointer's shape.
type Cursor uint8

// The values of Cursor. CursorPointer is the hand shown over a control.
const (
	CursorArrow Cursor = iota
	CursorPointer
	CursorHidden
)

// The window size, in points, below which the whole interface is scaled down.
const (
	minWindowWidth  = 1024
	minWindowHeight = 640
)

// RunFrame handles in, advances the active document and draws the window. It recovers from panics.
func (a *App) RunFrame(in widget.Input) (out Output) {
	elapsed := min(in.ElapsedTime-a.lastInput.ElapsedTime, 100*time.Millisecond)
	if a.recordInput(in) {
		a.requestFrames(3)
	}
	defer func() {
		if panicValue := recover(); panicValue != nil {
			a.recoverFromPanic(jobs.NewPanicError(panicValue))
			out = Output{DisplayList: &a.displayList, Title: a.formatWindowTitle()}
		}
	}()
	scale := min(in.Scale, float64(in.Width)/minWindowWidth, float64(in.Height)/minWindowHeight)
	a.ui.BeginFrame(in, a.displayList.BeginFrame(in.Width, in.Height, scale, render.GetThemeByName(a.store.ThemeName)))
	a.deliverJobResults()
	for _, path := range in.DroppedPaths[:min(1, len(in.DroppedPaths))] {
		a.openPath(path)
	}
	a.getDocument().AdvanceTime(elapsed.Seconds())

	if a.isPresenting {
		a.drawPresentation()
	} else {
		a.drawMainScreen()
	}
	if !a.hasScheduleExpired() {
		a.dismissToast(scheduleExpiredTopic)
	}
	a.drawToasts(nil)
	if openDialog := a.dialog; openDialog != nil {
		if !openDialog.DrawDialog(a.newDialogEnvironment()) && a.dialog == openDialog {
			a.dialog = nil
		}
		a.drawToasts(openDialog)
	}
	a.ui.EndFrame()
	a.reportMissingRunes()
	if a.ui.AcceptsShortcuts() {
		a.handleShortcuts()
	}
	a.ui.Canvas.DrawText(a.ui.WindowBounds.At(1, 1).Shift(-8, -10), a.StatusText, a.ui.GetSmallStyle().AlignRight())
	if !in.IsButtonDown {
		a.getDocument().EndUndoGroup()
	}
	a.recordUserTable()
	a.runAutosave()
	return a.buildOutput()
}

// recordInput stores in as lastInput, and reports whether it holds any event.
func (a *App) recordInput(in widget.Input) (hasEvent bool) {
	previous := a.lastInput
	a.lastInput = in
	if in.Pointer != previous.Pointer && previous.Width > 0 || in.IsButtonDown || in.WheelDelta != 0 {
		a.lastPointerActivity = in.ElapsedTime
	}
	hasPointerEvent := in.Pointer != previous.Pointer || in.IsButtonDown != previous.IsButtonDown || in.WasPressed || in.WheelDelta != 0
	isResized := in.Width != previous.Width || in.Height != previous.Height
	return hasPointerEvent || isResized || len(in.Keys)+len(in.Text)+len(in.DroppedPaths) > 0
}

// requestFrames keeps the window from becoming idle for at least frameCount frames.
func (a *App) requestFrames(frameCount int) {
	a.pendingFrameCount = max(a.pendingFrameCount, frameCount)
}

func (a *App) buildOutput() Output {
	out := Output{
		DisplayList: &a.displayList, Title: a.formatWindowTitle(), IsFullScreen: a.isPresenting,
		ControlBounds: a.ui.ControlBounds, IdleTimeout: a.ui.GetIdleTimeout(),
	}
	if caretBounds, isTyping := a.ui.GetCaretBounds(); isTyping {
		out.CaretBounds = caretBounds
	}
	switch {
	case a.isPresenting && !a.isPointerActive() && a.dialog == nil:
		out.Cursor = CursorHidden
	case a.ui.IsOverControl || a.pointerState.IsOverControl:
		out.Cursor = CursorPointer
	}
	if a.store.IsAutosavePending() {
		out.IdleTimeout = min(out.IdleTimeout, time.Second)
	}
	if len(a.toasts) > 0 || a.isPresenting && a.isPointerActive() {
		out.IdleTimeout = min(out.IdleTimeout, time.Second/2)
	}
	if len(a.jobs.ListPending()) > 0 {
		out.IdleTimeout = min(out.IdleTimeout, time.Second/15)
	}
	if a.pendingFrameCount > 0 || a.getDocument().IsAnimating() {
		out.IdleTimeout = 0
	}
	a.pendingFrameCount = max(a.pendingFrameCount-1, 0)
	return out
}

func (a *App) formatWindowTitle() string {
	name := cmp.Or(i18n.Translate(a.getDocument().Player.Title), i18n.Translate(a.getDocument().Scene.Name))
	if a.getDocument().Path != "" {
		name = filepath.Base(a.getDocument().Path)
	}
	return name + " – Selforg"
}
