//go:build !js

package record

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/experiment"
	"selforg/scenes"
)

func TestPercentSignInWordIsNotFrameNumber(t *testing.T) {
	for pattern, expected := range map[string]string{
		"100%done.png": "100%done.png", "%d0%b0.png": "%d0%b0.png", "%d/x.png": "%d/x.png", "50%.png": "50%.png",
		"%d.png": "7.png", "a%d_b.png": "a7_b.png", "第%d帧.png": "第7帧.png", "%03dpx.png": "007px.png", "100%done-%d.png": "100%done-7.png",
	} {
		format, _ := DetectFormat(pattern)
		if actual := FormatFramePath(pattern, 7); actual != expected || (format == PNG) != (pattern == expected) {
			t.Errorf("%s: format = %s, frame 7 = %s; expected %s", pattern, format, actual, expected)
		}
	}
}

func TestListOutputPathsMatchesWrittenFrames(t *testing.T) {
	options, directory := newShortOptions(), t.TempDir()
	options.FPS = 4
	pattern := filepath.Join(directory, "%02d.png")
	recording := newTestRecording(t, newExperiment(t, "steps=5"), pattern, options)
	paths := recording.ListOutputPaths(pattern)
	if err := recording.WriteOutput(t.Context(), pattern); err != nil {
		t.Fatal(err)
	}
	entries, _ := os.ReadDir(directory)
	if !slices.EqualFunc(entries, paths, func(entry os.DirEntry, path string) bool { return entry.Name() == filepath.Base(path) }) {
		t.Errorf("listed %v; written %v", paths, entries)
	}
}

func TestMP4AboveLevel51HasNotice(t *testing.T) {
	for _, testCase := range []struct {
		size          Size
		fps           float64
		expectsNotice bool
	}{
		{Size{3840, 2160}, 30, false}, {Size{3840, 2160}, 31, true}, {Size{1920, 1080}, 120, false}, {Size{1920, 1080}, 121, true},
		{Size{4096, 2304}, 1, false}, {Size{4096, 2306}, 1, true},
	} {
		options := NewDefaultOptions()
		options.Size, options.FPS = testCase.size, testCase.fps
		notices := newTestRecording(t, newExperiment(t, ""), "x.mp4", options).Notices
		if strings.Contains(strings.Join(notices, ""), "level 5.1") != testCase.expectsNotice {
			t.Errorf("%+v: notices = %q", testCase, notices)
		}
	}
}

func TestCSVColumnsDoNotRepeatDataColumnNames(t *testing.T) {
	table := &dataset.Table{Columns: []string{"unit", "distance"}, Rows: [][]float64{{1, 2}, {3, 5}}}
	e := experiment.NewSingleRun(scenes.All[0].GetDefaultSettings().WithTable(table))
	for tableKind, expected := range map[string]string{TableWeights: "unit_2,unit,distance", TableRows: "unit,distance,unit_2,distance_2"} {
		options := NewDefaultOptions()
		options.TableKind = tableKind
		header, _, _ := strings.Cut(string(readFile(t, writeTestRecording(t, e, "x.csv", options))), "\r")
		if header != "\uFEFF"+expected {
			t.Errorf("%s: header = %q; expected %q", tableKind, header, expected)
		}
	}
}
