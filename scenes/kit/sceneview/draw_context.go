package sceneview

import (
	"slices"

	"selforg/internal/run"
	"selforg/render"
	"selforg/render/chart"
)

// View holds the display options of an experiment. It never affects a run.
type View struct {
	IsSlide           bool    // selects the slide layout: fewer panels and no hints
	StepsPerSecond    float64 // 0 when paused or playing phase by phase
	CompactFormulaBar bool    // every frame is high-speed, so the formula bar needs only one line

	HideTitle, HideCaptions, HideFormulaBar bool
	// ChangeNoticeSteps is the number of steps for which a setting change is announced.
	ChangeNoticeSteps float64
	// PendingStepFraction is the fraction of the last step's change that is not displayed yet. A recording that takes less
	// than one step per frame sets it, so that panels can interpolate from the weights before the step.
	PendingStepFraction float64
	// RecordingSeconds is the playback time that remains in a recording, and 0 elsewhere. Motion that depends on it therefore
	// stops during caption pauses and ends in the pose of the static image.
	RecordingSeconds float64

	// InferenceMode displays the network's output for QueryInput instead of the last training step.
	InferenceMode bool
	// QueryInput is the input that the user pointed at, drew or typed, in data units. It may be nil.
	QueryInput []float64
	// DraggedSettingKey is the key of the setting whose slider is being dragged.
	DraggedSettingKey string
	// HoveredUnitNumber is the 1-based unit under the pointer, which every panel highlights; 0 for none.
	HoveredUnitNumber int
	Camera            Camera
	Tool              Tool
	ToolClassNumber   int // 1-based class of the points that Tool adds; 0 for none
}

// DrawContext holds all inputs for drawing one frame of one run.
type DrawContext struct {
	View
	*render.Theme
	Run *run.Run
	// PhaseIndex indexes the model's phases, or is −1 if there are none.
	// At high speed it is the last phase, with PhaseFraction 1.
	PhaseIndex    int
	PhaseFraction float64
	// IsCompared reports whether the run is drawn beside others, in which case only its main panel is displayed.
	IsCompared bool

	scene     *Scene
	panelHelp string // of the panel that is being drawn
	overlays  []Panel
	panels    []Panel
	phases    []run.Phase
	pointer   *PointerState
}

func newDrawContext(r *run.Run, position run.Position, view View, theme *render.Theme, pointer *PointerState) *DrawContext {
	dc := &DrawContext{
		View:          view,
		Theme:         theme,
		Run:           r,
		PhaseIndex:    position.Phase,
		PhaseFraction: position.Fraction,
		phases:        r.GetModel().ListPhases(),
		pointer:       pointer,
	}
	if dc.PhaseIndex >= len(dc.phases) || dc.IsHighSpeed() || dc.InferenceMode || r.GetStep() < position.Step {
		dc.PhaseIndex, dc.PhaseFraction = len(dc.phases)-1, 1
	}
	if len(dc.QueryInput) != r.GetSettings().GetTable().GetDimension() {
		dc.QueryInput = nil
	}
	return dc
}

// IsHighSpeed reports whether StepsPerSecond exceeds MaxAnimatedStepsPerSecond. Panels must then draw nothing that changes with every step.
func (dc *DrawContext) IsHighSpeed() bool { return dc.StepsPerSecond > MaxAnimatedStepsPerSecond }

// ShowsAggregates reports whether panels draw histories and averages instead of single samples: IsHighSpeed and not InferenceMode.
func (dc *DrawContext) ShowsAggregates() bool { return dc.IsHighSpeed() && !dc.InferenceMode }

// ShowsStepTrace reports whether panels draw the trace of the last step: its sample, winner and intermediate values.
func (dc *DrawContext) ShowsStepTrace() bool {
	return !dc.IsHighSpeed() && !dc.InferenceMode && dc.PhaseIndex >= 0
}

// GetPhaseName returns the name of the current phase, or "" unless ShowsStepTrace.
func (dc *DrawContext) GetPhaseName() string {
	if !dc.ShowsStepTrace() {
		return ""
	}
	return dc.phases[dc.PhaseIndex].Name
}

// GetEasedProgress returns the eased progress of the current phase. It reaches 1 at PhaseFraction 0.7, so each phase ends with a pause.
func (dc *DrawContext) GetEasedProgress() float64 { return render.ApplyEasing(dc.PhaseFraction / 0.7) }

// GetPhaseProgress returns 0 before the first phase with the given name, GetEasedProgress during it, and 1 after it or if no
// phase has that name.
func (dc *DrawContext) GetPhaseProgress(name string) float64 {
	for i, phase := range dc.phases {
		switch {
		case phase.Name != name:
		case i > dc.PhaseIndex:
			return 0
		case i == dc.PhaseIndex:
			return dc.GetEasedProgress()
		default:
			return 1
		}
	}
	return 1
}

// ShowsOverlay reports whether the overlay panel with the given id is enabled.
func (dc *DrawContext) ShowsOverlay(id string) bool {
	return slices.ContainsFunc(dc.overlays, func(p Panel) bool { return p.ID == id })
}

// SelectsPanel reports whether the panel with the given id is selected for display. The layout can still omit a default panel.
func (dc *DrawContext) SelectsPanel(id string) bool {
	return !dc.IsCompared && slices.ContainsFunc(dc.panels, func(p Panel) bool { return p.ID == id })
}

// IsInteractive reports whether panels draw hints and buttons.
func (dc *DrawContext) IsInteractive() bool { return dc.pointer != nil && !dc.IsSlide }

// GetSmallStyle returns the style of secondary text, which has the minimum font size.
func (dc *DrawContext) GetSmallStyle() render.TextStyle {
	return render.TextStyle{Size: chart.TextSize, Color: dc.Muted}
}

// GetHeaderStyle returns the style of a panel's title.
func (dc *DrawContext) GetHeaderStyle() render.TextStyle {
	return render.TextStyle{Size: 16, Color: dc.Foreground, Weight: render.WeightBold}
}

// HeaderHeight is the height of a panel's header row.
const HeaderHeight = 26

// DrawHeader cuts a header row from the top of r. It draws title at the left and the first of notes that fits at the right.
// Pointing at the row shows Panel.Help.
func (dc *DrawContext) DrawHeader(c *render.Canvas, r *render.Rect, title string, notes ...render.Formula) {
	row := r.CutTop(HeaderHeight)
	row.H = 20
	dc.ExplainArea(c, row, dc.panelHelp)
	titleWidth := c.DrawLabel(row, title, dc.GetHeaderStyle())
	c.DrawFormula(row.At(1, 0.5), SelectFittingFormula(dc.GetSmallStyle(), row.W-titleWidth-12, notes...), dc.GetSmallStyle().AlignRight())
}
