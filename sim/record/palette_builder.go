package record

import (
	"context"
	"math"

	"selforg/render"
)

const (
	maxPaletteSize    = 256
	maxEdgeColorCount = 128
	// targetMeanSquaredError is the error per pixel, summed over the channels, below which edges get no more colors: 42 dB.
	targetMeanSquaredError = 3 * 4.1
	// targetAreaSquaredError is the error below which a solid area gets no color of its own.
	targetAreaSquaredError = 24
)

// buildPalette selects the palette from the recording's own colors: the theme colors that occur, exactly; then colors for edges;
// then colors for solid areas, in which an error is more visible.
func (r *Recording) buildPalette(ctx context.Context) (*palette, error) {
	theme := render.GetThemeByName(r.options.ThemeName)
	background := convertColorToRGB(theme.Background)
	p := &palette{colors: []rgb{background}, background: background}
	histogram, err := r.buildHistogram(ctx, p)
	if err != nil {
		return nil, err
	}
	builder := paletteBuilder{p, histogram}
	builder.addThemeColors(theme)
	themeColorCount := len(p.colors)
	builder.addEdgeColors()
	builder.addAreaColors()
	builder.refineColors(themeColorCount)
	// A cached index is otherwise that of the bin's center, which may be nearer to another color.
	for i, c := range p.colors[1:themeColorCount] {
		bin := computeColorBin(c.packPixel())
		p.edgePatternByBin[bin] = newUniformPattern(uint8(i + 1))
		p.areaPatternByBin[bin] = p.edgePatternByBin[bin]
	}
	return p, nil
}

type paletteBuilder struct {
	*palette
	histogram *colorHistogram
}

// addColor appends c to the palette and updates the errors of the bins.
func (b paletteBuilder) addColor(c rgb) {
	b.colors = append(b.colors, c)
	for i := range b.histogram.bins {
		bin := &b.histogram.bins[i]
		bin.squaredError = min(bin.squaredError, bin.color.computeSquaredDistance(c))
	}
}

// addThemeColors adds the background and the theme colors that occur. It adds their blends with the background to the histogram,
// because a fade passes through them between the sampled frames.
func (b paletteBuilder) addThemeColors(theme *render.Theme) {
	const blendCount = 32
	var usedColors []render.Color
	for _, c := range theme.ListColors() {
		if b.histogram.containsColor(convertColorToRGB(c)) || c == theme.Background {
			usedColors = append(usedColors, c)
		}
	}
	for _, c := range usedColors {
		for i := 1; i < blendCount; i++ {
			b.histogram.addRun(convertColorToRGB(theme.Background.MixWith(c, float64(i)/blendCount)).packPixel(), true, 0, 100)
		}
	}
	for _, c := range usedColors {
		if _, squaredDistance := b.findNearestColor(convertColorToRGB(c), len(b.colors)); squaredDistance > 0 {
			b.addColor(convertColorToRGB(c))
		}
	}
}

// findCostliestBin returns the area or edge bin with the largest cost among those whose error exceeds minSquaredError, or nil,
// and the total cost of those bins.
func (b paletteBuilder) findCostliestBin(isArea bool, minSquaredError int32) (costliestBin *histogramBin, totalCost float64) {
	maxCost := 0.0
	for i := range b.histogram.bins {
		if bin := &b.histogram.bins[i]; bin.isArea == isArea && bin.squaredError > minSquaredError {
			cost := bin.computeCost()
			totalCost += cost
			if cost > maxCost {
				costliestBin, maxCost = bin, cost
			}
		}
	}
	return costliestBin, totalCost
}

func (b paletteBuilder) addEdgeColors() {
	for len(b.colors) < maxEdgeColorCount {
		bin, totalCost := b.findCostliestBin(false, 0)
		if totalCost <= targetMeanSquaredError*b.histogram.totalWeight {
			break
		}
		b.addColor(bin.color)
	}
	b.edgeColorCount = len(b.colors)
}

// addAreaColors fills the palette. If either edges or areas remain far from the target error, edges use all colors.
func (b paletteBuilder) addAreaColors() {
	for len(b.colors) < maxPaletteSize {
		bin, _ := b.findCostliestBin(true, targetAreaSquaredError)
		if bin == nil {
			break
		}
		b.addColor(bin.color)
	}
	_, areaCost := b.findCostliestBin(true, 0)
	b.dithersAreas = areaCost > 2*targetMeanSquaredError*b.histogram.totalWeight
	if b.edgeColorCount == maxEdgeColorCount || b.dithersAreas {
		b.edgeColorCount = len(b.colors)
	}
}

// refineColors runs k-means iterations on all colors except the first fixedColorCount.
func (b paletteBuilder) refineColors(fixedColorCount int) {
	const iterationCount = 4
	for range iterationCount {
		var weights [maxPaletteSize]float64
		var weightedSums [maxPaletteSize][3]float64
		for _, bin := range b.histogram.bins {
			index, _ := b.findNearestColor(bin.color, b.getColorCount(bin.isArea))
			weights[index] += float64(bin.weight)
			for channel, value := range bin.color {
				weightedSums[index][channel] += float64(bin.weight) * float64(value)
			}
		}
		for i := fixedColorCount; i < len(b.colors); i++ {
			for channel := 0; channel < 3 && weights[i] > 0; channel++ {
				b.colors[i][channel] = int32(math.Round(weightedSums[i][channel] / weights[i]))
			}
		}
	}
}
