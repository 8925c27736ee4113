package document

import (
	"slices"
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/experiment"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes"
	"selforg/scenes/kit/sceneview"
)

// openDocument opens the scene or built-in lesson id.
func openDocument(t *testing.T, id string) *Document {
	t.Helper()
	file, err := scenes.All.OpenExperiment(id)
	requireNoError(t, err)
	doc, err := NewDocument(scenes.All, file)
	requireNoError(t, err)
	return doc
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// advanceUntilIdle runs frames of 1/60 s until doc stops animating.
func advanceUntilIdle(t *testing.T, doc *Document) {
	t.Helper()
	for frameCount := 0; doc.IsAnimating(); frameCount++ {
		if frameCount > 100_000 {
			t.Fatalf("still animating at %+v", doc.GetPosition())
		}
		doc.AdvanceTime(1.0 / 60)
	}
}

func goToStep(t *testing.T, doc *Document, step int) {
	t.Helper()
	doc.GoToStep(step)
	advanceUntilIdle(t, doc)
}

// setSeed changes the seed in an undo group of its own.
func setSeed(t *testing.T, doc *Document, seed int) {
	t.Helper()
	requireNoError(t, doc.ChangeSetting(settings.Seed.Key, settings.Seed.EncodeValue(seed)))
	doc.EndUndoGroup()
}

func assertSeed(t *testing.T, doc *Document, expected int) {
	t.Helper()
	if actual := doc.GetSelectedSettings().Get(settings.Seed); actual != expected {
		t.Errorf("seed = %d, expected %d", actual, expected)
	}
}

func TestScenePlaysAndLessonWaitsWhenOpened(t *testing.T) {
	for id, expected := range map[string]bool{"som": true, "som/twisted-map": false} {
		if actual := openDocument(t, id).IsPlaying; actual != expected {
			t.Errorf("%s: IsPlaying = %t, expected %t", id, actual, expected)
		}
	}
}

func TestEditsButNotPlaybackModifyDocument(t *testing.T) {
	doc := openDocument(t, "som")
	initialRevision := doc.GetRevision()
	goToStep(t, doc, 50)
	if doc.IsModified() || doc.GetRevision() != initialRevision || doc.ToFile().Step != 50 {
		t.Errorf("after a seek: IsModified = %t, revision = %d, step = %d", doc.IsModified(), doc.GetRevision(), doc.ToFile().Step)
	}
	doc.EditPresentation(func(p *experiment.Player) { p.Title = "edited" })
	if !doc.IsModified() || doc.GetRevision() <= initialRevision {
		t.Errorf("after an edit: IsModified = %t, revision = %d", doc.IsModified(), doc.GetRevision())
	}
}

func TestRejectedEditLeavesDocumentUnchanged(t *testing.T) {
	doc := openDocument(t, "som")
	initialRevision, initialPlayer := doc.GetRevision(), doc.Player
	for _, key := range []string{"rows", "rate-hold"} { // one restarts the run, and one is live
		if doc.ChangeSetting(key, settings.NewNumberValue(-7)) == nil {
			t.Errorf("%s = -7 was accepted", key)
		}
	}
	if doc.GetRevision() != initialRevision || doc.Player != initialPlayer || doc.CanUndo() {
		t.Errorf("revision = %d, CanUndo = %t; expected %d and false", doc.GetRevision(), doc.CanUndo(), initialRevision)
	}
}

func TestUndoGroupIsUndoneAndRedoneAsOne(t *testing.T) {
	doc := openDocument(t, "som")
	goToStep(t, doc, 50)
	requireNoError(t, doc.ChangeSetting(settings.Seed.Key, settings.Seed.EncodeValue(2)))
	setSeed(t, doc, 3)
	doc.UndoEdit()
	assertSeed(t, doc, 1)
	if doc.CanUndo() || doc.GetPosition().Step != 50 || doc.IsPlaying {
		t.Errorf("CanUndo = %t, step = %d, IsPlaying = %t; expected false, 50, false", doc.CanUndo(), doc.GetPosition().Step, doc.IsPlaying)
	}
	doc.RedoEdit()
	assertSeed(t, doc, 3)
	doc.UndoEdit()
	setSeed(t, doc, 4)
	if doc.CanRedo() {
		t.Error("CanRedo = true after a new edit")
	}
}

func TestUndoStackDropsOldestStates(t *testing.T) {
	doc := openDocument(t, "oja")
	for seed := 2; seed <= maxUndoCount+5; seed++ {
		setSeed(t, doc, seed)
	}
	for doc.CanUndo() {
		doc.UndoEdit()
	}
	assertSeed(t, doc, 5)
}

func TestSettingChangeAppliesToSelectedRunOnly(t *testing.T) {
	doc := openDocument(t, "som")
	file := doc.ToFile()
	file.Runs = append(file.Runs, file.Runs[0])
	requireNoError(t, doc.ReplaceExperiment(file))
	doc.SelectedRunIndex = 1
	setSeed(t, doc, 9)
	assertSeed(t, doc, 9)
	doc.SelectedRunIndex = 0
	assertSeed(t, doc, 1)
}

func TestPlaybackPausesAtEachCaption(t *testing.T) {
	doc := openDocument(t, "som")
	doc.EditPresentation(func(p *experiment.Player) {
		p.Captions = []experiment.Caption{{Step: 7, Text: "a"}, {Step: 30, Text: "b"}}
	})
	goToStep(t, doc, 0)
	var steps []int
	for _, navigate := range []func(){doc.GoToNextStop, doc.GoToNextStop, doc.GoToPreviousStop, doc.GoToPreviousStop} {
		navigate()
		advanceUntilIdle(t, doc)
		steps = append(steps, doc.GetPosition().Step)
	}
	if expected := []int{7, 30, 7, 0}; !slices.Equal(steps, expected) || !doc.HasFinishedLesson {
		t.Errorf("steps = %v, HasFinishedLesson = %t; expected %v and true", steps, doc.HasFinishedLesson, expected)
	}
}

func TestLongSeekReportsTargetAndSpansFrames(t *testing.T) {
	const targetStep = 50_000_000
	doc := openDocument(t, "som")
	doc.SeekTo(run.NewPositionAfter(targetStep))
	if !doc.IsSeeking() || doc.GetPosition().Step != targetStep || doc.GetDisplayedSpeed() != sceneview.StaticImageSpeed {
		t.Errorf("IsSeeking = %t, position = %+v, speed = %g", doc.IsSeeking(), doc.GetPosition(), doc.GetDisplayedSpeed())
	}
}

func TestTimelineDoublesBeyondEndStepAndRecordingDoesNot(t *testing.T) {
	doc := openDocument(t, "som")
	for _, expected := range []struct{ step, timelineLength, recordingEndStep int }{
		{100, 3000, 100}, {3001, 6000, 3000}, {100, 6000, 100},
	} {
		goToStep(t, doc, expected.step)
		if doc.GetTimelineLength() != expected.timelineLength || doc.GetRecordingEndStep() != expected.recordingEndStep {
			t.Errorf("timelineLength = %d, recordingEndStep = %d, expected %+v", doc.GetTimelineLength(),
				doc.GetRecordingEndStep(), expected)
		}
	}
}

func TestCustomTableIsAdoptedOnce(t *testing.T) {
	source, target := openDocument(t, "som"), openDocument(t, "kmeans")
	table := dataset.NewEmptyDrawing()
	table.Rows = [][]float64{{0, 0}, {0, 1}, {1, 0}, {1, 1}, {0.5, 0.5}}
	requireNoError(t, source.UseTable(table, settings.Auto))
	target.AdoptTableFrom(source)
	if target.GetSelectedSettings().GetTable() != table {
		t.Fatal("the target did not adopt the table")
	}
	target.UndoEdit()
	target.AdoptTableFrom(source)
	if target.GetSelectedSettings().GetTable() == table {
		t.Error("the target adopted the table again after an undo")
	}
}

func TestPlaylistPositionFindsOnlyExistingEntries(t *testing.T) {
	position := PlaylistPosition{Playlist: &experiment.Playlist{LessonIDs: []string{"a", "b"}}}
	for offset, expected := range map[int]string{-1: "", 0: "a", 1: "b", 2: ""} {
		if id, ok := position.FindLessonID(offset); id != expected || ok != (expected != "") {
			t.Errorf("FindLessonID(%d) = %q, %t; expected %q", offset, id, ok, expected)
		}
	}
}

func TestWorkspaceHoldsIndependentDocumentsOfOneScene(t *testing.T) {
	first, second, otherScene := openDocument(t, "som"), openDocument(t, "som"), openDocument(t, "oja")
	var workspace Workspace
	for _, doc := range []*Document{first, second, first, otherScene} {
		workspace.ActivateDocument(doc)
	}
	setSeed(t, first, 5)
	assertSeed(t, second, 1)
	if workspace.GetActiveDocument() != otherScene {
		t.Error("the active document is not the last one activated")
	}
	for i, expected := range []*Document{first, second, nil} {
		if actual := workspace.FindLatestDocument(first.Scene); actual != expected {
			t.Fatalf("latest document = %p after %d were closed, expected %p", actual, i, expected)
		}
		workspace.CloseDocument(expected)
	}
}

func TestBuiltinLessonPlaysInitialStepsSlowly(t *testing.T) {
	// The lesson's own speed is 100 steps per second, and its first 30 steps take 4 seconds.
	for stepsPerSecond, expectedStep := range map[float64]int{100: 15, 10: 20} {
		doc := openDocument(t, "som/unfolding")
		doc.StepsPerSecond, doc.IsPlaying = stepsPerSecond, true
		for range 120 {
			doc.AdvanceTime(1.0 / 60)
		}
		if step := doc.GetPosition().Step; step != expectedStep {
			t.Errorf("at speed %g: step %d after 2 seconds, expected %d", stepsPerSecond, step, expectedStep)
		}
	}
}
