package curvefit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/nets/rbf"
	"selforg/internal/run"
	"selforg/internal/settings"
)

// The phases of the RBF network's single step, in addition to phaseSolve.
const (
	phaseRespond = "Respond"
	phaseAddUp   = "Add up"
)

var rbfPhaseNames = []string{phaseRespond, phaseSolve, phaseAddUp}

// rbfModel is the RBF network, on unscaled data. After its single step, it refits whenever a setting or the data changes.
type rbfModel struct {
	problem
	initialCenters []float64 // nil unless the user supplied centers
	net            rbf.Network
	lambda         float64
	solveCount     int

	hasStepped bool
	isFitted   bool // for the current settings and data
}

func newRBFModel(p problem, initialWeights [][]float64) (run.Model, error) {
	if len(initialWeights) > maxCenterCount {
		return nil, i18n.Errorf("the start has %d centers, and the limit is %d: give fewer rows", len(initialWeights), maxCenterCount)
	}
	m := &rbfModel{problem: p}
	if initialWeights != nil {
		m.initialCenters = extractColumn(initialWeights, 0)
	}
	return m, nil
}

func (m *rbfModel) ApplySettings(s settings.Values) {
	m.Sampler.ApplySettings(s)
	m.net = rbf.NewNetwork(convertToRows(m.computeCenters(s)), s.Get(sigmaSetting))
	m.lambda = s.Get(lambdaSetting)
	m.isFitted = false
	if m.hasStepped {
		_ = m.fitWeights() // on failure, the next step retries and returns the error
	}
}

func (m *rbfModel) computeCenters(s settings.Values) []float64 {
	lo, hi := computeInputRange(m.Sampler.Rows)
	switch {
	case m.initialCenters != nil:
		return m.initialCenters
	case hasCenterPerInput(s):
		return listDistinctInputs(m.Sampler.Rows)
	case s.Get(unitCountSetting) == 1:
		return []float64{(lo + hi) / 2}
	}
	return floats.Span(make([]float64, s.Get(unitCountSetting)), lo, hi)
}

func convertToRows(values []float64) [][]float64 { return slices.Collect(slices.Chunk(values, 1)) }

func (m *rbfModel) fitWeights() error {
	if err := m.requireData(); err != nil {
		return err
	}
	fittedNetwork, err := m.net.FitWeights(convertToRows(extractColumn(m.Sampler.Rows, 0)), extractColumn(m.Sampler.Rows, 1), m.lambda)
	if err != nil {
		return &run.StopError{
			IsFailure: true, Reason: i18n.Translate("The bumps are too alike to solve for their weights. Raise λ, or lower σ."),
		}
	}
	m.net, m.isFitted = fittedNetwork, true
	m.solveCount++
	return nil
}

func (m *rbfModel) TrainStep(run.StepContext) error {
	if m.isFitted {
		return &run.StopError{
			Reason: i18n.Translate("One solve has found the best weights. Change σ, λ or the data, and the curve follows."),
		}
	}
	m.hasStepped = true
	return m.fitWeights()
}

func (m *rbfModel) ListPhases() []run.Phase {
	if !m.isFitted {
		return nil
	}
	phases := run.NewUniformPhases(rbfPhaseNames...)
	for i := range phases {
		phases[i].Seconds = 2.5
	}
	return phases
}

func (m *rbfModel) GetStepNoun() run.StepNoun {
	return run.StepNoun{Singular: "solve", Plural: "solves"}
}

func (m *rbfModel) computeOutput(x float64) float64 { return m.net.ComputeOutput([]float64{x}) }

func (m *rbfModel) newEvaluation() evaluation {
	return evaluation{
		problem: &m.problem, computeOutput: m.computeOutput, bias: m.net.GetBias(), damping: math.NaN(), solveCount: m.solveCount,
	}
}

// listWeightRows returns the center and the weight of each hidden unit.
func (m *rbfModel) listWeightRows() [][]float64 {
	rows := make([][]float64, len(m.net.Centers))
	for k, center := range m.net.Centers {
		rows[k] = []float64{center[0], m.net.Weights[k]}
	}
	return rows
}

func (m *rbfModel) EstimateSizeBytes() int { return 512 + 40*len(m.net.Weights) }
