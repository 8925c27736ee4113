package document

import (
	"selforg/internal/experiment"
)

const maxUndoCount = 100

// undoState is an entry of the undo stack or the redo stack.
type undoState struct {
	file     experiment.File
	revision Revision
}

// CanUndo reports whether the undo stack has an entry.
func (d *Document) CanUndo() bool { return len(d.undoStack) > 0 }

// CanRedo reports whether the redo stack has an entry.
func (d *Document) CanRedo() bool { return len(d.redoStack) > 0 }

// UndoEdit restores the state before the last edit and pauses. It does nothing unless CanUndo.
func (d *Document) UndoEdit() { d.restoreState(&d.undoStack, &d.redoStack) }

// RedoEdit reverses the last UndoEdit and pauses. It does nothing unless CanRedo.
func (d *Document) RedoEdit() { d.restoreState(&d.redoStack, &d.undoStack) }

// EndUndoGroup makes the next edit start a new undo entry. Edits between two calls, such as those of one drag, are undone together.
func (d *Document) EndUndoGroup() { d.isUndoGroupOpen = false }

// recordEdit creates a new revision and clears the redo stack. It pushes previousState unless an undo group is open.
func (d *Document) recordEdit(previousState experiment.File) {
	if !d.isUndoGroupOpen {
		d.undoStack = appendUndoState(d.undoStack, undoState{previousState, d.revision})
	}
	d.redoStack = nil
	d.isUndoGroupOpen = true
	d.lastRevision++
	d.revision = d.lastRevision
}

// appendUndoState appends state to stack, and drops the oldest entries beyond maxUndoCount.
func appendUndoState(stack []undoState, state undoState) []undoState {
	return append(stack[max(0, len(stack)+1-maxUndoCount):], state)
}

// restoreState pops a state from source and loads it, and pushes the current state onto destination.
func (d *Document) restoreState(source, destination *[]undoState) {
	lastIndex := len(*source) - 1
	if lastIndex < 0 {
		return
	}
	currentState, restoredState := undoState{d.ToFile(), d.revision}, (*source)[lastIndex]
	if d.loadFile(restoredState.file) != nil {
		return
	}
	d.revision = restoredState.revision
	*source = (*source)[:lastIndex]
	*destination = append(*destination, currentState)
	d.IsPlaying = false
}
