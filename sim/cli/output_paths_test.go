package cli

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"selforg/internal/nets/nettest"
	"selforg/scenes"
)

func requireSuccess(t *testing.T, arguments string) {
	t.Helper()
	if exitCode, _, stderr := runCommandLine(arguments); exitCode != exitSuccess {
		t.Fatalf("%s: exit code %d, %s", arguments, exitCode, stderr)
	}
}

func TestOutputNeverReplacesInput(t *testing.T) {
	const table = "x,y\n1.5,2\n3,4.5\n"
	enterTempDirectory(t, map[string]string{"data.csv": table, "start.csv": table})
	requireSuccess(t, "run kmeans --save run.toml")
	requireSuccess(t, "record kmeans --size 64x64 -o frame27.png")
	lessons := buildCatalogListing(scenes.All).Lessons
	lastLessonPath := strings.Replace(lessons[len(lessons)-1].ID, "/", "-", 1) + ".gif"
	for link, target := range map[string]string{
		"link.csv": "start.csv", "here": ".", "run.svg": "run.toml", "linked002.png": "data.csv", lastLessonPath: "data.csv",
	} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip("symbolic links are unavailable:", err)
		}
	}
	if err := os.Link("start.csv", "hard.csv"); err != nil {
		t.Fatal(err)
	}
	originalEntries, _ := os.ReadDir(".")
	for arguments, inputPath := range map[string]string{
		"record kmeans --start start.csv -o start.csv":                   "start.csv",
		"record kmeans --start start.csv -o link.csv":                    "start.csv",
		"record kmeans --start link.csv -o here/start.csv":               "link.csv",
		"record kmeans --start start.csv -o hard.csv":                    "start.csv",
		"run kmeans --start start.csv --save ./start.csv":                "start.csv",
		"run run.toml --data data.csv --save here/data.csv":              "data.csv",
		"record run.toml -o run.svg":                                     "run.toml",
		"record kmeans --data frame27.png --duration 0.2 -o frame%d.png": "frame27.png", // a frame of the final hold
		"record kmeans --data data.csv -o linked%03d.png":                "data.csv",
		"record --all --data data.csv -o here":                           "data.csv",
	} {
		originalContent, _ := os.ReadFile(inputPath)
		exitCode, _, stderr := runCommandLine(arguments)
		content, _ := os.ReadFile(inputPath)
		if exitCode != exitUsageError || !strings.Contains(stderr, "would replace") || !strings.Contains(stderr, inputPath) ||
			!bytes.Equal(content, originalContent) {
			t.Errorf("%s: exit code %d, %q; expected a refusal that names %s", arguments, exitCode, stderr, inputPath)
		}
	}
	if entries, _ := os.ReadDir("."); len(entries) != len(originalEntries) {
		t.Errorf("directory entries = %v; expected %v", entries, originalEntries)
	}
}

func TestExperimentCanBeSavedOverItself(t *testing.T) {
	enterTempDirectory(t, nil)
	requireSuccess(t, "run kmeans --save run.toml")
	requireSuccess(t, "run run.toml --seed 9 --save ./run.toml")
	if seed := runAndDecodeJSON[decodedReport](t, "run run.toml --json").Seed; seed != 9 {
		t.Errorf("saved seed = %d; expected 9", seed)
	}
}

func TestStartReadsExportedWeightsWithUnitColumn(t *testing.T) {
	enterTempDirectory(t, nil)
	for _, flags := range []string{"som --data iris --set rows=3 --set cols=4", "kmeans --set units=2", "kmeans --set units=1", "delta"} {
		requireSuccess(t, "record "+flags+" --steps 20 -o weights.csv")
		expected := runAndDecodeJSON[decodedReport](t, "run "+flags+" --steps 20 --json").Weights
		actual := runAndDecodeJSON[decodedReport](t, "run "+flags+" --steps 0 --start weights.csv --json").Weights
		nettest.AssertRowsNear(t, flags, actual, expected, 1e-12)
	}
}
