package run

// Position is a point on an experiment's timeline: step Step, counted from 1, in a phase. Step 0 is the initial state.
type Position struct {
	Step     int
	Phase    int     // index into the step's phases; a larger value selects the last
	Fraction float64 // of that phase
}

// LastPhase is the Position.Phase that selects the last phase of a step.
const LastPhase = 1 << 30

// NewPositionAfter returns the position at which the given number of steps is complete.
func NewPositionAfter(stepCount int) Position { return Position{stepCount, LastPhase, 1} }
