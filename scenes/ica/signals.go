package ica

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/nets/ica"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

var signalsPanel = sceneview.Panel{
	ID: "signals", Name: "Signals", HideHeader: true, MinSize: render.NewPoint(240, 200), GetLegendEntries: listSignalLegendEntries,
	Help:        "The hidden sources, their mixtures, and what the network recovers from the mixtures.",
	DrawContent: drawSignals,
}

func listSourceLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	if !hasSources(dc.Run.GetSettings()) {
		return nil
	}
	return []sceneview.LegendEntry{
		{
			Label: i18n.Translate("sources s"), Color: dc.Truth, Swatch: sceneview.SwatchLine,
			Help: "The original signals, which the network never hears.",
		},
	}
}

// getMixtureColor returns the data color, with enough contrast for a thin line.
func getMixtureColor(dc *sceneview.DrawContext) render.Color { return dc.Data.MixWith(dc.Muted, 0.4) }

func newMixtureLegendEntry(dc *sceneview.DrawContext) sceneview.LegendEntry {
	return sceneview.LegendEntry{
		Label: i18n.Translate("mixtures x"), Color: getMixtureColor(dc), Help: "The sums of sources that the network hears.",
		SlideVisibility: sceneview.OnSlideNever,
	}
}

func newOutputLegendEntry(dc *sceneview.DrawContext) sceneview.LegendEntry {
	return sceneview.LegendEntry{Label: i18n.Translate("outputs y"), Color: dc.Weights, Help: "The network’s estimates of the sources."}
}

func listSampleLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	if dc.GetModel[*model]().isFastICA && !dc.InferenceMode {
		return nil
	}
	return []sceneview.LegendEntry{
		{
			Label: i18n.Translate("sample"), Color: dc.Sample, Help: "The instant that the network learns from now.",
			SlideVisibility: sceneview.OnSlideWithTrace,
		},
	}
}

func listSignalLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return slices.Concat(listSourceLegendEntries(dc), []sceneview.LegendEntry{newMixtureLegendEntry(dc), newOutputLegendEntry(dc)},
		listSampleLegendEntries(dc))
}

// signalColumn is a group of signals; signal i is the dot product of weights[i] with each row.
type signalColumn struct {
	heading, symbol   string
	color             render.Color
	rows              [][]float64
	weights           ica.Matrix
	formatCorrelation func(i int) []render.Formula // may be nil
}

func (m *model) listSignalColumns(dc *sceneview.DrawContext, state viewState, width float64) []signalColumn {
	rowCount := min(dc.Run.GetSettings().Get(waveformLengthSetting), len(m.mixtures.z))
	rows := m.mixtures.table.Rows[:rowCount]
	mixtures := signalColumn{i18n.Translate("Mixtures"), "x", getMixtureColor(dc), rows, ica.NewIdentityMatrix(len(m.w)), nil}
	outputs := signalColumn{i18n.Translate("Recovered"), "y", dc.Weights, m.mixtures.z[:rowCount], state.w, nil}
	if m.mixtures.sources == nil {
		return []signalColumn{mixtures, outputs}
	}
	sources := signalColumn{i18n.Translate("Hidden sources"), "s", dc.Truth, rows, m.mixtures.sources.Unmixing, nil}
	correlations := m.mixtures.sources.ComputeCorrelations(state.w)
	outputs.formatCorrelation = func(i int) []render.Formula {
		j := 0
		for k, v := range correlations[i] {
			if math.Abs(v) > math.Abs(correlations[i][j]) {
				j = k
			}
		}
		value := i18n.FormatFixed(correlations[i][j], 2)
		return []render.Formula{
			sceneview.FormatFormula("[truth:s_{%d}]: r = %s", j+1, value), sceneview.FormatFormula("[truth:s_{%d}] %s", j+1, value),
		}
	}
	if width < 400 {
		return []signalColumn{sources, outputs}
	}
	return []signalColumn{sources, mixtures, outputs}
}

func drawSignals(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const gap, minWaveformHeight, maxWaveformCount = 18, 48, 5
	m, state := dc.GetModel[*model](), computeViewState(dc)
	footer := r.CutBottom(20)
	waveformCount := max(1, min(len(m.w), maxWaveformCount, int((r.H-sceneview.HeaderHeight)/minWaveformHeight)))
	m.drawOperationCounts(dc, c, footer, waveformCount)
	columns := m.listSignalColumns(dc, state, r.W)
	markedRowIndex := -1
	if state.x != nil {
		markedRowIndex = slices.IndexFunc(m.mixtures.table.Rows[:len(columns[0].rows)], func(x []float64) bool {
			return slices.Equal(x, state.x)
		})
	}
	for k, column := range columns {
		area := r.GetCell(k, len(columns), 1, gap, 0)
		heading := area.CutTop(sceneview.HeaderHeight - 4)
		c.DrawText(heading.At(0, 0).Shift(0, 10), dc.GetHeaderStyle().SelectFittingText(area.W, column.heading, i18n.Translate("Sources")),
			dc.GetHeaderStyle())
		for i := range waveformCount {
			column.drawWaveform(dc, c, area.GetCell(i, 1, waveformCount, 0, 0), i, markedRowIndex)
		}
		if pointerPosition, isHovered := dc.GetHoverPosition(c, area); isHovered && dc.InferenceMode && len(column.rows) > 0 {
			rowIndex := int(math.Round((pointerPosition.X - area.X) / area.W * float64(len(column.rows)-1)))
			if !slices.Equal(m.mixtures.table.Rows[rowIndex], dc.QueryInput) {
				dc.SetQueryInput(m.mixtures.table.Rows[rowIndex])
			}
		}
	}
}

// drawWaveform draws signal i, normalized to the height of r because ICA cannot recover a source's scale. markedRowIndex is −1
// for no marker.
func (col signalColumn) drawWaveform(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, i, markedRowIndex int) {
	labelBounds := r.CutTop(22)
	labelWidth := c.DrawFormula(labelBounds.At(0, 0.5), sceneview.FormatFormula("%s_{%d}", col.symbol, i+1),
		dc.GetSmallStyle().WithColor(dc.Foreground).WithMedium())
	if col.formatCorrelation != nil {
		correlation := sceneview.SelectFittingFormula(dc.GetSmallStyle(), labelBounds.W-labelWidth-8, col.formatCorrelation(i)...)
		c.DrawFormula(labelBounds.At(1, 0.5), correlation, dc.GetSmallStyle().AlignRight())
	}
	r.CutBottom(4)
	c.FillRect(r, 5, dc.Panel)
	if len(col.rows) < 2 {
		return
	}
	r = r.Inset(3, min(5, r.H/6))
	values := ica.ProjectRows(col.rows, col.weights[i])
	lo, hi := floats.Min(values), floats.Max(values)
	waveform := make([]render.Point, len(values))
	for k, v := range values {
		waveform[k] = r.At(float64(k)/float64(len(values)-1), 0.5-(v-(lo+hi)/2)/max(hi-lo, 1e-300))
	}
	c.DrawPath(waveform, render.ClampValue(1.5*r.W/float64(len(values)), 1, 1.8), col.color)
	if markedRowIndex >= 0 {
		marker := waveform[markedRowIndex]
		c.DrawHairline(render.NewPoint(marker.X, r.Y), render.NewPoint(marker.X, r.GetBottom()), 1, dc.Sample)
		c.FillCircle(marker, 4.5, dc.Sample)
	}
}

func (m *model) drawOperationCounts(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, waveformCount int) {
	if waveformCount < len(m.w) {
		r.CutRight(c.DrawLabel(r, i18n.Sprintf("first %d of %d", waveformCount, len(m.w)), dc.GetSmallStyle().AlignRight()) + 12)
	}
	sampleCount := i18n.FormatInt(m.operationCounts.Samples)
	megaMultiplications := i18n.FormatFixed(float64(m.operationCounts.Multiplications)/1e6, 2)
	c.DrawLabel(r, dc.GetSmallStyle().SelectFittingText(r.W,
		i18n.Sprintf("%s samples read, %s million multiplications", sampleCount, megaMultiplications),
		i18n.Sprintf("%s read, %s M multiplications", sampleCount, megaMultiplications), i18n.Sprintf("%s samples read", sampleCount),
	), dc.GetSmallStyle())
}
