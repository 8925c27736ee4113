package curvefit

import (
	"selforg/internal/dataset"
	"selforg/internal/dataset/builtin"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
)

// model is an mlpModel or an rbfModel.
type model interface {
	run.Model
	getProblem() *problem
	// newEvaluation returns an evaluation without its rmse.
	newEvaluation() evaluation
	// listWeightRows returns one row per hidden unit, in unscaled units.
	listWeightRows() [][]float64
}

func newModel(s settings.Values, initialWeights [][]float64) (run.Model, error) {
	p := problem{BaseModel: run.NewBaseModel(s), computeReference: builtin.FindReferenceFunction(s.GetTable())}
	if isRBF(s) {
		return newRBFModel(p, initialWeights)
	}
	return newMLPModel(p, s, initialWeights)
}

// curveFunc is a function of one variable, in unscaled units.
type curveFunc func(x float64) float64

// problem is the base of both models: the data and its reference curve.
type problem struct {
	run.BaseModel
	computeReference curveFunc // nil if the dataset has no reference curve
}

func (p *problem) getProblem() *problem { return p }

func (p *problem) GetEpochLength() int { return 1 }

func (p *problem) ApplyAction(a run.Action) error {
	return i18n.Errorf("curve fitting learns from all points at once, and has no gesture %q", a.Kind)
}

// requireData returns a *run.StopError if the table is empty.
func (p *problem) requireData() error {
	_, _, err := p.Sampler.ReadSample()
	return err
}

// getDataSummary returns the summary of the initial data, which determines the plotted range.
func (p *problem) getDataSummary() dataset.ColumnStatistics { return p.Sampler.Summary }
