package som

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/run"
	"selforg/scenes/kit/scenetest"
)

// BenchmarkTrain trains an online Gaussian map as `selforg run` does.
func BenchmarkTrain(b *testing.B) {
	for _, size := range []struct{ side, dimension, steps int }{
		{10, 2, 100_000}, {30, 2, 40_000}, {100, 2, 10_000}, {20, 64, 17_970}, {40, 784, 500},
	} {
		table := &dataset.Table{Columns: make([]string, size.dimension), Rows: dataset.NewRows(2000, size.dimension), IsSynthetic: true}
		random := rand.New(rand.NewPCG(1, 1))
		for _, row := range table.Rows {
			for k := range row {
				row[k] = random.Float64()
			}
		}
		settingValues := scenetest.ApplyAssignments(b, Scene.GetDefaultSettings().WithTable(table), fmt.Sprintf(
			"rows=%d cols=%[1]d steps=%d init=samples rate=0.5 rate-end=0.01 rate-decay=linear radius-end=1 radius-decay=linear",
			size.side, size.steps))
		b.Run(fmt.Sprintf("%dx%[1]dx%d", size.side, size.dimension), func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				trainingRun, err := run.NewHeadlessRun(run.Spec{Settings: settingValues})
				b.StartTimer()
				if err != nil {
					b.Fatal(err)
				}
				trainingRun.SeekTo(size.steps)
			}
			b.ReportMetric(float64(size.steps*b.N)/b.Elapsed().Seconds(), "samples/s")
		})
	}
}
