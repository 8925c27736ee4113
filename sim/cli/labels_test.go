package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"selforg/internal/nets/nettest"
)

// formatPlaneTable returns a CSV table with target = 1 + 2·x1 − 3·x2.
func formatPlaneTable() string {
	text := "x1,x2,target\n"
	for i := range 40 {
		x1, x2 := float64(i%7)/4, float64(i%11)/8
		text += fmt.Sprintf("%g,%g,%g\n", x1, x2, 1+2*x1-3*x2)
	}
	return text
}

func TestDeltaPredictsTargetColumn(t *testing.T) {
	semicolonTable := strings.NewReplacer(",", ";", ".", ",").Replace(formatPlaneTable())
	enterTempDirectory(t, map[string]string{"plane.csv": formatPlaneTable() + "9,9,\n", "semicolon.csv": semicolonTable})
	for _, arguments := range []string{"delta --data plane.csv --save run.toml", "run.toml", "delta --data semicolon.csv"} {
		actual := runAndDecodeJSON[decodedReport](t, "run "+arguments+" --json").Weights
		nettest.AssertRowsNear(t, arguments, actual, [][]float64{{1, 2, -3}}, 1e-4)
	}
}

func TestSavedExperimentKeepsLabelKind(t *testing.T) {
	enterTempDirectory(t, map[string]string{"plane.csv": formatPlaneTable(), "missing.csv": "a,b,label\n0,0,x\n1,0.5,\n5,5,y\n"})
	requireSuccess(t, "run som --steps 5 --data plane.csv --save som.toml")
	if accuracy, isReported := runAndDecodeJSON[decodedReport](t, "run som.toml --json").Metrics["accuracy"]; isReported {
		t.Errorf("accuracy = %v with a continuous label; expected none", accuracy)
	}
	requireSuccess(t, "run knn --data missing.csv --save knn.toml")
	nettest.AssertRowsNear(t, "stored rows", runAndDecodeJSON[decodedReport](t, "run knn.toml --set order=cyclic --json").Weights,
		[][]float64{{0, 0}, {5, 5}}, 1e-12)
}

// The files were saved by the release that read every label as a class, each with its --json output.
func TestReleasedFilesWithLiteralLabelsReplayAndResave(t *testing.T) {
	paths, _ := filepath.Glob("testdata/released/*.toml")
	if len(paths) == 0 {
		t.Fatal("testdata/released has no experiment files")
	}
	for _, path := range paths {
		var expected decodedReport
		content, _ := os.ReadFile(strings.TrimSuffix(path, ".toml") + ".json")
		if err := json.Unmarshal(content, &expected); err != nil {
			t.Fatal(err)
		}
		resavedPath := filepath.Join(t.TempDir(), "resaved.toml")
		for _, arguments := range []string{path + " --save " + resavedPath, resavedPath} {
			nettest.AssertRowsNear(t, path, runAndDecodeJSON[decodedReport](t, "run "+arguments+" --json").Weights, expected.Weights, 1e-9)
		}
	}
}

func TestColumnWhoseSquaresUnderflowIsRejected(t *testing.T) {
	enterTempDirectory(t, map[string]string{
		"tiny.csv": "a,b\n1.5,2.3e-170\n7.1,5.8e-170\n", "small.csv": "a,b,c\n1.5,1e-300,0\n7.1,5e-140,0\n",
	})
	if exitCode, _, stderr := runCommandLine("run som --data tiny.csv"); exitCode != exitUsageError ||
		!strings.Contains(stderr, `column "b" varies by only 3.5e-170`) {
		t.Errorf("exit code %d, %q; expected a refusal that names column b", exitCode, stderr)
	}
	requireSuccess(t, "run kmeans --data small.csv --set units=2")
	requireSuccess(t, "run kmeans --start tiny.csv") // decayed weights may be tiny
}
