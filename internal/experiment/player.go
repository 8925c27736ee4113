package experiment

import (
	"context"
	"slices"
	"time"

	"selforg/internal/run"
	"selforg/internal/settings"
)

// Player seeks all runs of an experiment to the same position.
type Player struct {
	Runs []*run.Run
	Presentation

	position    run.Position
	strideSteps int // number of steps that take about 2 ms
}

// NewPlayer starts the runs of e at step 0.
func NewPlayer(e Experiment) (*Player, error) {
	p := &Player{Presentation: e.Presentation, position: run.NewPositionAfter(0)}
	for _, spec := range e.Runs {
		r, err := run.NewRun(spec)
		if err != nil {
			return nil, err
		}
		p.Runs = append(p.Runs, r)
	}
	return p, nil
}

// NewSingleRunPlayer returns a player for r, which must be at step 0.
func NewSingleRunPlayer(r *run.Run) *Player {
	return &Player{Runs: []*run.Run{r}, position: run.NewPositionAfter(0)}
}

// GetExperiment returns the experiment as a value, including the actions after the current position.
func (p *Player) GetExperiment() Experiment { return p.buildExperiment((*run.Run).GetSpec) }

// CreateRestartExperiment returns the experiment with the current settings and data, and no actions.
func (p *Player) CreateRestartExperiment() Experiment {
	e := p.buildExperiment((*run.Run).CreateRestartSpec)
	e.Presentation = e.TruncateCaptions(0)
	return e
}

func (p *Player) buildExperiment(getSpec func(*run.Run) run.Spec) Experiment {
	e := Experiment{Presentation: p.Presentation}
	for _, r := range p.Runs {
		e.Runs = append(e.Runs, getSpec(r))
	}
	return e
}

// ListSettings returns the current settings of each run.
func (p *Player) ListSettings() []settings.Values {
	settingValues := make([]settings.Values, len(p.Runs))
	for i, r := range p.Runs {
		settingValues[i] = r.GetSettings()
	}
	return settingValues
}

// GetPosition returns the current position.
func (p *Player) GetPosition() run.Position { return p.position }

// GetEndStep returns the largest end step of the runs.
func (p *Player) GetEndStep() int {
	return slices.MaxFunc(p.Runs, func(a, b *run.Run) int { return a.GetEndStep() - b.GetEndStep() }).GetEndStep()
}

// GetStopError returns the first run's error if every run has stopped, and nil otherwise.
func (p *Player) GetStopError() *run.StopError {
	if slices.ContainsFunc(p.Runs, func(r *run.Run) bool { return r.GetStopError() == nil }) {
		return nil
	}
	return p.Runs[0].GetStopError()
}

// SeekTo goes to target, or to the last step that any run reaches.
func (p *Player) SeekTo(target run.Position) {
	target.Step = max(0, min(target.Step, settings.MaxStepCount))
	reachedStep := 0
	for _, r := range p.Runs {
		r.SeekTo(target.Step)
		reachedStep = max(reachedStep, r.GetStep())
	}
	p.position = target
	if reachedStep < target.Step {
		p.position = run.NewPositionAfter(reachedStep)
	}
	if lastPhaseIndex := len(p.ListPhases()) - 1; p.position.Phase > lastPhaseIndex {
		if p.position.Phase != run.LastPhase || lastPhaseIndex < 0 {
			p.position.Fraction = 1
		}
		p.position.Phase = max(0, lastPhaseIndex)
	}
}

// SeekContext is like SeekTo, but checks ctx every few milliseconds and returns its error.
func (p *Player) SeekContext(ctx context.Context, target run.Position) error {
	return p.SeekWithProgress(ctx, target, nil)
}

// SeekWithProgress is like SeekContext, and passes the completed fraction of the steps to reportProgress if that is not nil.
func (p *Player) SeekWithProgress(ctx context.Context, target run.Position, reportProgress func(fraction float64)) error {
	const strideDuration = 2 * time.Millisecond
	for {
		checkpointStep, startTime := p.findNearestCheckpoint(target.Step), time.Now()
		if target.Step-checkpointStep <= p.strideSteps {
			p.SeekTo(target)
			return nil
		}
		p.SeekTo(run.NewPositionAfter(checkpointStep + p.strideSteps + 1))
		if p.GetStopError() != nil {
			return nil
		}
		if elapsed := time.Since(startTime); elapsed < strideDuration/2 {
			p.strideSteps = 2*p.strideSteps + 1
		} else if elapsed > 2*strideDuration {
			p.strideSteps /= 2
		}
		if reportProgress != nil {
			reportProgress(float64(p.position.Step) / float64(target.Step))
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
}

// findNearestCheckpoint returns the latest step, at most step, that all runs reach with almost no training.
func (p *Player) findNearestCheckpoint(step int) int {
	nearestStep := step
	for _, r := range p.Runs {
		if r.GetStopError() == nil || r.GetStep() > step {
			nearestStep = min(nearestStep, r.FindNearestCheckpoint(step))
		}
	}
	return nearestStep
}

// ListPhases returns the longest list of phases that a run has for the current step.
func (p *Player) ListPhases() []run.Phase {
	var longestPhases []run.Phase
	for _, r := range p.Runs {
		if phases := r.GetModel().ListPhases(); r.GetStep() == p.position.Step && len(phases) > len(longestPhases) {
			longestPhases = phases
		}
	}
	return longestPhases
}

// IsMidStep reports whether the position is before the end of its step's last phase.
func (p *Player) IsMidStep() bool {
	return p.position.Step > 0 && (p.position.Phase < len(p.ListPhases())-1 || p.position.Fraction < 1)
}

// GoToNextPhase goes to the beginning of the next phase, which may be the next step's first.
func (p *Player) GoToNextPhase() {
	if p.position.Phase < len(p.ListPhases())-1 {
		p.position.Phase, p.position.Fraction = p.position.Phase+1, 0
	} else {
		p.SeekTo(run.Position{Step: p.position.Step + 1})
	}
}

// GoToPreviousPhase goes to the end of the previous phase.
func (p *Player) GoToPreviousPhase() {
	if p.position.Phase > 0 {
		p.position.Phase, p.position.Fraction = p.position.Phase-1, 1
	} else {
		p.SeekTo(run.NewPositionAfter(p.position.Step - 1))
	}
}

// AdvanceAnimation advances the current phase by seconds, and returns the time that remains after its end.
func (p *Player) AdvanceAnimation(seconds float64) (remainingSeconds float64) {
	phases := p.ListPhases()
	if len(phases) == 0 {
		return seconds
	}
	phaseSeconds := phases[p.position.Phase].Seconds
	if neededSeconds := (1 - p.position.Fraction) * phaseSeconds; seconds >= neededSeconds {
		p.position.Fraction = 1
		return seconds - neededSeconds
	}
	p.position.Fraction += seconds / phaseSeconds
	return 0
}

// ApplyAction applies a to the runs that satisfy isTarget, or to all runs if isTarget is nil. If retrainsStep, a applies before
// the current step, which is trained again. It returns an error only if every such run rejects a.
func (p *Player) ApplyAction(a run.Action, retrainsStep bool, isTarget func(*run.Run) bool) error {
	position := p.position
	if !p.IsMidStep() {
		position = run.NewPositionAfter(position.Step)
	}
	defer func() { p.SeekTo(position) }()
	var lastError error
	isApplied := false
	for _, r := range p.Runs {
		if isTarget != nil && !isTarget(r) {
			continue
		}
		if retrainsStep && r.GetStep() == position.Step {
			r.SeekTo(max(0, position.Step-1))
		}
		if err := r.ApplyAction(a); err != nil {
			lastError = err
		} else {
			isApplied = true
		}
	}
	if isApplied {
		p.Presentation = p.TruncateCaptions(position.Step)
		return nil
	}
	return lastError
}
