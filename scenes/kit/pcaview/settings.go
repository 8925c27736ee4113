// Package pcaview holds the base model, settings and panels of the scenes that learn principal components.
package pcaview

import (
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/settings"
)

// The settings that transform 2-D data during a run.
var (
	RotationSetting = settings.NewNumber("rotate")
	StretchSetting  = settings.NewNumber("stretch")
)

var stretchSlider = settings.Slider{Min: 0.25, Max: 2, IsLogarithmic: true}

// maxBarCount is the largest column count for which weights are drawn as bars.
const maxBarCount = 16

// ShowsWeightImages reports whether weights are drawn as images: the rows are images, or have more than maxBarCount columns.
func ShowsWeightImages(s settings.Values) bool {
	return s.GetTable().ImageWidth > 0 || s.GetTable().GetDimension() > maxBarCount
}

func isTwoDimensional(s settings.Values) bool { return s.GetTable().GetDimension() == 2 }

// TrainingDefaults holds the defaults that depend on the table. Smaller gaps between its eigenvalues need more steps.
type TrainingDefaults struct {
	InitialRate, FinalRate float64
	StepCount              int
	StepsPerSecond         float64
}

// DefaultsSelector returns the TrainingDefaults for a table.
type DefaultsSelector func(*dataset.Table) TrainingDefaults

// GetDefaultSpeed returns the default playback speed, in steps per second.
func (selectDefaults DefaultsSelector) GetDefaultSpeed(s settings.Values) float64 {
	return selectDefaults(s.GetTable()).StepsPerSecond
}

// DefineSettings declares the learning rate, the data and its transform. featuredDatasets[0] is the default dataset.
func (selectDefaults DefaultsSelector) DefineSettings(featuredDatasets ...string) []*settings.Definition {
	rate := settings.DefineRateSchedule(0.01, 0.001, settings.DecayExponential)
	rate.Start.Max = 100
	rate.Start.Slider = settings.Slider{Min: 0.0005, Max: 2, IsLogarithmic: true}
	rate.Middle = 0.005
	rotation := RotationSetting.Define(0, settings.Definition{
		Label: "Rotate the data", Help: "Turns the data counterclockwise about its mean, in degrees, while the network learns.",
		Group: settings.InputGroup, Section: settings.SectionPrimary, IsVisible: isTwoDimensional,
		Min: -360, Max: 360, Slider: settings.Slider{Min: -180, Max: 180},
	})
	stretch := StretchSetting.Define(1, settings.Definition{
		Label: "Stretch the data", Help: "Scales the data along its long axis. Squeeze it, and the components change places.",
		Group: settings.InputGroup, IsVisible: isTwoDimensional, Min: 0.01, Max: 100, Slider: stretchSlider,
	})
	scale := settings.DefineScale(nil)
	scale.Help = "Rescales the columns. The data is always centered on its mean."
	getDefaultStepCount := func(s settings.Values) int { return selectDefaults(s.GetTable()).StepCount }

	definitions := slices.Concat(
		settings.DefineSchedules(rate), settings.DefineCommonSettings(getDefaultStepCount, featuredDatasets...),
		[]*settings.Definition{rotation, stretch, settings.DefineOrder(settings.OrderShuffle), scale},
	)
	settings.Rate.SetAuto(definitions, func(s settings.Values) float64 { return selectDefaults(s.GetTable()).InitialRate })
	settings.Rate.End.SetAuto(definitions, func(s settings.Values) float64 {
		return min(selectDefaults(s.GetTable()).FinalRate, s.Get(settings.Rate.Setting))
	})
	settings.Scale.SetAuto(definitions, getDefaultScale)
	return definitions
}

// getDefaultScale scales the data to a variance of about 1, which the default rates assume. The cloud datasets need no scaling.
func getDefaultScale(s settings.Values) string {
	if table := s.GetTable(); table.IsSynthetic && (table.Name == "cloud" || table.Name == "cloud-3d") {
		return dataset.ScalingNone
	}
	return dataset.ScalingCommon
}
