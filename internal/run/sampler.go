package run

import (
	"math"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/settings"
)

// Sampler supplies a model's inputs, scaled and ordered. Assignment clones it. A model can replace the exported fields to
// transform its data further, but must not modify their contents.
type Sampler struct {
	Table       *dataset.Table           // unscaled
	Scaler      dataset.Scaler           // fitted at the start of the run
	Rows        [][]float64              // scaled
	Summary     dataset.ColumnStatistics // of Rows at the start of the run
	MaxAbsValue float64                  // largest magnitude in Rows at the start of the run

	ClassNames   []string // distinct labels; nil unless Table.HasClasses
	ClassIndices []int    // each row's index into ClassNames, or dataset.NoClass

	order         string
	stream        settings.RandomStream
	permutation   []int // copy-on-write; replaced each epoch
	nextIndex     int
	pendingSample []float64
	motion        sourceMotion
}

// NewSampler returns the sampler of a run. It follows settings.Order and settings.Scale if the scene declares them.
func NewSampler(s settings.Values) Sampler {
	sampler := Sampler{Table: s.GetTable(), order: settings.OrderCyclic, stream: *s.NewRandomStream(settings.StreamOrder)}
	if s.HasSetting(settings.Order) {
		sampler.order = s.Get(settings.Order)
	}
	if s.HasSetting(settings.Scale) {
		sampler.Scaler = dataset.NewScaler(s.Get(settings.Scale), sampler.Table)
	}
	sampler.Rows = sampler.Scaler.TransformRows(sampler.Table.Rows...)
	sampler.ClassNames, sampler.ClassIndices = sampler.Table.ComputeClasses()
	sampler.Summary = dataset.ComputeColumnStatistics(sampler.Rows, sampler.GetDimension())
	for k := range sampler.GetDimension() {
		sampler.MaxAbsValue = max(sampler.MaxAbsValue, math.Abs(sampler.Summary.Min[k]), math.Abs(sampler.Summary.Max[k]))
	}
	sampler.motion.fitBounds(sampler.Summary)
	return sampler
}

// ApplySettings reads the edited table and the motion settings.
func (s *Sampler) ApplySettings(settingValues settings.Values) {
	if table := settingValues.GetTable(); table != s.Table {
		s.Table, s.Rows, s.nextIndex = table, s.Scaler.TransformRows(table.Rows...), 0
		s.ClassNames, s.ClassIndices = table.ComputeClasses()
	}
	s.motion.applySettings(settingValues)
}

// GetRow returns row i under the current motion, or nil if i is out of range.
func (s *Sampler) GetRow(i int) []float64 {
	if i < 0 || i >= len(s.Rows) {
		return nil
	}
	return s.motion.transformSample(s.Rows[i])
}

// SubsampleRows returns at most limit rows, selected by dataset.SubsampleRows, under the current motion.
func (s *Sampler) SubsampleRows(limit int) [][]float64 {
	rows := dataset.SubsampleRows(s.Rows, limit)
	if !s.IsMoving() {
		return rows
	}
	transformedRows := make([][]float64, len(rows))
	for i, row := range rows {
		transformedRows[i] = s.motion.transformSample(row)
	}
	return transformedRows
}

// GetAllRows returns all rows under the current motion.
func (s *Sampler) GetAllRows() [][]float64 { return s.SubsampleRows(len(s.Rows)) }

// IsMoving reports whether the source moves.
func (s *Sampler) IsMoving() bool { return s.motion.mode != "" }

// IsFollowingPointer reports whether the source follows the mouse.
func (s *Sampler) IsFollowingPointer() bool { return s.motion.mode == motionFollowPointer }

// GetDimension returns the number of values in a sample.
func (s *Sampler) GetDimension() int { return s.Table.GetDimension() }

// GetEpochLength returns the steps in one pass over the data, at least 1.
func (s *Sampler) GetEpochLength() int { return max(1, len(s.Rows)) }

// ReadSample returns the next sample, which is read-only, and its row index, which is −1 after ActionPresent. If the table is
// empty, it returns a *StopError.
func (s *Sampler) ReadSample() (x []float64, row int, err error) {
	if s.pendingSample != nil {
		x, s.pendingSample = s.pendingSample, nil
		return x, -1, nil
	}
	if len(s.Rows) == 0 {
		return nil, -1, &StopError{Reason: i18n.Translate("There is no data to learn from. Pick a data set, or add some points.")}
	}
	if s.nextIndex >= len(s.Rows) {
		s.nextIndex = 0
	}
	row = s.nextIndex
	switch s.order {
	case settings.OrderRandom:
		row = s.stream.NewGenerator().IntN(len(s.Rows))
	case settings.OrderShuffle:
		if s.nextIndex == 0 {
			s.permutation = s.stream.NewGenerator().Perm(len(s.Rows))
		}
		row = s.permutation[s.nextIndex]
	}
	s.nextIndex++
	s.motion.advanceStep()
	return s.motion.transformSample(s.Rows[row]), row, nil
}

// ApplyAction applies ActionPresent or ActionFollow, and returns an error for any other kind.
func (s *Sampler) ApplyAction(a Action) error {
	if a.Kind != ActionPresent && (a.Kind != ActionFollow || s.GetDimension() != 2) {
		return i18n.Errorf("this scene has no gesture %q", a.Kind)
	}
	if err := a.ValidateCoordinates(s.GetDimension()); err != nil {
		return err
	}
	if x := s.Scaler.TransformRows(a.Coordinates)[0]; a.Kind == ActionFollow {
		s.motion.pointerPosition = [2]float64(x)
	} else {
		s.pendingSample = x
	}
	return nil
}

// EstimateSizeBytes estimates the memory that a copy retains.
func (s *Sampler) EstimateSizeBytes() int { return 8*len(s.permutation) + 256 }
