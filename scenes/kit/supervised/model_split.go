package supervised

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/dataset"
	"selforg/internal/dataset/builtin"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
)

// LabeledSet holds scaled samples and their class indices. It is immutable.
type LabeledSet struct {
	Rows         [][]float64
	ClassIndices []int
}

// SubsampleRows returns at most maxRowCount evenly spaced samples.
func (s LabeledSet) SubsampleRows(maxRowCount int) LabeledSet {
	return LabeledSet{dataset.SubsampleRows(s.Rows, maxRowCount), dataset.SubsampleRows(s.ClassIndices, maxRowCount)}
}

// TrainTestSplit divides a run's labeled rows into a training set and a test set. Assignment clones it.
type TrainTestSplit struct {
	// ClassNames is append-only under data edits, so a class index is stable during a run.
	ClassNames  []string
	TrainingSet LabeledSet
	TestSet     LabeledSet // may be empty
	// HasBayesBoundary is true if the test set is sampled from the two Gaussians.
	HasBayesBoundary bool

	fullTable, trainingTable *dataset.Table
	isHeldOut                []bool // per row of fullTable; nil if no row is held out
	presentedClass           int    // the class of the interactively presented sample
}

// NewTrainTestSplit returns the split of the dataset in s, and a sampler over its training set.
func NewTrainTestSplit(s settings.Values) (TrainTestSplit, run.Sampler) {
	t := TrainTestSplit{
		ClassNames:       s.GetTable().ListClassNames(2),
		HasBayesBoundary: s.Get(settings.Dataset) == twoGaussiansName,
		isHeldOut:        selectHoldoutRows(s),
	}
	t.setTable(s.GetTable())
	sampler := run.NewSampler(t.WithTrainingData(s))
	t.assignClassIndices(&sampler)
	if isGenerated(s) {
		generator, _ := builtin.FindDefinition(s.Get(settings.Dataset))
		table := generator.CreateTable(s.Get(testPointCountSetting), s.NewRandomStream(streamTestSet).NewGenerator())
		splitCopy := t // a class that occurs only in the test set must not be added to t.ClassNames
		t.TestSet = LabeledSet{sampler.Scaler.TransformRows(table.Rows...), splitCopy.indexClasses(table)}
	}
	return t, sampler
}

// selectHoldoutRows returns a mask of random test rows, stratified by class, or nil if no row is held out.
func selectHoldoutRows(s settings.Values) []bool {
	table, fraction := s.GetTable(), getHoldoutFraction(s)
	if fraction == 0 || !table.HasClasses() {
		return nil
	}
	_, classIndices := table.ComputeClasses()
	order := s.NewRandomStream(streamTestSet).NewGenerator().Perm(len(table.Rows))
	isHeldOut := make([]bool, len(table.Rows))
	order = slices.DeleteFunc(order, table.IsUnlabeledRow)
	slices.SortStableFunc(order, func(a, b int) int { return classIndices[a] - classIndices[b] })
	for i, row := range order {
		isHeldOut[row] = countHoldoutRows(i+1, fraction) > countHoldoutRows(i, fraction)
	}
	return isHeldOut
}

func (t *TrainTestSplit) setTable(table *dataset.Table) {
	t.fullTable, t.trainingTable = table, table
	if t.isHeldOut != nil {
		t.trainingTable = t.selectRows(false)
	}
	t.trainingTable = t.trainingTable.RemoveUnlabeledRows()
}

// selectRows returns the held-out rows if isHeldOut, and otherwise the training rows.
func (t *TrainTestSplit) selectRows(isHeldOut bool) *dataset.Table {
	row := -1
	return t.fullTable.RemoveRows(func([]float64) bool {
		row++
		return (t.isHeldOut != nil && t.isHeldOut[row]) != isHeldOut
	})
}

// matchEditedRows returns the index in editedTable of each row of previousTable, or −1 for a deleted row, and the number of
// retained rows. Added rows follow the retained ones.
func matchEditedRows(previousTable, editedTable *dataset.Table) (newIndices []int, retainedCount int) {
	newIndices = make([]int, len(previousTable.Rows))
	for i, row := range previousTable.Rows {
		newIndices[i] = -1
		if retainedCount < len(editedTable.Rows) && slices.Equal(row, editedTable.Rows[retainedCount]) {
			newIndices[i] = retainedCount
			retainedCount++
		}
	}
	return newIndices, retainedCount
}

// WithTrainingData returns s with the training rows as its dataset.
func (t *TrainTestSplit) WithTrainingData(s settings.Values) settings.Values {
	return s.WithDerivedTable(t.trainingTable)
}

// ApplySettings updates the split and sampler if the data in s was edited, and reports whether it was. Added rows join the
// training set.
func (t *TrainTestSplit) ApplySettings(s settings.Values, sampler *run.Sampler) (isEdited bool) {
	if s.GetTable() == t.fullTable {
		return false
	}
	if t.isHeldOut != nil {
		wasHeldOut := t.isHeldOut
		t.isHeldOut = make([]bool, len(s.GetTable().Rows))
		newIndices, _ := matchEditedRows(t.fullTable, s.GetTable())
		for row, newIndex := range newIndices {
			if newIndex >= 0 {
				t.isHeldOut[newIndex] = wasHeldOut[row]
			}
		}
	}
	t.setTable(s.GetTable())
	sampler.ApplySettings(t.WithTrainingData(s))
	t.assignClassIndices(sampler)
	return true
}

// assignClassIndices gives the training set, the test set and sampler the same class indices.
func (t *TrainTestSplit) assignClassIndices(sampler *run.Sampler) {
	t.TrainingSet = LabeledSet{sampler.Rows, t.indexClasses(t.trainingTable)}
	if t.isHeldOut != nil {
		table := t.selectRows(true)
		t.TestSet = LabeledSet{sampler.Scaler.TransformRows(table.Rows...), t.indexClasses(table)}
	}
	sampler.ClassNames, sampler.ClassIndices = t.ClassNames, t.TrainingSet.ClassIndices
}

// indexClasses returns the class index of each row of table, appending new classes to ClassNames. Without classes, all are 0.
func (t *TrainTestSplit) indexClasses(table *dataset.Table) []int {
	names, classIndices := table.ComputeClasses()
	if classIndices == nil {
		return make([]int, len(table.Rows))
	}
	indexMapping := make([]int, len(names))
	for i, name := range names {
		indexMapping[i] = slices.Index(t.ClassNames, name)
		if indexMapping[i] < 0 {
			indexMapping[i] = len(t.ClassNames)
			t.ClassNames = append(slices.Clip(t.ClassNames), name)
		}
	}
	for i, class := range classIndices {
		classIndices[i] = indexMapping[class]
	}
	return classIndices
}

// GetAllScaledRows returns every row, including the held-out and unlabeled ones, scaled by sampler's scaler.
func (t *TrainTestSplit) GetAllScaledRows(sampler *run.Sampler) [][]float64 {
	return sampler.Scaler.TransformRows(t.fullTable.Rows...)
}

// ApplyAction forwards the action to sampler. A presented sample gets the class number in a.UnitIndex (from 1) or, if that is 0,
// the class of the nearest training sample.
func (t *TrainTestSplit) ApplyAction(a run.Action, sampler *run.Sampler) error {
	if a.Kind == run.ActionPresent && (a.UnitIndex < 0 || a.UnitIndex > len(t.ClassNames)) {
		return i18n.Errorf("%s names class %d, but the classes are 1 to %d", a.Kind, a.UnitIndex, len(t.ClassNames))
	}
	if err := sampler.ApplyAction(a); err != nil || a.Kind != run.ActionPresent {
		return err
	}
	t.presentedClass = max(0, a.UnitIndex-1)
	if a.UnitIndex == 0 {
		x, minDistance := sampler.Scaler.TransformRows(a.Coordinates)[0], math.Inf(1)
		for i, row := range t.TrainingSet.Rows {
			if distance := floats.Distance(x, row, 2); distance < minDistance {
				t.presentedClass, minDistance = t.TrainingSet.ClassIndices[i], distance
			}
		}
	}
	return nil
}

// GetClassIndex returns the class of the training row with index row, or of the presented sample if row is negative.
func (t *TrainTestSplit) GetClassIndex(row int) int {
	if row < 0 {
		return t.presentedClass
	}
	return t.TrainingSet.ClassIndices[row]
}
