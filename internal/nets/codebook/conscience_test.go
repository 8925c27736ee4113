package codebook_test

import (
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"selforg/internal/nets/codebook"
	"selforg/internal/nets/nettest"
)

func TestConsciencePenalizesFrequentWinner(t *testing.T) {
	// With either metric, unit 0's cost is lower by 0.25. Each win adds about 0.1 to the penalty difference, so it wins three
	// times.
	for metric, rows := range map[codebook.Metric][][]float64{codebook.Euclidean: {{3}, {3.25}}, codebook.DotProduct: {{1}, {0.75}}} {
		b, conscience := codebook.NewCodebook(rows, metric), codebook.NewConscience(2)
		var winners []int
		var penalties []float64
		for range 4 {
			winner, penalty := conscience.SelectWinner(b, []float64{1}, 10)
			winners, penalties = append(winners, winner), append(penalties, penalty)
		}
		assertIntsEqual(t, "winners", winners, 0, 0, 0, 1)
		nettest.AssertSliceNear(t, "penalties", penalties, []float64{0, 0.05, 0.0995, -0.148505}, 1e-12)
	}
}

func TestWinFrequenciesSumToOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := codebook.NewCodebook(rapid.SliceOfN(integerVectorGenerator, 1, 8).Draw(t, "weights"), codebook.Euclidean)
		if rapid.Bool().Draw(t, "has disabled unit") {
			b.ToggleDisabled(0)
		}
		conscience := codebook.NewConscience(b.GetUnitCount())
		strength := rapid.Float64Range(0, 100).Draw(t, "strength")
		for _, x := range rapid.SliceOfN(integerVectorGenerator, 1, 50).Draw(t, "samples") {
			if winner, _ := conscience.SelectWinner(b, x, strength); b.IsDisabled(winner) {
				t.Fatalf("the disabled unit won")
			}
		}
		nettest.AssertNear(t, "the sum", floats.Sum(conscience), 1, 1e-12)
	})
}
