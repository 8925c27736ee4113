package som

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/codebook"
	"selforg/internal/nets/nettest"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

// referenceCase is a result computed by MiniSom or R's kohonen. Each file states its rule and its source.
type referenceCase struct {
	Tolerance           float64
	Lattice             string
	Rows, Cols          int
	Positions, Inputs   [][]float64
	InitialWeights      [][]float64 `json:"initial_weights"`
	Weights             [][]float64
	Order               []int
	Rate, Sigma, Radius []float64
	Expected            struct {
		Weights      [][]float64
		Winners      []int
		FinalWinners []int     `json:"final_winners"`
		QE           float64   `json:"quantisation_error"`
		TE           float64   `json:"topographic_error"`
		UMatrix      []float64 `json:"u_matrix_mean"`
		Hits         []int
	}
}

func (r referenceCase) newMap(weights [][]float64) *Map {
	return &Map{
		Codebook: codebook.NewCodebook(weights, codebook.Euclidean),
		Lattice:  Lattice{RowCount: r.Rows, ColumnCount: r.Cols, IsHexagonal: r.Lattice == "hex"},
	}
}

func TestOnlineLearningMatchesOtherImplementations(t *testing.T) {
	for _, name := range []string{"som-rect", "som-chain", "som-hex", "som-hex-even", "som-rect-bubble"} {
		t.Run(name, func(t *testing.T) {
			reference := nettest.LoadReference[referenceCase](t, name)
			m, radii := reference.newMap(reference.InitialWeights), reference.Sigma
			if reference.Radius != nil {
				m.Neighborhood, radii = Neighborhood{Shape: Square, Kernel: Bubble}, reference.Radius
			}
			for j, expected := range reference.Positions {
				x, y := m.Lattice.GetUnitPosition(j)
				nettest.AssertSliceNear(t, "position", []float64{x, y}, expected, 1e-12)
			}
			var winners []int
			for step, row := range reference.Order {
				p := Parameters{Rate: reference.Rate[step], Radius: radii[step]}
				winners = append(winners, m.TrainStep(reference.Inputs[row], p, nil))
			}
			nettest.AssertRowsNear(t, "weights", m.Codebook.GetWeightRows(), reference.Expected.Weights, reference.Tolerance)
			if reference.Expected.Winners != nil && !slices.Equal(winners, reference.Expected.Winners) {
				t.Error("the winners during training differ from the reference")
			}
			if !slices.Equal(m.Codebook.FindWinners(reference.Inputs), reference.Expected.FinalWinners) {
				t.Error("the final winners differ")
			}
		})
	}
}

func TestBatchLearningMatchesMiniSom(t *testing.T) {
	reference := nettest.LoadReference[referenceCase](t, "som-batch")
	m := reference.newMap(reference.InitialWeights)
	for _, radius := range reference.Sigma {
		m.TrainBatch(reference.Inputs, radius, nil)
	}
	nettest.AssertRowsNear(t, "weights", m.Codebook.GetWeightRows(), reference.Expected.Weights, reference.Tolerance)
}

func TestMetricsMatchMiniSom(t *testing.T) {
	for _, name := range []string{"som-metrics-rect", "som-metrics-hex"} {
		reference := nettest.LoadReference[referenceCase](t, name)
		m := reference.newMap(reference.Weights)
		assignment := m.Codebook.AssignSamples(reference.Inputs)
		nettest.AssertNear(t, name+" QE", assignment.ComputeQuantizationError(), reference.Expected.QE, reference.Tolerance)
		nettest.AssertNear(t, name+" TE", m.Lattice.ComputeTopographicError(assignment), reference.Expected.TE, reference.Tolerance)
		if !slices.Equal(assignment.HitCounts, reference.Expected.Hits) ||
			!slices.Equal(assignment.WinnerIndices, reference.Expected.Winners) {
			t.Errorf("%s: the hits or the winners differ", name)
		}
		// on a rectangular lattice MiniSom averages over 8 neighbors, and ComputeUMatrix over 4
		if u := m.ComputeUMatrix(); m.Lattice.IsHexagonal {
			floats.Scale(1/floats.Max(u), u)
			nettest.AssertSliceNear(t, "U-matrix", u, reference.Expected.UMatrix, reference.Tolerance)
		}
	}
}
