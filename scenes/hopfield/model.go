package hopfield

import (
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/hopfield"
	"selforg/internal/run"
	"selforg/internal/settings"
)

// storeActionKind is the action that stores its Coordinates as a pattern.
const storeActionKind = "store"

// model does not embed run.BaseModel, because its inputs are probes of the stored patterns rather than samples.
// It modifies no slice or pointer target in place.
type model struct {
	table            *dataset.Table
	spinEncoding     dataset.SpinEncoding
	noiseStream      settings.RandomStream
	evaluationStream settings.RandomStream

	isGradual      bool
	flipCount      int
	targetRowCount int           // table rows to store
	storedRowCount int           // table rows stored so far
	userPatterns   []userPattern // stored after the table rows
	memory         *memory

	stepCount             int
	pendingProbe          []float64 // an interactively presented probe for the next step, or nil
	hasPendingUserPattern bool      // the next step recalls the newest user pattern
	lastTrace             *recallTrace
	phases                []flipPhase // nil unless the last step was traced
}

func newModel(s settings.Values, initialWeights [][]float64) (run.Model, error) {
	if initialWeights != nil {
		return nil, i18n.Error("a Hopfield network's weights follow from the patterns it stores: " +
			"leave out the starting weights, and give the patterns as data")
	}
	return &model{
		noiseStream:      *s.NewRandomStream(settings.StreamNoise),
		evaluationStream: *s.NewRandomStream(settings.StreamInitialization),
		isGradual:        isGradual(s),
	}, nil
}

func (m *model) ApplySettings(s settings.Values) {
	if m.table != s.GetTable() {
		m.table = s.GetTable()
		m.spinEncoding, _ = dataset.DetectSpinEncoding(m.table)
	}
	m.flipCount = s.Get(flipCountSetting)
	m.targetRowCount = min(s.Get(storedCountSetting), len(m.table.Rows))
	if !m.isGradual || m.storedRowCount > m.targetRowCount {
		m.storedRowCount = m.targetRowCount
	}
	m.rebuildMemory(true)
}

// rebuildMemory stores the first storedRowCount rows and the user patterns in a new network. If precomputesEvaluation is true,
// it also evaluates that network once, because every frame and every point of the curves reads the evaluation.
func (m *model) rebuildMemory(precomputesEvaluation bool) {
	newMemory := &memory{flipCount: m.flipCount, randomStream: m.evaluationStream}
	for i, row := range m.table.Rows[:m.storedRowCount] {
		newMemory.patterns = append(newMemory.patterns, m.spinEncoding.EncodeValues(row))
		newMemory.patternNames = append(newMemory.patternNames, m.getRowName(i))
	}
	for _, pattern := range m.userPatterns {
		newMemory.patterns = append(newMemory.patterns, pattern.spins)
		newMemory.patternNames = append(newMemory.patternNames, pattern.name)
	}
	newMemory.network = hopfield.NewNetwork(m.table.GetDimension()).StorePatterns(newMemory.patterns...)
	if precomputesEvaluation {
		newMemory.evaluation = newMemory.getEvaluation()
	}
	m.memory = newMemory
}

func (m *model) getRowName(i int) string {
	if labels := m.table.GetLabels(); labels != nil {
		return labels[i]
	}
	return i18n.Sprintf("#%d", i+1)
}

func (m *model) ApplyAction(action run.Action) error {
	if action.Kind != run.ActionPresent && action.Kind != storeActionKind {
		return i18n.Errorf("this scene has no gesture %q; its gestures are %s and %s", action.Kind, run.ActionPresent, storeActionKind)
	}
	if err := action.ValidateCoordinates(m.table.GetDimension()); err != nil {
		return err
	}
	if action.Kind == run.ActionPresent {
		m.pendingProbe = m.spinEncoding.EncodeValues(action.Coordinates)
		return nil
	}
	if len(m.userPatterns) == maxPatternCount {
		return i18n.Errorf("no more than %d drawings can be stored", maxPatternCount)
	}
	pattern := userPattern{name: m.newUserPatternName(), spins: m.spinEncoding.EncodeValues(action.Coordinates)}
	m.userPatterns = append(slices.Clip(m.userPatterns), pattern)
	m.hasPendingUserPattern = true
	m.rebuildMemory(true)
	return nil
}

// TrainStep recalls pendingProbe, or else a corrupted copy of a pattern: a newly stored one, or the next in cyclic order.
func (m *model) TrainStep(step run.StepContext) error {
	probe, targetIndex := m.pendingProbe, -1
	initialPhaseNames := []string{phaseStore, phasePresent, phaseCorrupt}
	switch {
	case probe != nil:
		initialPhaseNames = []string{phasePresent}
	case m.hasPendingUserPattern:
		targetIndex = len(m.memory.patterns) - 1
	case m.storedRowCount < m.targetRowCount:
		targetIndex = m.storedRowCount
		m.storedRowCount++
		m.rebuildMemory(!step.Headless)
	case len(m.memory.patterns) == 0:
		reason := i18n.Translate("Nothing is stored, so there is nothing to recall. Store some patterns of the data, or draw one.")
		return &run.StopError{Reason: reason}
	default:
		targetIndex = m.stepCount % len(m.memory.patterns)
		initialPhaseNames = initialPhaseNames[1:]
	}
	if probe == nil {
		probe = hopfield.CorruptPattern(m.memory.patterns[targetIndex], m.flipCount, m.noiseStream.NewGenerator())
	}
	m.lastTrace = m.memory.traceRecall(probe, targetIndex, &m.noiseStream) // the metrics read it after untraced steps too
	m.stepCount++
	m.pendingProbe, m.hasPendingUserPattern = nil, false
	m.phases = nil
	if step.TraceEnabled {
		m.phases = listFlipPhases(initialPhaseNames, m.lastTrace.Flips)
	}
	return nil
}

func (m *model) GetStepNoun() run.StepNoun { return run.StepNoun{Singular: "probe", Plural: "probes"} }

func (m *model) GetEpochLength() int { return max(1, len(m.memory.patterns)) }

func (m *model) EstimateSizeBytes() int {
	return 8 * m.table.GetDimension() * (m.table.GetDimension() + len(m.memory.patterns) + 8)
}
