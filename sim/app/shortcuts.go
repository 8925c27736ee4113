package app

import (
	"strings"

	"selforg/sim/widget"
)

// shortcut is a key binding. Both the key handler and the help dialog read the shortcuts table.
type shortcut struct {
	keyLabel, help string // empty for an alternative binding that the help dialog omits
	key            widget.Key
	character      string // matches text typed without Ctrl
	needsShift     bool
	onPress        func(a *App)
}

var shortcuts []shortcut

func init() { // avoids an initialization cycle: the "?" binding reads shortcuts
	shortcuts = []shortcut{
		{keyLabel: "Space", help: "Play or pause", key: widget.KeySpace, onPress: func(a *App) { a.getDocument().PlayOrPause() }},
		{keyLabel: "→", help: "Forward one phase", key: widget.KeyRight, onPress: func(a *App) { a.getDocument().PlayNextPhase() }},
		{keyLabel: "←", help: "Back one phase", key: widget.KeyLeft, onPress: func(a *App) { a.getDocument().GoToPreviousPhase() }},
		{
			keyLabel: "Shift+→", help: "Forward one step", key: widget.KeyRight, needsShift: true,
			onPress: func(a *App) { a.getDocument().SkipSteps(1) },
		},
		{
			keyLabel: "Shift+←", help: "Back one step", key: widget.KeyLeft, needsShift: true,
			onPress: func(a *App) { a.getDocument().SkipSteps(-1) },
		},
		{keyLabel: "E", help: "Forward one epoch", character: "e", onPress: func(a *App) {
			a.getDocument().SkipSteps(a.getDocument().GetSelectedRun().GetModel().GetEpochLength())
		}},
		{keyLabel: "↑", help: "Faster", key: widget.KeyUp, onPress: func(a *App) { a.changeSpeed(1) }},
		{keyLabel: "↓", help: "Slower", key: widget.KeyDown, onPress: func(a *App) { a.changeSpeed(-1) }},
		{keyLabel: "PageDown", help: "Next caption or phase", key: widget.KeyPageDown, onPress: (*App).goToNextStop},
		{keyLabel: "PageUp", help: "Previous caption or phase", key: widget.KeyPageUp, onPress: (*App).goToPreviousStop},
		{
			keyLabel: "Home", help: "Go to the start", key: widget.KeyHome,
			onPress: func(a *App) { a.getDocument().SkipSteps(-a.getDocument().GetPosition().Step) },
		},
		{
			keyLabel: "End", help: "Go to the end", key: widget.KeyEnd,
			onPress: func(a *App) { a.getDocument().GoToStep(a.getDocument().Player.GetEndStep()) },
		},
		{keyLabel: "R", help: "Restart", character: "r", onPress: func(a *App) { a.showError(a.getDocument().RestartRuns(nil)) }},
		{keyLabel: "N", help: "New seed", character: "n", onPress: (*App).restartWithNewSeed},
		{keyLabel: "T", help: "Train or test", character: "t", onPress: (*App).toggleInferenceMode},
		{keyLabel: "W", help: "Wiring view", character: "w", onPress: (*App).toggleNetworkDiagram},
		{keyLabel: "D", help: "Light or dark", character: "d", onPress: (*App).toggleTheme},
		{keyLabel: "G", help: "Record a GIF", character: "g", onPress: (*App).recordDefaultGIF},
		{keyLabel: "F5", help: "Present full screen", key: widget.KeyF5, onPress: (*App).togglePresentation},
		{key: widget.KeyF5, needsShift: true, onPress: (*App).togglePresentation},
		{keyLabel: "Esc", help: "Stop presenting", key: widget.KeyEscape, onPress: func(a *App) { a.isPresenting = false }},
		{keyLabel: "Ctrl+Z", help: "Undo", key: 'z', onPress: func(a *App) { a.getDocument().UndoEdit() }},
		{keyLabel: "Ctrl+Y", help: "Redo", key: 'y', onPress: func(a *App) { a.getDocument().RedoEdit() }},
		{key: 'z', needsShift: true, onPress: func(a *App) { a.getDocument().RedoEdit() }},
		{keyLabel: "L", help: "Scenes and lessons", character: "l", onPress: (*App).showGallery},
		{keyLabel: "Ctrl+O", help: "Open", key: 'o', onPress: (*App).showOpenDialog},
		{keyLabel: "Ctrl+S", help: "Save", key: 's', onPress: (*App).saveDocument},
		{key: 's', needsShift: true, onPress: (*App).showSaveDialog},
		{keyLabel: "Ctrl+E", help: "Export", key: 'e', onPress: (*App).showExportDialog},
		{keyLabel: "Tab", help: "Move between controls"},
		{keyLabel: "?", help: "This list", character: "?", onPress: (*App).showHelpDialog},
	}
}

func (a *App) handleShortcuts() {
	in := a.ui.Input
	for _, s := range shortcuts {
		isTyped := s.character != "" && !in.Ctrl && strings.Contains(strings.ToLower(in.Text), s.character)
		if isTyped || s.key != 0 && s.needsShift == in.Shift && a.ui.ConsumeKey(s.key) {
			s.onPress(a)
		}
	}
}
