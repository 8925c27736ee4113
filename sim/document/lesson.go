package document

import (
	"slices"

	"selforg/internal/experiment"
	"selforg/internal/settings"
	"selforg/scenes/kit/sceneview"
)

// PlaylistPosition is the entry of a playlist that a document shows.
type PlaylistPosition struct {
	Playlist *experiment.Playlist // nil if the document belongs to no playlist
	Index    int
}

// FindLessonID returns the ID of the entry at offset from p.Index, and whether that entry exists.
func (p PlaylistPosition) FindLessonID(offset int) (id string, ok bool) {
	index := p.Index + offset
	if p.Playlist == nil || index < 0 || index >= len(p.Playlist.LessonIDs) {
		return "", false
	}
	return p.Playlist.LessonIDs[index], true
}

// listStops returns, in ascending order, the steps at which playback pauses: those with a caption,
// and the end step of a built-in lesson that the user has modified.
func (d *Document) listStops() (steps []int) {
	for _, caption := range d.Player.Captions {
		if caption.Text != "" {
			steps = append(steps, caption.Step)
		}
	}
	if d.Player.Lesson.IsBuiltin && !d.Player.IsUnmodified() {
		steps = append(steps, d.Player.GetEndStep())
		slices.Sort(steps)
	}
	return steps
}

// findNextStop returns the first stop after the current step, or settings.MaxStepCount if there is none.
func (d *Document) findNextStop() int {
	for _, step := range d.listStops() {
		if step > d.GetPosition().Step {
			return step
		}
	}
	return settings.MaxStepCount
}

// GoToNextStop plays to the next stop, or jumps to it if already playing. Without a further stop it plays one phase.
func (d *Document) GoToNextStop() {
	stop := d.findNextStop()
	switch {
	case stop == settings.MaxStepCount || d.StepsPerSecond == sceneview.PhaseByPhaseSpeed && stop-d.GetPosition().Step <= 1:
		d.PlayNextPhase()
	case d.IsRunning():
		d.GoToStep(stop)
	default:
		d.togglePlayback()
	}
}

// GoToPreviousStop pauses at the previous stop, or at step 0. Inside a step, or without stops, it goes back one phase.
func (d *Document) GoToPreviousStop() {
	stops := d.listStops()
	if len(stops) == 0 || d.Player.IsMidStep() {
		d.GoToPreviousPhase()
		return
	}
	step := 0
	for _, stop := range stops {
		if stop < d.GetPosition().Step {
			step = stop
		}
	}
	d.GoToStep(step)
}

// IsLessonFinished reports whether the last stop has been played completely, or a run has stopped.
func (d *Document) IsLessonFinished() bool {
	if d.Player.GetStopError() != nil {
		return true
	}
	isInsideStop := d.Player.IsMidStep() && slices.Contains(d.listStops(), d.GetPosition().Step)
	return d.findNextStop() == settings.MaxStepCount && !d.IsSeeking() && !isInsideStop
}
