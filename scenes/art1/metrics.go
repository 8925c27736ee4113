package art1

import (
	"selforg/internal/nets/art"
	"selforg/internal/run"
	"selforg/scenes/kit/artview"
)

var metrics = artview.DefineMetrics(func(m *model, j int) []float64 { return m.Network.Categories[j].Template },
	run.Metric[*model]{
		Key: "pixels", Label: "Template pixels", Help: "The number of 1s in all templates together.", Usage: run.ResultOnly,
		ComputeValue: (*model).countTemplatePixels,
	},
)

func (m *model) countTemplatePixels() float64 {
	pixelCount := 0.0
	for j, category := range m.Network.Categories {
		if !m.Network.Deleted[j] {
			pixelCount += art.ComputeL1Norm(category.Template)
		}
	}
	return pixelCount
}
