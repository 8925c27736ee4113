package storage

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes"
	"selforg/sim/document"
	"selforg/sim/host"
	"selforg/sim/host/hosttest"
	"selforg/sim/record"
)

// newModifiedDocument returns a document with the given seed, paused at step.
func newModifiedDocument(t *testing.T, seed, step int) *document.Document {
	t.Helper()
	doc, err := document.NewDocument(scenes.All, experiment.File{Experiment: experiment.NewSingleRun(scenes.All[0].GetDefaultSettings())})
	if err == nil {
		err = doc.ChangeSetting(settings.Seed.Key, settings.Seed.EncodeValue(seed))
	}
	if err != nil {
		t.Fatal(err)
	}
	doc.GoToStep(step)
	return doc
}

func newSynchronousHost() *hosttest.MemoryHost {
	h := hosttest.NewMemoryHost()
	h.IsSynchronous = true
	return h
}

// newHostWithFixture returns a host whose state directory holds one file that the first release wrote, and that file's content.
func newHostWithFixture(t *testing.T, fileName string) (*hosttest.MemoryHost, []byte) {
	t.Helper()
	h := newSynchronousHost()
	content, err := os.ReadFile(filepath.Join("testdata", "released", fileName))
	if err == nil {
		err = host.WriteBytes(h, filepath.Join(h.Directories.State, fileName), content)
	}
	if err != nil {
		t.Fatal(err)
	}
	return h, content
}

func readExperiment(t *testing.T, h host.Host, path string) experiment.File {
	t.Helper()
	content, readErr := h.ReadFile(path)
	file, parseErr := experiment.ParseFile(path, content, scenes.All.FindDefinition)
	if err := errors.Join(readErr, parseErr); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestReleasedPreferencesRoundTrip(t *testing.T) {
	h, content := newHostWithFixture(t, preferencesFileName)
	expected := Preferences{
		ThemeName: "dark", Language: i18n.Chinese, WindowWidth: 1300, WindowHeight: 800, HasShownStartupHint: true,
		LastDirectory: "/home/user/course", RecentPaths: []string{"/home/user/course/week7.toml", "/home/user/course/week6.toml"},
		ExportFormat: record.SVG,
		ExportOptions: record.Options{
			Size: record.Size{Width: 1920, Height: 1080}, FPS: 30, DurationSeconds: 12, HoldSeconds: 2, Pacing: "even", PlayOnce: true,
			LastStep: -1, ThemeName: "dark", IsTransparent: true, UseFullLayout: true, HideTitle: true, HideCaptions: true,
			HideFormulaBar: true, TableKind: "curves",
		},
	}
	actual := OpenStore(h).Preferences
	if !reflect.DeepEqual(actual, expected) {
		t.Errorf("preferences = %+v, expected %+v", actual, expected)
	}
	encoded, err := toml.Marshal(actual)
	if err != nil || !bytes.Equal(encoded, bytes.ReplaceAll(content, []byte("\r"), nil)) {
		t.Errorf("encoded preferences differ from the fixture (error %v):\n%s", err, encoded)
	}
}

func TestReleasedAutosavesAreImportedAndReplay(t *testing.T) {
	for _, expected := range []struct {
		fileName       string
		step, rowCount int
		firstWeight    float64
	}{
		{"autosave.toml", 45, 12, 0.4723088850988494},
		{"previous.toml", 321, 1000, 0.701867089778732},
	} {
		h, _ := newHostWithFixture(t, expected.fileName)
		OpenStore(h)
		files := OpenStore(h).ListRecoveryFiles()
		if len(files) != 1 || filepath.Base(files[0].Path) == expected.fileName {
			t.Fatalf("%s: recovery files = %v, expected one with a new name", expected.fileName, files)
		}
		file := readExperiment(t, h, files[0].Path)
		player, err := experiment.NewPlayer(file.Experiment)
		if err != nil {
			t.Fatal(err)
		}
		player.SeekTo(run.NewPositionAfter(file.Step))
		rowCount, firstWeight := len(player.Runs[0].GetSettings().GetTable().Rows), player.Runs[0].ComputeResult().Weights[0][0]
		if file.Step != expected.step || rowCount != expected.rowCount || math.Abs(firstWeight-expected.firstWeight) > 1e-9 {
			t.Errorf("step = %d, rowCount = %d, firstWeight = %v, expected %+v", file.Step, rowCount, firstWeight, expected)
		}
	}
}

func TestCorruptPreferencesFallBackToDefaults(t *testing.T) {
	h := newSynchronousHost()
	err := host.WriteBytes(h, filepath.Join(h.Directories.State, preferencesFileName), []byte("Theme = 'dark'\nWidth = 'x'"))
	if err != nil {
		t.Fatal(err)
	}
	if actual := OpenStore(h).Preferences; !reflect.DeepEqual(actual, newDefaultPreferences()) {
		t.Errorf("preferences = %+v, expected the defaults", actual)
	}
}

func TestRecentPathsAreUniqueBoundedAndNewestFirst(t *testing.T) {
	store := OpenStore(newSynchronousHost())
	formatPath := func(n int) string { return filepath.FromSlash(fmt.Sprintf("/a/%d.toml", n)) }
	for _, n := range []int{1, 2, 3, 4, 5, 6, 7, 4} {
		store.RecordFileUse(formatPath(n))
	}
	store.RecordFileUse(filepath.FromSlash("/b/table.csv"))
	expected := []string{formatPath(4), formatPath(7), formatPath(6), formatPath(5), formatPath(3), formatPath(2)}
	if !slices.Equal(store.RecentPaths, expected) || store.LastDirectory != filepath.FromSlash("/b") {
		t.Errorf("RecentPaths = %q, LastDirectory = %q; expected %q and /b", store.RecentPaths, store.LastDirectory, expected)
	}
}

func TestWorkingDirectoryFallsBackToDefault(t *testing.T) {
	h := newSynchronousHost()
	store := OpenStore(h)
	for lastDirectory, expected := range map[string]string{
		"": h.Directories.Default, "/missing": h.Directories.Default, h.Directories.Home: h.Directories.Home,
	} {
		store.LastDirectory = lastDirectory
		if actual := store.GetWorkingDirectory(); actual != expected {
			t.Errorf("working directory = %q for LastDirectory %q, expected %q", actual, lastDirectory, expected)
		}
	}
}

func TestCloseWritesPreferences(t *testing.T) {
	h := newSynchronousHost()
	store := OpenStore(h)
	store.Language = i18n.Chinese
	if err := store.Close(nil); err != nil || OpenStore(h).Language != i18n.Chinese {
		t.Errorf("Language = %q (error %v), expected zh", OpenStore(h).Language, err)
	}
}

func TestCrashReportsAreValidExperimentsAtDistinctPaths(t *testing.T) {
	h, doc := newSynchronousHost(), newModifiedDocument(t, 2, 9)
	store := OpenStore(h)
	for _, expectedName := range []string{"crash.toml", "crash-2.toml"} {
		path, ok := store.SaveCrashReport(doc.ToFile(), "value\nstack")
		content, _ := h.ReadFile(path)
		if !ok || filepath.Base(path) != expectedName || !strings.HasSuffix(string(content), "\n# value\n# stack") {
			t.Fatalf("path = %q, ok = %t, expected %s with the details as a comment:\n%s", path, ok, expectedName, content)
		}
		if step := readExperiment(t, h, path).Step; step != 9 {
			t.Errorf("step = %d, expected 9", step)
		}
	}
}
