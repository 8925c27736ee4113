package competitive

import (
	"sync"

	"selforg/internal/dataset"
	"selforg/internal/nets/codebook"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// MetricsSnapshot is a copy of the weights at one step, with expensive metrics that are computed lazily and cached.
type MetricsSnapshot struct {
	Codebook *codebook.Codebook // immutable copy
	// GetSamples returns the rows on which the metrics are computed: all rows, or a deterministic subsample of a large dataset.
	GetSamples    func() (rows [][]float64, sampleClasses []int)
	GetAssignment func() codebook.Assignment
	GetUnitLabels func() []int // class per unit; nil for unlabeled data
}

func newMetricsSnapshot(weights *weightSnapshot) *MetricsSnapshot {
	const minRowCount, maxRowCount, multiplicationBudget = 200, 20_000, 30_000_000
	m := BaseModel{Sampler: weights.sampler, Codebook: weights.codebook}
	snapshot := &MetricsSnapshot{Codebook: m.Codebook}
	snapshot.GetSamples = sync.OnceValues(func() ([][]float64, []int) {
		rowCount := min(maxRowCount, m.computeRowLimit(multiplicationBudget, minRowCount))
		return m.NormalizeInputs(m.Sampler.SubsampleRows(rowCount)), dataset.SubsampleRows(m.Sampler.ClassIndices, rowCount)
	})
	snapshot.GetAssignment = sync.OnceValue(func() codebook.Assignment {
		rows, _ := snapshot.GetSamples()
		return snapshot.Codebook.AssignSamples(rows)
	})
	snapshot.GetUnitLabels = sync.OnceValue(func() []int {
		if rows, sampleClasses := snapshot.GetSamples(); sampleClasses != nil {
			return snapshot.Codebook.ComputeUnitLabels(snapshot.GetAssignment(), rows, sampleClasses)
		}
		return nil
	})
	return snapshot
}

type viewCache struct {
	periodicSnapshot sceneview.Memo[*weightSnapshot, *MetricsSnapshot]
	currentSnapshot  sceneview.Memo[int, *MetricsSnapshot] // by revision
}

// GetSnapshot returns the snapshot to display: the latest periodic one during high-speed playback, otherwise that of the
// current weights.
func (m *BaseModel) GetSnapshot(dc *sceneview.DrawContext) *MetricsSnapshot {
	cache := dc.GetViewCache[viewCache]()
	if len(m.snapshots) > 0 && dc.IsHighSpeed() && dc.StepsPerSecond < sceneview.StaticImageSpeed {
		if latest := m.snapshots[len(m.snapshots)-1]; latest.codebook.GetUnitCount() == m.Codebook.GetUnitCount() {
			return cache.periodicSnapshot.GetOrCompute(latest, func() *MetricsSnapshot { return newMetricsSnapshot(latest) })
		}
	}
	return cache.currentSnapshot.GetOrCompute(dc.Run.GetRevision(), func() *MetricsSnapshot {
		return newMetricsSnapshot(m.createSnapshot())
	})
}

// NewDefaultProjection returns the projection of m's samples, centered on the origin for the dot product metric.
func (m *BaseModel) NewDefaultProjection() *sceneview.Projection {
	if m.Codebook.Metric == codebook.DotProduct {
		return sceneview.NewCenteredProjection(m.Sampler.Table, m.Sampler.Rows)
	}
	return sceneview.NewProjection(m.Sampler.Table, m.Sampler.Rows)
}

type projectionSource interface{ NewDefaultProjection() *sceneview.Projection }

// NewScatterPlot returns the input space plot in r, with the default projection of the run's initial model.
func (m *BaseModel) NewScatterPlot(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) *sceneview.ScatterPlot {
	return dc.NewScatterPlot(c, r, dc.GetProjection(projectionSource.NewDefaultProjection), &m.Sampler)
}
