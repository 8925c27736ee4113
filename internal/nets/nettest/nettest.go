// Package nettest helps tests compare networks with published results.
package nettest

import (
	"encoding/json"
	"flag"
	"math"
	"os"
	"slices"
	"testing"
)

// RunSeededTests runs a package's tests with a fixed seed for the property tests.
func RunSeededTests(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

// LoadReference reads the reference case testdata/<name>.json.
func LoadReference[Case any](t *testing.T, name string) Case {
	t.Helper()
	var reference Case
	content, err := os.ReadFile("testdata/" + name + ".json")
	if err == nil {
		err = json.Unmarshal(content, &reference)
	}
	if err != nil {
		t.Fatal(err)
	}
	return reference
}

// ErrorReporter is a *testing.T or a *rapid.T.
type ErrorReporter interface {
	Helper()
	Errorf(format string, args ...any)
}

// AssertNear reports an error unless actual is within tolerance of expected.
func AssertNear(t ErrorReporter, description string, actual, expected, tolerance float64) {
	t.Helper()
	if !(math.Abs(actual-expected) <= tolerance) {
		t.Errorf("%s is %.12g, expected %.12g ± %g", description, actual, expected, tolerance)
	}
}

// AssertInRange reports an error unless actual is in [minValue, maxValue].
func AssertInRange(t ErrorReporter, description string, actual, minValue, maxValue float64) {
	t.Helper()
	if !(actual >= minValue && actual <= maxValue) {
		t.Errorf("%s is %.6g, expected %g to %g", description, actual, minValue, maxValue)
	}
}

// AssertSliceNear reports an error unless actual and expected have equal length and differ by at most tolerance in every element.
func AssertSliceNear(t ErrorReporter, description string, actual, expected []float64, tolerance float64) {
	t.Helper()
	if len(actual) != len(expected) {
		t.Errorf("%s has %d values, expected %d", description, len(actual), len(expected))
		return
	}
	for i := range actual {
		if !(math.Abs(actual[i]-expected[i]) <= tolerance) {
			t.Errorf("%s[%d] is %.12g, expected %.12g ± %g", description, i, actual[i], expected[i], tolerance)
			return
		}
	}
}

// AssertRowsNear is AssertSliceNear for the concatenated rows of two matrices.
func AssertRowsNear(t ErrorReporter, description string, actual, expected [][]float64, tolerance float64) {
	t.Helper()
	AssertSliceNear(t, description, slices.Concat(actual...), slices.Concat(expected...), tolerance)
}

// ComputeMedianOverSeeds returns the median of computeValue over the seeds 1 to seedCount, which should be odd.
func ComputeMedianOverSeeds(seedCount int, computeValue func(seed int) float64) float64 {
	values := make([]float64, seedCount)
	for i := range values {
		values[i] = computeValue(i + 1)
	}
	slices.Sort(values)
	return values[seedCount/2]
}
