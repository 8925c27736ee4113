package experiment

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
)

// MaxRunCount is the largest number of runs in a comparison.
const MaxRunCount = 4

// Experiment is 1 to MaxRunCount runs and their presentation.
type Experiment struct {
	Runs []run.Spec
	Presentation
}

// Presentation holds the title, panels, captions and lesson metadata of an experiment.
type Presentation struct {
	Title    string    // replaces the scene's title if not empty
	PanelIDs []string  // nil for the scene's default panels
	Captions []Caption // sorted by Step
	Lesson   Lesson
}

// Lesson is the metadata of a lesson. It is zero in other experiments.
type Lesson struct {
	Question       string      `toml:"question"` // shown at step 0
	Exercise       string      `toml:"try"`      // shown at the end
	ControlKeys    []string    `toml:"controls"` // keys of the settings offered; nil for all
	Assertions     []Assertion `toml:"claims"`   // must be true at the end
	StepsPerSecond *float64    `toml:"speed"`    // 0 for phase by phase; nil for the scene's default
	// IsBuiltin marks an embedded lesson, whose captions are verified only for its unmodified runs.
	IsBuiltin bool `toml:"-"`
}

// Caption is a text shown from Step until the next caption. An empty Text hides the previous caption.
type Caption struct {
	Step       int         `toml:"step"`
	Text       string      `toml:"text"`
	Assertions []Assertion `toml:"claims"` // must be true at Step
}

// NewSingleRun returns an experiment of one run without actions.
func NewSingleRun(s settings.Values) Experiment { return Experiment{Runs: []run.Spec{{Settings: s}}} }

// ListCaptions returns Captions, preceded by the lesson's question as the caption of step 0.
func (p Presentation) ListCaptions() []Caption {
	if p.Lesson.Question == "" {
		return p.Captions
	}
	return append([]Caption{{Text: p.Lesson.Question}}, p.Captions...)
}

// GetCaptionAt returns the last caption that starts at or before step.
func (p Presentation) GetCaptionAt(step int) (current Caption) {
	for _, caption := range p.ListCaptions() {
		if caption.Step <= step {
			current = caption
		}
	}
	return current
}

// TruncateCaptions returns p after a user action at step. A built-in lesson loses its assertions and its captions from step on,
// because they may no longer be true. Other experiments are unchanged.
func (p Presentation) TruncateCaptions(step int) Presentation {
	if p.Lesson.IsBuiltin {
		p.Captions = slices.DeleteFunc(slices.Clone(p.Captions), func(c Caption) bool { return c.Step > step })
		p.Lesson.Assertions = nil
		if p.GetCaptionAt(step).Text != "" {
			p.Captions = append(p.Captions, Caption{Step: step})
		}
	}
	return p
}

// IsUnmodified reports whether p is a built-in lesson to which no user action was applied.
func (p Presentation) IsUnmodified() bool { return p.Lesson.IsBuiltin && p.Lesson.Assertions != nil }

// CreateVariants returns e with one copy of its first run for each of values of the setting key.
func (e Experiment) CreateVariants(key string, values []settings.Value) (Experiment, error) {
	if len(values) < 2 || len(values) > MaxRunCount {
		return e, i18n.Errorf("a comparison takes 2 to %d values of %s, and has %d", MaxRunCount, key, len(values))
	}
	base := e.Runs[0]
	e.Runs, e.Lesson.Assertions = nil, nil
	for _, v := range values {
		spec, err := base.CreateVariant(key, v)
		if err != nil {
			return e, err
		}
		e.Runs = append(e.Runs, spec)
	}
	return e, nil
}
