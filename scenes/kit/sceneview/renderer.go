package sceneview

import (
	"cmp"
	"math"
	"slices"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/render/chart"
)

// ExperimentRenderer draws an experiment at its current position.
type ExperimentRenderer struct {
	Scenes  Catalog
	Player  *experiment.Player
	View    View
	Pointer *PointerState // nil in recordings
	// SnapshotPlayers, if not nil, hold the same experiment at several steps. They are drawn side by side instead of Player.
	SnapshotPlayers []*experiment.Player
}

// slideZoom makes the smallest text 22 px on a slide of 1280×720.
const slideZoom = 22.0 / chart.TextSize

// ComputeZoom returns the canvas units per view unit for a view of size w × h.
func (v View) ComputeZoom(w, h float64) float64 {
	if v.IsSlide {
		return min(slideZoom*math.Sqrt(w*h/(1280*720)), w/650, h/490)
	}
	return min(max(1, min(w/1150, h/660)), w/650, h/490)
}

// DrawExperiment draws the experiment in r without clearing the background, and returns the IDs of the panels that it drew.
func (e ExperimentRenderer) DrawExperiment(c *render.Canvas, r render.Rect) []string {
	e.Pointer.beginFrame()
	defer e.Pointer.endFrame()
	zoom := e.View.ComputeZoom(r.W, r.H)
	c = c.WithClip(r).WithTransform(r.At(0, 0), zoom)
	r = render.Rect{W: r.W / zoom, H: r.H / zoom}

	frame := e.prepareFrame(c)
	var panelBounds []render.Rect
	switch {
	case !e.View.IsSlide:
		panelBounds = frame.drawBannerLayout(r.Inset(22, 14))
	case !frame.fitsColumnLayout():
		panelBounds = frame.drawBannerLayout(r.Inset(18, 10))
	case r.W/r.H >= minSideColumnAspectRatio:
		panelBounds = frame.drawSideColumnLayout(r.Inset(18, 14))
	default:
		panelBounds = frame.drawBottomColumnLayout(r.Inset(18, 14))
	}
	drawnIDs := frame.drawPanels(panelBounds)
	e.drawChangeNotice(frame.dc, c, panelBounds[0])
	frame.dc.drawExplanation(c, r)
	return drawnIDs
}

// InspectFrame returns the draw context and the selected panels of the first run, without drawing.
func (e ExperimentRenderer) InspectFrame(theme *render.Theme) (*DrawContext, []Panel) {
	dc := e.createDrawContexts(theme)[0]
	panels, _ := e.selectPanels(dc)
	return dc, panels
}

// frameContent is what a layout arranges in one frame. A layout draws the text, and returns the bounds of the panels that fit.
type frameContent struct {
	ExperimentRenderer
	c           *render.Canvas
	scene       *Scene
	contexts    []*DrawContext
	dc          *DrawContext // the first of contexts
	annotations Annotations
	panels      []Panel
	isOptional  bool // the layout may omit trailing panels
}

func (e ExperimentRenderer) prepareFrame(c *render.Canvas) *frameContent {
	f := &frameContent{ExperimentRenderer: e, c: c, contexts: e.createDrawContexts(c.Theme)}
	f.dc = f.contexts[0]
	f.scene = f.dc.scene
	f.panels, f.isOptional = e.selectPanels(f.dc)
	f.annotations = f.scene.BuildAnnotations(f.dc)
	if f.dc.IsCompared {
		f.annotations = e.mergeAnnotations(f.contexts, f.annotations)
		f.panels, f.isOptional = e.buildComparisonPanels(f.contexts), true
	}
	return f
}

func (f *frameContent) getTitle() string {
	return cmp.Or(i18n.Translate(f.Player.Title), f.annotations.Title)
}

func (f *frameContent) getStatus() string {
	return cmp.Or(f.annotations.Status, FormatStepCounter(f.dc.Run))
}

func (f *frameContent) showsFormula() bool {
	return !f.View.HideFormulaBar && f.annotations.LearningRule != ""
}

// drawPanels draws the first len(bounds) panels, and returns their IDs followed by those of the overlays.
func (f *frameContent) drawPanels(bounds []render.Rect) (drawnIDs []string) {
	c := f.c
	if f.Pointer != nil {
		c = c.WithTheme(c.EmphasizeColor(f.Pointer.explanation.markColor))
		for _, dc := range f.contexts {
			dc.Theme = c.Theme
		}
	}
	overlays := f.dc.overlays
	for i := range bounds {
		f.panels[i].drawInBounds(f.dc, c, bounds[i])
	}
	for _, panel := range slices.Concat(f.panels[:len(bounds)], overlays) {
		drawnIDs = append(drawnIDs, panel.ID)
	}
	return drawnIDs
}

// selectPanels returns the user's panels, or else the default panels. Only default panels are optional, meaning that the layout
// may omit them. It also sets dc.panels and dc.overlays.
func (e ExperimentRenderer) selectPanels(dc *DrawContext) (panels []Panel, isOptional bool) {
	settingValues := dc.Run.GetSettings()
	scene := e.Scenes.GetScene(settingValues)
	defaultPanels, defaultOverlays := scene.resolvePanelIDs(settingValues, scene.GetDefaultPanels(settingValues, e.View.IsSlide))
	panels, dc.overlays = scene.resolvePanelIDs(settingValues, e.Player.PanelIDs)
	if panels != nil {
		dc.panels = panels
		return panels, false
	}
	dc.panels, dc.overlays = defaultPanels, append(dc.overlays, defaultOverlays...)
	return defaultPanels, true
}

func (e ExperimentRenderer) createDrawContexts(theme *render.Theme) []*DrawContext {
	players := e.SnapshotPlayers
	if players == nil {
		players = []*experiment.Player{e.Player}
	}
	var contexts []*DrawContext
	for i := range e.Player.Runs {
		for _, player := range players {
			dc := newDrawContext(player.Runs[i], player.GetPosition(), e.View, theme, e.Pointer)
			dc.scene = e.Scenes.GetScene(dc.Run.GetSettings())
			contexts = append(contexts, dc)
		}
	}
	for _, dc := range contexts {
		dc.IsCompared = len(contexts) > 1
	}
	return contexts
}

func (p *Panel) drawInBounds(dc *DrawContext, c *render.Canvas, r render.Rect) {
	zoom := p.computeZoom(r)
	if !(zoom > 0.05) {
		return
	}
	c = c.WithClip(r.Inset(-6, -4)).WithTransform(r.At(0, 0), zoom)
	r = render.Rect{W: r.W / zoom, H: r.H / zoom}
	dc.panelHelp = dc.scene.GetPanelHelp(p)
	if !p.HideHeader {
		var notes []render.Formula
		if p.GetHeaderText != nil {
			notes = p.GetHeaderText(dc)
		}
		dc.DrawHeader(c, &r, i18n.Translate(p.Name), notes...)
	}
	p.DrawContent(dc, c, r)
}

// FormatStepCounter formats the current and final step of r: "sample 2,700 of 4,000".
func FormatStepCounter(r *run.Run) string {
	stepNoun := i18n.Translate(r.GetModel().GetStepNoun().Singular)
	if r.GetStep() > r.GetEndStep() {
		return i18n.Sprintf("%s %s", stepNoun, i18n.FormatInt(r.GetStep()))
	}
	return i18n.Sprintf("%s %s of %s", stepNoun, i18n.FormatInt(r.GetStep()), i18n.FormatInt(r.GetEndStep()))
}

// drawChangeNotice announces the latest setting change or reheat within View.ChangeNoticeSteps.
func (e ExperimentRenderer) drawChangeNotice(dc *DrawContext, c *render.Canvas, r render.Rect) {
	for _, action := range slices.Backward(dc.Run.ListAppliedActions()) {
		if float64(dc.Run.GetStep()-action.Step) >= e.View.ChangeNoticeSteps {
			return
		}
		text := DescribeAction(dc.Run.GetSettings(), action)
		if action.Key == "" && action.Kind != run.ActionReheat {
			continue
		}
		style := dc.GetSmallStyle().WithBold().WithColor(dc.Background).AlignCenter()
		badge := render.Rect{X: r.X, Y: r.Y, W: style.MeasureText(text) + 24, H: 28}
		c.FillRect(badge, 14, dc.Foreground)
		c.DrawLabel(badge, text, style)
		return
	}
}

// DescribeAction returns a short, translated description of an action.
func DescribeAction(settingValues settings.Values, a run.Action) string {
	if a.Key == "" {
		return i18n.Translate(a.Kind)
	}
	setting := settingValues.MustFindDefinition(a.Key)
	if a.Value == settings.Off && setting.Kind != settings.KindSwitch {
		return i18n.Sprintf("%s follows its schedule", setting.FormatTitle())
	}
	return i18n.Sprintf("%s → %s", setting.FormatTitle(), setting.FormatValue(a.Value))
}
