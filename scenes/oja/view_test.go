package oja

import (
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
)

func TestDirectionVarianceMatchesProjections(t *testing.T) {
	table := &dataset.Table{Columns: []string{"a", "b"}, Rows: [][]float64{{2, 0}, {-2, 0}, {0, 1}, {0, -1}}, IsSynthetic: true}
	settingValues, err := Scene.GetDefaultSettings().WithTable(table).ParseAssignments("scale=none")
	if err != nil {
		t.Fatal(err)
	}
	r, err := run.NewHeadlessRun(run.Spec{Settings: settingValues})
	if err != nil {
		t.Fatal(err)
	}
	// The projections on (3, 4)/5 are ±1.2 and ±0.8, and those on (−1, 1)/√2 are ±√2 and ±1/√2.
	for w, expected := range map[[2]float64][]float64{{5, 0}: {0, 2}, {3, 4}: {53.130102354, 1.04}, {-1, 1}: {-45, 1.25}} {
		actual := r.GetModel().(*model).locateDirection(w[:])
		nettest.AssertSliceNear(t, "angle and variance", []float64{actual.X, actual.Y}, expected, 1e-8)
	}
}

func TestDensityOfOneValueIsItsKernel(t *testing.T) {
	densities := estimateRelativeDensities([]float64{1}, 4, 0.5) // a point every 0.125
	nettest.AssertSliceNear(t, "densities at 1, 1.5 and −4", []float64{densities[40], densities[44], densities[0]},
		[]float64{1, 0.60653066, 0}, 1e-8)
}
