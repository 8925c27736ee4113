package curvefit

import (
	"cmp"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/marquardt"
	"selforg/internal/run"
	"selforg/internal/settings"
)

// The phases of an iteration. phaseSolve and phaseReject repeat until a trial is accepted.
const (
	phaseEvaluate = "Evaluate"
	phaseSolve    = "Solve"
	phaseReject   = "Reject"
	phaseAccept   = "Accept"
)

// mlpModel is the MLP, trained on both columns scaled to [−1, 1].
type mlpModel struct {
	problem
	midpoints, halfRanges [2]float64 // of each column of the initial data
	table                 *dataset.Table
	scaledRows            [][]float64 // the rows of table

	trainer marquardt.Trainer
	goalMSE float64
	trace   *marquardt.StepTrace // nil unless the last step was traced
}

func newMLPModel(p problem, s settings.Values, initialWeights [][]float64) (run.Model, error) {
	if initialWeights != nil {
		return nil, i18n.Error(
			"the MLP starts from random weights, which the seed chooses: leave out --start, or give centers for rule=rbf")
	}
	net := marquardt.NewRandomNetwork(s.Get(unitCountSetting), s.NewRandomStream(settings.StreamInitialization).NewGenerator())
	m := &mlpModel{problem: p, trainer: marquardt.Trainer{Network: net, Damping: s.Get(dampingSetting)}}
	for k := range 2 {
		lo, hi := p.getDataSummary().Min[k], p.getDataSummary().Max[k]
		m.midpoints[k], m.halfRanges[k] = (lo+hi)/2, cmp.Or((hi-lo)/2, 1)
	}
	return m, nil
}

func (m *mlpModel) ApplySettings(s settings.Values) {
	m.Sampler.ApplySettings(s)
	m.goalMSE = s.Get(goalSetting)
	if m.table != s.GetTable() {
		m.table, m.scaledRows = s.GetTable(), dataset.NewRows(len(m.Sampler.Rows), 2)
		for i, row := range m.Sampler.Rows {
			m.scaledRows[i][0], m.scaledRows[i][1] = m.scaleValue(row[0], 0), m.scaleValue(row[1], 1)
		}
	}
}

func (m *mlpModel) scaleValue(v float64, column int) float64 {
	return (v - m.midpoints[column]) / m.halfRanges[column]
}

// unscaleMSE converts mse from scaled units to the target's units squared.
func (m *mlpModel) unscaleMSE(mse float64) float64 { return mse * m.halfRanges[1] * m.halfRanges[1] }

func (m *mlpModel) TrainStep(step run.StepContext) error {
	if err := m.requireData(); err != nil {
		return err
	}
	if m.unscaleMSE(m.trainer.Network.ComputeMSE(m.scaledRows)) <= m.goalMSE {
		return &run.StopError{
			Reason: i18n.Sprintf("The mean squared error has reached its goal of %s. Lower the goal to train on.",
				i18n.FormatCompact(m.goalMSE)),
		}
	}
	m.trace = nil
	if step.TraceEnabled {
		m.trace = &marquardt.StepTrace{}
	}
	if !m.trainer.TrainStep(m.scaledRows, m.trace) {
		return &run.StopError{
			Reason: i18n.Translate("No step lowers the error any more, however short: this is a minimum. Another seed may find another."),
		}
	}
	return nil
}

func (m *mlpModel) ListPhases() []run.Phase {
	if m.trace == nil {
		return nil
	}
	names := []string{phaseEvaluate}
	for range m.trace.Trials[1:] {
		names = append(names, phaseSolve, phaseReject)
	}
	return run.NewUniformPhases(append(names, phaseSolve, phaseAccept)...)
}

func (m *mlpModel) GetStepNoun() run.StepNoun {
	return run.StepNoun{Singular: "iteration", Plural: "iterations"}
}

func (m *mlpModel) buildCurve(net marquardt.Network) curveFunc {
	return func(x float64) float64 { return m.midpoints[1] + m.halfRanges[1]*net.ComputeOutput(m.scaleValue(x, 0)) }
}

func (m *mlpModel) unscaleBias(net marquardt.Network) float64 {
	return m.midpoints[1] + m.halfRanges[1]*net.GetBias()
}

func (m *mlpModel) newEvaluation() evaluation {
	return evaluation{
		problem: &m.problem, computeOutput: m.buildCurve(m.trainer.Network), bias: m.unscaleBias(m.trainer.Network),
		damping: m.trainer.Damping, solveCount: m.trainer.SolveCount,
	}
}

// listWeightRows returns w, b and v of each hidden unit.
func (m *mlpModel) listWeightRows() [][]float64 {
	rows := make([][]float64, m.trainer.Network.CountUnits())
	for j := range rows {
		w, b, v := m.trainer.Network.GetUnitWeights(j)
		rows[j] = []float64{w / m.halfRanges[0], b + w*m.scaleValue(0, 0), m.halfRanges[1] * v}
	}
	return rows
}

func (m *mlpModel) EstimateSizeBytes() int { return 512 + 32*len(m.trainer.Network) }
