package experiment_test

import (
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/experiment"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes"
)

func TestActionCanRetrainCurrentStep(t *testing.T) {
	table := &dataset.Table{Columns: []string{"x"}, Rows: [][]float64{{8}}}
	settingValues, err := scenes.All[0].GetDefaultSettings().WithTable(table).
		ParseAssignments("rows=1", "cols=1", "scale=none", "rate=0.5", "rate-decay=constant")
	if err != nil {
		t.Fatal(err)
	}
	// The weight is 0, 4 and 6 after 0, 1 and 2 steps. The third step adds rate × (8 − 6).
	for retrainsStep, expectedWeight := range map[bool]float64{false: 7, true: 6.5} {
		player, err := experiment.NewPlayer(experiment.Experiment{
			Runs: []run.Spec{{Settings: settingValues, InitialWeights: [][]float64{{0}}}},
		})
		if err != nil {
			t.Fatal(err)
		}
		position := run.Position{Step: 3, Fraction: 0.5}
		player.SeekTo(position)
		err = player.ApplyAction(run.NewSettingAction(settings.Rate.Key, settings.Rate.EncodeValue(0.25)), retrainsStep, nil)
		weight := player.Runs[0].ComputeResult().Weights[0][0]
		if err != nil || weight != expectedWeight || player.GetPosition() != position {
			t.Errorf("retrainsStep=%t: weight %g at %+v, error %v; expected %g", retrainsStep, weight, player.GetPosition(),
				err, expectedWeight)
		}
	}
}
