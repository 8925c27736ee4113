package scenes_test

import (
	"slices"
	"testing"

	"selforg/internal/experiment"
	"selforg/internal/run"
	"selforg/scenes"
	"selforg/scenes/kit/sceneview"
)

func openLesson(t *testing.T, id string) experiment.File {
	t.Helper()
	file, err := scenes.All.OpenExperiment(id)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestLessonAssertionsPass(t *testing.T) {
	runForEachScene(t, func(t *testing.T, scene *sceneview.Scene) {
		if len(experiment.ListLessons(scene.ID)) == 0 {
			t.Error("the scene has no lesson")
		}
		for _, entry := range experiment.ListLessons(scene.ID) {
			file := openLesson(t, entry.ID)
			metadata := file.Lesson
			if file.Title == "" || metadata.Question == "" || metadata.Exercise == "" || len(metadata.ControlKeys) == 0 ||
				len(metadata.Assertions) == 0 || len(file.Captions) == 0 {
				t.Errorf("%s needs a title, a question, captions, control keys, an exercise and an assertion", entry.ID)
			}
			if settingValues := file.Runs[0].Settings; settingValues.GetSchema() != &scene.Definition {
				t.Errorf("%s is in the directory of another scene", entry.ID)
			}
			for _, panelID := range file.PanelIDs {
				if !slices.ContainsFunc(file.Runs, func(r run.Spec) bool {
					return scenes.All.GetScene(r.Settings).ValidatePanelIDs(r.Settings, []string{panelID}) == nil
				}) {
					t.Errorf("%s: none of its runs has a panel %q", entry.ID, panelID)
				}
			}
			results, err := file.CheckAssertions(t.Context())
			if err != nil {
				t.Errorf("%s: %v", entry.ID, err)
			}
			for _, result := range results {
				if !result.IsSatisfied {
					t.Errorf("%s: assertion %s fails at step %d: %s", entry.ID, result.Assertion, result.Step, result.Substituted)
				}
			}
		}
	})
}

func TestLessonLayoutsAreValid(t *testing.T) { runForEachScene(t, checkLessonLayout) }

// checkLessonLayout checks each lesson at step 0 and at its first caption. The minimum font size is lower with a caption, and
// lower again for compared runs.
func checkLessonLayout(t *testing.T, scene *sceneview.Scene) {
	t.Helper()
	checker := layoutChecker{t, map[string]bool{}}
	for _, entry := range experiment.ListLessons(scene.ID) {
		file := openLesson(t, entry.ID)
		sizes := []viewportSize{{"window", 972, 584, false, 12}, {"slide", 1280, 720, true, 18}}
		if len(file.Runs) > 1 {
			sizes[0].minFontSize, sizes[1].minFontSize = 9, 13
		}
		player := newPlayer(t, file.Experiment)
		checker.checkFrame(entry.ID, player, sceneview.View{}, sizes)
		player.SeekTo(run.NewPositionAfter(file.Captions[0].Step))
		checker.checkFrame(entry.ID, player, sceneview.View{}, sizes)
	}
}

func TestPlaylistEntriesAreLessons(t *testing.T) {
	for _, playlist := range experiment.ListPlaylists() {
		for _, id := range playlist.LessonIDs {
			if openLesson(t, id).Lesson.Question == "" {
				t.Errorf("playlist %s lists %s, which is not a lesson", playlist.ID, id)
			}
		}
	}
}
