package cpn

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/dataset"
	"selforg/internal/nets/cpn"
)

// predictor recalls the outputColumns of a data row from its inputColumns.
type predictor struct {
	cpn.Network
	m                           *model
	inputColumns, outputColumns cpn.ColumnRange
}

// newPredictor returns a predictor over net whose input is inputChoice, a value of inputSetting. A forward-only network always uses x.
func (m *model) newPredictor(net cpn.Network, inputChoice string) predictor {
	data := m.data
	p := predictor{net, m, data.x, data.y}
	switch {
	case !data.isBidirectional:
		p.Instars = net.Instars.Clone() // recall writes a search buffer, which must not be the model's
		return p
	case inputChoice == inputY:
		p.inputColumns, p.outputColumns = data.y, data.x
	case inputChoice == inputBoth:
		p.inputColumns, p.outputColumns = cpn.ColumnRange{To: data.y.To}, cpn.ColumnRange{To: data.y.To}
	}
	p.Network = net.SelectColumns(p.inputColumns, p.outputColumns)
	return p
}

// prepareInput returns the scaled input columns of row, or nil if a zero vector would have to be normalized.
func (p predictor) prepareInput(row []float64) []float64 {
	x, _ := p.m.data.splitRow(row)
	return p.m.NormalizeInput(p.inputColumns.SliceVector(p.m.Sampler.Scaler.TransformRows(x)[0]))
}

func (p predictor) predictRow(row []float64) cpn.Prediction {
	return p.RecallOutput(p.prepareInput(row), p.m.recallMode)
}

// evaluatePredictions returns the RMSE per output and the classification accuracy over at most maxRowCount rows. The output for a
// row without a winner is 0.
func (p predictor) evaluatePredictions(maxRowCount int) (rmse, accuracy float64) {
	data := p.m.data
	rows := dataset.SubsampleRows(data.fullTable.Rows, maxRowCount)
	squaredErrorSum, correctCount := 0.0, 0.0
	for i, target := range dataset.SubsampleRows(data.targets, maxRowCount) {
		if data.isBidirectional {
			target = p.outputColumns.SliceVector(target)
		}
		output := p.predictRow(rows[i]).Output
		if output == nil {
			output = make([]float64, len(target))
		}
		squaredErrorSum += math.Pow(floats.Distance(output, target, 2), 2) / float64(len(target))
		if findPredictedClass(output) == floats.MaxIdx(target) {
			correctCount++
		}
	}
	return math.Sqrt(squaredErrorSum / float64(len(rows))), correctCount / float64(len(rows))
}

// findPredictedClass returns the argmax of output, or −1 if no component is positive.
func findPredictedClass(output []float64) int {
	if len(output) == 0 || floats.Max(output) <= 0 {
		return -1
	}
	return floats.MaxIdx(output)
}
