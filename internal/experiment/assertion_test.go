package experiment_test

import (
	"strings"
	"testing"

	"selforg/internal/experiment"
	"selforg/internal/run"
	"selforg/scenes"
)

// newRunsAtSteps returns one run for each of stepCounts, advanced by that number of steps.
func newRunsAtSteps(t *testing.T, stepCounts ...int) []*run.Run {
	t.Helper()
	var runs []*run.Run
	for _, stepCount := range stepCounts {
		r, err := run.NewHeadlessRun(run.Spec{Settings: scenes.All[0].GetDefaultSettings()})
		if err != nil {
			t.Fatal(err)
		}
		r.SeekTo(stepCount)
		runs = append(runs, r)
	}
	return runs
}

func TestAssertionEvaluatesEachOperator(t *testing.T) {
	runs := newRunsAtSteps(t, 4, 10)
	for assertion, expected := range map[experiment.Assertion]bool{
		"steps < 5": true, "steps < 4": false, "steps < 3": false,
		"steps > 3": true, "steps > 4": false, "steps > 5": false,
		"steps <= 5": true, "steps <= 4": true, "steps <= 3": false,
		"steps >= 3": true, "steps >= 4": true, "steps >= 5": false,
		"steps == 4": true, "steps == 3": false, "steps == 5": false,
		"steps == 4.0000000001": true, "steps == 4.00000001": false,
		"A.steps < 0.5 * B.steps": true, "A.steps < 0.25 * B.steps": false,
		"diverged == 0": true, "diverged == 1": false,
	} {
		actual, _, err := assertion.EvaluateAssertion(runs)
		if actual != expected || err != nil {
			t.Errorf("%s = %t, %v; expected %t", assertion, actual, err, expected)
		}
	}
}

func TestInvalidAssertionIsFalseAndReturnsError(t *testing.T) {
	runs := newRunsAtSteps(t, 4)
	for assertion, expectedMessage := range map[experiment.Assertion]string{
		"steps":       "needs a comparison",
		"loss < 1":    `no metric "loss"`,
		"1 > loss":    `no metric "loss"`,
		"B.steps > 0": `"B.steps"`,
	} {
		isSatisfied, _, err := assertion.EvaluateAssertion(runs)
		if isSatisfied || err == nil || !strings.Contains(err.Error(), expectedMessage) {
			t.Errorf("%s = %t, %v; expected false and an error containing %q", assertion, isSatisfied, err, expectedMessage)
		}
	}
}
