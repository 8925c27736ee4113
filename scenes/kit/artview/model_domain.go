package artview

import (
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/settings"
)

// Domain is a network's input range, [0, MaxValue]. The network clamps values outside it.
type Domain struct {
	MaxValue           float64
	ClampWarningFormat string // English format string that puts a clamping warning before the formula at %s
}

// DefineScale declares settings.Scale, restricted to scalings that can stay in the domain. Its automatic value is tableScaling
// for measured tables, and min-max for any data outside the domain.
func (d Domain) DefineScale(tableScaling string) *settings.Definition {
	definition := settings.DefineScale(func(settings.Values) string { return tableScaling })
	definition.Options = slices.DeleteFunc(definition.Options, func(option settings.Option) bool {
		return option.Choice != dataset.ScalingNone && option.Choice != dataset.ScalingMinMax
	})
	computeCommonDefault := definition.ComputeAuto
	return settings.Scale.SetAuto([]*settings.Definition{definition}, func(s settings.Values) string {
		if scaling := computeCommonDefault(s).Choice; scaling == dataset.ScalingMinMax || d.containsTable(s.GetTable()) {
			return scaling
		}
		return dataset.ScalingMinMax
	})
}

// IsScalingMissing reports whether s explicitly disables scaling for data outside the domain.
func (d Domain) IsScalingMissing(s settings.Values) bool {
	return s.GetRawValue(settings.Scale.Key).Choice == dataset.ScalingNone && !d.containsTable(s.GetTable())
}

// ContainsVector reports whether all values of x lie in the domain, within 1e-9.
func (d Domain) ContainsVector(x []float64) bool { return d.containsWithTolerance(x, 1e-9) }

// containsTable reports whether all rows lie in the domain. Synthetic data has a tolerance of 0.1, for the tails of clusters.
func (d Domain) containsTable(table *dataset.Table) bool {
	tolerance := 0.0
	if table.IsSynthetic {
		tolerance = 0.1
	}
	return !slices.ContainsFunc(table.Rows, func(x []float64) bool { return !d.containsWithTolerance(x, tolerance) })
}

func (d Domain) containsWithTolerance(x []float64, tolerance float64) bool {
	return !slices.ContainsFunc(x, func(v float64) bool { return v < -tolerance || v > d.MaxValue+tolerance })
}
