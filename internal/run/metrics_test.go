package run

import (
	"maps"
	"testing"
)

func TestIndexedMetricReportsOneKeyPerValue(t *testing.T) {
	metric := Metric[[]float64]{Key: "s{i}_gain", FirstNumber: 1, ComputeValues: func(gains []float64) []float64 { return gains }}
	actual := map[string]float64{}
	metric.addToResult(actual, []float64{0.5, -2})
	if expected := (map[string]float64{"s1_gain": 0.5, "s2_gain": -2}); !maps.Equal(actual, expected) {
		t.Errorf("metrics are %v, expected %v", actual, expected)
	}
}

// evaluationCount is a CurveCache that counts the evaluations of the curves.
type evaluationCount int

func (evaluationCount) EstimateSizeBytes() int { return 8 }

func TestCurveCacheIsRestoredWithCheckpoints(t *testing.T) {
	definition := &Definition{Settings: accumulatorDefinition.Settings, NewModel: accumulatorDefinition.NewModel}
	definition.Metrics = DefineIncrementalMetrics(
		func(_ Model, previous evaluationCount) (float64, evaluationCount) {
			return float64(previous), previous + 1
		},
		func(Model) (Result, float64) { return Result{}, 0 },
		Metric[float64]{Key: "count", ComputeValue: func(count float64) float64 { return count }},
	)
	r, err := NewRun(Spec{Settings: definition.GetDefaultSettings()})
	if err != nil {
		t.Fatal(err)
	}
	stride := r.GetHistory().Stride
	r.SeekTo(100 * stride)
	r.SeekTo(0)
	if err := r.ApplyAction(Action{Kind: ActionReheat}); err != nil { // discards the recorded curves
		t.Fatal(err)
	}
	r.SeekTo(10 * stride)
	if actual := r.ComputeCurves()[0]; actual != 10 {
		t.Errorf("count of previous evaluations = %g, expected 10", actual)
	}
}
