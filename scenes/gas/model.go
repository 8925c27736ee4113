package gas

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/nets/codebook"
	"selforg/internal/nets/gas"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/competitive"
)

// The phases of a step.
const (
	phasePresent   = "Present"
	phaseRank      = "Rank"
	phaseCompete   = "Compete"
	phaseCooperate = "Cooperate"
	phaseConnect   = "Connect"
	phaseAdapt     = "Adapt"
	phasePrune     = "Prune"
	phaseGrow      = "Grow"
	phaseDecay     = "Decay"
)

type model struct {
	competitive.BaseModel
	parameters
	lambda, maxAge run.ScheduledValue

	network   gas.Network // for the growing grid, grid.GetNetwork()
	grid      gas.Grid
	lastTrace *stepTrace // nil if the last step was not traced

	insertionSteps []int         // per unit, the number of the step that inserted it, or 0; copy-on-write
	recentRemovals []unitRemoval // copy-on-write
}

// parameters holds the settings of all rules. trainNetwork fills in the scheduled values.
type parameters struct {
	rule                 string
	maxUnitCount         int
	neuralGasParameters  gas.NeuralGasParameters
	growingGasParameters gas.GrowingGasParameters
	gridParameters       gas.GridParameters
}

// stepTrace is the trace of one step, with the parameters that it used.
type stepTrace struct {
	gas.StepTrace
	parameters
	phaseNames []string // without Prune and Grow if they changed nothing
}

// unitRemoval holds the last weights of a removed unit and the number of the step that removed it.
type unitRemoval struct {
	weights []float64
	step    int
}

func newModel(s settings.Values, initialWeights [][]float64) (run.Model, error) {
	unitCount := s.Get(unitCountSetting)
	latticeSize := competitive.LatticeSize{RowCount: 1, ColumnCount: unitCount}
	switch {
	case isGrowingGrid(s):
		latticeSize = competitive.LatticeSize{RowCount: 2, ColumnCount: 2}
	case isGrowingGas(s) && initialWeights != nil && (len(initialWeights) < 2 || len(initialWeights) > unitCount):
		return nil, i18n.Errorf("a growing gas starts with 2 to %d units, and the starting weights have %d: give one row per unit",
			unitCount, len(initialWeights))
	case isGrowingGas(s):
		latticeSize.ColumnCount = max(2, len(initialWeights))
	}
	base, err := competitive.NewBaseModel(s, initialWeights, latticeSize, codebook.Euclidean)
	if err != nil {
		return nil, err
	}
	m := &model{BaseModel: base, network: gas.NewNetwork(base.Codebook), insertionSteps: make([]int, base.Codebook.GetUnitCount())}
	if isGrowingGrid(s) {
		m.grid = gas.NewGrid(m.Codebook, latticeSize.RowCount)
		m.network = m.grid.GetNetwork()
	}
	return m, nil
}

func (m *model) ApplySettings(s settings.Values) {
	m.BaseModel.ApplySettings(s)
	m.lambda.ApplySchedule(s, rangeSchedule)
	m.maxAge.ApplySchedule(s, maxAgeSchedule)
	m.parameters = readParameters(s)
	if m.hasEdgeLearningDisabled() {
		m.network.Graph = nil
	}
}

func readParameters(s settings.Values) parameters {
	unitCount := s.Get(unitCountSetting)
	return parameters{
		rule: s.Get(ruleSetting), maxUnitCount: unitCount,
		neuralGasParameters: gas.NeuralGasParameters{LearnsEdges: s.Get(edgeLearningSetting)},
		growingGasParameters: gas.GrowingGasParameters{
			NeighborRate: s.Get(neighborRateSetting), InsertionInterval: s.Get(insertionIntervalSetting), MaxUnitCount: unitCount,
			ErrorDecay: s.Get(errorDecaySetting), UsesUtility: hasUtility(s), UtilityRatio: s.Get(utilityRatioSetting),
		},
		gridParameters: gas.GridParameters{
			Radius: s.Get(radiusSetting), TargetUnitCount: unitCount, GrowthStepsPerUnit: s.Get(growthStepsSetting),
			FineTuningStepsPerUnit: s.Get(fineTuningStepsSetting), FinalRateFactor: s.Get(finalRateFactorSetting),
		},
	}
}

func (m *model) ApplyAction(a run.Action) error {
	unitLimit := m.maxUnitCount
	if m.rule == ruleGrowingGrid { // the last inserted row or column can exceed maxUnitCount
		unitLimit = max(4, 2*m.maxUnitCount)
	}
	return m.ApplyActionWithUnitLimit(a, unitLimit)
}

func (m *model) TrainStep(step run.StepContext) error {
	if m.rule == ruleGrowingGrid && m.isFullyGrown() {
		if step.ElapsedSteps == 0 { // a reheat action restarted the schedules
			m.grid.RestartFineTuning()
		}
		if lattice := m.grid.Map.Lattice; m.grid.IsFineTuned(m.gridParameters) && !m.Sampler.IsMoving() {
			reason := i18n.Sprintf("Done: the grid has grown to %d × %d units and is fine-tuned.", lattice.RowCount, lattice.ColumnCount)
			return &run.StopError{Reason: reason}
		}
	}
	x, rowIndex, err := m.ReadNextInput(step)
	if err != nil {
		return err
	}
	m.lastTrace = nil
	var trace *gas.StepTrace
	if step.TraceEnabled {
		m.lastTrace = &stepTrace{parameters: m.parameters}
		trace = &m.lastTrace.StepTrace
	}
	result := m.trainNetwork(x, step, trace)
	if !result.Change.IsEmpty() {
		m.recordUnitChange(result.Change, step.StepIndex+1)
	}
	if step.TraceEnabled {
		m.lastTrace.phaseNames = m.listEffectivePhaseNames(trace)
	}
	m.RecordStep(step, rowIndex, result.Change.RemapIndex(result.Winner))
	return nil
}

// trainNetwork advances the schedules and runs one step of the selected rule on x.
func (m *model) trainNetwork(x []float64, step run.StepContext, trace *gas.StepTrace) gas.StepResult {
	rate, lambda, maxAge := m.Rate.AdvanceValue(step), m.lambda.AdvanceValue(step), m.maxAge.AdvanceValue(step)
	switch m.rule {
	case ruleNeuralGas:
		p := m.neuralGasParameters
		p.Rate, p.Lambda, p.MaxAge = rate, lambda, maxAge
		return m.network.TrainNeuralGasStep(x, p, trace)
	case ruleHebbian:
		return m.network.TrainHebbianStep(x, trace)
	case ruleGrowingGrid:
		p := m.gridParameters
		p.Rate = rate
		result := m.grid.TrainStep(x, p, trace)
		m.network = m.grid.GetNetwork()
		return result
	default:
		p := m.growingGasParameters
		p.Rate, p.MaxAge = rate, maxAge
		return m.network.TrainGrowingGasStep(x, step.StepIndex+1, p, trace)
	}
}

// recordUnitChange updates insertionSteps and recentRemovals after step has removed or inserted units.
func (m *model) recordUnitChange(change gas.UnitChange, step int) {
	const maxRemovalCount = 32
	insertionSteps := slices.Repeat([]int{step}, m.Codebook.GetUnitCount())
	isRenumbered := false
	for j, insertionStep := range m.insertionSteps {
		newIndex := change.RemapIndex(j)
		isRenumbered = isRenumbered || newIndex != j
		if newIndex >= 0 {
			insertionSteps[newIndex] = insertionStep
		}
	}
	m.insertionSteps = insertionSteps
	m.recentRemovals = slices.Clone(m.recentRemovals[max(0, len(m.recentRemovals)-maxRemovalCount):])
	for _, w := range change.RemovedWeights {
		m.recentRemovals = append(m.recentRemovals, unitRemoval{w, step})
	}
	m.RecordResize(isRenumbered)
}

func (m *model) isFullyGrown() bool { return m.Codebook.GetUnitCount() >= m.maxUnitCount }

func (p *parameters) hasEdgeLearningDisabled() bool {
	return p.rule == ruleNeuralGas && !p.neuralGasParameters.LearnsEdges
}

func (p *parameters) listPhaseNames() []string {
	switch {
	case p.hasEdgeLearningDisabled():
		return []string{phasePresent, phaseRank, phaseAdapt}
	case p.rule == ruleNeuralGas:
		return []string{phasePresent, phaseRank, phaseAdapt, phaseConnect, phasePrune}
	case p.rule == ruleHebbian:
		return []string{phasePresent, phaseCompete, phaseConnect}
	case p.rule == ruleGrowingGrid:
		return []string{phasePresent, phaseCompete, phaseCooperate, phaseAdapt, phaseGrow}
	}
	return []string{phasePresent, phaseCompete, phaseConnect, phaseAdapt, phasePrune, phaseGrow, phaseDecay}
}

// listEffectivePhaseNames returns the phases of the step that just produced trace, without Prune and Grow if they changed nothing.
func (m *model) listEffectivePhaseNames(trace *gas.StepTrace) []string {
	insertedCount := len(trace.Change.InsertedUnits) // in a gas, an insertion adds one edge
	hasPruned := len(trace.Change.RemovedUnits) > 0 || len(m.network.Graph) < len(trace.AdaptedNetwork.Graph)+insertedCount
	return slices.DeleteFunc(m.listPhaseNames(), func(name string) bool {
		return name == phasePrune && !hasPruned || name == phaseGrow && insertedCount == 0
	})
}

func (m *model) ListPhases() []run.Phase {
	if m.lastTrace == nil {
		return nil
	}
	return run.NewUniformPhases(m.lastTrace.phaseNames...)
}

func (m *model) DetachState() {
	m.BaseModel.DetachState()
	m.network = m.network.CloneWithCodebook(m.Codebook)
	if m.rule == ruleGrowingGrid {
		m.grid = m.grid.CloneWithCodebook(m.Codebook)
	}
}

func (m *model) EstimateSizeBytes() int {
	return m.BaseModel.EstimateSizeBytes() + 24*len(m.network.Graph) + 32*m.Codebook.GetUnitCount()
}
