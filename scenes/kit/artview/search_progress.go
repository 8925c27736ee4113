package artview

import (
	"selforg/internal/i18n"
	"selforg/internal/nets/art"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// SearchProgress is the animation position within a search. The zero value means that no search is displayed.
type SearchProgress struct {
	art.SearchTrace
	Phase             string
	PhaseProgress     float64 // eased progress of Phase, from 0 to 1
	StartedTrialCount int
}

// newCurrentProgress returns the position of dc within search, the last step's search. It requires dc.ShowsStepTrace.
func newCurrentProgress(dc *sceneview.DrawContext, search art.SearchTrace) SearchProgress {
	return SearchProgress{
		SearchTrace: search, Phase: dc.GetPhaseName(), PhaseProgress: dc.GetEasedProgress(),
		StartedTrialCount: min(len(search.Trials), (dc.PhaseIndex+phasesPerTrial-1)/phasesPerTrial),
	}
}

// newFinalProgress returns the position at the end of search.
func newFinalProgress(search art.SearchTrace) SearchProgress {
	phases := listSearchPhases(search)
	return SearchProgress{search, phases[len(phases)-1].Name, 1, len(search.Trials)}
}

// GetCurrentTrial returns the most recently started trial, or false if none has started.
func (p SearchProgress) GetCurrentTrial() (art.Trial, bool) {
	if p.StartedTrialCount == 0 {
		return art.Trial{Category: art.NoWinner}, false
	}
	return p.Trials[p.StartedTrialCount-1], true
}

// IsExhausted reports whether every candidate has been reset.
func (p SearchProgress) IsExhausted() bool {
	return p.Phase == PhaseSearch && p.StartedTrialCount == len(p.Trials)
}

// GetProgressInPhase returns PhaseProgress if phase is the current phase, and 0 otherwise.
func (p SearchProgress) GetProgressInPhase(phase string) float64 {
	if p.Phase == phase {
		return p.PhaseProgress
	}
	return 0
}

// GetInputProgress returns the fade-in progress of the input, from 0 to 1.
func (p SearchProgress) GetInputProgress() float64 {
	switch p.Phase {
	case "":
		return 0
	case PhasePresent:
		return p.PhaseProgress
	}
	return 1
}

// GetTopDownStrength returns the strength of the signal from F2 to F1, from 0 to 1.
func (p SearchProgress) GetTopDownStrength() float64 {
	switch {
	case p.Phase == PhaseResonate:
		return 1
	case p.Phase == PhaseSearch && p.StartedTrialCount > 0:
		return 1 - p.PhaseProgress
	}
	return p.GetProgressInPhase(PhaseCompare)
}

// ComputeGains returns G1, which is on while F2 is inactive, and G2, which is on while there is an input.
func (p SearchProgress) ComputeGains() (g1, g2 float64) {
	if p.IsZeroInput {
		return 0, 0
	}
	return p.GetInputProgress() * (1 - p.GetTopDownStrength()), p.GetInputProgress()
}

// CandidateStatus is the state of a unit within a search.
type CandidateStatus uint8

// The values of CandidateStatus.
const (
	StatusUntested CandidateStatus = iota
	StatusChosen
	StatusReset
	StatusResonating
)

// GetCandidateStatus returns the status of unit j and its trial number, from 1, or 0 if it is untested.
func (p SearchProgress) GetCandidateStatus(j int) (CandidateStatus, int) {
	for i, trial := range p.Trials[:p.StartedTrialCount] {
		switch {
		case trial.Category != j:
		case i < p.StartedTrialCount-1 || p.Phase == PhaseSearch:
			return StatusReset, i + 1
		case p.Phase == PhaseResonate:
			return StatusResonating, i + 1
		default:
			return StatusChosen, i + 1
		}
	}
	return StatusUntested, 0
}

// GetColors returns the status colors for marks and for text.
func (s CandidateStatus) GetColors(theme *render.Theme) (markColor, textColor render.Color) {
	switch s {
	case StatusChosen:
		return theme.Winner, theme.WinnerText
	case StatusReset:
		return theme.Inhibition, theme.Inhibition
	case StatusResonating:
		return theme.Truth, theme.Truth
	default:
		return theme.Border, theme.Muted
	}
}

// ListStatusLegendEntries returns the legend entries for the candidate status colors.
// A slide omits them, because the cards and the match chart name each status.
func ListStatusLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return []sceneview.LegendEntry{
		{
			Label: i18n.Translate("chosen"), Color: dc.Winner,
			Help: "The category with the best score among those not yet reset.", SlideVisibility: sceneview.OnSlideNever,
		},
		{
			Label: i18n.TranslateInContext("standing: reset"), Color: dc.Inhibition,
			Help: "A category that failed the vigilance test and is barred for this input.", SlideVisibility: sceneview.OnSlideNever,
		},
		{
			Label: i18n.Translate("resonance"), Color: dc.Truth,
			Help: "The category that passed the vigilance test and learns the input.", SlideVisibility: sceneview.OnSlideNever,
		},
	}
}

// FormatUnitName returns the display name of unit j, numbered from 1.
func FormatUnitName(j int) string { return i18n.Sprintf("#%d", j+1) }
