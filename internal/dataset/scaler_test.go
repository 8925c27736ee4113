package dataset

import (
	"testing"

	"selforg/internal/nets/nettest"
)

func TestScalersTransformAndInvertRows(t *testing.T) {
	table := &Table{Columns: []string{"a", "b", "c"}, Rows: [][]float64{{0, 10, 0.1}, {6, 18, 0.1}}}
	for method, expected := range map[string][]float64{
		ScalingNone: {6, 18, 0.1}, ScalingStandard: {1, 1, 0}, ScalingMinMax: {1, 1, 0},
		ScalingCommon: {0.6, 0.8, 0},
	} {
		scaler := NewScaler(method, table)
		nettest.AssertSliceNear(t, method, scaler.TransformRows(table.Rows...)[1], expected, 1e-15)
		nettest.AssertRowsNear(t, method+" inverted", scaler.InverseTransformRows(scaler.TransformRows(table.Rows...)...),
			table.Rows, 1e-15)
	}
}
