package art

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// F1State is the activity of ART2's layer F1. The lower loop, through w and y, carries the input; the upper loop, through p and
// q, carries the template from F2.
type F1State struct {
	S, W, Y, V, U, P, Q []float64 // Y is the textbooks' x; here x names the input

	theta float64
}

// PresentInput returns F1 after one sweep of x with F2 inactive. Negative values of x are treated as 0.
func (n *ART2) PresentInput(x []float64) *F1State {
	f1 := &F1State{theta: n.Theta}
	for _, sublayer := range f1.listSublayers() {
		*sublayer = make([]float64, len(x))
	}
	for i, v := range x {
		f1.S[i] = max(0, v)
	}
	normalizeVector(f1.S, f1.S)
	for i, s := range f1.S {
		f1.V[i] = f1.SuppressNoise(s)
	}
	f1.runSweep(n.FreeWeights.TopDown)
	return f1
}

// runSweep passes activity once around both loops, under the template t:
//
//	u = v / ‖v‖
//	w = s + a u,  y = w / ‖w‖
//	p = u + d t,  q = p / ‖p‖
//	v = f(y) + b f(q)
func (f1 *F1State) runSweep(t []float64) {
	normalizeVector(f1.U, f1.V)
	for i, u := range f1.U {
		f1.W[i], f1.P[i] = f1.S[i]+GainA*u, u+GainD*t[i]
	}
	normalizeVector(f1.Y, f1.W)
	normalizeVector(f1.Q, f1.P)
	for i := range f1.V {
		f1.V[i] = f1.SuppressNoise(f1.Y[i]) + GainB*f1.SuppressNoise(f1.Q[i])
	}
}

// SuppressNoise is the function f: it returns 0 if v is below θ, and v otherwise.
func (f1 *F1State) SuppressNoise(v float64) float64 {
	if v < f1.theta-roundingTolerance {
		return 0
	}
	return v
}

// ComputeNextSweep returns a copy of F1 after one more sweep under the template of candidate, which is the state that the match
// uses.
func (f1 *F1State) ComputeNextSweep(candidate Direction) *F1State {
	nextState := f1.Clone()
	nextState.runSweep(candidate.TopDown)
	return nextState
}

// IsZeroInput reports whether the normalized input s is zero and thus has no direction.
func (f1 *F1State) IsZeroInput() bool { return ComputeL1Norm(f1.S) == 0 }

// Clone returns a deep copy.
func (f1 *F1State) Clone() *F1State {
	clone := *f1
	for _, sublayer := range clone.listSublayers() {
		*sublayer = slices.Clone(*sublayer)
	}
	return &clone
}

func (f1 *F1State) listSublayers() []*[]float64 {
	return []*[]float64{&f1.S, &f1.W, &f1.Y, &f1.V, &f1.U, &f1.P, &f1.Q}
}

// normalizeVector writes v / ‖v‖ to destination, or zeros if ‖v‖ < 1e-12.
func normalizeVector(destination, v []float64) {
	if norm := math.Sqrt(floats.Dot(v, v)); norm >= 1e-12 {
		floats.ScaleTo(destination, 1/norm, v)
	} else {
		clear(destination)
	}
}
