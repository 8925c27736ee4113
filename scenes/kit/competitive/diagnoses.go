package competitive

import (
	"selforg/internal/settings"
	"selforg/scenes/kit/sceneview"
)

// The IDs of the diagnoses that several scenes share.
const (
	DeadUnitsDiagnosisID = "dead-units"
	HighRateDiagnosisID  = "high-rate"
)

// ComputeRunProgress returns the elapsed fraction of the schedules, from 0 to 1. It is 1 for a run that has stopped early.
func ComputeRunProgress(dc *sceneview.DrawContext) float64 {
	if dc.Run.GetStopError() != nil {
		return 1
	}
	return computeElapsedFraction(dc.Run.GetScheduleProgress())
}

type baseModelProvider interface{ getBaseModel() *BaseModel }

func (m *BaseModel) getBaseModel() *BaseModel { return m }

// NewDeadUnitsDiagnosis returns the diagnosis that a tenth or more of the units win no sample, once ComputeRunProgress has reached
// minProgress. help names the scene's remedy. It is absent if there are too few samples for every unit to win one.
func NewDeadUnitsDiagnosis(help string, minProgress float64) sceneview.Diagnosis {
	const minSamplesPerUnit = 4 // above MaxNumberedUnitCount units
	return sceneview.Diagnosis{ID: DeadUnitsDiagnosisID, Help: help, IsPresent: func(dc *sceneview.DrawContext) bool {
		if dc.Run.GetStep() == 0 || ComputeRunProgress(dc) < minProgress {
			return false
		}
		snapshot := dc.GetModel[baseModelProvider]().getBaseModel().GetSnapshot(dc)
		rows, _ := snapshot.GetSamples()
		unitCount := snapshot.Codebook.GetUnitCount()
		if len(rows) < unitCount || unitCount > MaxNumberedUnitCount && len(rows) < minSamplesPerUnit*unitCount {
			return false
		}
		return 10*len(snapshot.Codebook.FindDeadUnits(snapshot.GetAssignment())) >= unitCount
	}}
}

// NewHighRateDiagnosis returns the diagnosis that settings.Rate ends at 0.2 or more, and the curve errorMetricKey, which must be
// nonnegative, keeps rising and falling in the second half of the run.
func NewHighRateDiagnosis(errorMetricKey string) sceneview.Diagnosis {
	const minFinalRate, minRelativeRise = 0.2, 0.05
	return sceneview.Diagnosis{
		ID: HighRateDiagnosisID, Help: "The rate is too high for the units to settle. Lower it, or let it fall over the run.",
		IsPresent: func(dc *sceneview.DrawContext) bool {
			settingValues, progress := dc.Run.GetSettings(), dc.Run.GetScheduleProgress()
			progress.ElapsedSteps = max(progress.ElapsedSteps, progress.TotalSteps)
			if ComputeRunProgress(dc) < 0.5 || !settingValues.IsVisible(settingValues.MustFindDefinition(settings.Rate.Key)) ||
				settingValues.GetSchedule(settings.Rate).ComputeValue(progress) < minFinalRate {
				return false
			}
			series, totalRise := dc.GetMetricSeries(errorMetricKey), 0.0
			for i := len(series)/2 + 1; i < len(series); i++ {
				totalRise += max(0, series[i].Y-series[i-1].Y)
			}
			return totalRise > minRelativeRise*sceneview.FindMaxY(series[len(series)/2:])
		},
	}
}
