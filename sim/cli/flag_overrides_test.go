package cli

import (
	"strings"
	"testing"

	"selforg/internal/nets/nettest"
)

func TestInitialWeightsSetUnitCount(t *testing.T) {
	enterTempDirectory(t, map[string]string{"x.csv": "x\n0\n2\n10\n12\n", "w.csv": "x\n0\n2\n"})
	nettest.AssertRowsNear(t, "centers", runAndDecodeJSON[decodedReport](t, "run kmeans --data x.csv --start w.csv --json").Weights,
		[][]float64{{1}, {11}}, 1e-12)
	actual := runAndDecodeJSON[decodedReport](t, "run gas --data x.csv --start w.csv --steps 0 --json")
	if string(actual.Settings["units"]) != "100" {
		t.Errorf("units = %s; expected the gas to keep its maximum of 100", actual.Settings["units"])
	}
}

func TestFlagsClearScheduleOverridesAndLaterActions(t *testing.T) {
	enterTempDirectory(t, map[string]string{"x.csv": "x\n1\n", "w.csv": "x\n0\n", "x.toml": `format = 1
step = 90
[[run]]
scene = "wta"
actions = [{ step = 1, gesture = "reheat" }, { step = 50, set = "rate-hold", to = 0.1 }]
settings = { rate-hold = 0.5 }`})
	actual := runAndDecodeJSON[decodedReport](t, "run x.toml --data x.csv --start w.csv --steps 1 --set rate=0.25 --json")
	nettest.AssertRowsNear(t, "weights", actual.Weights, [][]float64{{0.25}}, 1e-12)
	if _, _, stderr := runCommandLine("run x.toml --set steps=1"); actual.StepCount != 1 || !strings.Contains(stderr, "past step 1") {
		t.Errorf("step count = %d, stderr = %q; expected 1 and a truncation notice", actual.StepCount, stderr)
	}
}

func TestOnlyIneffectiveSettingsProduceWarning(t *testing.T) {
	for flags, expectsWarning := range map[string]bool{
		"--set units=50":                                 true,
		"--vary kappa=0.1,0.2 --repeat 2":                true,
		"--set lattice=chain --set cols=5":               false,
		"--set kappa=0.2 --vary kernel=gaussian,top-hat": false,
	} {
		if exitCode, _, stderr := runCommandLine("run som --steps 1 " + flags); exitCode != exitSuccess ||
			strings.Contains(stderr, "no effect") != expectsWarning {
			t.Errorf("%s: exit %d, %q", flags, exitCode, stderr)
		}
	}
}

func TestAutomaticHoldoutIsReported(t *testing.T) {
	if _, _, stderr := runCommandLine("run knn --data iris"); !strings.Contains(stderr, "30 % of the rows") {
		t.Errorf("stderr = %q; expected a holdout notice", stderr)
	}
	if actual := runAndDecodeJSON[decodedReport](t, "run knn --data iris --set order=cyclic --json"); len(actual.Weights) != 150 {
		t.Errorf("%d rows stored with order=cyclic; expected 150", len(actual.Weights))
	}
}

func TestUnknownPanelAndUnusedTableAreReported(t *testing.T) {
	const runSection = "[[run]]\nscene = 'som'\n"
	enterTempDirectory(t, map[string]string{
		"view.toml":  "format = 1\nviews = ['mop']\n" + runSection,
		"table.toml": "format = 1\n" + runSection + "[[table]]\ncolumns = ['x']\nrows = '1'",
	})
	for arguments, expected := range map[string]string{
		"record view.toml --steps 0 -o x.svg": "its panels are map", "run table.toml": "line 4: no run uses",
	} {
		if _, _, stderr := runCommandLine(arguments); !strings.Contains(stderr, expected) {
			t.Errorf("%s: %q; expected %q", arguments, stderr, expected)
		}
	}
}
