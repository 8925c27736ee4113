package gas

import (
	"math"
	"slices"
	"sort"

	"selforg/internal/nets/codebook"
)

// NeuralGasParameters are the values that one step of the neural gas uses.
type NeuralGasParameters struct {
	Rate, Lambda float64 // η and the neighborhood range λ
	LearnsEdges  bool    // edges do not affect the weights
	MaxAge       float64
}

// TrainNeuralGasStep updates every unit according to its rank k by distance from x:
//
//	w += η · exp(−k/λ) · (x − w)
//
// With p.LearnsEdges it also connects the two nearest units and removes the edges older than p.MaxAge. trace may be nil.
func (n *Network) TrainNeuralGasStep(x []float64, p NeuralGasParameters, trace *StepTrace) StepResult {
	trace.recordInitialState(n, x, p.Rate)
	result := StepResult{Winner: -1, RunnerUp: -1}
	ranking := RankUnits(n.Codebook, x, p.Lambda)
	if len(ranking) > 0 {
		result.Winner = ranking[0]
	}
	strengths := make([]float64, n.Codebook.GetUnitCount())
	for k, j := range ranking {
		strengths[j] = ComputeRankStrength(k, p.Lambda)
	}
	n.Codebook.UpdateUnits(0, strengths, x, p.Rate)
	if p.LearnsEdges && len(ranking) > 1 {
		result.RunnerUp = ranking[1]
		n.Graph.AgeAndRenewEdges(result.Winner, result.RunnerUp)
	}
	if trace != nil {
		trace.Ranking, trace.Strengths = ranking, strengths
	}
	trace.recordAdaptedState(n)
	n.Graph.RemoveExpiredEdges(p.MaxAge)
	return trace.recordResult(result)
}

// TrainHebbianStep is competitive Hebbian learning: it connects the two units nearest to x and changes no weight. trace may be nil.
func (n *Network) TrainHebbianStep(x []float64, trace *StepTrace) StepResult {
	trace.recordInitialState(n, x, 0)
	winner, runnerUp := n.Codebook.FindTwoBestUnits(x)
	if runnerUp >= 0 {
		n.Graph.RenewEdge(winner, runnerUp)
	}
	trace.recordAdaptedState(n)
	return trace.recordResult(StepResult{Winner: winner, RunnerUp: runnerUp})
}

// rankCutoff is the value of k/λ beyond which exp(−k/λ) is below 1e-17 and is treated as 0.
const rankCutoff = 40

// RankUnits returns the enabled units by increasing distance from x, the lower index first in a tie. It returns only the
// first 2 + 40·lambda units, because the updates of the others are negligible.
func RankUnits(b *codebook.Codebook, x []float64, lambda float64) []int {
	rankCount := int(min(2+rankCutoff*lambda, float64(b.GetUnitCount())))
	costs, ranking := b.ComputeCosts(x), make([]int, 0, rankCount+1)
	for j, cost := range costs {
		if math.IsInf(cost, 1) || len(ranking) == rankCount && cost >= costs[ranking[rankCount-1]] {
			continue
		}
		k := sort.Search(len(ranking), func(k int) bool { return costs[ranking[k]] > cost })
		ranking = slices.Insert(ranking, k, j)
		ranking = ranking[:min(len(ranking), rankCount)]
	}
	return ranking
}

// ComputeRankStrength returns exp(−k/lambda). It is 1 for k = 0, even if lambda is 0.
func ComputeRankStrength(k int, lambda float64) float64 {
	if k == 0 {
		return 1
	}
	return math.Exp(-float64(k) / lambda)
}
