package sceneview

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/render"
	"selforg/render/chart"
)

// ScatterPlot displays the input space with equal scale on every axis. Points are in network units, that is, after feature scaling.
type ScatterPlot struct {
	Canvas *render.Canvas // clipped to Area
	Area   render.Rect
	Scale  float64 // view units per network unit

	dc        *DrawContext
	sampler   *run.Sampler
	geometry  projectionGeometry
	dim       int
	camera    Camera        // View.Camera, or the automatic framing
	origin    render.Point  // canvas position of geometry.center
	viewBasis [2][3]float64 // unit vectors of the screen's right and up directions
}

// NewScatterPlot fits projection into r, draws the axes or bounding box that it requires, and returns the plot.
func (dc *DrawContext) NewScatterPlot(c *render.Canvas, r render.Rect, projection *Projection, sampler *run.Sampler) *ScatterPlot {
	return dc.NewFramedScatterPlot(c, r, projection, sampler, Framing{})
}

// NewFramedScatterPlot is NewScatterPlot with an automatic framing, which applies until the user zooms or pans.
func (dc *DrawContext) NewFramedScatterPlot(
	c *render.Canvas, r render.Rect, projection *Projection, sampler *run.Sampler, framing Framing,
) *ScatterPlot {
	p := &ScatterPlot{
		dc:        dc,
		sampler:   sampler,
		geometry:  projection.getGeometry(),
		dim:       projection.dim,
		camera:    dc.Camera,
		viewBasis: [2][3]float64{{1, 0, 0}, {0, 1, 0}},
	}
	outerBounds := r
	halfExtent := p.geometry.halfExtent
	switch {
	case p.dim == 3:
		yaw := dc.Camera.Yaw + defaultYaw
		halfExtent[0] = 0.8 * floats.Norm(halfExtent[:], 2)
		if projection.showsSurface {
			const yawOffset, turnAmplitude, turnPeriodSeconds = 0.85, -0.45, 16
			yaw += yawOffset + turnAmplitude*math.Sin(2*math.Pi*dc.RecordingSeconds/turnPeriodSeconds)
			halfExtent[0] = p.geometry.turningHalfExtent
		}
		sinYaw, cosYaw := math.Sincos(yaw)
		sinPitch, cosPitch := math.Sincos(dc.Camera.Pitch + defaultPitch)
		p.viewBasis = [2][3]float64{{cosYaw, sinYaw, 0}, {-sinYaw * sinPitch, cosYaw * sinPitch, cosPitch}}
		halfExtent[1] = halfExtent[0]
	case p.dim > 3:
		r.CutBottom(22)
	case projection.hasAxisUnits:
		r.CutLeft(52)
		r.CutBottom(42)
		r.CutTop(20)
	}
	p.Area, p.Canvas = r, c.WithClip(r)
	p.Scale = min((r.W/2-9)/halfExtent[0], (r.H/2-9)/halfExtent[1])
	p.applyCamera(framing)
	switch {
	case p.dim == 3 && projection.showsSurface:
	case p.dim == 3:
		p.drawBoundingBox()
	case p.dim > 3:
		explainedVariance := chart.FormatPercent(p.geometry.varianceFractions[0] + p.geometry.varianceFractions[1])
		label := dc.GetSmallStyle().SelectFittingText(r.W,
			i18n.Sprintf("first two principal components: %s of the variance", explainedVariance),
			i18n.Sprintf("PCA projection, %s of the variance", explainedVariance),
			i18n.Translate("PCA projection"),
		)
		c.DrawLabel(outerBounds.CutBottom(20), label, dc.GetSmallStyle().AlignCenter())
	case projection.hasAxisUnits:
		p.drawAxes(c, outerBounds)
	}
	return p
}

// ProjectPoint returns the canvas position of x.
func (p *ScatterPlot) ProjectPoint(x []float64) render.Point {
	return p.projectCoordinates(p.geometry.computeCoordinates(x))
}

func (p *ScatterPlot) projectCoordinates(coordinates [3]float64) render.Point {
	var right, up float64
	for k, v := range coordinates {
		right += p.viewBasis[0][k] * (v - p.geometry.center[k])
		up += p.viewBasis[1][k] * (v - p.geometry.center[k])
	}
	return p.origin.Shift(right*p.Scale, -up*p.Scale)
}

// ComputeDepth returns the distance of the three-dimensional point x behind the center of the plot, in view units.
func (p *ScatterPlot) ComputeDepth(x []float64) float64 {
	right, up, depth := p.viewBasis[0], p.viewBasis[1], 0.0
	for k := range 3 {
		depth += (up[(k+1)%3]*right[(k+2)%3] - up[(k+2)%3]*right[(k+1)%3]) * (x[k] - p.geometry.center[k])
	}
	return depth * p.Scale
}

// ProjectPoints returns the canvas positions of points.
func (p *ScatterPlot) ProjectPoints(points [][]float64) []render.Point {
	positions := make([]render.Point, len(points))
	for i, x := range points {
		positions[i] = p.ProjectPoint(x)
	}
	return positions
}

// UnprojectPoint returns the point, in network units, at a canvas position. Above two dimensions it returns the point in the view plane.
func (p *ScatterPlot) UnprojectPoint(position render.Point) []float64 {
	right, up := (position.X-p.origin.X)/p.Scale, (p.origin.Y-position.Y)/p.Scale
	coordinates := p.geometry.center
	for k := range coordinates {
		coordinates[k] += right*p.viewBasis[0][k] + up*p.viewBasis[1][k]
	}
	if p.dim > 3 {
		return p.geometry.components.ReconstructSample(coordinates[0], coordinates[1])
	}
	return coordinates[:p.dim]
}

// unprojectToDataUnits is UnprojectPoint followed by inverse feature scaling.
func (p *ScatterPlot) unprojectToDataUnits(position render.Point) []float64 {
	return p.sampler.Scaler.InverseTransformRows(p.UnprojectPoint(position))[0]
}

// GetScaledQueryInput returns QueryInput in network units, or nil outside InferenceMode.
func (dc *DrawContext) GetScaledQueryInput(sampler *run.Sampler) []float64 {
	if !dc.InferenceMode || dc.QueryInput == nil {
		return nil
	}
	return sampler.Scaler.TransformRows(dc.QueryInput)[0]
}

func (p *ScatterPlot) drawAxes(c *render.Canvas, outerBounds render.Rect) {
	style := p.dc.GetSmallStyle()
	lo, hi := p.unprojectToDataUnits(p.Area.At(0, 1)), p.unprojectToDataUnits(p.Area.At(1, 0))
	xAxis := chart.NewAutoTickAxis(lo[0], hi[0], int(p.Area.W/85))
	for _, tick := range xAxis.Ticks {
		top := p.Area.At(xAxis.NormalizeValue(tick), 0)
		label := xAxis.FormatTick(tick)
		c.DrawHairline(top, top.Shift(0, p.Area.H), 1, c.Inactive)
		labelX := min(top.X, outerBounds.GetRight()-style.MeasureText(label)/2)
		c.DrawText(render.NewPoint(labelX, p.Area.GetBottom()+11), label, style.AlignCenter())
	}
	nameStyle := style.WithColor(c.Foreground).WithMedium()
	xName := nameStyle.ElideText(p.sampler.Table.Columns[0], outerBounds.W)
	c.DrawText(render.NewPoint(outerBounds.GetRight(), outerBounds.GetBottom()-10), xName, nameStyle.AlignRight())
	if p.dim == 1 {
		return
	}
	yAxis := chart.NewAutoTickAxis(lo[1], hi[1], int(p.Area.H/45))
	for _, tick := range yAxis.Ticks {
		left := p.Area.At(0, 1-yAxis.NormalizeValue(tick))
		c.DrawHairline(left, left.Shift(p.Area.W, 0), 1, c.Inactive)
		left.Y = render.ClampValue(left.Y, p.Area.Y+7, p.Area.GetBottom()-4)
		label := style.SelectFittingText(52, yAxis.FormatTick(tick), i18n.FormatSignificant(tick, 2))
		c.DrawText(left.Shift(-4, 0), label, style.AlignRight())
	}
	c.DrawText(outerBounds.At(0, 0).Shift(0, 9), nameStyle.ElideText(p.sampler.Table.Columns[1], outerBounds.W), nameStyle)
}

// drawBoundingBox draws the edges of the 3-D bounds as a depth cue.
func (p *ScatterPlot) drawBoundingBox() {
	projectCorner := func(i int) render.Point {
		coordinates := p.geometry.center
		for k := range coordinates {
			coordinates[k] += p.geometry.halfExtent[k] * float64(i>>k&1*2-1)
		}
		return p.projectCoordinates(coordinates)
	}
	for i := range 8 {
		for k := range 3 {
			if i>>k&1 == 0 {
				p.Canvas.DrawLine(projectCorner(i), projectCorner(i|1<<k), 1, p.Canvas.Border)
			}
		}
	}
}

// DrawSamples draws the samples as dots or, if byClass and HasFewClasses, as class markers.
func (p *ScatterPlot) DrawSamples(byClass bool) {
	rows, drawSample := p.PrepareSamples(byClass, p.Canvas.Data)
	for i := range rows {
		drawSample(i)
	}
}

// PrepareSamples returns the rows that DrawSamples draws, and a function that draws one of them, for a caller that interleaves
// them with other marks. dotColor is the color of a sample without a class color.
func (p *ScatterPlot) PrepareSamples(byClass bool, dotColor render.Color) (rows [][]float64, drawSample func(i int)) {
	rows = p.sampler.SubsampleRows(maxDotCount)
	radius := computeDotRadius(p.Area, len(rows))
	byClass = byClass && HasFewClasses(p.sampler)
	isColorData := slices.Equal(p.sampler.Table.Columns, dataset.ColorColumns)
	return rows, func(i int) {
		var position render.Point
		if p.dim > 3 {
			position = p.projectCoordinates(p.geometry.sampleCoordinates[i])
		} else {
			position = p.ProjectPoint(rows[i])
		}
		classIndex := dataset.NoClass
		if byClass {
			classIndex = p.sampler.ClassIndices[dataset.ComputeStratifiedIndex(i, len(rows), len(p.sampler.Rows))]
		}
		switch {
		case classIndex != dataset.NoClass:
			p.Canvas.DrawMarker(position, classIndex, radius*1.1, p.Canvas.Background.MixWith(p.Canvas.GetSeriesColor(classIndex), 0.7))
		case isColorData:
			p.Canvas.FillCircle(position, radius, ConvertToColor(rows[i]))
		default:
			p.Canvas.FillCircle(position, radius, dotColor)
		}
	}
}

func computeDotRadius(area render.Rect, dotCount int) float64 {
	return render.ClampValue(0.14*min(area.W, area.H)/math.Sqrt(float64(dotCount)), 1.2, 4)
}

// ConvertToColor returns the color whose red, green and blue are the first values of x, from 0 to 1.
func ConvertToColor(x []float64) render.Color {
	convertChannel := func(k int) uint8 { return uint8(render.ClampValue(x[k], 0, 1)*255 + 0.5) }
	return render.Color{R: convertChannel(0), G: convertChannel(1), B: convertChannel(2), A: 255}
}

// HasFewClasses reports whether the samples are labeled and each class can have a distinct series color.
func HasFewClasses(sampler *run.Sampler) bool {
	return len(sampler.ClassNames) > 0 && len(sampler.ClassNames) <= len(render.LightTheme.Series)
}

// ListDataLegendEntries returns the legend entries for ScatterPlot.DrawSamples. A slide lists only named classes:
// the numbers of generated classes carry no information.
func (dc *DrawContext) ListDataLegendEntries(sampler *run.Sampler, byClass bool) []LegendEntry {
	if !byClass || !HasFewClasses(sampler) {
		return []LegendEntry{{Label: i18n.Translate("data"), Color: dc.Data, Help: "The samples that the network learns from."}}
	}
	slideVisibility := OnSlideAlways
	if sampler.Table.IsSynthetic {
		slideVisibility = OnSlideNever
	}
	entries := make([]LegendEntry, len(sampler.ClassNames))
	for i, name := range sampler.ClassNames {
		if sampler.Table.IsSynthetic {
			name = i18n.Sprintf("class %s", name)
		} else if name == "" {
			name = i18n.Translate("no label")
		}
		entries[i] = LegendEntry{
			Label: name, Color: dc.GetSeriesColor(i), Swatch: SwatchClassMarker, ClassIndex: i, SlideVisibility: slideVisibility,
			Help: "This color and shape mark one class of the data.", IsClassName: !sampler.Table.IsSynthetic,
		}
	}
	if slices.Contains(sampler.ClassIndices, dataset.NoClass) {
		entries = append(entries, LegendEntry{
			Label: i18n.Translate("no label"), Color: dc.Data, Help: "The samples that the network learns from.",
			IsClassName: true,
		})
	}
	return entries
}

// MarkSample marks the current input x. The marker's size is proportional to progress, from 0 to 1.
func (p *ScatterPlot) MarkSample(x []float64, progress float64) {
	MarkSample(p.Canvas, p.ProjectPoint(x), progress)
}

// MarkSample draws the marker of ScatterPlot.MarkSample at a canvas position.
func MarkSample(c *render.Canvas, position render.Point, progress float64) {
	c.FillCircle(position, 7.5*progress, c.Background)
	c.FillCircle(position, 6*progress, c.Sample)
}

// MarkWinner marks the winning unit. The marker's size is proportional to progress, from 0 to 1.
func (p *ScatterPlot) MarkWinner(position render.Point, progress float64) {
	p.Canvas.FillCircle(position, 10*progress, p.Canvas.Winner)
	p.Canvas.StrokeCircle(position, 6.5*progress, 1.6*progress, p.Canvas.Background)
}

// DrawSampleHistory draws the recent samples and highlights their winners at unitPositions.
func (p *ScatterPlot) DrawSampleHistory(history *run.SampleHistory, unitPositions []render.Point) {
	for _, entry := range history.ListRecentSamples(p.dc.StepsPerSecond) {
		if entry.Winner >= 0 && entry.Winner < len(unitPositions) {
			p.Canvas.StrokeCircle(unitPositions[entry.Winner], 5, 3, p.Canvas.Winner.MultiplyAlpha(0.9*entry.ComputeOpacity()))
		}
		if x := p.sampler.GetRow(entry.Row); x != nil {
			p.Canvas.FillCircle(p.ProjectPoint(x), 3.6, p.Canvas.Sample.MultiplyAlpha(entry.ComputeOpacity()))
		}
	}
}
