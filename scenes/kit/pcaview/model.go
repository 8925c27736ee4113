package pcaview

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/nets/codebook"
	"selforg/internal/nets/oja"
	"selforg/internal/run"
	"selforg/internal/settings"
)

// The phases with which every step begins.
const (
	PhasePresent = "Present"
	PhaseRespond = "Respond"
)

// BaseModel is a layer of linear outputs that is trained on centered data. A scene's model embeds it.
// Its weights are directions in the scaled data, so initial weights and move actions are not rescaled.
type BaseModel struct {
	run.BaseModel
	InputDistribution
	Network oja.Network
	Rule    oja.Rule
	Trace   *oja.StepTrace // nil unless the last step was traced, and its weights and data are unchanged

	sampleHistory run.SampleHistory
	weightHistory weightHistory
	// isComponentFlipped marks the reference components, whose sign is arbitrary, that are negated to align with the weights.
	isComponentFlipped []bool
}

// NewBaseModel starts from initialWeights or, if that is nil, from weights that are uniformly distributed within ±0.1.
func NewBaseModel(s settings.Values, initialWeights [][]float64, outputCount int) (BaseModel, error) {
	if initialWeights == nil {
		random := s.NewRandomStream(settings.StreamInitialization).NewGenerator()
		initialWeights = codebook.NewUniformWeights(outputCount, s.GetTable().GetDimension(), -0.1, 0.1, random)
	} else if len(initialWeights) != outputCount {
		return BaseModel{}, i18n.Errorf("the starting weights have %s and the network has %s: give one row per output",
			i18n.FormatPlural(len(initialWeights), "row", "rows"), i18n.FormatPlural(outputCount, "output", "outputs"))
	}
	m := BaseModel{
		BaseModel:          run.NewBaseModel(s),
		Network:            oja.Network(initialWeights).Clone(),
		weightHistory:      newWeightHistory(max(1, s.Get(settings.StepCount))),
		isComponentFlipped: make([]bool, outputCount),
	}
	m.initializeDistribution()
	m.ApplySettings(s)
	return m, nil
}

func (m *BaseModel) getBaseModel() *BaseModel { return m }

// ApplySettings reads the learning rate, the table, and the table's rotation and stretch factor.
func (m *BaseModel) ApplySettings(s settings.Values) {
	transform := identityTransform
	if isTwoDimensional(s) {
		transform = dataTransform{s.Get(RotationSetting), s.Get(StretchSetting)}
	}
	isDataChanged := transform != m.transform || s.GetTable() != m.Sampler.Table
	m.BaseModel.ApplySettings(s)
	if isDataChanged {
		m.applyTransform(transform)
		m.Trace = nil
	}
}

// ApplyAction moves a weight vector, or passes a to the sampler.
func (m *BaseModel) ApplyAction(a run.Action) error {
	if a.Kind != run.ActionMove {
		return m.BaseModel.ApplyAction(a)
	}
	if err := a.ValidateUnitIndex(len(m.Network)); err != nil {
		return err
	}
	if err := a.ValidateCoordinates(m.Sampler.GetDimension()); err != nil {
		return err
	}
	copy(m.Network[a.UnitIndex], a.Coordinates)
	m.Trace = nil
	return nil
}

// TrainStep applies Rule to the next sample.
func (m *BaseModel) TrainStep(step run.StepContext) error {
	x, rowIndex, err := m.Sampler.ReadSample()
	if err != nil {
		return err
	}
	if rowIndex >= 0 && len(m.ReferenceComponents.Axes) == 0 {
		reason := i18n.Translate("All samples are the same, so there is no direction to find. Add points, or pick other data.")
		return &run.StopError{Reason: reason}
	}
	if !step.Headless {
		m.recordHistory(step.StepIndex, rowIndex)
	}
	m.Trace = nil
	if step.TraceEnabled {
		m.Trace = &oja.StepTrace{}
	}
	m.Network.TrainStep(x, m.Rule, m.Rate.AdvanceValue(step), m.Trace)
	if slices.ContainsFunc(m.Network, func(w []float64) bool { return run.HasDiverged(w, m.maxRowNorm) }) {
		return &run.StopError{IsFailure: true, Reason: m.formatDivergenceReason()}
	}
	return nil
}

func (m *BaseModel) formatDivergenceReason() string {
	if maxRate := m.computeMaxStableRate(); m.Rate.Value > maxRate {
		return i18n.Sprintf("At η = %s each step overshot, and the weights blew up. Restart with a rate below %s.",
			i18n.FormatCompact(m.Rate.Value), i18n.FormatSignificant(maxRate, 2))
	}
	return i18n.Translate("The weights were so long that each correction overshot, and they blew up. Restart with shorter ones.")
}

// recordHistory updates the sample history, the weight history and isComponentFlipped with the state before a step.
func (m *BaseModel) recordHistory(stepIndex, rowIndex int) {
	const flipCosine = -0.5 // a threshold below 0 adds hysteresis, which prevents flicker
	m.sampleHistory.AddSample(rowIndex, -1)
	if stepIndex%m.weightHistory.stride != 0 {
		return
	}
	m.weightHistory.addEntry(m.Network)
	for i := range min(len(m.Network), len(m.ReferenceComponents.Axes)) {
		if floats.Dot(m.Network[i], m.GetAlignedComponent(i)) < flipCosine*m.Network.ComputeWeightNorm(i) {
			m.isComponentFlipped[i] = !m.isComponentFlipped[i]
		}
	}
}

// GetAlignedComponent returns reference component i with the sign that matches wᵢ, or a zero vector if it does not exist.
func (m *BaseModel) GetAlignedComponent(i int) []float64 {
	switch {
	case i >= len(m.ReferenceComponents.Axes):
		return make([]float64, m.Sampler.GetDimension())
	case m.isComponentFlipped[i]:
		return floats.ScaleTo(make([]float64, m.Sampler.GetDimension()), -1, m.ReferenceComponents.Axes[i])
	}
	return m.ReferenceComponents.Axes[i]
}

// DetachState implements run.StateDetacher.
func (m *BaseModel) DetachState() {
	m.Network = m.Network.Clone()
	m.isComponentFlipped = slices.Clone(m.isComponentFlipped)
}

// EstimateSizeBytes implements run.Model.
func (m *BaseModel) EstimateSizeBytes() int {
	sizeBytes := m.BaseModel.EstimateSizeBytes() + 24*len(m.Network)*m.Sampler.GetDimension() + m.weightHistory.estimateSizeBytes()
	if m.transform != identityTransform {
		sizeBytes += 40 * len(m.Sampler.Rows) // each transform allocates new rows
	}
	return sizeBytes
}

// ReplaceInfWithNaN returns NaN if value is infinite, and otherwise value.
func ReplaceInfWithNaN(value float64) float64 {
	if math.IsInf(value, 0) {
		return math.NaN()
	}
	return value
}
