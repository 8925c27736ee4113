package sceneview

import (
	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/render/chart"
)

// GetScheduledValue returns the value of the schedule setting in the displayed step.
func (dc *DrawContext) GetScheduledValue(setting settings.ScheduleSetting) float64 {
	return dc.Run.GetSettings().GetSchedule(setting).ComputeValue(dc.Run.GetScheduleProgress())
}

// NewSchedulePanel returns a panel that plots schedules as fractions of their maxima: solid up to the current step and dashed
// after it. The scene must declare a metric for each of schedules.
func NewSchedulePanel(schedules ...settings.ScheduleSetting) Panel {
	roles := []string{"weights", "winner"}
	isVisible := func(dc *DrawContext, setting settings.ScheduleSetting) bool {
		return dc.Run.GetSettings().IsVisible(dc.Run.GetSettings().MustFindDefinition(setting.Key))
	}
	return Panel{
		ID: "schedule", Name: "Schedule",
		Help: "How the settings that follow a schedule change over the run: solid so far, dashed still to come.",
		GetHeaderText: func(dc *DrawContext) []render.Formula {
			var longText, shortText render.Formula
			for i, setting := range schedules {
				if symbol := dc.Run.GetSettings().MustFindDefinition(setting.Key).Symbol; isVisible(dc, setting) {
					longText += FormatFormula("  [%s:%s %s]", roles[i], symbol, i18n.FormatSignificant(dc.GetScheduledValue(setting), 2))
					shortText += FormatFormula("  [%s:%s]", roles[i], symbol)
				}
			}
			return []render.Formula{FormatFormula("share of peak%s", longText), longText, shortText}
		},
		DrawContent: func(dc *DrawContext, c *render.Canvas, r render.Rect) {
			plot := chart.DrawAxes(c, r, NewTimeAxis(dc.Run), NewPercentAxis(dc, nil))
			for i, setting := range schedules {
				if isVisible(dc, setting) {
					drawSchedule(dc, plot, setting, []render.Color{dc.Weights, dc.Winner}[i])
				}
			}
		},
	}
}

func drawSchedule(dc *DrawContext, plot chart.Plot, setting settings.ScheduleSetting, color render.Color) {
	const segmentCount = 40
	schedule := dc.Run.GetSettings().GetSchedule(setting)
	step := dc.Run.GetStep()
	totalSteps := dc.Run.GetScheduleProgress().TotalSteps
	pastValues := append(dc.GetMetricSeries(setting.Key), render.NewPoint(float64(step), dc.GetScheduledValue(setting)))
	// The dash pattern starts at the final step, so it does not shift as the run advances.
	var futureValues []render.Point
	for i := segmentCount; i >= 0; i-- {
		if t := int(plot.X.Max) * i / segmentCount; t > step {
			progress := settings.ScheduleProgress{ElapsedSteps: t - dc.Run.GetEndStep() + totalSteps, TotalSteps: totalSteps}
			futureValues = append(futureValues, render.NewPoint(float64(t), schedule.ComputeValue(progress)))
		}
	}
	futureValues = append(futureValues, pastValues[len(pastValues)-1])
	plot.Y.Max = max(schedule.Start, FindMaxY(pastValues), FindMaxY(futureValues), 1e-300)
	plot.DrawDashedLine(futureValues, 1.2, color)
	DrawSeries(plot, pastValues, 2, color)
}
