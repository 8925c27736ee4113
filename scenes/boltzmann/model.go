package boltzmann

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/boltzmann"
	"selforg/internal/run"
	"selforg/internal/settings"
)

// The phases of a step.
const (
	phaseClamp   = "Clamp"
	phaseRunFree = "Run free"
	phaseAdapt   = "Adapt"
)

// toggleAction removes the pattern in Action.Coordinates from the target distribution or, if it is absent, adds it.
const toggleAction = "toggle"

// model replaces its slices instead of modifying them, so it needs no DetachState. Each step uses the whole target distribution,
// so it does not read samples from Sampler.
type model struct {
	run.BaseModel
	machine     boltzmann.Machine
	parameters  boltzmann.Parameters
	noiseStream settings.RandomStream
	trace       *boltzmann.StepTrace

	table         *dataset.Table
	spinEncoding  dataset.SpinEncoding
	patternCounts []float64 // indexed by the encoded state of the visible units
	target        boltzmann.Distribution
	isEdited      bool // toggleAction has changed patternCounts
}

func newModel(s settings.Values, initialWeights [][]float64) (run.Model, error) {
	visibleCount, hiddenCount := s.GetTable().GetDimension(), s.Get(hiddenCountSetting)
	if initialWeights != nil && len(initialWeights) != hiddenCount {
		return nil, i18n.Errorf(
			"the starting weights have %d rows and the machine has %d hidden units: give a row per hidden unit, with its weights to "+
				"the visible ones", len(initialWeights), hiddenCount)
	}
	machine := boltzmann.NewMachine(visibleCount, hiddenCount, s.NewRandomStream(settings.StreamInitialization).NewGenerator())
	for h, row := range initialWeights {
		for k, w := range row {
			machine.W[visibleCount+h][k], machine.W[k][visibleCount+h] = w, w
		}
	}
	return &model{BaseModel: run.NewBaseModel(s), machine: machine, noiseStream: *s.NewRandomStream(settings.StreamNoise)}, nil
}

func (m *model) ApplySettings(s settings.Values) {
	m.BaseModel.ApplySettings(s)
	m.parameters = boltzmann.Parameters{
		Temperature: s.Get(temperatureSetting),
		IsSampled:   isSampled(s), ChainCount: s.Get(chainCountSetting), SweepCount: s.Get(sweepCountSetting),
	}
	if m.table == s.GetTable() {
		return
	}
	m.table = s.GetTable()
	m.spinEncoding, _ = dataset.DetectSpinEncoding(m.table)
	counts := make([]float64, 1<<m.machine.VisibleCount)
	for _, row := range m.table.Rows {
		counts[m.encodePattern(row)]++
	}
	m.setPatternCounts(counts)
}

func (m *model) encodePattern(values []float64) int {
	return boltzmann.EncodeState(m.spinEncoding.EncodeValues(values))
}

func (m *model) setPatternCounts(counts []float64) {
	m.patternCounts, m.target = counts, slices.Clone(counts)
	floats.Scale(1/max(1, floats.Sum(counts)), m.target)
}

func (m *model) ApplyAction(a run.Action) error {
	if a.Kind != toggleAction {
		return i18n.Errorf("this scene has no gesture %q; its gesture is %s", a.Kind, toggleAction)
	}
	if err := a.ValidateCoordinates(m.machine.VisibleCount); err != nil {
		return err
	}
	counts, pattern := slices.Clone(m.patternCounts), m.encodePattern(a.Coordinates)
	counts[pattern] = 0
	if m.patternCounts[pattern] == 0 {
		counts[pattern] = max(1, floats.Max(counts)) // the count of the most frequent pattern
	}
	m.setPatternCounts(counts)
	m.isEdited = true
	return nil
}

// ExportData converts the edited pattern counts to a table of 0 and 1.
func (m *model) ExportData(s settings.Values) settings.Values {
	if !m.isEdited {
		return s
	}
	table := &dataset.Table{Name: m.table.Name, Columns: m.table.Columns, ImageWidth: m.table.ImageWidth}
	for pattern, count := range m.patternCounts {
		row := dataset.SpinEncoding{HighValue: 1}.DecodeSpins(m.machine.DecodeState(pattern)[:m.machine.VisibleCount])
		table.Rows = append(table.Rows, slices.Repeat([][]float64{row}, int(count))...)
	}
	return s.WithTable(table)
}

func (m *model) TrainStep(step run.StepContext) error {
	if floats.Max(m.target) == 0 {
		return &run.StopError{Reason: i18n.Translate("There is no pattern to learn. Pick a data set, or click a state to add it.")}
	}
	m.trace = nil
	if step.TraceEnabled {
		m.trace = &boltzmann.StepTrace{}
	}
	m.parameters.LearningRate = m.Rate.AdvanceValue(step)
	m.machine.TrainStep(m.target, m.parameters, m.noiseStream.NewGenerator(), m.trace)
	if run.HasDiverged(slices.Concat(m.machine.W...), 1) {
		reason := i18n.Translate("A weight has passed a million. Start from smaller weights, or lower the learning rate.")
		return &run.StopError{IsFailure: true, Reason: reason}
	}
	return nil
}

func (m *model) ListPhases() []run.Phase {
	if m.trace == nil {
		return nil
	}
	return []run.Phase{{Name: phaseClamp, Seconds: 2.5}, {Name: phaseRunFree, Seconds: 2.5}, {Name: phaseAdapt, Seconds: 1.5}}
}

func (m *model) GetStepNoun() run.StepNoun {
	return run.StepNoun{Singular: "update", Plural: "updates"}
}

func (m *model) GetEpochLength() int { return 1 }

func (m *model) EstimateSizeBytes() int {
	return m.BaseModel.EstimateSizeBytes() + 32*len(m.machine.W)*len(m.machine.W) + 16*len(m.target)
}
