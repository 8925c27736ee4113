package gas

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/codebook"
	"selforg/internal/nets/som"
)

// Grid is a growing grid: a self-organizing map that inserts a row or a column next to its most frequent winner.
type Grid struct {
	Map       som.Map
	Graph     Graph     // the lattice edges; copy-on-write
	WinCounts []float64 // per unit, since the last insertion
	// RateFactor is g, the factor on the learning rate in the last step. It is 1 until fine-tuning starts.
	RateFactor float64

	stepsSinceInsertion int
}

// GridParameters are the values that one step of the growing grid uses.
type GridParameters struct {
	Rate, Radius           float64
	TargetUnitCount        int // growth stops at or above this count
	GrowthStepsPerUnit     int // between insertions
	FineTuningStepsPerUnit int
	FinalRateFactor        float64 // g at the end of fine-tuning
}

// NewGrid arranges the units of b in rowCount rows.
func NewGrid(b *codebook.Codebook, rowCount int) Grid {
	g := Grid{RateFactor: 1}
	g.resetLattice(b, rowCount)
	return g
}

// resetLattice arranges the units of b in rowCount rows and clears the counters.
func (g *Grid) resetLattice(b *codebook.Codebook, rowCount int) {
	lattice := som.Lattice{RowCount: rowCount, ColumnCount: b.GetUnitCount() / rowCount}
	g.Map = som.Map{Codebook: b, Lattice: lattice, Neighborhood: som.Neighborhood{Shape: som.Diamond}}
	g.WinCounts = make([]float64, b.GetUnitCount())
	g.stepsSinceInsertion = 0
	g.Graph = nil
	for _, e := range lattice.ListEdges() {
		g.Graph = append(g.Graph, Edge{A: e.A, B: e.B})
	}
}

// CloneWithCodebook returns an independent copy of g that uses the codebook b.
func (g *Grid) CloneWithCodebook(b *codebook.Codebook) Grid {
	clone := *g
	clone.Map = g.Map.CloneWithCodebook(b)
	clone.WinCounts = slices.Clone(g.WinCounts)
	return clone
}

// GetNetwork returns the grid's codebook and lattice edges, without copying.
func (g *Grid) GetNetwork() Network { return Network{Codebook: g.Map.Codebook, Graph: g.Graph} }

// TrainStep runs one SOM step on x with the learning rate g·η. During growth, g is 1 and a row or column is inserted
// after every p.GrowthStepsPerUnit steps per unit. During fine-tuning, g decays exponentially. trace may be nil.
func (g *Grid) TrainStep(x []float64, p GridParameters, trace *StepTrace) StepResult {
	network, isFullyGrown := g.GetNetwork(), g.IsFullyGrown(p)
	if isFullyGrown {
		g.RateFactor = math.Pow(p.FinalRateFactor, g.computeFineTuningProgress(p))
	}
	rate := g.RateFactor * p.Rate
	trace.recordInitialState(&network, x, rate)
	result := StepResult{Winner: network.Codebook.FindWinner(x), RunnerUp: -1}
	if result.Winner >= 0 {
		g.WinCounts[result.Winner]++
		activity := g.Map.ComputeActivity(x, result.Winner, p.Radius)
		g.Map.UpdateWeights(x, activity, rate)
		if trace != nil {
			trace.Strengths = make([]float64, len(g.WinCounts))
			copy(trace.Strengths[activity.FirstUnit:], activity.Strengths)
		}
	}
	trace.recordAdaptedState(&network)
	if trace != nil {
		trace.WinCounts = slices.Clone(g.WinCounts)
	}

	g.stepsSinceInsertion++
	if !isFullyGrown && g.stepsSinceInsertion >= p.GrowthStepsPerUnit*len(g.WinCounts) {
		q, f := g.findEdgeToSplit()
		result.Change.InsertedUnits = g.insertRowOrColumn(q, f)
		if trace != nil {
			trace.ParentUnits = [2]int{result.Change.RemapIndex(q), result.Change.RemapIndex(f)}
		}
	}
	return trace.recordResult(result)
}

// IsFullyGrown reports whether the grid has at least p.TargetUnitCount units.
func (g *Grid) IsFullyGrown(p GridParameters) bool { return len(g.WinCounts) >= p.TargetUnitCount }

// IsFineTuned reports whether both growth and fine-tuning are complete.
func (g *Grid) IsFineTuned(p GridParameters) bool {
	return g.IsFullyGrown(p) && g.computeFineTuningProgress(p) == 1
}

// RestartFineTuning resets the fine-tuning progress of a fully grown grid to 0.
func (g *Grid) RestartFineTuning() { g.stepsSinceInsertion = 0 }

// computeFineTuningProgress returns the completed fraction of a fully grown grid's fine-tuning.
func (g *Grid) computeFineTuningProgress(p GridParameters) float64 {
	if stepCount := p.FineTuningStepsPerUnit * len(g.WinCounts); g.stepsSinceInsertion < stepCount {
		return float64(g.stepsSinceInsertion) / float64(stepCount)
	}
	return 1
}

// findEdgeToSplit returns q, the most frequent winner, and f, the lattice neighbor whose weights are farthest from q's.
func (g *Grid) findEdgeToSplit() (q, f int) {
	q = floats.MaxIdx(g.WinCounts)
	w, maxDistance := g.Map.Codebook.GetUnitWeights(q), -1.0
	for _, j := range g.Graph.ListNeighbors(q) {
		if distance := g.Map.Codebook.ComputeDistance(j, w); distance > maxDistance {
			f, maxDistance = j, distance
		}
	}
	return q, f
}

// insertRowOrColumn inserts a row or column of midpoints between the adjacent units q and f, and returns the new indices.
func (g *Grid) insertRowOrColumn(q, f int) (insertedUnits []int) {
	b, firstUnit := g.Map.Codebook, min(q, f)
	rowCount, columnCount := g.Map.Lattice.RowCount, g.Map.Lattice.ColumnCount
	var midpoints [][]float64
	if q/columnCount == f/columnCount {
		for row := range rowCount {
			leftUnit := row*columnCount + firstUnit%columnCount
			midpoints = append(midpoints, b.ComputeMidpoint(leftUnit, leftUnit+1))
			insertedUnits = append(insertedUnits, leftUnit+row+1)
		}
	} else {
		for column := range columnCount {
			upperUnit := firstUnit/columnCount*columnCount + column
			midpoints = append(midpoints, b.ComputeMidpoint(upperUnit, upperUnit+columnCount))
			insertedUnits = append(insertedUnits, upperUnit+columnCount)
		}
		rowCount++
	}
	for i, index := range insertedUnits {
		b.InsertUnit(index, midpoints[i])
	}
	g.resetLattice(b, rowCount)
	return insertedUnits
}
