package gas

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// GrowingGasParameters are the values that one step of the growing neural gas uses.
type GrowingGasParameters struct {
	Rate, NeighborRate float64
	MaxAge             float64
	InsertionInterval  int // in steps
	MaxUnitCount       int
	ErrorDecay         float64 // β

	UsesUtility  bool    // selects GNG-U
	UtilityRatio float64 // k
}

// TrainGrowingGasStep runs one step of the growing neural gas on x. stepNumber counts from 1, and units are inserted
// when it is a multiple of p.InsertionInterval. trace may be nil.
func (n *Network) TrainGrowingGasStep(x []float64, stepNumber int, p GrowingGasParameters, trace *StepTrace) StepResult {
	trace.recordInitialState(n, x, p.Rate)
	winner, runnerUp := n.Codebook.FindTwoBestUnits(x)
	if runnerUp >= 0 {
		n.accumulateError(x, winner, runnerUp)
		n.Graph.AgeAndRenewEdges(winner, runnerUp)
	}
	if winner >= 0 {
		neighbors := n.updateWinnerAndNeighbors(x, winner, p.Rate, p.NeighborRate)
		if trace != nil {
			trace.Neighbors = neighbors
		}
	}
	trace.recordAdaptedState(n)

	var change UnitChange
	isInsertionStep := stepNumber%p.InsertionInterval == 0
	if isInsertionStep || n.Graph.HasExpiredEdge(p.MaxAge) {
		change = n.removeEdgesAndUnits(p, isInsertionStep && p.UsesUtility, trace)
	}
	if isInsertionStep && n.Codebook.GetUnitCount() < p.MaxUnitCount {
		change.InsertedUnits = n.insertUnit(trace)
	}
	floats.Scale(1-p.ErrorDecay, n.Errors)
	floats.Scale(1-p.ErrorDecay, n.Utilities)
	return trace.recordResult(StepResult{Winner: winner, RunnerUp: runnerUp, Change: change})
}

// accumulateError updates the error and utility of the winner c, given the runner-up r:
//
//	E_c += d_c²    U_c += d_r² − d_c²
func (n *Network) accumulateError(x []float64, winner, runnerUp int) {
	winnerDistance := n.Codebook.ComputeDistance(winner, x)
	runnerUpDistance := n.Codebook.ComputeDistance(runnerUp, x)
	n.Errors[winner] += winnerDistance * winnerDistance
	n.Utilities[winner] += runnerUpDistance*runnerUpDistance - winnerDistance*winnerDistance
}

// updateWinnerAndNeighbors updates winner at rate and its enabled graph neighbors at neighborRate. It returns those neighbors.
func (n *Network) updateWinnerAndNeighbors(x []float64, winner int, rate, neighborRate float64) []int {
	n.Codebook.UpdateUnit(winner, x, rate)
	neighbors := slices.DeleteFunc(n.Graph.ListNeighbors(winner), n.Codebook.IsDisabled)
	for _, j := range neighbors {
		n.Codebook.UpdateUnit(j, x, neighborRate)
	}
	return neighbors
}

// removeEdgesAndUnits removes the edges older than p.MaxAge and the units that this isolates. If checksUtility is true,
// it then calls removeLeastUsefulUnit.
func (n *Network) removeEdgesAndUnits(p GrowingGasParameters, checksUtility bool, trace *StepTrace) (change UnitChange) {
	weights := n.Codebook.GetWeightRows()
	change.RemovedUnits = n.removeIsolatedUnits(n.Graph.RemoveExpiredEdges(p.MaxAge))
	if checksUtility {
		removedUnits := n.removeLeastUsefulUnit(p.UtilityRatio)
		change.RemovedUnits = append(change.RemovedUnits, removedUnits...)
		if trace != nil {
			trace.HasUtilityRemoval = removedUnits != nil
		}
	}
	for j, w := range weights {
		if change.RemapIndex(j) < 0 {
			change.RemovedWeights = append(change.RemovedWeights, w)
		}
	}
	return change
}

// removeLeastUsefulUnit removes the unit with the lowest utility if the largest error exceeds utilityRatio times that
// utility, and then the units that this isolates. It returns the removed units, as in UnitChange.RemovedUnits.
func (n *Network) removeLeastUsefulUnit(utilityRatio float64) []int {
	leastUsefulUnit := floats.MinIdx(n.Utilities)
	if n.Codebook.GetUnitCount() <= 2 || floats.Max(n.Errors) <= utilityRatio*n.Utilities[leastUsefulUnit] {
		return nil
	}
	neighbors := n.Graph.ListNeighbors(leastUsefulUnit)
	for i, j := range neighbors {
		neighbors[i] = remapAfterRemoval(j, leastUsefulUnit)
	}
	n.removeUnit(leastUsefulUnit)
	return append([]int{leastUsefulUnit}, n.removeIsolatedUnits(neighbors)...)
}

// removeIsolatedUnits removes the candidates that have no edge, while more than 2 units remain. It processes them in
// descending order, so that the pending indices stay valid.
func (n *Network) removeIsolatedUnits(candidates []int) (removedUnits []int) {
	slices.Sort(candidates)
	for _, j := range slices.Backward(slices.Compact(candidates)) {
		if n.Codebook.GetUnitCount() > 2 && len(n.Graph.ListNeighbors(j)) == 0 {
			n.removeUnit(j)
			removedUnits = append(removedUnits, j)
		}
	}
	return removedUnits
}

func (n *Network) removeUnit(j int) {
	n.Codebook.RemoveUnit(j)
	n.Graph.removeUnit(j)
	n.Errors, n.Utilities = slices.Delete(n.Errors, j, j+1), slices.Delete(n.Utilities, j, j+1)
}

// insertUnit appends a unit at the midpoint of q, the unit with the largest error, and f, the neighbor of q with the
// largest error. It returns the new index, or nil if q has no neighbor.
func (n *Network) insertUnit(trace *StepTrace) (insertedUnits []int) {
	q := floats.MaxIdx(n.Errors)
	neighbors := n.Graph.ListNeighbors(q)
	if len(neighbors) == 0 {
		return nil
	}
	f := neighbors[0]
	for _, j := range neighbors {
		if n.Errors[j] > n.Errors[f] {
			f = j
		}
	}
	newUnit := n.Codebook.GetUnitCount()
	n.Codebook.InsertUnit(newUnit, n.Codebook.ComputeMidpoint(q, f))
	n.Graph = slices.DeleteFunc(n.Graph, func(e Edge) bool { return e.HasEndpoints(q, f) })
	n.Graph.RenewEdge(q, newUnit)
	n.Graph.RenewEdge(f, newUnit)
	n.Errors[q], n.Errors[f] = n.Errors[q]/2, n.Errors[f]/2
	n.Errors = append(n.Errors, (n.Errors[q]+n.Errors[f])/2)
	n.Utilities = append(n.Utilities, (n.Utilities[q]+n.Utilities[f])/2)
	if trace != nil {
		trace.ParentUnits = [2]int{q, f}
		trace.ParentWeights = [2][]float64{n.Codebook.GetUnitWeights(q), n.Codebook.GetUnitWeights(f)}
		trace.InsertedWeights = n.Codebook.GetUnitWeights(newUnit)
	}
	return []int{newUnit}
}
