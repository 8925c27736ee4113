package scenetest

import (
	"testing"

	"selforg/internal/experiment"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// OpenLessonRun returns the run with index runIndex of the lesson lessonID, such as "som/unfolding". All of the lesson's runs
// must belong to scene.
func OpenLessonRun(t testing.TB, scene *sceneview.Scene, lessonID string, runIndex int) run.Spec {
	t.Helper()
	file, err := experiment.OpenLesson(lessonID, sceneview.Catalog{scene}.FindDefinition)
	if err != nil {
		t.Fatal(err)
	}
	return file.Runs[runIndex]
}

// ListDiagnoses returns the ID of the displayed diagnosis, or "", at up to 201 evenly spaced steps from 0 to the end of spec.
func ListDiagnoses(t testing.TB, scene *sceneview.Scene, spec run.Spec) []string {
	t.Helper()
	player, intervalCount := NewPlayer(t, spec), max(1, min(200, spec.GetEndStep()))
	renderer := sceneview.ExperimentRenderer{Scenes: sceneview.Catalog{scene}, Player: player}
	ids := make([]string, intervalCount+1)
	for i := range ids {
		player.SeekTo(run.NewPositionAfter(i * spec.GetEndStep() / intervalCount))
		dc, _ := renderer.InspectFrame(render.LightTheme)
		for _, diagnosis := range scene.Diagnoses {
			if diagnosis.IsPresent(dc) {
				ids[i] = diagnosis.ID
				break
			}
		}
	}
	return ids
}

// RequireDiagnosis fails the test unless the diagnosis expectedID is displayed at the end of spec, and the displayed diagnosis
// changes at most three times during the run. It also checks that every help line of scene fits a small window.
func RequireDiagnosis(t testing.TB, scene *sceneview.Scene, spec run.Spec, expectedID string) {
	t.Helper()
	const maxChangeCount, maxLineWidth = 3, 670
	for _, diagnosis := range scene.Diagnoses {
		if width := (render.TextStyle{Size: 15}).MeasureText(diagnosis.Help); width > maxLineWidth {
			t.Errorf("the help of %q is %.0f units wide, expected at most %d", diagnosis.ID, width, maxLineWidth)
		}
	}
	ids, changeCount := ListDiagnoses(t, scene, spec), 0
	for i := 1; i < len(ids); i++ {
		if ids[i] != ids[i-1] {
			changeCount++
		}
	}
	if finalID := ids[len(ids)-1]; finalID != expectedID || changeCount > maxChangeCount {
		t.Errorf("the final diagnosis is %q after %d changes, expected %q after at most %d", finalID, changeCount,
			expectedID, maxChangeCount)
	}
}

// RequireNoDiagnosis fails the test if ListDiagnoses finds a diagnosis in the run of the settings s.
func RequireNoDiagnosis(t testing.TB, scene *sceneview.Scene, s settings.Values) {
	t.Helper()
	ids := ListDiagnoses(t, scene, run.Spec{Settings: s})
	for i, id := range ids {
		if id != "" {
			t.Errorf("the diagnosis %q appears after %d %% of the run, expected none", id, 100*i/(len(ids)-1))
			return
		}
	}
}
