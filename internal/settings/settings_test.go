package settings

import (
	"math"
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/nets/nettest"
)

var (
	gainSetting      = NewNumber("gain")
	unitCountSetting = NewInteger("units")
	ruleSetting      = NewChoice("rule")
	biasSetting      = NewSwitch("bias")
)

type testSchema []*Definition

func (*testSchema) GetID() string                 { return "test" }
func (s *testSchema) ListSettings() []*Definition { return *s }
func (*testSchema) ValidateSettings(Values) error { return nil }

func (*testSchema) AdaptTable(table *dataset.Table) *dataset.Table { return table }

func newTestValues() Values {
	schema := append(testSchema{
		gainSetting.Define(0.5, Definition{Max: 1}),
		unitCountSetting.DefineAuto(SelectByCondition(ruleSetting.IsOneOf("batch"), 9, 4), Definition{Min: 1, Max: 10}),
		ruleSetting.Define("online", Definition{Options: []Option{{Choice: "online"}, {Choice: "batch"}}}),
		biasSetting.Define(true, Definition{}),
	}, DefineCommonSettings(NewFixedStepCount(10), "square")...)
	return NewValues(&schema)
}

func TestHandlesReadDefaultAndAssignedValues(t *testing.T) {
	type typedValues struct {
		gain      float64
		unitCount int
		rule      string
		hasBias   bool
	}
	for assignment, expected := range map[string]typedValues{
		"seed=1": {0.5, 4, "online", true}, "gain=0.25": {0.25, 4, "online", true}, "units=7": {0.5, 7, "online", true},
		"rule=batch": {0.5, 9, "batch", true}, "bias=off": {0.5, 4, "online", false},
	} {
		s, err := newTestValues().ParseAssignments(assignment)
		actual := typedValues{s.Get(gainSetting), s.Get(unitCountSetting), s.Get(ruleSetting), s.Get(biasSetting)}
		if err != nil || actual != expected {
			t.Errorf("%s: %+v, %v; expected %+v", assignment, actual, err, expected)
		}
	}
}

func TestHandleDeterminesValidValues(t *testing.T) {
	for assignment, expected := range map[string]string{
		"gain=batch": "gain cannot be batch: it must be a number from 0 to 1",
		"units=1.5":  "units cannot be 1.5: it must be a whole number from 1 to 10, or auto",
		"rule=3":     "rule cannot be 3: it must be one of online, batch",
		"bias=2":     "bias cannot be 2: it must be on or off",
	} {
		if _, err := newTestValues().ParseAssignments(assignment); err == nil || err.Error() != expected {
			t.Errorf("%s: error %v, expected %q", assignment, err, expected)
		}
	}
}

func TestWithSettingLeavesOriginalUnchanged(t *testing.T) {
	original := newTestValues()
	updated, err := original.WithSetting(PointCount, 12)
	if err != nil || len(updated.GetTable().Rows) != 12 || original.GetRawValue(PointCount.Key) != Auto {
		t.Errorf("updated has %d rows, original has points=%v, error %v", len(updated.GetTable().Rows),
			original.GetRawValue(PointCount.Key), err)
	}
}

func TestScheduleValuesMatchFormulas(t *testing.T) {
	for decay, expected := range map[string][]float64{ // at steps 0, 10, 50, 100 and 200 of 100
		DecayConstant: {8, 8, 8, 8, 8}, DecayLinear: {8, 7.4, 5, 2, 2},
		DecayExponential: {8, 6.96440450637, 4, 2, 2},
		DecayInverse:     {8, 8 / 1.3, 3.2, 2, 2}, DecayTwoPhase: {8, math.Sqrt(32), 3.25, 2, 2},
	} {
		s := Schedule{Start: 8, Middle: 4, End: 2, Decay: decay, OrderingStepCount: 20, Override: Off}
		for i, step := range []int{0, 10, 50, 100, 200} {
			nettest.AssertNear(t, decay, s.ComputeValue(ScheduleProgress{step, 100}), expected[i], 1e-10)
		}
	}
	byEpoch := Schedule{Start: 1, Decay: DecayLinear, UpdatePeriod: 25, Override: Off}
	nettest.AssertNear(t, "once per epoch", byEpoch.ComputeValue(ScheduleProgress{49, 100}), 0.75, 1e-15)
}
