// Package competitive contains the code shared by scenes with a layer of competing prototypes: initialization, input
// preprocessing, actions, metrics and drawing.
package competitive

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/nets/codebook"
	"selforg/internal/run"
	"selforg/internal/settings"
)

// BaseModel is a codebook with its sampler. A model embeds it, and in each step calls ReadNextInput, trains Codebook, and
// calls RecordStep.
type BaseModel struct {
	run.BaseModel
	Codebook      *codebook.Codebook
	SampleHistory run.SampleHistory

	initializationMethod string
	sharedInitialWeights []float64 // set only for InitIdentical
	noiseAmplitude       float64
	noiseStream          settings.RandomStream
	conscienceStrength   float64 // 0 disables the conscience
	conscience           codebook.Conscience

	snapshots []*weightSnapshot // taken at fixed step intervals, newest last; copy-on-write
}

// weightSnapshot is an immutable copy of the weights and the sampler at one step.
type weightSnapshot struct {
	codebook *codebook.Codebook
	sampler  run.Sampler
}

func (m *BaseModel) createSnapshot() *weightSnapshot {
	return &weightSnapshot{m.Codebook.Clone(), m.Sampler}
}

// NewBaseModel creates the units of latticeSize from initialWeights or, if that is nil, by the initialization method in s. With
// the dot product metric, inputs and weights are normalized.
func NewBaseModel(s settings.Values, initialWeights [][]float64, latticeSize LatticeSize, metric codebook.Metric) (BaseModel, error) {
	m := BaseModel{BaseModel: run.NewBaseModel(s), noiseStream: *s.NewRandomStream(settings.StreamNoise)}
	if err := run.ValidateNetworkSize(latticeSize.RowCount*latticeSize.ColumnCount, m.Sampler.GetDimension()); err != nil {
		return m, err
	}
	m.Sampler.ApplySettings(s)
	weights, err := m.createInitialWeights(s, initialWeights, latticeSize, metric)
	if err != nil {
		return m, err
	}
	m.Codebook = codebook.NewCodebook(weights, metric)
	m.conscience = codebook.NewConscience(len(weights))
	if metric == codebook.DotProduct {
		for j, w := range weights {
			m.Codebook.SetUnitWeights(j, codebook.NormalizeVector(w))
		}
	}
	return m, nil
}

// ApplySettings applies dataset edits, the learning rate, and the live settings of NewInitializationSettings.
func (m *BaseModel) ApplySettings(s settings.Values) {
	m.BaseModel.ApplySettings(s)
	m.conscienceStrength = 0
	if s.HasSetting(ConscienceSetting) {
		m.noiseAmplitude = s.Get(InputNoiseSetting)
		if s.Get(ConscienceSetting) {
			m.conscienceStrength = s.Get(ConscienceStrengthSetting)
		}
	}
}

// DetachState copies Codebook and the conscience. A model whose network refers to Codebook must then rebind it.
func (m *BaseModel) DetachState() {
	m.Codebook = m.Codebook.Clone()
	m.conscience = slices.Clone(m.conscience)
}

// EstimateSizeBytes estimates the memory used by a clone.
func (m *BaseModel) EstimateSizeBytes() int {
	return 8*len(m.Codebook.GetFlatWeights())*(1+len(m.snapshots)) + 8*m.Codebook.GetUnitCount() + m.Sampler.EstimateSizeBytes() + 2048
}

// ApplyAction moves or disables a unit. It delegates other actions to Sampler.
func (m *BaseModel) ApplyAction(a run.Action) error {
	if a.Kind != run.ActionMove && a.Kind != run.ActionDisable {
		return m.Sampler.ApplyAction(a)
	}
	if err := a.ValidateUnitIndex(m.Codebook.GetUnitCount()); err != nil {
		return err
	}
	if a.Kind == run.ActionDisable {
		m.Codebook.ToggleDisabled(a.UnitIndex)
		return nil
	}
	if err := a.ValidateCoordinates(m.Codebook.GetDimension()); err != nil {
		return err
	}
	m.Codebook.SetUnitWeights(a.UnitIndex, m.NormalizeInput(m.Sampler.Scaler.TransformRows(a.Coordinates)[0]))
	return nil
}

// NormalizeInput returns x unchanged for the Euclidean metric. For the dot product it returns x/‖x‖, or nil for a zero vector.
func (m *BaseModel) NormalizeInput(x []float64) []float64 {
	if m.Codebook.Metric == codebook.DotProduct {
		return codebook.NormalizeVector(x)
	}
	return x
}

func computeElapsedFraction(progress settings.ScheduleProgress) float64 {
	return min(1, float64(progress.ElapsedSteps)/float64(max(1, progress.TotalSteps)))
}

// ReadNextInput returns the next normalized input and its row index. InitIdentical and InitInputNoise also anneal the input.
func (m *BaseModel) ReadNextInput(step run.StepContext) (x []float64, rowIndex int, err error) {
	x, rowIndex, err = m.Sampler.ReadSample()
	if err != nil {
		return nil, rowIndex, err
	}
	x = m.NormalizeInput(x)
	if x == nil || m.initializationMethod != InitIdentical && m.initializationMethod != InitInputNoise {
		return x, rowIndex, nil
	}
	progress := settings.ScheduleProgress{ElapsedSteps: step.StepIndex, TotalSteps: step.TotalSteps}
	switch annealingFactor := codebook.ComputeAnnealingFactor(computeElapsedFraction(progress)); {
	case annealingFactor == 0:
	case m.initializationMethod == InitIdentical:
		x = m.NormalizeInput(codebook.BlendInput(x, m.sharedInitialWeights, annealingFactor))
	default:
		x = m.NormalizeInput(codebook.AddUniformNoise(x, annealingFactor*m.noiseAmplitude, m.noiseStream.NewGenerator()))
	}
	return x, rowIndex, nil
}

// GetConscience returns the conscience, or nil if it is disabled, and its strength, which decreases linearly with progress.
func (m *BaseModel) GetConscience(progress settings.ScheduleProgress) (conscience codebook.Conscience, strength float64) {
	if !m.HasConscience() {
		return nil, 0
	}
	return m.conscience, m.conscienceStrength * (1 - computeElapsedFraction(progress))
}

// HasConscience reports whether frequent winners are penalized.
func (m *BaseModel) HasConscience() bool { return m.conscienceStrength > 0 }

// RecordStep records a completed step for display. rowIndex and winner are −1 if the step has none.
func (m *BaseModel) RecordStep(step run.StepContext, rowIndex, winner int) {
	if step.Headless {
		return
	}
	m.SampleHistory.AddSample(rowIndex, winner)
	const snapshotsPerRun, trailLength, maxTrailUnitCount = 120, 16, 1000
	if (step.StepIndex+1)%max(1, step.TotalSteps/snapshotsPerRun) != 0 {
		return
	}
	retainedCount := 0
	if m.Codebook.GetDimension() <= 3 && m.Codebook.GetUnitCount() <= maxTrailUnitCount {
		retainedCount = min(len(m.snapshots), trailLength)
	}
	m.snapshots = slices.Concat(m.snapshots[len(m.snapshots)-retainedCount:], []*weightSnapshot{m.createSnapshot()})
}

// NormalizeInputs applies NormalizeInput to every row.
func (m *BaseModel) NormalizeInputs(rows [][]float64) [][]float64 {
	if m.Codebook.Metric != codebook.DotProduct {
		return rows
	}
	normalizedRows := make([][]float64, len(rows))
	for i, row := range rows {
		normalizedRows[i] = m.NormalizeInput(row)
	}
	return normalizedRows
}

// RecordResize must be called after units are inserted into or removed from Codebook. isRenumbered is true if remaining units
// changed index.
func (m *BaseModel) RecordResize(isRenumbered bool) {
	m.conscience = codebook.NewConscience(m.Codebook.GetUnitCount())
	if isRenumbered {
		m.snapshots = nil
	}
}

// ApplyActionWithUnitLimit is ApplyAction for a network that can grow to maxUnitCount units. An action on a unit that does not
// exist yet returns run.ErrInvalidState.
func (m *BaseModel) ApplyActionWithUnitLimit(a run.Action, maxUnitCount int) error {
	unitCount, targetsUnit := m.Codebook.GetUnitCount(), a.Kind == run.ActionMove || a.Kind == run.ActionDisable
	if targetsUnit && a.UnitIndex >= unitCount && a.UnitIndex < maxUnitCount {
		return i18n.Errorf("%w: %s names unit %d, and so far the units are 0 to %d", run.ErrInvalidState, a.Kind, a.UnitIndex, unitCount-1)
	}
	return m.ApplyAction(a)
}

// GetNormalizedSamples returns the nonzero samples, normalized.
func (m *BaseModel) GetNormalizedSamples() [][]float64 { return normalizeNonzeroRows(m.Sampler.Rows) }
