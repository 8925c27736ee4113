// Package sceneview declares scenes and draws what they share: title, legend, panel layout, formula bar and common plots.
// Coordinates are in view units, in which the minimum font size is 15. The slide layout is the same drawing enlarged, with fewer panels.
package sceneview

import (
	"slices"
	"strings"

	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
)

// Scene declares a network together with its panels and annotations.
type Scene struct {
	run.Definition
	Name     string // in the scene switcher
	Summary  string // one line
	Category string // group in the scene menu; set by NewCategory
	// Keywords are further terms under which the search finds the scene, in any language. They are not translated.
	Keywords []string

	// GetDefaultSpeed returns the initial playback speed in steps per second, or PhaseByPhaseSpeed.
	GetDefaultSpeed   func(settings.Values) float64
	RecordingDefaults RecordingDefaults
	// IsTrainable reports whether the Train / Test switch applies; nil means always.
	IsTrainable func(settings.Values) bool

	Panels []Panel
	// GetDefaultPanels returns the IDs of the default panels: the main panel, then the others in decreasing priority. Panels that
	// do not fit are omitted.
	GetDefaultPanels func(s settings.Values, isSlide bool) []string
	// DiagramPanelIDs lists the panels of the wiring view; nil if the scene has no network diagram.
	DiagramPanelIDs []string
	// BuildAnnotations returns the title, status and formulas of a frame.
	BuildAnnotations func(dc *DrawContext) Annotations
	// Symbols explains, by letter, the symbols of the formulas that are neither common (see FindSymbol) nor a setting's Symbol.
	Symbols map[string]Symbol
	// Diagnoses lists the training faults that the window can name, in decreasing priority.
	Diagnoses []Diagnosis
}

// PhaseByPhaseSpeed is the speed value that animates each phase of a step.
const PhaseByPhaseSpeed = 0

// MaxAnimatedStepsPerSecond is the speed above which panels draw aggregates instead of single samples.
const MaxAnimatedStepsPerSecond = 4

// StaticImageSpeed is the speed value for a standalone image, such as the last frame of a recording. It counts as high speed, and
// hides the sample history.
const StaticImageSpeed = 1e9

// The pacing modes, which map the frames of a recording to steps.
const (
	PacingEven   = "even"
	PacingEarly  = "early" // more frames for the early steps, in which a map orders itself
	PacingPhases = "phases"
	// PacingPhasesFirst plays a few steps phase by phase and then accelerates to the end. It is a default only, not an option.
	PacingPhasesFirst = "phases-first"
)

// RecordingDefaults holds a scene's default recording options.
type RecordingDefaults struct {
	Pacing string
	// DurationSeconds is the playback time of the steps that are not played phase by phase; 0 selects 8 seconds.
	DurationSeconds float64
	// PhaseSteps lists, in ascending order from 1, the steps that PacingPhasesFirst plays phase by phase; nil selects 1, 2 and 3.
	PhaseSteps []int
	// SlowStepCount, with PacingEarly, is the number of initial steps that take a third of a default recording.
	SlowStepCount int
	// StepCount is the default number of steps with PacingPhases; 0 selects 3.
	StepCount int
}

// Panel is one plot or diagram of a scene.
type Panel struct {
	ID         string // for --panels and experiment files
	Name       string // label in the Views menu; also the header title unless HideHeader
	HideHeader bool   // the panel has no header, or draws one itself
	// Help is one sentence, shown when the user points at a header. It can be empty if ID is the key of a metric.
	Help string
	// IsOverlay marks an optional layer of another panel, which draws it if DrawContext.ShowsOverlay. An overlay has no DrawContent.
	IsOverlay bool
	// IsVisible reports whether the panel applies to the given settings; nil means always.
	IsVisible func(settings.Values) bool

	// MinSize is the size that DrawContent requires; the zero value selects the default for a chart. In smaller bounds the whole
	// panel is scaled down.
	MinSize render.Point
	// AspectRatio is the preferred width divided by height as the main panel, or 0 for any. On a slide, a main panel with
	// a ratio of at most 1.5 takes the full height, and the text and small side panels form a column.
	AspectRatio float64
	// CompactPanel, if not nil, replaces a main panel that is too large for side-by-side comparison.
	CompactPanel *Panel

	// GetLegendEntries returns the legend entries. Their count must be constant during a run.
	GetLegendEntries func(dc *DrawContext) []LegendEntry
	// GetHeaderText returns alternatives for the text at the right of the header, longest first. The first that fits is drawn.
	GetHeaderText func(dc *DrawContext) []render.Formula
	// DrawContent draws inside r. Its output must depend only on dc.
	DrawContent func(dc *DrawContext, c *render.Canvas, r render.Rect)
}

// WithCondition returns a copy of p that is visible only if isEnabled also returns true.
func (p Panel) WithCondition(isEnabled func(settings.Values) bool) Panel {
	isVisible := p.IsVisible
	p.IsVisible = func(s settings.Values) bool { return isEnabled(s) && (isVisible == nil || isVisible(s)) }
	return p
}

// Annotations is the text around the panels in one frame.
type Annotations struct {
	Title  string
	Status string // top right; empty for the step counter

	PhaseNames   []string       // distinct names of the step's phases
	LearningRule render.Formula // displayed without PhaseFormula at high speed
	PhaseFormula render.Formula // formula of the current phase; empty selects LearningRule
	// SubstitutedFormulas are alternatives for PhaseFormula with this step's values substituted, longest first. The first that
	// fits is drawn.
	SubstitutedFormulas []render.Formula
	// HasUnscaledValues marks SubstitutedFormulas whose values are in the data's units, or independent of the data.
	HasUnscaledValues bool
	// SummaryValues are slowly changing values, displayed beside LearningRule.
	SummaryValues render.Formula
}

// UseFixedPanels returns a Scene.GetDefaultPanels function that ignores the settings.
func UseFixedPanels(windowIDs, slideIDs []string) func(settings.Values, bool) []string {
	return func(_ settings.Values, isSlide bool) []string {
		if isSlide {
			return slideIDs
		}
		return windowIDs
	}
}

// ListVisiblePanels returns the panels that apply to the given settings.
func (s *Scene) ListVisiblePanels(settingValues settings.Values) []Panel {
	return slices.DeleteFunc(slices.Clone(s.Panels), func(p Panel) bool { return p.IsVisible != nil && !p.IsVisible(settingValues) })
}

// ValidatePanelIDs returns an error if one of ids is not the ID of a visible panel.
func (s *Scene) ValidatePanelIDs(settingValues settings.Values, ids []string) error {
	var validIDs []string
	for _, panel := range s.ListVisiblePanels(settingValues) {
		validIDs = append(validIDs, panel.ID)
	}
	for _, id := range ids {
		if !slices.Contains(validIDs, id) {
			return i18n.Errorf("%s has no panel %q here; its panels are %s", s.ID, id, strings.Join(validIDs, ", "))
		}
	}
	return nil
}

func (s *Scene) resolvePanelIDs(settingValues settings.Values, ids []string) (panels, overlays []Panel) {
	visiblePanels := s.ListVisiblePanels(settingValues)
	for _, id := range ids {
		if i := slices.IndexFunc(visiblePanels, func(p Panel) bool { return p.ID == id }); i >= 0 && visiblePanels[i].IsOverlay {
			overlays = append(overlays, visiblePanels[i])
		} else if i >= 0 {
			panels = append(panels, visiblePanels[i])
		}
	}
	return panels, overlays
}

// UseFixedSpeed returns a Scene.GetDefaultSpeed function that always returns stepsPerSecond.
func UseFixedSpeed(stepsPerSecond float64) func(settings.Values) float64 {
	return func(settings.Values) float64 { return stepsPerSecond }
}

// getMainPanelID returns the ID of the first non-overlay panel in panelIDs, or else that of the default main panel.
func (s *Scene) getMainPanelID(settingValues settings.Values, panelIDs []string) string {
	panels, _ := s.resolvePanelIDs(settingValues, slices.Concat(panelIDs, s.GetDefaultPanels(settingValues, true)))
	return panels[0].ID
}

// SelectMainPanelIDs returns the IDs of the main panel and the overlays in panelIDs. A nil panelIDs selects the slide defaults.
func (s *Scene) SelectMainPanelIDs(settingValues settings.Values, panelIDs []string) []string {
	if panelIDs == nil {
		panelIDs = s.GetDefaultPanels(settingValues, true)
	}
	selectedIDs := []string{s.getMainPanelID(settingValues, panelIDs)}
	_, overlays := s.resolvePanelIDs(settingValues, panelIDs)
	for _, overlay := range overlays {
		selectedIDs = append(selectedIDs, overlay.ID)
	}
	return selectedIDs
}

// SelectSlidePanelIDs returns the first three panels and all overlays in panelIDs.
func (s *Scene) SelectSlidePanelIDs(settingValues settings.Values, panelIDs []string) (selectedIDs []string) {
	panels, overlays := s.resolvePanelIDs(settingValues, panelIDs)
	for _, panel := range slices.Concat(panels[:min(len(panels), 3)], overlays) {
		selectedIDs = append(selectedIDs, panel.ID)
	}
	return selectedIDs
}
