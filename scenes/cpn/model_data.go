package cpn

import (
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/nets/cpn"
	"selforg/internal/settings"
)

// trainingData is a table split into instar inputs and outstar targets. It is immutable.
type trainingData struct {
	x, y            cpn.ColumnRange // y is empty if the target is the class
	isBidirectional bool            // both layers are trained on the complete row
	sourceTable     *dataset.Table
	fullTable       *dataset.Table // sourceTable, without its unlabeled rows if the target is the class
	instarTable     *dataset.Table // the inputs of the instars
	targets         [][]float64    // the unscaled targets of the outstars
	outputTable     *dataset.Table // has no rows; defines the column names and the image shape of y
	bounds          dataset.ColumnStatistics
}

func newTrainingData(s settings.Values) *trainingData {
	inputCount, table := countInputColumns(s), s.GetTable()
	data := trainingData{
		x: cpn.ColumnRange{To: inputCount}, y: cpn.ColumnRange{From: inputCount, To: table.GetDimension()},
		isBidirectional: isBidirectional(s),
	}
	data.bounds = dataset.ComputeColumnStatistics(table.Rows, table.GetDimension())
	return data.withTable(table)
}

func (t *trainingData) isClassification() bool { return t.y.From == t.y.To }

// isScalarFunction reports whether y can be plotted against x.
func (t *trainingData) isScalarFunction() bool { return t.x.To == 1 && t.y.To == 2 }

// withTable returns the same column split applied to an edited table.
func (t *trainingData) withTable(table *dataset.Table) *trainingData {
	updatedData := *t
	updatedData.sourceTable = table
	if t.isClassification() {
		table = table.RemoveUnlabeledRows()
	}
	updatedData.fullTable, updatedData.instarTable, updatedData.targets = table, table, table.Rows
	updatedData.outputTable = &dataset.Table{Columns: table.Columns[t.y.From:]}
	switch {
	case t.isClassification():
		updatedData.outputTable.Columns = table.ListClassNames(1)
		oneHot := dataset.NewRows(updatedData.outputTable.GetDimension(), updatedData.outputTable.GetDimension())
		_, classIndices := table.ComputeClasses()
		updatedData.targets = make([][]float64, len(classIndices))
		for i, class := range classIndices {
			updatedData.targets[i], oneHot[class][class] = oneHot[class], 1
		}
	case !t.isBidirectional:
		updatedData.instarTable = &dataset.Table{
			Name: table.Name, Columns: table.Columns[:t.x.To], Rows: sliceColumns(table.Rows, t.x), IsSynthetic: table.IsSynthetic,
		}
		updatedData.targets = sliceColumns(table.Rows, t.y)
	}
	return &updatedData
}

// countOutputs returns the number of components of an outstar.
func (t *trainingData) countOutputs() int {
	if t.isBidirectional {
		return t.fullTable.GetDimension()
	}
	return t.outputTable.GetDimension()
}

// splitRow returns the instar input and the outstar target in row. y is empty in classification, since a row excludes its class.
func (t *trainingData) splitRow(row []float64) (x, y []float64) {
	if t.isBidirectional {
		return row, row
	}
	return t.x.SliceVector(row), t.y.SliceVector(row)
}

// remapOutstar converts outstar from the classes of previousData to the receiver's classes, matching them by name.
func (t *trainingData) remapOutstar(outstar []float64, previousData *trainingData) []float64 {
	remappedOutstar := make([]float64, t.countOutputs())
	for k, name := range t.outputTable.Columns {
		if previousIndex := slices.Index(previousData.outputTable.Columns, name); previousIndex >= 0 {
			remappedOutstar[k] = outstar[previousIndex]
		}
	}
	return remappedOutstar
}

func sliceColumns(rows [][]float64, columns cpn.ColumnRange) [][]float64 {
	slicedRows := make([][]float64, len(rows))
	for i, row := range rows {
		slicedRows[i] = columns.SliceVector(row)
	}
	return slicedRows
}
