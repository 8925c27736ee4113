package knn

import (
	"selforg/internal/settings"
	"selforg/scenes/kit/supervised"
)

var neighborCountSetting = settings.NewInteger("k")

func defineSettings() []*settings.Definition {
	return append([]*settings.Definition{
		neighborCountSetting.Define(1, settings.Definition{
			Label: "Neighbors", Symbol: "k", Help: "How many of the nearest stored samples vote. More of them smooth the boundary.",
			Group: settings.LearningGroup, Section: settings.SectionPrimary, Min: 1, Max: 1_000_000,
			Slider: settings.Slider{Min: 1, Max: 99, IsLogarithmic: true},
		}),
	}, supervised.DefineSettings(supervised.CountTrainingRows)...)
}
