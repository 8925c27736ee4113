// Package run makes a run a value: settings, data and the user's actions, which replay to the same weights. It defines the
// Model that scenes implement.
package run

import (
	"math"
	"reflect"

	"selforg/internal/i18n"
	"selforg/internal/settings"
)

// Model is a network with its sampler, implemented by a pointer to a struct that usually embeds BaseModel. It is deterministic: it
// reads no clock, and draws random numbers only from the streams of its settings. Only ApplySettings, ApplyAction and
// TrainStep modify it.
type Model interface {
	// ApplySettings reads the settings that can change during a run. It is called before the first step and after each change.
	ApplySettings(s settings.Values)
	// ApplyAction applies a user action. If it returns an error, the model is unchanged.
	ApplyAction(a Action) error
	// TrainStep trains one step. If it returns an error, usually a *StopError, the run restores the state before the step.
	TrainStep(step StepContext) error
	// ListPhases returns the phases of the last step if it was traced, and nil otherwise.
	ListPhases() []Phase

	GetStepNoun() StepNoun
	// GetEpochLength returns the number of steps in one pass over the data.
	GetEpochLength() int
	// EstimateSizeBytes estimates the memory that a clone retains. It bounds the number of checkpoints.
	EstimateSizeBytes() int
}

// StateDetacher is a Model that modifies slices, maps or pointer targets in place.
type StateDetacher interface {
	// DetachState is called on a shallow copy of the model, and replaces each such reference with a copy.
	DetachState()
}

// CloneModel returns a copy of model that can be trained independently.
func CloneModel(model Model) Model {
	original := reflect.ValueOf(model).Elem()
	shallowCopy := reflect.New(original.Type())
	shallowCopy.Elem().Set(original)
	clone := shallowCopy.Interface().(Model)
	if detacher, ok := clone.(StateDetacher); ok {
		detacher.DetachState()
	}
	return clone
}

// DataExporter is a Model whose actions add samples, such as interactively drawn patterns.
type DataExporter interface {
	// ExportData returns s with those samples in its table, so that a restart retains them.
	ExportData(s settings.Values) settings.Values
}

// StepContext holds the arguments of one training step.
type StepContext struct {
	settings.ScheduleProgress
	StepIndex int // from 0
	// TraceEnabled requests the intermediate values of the step. It never changes the result.
	TraceEnabled bool
	// Headless reports that the run is never drawn, so the model can skip the histories that only panels read.
	Headless bool
}

// Phase is one part of a step in slow motion. A name can repeat, as in MAXNET's iterations.
type Phase struct {
	Name    string
	Seconds float64
}

// NewUniformPhases returns a phase of one second for each of names.
func NewUniformPhases(names ...string) []Phase {
	phases := make([]Phase, len(names))
	for i, name := range names {
		phases[i] = Phase{name, 1}
	}
	return phases
}

// StepNoun is what a scene calls one step in the window.
type StepNoun struct{ Singular, Plural string }

// SampleNoun is the StepNoun of online learning.
var SampleNoun = StepNoun{"sample", "samples"}

// StopError is the reason why a run cannot continue.
type StopError struct {
	Reason string // translated; gives the cause and the remedy
	// IsFailure is true for divergence, and false for convergence or an empty dataset.
	IsFailure bool
}

func (e *StopError) Error() string { return e.Reason }

// HasDiverged reports whether any of weights is NaN or exceeds 1e6 × max(1, maxAbsInput) in magnitude.
func HasDiverged(weights []float64, maxAbsInput float64) bool {
	limit := 1e6 * max(1, maxAbsInput)
	for _, w := range weights {
		if !(math.Abs(w) <= limit) {
			return true
		}
	}
	return false
}

// MaxWeightCount bounds the size of a network, so that it fits in memory with its checkpoints.
const MaxWeightCount = 50_000_000

// ValidateNetworkSize returns an error if unitCount × dimension exceeds MaxWeightCount.
func ValidateNetworkSize(unitCount, dimension int) error {
	if unitCount*dimension > MaxWeightCount {
		return i18n.Errorf("%d units with %d inputs each are more than the limit of %d million weights: use fewer units or columns",
			unitCount, dimension, MaxWeightCount/1_000_000)
	}
	return nil
}
