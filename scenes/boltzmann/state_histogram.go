package boltzmann

import (
	"math"
	"math/bits"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

var statesPanel = sceneview.Panel{
	ID: "states", Name: "Free states", MinSize: render.NewPoint(200, 150), GetLegendEntries: listStateLegendEntries,
	Help:          "The states of the visible units, and how long the free machine stays in each.",
	GetHeaderText: func(dc *sceneview.DrawContext) []render.Formula { return formatStatesHeader(dc, computeViewState(dc)) },
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		drawStates(dc, c, r, computeViewState(dc))
	},
}

func listStateLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return []sceneview.LegendEntry{
		{
			Label: i18n.Translate("share of time"), Color: dc.Winner, Swatch: sceneview.SwatchSquare,
			Help: "How much of its time the free machine spends in this state.",
		},
		{Label: i18n.Translate("data"), Color: dc.Truth, Swatch: sceneview.SwatchLine, Help: "How often this state occurs in the data."},
	}
}

func formatStatesHeader(dc *sceneview.DrawContext, state viewState) []render.Formula {
	supportProbability := state.visibleDistribution.ComputeSupportProbability(dc.GetModel[*model]().target)
	if math.IsNaN(supportProbability) {
		return nil
	}
	return []render.Formula{
		sceneview.FormatFormula("[winner:%s] on the data", chart.FormatPercent(supportProbability)),
		sceneview.FormatFormula("[winner:%s]", chart.FormatPercent(supportProbability)),
	}
}

const maxBarCount = 16

// remainingPatterns identifies the bar that sums all patterns without an individual bar.
const remainingPatterns = -1

// listBarPatterns returns the patterns in ascending binary order, with the first unit most significant. If there are more than
// maxBarCount, it returns those of the data, followed by remainingPatterns.
func (m *model) listBarPatterns() []int {
	var patterns []int
	for i := range m.target {
		pattern := int(bits.Reverse16(uint16(i)) >> (16 - m.machine.VisibleCount))
		if len(m.target) <= maxBarCount || m.target[pattern] > 0 && len(patterns) < maxBarCount-1 {
			patterns = append(patterns, pattern)
		}
	}
	if len(patterns) < len(m.target) {
		patterns = append(patterns, remainingPatterns)
	}
	return patterns
}

// drawStates draws a bar for each pattern, with the pattern below it and a mark at its target probability.
func drawStates(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, state viewState) {
	m := dc.GetModel[*model]()
	patterns := m.listBarPatterns()
	if hint := i18n.Translate("click to add or remove"); dc.IsInteractive() {
		if dc.InferenceMode {
			hint = i18n.Translate("click a state to test it")
		}
		c.DrawLabel(r.CutBottom(20), dc.GetSmallStyle().SelectFittingText(r.W, hint), dc.GetSmallStyle().AlignRight())
	}
	cellSize := min(14, (r.W-50)/float64(len(patterns))-2, 0.3*r.H/float64(m.machine.VisibleCount))
	yAxis := chart.NewAxis(0, min(1, chart.RoundUpLimit(1.5*max(floats.Max(m.target), 0.04))))
	yAxis.FormatValue = chart.FormatPercent
	chartArea := r
	chartArea.H -= cellSize*float64(m.machine.VisibleCount) - 18
	plot := chart.DrawAxes(c, chartArea, chart.Axis{Max: 1}, yAxis)
	remainingProbability, remainingTarget := 1.0, floats.Sum(m.target)
	for i, pattern := range patterns {
		column, probability, target := plot.Area.GetCell(i, len(patterns), 1, 0, 0), remainingProbability, remainingTarget
		if pattern != remainingPatterns {
			probability, target = state.visibleDistribution[pattern], m.target[pattern]
			remainingProbability, remainingTarget = remainingProbability-probability, remainingTarget-target
		}
		bar := column.Inset(max(0.16*column.W, column.W/2-30), 0)
		c.FillRect(bar.CutBottom(bar.H*min(1, yAxis.NormalizeValue(probability))), 2, dc.Winner)
		if targetY := plot.ProjectPoint(0, target).Y; target > 1e-9 {
			c.DrawHairline(render.NewPoint(bar.X-0.1*bar.W, targetY), render.NewPoint(bar.GetRight()+0.1*bar.W, targetY), 3, dc.Truth)
		}
		if probability > yAxis.Max { // the bar is clipped
			c.DrawMarker(column.At(0.5, 0).Shift(0, -4), 1, 3.5, dc.Winner)
		}
		patternOrigin := column.At(0.5, 1).Shift(0, 6)
		if pattern == remainingPatterns {
			label := dc.GetSmallStyle().SelectFittingText(column.W+8, i18n.Translate("others"), i18n.Translate("rest"), "…")
			c.DrawText(patternOrigin.Shift(0, 8), label, dc.GetSmallStyle().AlignCenter())
			continue
		}
		spins := m.machine.DecodeState(pattern)[:m.machine.VisibleCount]
		for j, s := range spins {
			cell := render.Rect{X: patternOrigin.X - cellSize/2, Y: patternOrigin.Y + float64(j)*cellSize, W: cellSize, H: 0.88 * cellSize}
			c.FillRect(cell, 1.5, dc.Inactive.MixWith(dc.Foreground, s))
		}
		column.H += 8 + cellSize*float64(m.machine.VisibleCount)
		if pattern == state.queryPattern {
			c.StrokeRect(column, 4, 2, dc.Sample)
		}
		switch {
		case !dc.WasClicked(c, "state "+strconv.Itoa(pattern), column):
		case dc.InferenceMode:
			dc.SetQueryInput(m.spinEncoding.DecodeSpins(spins))
		default:
			dc.EmitCommand(sceneview.ApplyImmediately, run.Action{Kind: toggleAction, Coordinates: m.spinEncoding.DecodeSpins(spins)})
		}
	}
}
