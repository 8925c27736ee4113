// Package document holds the open experiments: their playback position, undo history, file path and modified state.
package document

import (
	"time"

	"selforg/internal/dataset"
	"selforg/internal/dataset/builtin"
	"selforg/internal/experiment"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/sceneview"
)

// Document is one open experiment. It is not safe for concurrent use.
type Document struct {
	Scene  *sceneview.Scene
	Player *experiment.Player // replaced by every restart, undo and redo
	View   sceneview.View
	playback

	Path         string    // path of the experiment file, or ""
	SavedModTime time.Time // modification time of Path after this document last wrote it; zero if it never did

	PlaylistPosition  PlaylistPosition
	HasFinishedLesson bool // IsLessonFinished has been true after step 0
	SelectedRunIndex  int  // index of the run that edits apply to, or AllRuns

	undoStack, redoStack    []undoState
	isUndoGroupOpen         bool
	revision, savedRevision Revision
	lastRevision            Revision             // the highest revision so far
	compatibleDatasets      []builtin.Definition // computed lazily and cached
	lastOfferedTable        *dataset.Table       // the last table passed to UseTable or offered to another document
}

// Revision identifies the content of a document, apart from its step. An edit creates a new one; undo and redo restore earlier ones.
type Revision int

// noRevision is the saved revision of a document whose content exists in no experiment file.
const noRevision Revision = -1

// AllRuns is the SelectedRunIndex that applies edits to every run.
const AllRuns = -1

// NewDocument opens file at file.Step. The document plays if that step is 0 and the file has no lesson question.
func NewDocument(scenes sceneview.Catalog, file experiment.File) (*Document, error) {
	settingValues := file.Runs[0].Settings
	d := &Document{Scene: scenes.GetScene(settingValues), SelectedRunIndex: AllRuns}
	d.IsPlaying = file.Step == 0 && file.Lesson.Question == ""
	d.StepsPerSecond = d.Scene.GetDefaultSpeed(settingValues)
	if file.Lesson.StepsPerSecond != nil {
		d.StepsPerSecond = *file.Lesson.StepsPerSecond
	}
	if err := d.loadFile(file); err != nil {
		return nil, err
	}
	return d, nil
}

// ToFile returns a snapshot of the experiment and its current step. Another goroutine may read the snapshot.
func (d *Document) ToFile() experiment.File {
	return experiment.File{Experiment: d.Player.GetExperiment(), Step: d.GetPosition().Step}
}

func (d *Document) loadFile(file experiment.File) error {
	player, err := experiment.NewPlayer(file.Experiment)
	if err != nil {
		return err
	}
	d.Player = player
	if d.SelectedRunIndex >= len(player.Runs) || len(player.Runs) == 1 {
		d.SelectedRunIndex = AllRuns
	}
	d.furthestStep = 0
	d.compatibleDatasets = nil
	d.SeekTo(run.NewPositionAfter(file.Step))
	return nil
}

// GetSelectedRun returns the run at SelectedRunIndex, or the first run for AllRuns.
func (d *Document) GetSelectedRun() *run.Run { return d.Player.Runs[max(0, d.SelectedRunIndex)] }

// GetSelectedSettings returns the current settings of GetSelectedRun.
func (d *Document) GetSelectedSettings() settings.Values { return d.GetSelectedRun().GetSettings() }

// GetFirstRunSettings returns the settings of the first run, the only run that is guaranteed to belong to d.Scene.
func (d *Document) GetFirstRunSettings() settings.Values { return d.Player.Runs[0].GetSettings() }

func (d *Document) isRunSelected(runIndex int) bool {
	return d.SelectedRunIndex == AllRuns || d.SelectedRunIndex == runIndex
}

// IsModified reports whether the content differs from what was opened or last saved. Playback does not modify a document.
func (d *Document) IsModified() bool { return d.revision != d.savedRevision }

// GetRevision returns the revision of the current content.
func (d *Document) GetRevision() Revision { return d.revision }

// MarkSaved records that revision needs no recovery file, because the user has saved or discarded it.
func (d *Document) MarkSaved(revision Revision) { d.savedRevision = revision }

// MarkRecovered makes IsModified true until MarkSaved, even after every edit is undone.
func (d *Document) MarkRecovered() { d.savedRevision = noRevision }

// ListCompatibleDatasets returns the built-in datasets that are valid for the selected run. The result is cached until a restart.
func (d *Document) ListCompatibleDatasets() []builtin.Definition {
	if d.compatibleDatasets != nil {
		return d.compatibleDatasets
	}
	settingValues := d.GetSelectedSettings()
	for _, definition := range builtin.Definitions {
		if _, err := settingValues.ApplyValidatedChange(settings.Dataset.Key, settings.NewChoiceValue(definition.Name)); err == nil {
			d.compatibleDatasets = append(d.compatibleDatasets, definition)
		}
	}
	return d.compatibleDatasets
}
