package art2

import (
	"math"
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/artview"
)

var (
	thetaSetting          = settings.NewNumber("theta")
	iterationCountSetting = settings.NewInteger("iterations")
)

const minVigilance = 0.7 // slightly below the minimum possible match, 0.746

var inputDomain = artview.Domain{MaxValue: math.Inf(1), ClampWarningFormat: "[inhibit:negative values count as 0:] %s"}

// computeUniformComponent returns 1/√dimension, each component of a unit vector whose components are all equal.
func computeUniformComponent(dimension int) float64 { return 1 / math.Sqrt(float64(dimension)) }

func computeDefaultTheta(s settings.Values) float64 {
	return min(0.1, computeUniformComponent(s.GetTable().GetDimension())/2)
}

func defineSettings() []*settings.Definition {
	vigilance := artview.DefineVigilance(minVigilance, 0.99)
	vigilance.Slider.Min = 0.9
	return slices.Concat([]*settings.Definition{
		vigilance,
		thetaSetting.DefineAuto(computeDefaultTheta, settings.Definition{
			Label: "Noise threshold", Symbol: "θ", Group: settings.LearningGroup, Section: settings.SectionPrimary,
			Help: "Components below it, in an input of length 1, are set to 0. It must be less than 1/√N.",
			Max:  1, Slider: settings.Slider{Max: 0.7},
		}),
		artview.DefineRate("α", "How far the template moves in each iteration of a resonance.", 0.6),
		iterationCountSetting.Define(200, settings.Definition{
			Label: "Iterations", Symbol: "K", Group: settings.LearningGroup,
			Help: "How long a resonance lasts. At 200 a template is learned from one input; at 1 it takes many.",
			Min:  1, Max: 1000, Slider: settings.Slider{Min: 1, Max: 200, IsLogarithmic: true},
		}),
		artview.DefineCapacity(30),
		settings.DefineOrder(settings.OrderShuffle),
		inputDomain.DefineScale(dataset.ScalingNone), // a translation would change every direction
	}, settings.DefineCommonSettings(artview.NewStepCountFunc(3), "fan", "six-directions", "spectra", "square", "letters", "iris"))
}

func validateSettings(s settings.Values) error {
	if inputDomain.IsScalingMissing(s) {
		return i18n.Error("this data has negative values, which ART2 cannot take: set scale to minmax")
	}
	dimension := s.GetTable().GetDimension()
	if theta, limit := s.Get(thetaSetting), computeUniformComponent(dimension); theta >= limit {
		return i18n.Errorf("theta is %s; with %d columns, a noise threshold of %s or more could erase a whole input: lower theta",
			i18n.FormatCompact(theta), dimension, i18n.FormatCompact(limit))
	}
	return run.ValidateNetworkSize(s.Get(artview.CapacitySetting), 2*dimension)
}
