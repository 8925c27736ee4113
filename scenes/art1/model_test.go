package art1

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"selforg/internal/dataset/builtin"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/scenetest"
)

var parseSettings = scenetest.NewSettingsParser(Scene)

// Row indices in the animals dataset.
const firstMammalIndex, tigerIndex, lionIndex = 7, 11, 12

func TestVigilanceDeterminesAnimalCategoryCount(t *testing.T) {
	for vigilance, expected := range map[string]int{"0.3": 2, "0.5": 5, "0.7": 9, "0.9": 14} {
		result := scenetest.ComputeResult(t, parseSettings(t, "data=animals vigilance="+vigilance))
		if len(result.Weights) != expected || result.Metrics["categories"] != float64(expected) || result.Metrics["unknown"] != 0 {
			t.Errorf("vigilance %s gives %d templates and %v, expected %d categories and no unknown", vigilance,
				len(result.Weights), result.Metrics, expected)
		}
		birdsAndMammals := slices.Concat(slices.Repeat([]int{0}, firstMammalIndex), slices.Repeat([]int{1}, 9))
		if expected == 2 && !slices.Equal(result.Winners, birdsAndMammals) {
			t.Errorf("two categories divide the animals as %v", result.Winners)
		}
	}
}

func TestDeletingCategoryAffectsOnlyItsMembers(t *testing.T) {
	settingValues := parseSettings(t, "data=animals vigilance=0.9")
	originalWinners := scenetest.ComputeResult(t, settingValues).Winners
	for rowIndex, fallbackWinner := range map[int]int{lionIndex: -1, tigerIndex: originalWinners[lionIndex]} {
		trainedRun := scenetest.RunToEnd(t, run.Spec{Settings: settingValues})
		deletion := run.Action{Kind: run.ActionDisable, UnitIndex: originalWinners[rowIndex]}
		winnersAfterDeletion := slices.Clone(originalWinners)
		winnersAfterDeletion[rowIndex] = fallbackWinner
		for _, expected := range [][]int{winnersAfterDeletion, originalWinners} { // the second action restores the category
			if err := trainedRun.ApplyAction(deletion); err != nil {
				t.Fatal(err)
			}
			if actual := trainedRun.ComputeResult().Winners; !slices.Equal(actual, expected) {
				t.Errorf("recall gives %v, expected %v", actual, expected)
			}
		}
	}
}

func TestMaxVigilanceStoresEveryCharacter(t *testing.T) {
	settingValues := parseSettings(t, "data=characters vigilance=1")
	result := scenetest.ComputeResult(t, settingValues)
	nettest.AssertNear(t, "categories", result.Metrics["categories"], 40, 0)
	for row, j := range result.Winners {
		nettest.AssertSliceNear(t, "a template", result.Weights[j], settingValues.GetTable().Rows[row], 0)
	}
}

func TestCapacityVigilanceAndRateApplyWithoutRestart(t *testing.T) {
	settingValues := parseSettings(t, "units=2 vigilance=0.7 steps=8").WithTable(builtin.NewBinaryTable("10111", "01010", "00010", "01100"))
	result := scenetest.ComputeResult(t, settingValues)
	if !slices.Equal(result.Winners, []int{0, -1, 1, -1}) || result.Metrics["unclassified"] != 3 || result.Metrics["unknown"] != 0.5 {
		t.Errorf("a full network gives %v and %v", result.Winners, result.Metrics)
	}
	for _, testCase := range []struct {
		action   run.Action
		step     int
		expected []string
	}{
		{run.NewSettingAction(artview.CapacitySetting.Key, artview.CapacitySetting.EncodeValue(3)), 3, []string{"10111", "00010", "01100"}},
		{run.NewSettingAction(artview.VigilanceSetting.Key, artview.VigilanceSetting.EncodeValue(0.2)), 1, []string{"00100", "00010"}},
		{run.NewSettingAction(artview.RateSetting.Key, artview.RateSetting.EncodeValue(0.2)), 2, []string{"10111", "01010"}},
	} {
		testCase.action.Step = testCase.step
		spec := run.Spec{Settings: scenetest.ApplyAssignments(t, settingValues, "steps=4"), Actions: []run.Action{testCase.action}}
		nettest.AssertRowsNear(t, testCase.action.Key, scenetest.RunToEnd(t, spec).ComputeResult().Weights,
			builtin.NewBinaryTable(testCase.expected...).Rows, 0)
	}
}

func TestInitialWeightsBecomeTemplates(t *testing.T) {
	initialWeights := builtin.NewBinaryTable("000011", "110000").Rows
	spec := run.Spec{Settings: parseSettings(t, "data=families vigilance=0.5 steps=0"), InitialWeights: initialWeights}
	result := scenetest.RunToEnd(t, spec).ComputeResult()
	nettest.AssertRowsNear(t, "the templates", result.Weights, initialWeights, 0)
	if expected := []int{1, 1, 1, 0, 0, 0}; !slices.Equal(result.Winners, expected) {
		t.Errorf("recall gives %v, expected %v", result.Winners, expected)
	}
}

func TestInvalidInputIsRejectedWithReason(t *testing.T) {
	familySettings := parseSettings(t, "data=families units=1")
	for expected, spec := range map[string]run.Spec{
		"0s and 1s":      {Settings: parseSettings(t, "data=iris")},
		"at least one 1": {Settings: familySettings, InitialWeights: builtin.NewBinaryTable("000000").Rows},
		"only 0s and 1s": {Settings: familySettings, InitialWeights: [][]float64{{1, 0.5, 0, 0, 0, 0}}},
		"raise units":    {Settings: familySettings, InitialWeights: builtin.NewBinaryTable("100000", "010000").Rows},
	} {
		if _, err := run.NewRun(spec); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("the error is %v, expected one with %q", err, expected)
		}
	}
	trainedRun := scenetest.RunToEnd(t, run.Spec{Settings: familySettings})
	for _, action := range []run.Action{
		{Kind: run.ActionPresent, Coordinates: []float64{1, 0.5, 0, 0, 0, 0}}, {Kind: run.ActionPresent, Coordinates: []float64{1}},
		{Kind: run.ActionDisable, UnitIndex: -1},
	} {
		if trainedRun.ApplyAction(action) == nil {
			t.Errorf("%+v is accepted", action)
		}
	}
	if err := trainedRun.ApplyAction(run.Action{Kind: run.ActionDisable, UnitIndex: 1}); !errors.Is(err, run.ErrInvalidState) {
		t.Errorf("deleting an uncommitted unit returns %v", err)
	}
}
