package competitive

import (
	"math"

	"selforg/internal/i18n"
	"selforg/internal/nets/som"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// SampleViewState is the display state of one input and its winner, in a training step or in inference mode.
type SampleViewState struct {
	Input  []float64 // nil if no input is displayed
	Winner int       // −1 if no winner is displayed
	// StrengthFunc returns the neighborhood value h ≤ 1 of unit j, negative for inhibition. It is nil if no unit is updated.
	StrengthFunc func(j int) float64
	// Animation progress of the input, the winner and the neighborhood, in [0, 1].
	InputProgress, CompetitionProgress, NeighborhoodProgress float64
}

// ComputeQueryViewState returns the query input and its winner in inference mode, and otherwise a state with no input and no
// winner.
func (m *BaseModel) ComputeQueryViewState(dc *sceneview.DrawContext) SampleViewState {
	if queryInput := dc.GetScaledQueryInput(&m.Sampler); queryInput != nil && m.NormalizeInput(queryInput) != nil {
		x := m.NormalizeInput(queryInput)
		return SampleViewState{Input: x, Winner: m.Codebook.FindWinners([][]float64{x})[0], InputProgress: 1, CompetitionProgress: 1}
	}
	return SampleViewState{Winner: -1}
}

// GetStrength returns StrengthFunc(j), or 0 if StrengthFunc is nil.
func (t SampleViewState) GetStrength(j int) float64 {
	if t.StrengthFunc == nil {
		return 0
	}
	return t.StrengthFunc(j)
}

// PreviewNeighborhood sets the displayed neighborhood to that of network around unit center, for radius.
func (t *SampleViewState) PreviewNeighborhood(network *som.Map, center int, radius float64) {
	scratchMap := network.CloneWithCodebook(network.Codebook) // ComputeNeighborhood writes to the map's buffers
	t.StrengthFunc = scratchMap.ComputeNeighborhood(center, radius).GetStrength
	t.NeighborhoodProgress = 1
}

// GetStrengthColor returns the color for neighborhood value h, which is negative for inhibition.
func GetStrengthColor(theme *render.Theme, h float64) render.Color {
	if h < 0 {
		return theme.Background.MixWith(theme.Inhibition, -h)
	}
	return theme.Background.MixWith(theme.Winner, h)
}

// DrawHalos draws a halo for each unit's neighborhood value. radius is the unit radius; at h = 1 the halo extends haloWidth
// beyond it.
func (t SampleViewState) DrawHalos(c *render.Canvas, positions []render.Point, radius, haloWidth float64) {
	for j, position := range positions {
		if h := t.GetStrength(j); math.Abs(h) > 0.02 {
			c.FillCircle(position, (radius+haloWidth*math.Sqrt(math.Abs(h)))*t.NeighborhoodProgress,
				GetStrengthColor(c.Theme, math.Copysign(0.3+0.45*math.Abs(h), h)))
		}
	}
}

// DrawCompetition draws the input, a circle that expands from it to the winner and fades out, and the winner's marker.
func (t SampleViewState) DrawCompetition(plot *sceneview.ScatterPlot, positions []render.Point) {
	if t.Input == nil {
		return
	}
	if c, inputPosition := plot.Canvas, plot.ProjectPoint(t.Input); t.Winner >= 0 && t.CompetitionProgress > 0 {
		winnerPosition, winnerOpacity := positions[t.Winner], render.ClampValue(3*t.CompetitionProgress-2, 0, 1)
		if len(t.Input) <= 2 {
			c.StrokeCircle(inputPosition, inputPosition.Dist(winnerPosition)*min(1, 1.4*t.CompetitionProgress),
				1.4, c.Sample.MultiplyAlpha(5*(1-t.CompetitionProgress)))
		}
		c.DrawLine(inputPosition, winnerPosition, 1.6, c.Sample.MultiplyAlpha(winnerOpacity))
		plot.MarkWinner(winnerPosition, winnerOpacity)
	}
	plot.MarkSample(t.Input, t.InputProgress)
}

// InterpolatePositions replaces positions with the interpolation from previousWeights (progress 0) to positions (progress 1).
func InterpolatePositions(plot *sceneview.ScatterPlot, positions []render.Point, previousWeights [][]float64, progress float64) {
	for j, w := range previousWeights {
		positions[j] = plot.ProjectPoint(w).Lerp(positions[j], progress)
	}
}

// ListSampleLegendEntries returns the legend entries for the weights, the input and the winner. winnerLabel is the text of the
// last.
func ListSampleLegendEntries(dc *sceneview.DrawContext, winnerLabel string) []sceneview.LegendEntry {
	return []sceneview.LegendEntry{
		{Label: i18n.Translate("weights"), Color: dc.Weights, Help: "Each unit is drawn at its weights: the input that it matches best."},
		{Label: i18n.Translate("sample x"), Color: dc.Sample, Help: "The sample being presented or, at high speed, the latest few."},
		{
			Label: i18n.Translate(winnerLabel), Color: dc.Winner,
			Help: "The unit that matches the sample best, and any that learn along with it.",
		},
	}
}

// DrawSearchRadius draws a circle and a line that extend from the input to the winner as CompetitionProgress increases.
func (t SampleViewState) DrawSearchRadius(plot *sceneview.ScatterPlot, positions []render.Point) {
	if t.Input == nil || t.Winner < 0 || t.CompetitionProgress == 0 {
		return
	}
	inputPosition, winnerPosition := plot.ProjectPoint(t.Input), positions[t.Winner]
	if len(t.Input) <= 2 {
		plot.Canvas.StrokeCircle(inputPosition, inputPosition.Dist(winnerPosition)*t.CompetitionProgress, 1.4,
			plot.Canvas.Sample.MultiplyAlpha(0.7))
	}
	plot.Canvas.DrawLine(inputPosition, inputPosition.Lerp(winnerPosition, t.CompetitionProgress), 2.2, plot.Canvas.Sample)
}
