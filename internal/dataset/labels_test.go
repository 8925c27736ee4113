package dataset

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
)

func newLabeledTable(labels ...string) *Table {
	table := &Table{Columns: []string{"x"}}
	for i := range labels {
		table.Rows = append(table.Rows, []float64{float64(i)})
	}
	return table.WithLabels("y", labels)
}

// generateLabels returns rowCount labels that cycle through distinctCount multiples of step.
func generateLabels(rowCount, distinctCount int, step float64) []string {
	labels := make([]string, rowCount)
	for i := range labels {
		labels[i] = fmt.Sprint(float64(i%distinctCount) * step)
	}
	return labels
}

func TestContinuousLabelHasNoClasses(t *testing.T) {
	for name, testCase := range map[string]struct {
		labels         []string
		expectsClasses bool
	}{
		"names":               {[]string{"a", "b", "c"}, true},
		"ten digits":          {generateLabels(10, 10, 1), true},
		"40 faces of 10 each": {generateLabels(400, 40, 1), true},
		"three doses":         {generateLabels(60, 3, 0.5), true},
		"numbers and a name":  {append(generateLabels(30, 30, 0.1), "other"), true},
		"four measurements":   {[]string{"0.5", "1.7", "", "2.2", "-3"}, false},
		"rounded measurement": {generateLabels(5000, 40, 0.25), false},
		"integer prices":      {generateLabels(40, 38, 1000), false},
		"integer scores":      {generateLabels(5000, 300, 1), false},
		"all missing":         {[]string{"", ""}, false},
	} {
		table := newLabeledTable(testCase.labels...)
		_, classIndices := table.ComputeClasses()
		if table.HasClasses() != testCase.expectsClasses || (classIndices != nil) != testCase.expectsClasses {
			t.Errorf("%s: HasClasses = %t; expected %t", name, table.HasClasses(), testCase.expectsClasses)
		}
	}
}

func TestEditsPreserveLabelKind(t *testing.T) {
	if !newLabeledTable(generateLabels(400, 40, 1)...).RemoveRows(func(row []float64) bool { return row[0] >= 40 }).HasClasses() {
		t.Error("a subset with one row per class has no classes")
	}
	edited := newLabeledTable("0.5", "1.5").AppendRows([][]float64{{7}, {8}, {9}}, 1)
	if edited.HasClasses() || edited.CountUnlabeledRows() != 3 {
		t.Errorf("labels = %q; expected continuous labels, of which the 3 added ones are missing", edited.GetLabels())
	}
}

func TestMissingLabelIsNotClass(t *testing.T) {
	names, classIndices := newLabeledTable("b", "", "a").ComputeClasses()
	if !slices.Equal(names, []string{"a", "b"}) || !slices.Equal(classIndices, []int{1, NoClass, 0}) {
		t.Errorf("names = %q, indices = %v", names, classIndices)
	}
}

func TestMoveNumericLabelToFeatures(t *testing.T) {
	table := newLabeledTable("1", "", "0")
	table.TextColumns = append(table.TextColumns, TextColumn{Name: "note", SourceIndex: 2, Cells: []string{"p", "q", "r"}})
	expected := &Table{
		Columns: []string{"x", "y"}, Rows: [][]float64{{0, 1}, {2, 0}},
		TextColumns: []TextColumn{{Name: "note", SourceIndex: 1, Cells: []string{"p", "r"}}},
	}
	if actual := table.MoveNumericLabelToFeatures(); !reflect.DeepEqual(actual, expected) {
		t.Errorf("table = %+v; expected %+v", actual, expected)
	}
	if table.MoveContinuousLabelToFeatures() != table {
		t.Error("class codes were moved as a continuous label")
	}
	drawing := NewEmptyDrawing().AppendRows([][]float64{{0, 0}}, 2)
	for _, unchangedTable := range []*Table{newLabeledTable("1", "a"), newLabeledTable("1", "NaN"), newLabeledTable(""), drawing} {
		if unchangedTable.MoveNumericLabelToFeatures() != unchangedTable {
			t.Errorf("the labels %q were moved", unchangedTable.GetLabels())
		}
	}
}
