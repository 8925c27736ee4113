package gas

import (
	"selforg/internal/run"
	"selforg/scenes/kit/competitive"
)

// The keys of the metrics that panels plot.
const (
	unitCountMetric      = "units"
	edgeCountMetric      = "edges"
	componentCountMetric = "components"
)

type evaluation struct {
	*model
	competitive.Evaluation
}

func (e evaluation) isGrid() bool { return e.rule == ruleGrowingGrid }

type metric = run.Metric[evaluation]

var metrics = run.DefineMetrics(
	func(m *model) evaluation { return evaluation{m, m.EvaluateSubsample()} },
	func(m *model) (run.Result, evaluation) {
		result, e := m.EvaluateAllRows()
		return result, evaluation{m, e}
	},
	competitive.NewQuantizationErrorMetric[evaluation](),
	metric{
		Key: competitive.TopographicErrorMetric, Label: "Topographic error", IsCompared: true,
		Help: "The share of samples whose two nearest units have no edge or, on a grid, are not neighbors.",
		ComputeValue: func(e evaluation) float64 {
			if e.isGrid() { // as in a SOM, diagonal neighbors are adjacent
				return e.grid.Map.Lattice.ComputeTopographicError(e.Assignment)
			}
			return e.network.Graph.ComputeTopographicError(e.Assignment)
		},
	},
	metric{
		Key: unitCountMetric, Label: "Units", Help: "The number of units in the network.",
		ComputeValue: func(e evaluation) float64 { return float64(e.Codebook.GetUnitCount()) },
	},
	metric{
		Key: edgeCountMetric, Label: "Edges", Help: "The number of edges between the units.",
		ComputeValue: func(e evaluation) float64 { return float64(len(e.network.Graph)) },
	},
	metric{
		Key: componentCountMetric, Label: "Connected parts",
		Help:         "The number of connected parts of the graph; a unit without edges is one.",
		ComputeValue: func(e evaluation) float64 { return float64(e.network.Graph.CountComponents(e.Codebook.GetUnitCount())) },
	},
	run.NewRateMetric[evaluation](),
	metric{
		Key: rangeSchedule.Key, Label: "Range", Help: "The range λ used in the last step.", Usage: run.CurveOnly,
		ComputeValue: func(e evaluation) float64 { return e.lambda.Value },
	},
	competitive.NewDeadUnitsMetric[evaluation](),
	competitive.NewAccuracyMetric[evaluation](),
	metric{
		Key: "rows", Label: "Rows", Help: "Of a grid: its number of rows.", Usage: run.ResultOnly, IsReported: evaluation.isGrid,
		ComputeValue: func(e evaluation) float64 { return float64(e.grid.Map.Lattice.RowCount) },
	},
	metric{
		Key: "cols", Label: "Columns", Help: "Of a grid: its number of columns.", Usage: run.ResultOnly, IsReported: evaluation.isGrid,
		ComputeValue: func(e evaluation) float64 { return float64(e.grid.Map.Lattice.ColumnCount) },
	},
	metric{
		Key: "aspect", Label: "Aspect ratio", Help: "Of a grid: its long side divided by its short one.",
		Usage: run.ResultOnly, IsReported: evaluation.isGrid,
		ComputeValue: func(e evaluation) float64 {
			lattice := e.grid.Map.Lattice
			return float64(max(lattice.RowCount, lattice.ColumnCount)) / float64(min(lattice.RowCount, lattice.ColumnCount))
		},
	},
)
