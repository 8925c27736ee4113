// Package dataset defines the table of training samples, and its editing, statistics and scaling.
package dataset

import (
	"math"
	"slices"
	"strconv"

	"golang.org/x/text/unicode/norm"
)

// MaxAbsValue is the largest accepted magnitude of a value. Squares of sums of such values are finite.
const MaxAbsValue = 1e100

// The size limits of a table.
const (
	MaxCellCount   = 20_000_000
	MaxColumnCount = 4096
)

// ColorColumns names the columns of a table whose rows are colors, each from 0 to 1.
var ColorColumns = []string{"red", "green", "blue"}

// Table is an immutable set of samples, so runs and checkpoints can share it.
type Table struct {
	Name    string
	Columns []string    // feature names
	Rows    [][]float64 // one value per feature

	TextColumns       []TextColumn // the columns that are not features
	LabelColumnNumber int          // 1-based number of the label column in TextColumns; 0 for none
	LabelKind         LabelKind

	// IsSynthetic marks generated or drawn points, whose columns share one arbitrary unit.
	IsSynthetic bool
	// ImageWidth is the width in pixels of a row displayed as an image, or 0.
	ImageWidth int
	// OneHotColumnCount is the number of leading columns that one-hot encode a row's label, as in a semantic map.
	OneHotColumnCount int

	// SourceLines holds the 1-based file line of each row of an imported table, or 0 for a row added later. Otherwise it is nil.
	SourceLines []int
	// OneHotGroups lists the text columns of the source file that were encoded as features.
	OneHotGroups []OneHotGroup
	// FillValues holds the replacement for a missing value of each feature. It is nil if incomplete rows were omitted.
	FillValues []float64
}

// TextColumn is a column that is stored with the table but not used for training.
type TextColumn struct {
	Name         string
	SourceIndex  int // 0-based index among the features and text columns, in the order of the source file
	Cells        []string
	IgnoreReason IgnoreReason // empty for the label column
}

// GetDimension returns the number of features.
func (t *Table) GetDimension() int { return len(t.Columns) }

// GetLabels returns each row's label, or nil.
func (t *Table) GetLabels() []string {
	if t.LabelColumnNumber == 0 {
		return nil
	}
	return t.TextColumns[t.LabelColumnNumber-1].Cells
}

// WithLabels returns a copy of t whose only text column is the label column columnName.
func (t *Table) WithLabels(columnName string, labels []string) *Table {
	result := *t
	result.TextColumns, result.LabelColumnNumber = []TextColumn{{Name: columnName, SourceIndex: t.GetDimension(), Cells: labels}}, 1
	return &result
}

// ComputeClasses returns the sorted distinct labels, compared after NFKC normalization, and each row's index into them. If all
// labels are integers from 1 to MaxDrawnClassCount, classNames includes the unused lower numbers, so that drawn classes keep
// their colors. An unlabeled row has NoClass. Both results are nil unless HasClasses. It scans every row; callers should cache it.
func (t *Table) ComputeClasses() (classNames []string, rowClassIndices []int) {
	if !t.HasClasses() {
		return nil, nil
	}
	indexByLabel := map[string]int{}
	for _, label := range t.GetLabels() {
		if !t.isMissingLabel(label) {
			indexByLabel[label] = 0
		}
	}
	for label := range indexByLabel {
		classNames = append(classNames, norm.NFKC.String(label))
	}
	slices.Sort(classNames)
	classNames = slices.Compact(classNames)
	if maxClassNumber, isNumbered := findMaxClassNumber(classNames); isNumbered {
		classNames = nil
		for n := range maxClassNumber {
			classNames = append(classNames, strconv.Itoa(n+1))
		}
	}
	indexByName := map[string]int{}
	for i, name := range classNames {
		indexByName[name] = i
	}
	for label := range indexByLabel {
		indexByLabel[label] = indexByName[norm.NFKC.String(label)]
	}
	if t.isMissingLabel("") {
		indexByLabel[""] = NoClass
	}
	for _, label := range t.GetLabels() {
		rowClassIndices = append(rowClassIndices, indexByLabel[label])
	}
	return classNames, rowClassIndices
}

func findMaxClassNumber(names []string) (maxClassNumber int, isNumbered bool) {
	for _, name := range names {
		n, _ := strconv.Atoi(name)
		if n < 1 || n > MaxDrawnClassCount || name != strconv.Itoa(n) {
			return 0, false
		}
		maxClassNumber = max(maxClassNumber, n)
	}
	return maxClassNumber, true
}

// IsBinary reports whether every value is 0 or 1.
func (t *Table) IsBinary() bool {
	return !slices.ContainsFunc(t.Rows, func(row []float64) bool {
		return slices.ContainsFunc(row, func(v float64) bool { return v != 0 && v != 1 })
	})
}

// NewRows returns rowCount zero vectors of length dimension, backed by one contiguous array.
func NewRows(rowCount, dimension int) [][]float64 {
	values, rows := make([]float64, rowCount*dimension), make([][]float64, rowCount)
	for i := range rows {
		rows[i] = values[i*dimension : (i+1)*dimension : (i+1)*dimension]
	}
	return rows
}

// ColumnStatistics holds one value per column for each statistic.
type ColumnStatistics struct{ Min, Max, Mean, StandardDeviation []float64 }

// ComputeColumnStatistics returns the statistics of rows, with the population standard deviation. If rows is empty, it uses the
// zero vector and the all-ones vector of length dimension.
func ComputeColumnStatistics(rows [][]float64, dimension int) ColumnStatistics {
	if len(rows) == 0 {
		rows = [][]float64{make([]float64, dimension), slices.Repeat([]float64{1}, dimension)}
	}
	s := ColumnStatistics{slices.Clone(rows[0]), slices.Clone(rows[0]), make([]float64, dimension), make([]float64, dimension)}
	for _, row := range rows {
		for k, v := range row {
			s.Min[k], s.Max[k] = min(s.Min[k], v), max(s.Max[k], v)
			s.Mean[k] += v
		}
	}
	for k := range dimension {
		// Clamp the mean, so that rounding cannot give a constant column a nonzero deviation.
		s.Mean[k] = max(s.Min[k], min(s.Max[k], s.Mean[k]/float64(len(rows))))
	}
	for _, row := range rows {
		for k, v := range row {
			s.StandardDeviation[k] += (v - s.Mean[k]) * (v - s.Mean[k])
		}
	}
	for k := range dimension {
		s.StandardDeviation[k] = math.Sqrt(s.StandardDeviation[k] / float64(len(rows)))
	}
	return s
}

// SubsampleRows returns a deterministic stratified sample of at most maxCount rows, in their original order.
func SubsampleRows[T any](rows []T, maxCount int) []T {
	if len(rows) <= maxCount {
		return rows
	}
	subsample := make([]T, maxCount)
	for i := range subsample {
		subsample[i] = rows[ComputeStratifiedIndex(i, maxCount, len(rows))]
	}
	return subsample
}

// ComputeStratifiedIndex returns the index of sample i when sampleCount of totalCount items are selected, one per stratum. The
// offset within the stratum is a hash of i, which avoids aliasing on periodic data.
func ComputeStratifiedIndex(i, sampleCount, totalCount int) int {
	if totalCount <= sampleCount {
		return i
	}
	start, end := i*totalCount/sampleCount, (i+1)*totalCount/sampleCount
	return start + int(uint32(i)*2654435761>>16)%(end-start)
}
