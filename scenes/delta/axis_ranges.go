package delta

import (
	"gonum.org/v1/gonum/floats"

	"selforg/internal/dataset"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// axisRanges is computed from the model at step 0, so that the axes stay fixed during a run.
type axisRanges struct {
	dataBounds                       dataset.ColumnStatistics // in data units
	initialPosition, optimalPosition render.Point             // on the error surface
	weightDistance                   float64                  // from the initial to the optimal weights, over all dimensions

	// Data with two inputs is drawn scaled to the unit cube.
	cubeProjection *sceneview.Projection
	cubeScaler     dataset.Scaler
	cubeRows       [][]float64
}

type viewCache struct{ axisRanges *axisRanges }

func getAxisRanges(dc *sceneview.DrawContext) *axisRanges {
	cache := dc.GetViewCache[viewCache]()
	if cache.axisRanges == nil {
		cache.axisRanges = computeAxisRanges(dc.Run.GetInitialModel().(*model))
	}
	return cache.axisRanges
}

func computeAxisRanges(m *model) *axisRanges {
	table := m.Sampler.Table
	ranges := &axisRanges{
		dataBounds:      dataset.ComputeColumnStatistics(table.Rows, table.GetDimension()),
		initialPosition: getSurfacePosition(m.w),
		optimalPosition: getSurfacePosition(m.statistics.optimalWeights),
		weightDistance:  floats.Distance(m.w, m.statistics.optimalWeights, 2),
	}
	if ranges.weightDistance < 1e-6 {
		ranges.weightDistance = 1
	}
	if table.GetDimension() == 3 {
		ranges.cubeScaler = dataset.NewScaler(dataset.ScalingMinMax, table)
		ranges.cubeRows = ranges.cubeScaler.TransformRows(dataset.SubsampleRows(table.Rows, maxMetricSampleCount)...)
		ranges.cubeProjection = sceneview.NewProjection(table, [][]float64{{0, 0, 0}, {1, 1, 1}})
	}
	return ranges
}
