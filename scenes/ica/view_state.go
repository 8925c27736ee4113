package ica

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/ica"
	"selforg/scenes/kit/sceneview"
)

// viewState is the display state of one frame, shared by all panels.
type viewState struct {
	w       ica.Matrix // interpolated within the step
	x, z, y []float64  // nil if no sample is displayed
	// Animation progress of z and y, from 0 to 1.
	whiteningProgress, separationProgress float64
}

func computeViewState(dc *sceneview.DrawContext) viewState {
	m := dc.GetModel[*model]()
	state := viewState{w: m.w, whiteningProgress: dc.GetPhaseProgress(phaseWhiten), separationProgress: dc.GetPhaseProgress(phaseSeparate)}
	switch {
	case dc.InferenceMode:
		state.x = dc.QueryInput
	case dc.ShowsStepTrace() && m.isFastICA:
		state.w = interpolateUnitRows(m.trace.PreviousWeights, m.w, dc.GetPhaseProgress(phaseOrthogonalize))
	case dc.ShowsStepTrace():
		state.x, state.w = m.lastSample, interpolateMatrices(m.trace.PreviousWeights, m.w, dc.GetPhaseProgress(phaseAdapt))
	}
	if state.x != nil {
		state.z = m.mixtures.whitening.TransformSample(state.x)
		state.y = state.w.MultiplyVector(state.z)
	}
	return state
}

func interpolateMatrices(from, to ica.Matrix, fraction float64) ica.Matrix {
	w := make(ica.Matrix, len(from))
	for i := range w {
		w[i] = sceneview.InterpolateVectors(from[i], to[i], fraction)
	}
	return w
}

// interpolateUnitRows interpolates matrices whose rows have norm 1. A rotating row keeps its norm; a row that reverses passes
// through 0.
func interpolateUnitRows(from, to ica.Matrix, fraction float64) ica.Matrix {
	w := interpolateMatrices(from, to, fraction)
	for i, row := range w {
		length := 1.0
		if floats.Dot(from[i], to[i]) < 0 {
			length = math.Abs(1 - 2*fraction)
		}
		floats.Scale(length/max(floats.Norm(row, 2), 1e-12), row)
	}
	return w
}
