package app

import (
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/dataset/builtin"
	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// drawDataPicker draws a thumbnail button for each featured dataset of definition.
func (a *App) drawDataPicker(remaining *render.Rect, definition *settings.Definition) {
	const columnCount, gap = 5, 6
	u, c, settingValues := &a.ui, a.ui.Canvas, a.getDocument().GetSelectedSettings()
	tileNames := slices.Clone(definition.FeaturedDatasets)
	if settingValues.GetTable().GetDimension() == 2 && len(a.pointerState.Tools) > 2 {
		tileNames = append(tileNames, "draw")
	}
	tileNames = append(tileNames, "file")
	rowCount, tilePitch := (len(tileNames)+columnCount-1)/columnCount, (remaining.W+gap)/columnCount
	remaining.CutTop(2)
	gridBounds := remaining.CutTop(float64(rowCount)*tilePitch - gap)
	for i, name := range tileNames {
		tileBounds := gridBounds.GetCell(i, columnCount, rowCount, gap, gap)
		tooltip, caption := i18n.Translate(definition.FindOption(name).Label), ""
		onClick := func() { a.changeSetting(settings.Dataset.Key, settings.NewChoiceValue(name)) }
		switch name {
		case "draw":
			tooltip = i18n.Translate("Start with an empty sheet and spray your own points.")
			caption, onClick = i18n.Translate("Draw"), a.startEmptyDataset
		case "file":
			tooltip = i18n.Translate("Learn from a table or a picture of yours. You can also drop it on the window.")
			caption, onClick = i18n.Translate("File"), a.showDataFileDialog
		}
		state, fillColor, markColor := u.RegisterControl("data/"+name, tileBounds, tooltip), c.Background, c.Muted
		if state.IsHovered {
			fillColor = c.Panel
		}
		c.DrawCard(tileBounds, 7, fillColor)
		if name == settingValues.Get(settings.Dataset) {
			c.StrokeRect(tileBounds, 7, 2, c.Weights)
			markColor = c.Weights
		}
		if caption != "" {
			u.Canvas.DrawLabel(tileBounds, caption, u.GetSmallStyle().WithMedium().AlignCenter())
		} else {
			a.drawDatasetThumbnail(tileBounds.Inset(6, 6), name, markColor)
		}
		if state.WasClicked {
			onClick()
		}
	}
	table := settingValues.GetTable()
	sizeText := i18n.Sprintf(" · %s × %s", i18n.FormatInt(len(table.Rows)), i18n.FormatInt(table.GetDimension()))
	style := u.GetSmallStyle()
	title := style.ElideText(builtin.GetLocalizedTitle(table), remaining.W-style.MeasureText(sizeText))
	u.Canvas.DrawLabel(remaining.CutTop(24), title+sizeText, style)
}

// drawDatasetThumbnail draws the built-in dataset name into r: as bit rows, as one image, or as a scatter plot of two columns.
func (a *App) drawDatasetThumbnail(r render.Rect, name string, markColor render.Color) {
	const maxPointCount, maxBitCount = 170, 4
	table := a.thumbnailTables[name]
	if table == nil {
		generator, _ := builtin.FindDefinition(name)
		randomStream := a.getDocument().Scene.GetDefaultSettings().NewRandomStream(settings.StreamData)
		table = generator.CreateTable(maxPointCount, randomStream.NewGenerator())
		a.thumbnailTables[name] = table
	}
	c, rows := a.ui.Canvas, dataset.SubsampleRows(table.Rows, maxPointCount)
	if dimension := table.GetDimension(); dimension <= maxBitCount && table.IsBinary() {
		bits := slices.Concat(table.Rows[:min(maxBitCount, len(table.Rows))]...)
		gridBounds := r.FitAspect(float64(dimension*dimension) / float64(len(bits)))
		for i, bit := range bits {
			c.FillRect(gridBounds.GetCell(i, dimension, len(bits)/dimension, 1, 1), 1, c.Inactive.MixWith(markColor, bit))
		}
		return
	}
	if table.ImageWidth > 0 || table.IsBinary() {
		pattern := table.Rows[len(table.Rows)/8]
		maxIntensity := max(1, slices.Max(pattern))
		pixelGrid := sceneview.NewPixelGrid(table, r, render.NewPoint(0.5, 0.5))
		pixelGrid.DrawColors(c, func(i int) render.Color { return c.Inactive.MixWith(markColor, pattern[i]/maxIntensity) })
		return
	}
	bounds, yColumn := dataset.ComputeColumnStatistics(rows, table.GetDimension()), min(table.GetDimension()-1, 2)
	width, height := max(bounds.Max[0]-bounds.Min[0], 1e-9), max(bounds.Max[yColumn]-bounds.Min[yColumn], 1e-9)
	if table.IsSynthetic {
		r = r.FitAspect(width / height)
	}
	radius := render.ClampValue(8/float64(len(rows))+0.75, 0.75, 2)
	for _, row := range rows {
		c.FillCircle(r.At((row[0]-bounds.Min[0])/width, (bounds.Max[yColumn]-row[yColumn])/height), radius, markColor)
	}
}

func (a *App) startEmptyDataset() {
	if err := a.getDocument().UseTable(dataset.NewEmptyDrawing(), settings.Auto); err != nil {
		a.showError(err)
		return
	}
	a.tool = sceneview.ToolSpray
	a.getDocument().View.InferenceMode = false
}
