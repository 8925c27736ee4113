package tsp

import (
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/settings"
)

var (
	radiusSchedule   = settings.NewSchedule("radius")
	unitCountSetting = settings.NewInteger("units")
)

const (
	unitsPerCity = 3
	stepsPerCity = 200
	maxCityCount = 5000
	maxUnitCount = 20_000
	// assumedCityCount determines the step count of a run that starts with fewer than 3 cities, so that more can be added.
	assumedCityCount = 30
)

func defineSettings() []*settings.Definition {
	// The rate increases: with a large radius a high rate oscillates, and with a small radius a low rate does not converge.
	rate := settings.DefineRateSchedule(0.05, 1, settings.DecayLinear)
	rate.Middle = 0.3
	radius := settings.ScheduleDefinition{
		Start: radiusSchedule.DefineAuto(getDefaultRadius, settings.Definition{
			Label: "Neighborhood", Symbol: "σ", Help: "How far along the ring the winner's neighbors move with it.",
			Group: settings.LearningGroup,
			Max:   maxUnitCount, Slider: settings.Slider{Min: 0.1, Max: 100, IsLogarithmic: true},
		}),
		Middle: 1, End: 0.5, Decay: settings.DecayExponential,
	}
	unitCount := unitCountSetting.DefineAuto(getDefaultUnitCount, settings.Definition{
		Label: "Units", Symbol: "M", Help: "The units on the ring; automatically three for each city, also as cities come and go.",
		Group: "Ring", RestartsRun: true,
		Min: 3, Max: maxUnitCount, Slider: settings.Slider{Min: 3, Max: 600, IsLogarithmic: true},
	})
	commonSettings := settings.DefineCommonSettings(getDefaultStepCount, "cities", "islands", "coast", "round-cities")
	cityCount := settings.PointCount.FindDefinition(commonSettings)
	cityCount.Label, cityCount.Help = "Cities", "How many cities are drawn."
	cityCount.Section = settings.SectionPrimary
	cityCount.Slider = settings.Slider{Min: 3, Max: 300, IsLogarithmic: true}
	return slices.Concat(settings.DefineSchedules(rate, radius), []*settings.Definition{unitCount}, commonSettings, []*settings.Definition{
		settings.DefineOrder(settings.OrderShuffle), settings.DefineScale(func(settings.Values) string { return dataset.ScalingCommon }),
	})
}

func getDefaultRadius(s settings.Values) float64 {
	unitCount := float64(s.Get(unitCountSetting))
	return min(unitCount/8, 3+unitCount/24)
}

func getDefaultUnitCount(s settings.Values) int { return unitsPerCity * max(3, len(s.GetTable().Rows)) }

func getDefaultStepCount(s settings.Values) int {
	if cityCount := len(s.GetTable().Rows); cityCount >= 3 {
		return stepsPerCity * cityCount
	}
	return stepsPerCity * assumedCityCount
}

func validateSettings(s settings.Values) error {
	switch table := s.GetTable(); {
	case table.GetDimension() < 2 || table.GetDimension() > 3:
		return i18n.Errorf("a city has 2 or 3 coordinates, and this data has %s: choose the columns that hold them",
			i18n.FormatPlural(table.GetDimension(), "column", "columns"))
	case len(table.Rows) > maxCityCount:
		return i18n.Errorf("%s cities are more than the limit of %s: use fewer rows", i18n.FormatInt(len(table.Rows)),
			i18n.FormatInt(maxCityCount))
	}
	return nil
}
