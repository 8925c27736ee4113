package scenes_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"selforg/internal/dataset"
	"selforg/internal/settings"
)

// The scenes' handles are unexported, so the table declares its own.
var (
	ruleSetting      = settings.NewChoice("rule")
	unitCountSetting = settings.NewInteger("units")
)

// rejection is a validation error, identified by a substring of its message, with the condition that must cause it.
type rejection struct {
	messageSubstring string
	isExpected       bool
}

// assertExpectedRejection checks that err is nil exactly if no rejection condition holds for s,
// and otherwise that err is the message of a condition that holds.
func assertExpectedRejection(t *testing.T, caseName string, s settings.Values, err error) {
	t.Helper()
	var expected []string
	for _, candidate := range slices.Concat(listCommonRejections(s), listSceneRejections(s)) {
		if candidate.isExpected {
			expected = append(expected, candidate.messageSubstring)
		}
	}
	if err == nil && len(expected) == 0 {
		return
	}
	if err == nil || !slices.ContainsFunc(expected, func(substring string) bool { return strings.Contains(err.Error(), substring) }) {
		t.Errorf("%s: error is %v, expected one of %q", caseName, err, expected)
	}
}

// listCommonRejections returns the rejections that follow from the setting definitions of any scene.
func listCommonRejections(s settings.Values) []rejection {
	var rejections []rejection
	for _, definition := range s.GetSchema().ListSettings() {
		key := definition.Key
		if option := definition.FindOption(s.GetValue(key).Choice); option.IsCompatible != nil {
			rejections = append(rejections, rejection{key + "=" + option.Choice + " does not go with", !option.IsCompatible(s)})
		}
		if !definition.IsScheduleStart || !s.IsVisible(definition) {
			continue
		}
		decay := s.GetValue(key + "-decay").Choice
		suffix, isGeometric := map[string]string{"exponential": "-end", "inverse": "-end", "two-phase": "-mid"}[decay]
		if isGeometric {
			message := fmt.Sprintf("%s decay needs %s and %s above 0", decay, key, key+suffix)
			rejections = append(rejections, rejection{message, s.GetValue(key).Number == 0 || s.GetValue(key+suffix).Number == 0})
		}
	}
	return rejections
}

// listSceneRejections is the table of scene-specific rejections. It omits size limits that the test data cannot reach.
func listSceneRejections(s settings.Values) []rejection {
	table := s.GetTable()
	rowCount, columnCount := len(table.Rows), table.GetDimension()
	minValue, maxValue := computeValueRange(table)
	isBinary := containsOnlyValues(table, 0, 1)
	isTwoValued := isBinary || containsOnlyValues(table, -1, 1)
	isSpinData := isTwoValued || table.ImageWidth > 0 && minValue < maxValue

	switch s.GetSchema().GetID() {
	case "art1":
		return []rejection{{"ART1 learns patterns of 0s and 1s", !isBinary}}
	case "art2":
		return []rejection{
			{"negative values, which ART2 cannot take", isUnscaledOutsideRange(s, math.Inf(1))},
			{"lower theta", s.Get(settings.NewNumber("theta")) >= 1/math.Sqrt(float64(columnCount))},
		}
	case "boltzmann":
		return []rejection{
			{"the units of a Boltzmann machine are on or off", !isSpinData},
			{"too many states to count", columnCount+s.Get(unitCountSetting) > 12},
		}
	case "classify", "knn", "lvq":
		classNames, _ := table.ComputeClasses()
		return []rejection{
			{"learns from classes, and the data has none", rowCount > 0 && len(classNames) == 0},
			{"all the rows have the same class", rowCount > 0 && len(classNames) == 1},
		}
	case "cpn":
		inputCount := columnCount
		if s.Get(settings.NewChoice("target")) == "columns" {
			inputCount -= s.Get(settings.NewInteger("outputs"))
		}
		return []rejection{
			{"needs inputs and a target, and this data has one column", inputCount < 1 && columnCount == 1},
			{"columns as an input", inputCount < 1 && columnCount > 1},
			{"a single input keeps only its sign", inputCount == 1 && s.Get(ruleSetting) == "normalized"},
		}
	case "curve-fit":
		hasCenterPerInput := s.Get(ruleSetting) == "rbf" && s.Get(settings.NewChoice("centers")) == "inputs"
		return []rejection{
			{"a curve needs 2 columns", columnCount != 2},
			{"the MLP takes at most 50 hidden units", s.Get(ruleSetting) == "mlp" && s.Get(unitCountSetting) > 50},
			{"more distinct inputs than the limit of 500", hasCenterPerInput && countDistinctInputs(table) > 500},
		}
	case "delta":
		return []rejection{{"the delta rule needs 2 to 500 columns", columnCount < 2}}
	case "fuzzy-art":
		return []rejection{{"values outside 0 to 1, which Fuzzy ART cannot code", isUnscaledOutsideRange(s, 1)}}
	case "hamming":
		return []rejection{
			{"a Hamming network compares patterns of 0 and 1", !isTwoValued},
			{"rows are more than the limit of 256", s.Get(ruleSetting) == "stored" && rowCount > 256},
		}
	case "hebb":
		return []rejection{{"a synapse needs 2 columns", columnCount != 2}}
	case "hopfield":
		return []rejection{{"a Hopfield network stores patterns whose values are on or off", !isSpinData}}
	case "ica":
		return []rejection{
			{"ICA needs 2 to 64 columns", columnCount < 2 || columnCount > 64},
			{"these columns cannot be separated", columnCount >= 2 && hasSingularCovariance(table)},
		}
	case "sanger":
		return []rejection{{"has no more components than that", s.Get(unitCountSetting) > columnCount}}
	case "similarity":
		return []rejection{{"so it takes at most 5000", rowCount > 5000}}
	case "som":
		isHexTorus := s.Get(settings.NewChoice("lattice")) == "hex" && s.Get(settings.NewChoice("wrap")) == "torus"
		return []rejection{{"a torus only with an even number of rows", isHexTorus && s.Get(settings.NewInteger("rows"))%2 == 1}}
	case "spiking":
		return []rejection{{"so none can be negative", minValue < 0}}
	case "tsp":
		return []rejection{
			{"a city has 2 or 3 coordinates", columnCount < 2 || columnCount > 3},
			{"cities are more than the limit of 5,000", rowCount > 5000},
		}
	case "wta":
		return []rejection{{"the sum-to-one rule shares weight among active inputs", s.Get(ruleSetting) == "sum-to-one" && minValue < 0}}
	}
	return nil
}

// computeValueRange returns the extremes of all cells, or +Inf and −Inf for a table without rows.
func computeValueRange(table *dataset.Table) (minValue, maxValue float64) {
	minValue, maxValue = math.Inf(1), math.Inf(-1)
	for _, row := range table.Rows {
		minValue, maxValue = min(minValue, slices.Min(row)), max(maxValue, slices.Max(row))
	}
	return minValue, maxValue
}

func containsOnlyValues(table *dataset.Table, low, high float64) bool {
	return !slices.ContainsFunc(slices.Concat(table.Rows...), func(value float64) bool { return value != low && value != high })
}

// isUnscaledOutsideRange reports whether scaling is explicitly off and a cell lies outside [0, upperBound].
// Synthetic data has a tolerance of 0.1.
func isUnscaledOutsideRange(s settings.Values, upperBound float64) bool {
	tolerance := 0.0
	if s.GetTable().IsSynthetic {
		tolerance = 0.1
	}
	minValue, maxValue := computeValueRange(s.GetTable())
	return s.GetRawValue(settings.Scale.Key).Choice == dataset.ScalingNone && (minValue < -tolerance || maxValue > upperBound+tolerance)
}

// countDistinctInputs counts the distinct values of the first column.
func countDistinctInputs(table *dataset.Table) int {
	inputs := map[float64]bool{}
	for _, row := range table.Rows {
		inputs[row[0]] = true
	}
	return len(inputs)
}

// hasSingularCovariance reports whether the covariance matrix has a condition number above 1e10. It is false without rows.
func hasSingularCovariance(table *dataset.Table) bool {
	rowCount, columnCount := len(table.Rows), table.GetDimension()
	if rowCount <= columnCount {
		return rowCount > 0
	}
	var covariance mat.SymDense
	stat.CovarianceMatrix(&covariance, mat.NewDense(rowCount, columnCount, slices.Concat(table.Rows...)), nil)
	return !(mat.Cond(&covariance, 2) <= 1e10)
}
