package curvefit

import (
	"selforg/internal/nets/marquardt"
	"selforg/scenes/kit/sceneview"
)

// modelView is the drawing side of a model.
type modelView interface {
	model
	// getDisplayedNetwork returns the network at the displayed phase of the last step.
	getDisplayedNetwork(dc *sceneview.DrawContext) networkView
	// fillAnnotations sets the title and the formulas of annotations.
	fillAnnotations(dc *sceneview.DrawContext, annotations *sceneview.Annotations)
}

var _ = []modelView{(*mlpModel)(nil), (*rbfModel)(nil)}

// networkView is either network as a bias plus a weighted sum of hidden units, in unscaled units.
type networkView struct {
	computeOutput     curveFunc
	computeActivation func(j int, x float64) float64
	weights           []float64 // the output weight of each hidden unit
	bias              float64
}

// getDisplayedTrial returns the trial of the displayed phase, or the zero value.
func (m *mlpModel) getDisplayedTrial(dc *sceneview.DrawContext) marquardt.Trial {
	if !dc.ShowsStepTrace() || dc.PhaseIndex == 0 {
		return marquardt.Trial{}
	}
	return m.trace.Trials[(dc.PhaseIndex-1)/2]
}

func (m *mlpModel) getDisplayedNetwork(dc *sceneview.DrawContext) networkView {
	progress := dc.GetPhaseProgress(phaseAccept)
	if progress == 1 {
		return m.buildNetworkView(m.trainer.Network)
	}
	// Interpolated weights can fit badly, so the output curves are interpolated instead.
	n := m.buildNetworkView(sceneview.InterpolateVectors(m.trace.PreviousNetwork, m.trainer.Network, progress))
	n.computeOutput = interpolateCurves(m.buildCurve(m.trace.PreviousNetwork), m.buildCurve(m.trainer.Network), progress)
	return n
}

func (m *mlpModel) buildNetworkView(net marquardt.Network) networkView {
	n := networkView{
		computeOutput: m.buildCurve(net), bias: m.unscaleBias(net),
		computeActivation: func(j int, x float64) float64 { return net.ComputeActivation(j, m.scaleValue(x, 0)) },
	}
	for j := range net.CountUnits() {
		_, _, v := net.GetUnitWeights(j)
		n.weights = append(n.weights, m.halfRanges[1]*v)
	}
	return n
}

func interpolateCurves(startCurve, endCurve curveFunc, fraction float64) curveFunc {
	return func(x float64) float64 { return (1-fraction)*startCurve(x) + fraction*endCurve(x) }
}

func (m *rbfModel) getDisplayedNetwork(dc *sceneview.DrawContext) networkView {
	return m.buildNetworkView(dc.GetPhaseProgress(phaseSolve), dc.GetPhaseProgress(phaseAddUp))
}

// buildNetworkView returns the network with its weights multiplied by weightScale and its output by outputScale.
func (m *rbfModel) buildNetworkView(weightScale, outputScale float64) networkView {
	weights := m.net.Weights[:len(m.net.Centers)]
	return networkView{
		computeOutput:     func(x float64) float64 { return outputScale * m.computeOutput(x) },
		computeActivation: func(k int, x float64) float64 { return m.net.ComputeBasis(k, []float64{x}) },
		weights:           sceneview.ScaleVector(weightScale, weights), bias: weightScale * m.net.GetBias(),
	}
}
