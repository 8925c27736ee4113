package cli

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"selforg/internal/nets/nettest"
	"selforg/scenes"
)

func runCommandLine(arguments string) (exitCode int, stdout, stderr string) {
	var stdoutBuffer, stderrBuffer bytes.Buffer
	exitCode = RunCommandLine(scenes.All, strings.Fields(arguments), &stdoutBuffer, &stderrBuffer)
	return exitCode, stdoutBuffer.String(), stderrBuffer.String()
}

func runAndDecodeJSON[T any](t *testing.T, arguments string) T {
	t.Helper()
	var result T
	exitCode, stdout, stderr := runCommandLine(arguments)
	if err := json.Unmarshal([]byte(stdout), &result); exitCode != 0 || err != nil {
		t.Fatalf("%s: exit %d, %v, %s", arguments, exitCode, err, stderr)
	}
	return result
}

type decodedReport struct {
	Scene     string                     `json:"scene"`
	Seed      int                        `json:"seed"`
	StepCount int                        `json:"steps"`
	Settings  map[string]json.RawMessage `json:"settings"`
	Data      struct {
		Rows    int      `json:"rows"`
		Columns []string `json:"columns"`
	} `json:"data"`
	Metrics         map[string]*float64 `json:"metrics"`
	Weights         [][]float64         `json:"weights"`
	Winners         []int               `json:"winners"`
	TrainingSeconds *float64            `json:"train_seconds"`
	Runs            []decodedReport     `json:"runs"`
}

func enterTempDirectory(t *testing.T, contents map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range contents {
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestRunReportsWeightsInOriginalUnits(t *testing.T) {
	enterTempDirectory(t, map[string]string{"x.csv": "g,mm,n,kind\n1000,1,5,a\n3000,2,5,b\n", "w.csv": "g,mm,n\n0,1,5\n3000,4,5\n"})
	actual := runAndDecodeJSON[decodedReport](t,
		"run som --data x.csv --start w.csv --steps 1 --json --set lattice=chain --set cols=2 --set order=cyclic "+
			"--set rate=0.25 --set radius=0 --set radius-decay=constant")
	nettest.AssertRowsNear(t, "weights", actual.Weights, [][]float64{{250, 1, 5}, {3000, 4, 5}}, 1e-9)
	// With standard deviations of 1000 g and 0.5 mm, the rows' distances from the first unit are 0.75 and hypot(2.75, 2).
	nettest.AssertNear(t, "QE", *actual.Metrics["qe"], (0.75+3.400367627183861)/2, 1e-12)
	if actual.Data.Rows != 2 || !slices.Equal(actual.Data.Columns, []string{"g", "mm", "n"}) ||
		!slices.Equal(actual.Winners, []int{0, 0}) || actual.TrainingSeconds != nil {
		t.Errorf("unexpected report %+v", actual)
	}
}

func TestART2PreservesInputDirections(t *testing.T) {
	enterTempDirectory(t, map[string]string{"x.csv": "x,y\n0.8,0.6\n"})
	nettest.AssertRowsNear(t, "Fausett's template", runAndDecodeJSON[decodedReport](t, "run art2 --data x.csv --json").Weights,
		[][]float64{{8, 6}}, 1e-3)
}

func TestRunOutputIsDeterministic(t *testing.T) {
	for _, scene := range scenes.All {
		arguments := "run " + scene.ID + " --json --steps 5 --seed 7"
		exitCode, firstOutput, stderr := runCommandLine(arguments)
		_, secondOutput, _ := runCommandLine(arguments)
		if exitCode != 0 || firstOutput != secondOutput ||
			runAndDecodeJSON[decodedReport](t, arguments).Seed != 7 {
			t.Errorf("%s: exit %d %s", arguments, exitCode, stderr)
		}
	}
	actual := runAndDecodeJSON[decodedReport](t, "run som --set points=0 --steps 0 --json --timing")
	if actual.Metrics["qe"] != nil || actual.TrainingSeconds == nil {
		t.Errorf("metrics without data = %+v; expected a null qe, and train_seconds in the report", actual.Metrics)
	}
}

func TestFlagsOverrideFileAndFileOverridesDefaults(t *testing.T) {
	enterTempDirectory(t, nil)
	flagsReport := runAndDecodeJSON[decodedReport](t, "run som --data iris --steps 300 --set rate=0.4 --vary rows=2,3 --save x.toml --json")
	fileReport := runAndDecodeJSON[decodedReport](t, "run x.toml --json")
	overriddenReport := runAndDecodeJSON[decodedReport](t, "run x.toml --set cols=4 --json")
	nettest.AssertRowsNear(t, "weights", fileReport.Runs[1].Weights, flagsReport.Runs[1].Weights, 0)
	secondRun := overriddenReport.Runs[1]
	if len(secondRun.Weights) != 12 || string(secondRun.Settings["rate"]) != "0.4" || secondRun.StepCount != 300 {
		t.Errorf("%d units after %d steps; expected 12 after 300, at rate 0.4", len(secondRun.Weights), secondRun.StepCount)
	}
}

func TestCurvesTableCoversAllSteps(t *testing.T) {
	enterTempDirectory(t, nil)
	stepCount := runAndDecodeJSON[decodedReport](t, "run art1 --json").StepCount
	runCommandLine("record art1 --table curves -o curves.csv")
	content, err := os.ReadFile("curves.csv")
	lines := strings.Split(strings.TrimSpace(string(content)), "\n")
	if lastLine := lines[len(lines)-1]; err != nil || !strings.HasPrefix(lastLine, strconv.Itoa(stepCount)+",") {
		t.Errorf("a run of %d steps ends on the row %q (%v)", stepCount, lastLine, err)
	}
}

func TestListDescribesEverySetting(t *testing.T) {
	listing := runAndDecodeJSON[struct {
		Scenes []struct {
			ID       string
			Settings []struct {
				Key      string
				Default  json.RawMessage
				Min, Max *float64
				Choices  []string
			}
		}
	}](t, "list --json")
	for i, scene := range listing.Scenes {
		for _, s := range scene.Settings {
			if s.Default == nil || (s.Min == nil || s.Max == nil) == (s.Choices == nil) {
				t.Errorf("%s: %+v", scene.ID, s)
			}
		}
		if _, text, _ := runCommandLine("list " + scene.ID); scene.ID != scenes.All[i].ID || !strings.Contains(text, "seed = 1") {
			t.Errorf("%s is listed as %s", scene.ID, text)
		}
	}
}

func TestInvalidInputReportsCauseAndCorrection(t *testing.T) {
	enterTempDirectory(t, map[string]string{"word.csv": "x,y\n1,2\n3,four\n5,6\n", "w.csv": "x,y\n1,2\n", "new.toml": "format = 9"})
	for arguments, expected := range map[string]string{
		"run sum":                           "the scenes are som,",
		"sum":                               "the scenes are som,",
		"run som --set rat=1":               "its settings are rate,",
		"run som --set kernel=x":            "gaussian, bubble",
		"run som --set shape=hexagon":       "circle, square, diamond",
		"run som --steps -1":                "from 0 to",
		"run som --seed x":                  "whole number",
		"run som --data irys":               "iris",
		"run som --data word.csv":           `line 3, column "y"`,
		"run som --data w.csv --columns z":  "the columns are x, y",
		"run som --start w.csv":             "144 units",
		"run som --data iris --start w.csv": "the data has 4",
		"run som --data digits --set rows=1000 --set cols=1000": "50 million",
		"run new.toml":                                        "newer Selforg",
		"run w.csv":                                           "som --data w.csv",
		"run som --start iris":                                "no file iris",
		"run kmeans --start w.csv --set units=3":              "3 units",
		"run som --data w.csv --save ./w.csv":                 "would replace the data",
		"record som --data w.csv -o w.csv":                    "would replace the data",
		"run som --vary rows=2,3 --vary rows=4,5":             "varied twice",
		"run som/twisted-map --check --repeat 2":              "not a sweep",
		"record oja --table rows -o x.csv":                    "do not compete",
		"record som -o x.png --to -1":                         "not a step",
		"record som -o x.png --at 1,2000000000":               "not a step",
		"record som -o x.png --caption 5":                     "and a text",
		"run som --data random-patterns --set points=1000000": "up to 200000 points",
		"run som --check":                                     "som has no claims",
		"run som --repeat 0":                                  "this has 1 × 0",
		"run som --data iris --label x":                       `--data is "iris"`,
		"record som -o x.gif --vary rows=2,3 --vary cols=2,3": "--vary is given 2 times",
		"run gone.toml":                                       "no file gone.toml",
		"run som --frobnicate":                                "--help",
		"record som":                                          "--output",
		"record som -o x.avi":                                 ".gif",
		"record som -o x.gif --size 9000x10":                  "8192",
		"record som -o x.gif --duration 2h":                   "100000",
		"record som -o x.gif --duration 0":                    "more than 0 seconds, and is 0",
		"record som -o x.gif --panels x":                      "its panels are map,",
		"record som -o x.mp4 --transparent":                   "cannot be transparent",
		"record som -o x.gif --vary seed=1":                   "2 to 4",
		"record som -o x.gif --caption hello":                 "needs a step",
		"record som -o x.gif --vary rate=0.1,5":               "from 0 to 1",
	} {
		exitCode, stdout, stderr := runCommandLine(arguments)
		if exitCode != exitUsageError || stdout != "" || !strings.Contains(stderr, expected) {
			t.Errorf("%s: exit %d, %q; expected %q", arguments, exitCode, stderr, expected)
		}
	}
	exitCode, _, stderr := runCommandLine("record som -o word.csv/x.gif")
	if exitCode != exitFailure || !strings.Contains(stderr, "cannot write word.csv/x.gif") {
		t.Errorf("unwritable output path: exit %d, %q", exitCode, stderr)
	}
	if entries, _ := os.ReadDir("."); len(entries) != 3 {
		t.Errorf("directory entries = %v; expected only the 3 input files", entries)
	}
	if exitCode, help, _ := runCommandLine("record --help"); exitCode != exitSuccess || !strings.Contains(help, "--pace") {
		t.Errorf("--help: exit %d", exitCode)
	}
}

func TestCheckExitCodeFollowsAssertionResults(t *testing.T) {
	const header, runSection = "format = 1\n", "\n[[run]]\nscene = 'wta'\nsettings = { steps = 5 }\n"
	enterTempDirectory(t, map[string]string{
		"true.toml":    header + "lesson.claims = ['steps == 5']" + runSection,
		"false.toml":   header + "lesson.claims = ['steps == 5', 'steps > 5']" + runSection,
		"caption.toml": header + "caption = [{ step = 2, claims = ['steps == 5'] }]" + runSection,
		"none.toml":    header + runSection,
	})
	for commandLine, expected := range map[string]struct {
		exitCode int
		output   string
	}{
		"run true.toml --check":         {0, "holds  step 5  steps == 5"},
		"run false.toml --check":        {1, "FAILS  step 5  steps > 5"},
		"run false.toml --check --json": {1, `"holds":false`},
		"run caption.toml --check":      {1, "FAILS  step 2  steps == 5"},
		"run none.toml --check":         {2, ""},
	} {
		exitCode, stdout, stderr := runCommandLine(commandLine)
		if exitCode != expected.exitCode || !strings.Contains(stdout, expected.output) {
			t.Errorf("%s: exit code %d, stdout %q, stderr %q; expected %+v", commandLine, exitCode, stdout, stderr, expected)
		}
	}
}
