// Package scenetest provides helpers that train, draw and send pointer input to a scene in tests.
package scenetest

import (
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"selforg/internal/experiment"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/sceneview"
)

// ApplyAssignments returns s with space-separated assignments applied, such as "rate=0.1 steps=100".
func ApplyAssignments(t testing.TB, s settings.Values, assignments string) settings.Values {
	t.Helper()
	s, err := s.ParseAssignments(strings.Fields(assignments)...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// NewSettingsParser returns a function that calls ApplyAssignments on the defaults of scene.
func NewSettingsParser(scene *sceneview.Scene) func(t testing.TB, assignments string) settings.Values {
	return func(t testing.TB, assignments string) settings.Values {
		t.Helper()
		return ApplyAssignments(t, scene.GetDefaultSettings(), assignments)
	}
}

// WithSeed returns s with the given seed.
func WithSeed(t testing.TB, s settings.Values, seed int) settings.Values {
	t.Helper()
	return ApplyAssignments(t, s, settings.Seed.Key+"="+strconv.Itoa(seed))
}

// RunToEnd runs spec to its final step, without recording metrics.
func RunToEnd(t testing.TB, spec run.Spec) *run.Run {
	t.Helper()
	r, err := run.NewHeadlessRun(spec)
	if err != nil {
		t.Fatal(err)
	}
	r.SeekTo(spec.GetEndStep())
	return r
}

// ComputeResult runs the settings s to the final step and returns the result.
func ComputeResult(t testing.TB, s settings.Values) run.Result {
	t.Helper()
	return RunToEnd(t, run.Spec{Settings: s}).ComputeResult()
}

// ComputeMedianMetric returns the median of the metric metricKey over the seeds 1 to seedCount, which should be odd.
func ComputeMedianMetric(t testing.TB, s settings.Values, seedCount int, metricKey string) float64 {
	t.Helper()
	return nettest.ComputeMedianOverSeeds(seedCount, func(seed int) float64 {
		return ComputeResult(t, WithSeed(t, s, seed)).Metrics[metricKey]
	})
}

// NewPlayer returns a player for spec at step 0.
func NewPlayer(t testing.TB, spec run.Spec) *experiment.Player {
	t.Helper()
	player, err := experiment.NewPlayer(experiment.Experiment{Runs: []run.Spec{spec}})
	if err != nil {
		t.Fatal(err)
	}
	return player
}

// NewPlayerAt returns a player for the settings s, advanced to position.
func NewPlayerAt(t testing.TB, s settings.Values, position run.Position) *experiment.Player {
	t.Helper()
	player := NewPlayer(t, run.Spec{Settings: s})
	player.SeekTo(position)
	return player
}

// RequirePrograms skips the test if one of programs is not installed. In CI it fails the test instead.
func RequirePrograms(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") != "" {
			t.Fatalf("%s must be installed in CI", program)
		} else if err != nil {
			t.Skipf("this test needs %s", program)
		}
	}
}
