package delta

import (
	"cmp"

	"selforg/internal/dataset"
	"selforg/internal/nets/delta"
)

// weightScaler converts weights between scaled units and data units. A value in column k is offset[k] + scale[k] × its scaled value.
type weightScaler struct{ offset, scale delta.Sample }

func newWeightScaler(scaler dataset.Scaler, columnCount int) weightScaler {
	s := weightScaler{make(delta.Sample, columnCount), make(delta.Sample, columnCount)}
	for k := range columnCount {
		s.offset[k] = scaler.InverseTransformValue(0, k)
		s.scale[k] = cmp.Or(scaler.InverseTransformValue(1, k)-s.offset[k], 1)
	}
	return s
}

func (s weightScaler) convertToDataUnits(w delta.Unit) delta.Unit {
	dataWeights := delta.Unit{s.offset.GetTarget() + s.scale.GetTarget()*w[0]}
	for k, scale := range s.scale.GetInputs() {
		dataWeights = append(dataWeights, w[k+1]*s.scale.GetTarget()/scale)
		dataWeights[0] -= dataWeights[k+1] * s.offset[k]
	}
	return dataWeights
}

func (s weightScaler) convertToScaledUnits(dataWeights delta.Unit) delta.Unit {
	w := delta.Unit{-dataWeights.ComputeError(s.offset) / s.scale.GetTarget()}
	for k, scale := range s.scale.GetInputs() {
		w = append(w, dataWeights[k+1]*scale/s.scale.GetTarget())
	}
	return w
}

// convertSquaredError converts the squared error e from scaled units to data units.
func (s weightScaler) convertSquaredError(e float64) float64 {
	return e * s.scale.GetTarget() * s.scale.GetTarget()
}

// dataStatistics holds the properties of the scaled rows that do not depend on the weights.
type dataStatistics struct {
	optimalWeights delta.Unit
	minMSE         float64    // in data units
	maxSquaredNorm float64    // the largest ‖x‖²
	secondMoments  [3]float64 // the means of a², ab and b², where a and b are the inputs of the two plotted weights
}

func computeDataStatistics(rows [][]float64, scaler weightScaler) dataStatistics {
	optimalWeights := delta.FitLeastSquares(rows, len(scaler.scale))
	statistics := dataStatistics{
		optimalWeights: optimalWeights,
		minMSE:         scaler.convertSquaredError(optimalWeights.ComputeMSE(rows)),
		maxSquaredNorm: delta.ComputeMaxSquaredNorm(rows),
	}
	k := getFirstPlottedIndex(optimalWeights)
	rowCount := float64(len(rows))
	for _, row := range rows {
		a, b := delta.Sample(row).GetAugmentedInput(k), delta.Sample(row).GetAugmentedInput(k+1)
		statistics.secondMoments[0] += a * a / rowCount
		statistics.secondMoments[1] += a * b / rowCount
		statistics.secondMoments[2] += b * b / rowCount
	}
	return statistics
}
