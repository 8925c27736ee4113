package som

import (
	"slices"

	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// newMapPlot returns the input space plot in r. Its camera starts close to the initial weights, unless runs are compared or the
// pointer needs the whole input space.
func newMapPlot(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) *sceneview.ScatterPlot {
	projection := dc.GetProjection(func(initialModel *model) *sceneview.Projection {
		if len(getTintedCells(dc)) > 0 {
			return initialModel.NewDefaultProjection().WithSurface()
		}
		return initialModel.NewDefaultProjection()
	})
	m := dc.GetModel[*model]()
	var framing sceneview.Framing
	if !dc.IsCompared && !dc.InferenceMode && dc.Tool == sceneview.ToolPointer && !m.Sampler.IsMoving() {
		closeUp := dc.GetViewCache[viewCache]().closeUp.GetOrCompute(projection, func() sceneview.CloseUp {
			return planCloseUp(dc.Run, projection)
		})
		framing = closeUp.GetFraming(float64(dc.Run.GetStep()) - computePendingFraction(dc))
	}
	return dc.NewFramedScatterPlot(c, r, projection, &m.Sampler, framing)
}

// computePendingFraction returns the fraction of the last step's weight change that is not displayed yet.
func computePendingFraction(dc *sceneview.DrawContext) float64 {
	switch trace := dc.GetModel[*model]().lastTrace; {
	case trace == nil || trace.PreviousCodebook == nil:
		return 0
	case dc.ShowsStepTrace():
		return max(1-dc.GetPhaseProgress(phaseAdapt), dc.PendingStepFraction)
	}
	return dc.PendingStepFraction
}

// planCloseUp trains a copy of the initial model of r to find where the map will be in the first steps. It ignores the run's
// actions, so dragging a unit never moves the camera.
func planCloseUp(r *run.Run, projection *sceneview.Projection) sceneview.CloseUp {
	const maxStepCount, maxUnitCount = 1200, 2500
	m, totalSteps := *r.GetInitialModel().(*model), r.GetSpec().Settings.Get(settings.StepCount)
	if m.isBatch || m.Codebook.GetDimension() > 3 || m.Codebook.GetUnitCount() > maxUnitCount || m.Codebook.GetUnitCount() < 4 {
		return nil
	}
	m.DetachState()
	var mapBounds []sceneview.Box
	for step := range min(maxStepCount, 2*totalSteps/5) {
		var bounds sceneview.Box
		for k := range m.Codebook.GetDimension() {
			bounds.Min[k], bounds.Max[k] = slices.Min(m.Codebook.GetComponent(k)), slices.Max(m.Codebook.GetComponent(k))
		}
		mapBounds = append(mapBounds, bounds)
		if m.TrainStep(run.StepContext{ElapsedSteps: step, TotalSteps: totalSteps, StepIndex: step, Headless: true}) != nil {
			return nil
		}
	}
	return projection.PlanCloseUp(mapBounds)
}
