package app

import (
	"slices"
	"strconv"
	"strings"

	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
	"selforg/sim/widget"
)

func (a *App) drawSidebar(r render.Rect) {
	u, c := &a.ui, a.ui.Canvas
	c.FillRect(r, 0, c.Background)
	c.DrawHairline(r.At(0, 0), r.At(0, 1), 1, c.Border)
	a.draggedSettingKey = ""
	u.DrawScrollArea("sidebar", r, func(remaining *render.Rect) {
		*remaining = remaining.Inset(18, 0)
		remaining.CutTop(2)
		a.drawLesson(remaining)
		a.drawRunPicker(remaining)
		a.drawQueryField(remaining)
		// A lesson lists its primary controls; the others go under "More options".
		isOffered := func(definition *settings.Definition) bool {
			if controls := a.getDocument().Player.Lesson.ControlKeys; controls != nil {
				return slices.Contains(controls, definition.Key) && definition.Section != settings.SectionHidden
			}
			return definition.Section == settings.SectionPrimary || definition.Section == settings.SectionDefault
		}
		a.drawSettingGroups(remaining, isOffered)
		a.drawTools(remaining)
		a.drawSeed(remaining)
		label := i18n.Translate("More options")
		if a.showsAdvancedSettings {
			label = i18n.Translate("Fewer options")
		}
		if u.DrawButton("more", remaining.CutTop(widget.FieldHeight), label, widget.ButtonLink, "") {
			a.showsAdvancedSettings = !a.showsAdvancedSettings
		}
		if a.showsAdvancedSettings {
			a.drawSettingGroups(remaining, func(definition *settings.Definition) bool {
				return !isOffered(definition) && definition.Section != settings.SectionHidden
			})
		}
		remaining.CutTop(12)
	})
}

// drawSettingGroups draws the visible settings that satisfy isIncluded, under their group headings.
func (a *App) drawSettingGroups(remaining *render.Rect, isIncluded func(*settings.Definition) bool) {
	settingValues := a.getDocument().GetSelectedSettings()
	var groupNames []string
	groups := map[string][]*settings.Definition{}
	for _, definition := range settingValues.GetSchema().ListSettings() {
		if isIncluded(definition) && settingValues.IsVisible(definition) {
			if groups[definition.Group] == nil {
				groupNames = append(groupNames, definition.Group)
			}
			groups[definition.Group] = append(groups[definition.Group], definition)
		}
	}
	for _, name := range groupNames {
		heading := i18n.Translate(name)
		if !slices.ContainsFunc(groups[name], func(definition *settings.Definition) bool { return !definition.RestartsRun }) {
			heading = i18n.Sprintf("%s · restarts the run", heading)
		}
		a.ui.DrawHeading(remaining, heading)
		for _, definition := range groups[name] {
			a.drawSetting(remaining, definition)
		}
	}
}

func (a *App) drawSeed(remaining *render.Rect) {
	u, definition := &a.ui, a.getDocument().GetSelectedSettings().MustFindDefinition(settings.Seed.Key)
	remaining.CutTop(8)
	row, label := remaining.CutTop(widget.RowHeight), i18n.Translate("New seed")
	tooltip := i18n.Translate("Start over with other random numbers (N)")
	if u.DrawButton("new-seed", row.CutRight(u.MeasureButton(label)-20), label, widget.ButtonLink, tooltip) {
		a.restartWithNewSeed()
	}
	row.CutLeft(u.Canvas.DrawLabel(row, definition.FormatTitle(), u.GetTextStyle()) + 4)
	seedText := strconv.Itoa(a.getDocument().GetSelectedSettings().Get(settings.Seed))
	fieldWidth := min(row.W-8, max(44, u.GetTextStyle().WithBold().MeasureText(seedText)+20))
	a.drawValueField(definition, settings.Seed.Key, row.CutLeft(fieldWidth), seedText, seedText)
}

// restartWithNewSeed restarts the selected runs with seeds that no current run uses.
func (a *App) restartWithNewSeed() {
	getSeed := func(s settings.Values) int { return s.Get(settings.Seed) }
	runSettings := a.getDocument().Player.ListSettings()
	compareSeeds := func(x, y settings.Values) int { return getSeed(x) - getSeed(y) }
	seedOffset := getSeed(slices.MaxFunc(runSettings, compareSeeds)) - getSeed(slices.MinFunc(runSettings, compareSeeds)) + 1
	a.showError(a.getDocument().RestartRuns(func(s settings.Values) (settings.Values, error) {
		return s.WithSetting(settings.Seed, getSeed(s)+seedOffset)
	}))
}

// drawQueryField draws the text field for the query input in inference mode.
func (a *App) drawQueryField(remaining *render.Rect) {
	doc := a.getDocument()
	if !doc.View.InferenceMode {
		return
	}
	dimension := doc.GetSelectedSettings().GetTable().GetDimension()
	var texts []string
	for _, v := range doc.View.QueryInput {
		texts = append(texts, strconv.FormatFloat(v, 'g', 4, 64))
	}
	a.ui.DrawHeading(remaining, i18n.Translate("Input to test"))
	field := widget.TextField{
		Text: strings.Join(texts, ", "), Placeholder: i18n.FormatPlural(dimension, "number", "numbers"),
		Tooltip: i18n.Translate("One number per column, in the data's units."),
	}
	text, changed := a.ui.DrawTextField("query", remaining.CutTop(widget.FieldHeight), field)
	if !changed {
		return
	}
	queryInput, err := parseQueryInput(text, dimension)
	a.showError(err)
	if err == nil {
		doc.View.QueryInput = queryInput
	}
}

// parseQueryInput parses dimension numbers separated by commas or spaces, or a bit string such as "0110".
func parseQueryInput(text string, dimension int) ([]float64, error) {
	cells := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(", ;()，", r) })
	if len(cells) == 1 && dimension > 1 && strings.Trim(cells[0], "01") == "" {
		cells = strings.Split(cells[0], "")
	}
	limits := settings.Definition{Key: i18n.Translate("an input"), Min: -1e100, Max: 1e100}
	queryInput := make([]float64, len(cells))
	for k, cell := range cells {
		value, err := limits.ParseValue(cell)
		if err != nil {
			return nil, err
		}
		queryInput[k] = value.Number
	}
	return queryInput, run.Action{Kind: i18n.Translate("the input"), Coordinates: queryInput}.ValidateCoordinates(dimension)
}

var toolTexts = map[sceneview.Tool]struct{ label, tooltip string }{
	sceneview.ToolPointer: {"Touch", "Click to present a sample, drag a unit, drag the background to move the view, and scroll to zoom."},
	sceneview.ToolSpray:   {"Spray", "Drag to spray points into the data."},
	sceneview.ToolPen:     {"Point", "Click to add one point."},
	sceneview.ToolEraser:  {"Erase", "Drag to erase points."},
	sceneview.ToolDisable: {"Damage", "Click a unit to disable it, or to bring it back."},
}

// drawTools draws the selector of the pointer tools that the scene supports.
func (a *App) drawTools(remaining *render.Rect) {
	u, tools := &a.ui, a.pointerState.Tools
	if !slices.Contains(tools, a.tool) && (len(tools) > 0 || a.tool == sceneview.ToolDisable) {
		a.tool = sceneview.ToolPointer
	}
	if len(tools) > 1 {
		labels := make([]string, len(tools))
		for i, tool := range tools {
			labels[i] = i18n.Translate(toolTexts[tool].label)
		}
		remaining.CutTop(6)
		u.DrawChoice("tool", remaining.CutTop(widget.FieldHeight), labels, slices.Index(tools, a.tool),
			i18n.Translate(toolTexts[a.tool].tooltip), func(i int) { a.tool = tools[i] })
	}
	if len(tools) > 1 && (a.tool == sceneview.ToolSpray || a.tool == sceneview.ToolPen) {
		a.drawClassPicker(remaining.CutTop(widget.FieldHeight + 4))
	}
	hasMovedCamera := a.getDocument().View.Camera != sceneview.Camera{}
	if hasMovedCamera &&
		u.DrawButton("camera", remaining.CutTop(widget.RowHeight), i18n.Translate("Reset the view"), widget.ButtonLink, "") {
		a.getDocument().View.Camera = sceneview.Camera{}
	}
}

func (a *App) drawClassPicker(row render.Rect) {
	const classCount = 5
	u := &a.ui
	row.CutTop(4)
	u.Canvas.DrawLabel(row.CutLeft(60), i18n.Translate("Class"), u.GetTextStyle())
	for class := range classCount {
		cell := row.GetCell(class, classCount, 1, 4, 0)
		if u.RegisterControl("class/"+strconv.Itoa(class), cell, i18n.Translate("The class of the points you add.")).WasClicked {
			a.toolClassNumber = class + 1
		}
		if a.toolClassNumber == class+1 {
			u.Canvas.StrokeRect(cell, 6, 2, u.Canvas.Weights)
		}
		u.Canvas.DrawMarker(cell.GetCenter(), class, 5.5, u.Canvas.GetSeriesColor(class))
	}
}
