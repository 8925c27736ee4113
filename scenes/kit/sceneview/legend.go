package sceneview

import (
	"cmp"
	"slices"

	"selforg/render"
)

// Swatch is the shape of a legend entry.
type Swatch uint8

// The shapes of legend entries.
const (
	SwatchDot Swatch = iota
	SwatchRing
	SwatchLine
	SwatchDashes
	SwatchSquare
	SwatchCross
	SwatchLatticeTints // the corners of render.GetLatticeColor
	SwatchClassMarker  // the marker of LegendEntry.ClassIndex
)

// LegendEntry is a label with its color and swatch.
type LegendEntry struct {
	Label      string
	Color      render.Color
	Swatch     Swatch
	ClassIndex int
	// Help is one untranslated sentence, shown when the user points at the entry.
	Help string
	// SlideVisibility says when a slide lists the entry. The window lists every entry.
	SlideVisibility SlideVisibility
	// IsClassName marks a class of a table. Nothing else names it, so a slide lists it whatever its SlideVisibility, and beyond
	// MaxSlideLegendEntryCount.
	IsClassName bool
}

// SlideVisibility says when the legend of a slide lists an entry.
type SlideVisibility uint8

// The visibilities of a legend entry on a slide.
const (
	OnSlideAlways      SlideVisibility = iota
	OnSlideNever                       // the mark has its own label, is not drawn on slides, or needs no legend
	OnSlideWithSamples                 // the mark belongs to the current or recent samples, which step 0 and a static image lack
	OnSlideWithTrace                   // the mark is drawn only while DrawContext.ShowsStepTrace or InferenceMode
)

// MaxSlideLegendEntryCount is the length of the longest legend on a slide. Further entries are omitted.
const MaxSlideLegendEntryCount = 4

const (
	legendRowHeight = 22
	swatchWidth     = 20
)

// ListLegendEntries returns the entries of panels and of the enabled overlays, without duplicate labels. On a slide it omits
// those with OnSlideNever.
func (dc *DrawContext) ListLegendEntries(panels []Panel) []LegendEntry {
	var entries []LegendEntry
	for _, panel := range slices.Concat(panels, dc.overlays) {
		if panel.GetLegendEntries == nil {
			continue
		}
		for _, entry := range panel.GetLegendEntries(dc) {
			if entry.IsClassName {
				entry.SlideVisibility = OnSlideAlways
			}
			isDuplicate := slices.ContainsFunc(entries, func(other LegendEntry) bool { return other.Label == entry.Label })
			if !isDuplicate && (!dc.IsSlide || entry.SlideVisibility != OnSlideNever) {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

// legendLayout holds legend entries with their bounds relative to the top left corner.
type legendLayout struct {
	entries []LegendEntry
	bounds  []render.Rect
	size    render.Point
}

// layOutLegend arranges the entries of the first panelCount panels in rows of at most maxWidth. The size includes entries with
// OnSlideWithTrace at every speed, so that the panels do not move.
func (f *frameContent) layOutLegend(panelCount int, maxWidth float64) (legend legendLayout) {
	const gap = 16
	if f.View.HideTitle {
		return legend
	}
	legend.entries = f.dc.ListLegendEntries(f.panels[:panelCount])
	if f.View.IsSlide {
		slices.SortStableFunc(legend.entries, func(a, b LegendEntry) int { return cmp.Compare(a.SlideVisibility, b.SlideVisibility) })
		markCount := 0
		legend.entries = slices.DeleteFunc(legend.entries, func(entry LegendEntry) bool {
			if !entry.IsClassName {
				markCount++
			}
			return !entry.IsClassName && markCount > MaxSlideLegendEntryCount
		})
	}
	var position render.Point
	for i := range legend.entries {
		label := f.dc.GetSmallStyle().ElideText(legend.entries[i].Label, 220)
		legend.entries[i].Label = label
		width := swatchWidth + f.dc.GetSmallStyle().MeasureText(label)
		if position.X > 0 && position.X+width > maxWidth {
			position = render.NewPoint(0, position.Y+legendRowHeight)
		}
		legend.bounds = append(legend.bounds, render.Rect{X: position.X, Y: position.Y, W: width, H: legendRowHeight})
		legend.size = render.NewPoint(max(legend.size.X, position.X+width), position.Y+legendRowHeight)
		position.X += width + gap
	}
	return legend
}

func (f *frameContent) drawLegend(legend legendLayout, topLeft render.Point) {
	dc := f.dc
	for i, entry := range legend.entries {
		if dc.IsSlide && entry.SlideVisibility == OnSlideWithTrace && !dc.ShowsStepTrace() && !dc.InferenceMode {
			continue
		}
		if dc.IsSlide && entry.SlideVisibility == OnSlideWithSamples && !dc.showsSamples() {
			continue
		}
		bounds := legend.bounds[i]
		bounds.X, bounds.Y = bounds.X+topLeft.X, bounds.Y+topLeft.Y
		dc.explainMark(f.c, bounds, entry.Help, entry.Color)
		entry.drawSwatch(f.c, bounds.At(0, 0.5).Shift(6, 0))
		f.c.DrawText(bounds.At(0, 0.5).Shift(swatchWidth-2, 0), entry.Label, dc.GetSmallStyle())
	}
}

func (dc *DrawContext) showsSamples() bool {
	return dc.InferenceMode || dc.Run.GetStep() > 0 && dc.StepsPerSecond < StaticImageSpeed
}

func (e LegendEntry) drawSwatch(c *render.Canvas, p render.Point) {
	switch e.Swatch {
	case SwatchDot:
		c.FillCircle(p, 5.5, e.Color)
	case SwatchRing:
		c.StrokeCircle(p, 4.6, 1.8, e.Color)
	case SwatchLine:
		c.DrawLine(p.Shift(-5, 0), p.Shift(6, 0), 2.5, e.Color)
	case SwatchDashes:
		c.DrawLine(p.Shift(-5, 0), p.Shift(-2, 0), 2.2, e.Color)
		c.DrawLine(p.Shift(3, 0), p.Shift(6, 0), 2.2, e.Color)
	case SwatchSquare:
		c.FillRect(render.NewCenteredRect(p, 11, 11), 2, e.Color)
	case SwatchCross:
		c.DrawMarker(p, 3, 4, e.Color)
	case SwatchLatticeTints:
		for i := range 4 {
			tint := c.Background.MixWith(render.GetLatticeColor(float64(i%2), float64(i/2)), 0.6)
			c.FillRect(render.NewCenteredRect(p, 14, 14).GetCell(i, 2, 2, 0, 0), 0, tint)
		}
	case SwatchClassMarker:
		c.DrawMarker(p, e.ClassIndex, 4.6, e.Color)
	}
}
