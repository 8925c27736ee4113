package oja

import (
	"selforg/internal/i18n"
	"selforg/internal/nets/oja"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/pcaview"
)

// The phases of the Hebbian term and of the decay term.
const (
	phaseHebb   = "Hebb"
	phaseForget = "Forget"
)

type model struct {
	pcaview.BaseModel
	maxWeightNorm float64 // stops a run of oja.RuleHebb
}

func newModel(s settings.Values, initialWeights [][]float64) (run.Model, error) {
	base, err := pcaview.NewBaseModel(s, initialWeights, 1)
	if err != nil {
		return nil, err
	}
	if initialWeights == nil && s.Get(initializationSetting) == initializationRotated {
		base.Network[0] = oja.NewRotatedVector(base.ReferenceComponents, 80)
	}
	return &model{BaseModel: base}, nil
}

func (m *model) ApplySettings(s settings.Values) {
	m.BaseModel.ApplySettings(s)
	m.maxWeightNorm = s.Get(maxNormSetting)
	rule := oja.RuleOja
	if isHebb(s) {
		rule = oja.RuleHebb
	}
	if rule != m.Rule {
		m.Rule = rule
		m.Trace = nil // it has the phases of the previous rule
	}
}

func (m *model) usesHebbRule() bool { return m.Rule == oja.RuleHebb }

func (m *model) TrainStep(step run.StepContext) error {
	err := m.BaseModel.TrainStep(step)
	if m.usesHebbRule() && m.Network.ComputeWeightNorm(0) > m.maxWeightNorm {
		reason := i18n.Translate("Plain Hebb only ever lengthens w, so it blows up. Switch to Oja’s rule, which holds the length at 1.")
		return &run.StopError{IsFailure: true, Reason: reason}
	}
	return err
}

func (m *model) listPhaseNames() []string {
	if m.usesHebbRule() {
		return []string{pcaview.PhasePresent, pcaview.PhaseRespond, phaseHebb}
	}
	return []string{pcaview.PhasePresent, pcaview.PhaseRespond, phaseHebb, phaseForget}
}

func (m *model) ListPhases() []run.Phase {
	if m.Trace == nil {
		return nil
	}
	return run.NewUniformPhases(m.listPhaseNames()...)
}
