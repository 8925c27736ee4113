package dataset

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// LabelKind says how the cells of a label column are read.
type LabelKind int

// The label kinds. Except with LabelsLiteral, an empty cell is a missing label.
const (
	LabelsAuto    LabelKind = iota // LabelsClasses or LabelsNumbers, inferred from the cells
	LabelsClasses                  // names of classes
	LabelsNumbers                  // values of a continuous quantity, which has no classes
	LabelsLiteral                  // every distinct cell, even the empty one, is a class and never a regression target
)

// NoClass is the class index of a row whose label is missing.
const NoClass = -1

// resolveLabelKind returns LabelKind, with LabelsAuto resolved. A table derived from t must store the result, since a subset of
// the rows can resolve differently. The cost is bounded, so that it can be called in every frame.
func (t *Table) resolveLabelKind() LabelKind {
	const maxSampleCount, maxFractionalClassCount, maxRareIntegerClassCount, maxIntegerClassCount = 1000, 10, 20, 100
	if t.LabelKind != LabelsAuto || t.LabelColumnNumber == 0 {
		return t.LabelKind
	}
	distinctValues, labeledCount, hasFractions := map[float64]bool{}, 0, false
	for _, label := range SubsampleRows(t.GetLabels(), maxSampleCount) {
		if label == "" {
			continue
		}
		value, isNumber := parseNumericLabel(label)
		if !isNumber {
			return LabelsClasses
		}
		distinctValues[value], hasFractions = true, hasFractions || value != math.Trunc(value)
		labeledCount++
	}
	// Class codes are few or repeat often, such as 0 to 9 or doses of 0.5, 1 and 2.
	distinctCount := len(distinctValues)
	if hasFractions && (distinctCount > maxFractionalClassCount || 2*distinctCount > labeledCount) ||
		distinctCount > maxIntegerClassCount || distinctCount > maxRareIntegerClassCount && 3*distinctCount > labeledCount {
		return LabelsNumbers
	}
	return LabelsClasses
}

func parseNumericLabel(label string) (value float64, isNumber bool) {
	value, err := strconv.ParseFloat(strings.TrimSpace(label), 64)
	return value, err == nil && math.Abs(value) <= MaxAbsValue
}

func (t *Table) isMissingLabel(label string) bool { return label == "" && t.LabelKind != LabelsLiteral }

// HasClasses reports whether any row has a class.
func (t *Table) HasClasses() bool {
	return t.resolveLabelKind() != LabelsNumbers &&
		slices.ContainsFunc(t.GetLabels(), func(label string) bool { return !t.isMissingLabel(label) })
}

// IsUnlabeledRow reports whether t has a label column, and row i has no label in it.
func (t *Table) IsUnlabeledRow(i int) bool {
	return t.LabelColumnNumber > 0 && t.isMissingLabel(t.GetLabels()[i])
}

// CountUnlabeledRows returns the number of rows for which IsUnlabeledRow is true.
func (t *Table) CountUnlabeledRows() (count int) {
	for _, label := range t.GetLabels() {
		if t.isMissingLabel(label) {
			count++
		}
	}
	return count
}

// RemoveUnlabeledRows returns t without the rows for which IsUnlabeledRow is true, or t itself if there are none.
func (t *Table) RemoveUnlabeledRows() *Table {
	if t.CountUnlabeledRows() == 0 {
		return t
	}
	rowIndex := -1
	return t.RemoveRows(func([]float64) bool {
		rowIndex++
		return t.IsUnlabeledRow(rowIndex)
	})
}

// MoveNumericLabelToFeatures returns the labeled rows of t with the label as the last feature, which is the target of a regression.
// It returns t itself if t is synthetic or its labels are not all numbers.
func (t *Table) MoveNumericLabelToFeatures() *Table {
	if t.LabelColumnNumber == 0 || t.LabelKind == LabelsLiteral || t.IsSynthetic {
		return t
	}
	result := *t.RemoveUnlabeledRows()
	labelColumn, rows := result.TextColumns[t.LabelColumnNumber-1], NewRows(len(result.Rows), t.GetDimension()+1)
	for i, label := range labelColumn.Cells {
		value, isNumber := parseNumericLabel(label)
		if !isNumber {
			return t
		}
		rows[i][copy(rows[i], result.Rows[i])] = value
	}
	if len(rows) == 0 {
		return t
	}
	result.Rows, result.Columns, result.ImageWidth = rows, append(slices.Clip(t.Columns), labelColumn.Name), 0
	if t.FillValues != nil {
		result.FillValues = append(slices.Clip(t.FillValues), ComputeColumnStatistics(rows, len(result.Columns)).Mean[t.GetDimension()])
	}
	result.TextColumns = slices.Delete(slices.Clone(result.TextColumns), t.LabelColumnNumber-1, t.LabelColumnNumber)
	result.LabelColumnNumber, result.LabelKind = 0, LabelsAuto
	for k := range result.TextColumns[t.LabelColumnNumber-1:] {
		textColumn := &result.TextColumns[t.LabelColumnNumber-1+k]
		textColumn.SourceIndex = max(0, textColumn.SourceIndex-1)
	}
	return &result
}

// MoveContinuousLabelToFeatures is MoveNumericLabelToFeatures, except that class codes stay labels.
func (t *Table) MoveContinuousLabelToFeatures() *Table {
	if t.HasClasses() {
		return t
	}
	return t.MoveNumericLabelToFeatures()
}
