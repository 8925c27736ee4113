package run

import (
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"selforg/internal/dataset"
	"selforg/internal/nets/nettest"
	"selforg/internal/settings"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

// accumulatorModel sums its samples multiplied by the rate, and fails when the sum exceeds limit.
type accumulatorModel struct {
	BaseModel
	limit, sum     float64
	recentRows     []int // of the last ten steps
	lastTracedStep int
}

var limitSetting = settings.NewNumber("limit")

var accumulatorDefinition = &Definition{
	ID: "accumulator",
	Settings: slices.Concat(
		settings.DefineSchedules(settings.DefineRateSchedule(0.5, 0.01, settings.DecayExponential)),
		settings.DefineCommonSettings(settings.NewFixedStepCount(100), "square"), DefineMotionSettings(),
		[]*settings.Definition{settings.DefineOrder(settings.OrderShuffle), limitSetting.Define(1e300, settings.Definition{Max: 1e300})},
	),
	Metrics: DefineModelMetrics(func(*accumulatorModel) Result { return Result{} },
		Metric[*accumulatorModel]{Key: "sum", ComputeValue: func(m *accumulatorModel) float64 { return m.sum }},
		NewRateMetric[*accumulatorModel](),
		Metric[*accumulatorModel]{
			Key: "mean", Usage: ResultOnly, IsReported: func(m *accumulatorModel) bool { return len(m.recentRows) > 0 },
			ComputeValue: func(m *accumulatorModel) float64 { return m.sum / float64(len(m.recentRows)) },
		},
	),
	NewModel: func(s settings.Values, _ [][]float64) (Model, error) {
		return &accumulatorModel{BaseModel: NewBaseModel(s)}, nil
	},
}

func (m *accumulatorModel) ApplySettings(s settings.Values) {
	m.BaseModel.ApplySettings(s)
	m.limit = s.Get(limitSetting)
}

func (m *accumulatorModel) TrainStep(step StepContext) error {
	x, row, err := m.Sampler.ReadSample()
	if err != nil {
		return err
	}
	m.sum += m.Rate.AdvanceValue(step) * x[0]
	if m.sum > m.limit {
		return &StopError{Reason: "too large", IsFailure: true}
	}
	m.recentRows = append(m.recentRows[max(0, len(m.recentRows)-9):], row)
	if step.TraceEnabled {
		m.lastTracedStep = step.StepIndex + 1
	}
	return nil
}

func (m *accumulatorModel) ListPhases() []Phase {
	return NewUniformPhases("Present", "Add")[:2*min(1, m.lastTracedStep)]
}

func (m *accumulatorModel) DetachState() { m.recentRows = slices.Clone(m.recentRows) }

func getAccumulator(r *Run) *accumulatorModel { return r.GetModel().(*accumulatorModel) }

func startTestRun(t nettest.ErrorReporter, table *dataset.Table, assignments string) *Run {
	t.Helper()
	s := accumulatorDefinition.GetDefaultSettings()
	if table != nil {
		s = s.WithTable(table)
	}
	s, err := s.ParseAssignments(strings.Fields(assignments)...)
	if err != nil {
		t.Errorf("%v", err)
	}
	r, err := NewRun(Spec{Settings: s})
	if err != nil {
		t.Errorf("%v", err)
	}
	return r
}

func newTableOfOnes(rowCount int) *dataset.Table {
	return &dataset.Table{Columns: []string{"x"}, Rows: slices.Repeat([][]float64{{1}}, rowCount)}
}

func TestOverrideAndReheatChangeRate(t *testing.T) {
	r := startTestRun(t, newTableOfOnes(1), "rate=1 rate-end=0 rate-decay=linear steps=4")
	for _, testCase := range []struct {
		action            Action
		expectedIncrement float64
	}{
		{NewSettingAction("rate", settings.NewNumberValue(1)), 1}, {NewSettingAction("rate-hold", settings.NewNumberValue(0.1)), 0.1},
		{NewSettingAction("rate-hold", settings.Off), 0.5}, {Action{Kind: ActionReheat}, 1},
		{NewSettingAction("rate", settings.NewNumberValue(0.8)), 0.6},
	} {
		previousSum := getAccumulator(r).sum
		if err := r.ApplyAction(testCase.action); err != nil {
			t.Fatal(err)
		}
		r.SeekTo(r.GetStep() + 1)
		nettest.AssertNear(t, "the rate used", getAccumulator(r).sum-previousSum, testCase.expectedIncrement, 1e-12)
		nettest.AssertNear(t, "the rate shown", r.GetSettings().GetSchedule(settings.Rate).ComputeValue(r.GetScheduleProgress()),
			testCase.expectedIncrement, 1e-12)
	}
	if r.GetEndStep() != 7 || r.GetSpec().GetEndStep() != 7 || r.CreateRestartSpec().Settings.Get(settings.Rate.Setting) != 0.8 ||
		r.CreateRestartSpec().Actions != nil {
		t.Errorf("ends at %d; restarts as %+v", r.GetEndStep(), r.CreateRestartSpec())
	}
}

func TestSampleOrderCoversEachEpoch(t *testing.T) {
	listRows := func(order string) []int {
		r := startTestRun(t, newTableOfOnes(5), "order="+order)
		r.SeekTo(10)
		return getAccumulator(r).recentRows
	}
	shuffledRows, allRows := listRows(settings.OrderShuffle), []int{0, 1, 2, 3, 4}
	if !slices.Equal(listRows(settings.OrderCyclic), slices.Concat(allRows, allRows)) || slices.Equal(shuffledRows[:5], shuffledRows[5:]) ||
		!slices.Equal(slices.Sorted(slices.Values(shuffledRows[:5])), allRows) ||
		!slices.Equal(slices.Sorted(slices.Values(shuffledRows[5:])), allRows) {
		t.Errorf("cyclic %v, shuffled %v", listRows(settings.OrderCyclic), shuffledRows)
	}
}

func TestStateIsIndependentOfSeekPath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := startTestRun(t, nil, "")
		for range rapid.IntRange(1, 10).Draw(t, "moves") {
			r.SeekTo(rapid.IntRange(0, 3000).Draw(t, "step"))
			if rapid.Bool().Draw(t, "act") {
				_ = r.ApplyAction(NewSettingAction("rate-hold", settings.NewNumberValue(rapid.Float64Range(0, 1).Draw(t, "rate"))))
			}
		}
		sequentialRun, _ := NewRun(r.GetSpec())
		for step := range r.GetStep() {
			sequentialRun.SeekTo(step + 1)
		}
		if getAccumulator(r).sum != getAccumulator(sequentialRun).sum || getAccumulator(r).lastTracedStep != r.GetStep() ||
			!reflect.DeepEqual(r.GetHistory(), sequentialRun.GetHistory()) {
			t.Fatalf("at step %d the sum is %v by seeking and %v step by step", r.GetStep(), getAccumulator(r).sum,
				getAccumulator(sequentialRun).sum)
		}
	})
}

func TestActionDiscardsLaterActions(t *testing.T) {
	r := startTestRun(t, newTableOfOnes(1), "rate=1 rate-decay=constant")
	r.SeekTo(500)
	_ = r.ApplyAction(NewSettingAction("rate", settings.NewNumberValue(0)))
	r.SeekTo(1000)
	previousSpec := r.GetSpec()
	r.SeekTo(100)
	_ = r.ApplyAction(NewSettingAction("rate", settings.NewNumberValue(0.25)))
	_ = r.ApplyAction(NewSettingAction("rate", settings.NewNumberValue(0.5))) // replaces the previous action
	r.SeekTo(1000)
	if getAccumulator(r).sum != 550 || len(r.GetSpec().Actions) != 1 || previousSpec.Actions[0].Step != 500 {
		t.Errorf("sum %g with %+v; the previous Spec has %+v", getAccumulator(r).sum, r.GetSpec().Actions, previousSpec.Actions)
	}
}

func TestStopErrorRestoresLastValidStateUntilNextAction(t *testing.T) {
	r := startTestRun(t, newTableOfOnes(3), "rate=1 rate-decay=constant limit=150.5")
	r.SeekTo(1000)
	if r.GetStopError() == nil || r.GetStep() != 150 || getAccumulator(r).sum != 150 || getAccumulator(r).lastTracedStep != 150 {
		t.Fatalf("stopped at step %d with %g", r.GetStep(), getAccumulator(r).sum)
	}
	_ = r.ApplyAction(NewSettingAction("limit", settings.NewNumberValue(1e9)))
	r.SeekTo(1000)
	if r.GetStopError() != nil || getAccumulator(r).sum != 1000 {
		t.Errorf("sum after raising the limit is %g, expected 1000", getAccumulator(r).sum)
	}
}

func TestRestartRetainsAddedPoints(t *testing.T) {
	r := startTestRun(t, dataset.NewEmptyDrawing(), "rate=1 rate-decay=constant")
	r.SeekTo(5)
	if r.GetStopError() == nil || r.GetStopError().IsFailure {
		t.Fatal("expected a StopError without IsFailure for an empty table")
	}
	_ = r.ApplyAction(Action{Kind: ActionAdd, Coordinates: []float64{2, 0, 7, 7}})
	_ = r.ApplyAction(Action{Kind: ActionAdd, ClassNumber: 3, Coordinates: []float64{2, 1}})
	_ = r.ApplyAction(Action{Kind: ActionErase, Coordinates: []float64{7, 7.5, 1, 1}})
	r.SeekTo(4)
	table := r.CreateRestartSpec().Settings.GetTable()
	if getAccumulator(r).sum != 8 || !reflect.DeepEqual(table.Rows, [][]float64{{2, 0}, {2, 1}}) ||
		!slices.Equal(table.GetLabels(), []string{"1", "3"}) {
		t.Errorf("sum %g of %v %v", getAccumulator(r).sum, table.Rows, table.GetLabels())
	}
}

func TestJumpMotionSwitchesCornerAtHalfPeriod(t *testing.T) {
	r := startTestRun(t, nil, "motion=jump motion-period=10")
	for step, corner := range map[int]float64{5: 0, 6: 0.7} {
		r.SeekTo(step)
		summary := dataset.ComputeColumnStatistics(getAccumulator(r).Sampler.GetAllRows(), 2)
		nettest.AssertSliceNear(t, "the source", slices.Concat(summary.Min, summary.Max),
			[]float64{corner, corner, corner + 0.3, corner + 0.3}, 0.01)
	}
}

func TestInvalidSettingErrorNamesValidValues(t *testing.T) {
	for assignments, expected := range map[string]string{
		"rat=1": "its settings are rate,", "rate=2": "from 0 to 1", "rate=NaN": "from 0 to 1", "steps=1.5": "whole number",
		"order=x":    "shuffle, cyclic, random",
		"rate-end=0": "set rate-decay to linear", "rate": "needs a value", "data=own": "--data FILE",
	} {
		s, err := accumulatorDefinition.GetDefaultSettings().ParseAssignments(assignments)
		if err == nil {
			err = s.Validate()
		}
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s gives %v, expected an error containing %q", assignments, err, expected)
		}
	}
}

func TestMemoryIsBoundedOverTenMillionSteps(t *testing.T) {
	r := startTestRun(t, nil, "")
	measureHeapBytes := func(step int) uint64 {
		r.SeekTo(step)
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	initialHeapBytes, finalHeapBytes := measureHeapBytes(100_000), measureHeapBytes(10_000_000)
	if finalHeapBytes > initialHeapBytes+2<<20 || len(r.GetHistory().Values) > maxHistoryLength {
		t.Errorf("the heap grew from %d to %d bytes", initialHeapBytes, finalHeapBytes)
	}
}

func TestSampleHistoryCoversAboutOneSecond(t *testing.T) {
	var history SampleHistory
	for step := range 1000 {
		history.AddSample(step, -step)
	}
	var rows []int
	for _, entry := range history.ListRecentSamples(60) {
		rows = append(rows, entry.Row)
	}
	if !slices.Equal(rows, []int{944, 952, 960, 968, 976, 984, 992}) {
		t.Errorf("rows of the recent samples are %v", rows)
	}
}

func TestMetricUsageSelectsCurvesAndResult(t *testing.T) {
	r := startTestRun(t, newTableOfOnes(1), "rate=1 rate-end=0 rate-decay=linear steps=4")
	if actual := r.ComputeResult().Metrics; !maps.Equal(actual, map[string]float64{"sum": 0}) {
		t.Errorf("metrics at step 0 = %v, expected only sum", actual)
	}
	r.SeekTo(2)
	if actual := r.ComputeResult().Metrics; !maps.Equal(actual, map[string]float64{"sum": 1.75, "mean": 0.875}) {
		t.Errorf("metrics at step 2 = %v", actual)
	}
	if expected := [][]float64{{0, 1}, {1, 1}, {1.75, 0.75}}; !reflect.DeepEqual(r.GetHistory().Values, expected) {
		t.Errorf("curves = %v, expected %v", r.GetHistory().Values, expected)
	}
}

func TestCachedCurvesFollowEverySeekAndAction(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := startTestRun(t, nil, "limit=5")
		for range rapid.IntRange(1, 10).Draw(t, "operationCount") {
			previousRevision, previousStep := r.GetRevision(), r.GetStep()
			r.SeekTo(rapid.IntRange(0, 200).Draw(t, "step"))
			isModified := r.GetStep() != previousStep
			if rapid.Bool().Draw(t, "appliesAction") {
				isModified = r.ApplyAction(Action{Kind: ActionReheat}) == nil
			}
			if isModified && r.GetRevision() == previousRevision || r.ComputeCurves()[0] != getAccumulator(r).sum {
				t.Fatalf("step %d: revision %d, cached sum %g, actual sum %g", r.GetStep(), r.GetRevision(), r.ComputeCurves()[0],
					getAccumulator(r).sum)
			}
		}
		if initialSum := r.GetInitialModel().(*accumulatorModel).sum; initialSum != 0 {
			t.Fatalf("the initial model has sum %g", initialSum)
		}
	})
}

func TestAttachmentIsPerRunAndType(t *testing.T) {
	first, second := startTestRun(t, nil, ""), startTestRun(t, nil, "")
	*first.GetAttachment[int]() = 7
	first.SeekTo(100)
	first.SeekTo(0)
	if *first.GetAttachment[int]() != 7 || *first.GetAttachment[uint]() != 0 || *second.GetAttachment[int]() != 0 {
		t.Error("an attachment was lost by a seek, or shared between types or runs")
	}
}
