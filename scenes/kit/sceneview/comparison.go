package sceneview

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"selforg/internal/dataset/builtin"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/render/chart"
)

// GetRunLetter returns the letter of run i in a comparison: "A" for 0.
func GetRunLetter(i int) string { return string(rune('A' + i)) }

// FormatRunNames returns, for each run, three descriptions of the settings in which it differs from the others, longest first.
func FormatRunNames(scenes Catalog, settingValues []settings.Values) [][]string {
	differingSettings := settings.FindDifferences(settingValues)
	hasMixedScenes := slices.ContainsFunc(settingValues, func(s settings.Values) bool {
		return s.GetSchema() != settingValues[0].GetSchema()
	})
	names := make([][]string, len(settingValues))
	for i, s := range settingValues {
		var longParts, shortParts, valueParts []string
		if hasMixedScenes {
			longParts = []string{i18n.Translate(scenes.GetScene(s).Name)}
			shortParts = slices.Clone(longParts)
			valueParts = []string{s.GetSchema().GetID()}
		}
		for _, d := range differingSettings {
			if s.GetSchema() != settingValues[0].GetSchema() || !s.IsVisible(d) && len(differingSettings) > 1 {
				continue
			}
			if s.GetValue(d.Key) == settings.Off && d.Kind != settings.KindSwitch {
				continue
			}
			value := d.FormatValue(s.GetValue(d.Key))
			if d.Key == settings.Dataset.Key {
				value = cmp.Or(builtin.GetLocalizedTitle(s.GetTable()), value)
			}
			longParts = append(longParts, d.FormatTitle()+": "+value)
			valueParts = append(valueParts, value)
			if d.Symbol != "" {
				value = d.Symbol + " = " + value
			}
			shortParts = append(shortParts, value)
		}
		names[i] = []string{strings.Join(longParts, ", "), strings.Join(shortParts, ", "), strings.Join(valueParts, ", ")}
	}
	return names
}

// mergeAnnotations keeps only the annotations that are equal for all runs.
func (e ExperimentRenderer) mergeAnnotations(contexts []*DrawContext, annotations Annotations) Annotations {
	latestContext := slices.MaxFunc(contexts, func(a, b *DrawContext) int { return a.Run.GetStep() - b.Run.GetStep() })
	annotations.Status = FormatStepCounter(latestContext.Run)
	if e.SnapshotPlayers != nil {
		annotations.Status = " "
	}
	for _, dc := range contexts[1:] {
		scene := e.Scenes.GetScene(dc.Run.GetSettings())
		otherAnnotations := scene.BuildAnnotations(dc)
		if otherAnnotations.LearningRule != annotations.LearningRule {
			annotations.LearningRule = ""
		}
		if otherAnnotations.Title != annotations.Title {
			annotations.Title = i18n.Translate("Side by side")
		}
	}
	return annotations
}

func drawComparisonFormulaBar(dc *DrawContext, c *render.Canvas, r render.Rect, annotations Annotations) {
	c.FillRect(r, 8, dc.Panel)
	r = r.Inset(12, 3)
	style := render.TextStyle{Size: 18, Color: dc.Foreground}
	if dc.CompactFormulaBar { // no phases are displayed, so left-align the rule as for a single run
		c.DrawFormula(r.At(0, 0.5), annotations.LearningRule, style)
		return
	}
	r.CutRight(c.DrawFormula(r.At(1, 0.5), annotations.LearningRule, style.AlignRight()) + 12)
	if dc.ShowsStepTrace() {
		drawPhaseBadges(dc, c, r, annotations.PhaseNames, dc.GetPhaseName(), dc.GetPhaseName())
	}
}

// buildComparisonPanels returns one panel with a grid of every run's main panel, followed by up to two charts of shared metrics.
func (e ExperimentRenderer) buildComparisonPanels(contexts []*DrawContext) []Panel {
	mainPanels := make([]Panel, len(contexts))
	runNames := FormatRunNames(e.Scenes, e.Player.ListSettings())
	for i, dc := range contexts {
		selectedPanels, _ := e.selectPanels(dc)
		mainPanels[i] = *cmp.Or(selectedPanels[0].CompactPanel, &selectedPanels[0])
	}
	aspectRatio := 0.92 * mainPanels[0].AspectRatio * float64(len(contexts))
	if e.View.IsSlide && len(contexts) == 4 && e.SnapshotPlayers == nil {
		aspectRatio /= 4 // two rows of two
	}
	panels := []Panel{{
		ID: mainPanels[0].ID, HideHeader: true, MinSize: render.NewPoint(400, 190),
		AspectRatio: aspectRatio,
		GetLegendEntries: func(*DrawContext) (entries []LegendEntry) {
			for i, dc := range contexts {
				entries = append(entries, dc.ListLegendEntries(mainPanels[i:i+1])...)
			}
			return entries
		},
		DrawContent: func(_ *DrawContext, c *render.Canvas, r render.Rect) {
			requiredSize := mainPanels[0].getRequiredSize()
			grid := FindBestGrid(r, len(contexts), 16, panelGapY, func(cell render.Rect) float64 {
				return min(cell.W/requiredSize.X, (cell.H-HeaderHeight)/requiredSize.Y)
			})
			for i, dc := range contexts {
				step := i18n.FormatInt(dc.Run.GetStep())
				runIndex := i / max(1, len(e.SnapshotPlayers))
				labels := []string{i18n.Translate(dc.Run.GetModel().GetStepNoun().Singular) + " " + step, step}
				switch {
				case e.SnapshotPlayers == nil:
					labels = runNames[runIndex]
				case len(e.Player.Runs) == 1:
					runIndex = -1
				case i%len(e.SnapshotPlayers) == 0: // the first snapshot of each run also names its differing settings
					longName, shortName := runNames[runIndex][0], runNames[runIndex][1]
					labels = []string{longName + "; " + labels[0], shortName + "; " + labels[0], shortName + "; t = " + step, step}
				}
				drawComparedPanel(dc, c, grid.GetCell(i), runIndex, labels, &mainPanels[i])
			}
		},
	}}
	if selectedPanels, isOptional := e.selectPanels(contexts[0]); !isOptional && len(selectedPanels) == 1 || e.SnapshotPlayers != nil {
		return panels
	}
	for _, metric := range run.GetDefinition(contexts[0].Run.GetSettings()).ListCurves() {
		lacksMetric := func(dc *DrawContext) bool { return !dc.hasMetric(metric.Key) }
		if metric.IsCompared && len(panels) < 3 && !slices.ContainsFunc(contexts, lacksMetric) {
			panels = append(panels, newComparisonChartPanel(contexts, metric))
		}
	}
	return panels
}

// drawComparedPanel draws mainPanel under the first of names that fits. It adds the run's letter unless runIndex is negative.
func drawComparedPanel(dc *DrawContext, c *render.Canvas, r render.Rect, runIndex int, names []string, mainPanel *Panel) {
	aspectRatio := mainPanel.AspectRatio
	if dc.IsSlide && aspectRatio <= maxColumnMainAspectRatio {
		aspectRatio = min(aspectRatio, 1) // as in the column layout
	}
	if aspectRatio > 0 && mainPanel.HideHeader {
		r = render.NewCenteredRect(r.GetCenter(), r.W, min(r.H, r.W/aspectRatio+HeaderHeight))
	}
	row := r.CutTop(HeaderHeight)
	row.H = 22
	if runIndex >= 0 {
		badge := row.CutLeft(22)
		row.CutLeft(7)
		c.FillRect(badge, 6, c.GetSeriesColor(runIndex))
		c.DrawLabel(badge, GetRunLetter(runIndex), dc.GetSmallStyle().WithBold().WithColor(dc.Background).AlignCenter())
	}
	name := dc.GetHeaderStyle().SelectFittingText(row.W, names...)
	if name == "" {
		name = dc.GetHeaderStyle().ElideText(names[len(names)-1], row.W)
	}
	c.DrawLabel(row, name, dc.GetHeaderStyle())
	mainPanel.drawInBounds(dc, c, r)
	if stopError := dc.Run.GetStopError(); stopError != nil && stopError.IsFailure {
		style := dc.GetSmallStyle().WithMedium().WithColor(dc.Background).AlignCenter()
		longText := i18n.Sprintf("diverged at step %s", i18n.FormatInt(dc.Run.GetStep()))
		text := style.SelectFittingText(r.W-20, longText, i18n.Translate("diverged"))
		errorBadge := render.NewCenteredRect(r.At(0.5, 1).Shift(0, -16), style.MeasureText(text)+20, 26)
		c.FillRect(errorBadge, 13, dc.Inhibition)
		c.DrawLabel(errorBadge, text, style)
	}
}

func newComparisonChartPanel(contexts []*DrawContext, metric run.MetricDefinition) Panel {
	return Panel{ID: metric.Key, Name: metric.Label, Help: metric.Help, DrawContent: func(_ *DrawContext, c *render.Canvas, r render.Rect) {
		series := make([][]render.Point, len(contexts))
		xAxis := NewTimeAxis(contexts[0].Run)
		var maxY, minY, maxStep float64
		for i, dc := range contexts {
			series[i] = dc.GetMetricSeries(metric.Key)
			maxY = max(maxY, FindMaxY(series[i]))
			maxStep = max(maxStep, float64(dc.Run.GetStep()))
			for _, v := range series[i] {
				if v.Y < minY {
					minY = v.Y
				}
			}
			if runAxis := NewTimeAxis(dc.Run); runAxis.Max > xAxis.Max {
				xAxis = runAxis
			}
		}
		yAxis := chart.NewAxis(0, chart.RoundUpLimit(maxY))
		if minY < 0 {
			limit := chart.RoundUpLimit(max(maxY, -minY))
			yAxis = chart.NewAxis(-limit, limit)
		} else if maxY > 1000*max(1, series[0][0].Y) { // a diverging run would flatten the others on a linear axis
			yAxis = chart.Axis{Min: 0.1, Max: math.Pow(10, math.Ceil(math.Log10(maxY))), IsLogarithmic: true}
			yAxis.Ticks = []float64{1, yAxis.Max}
		}
		r.CutRight(16)
		plot := chart.DrawAxes(c, r, xAxis, yAxis)
		var endLabels []chart.EndLabel
		for i, values := range series {
			// Extend the final value of a converged run to maxStep.
			if stopError := contexts[i].Run.GetStopError(); stopError != nil && !stopError.IsFailure {
				values = append(values, render.NewPoint(maxStep, values[len(values)-1].Y))
			}
			plot.DrawLine(values, 2, c.GetSeriesColor(i))
			endLabels = append(endLabels, chart.EndLabel{Value: values[len(values)-1], Text: GetRunLetter(i), Color: c.GetSeriesColor(i)})
		}
		plot.DrawEndLabels(endLabels)
	}}
}
