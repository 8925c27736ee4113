package delta

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/nets/delta"
	"selforg/internal/run"
	"selforg/internal/settings"
)

// The phases of a step.
const (
	phaseRespond = "Respond"
	phaseCompare = "Compare"
	phaseAdapt   = "Adapt"
)

var phaseNames = []string{phaseRespond, phaseCompare, phaseAdapt}

type model struct {
	run.BaseModel
	w            delta.Unit // in scaled units
	weightScaler weightScaler
	statistics   dataStatistics // of the current table
	trace        *delta.StepTrace

	sampleHistory run.SampleHistory
	weightPath    []plottedWeights // append-only, so clones share its elements
}

// plottedWeights holds the two weights that span the error surface.
type plottedWeights struct{ X, Y float64 }

// getFirstPlottedIndex returns the index of the first of the two plotted weights: 0, the bias, only if there is a single input.
func getFirstPlottedIndex(w delta.Unit) int { return min(1, len(w)-2) }

func getPlottedWeights(w delta.Unit) plottedWeights {
	k := getFirstPlottedIndex(w)
	return plottedWeights{w[k], w[k+1]}
}

func newModel(s settings.Values, initialWeights [][]float64) (run.Model, error) {
	m := &model{BaseModel: run.NewBaseModel(s), w: make(delta.Unit, s.GetTable().GetDimension())}
	m.weightScaler = newWeightScaler(m.Sampler.Scaler, len(m.w))
	if initialWeights != nil {
		if len(initialWeights) != 1 {
			return nil, i18n.Errorf("the starting weights have %d rows: give one row, with the bias and then a weight for each input",
				len(initialWeights))
		}
		m.w = m.weightScaler.convertToScaledUnits(initialWeights[0])
	}
	m.statistics = computeDataStatistics(m.Sampler.Rows, m.weightScaler)
	m.weightPath = []plottedWeights{getPlottedWeights(m.w)}
	return m, nil
}

func (m *model) ApplySettings(s settings.Values) {
	isTableChanged := s.GetTable() != m.Sampler.Table
	m.BaseModel.ApplySettings(s)
	if isTableChanged {
		m.statistics = computeDataStatistics(m.Sampler.Rows, m.weightScaler)
	}
}

// ApplyAction also accepts run.ActionMove, whose coordinates are the bias and the weights in data units.
func (m *model) ApplyAction(a run.Action) error {
	if a.Kind != run.ActionMove {
		return m.BaseModel.ApplyAction(a)
	}
	if err := a.ValidateUnitIndex(1); err != nil {
		return err
	}
	if err := a.ValidateCoordinates(len(m.w)); err != nil {
		return err
	}
	m.w = m.weightScaler.convertToScaledUnits(a.Coordinates)
	m.weightPath = []plottedWeights{getPlottedWeights(m.w)}
	m.trace = nil
	return nil
}

func (m *model) TrainStep(step run.StepContext) error {
	sample, rowIndex, err := m.Sampler.ReadSample()
	if err != nil {
		return err
	}
	m.trace = nil
	if step.TraceEnabled {
		m.trace = &delta.StepTrace{}
	}
	m.w.TrainStep(sample, m.Rate.AdvanceValue(step), m.trace)
	if run.HasDiverged(m.w, m.Sampler.MaxAbsValue) {
		return &run.StopError{IsFailure: true, Reason: m.formatDivergenceReason(sample)}
	}
	if !step.Headless {
		m.sampleHistory.AddSample(rowIndex, -1)
		m.extendWeightPath()
	}
	return nil
}

func (m *model) formatDivergenceReason(sample delta.Sample) string {
	maxSquaredNorm := max(m.statistics.maxSquaredNorm, sample.ComputeSquaredNorm())
	if m.Rate.Value*maxSquaredNorm <= 2 {
		return i18n.Translate("The weights are out of all bounds for this data. Restart from smaller ones.")
	}
	return i18n.Sprintf(
		"The weights blew up. A step multiplies its sample's error by 1 − η‖x‖², here as low as %s: it overshoots by more than it "+
			"corrects. Restart with η below %s.",
		i18n.FormatSignificant(1-m.Rate.Value*maxSquaredNorm, 2), i18n.FormatSignificant(2/maxSquaredNorm, 2))
}

// extendWeightPath appends the current weights. At maxLength entries, it first drops every second entry after prefixLength.
func (m *model) extendWeightPath() {
	const prefixLength, maxLength = 512, 1024
	if len(m.weightPath) == maxLength {
		decimatedPath := slices.Clone(m.weightPath[:prefixLength])
		for i := prefixLength + 1; i < maxLength; i += 2 {
			decimatedPath = append(decimatedPath, m.weightPath[i])
		}
		m.weightPath = decimatedPath
	}
	m.weightPath = append(m.weightPath, getPlottedWeights(m.w))
}

func (m *model) ListPhases() []run.Phase {
	if m.trace == nil {
		return nil
	}
	return run.NewUniformPhases(phaseNames...)
}

func (m *model) DetachState() {
	m.w = slices.Clone(m.w)
	m.weightPath = slices.Clip(m.weightPath)
}

func (m *model) EstimateSizeBytes() int {
	return 2048 + m.BaseModel.EstimateSizeBytes() + 24*len(m.w) + 16*len(m.weightPath)
}
