package cpn

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/nets/cpn"
	"selforg/internal/nets/wta"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/competitive"
)

// The phases of a step. The last depends on the stage.
const (
	phasePresent      = "Present"
	phaseCompete      = "Compete"
	phaseAdaptInstar  = "Adapt instar"
	phaseAdaptOutstar = "Adapt outstar"
)

type model struct {
	competitive.BaseModel
	net  cpn.Network
	data *trainingData
	rule wta.Rule

	recallMode              cpn.RecallMode
	inputChoice             string
	instarRate, outstarRate *settings.Schedule
	progress                settings.ScheduleProgress // of the last step
	presentedRow            []float64                 // the most recent interactively presented row
	trace                   *stepTrace                // nil unless the last step was traced
}

// stepTrace is the trace of the last step, with the unscaled data row of its sample.
type stepTrace struct {
	cpn.StepTrace
	row []float64
}

// newModel reads each row of initialWeights as a data row: an instar, then its outstar if the target is the last columns.
func newModel(s settings.Values, initialWeights [][]float64) (run.Model, error) {
	m := &model{data: newTrainingData(s), rule: getRule(s)}
	m.progress.TotalSteps = max(1, s.Get(settings.StepCount))
	var instars [][]float64
	for _, row := range initialWeights {
		x, _ := m.data.splitRow(row)
		instars = append(instars, x)
	}
	// The automatic scaling must be resolved on the full table.
	instarSettings, err := s.WithDerivedTable(m.data.instarTable).WithSetting(settings.Scale, s.Get(settings.Scale))
	if err != nil {
		return nil, err
	}
	latticeSize := competitive.LatticeSize{RowCount: 1, ColumnCount: s.Get(unitCountSetting)}
	m.BaseModel, err = competitive.NewBaseModel(instarSettings, instars, latticeSize, m.rule.GetMetric())
	if err != nil {
		return nil, err
	}
	if initialWeights == nil && m.data.isScalarFunction() { // sort, so that the diagram and the plot order the units alike
		for j, v := range slices.SortedFunc(slices.Values(m.Codebook.GetWeightRows()), slices.Compare) {
			m.Codebook.SetUnitWeights(j, v)
		}
	}
	m.net = cpn.NewNetwork(m.Codebook, m.data.countOutputs())
	for j, row := range initialWeights {
		if _, y := m.data.splitRow(row); len(y) > 0 {
			m.net.Outstars[j], m.net.IsTrained[j] = y, floats.Norm(y, 1) > 0
		}
	}
	return m, nil
}

func (m *model) ApplySettings(s settings.Values) {
	if previousData := m.data; s.GetTable() != previousData.sourceTable {
		m.data = previousData.withTable(s.GetTable())
		if m.data.isClassification() && !slices.Equal(m.data.outputTable.Columns, previousData.outputTable.Columns) {
			for j, outstar := range m.net.Outstars {
				m.net.Outstars[j] = m.data.remapOutstar(outstar, previousData)
			}
			m.trace = nil // its target has the previous class count
		}
	}
	m.BaseModel.ApplySettings(s.WithDerivedTable(m.data.instarTable))
	m.recallMode = getRecallMode(s)
	m.inputChoice = s.Get(inputSetting)
	m.instarRate, m.outstarRate = s.GetSchedule(settings.Rate), s.GetSchedule(outstarRateSetting)
}

func (m *model) ApplyAction(a run.Action) error {
	if a.Kind == run.ActionPresent && m.data.isClassification() {
		return i18n.Error("a sample presented by hand has no class to learn: add it to the data instead")
	}
	row := a.Coordinates
	if a.Kind == run.ActionPresent || a.Kind == run.ActionMove {
		if err := a.ValidateCoordinates(m.data.fullTable.GetDimension()); err != nil {
			return err
		}
		a.Coordinates, _ = m.data.splitRow(row)
	}
	err := m.BaseModel.ApplyAction(a)
	if err == nil && a.Kind == run.ActionPresent {
		m.presentedRow = row
	}
	return err
}

// isOutstarStage reports whether the run is in stage 2, in which the instars are frozen and the outstars are trained.
func (m *model) isOutstarStage() bool {
	instarProgress := m.instarRate.Interval.ConvertProgress(m.progress)
	return instarProgress.ElapsedSteps >= instarProgress.TotalSteps
}

func (m *model) TrainStep(step run.StepContext) error {
	m.progress, m.trace = step.ScheduleProgress, nil
	parameters := cpn.StepParameters{Stage: cpn.StageInstars, Rule: m.rule}
	rateSchedule := m.instarRate
	instarStep := step // input annealing and the conscience decay within stage 1
	instarStep.ScheduleProgress = m.instarRate.Interval.ConvertProgress(step.ScheduleProgress)
	if m.isOutstarStage() {
		parameters.Stage, rateSchedule = cpn.StageOutstars, m.outstarRate
		instarStep.ScheduleProgress = settings.ScheduleProgress{ElapsedSteps: 1, TotalSteps: 1}
		instarStep.StepIndex = 1
	}
	parameters.Rate = rateSchedule.ComputeValue(step.ScheduleProgress)
	parameters.Conscience, parameters.ConscienceStrength = m.GetConscience(instarStep.ScheduleProgress)

	x, rowIndex, err := m.ReadNextInput(instarStep)
	if err != nil {
		return err
	}
	row, y := m.getRowAndTarget(rowIndex)
	var trace *cpn.StepTrace
	if step.TraceEnabled {
		m.trace = &stepTrace{row: row}
		trace = &m.trace.StepTrace
	}
	winner := m.net.TrainStep(x, y, parameters, trace)
	m.RecordStep(step, rowIndex, winner)
	return nil
}

// getRowAndTarget returns the data row with rowIndex, or presentedRow if that is negative, and its outstar target.
func (m *model) getRowAndTarget(rowIndex int) (row, y []float64) {
	if rowIndex >= 0 {
		return m.data.fullTable.Rows[rowIndex], m.data.targets[rowIndex]
	}
	_, y = m.data.splitRow(m.presentedRow)
	return m.presentedRow, y
}

func (m *model) listPhaseNames() []string {
	if m.isOutstarStage() {
		return []string{phasePresent, phaseCompete, phaseAdaptOutstar}
	}
	return []string{phasePresent, phaseCompete, phaseAdaptInstar}
}

func (m *model) ListPhases() []run.Phase {
	if m.trace == nil {
		return nil
	}
	return run.NewUniformPhases(m.listPhaseNames()...)
}

func (m *model) DetachState() {
	m.BaseModel.DetachState()
	m.net = m.net.CloneWithInstars(m.Codebook)
}

func (m *model) EstimateSizeBytes() int {
	return m.BaseModel.EstimateSizeBytes() + m.Codebook.GetUnitCount()*(8*m.data.countOutputs()+32)
}
