package knn_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"selforg/internal/nets/knn"
	"selforg/internal/nets/nettest"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

func TestMajorityVoteAndTieBreaking(t *testing.T) {
	memory := knn.Memory{Rows: [][]float64{{1}, {-1}, {3}, {4}, {9}}, ClassIndices: []int{1, 0, 2, 2, 2}, ClassCount: 3}
	// At 0, the first two samples are equally near; with k = 2 and 3 the votes are tied.
	for k, expected := range map[int]int{1: 1, 2: 0, 3: 0, 4: 2, 99: 2} {
		memory.K = k
		if memory.PredictClass([]float64{0}) != expected {
			t.Errorf("k = %d: class = %d, expected %d", k, memory.PredictClass([]float64{0}), expected)
		}
	}
	memory.K = 2
	if actual := memory.FindNeighbors([]float64{3.75}); !slices.Equal(actual, []knn.Neighbor{{3, 0.25}, {2, 0.75}}) {
		t.Errorf("neighbors = %v, expected indices 3 and 2", actual)
	}
	if actual := (knn.Memory{ClassCount: 2, K: 1}).PredictClass([]float64{0}); actual != -1 {
		t.Errorf("class = %d for an empty memory, expected -1", actual)
	}
}

func TestCoverHartBoundMatchesKnownValues(t *testing.T) {
	nettest.AssertNear(t, "the bound for the two Gaussians", knn.ComputeCoverHartBound(0.1849, 2), 0.301, 5e-4)
	nettest.AssertNear(t, "the bound at chance", knn.ComputeCoverHartBound(0.9, 10), 0.9, 1e-12)
}

func TestPredictionCacheMatchesPredictClassAfterUpdates(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		dim := rapid.IntRange(1, 3).Draw(t, "dim")
		levelCount := rapid.SampledFrom([]int{4, 1 << 30}).Draw(t, "levels") // few levels make many ties
		generatePoints := func(count int) (rows [][]float64) {
			for range count {
				row := make([]float64, dim)
				for k := range row {
					row[k] = float64(random.IntN(levelCount)) / float64(levelCount-1)
				}
				rows = append(rows, row)
			}
			return rows
		}
		rows := generatePoints(80)
		classIndices := make([]int, 80)
		classCount := rapid.IntRange(2, 4).Draw(t, "classes")
		for i := range classIndices {
			classIndices[i] = random.IntN(classCount)
		}
		cache := knn.NewPredictionCache(generatePoints(150))
		storedCount := 0
		k := rapid.IntRange(1, 9).Draw(t, "k")
		for range 20 {
			storedCount = max(0, min(80, storedCount+random.IntN(10)-2))
			if random.IntN(10) == 0 {
				k = 1 + random.IntN(20)
			}
			memory := knn.Memory{Rows: rows[:storedCount], ClassIndices: classIndices[:storedCount], ClassCount: classCount, K: k}
			cache.UpdatePredictions(memory)
			for i, x := range cache.Inputs {
				if expected := memory.PredictClass(x); cache.Predictions[i] != expected {
					t.Fatalf("storedCount = %d, k = %d, x = %v: class = %d, expected %d", storedCount, k, x, cache.Predictions[i], expected)
				}
			}
		}
	})
}
