package hamming

import (
	"cmp"
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/nets/hamming"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

// unitRenderer draws the competing units of one frame.
type unitRenderer struct {
	viewState
	dc               *sceneview.DrawContext
	c                *render.Canvas
	m                *model
	displayedNetwork hamming.Network
	unitIndices      []int // the displayed units, ascending
}

const (
	maxDisplayedUnitCount = 40
	minColumnWidth        = 38
	textRowHeight         = 20
)

func drawUnits(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, state viewState, isLarge bool) {
	renderer := unitRenderer{
		viewState: state, dc: dc, c: c, m: dc.GetModel[*model](), displayedNetwork: computeDisplayedNetwork(dc),
		unitIndices: selectTopUnits(state, maxDisplayedUnitCount),
	}
	renderer.drawHeader(&r, isLarge)
	switch {
	case len(renderer.unitIndices) == 0:
		c.DrawLabel(r, i18n.Translate("There are no patterns to store."), dc.GetSmallStyle().AlignCenter())
	case r.W/float64(len(renderer.unitIndices)) >= max(minColumnWidth, renderer.measureMaxNameWidth()+4):
		renderer.drawColumns(r)
	default:
		renderer.drawGrid(r)
	}
}

// selectTopUnits returns the indices, ascending, of the maxCount units with the highest scores.
func selectTopUnits(state viewState, maxCount int) []int {
	unitIndices := make([]int, len(state.activities))
	for j := range unitIndices {
		unitIndices[j] = j
	}
	if len(unitIndices) > maxCount && state.stepTrace != nil {
		slices.SortStableFunc(unitIndices, func(a, b int) int { return cmp.Compare(state.GetScores()[b], state.GetScores()[a]) })
	}
	unitIndices = unitIndices[:min(maxCount, len(unitIndices))]
	slices.Sort(unitIndices)
	return unitIndices
}

// drawHeader draws the header and removes its height from r. Unless isLarge, the ε warning replaces the heading.
func (u unitRenderer) drawHeader(r *render.Rect, isLarge bool) {
	heading, notes := "", formatEpsilonWarning(u.dc)
	switch {
	case !isLarge && notes != nil:
	case u.dc.ShowsAggregates():
		heading = i18n.Translate("Share of recent wins")
	case len(u.unitIndices) < len(u.activities):
		heading = i18n.Sprintf("Best %d of %d", len(u.unitIndices), len(u.activities))
	case isLarge:
		heading = i18n.Translate("Match, then compete")
	}
	if notes == nil && u.matchProgress == 1 && len(u.activities) > 1 {
		activeCount := len(listActiveUnits(u.activities))
		notes = []render.Formula{
			sceneview.FormatFormula("%d of %d still active", activeCount, len(u.activities)),
			sceneview.FormatFormula("%d active", activeCount),
		}
		if u.round.Number > 0 && (!isLarge || u.dc.IsSlide) { // there may be no chart to count the rounds
			notes = append(sceneview.NewFormulaList("round %s, %s", i18n.FormatInt(u.round.Number), notes[0]), notes...)
		}
	}
	u.dc.DrawHeader(u.c, r, heading, notes...)
}

// formatEpsilonWarning returns alternative warnings for an invalid ε, longest first, or nil if ε is valid.
func formatEpsilonWarning(dc *sceneview.DrawContext) []render.Formula {
	network := dc.GetModel[*model]().network
	switch unitCount := len(network.Weights); {
	case unitCount < 2 || network.HasValidEpsilon():
		return nil
	case network.Epsilon == 0:
		return []render.Formula{sceneview.FormatFormula("[inhibit:ε = 0: no unit can drop out]"), "[inhibit:ε = 0]"}
	default:
		return []render.Formula{
			sceneview.FormatFormula("[inhibit:ε ≥ 1/%d can silence every unit]", unitCount),
			sceneview.FormatFormula("[inhibit:ε ≥ 1/%d may silence all]", unitCount),
			sceneview.FormatFormula("[inhibit:ε ≥ 1/%d]", unitCount),
		}
	}
}

func (u unitRenderer) measureMaxNameWidth() (width float64) {
	const maxWidth = 70
	for j := range u.activities {
		width = max(width, min(maxWidth, u.dc.GetSmallStyle().WithBold().MeasureText(u.m.formatUnitName(j))))
	}
	return width
}

// drawWeights draws unit j's weights, faded once the unit is inactive. If isLarge, it separates cells from a width of 5 instead
// of 12.
func (u unitRenderer) drawWeights(j int, pixels sceneview.PixelGrid, isLarge bool) {
	minOpacity := 0.3
	if !u.displayedNetwork.HasStoredPrototypes {
		minOpacity = 0.75 // low opacity also encodes a small weight
	}
	color := u.dc.Inactive.MixWith(u.getUnitColor(u.dc, j), minOpacity+(1-minOpacity)*u.computeUnitOpacity(u.dc, j))
	if intensities := computeIntensities(u.displayedNetwork.Weights[j]); pixels.GetCell(0).W >= 12 || isLarge && pixels.GetCell(0).W >= 5 {
		pixels.DrawValues(u.c, intensities, color)
	} else {
		pixels.DrawThumbnail(u.c, intensities, color)
	}
	if u.displayedNetwork.HasStoredPrototypes && u.matchProgress > 0 &&
		(isLarge && u.dc.GetPhaseName() == phaseMatch || u.dc.HoveredUnitNumber == j+1) {
		drawDifferenceMarkers(u.dc, u.c, pixels, u.Input, u.m.Patterns[j], 0.22*u.matchProgress)
	}
}

// computeBarFraction returns the height of unit j's bar, from 0 to 1.
func (u unitRenderer) computeBarFraction(j int) float64 {
	if u.dc.ShowsAggregates() {
		return u.m.statistics.winFractions[j] / min(1, 2.5/float64(len(u.activities)))
	}
	return u.activities[j] / u.m.getMaxScore()
}

// drawBar overlays three bars for unit j: its score, its activity before the current inhibition phase, and its current activity.
func (u unitRenderer) drawBar(j int, r render.Rect) {
	radius := min(3, r.W/5)
	computeFillBounds := func(fraction float64) render.Rect {
		barBounds := r
		if fraction <= 0 {
			return render.Rect{}
		}
		return barBounds.CutBottom(render.ClampValue(fraction*r.H, 1.5, r.H))
	}
	u.c.FillRect(r, radius, u.dc.Panel)
	if u.stepTrace != nil {
		u.c.FillRect(computeFillBounds(u.matchProgress*u.GetScores()[j]/u.m.getMaxScore()), radius, u.dc.Border)
	}
	if u.phaseStartActivities != nil {
		u.c.FillRect(computeFillBounds(u.phaseStartActivities[j]/u.m.getMaxScore()), radius, u.dc.Inhibition)
	}
	u.c.FillRect(computeFillBounds(u.computeBarFraction(j)), radius, u.getUnitColor(u.dc, j))
}

func (u unitRenderer) formatBarValue(j int) string {
	switch {
	case u.dc.ShowsAggregates():
		return chart.FormatPercent(u.m.statistics.winFractions[j])
	case u.matchProgress == 0:
		return ""
	case u.dc.GetPhaseName() == phaseMatch:
		return formatActivity(u.GetScores()[j])
	}
	return formatActivity(u.activities[j])
}

func (u unitRenderer) getTextStyle(j int) render.TextStyle {
	style := u.dc.GetSmallStyle().AlignCenter()
	if u.computeUnitOpacity(u.dc, j) > 0 {
		style = style.WithMedium().WithColor(u.dc.Foreground)
	}
	return style
}

// handlePointer outlines unit j while the pointer is in r. A click submits the unit's prototype as the input.
func (u unitRenderer) handlePointer(j int, r render.Rect) {
	if u.dc.HoveredUnitNumber == j+1 {
		u.c.StrokeRect(r.Inset(0, -3), 6, 1.5, u.dc.Muted)
	}
	if _, isHovered := u.dc.GetHoverPosition(u.c, r); !isHovered || u.dc.ShowsAggregates() {
		return
	}
	u.dc.SetHoveredUnit(j)
	if u.dc.WasClicked(u.c, "unit", r) {
		submitInput(u.dc, binarizePattern(computeIntensities(u.displayedNetwork.Weights[j])))
	}
}
