package sanger

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/dataset"
	"selforg/internal/nets/oja"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/pcaview"
)

// The phases that slow motion repeats for each of the first outputs.
const (
	phaseSubtract = "Subtract"
	phaseAdapt    = "Adapt"
)

var initialPhaseNames = []string{pcaview.PhasePresent, pcaview.PhaseRespond}

type model struct {
	pcaview.BaseModel
	retainedOutputCount int // the outputs that reconstruct a sample
	// The minimum of all cells of the initial table, and their maximum minus that minimum.
	minDataValue, dataRange float64
}

func newModel(s settings.Values, initialWeights [][]float64) (run.Model, error) {
	base, err := pcaview.NewBaseModel(s, initialWeights, s.Get(outputCountSetting))
	if err != nil {
		return nil, err
	}
	statistics := dataset.ComputeColumnStatistics(s.GetTable().Rows, s.GetTable().GetDimension())
	minValue := floats.Min(statistics.Min)
	return &model{BaseModel: base, minDataValue: minValue, dataRange: cmp.Or(floats.Max(statistics.Max)-minValue, 1)}, nil
}

func (m *model) ApplySettings(s settings.Values) {
	m.BaseModel.ApplySettings(s)
	m.retainedOutputCount = min(s.Get(retainedCountSetting), len(m.Network))
}

// countAnimatedOutputs returns the number of outputs that have individual phases.
func (m *model) countAnimatedOutputs() int {
	return min(len(m.Network), pcaview.MaxAnimatedOutputCount)
}

func (m *model) ListPhases() []run.Phase {
	if m.Trace == nil {
		return nil
	}
	outputPhaseNames := slices.Repeat([]string{phaseSubtract, phaseAdapt}, m.countAnimatedOutputs())
	return run.NewUniformPhases(slices.Concat(initialPhaseNames, outputPhaseNames)...)
}

// getReferenceNetwork returns the first retainedOutputCount reference components as weights.
func (m *model) getReferenceNetwork() oja.Network {
	return m.ReferenceComponents.Axes[:min(m.retainedOutputCount, len(m.ReferenceComponents.Axes))]
}

// computeMinError returns the reconstruction error of exact PCA, which is the lower bound for any weights.
func (m *model) computeMinError() float64 {
	return max(0, m.TotalVariance-floats.Sum(m.ReferenceComponents.Variances[:len(m.getReferenceNetwork())]))
}
