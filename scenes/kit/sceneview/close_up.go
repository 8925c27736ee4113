package sceneview

import (
	"math"
	"slices"

	"selforg/internal/i18n"
	"selforg/render"
)

// Framing is an automatic zoom and pan of a ScatterPlot. The zero value displays all the data.
type Framing struct {
	Zoom   float64    // base-2 logarithm of the magnification
	Offset [3]float64 // from the center of the data to that of the view, in network units
}

// CloseUp holds the Framing after each step of a camera move that ends with all the data in view. It is empty if there is no move.
type CloseUp []Framing

// GetFraming returns the framing at step, which can be fractional.
func (c CloseUp) GetFraming(step float64) Framing {
	index := int(step)
	if index+1 >= len(c) {
		return Framing{}
	}
	framing, next, fraction := c[index], c[index+1], step-float64(index)
	framing.Zoom += fraction * (next.Zoom - framing.Zoom)
	for k := range framing.Offset {
		framing.Offset[k] += fraction * (next.Offset[k] - framing.Offset[k])
	}
	return framing
}

// Box is an axis-aligned bounding box in up to three dimensions, in network units.
type Box struct{ Min, Max [3]float64 }

// PlanCloseUp returns a smooth camera move that keeps subjectBounds[i] in view after step i, and never zooms in. It is empty if
// the first bounds already fill much of the view. The projection must have at most three dimensions.
func (p *Projection) PlanCloseUp(subjectBounds []Box) CloseUp {
	const margin, minViewFraction, maxInitialViewFraction = 1.12, 1.0 / 64, 0.5
	geometry, stepCount := p.getGeometry(), len(subjectBounds)
	halfExtent := geometry.halfExtent
	if p.dim == 3 { // leaves room for the corners of a rotated box
		side := 0.85 * geometry.turningHalfExtent
		halfExtent = [3]float64{side, side, side}
	}
	closeUp, viewFractions := make(CloseUp, stepCount), make([]float64, stepCount)
	for k := range p.dim {
		centers := make([]float64, stepCount)
		for i, bounds := range subjectBounds {
			centers[i] = (bounds.Min[k]+bounds.Max[k])/2 - geometry.center[k]
		}
		for i, offset := range smoothValues(centers) {
			bounds := subjectBounds[i]
			closeUp[i].Offset[k] = offset
			if halfExtent[k] > 0 {
				reach := math.Abs(centers[i]-offset) + (bounds.Max[k]-bounds.Min[k])/2
				viewFractions[i] = max(viewFractions[i], margin*reach/halfExtent[k], minViewFraction)
			}
		}
	}
	if stepCount < 2 || !(viewFractions[0] > 0 && viewFractions[0] < maxInitialViewFraction) {
		return nil
	}
	for i := 1; i < stepCount; i++ {
		viewFractions[i] = max(viewFractions[i], viewFractions[i-1])
	}
	smoothFractions, previousFraction := smoothValues(viewFractions), 0.0
	for i := range closeUp {
		fraction := max(viewFractions[i], smoothFractions[i])
		fraction += (1 - fraction) * render.ApplyEasing(float64(i)/float64(stepCount-1))
		if fraction = max(fraction, previousFraction); !(fraction < 1) {
			return append(closeUp[:i], Framing{})
		}
		closeUp[i].Zoom, previousFraction = -math.Log2(fraction), fraction
		for k, offset := range closeUp[i].Offset { // the view stays inside the unzoomed view
			closeUp[i].Offset[k] = render.ClampValue(offset, (fraction-1)*halfExtent[k], (1-fraction)*halfExtent[k])
		}
	}
	return closeUp
}

// smoothValues returns values filtered exponentially, backward and then forward. The time constant grows with the index, because
// playback accelerates.
func smoothValues(values []float64) []float64 {
	smoothed := slices.Clone(values)
	getRetention := func(i int) float64 { return 1 - 1/(1.3+float64(i)/6) }
	for i := len(smoothed) - 2; i >= 0; i-- {
		smoothed[i] += getRetention(i) * (smoothed[i+1] - smoothed[i])
	}
	for i := 1; i < len(smoothed); i++ {
		smoothed[i] += getRetention(i) * (smoothed[i-1] - smoothed[i])
	}
	return smoothed
}

// applyCamera zooms Scale and sets origin, by the user's camera or else by framing.
func (p *ScatterPlot) applyCamera(framing Framing) {
	halfSide := min(p.Area.W, p.Area.H) / 2
	if !p.camera.isFramedByUser() {
		p.camera.Zoom = framing.Zoom
		for k, offset := range framing.Offset {
			pan := render.NewPoint(-p.viewBasis[0][k], p.viewBasis[1][k]).Mul(offset * p.Scale * math.Exp2(framing.Zoom) / halfSide)
			p.camera.Pan = p.camera.Pan.Add(pan)
		}
	}
	p.Scale *= math.Exp2(p.camera.Zoom)
	p.origin = p.Area.GetCenter().Add(p.camera.Pan.Mul(halfSide))
}

// takeOverCamera returns the user's camera for modification. It starts from the automatic framing, so that the view does not jump.
func (p *ScatterPlot) takeOverCamera() *Camera {
	camera := &p.dc.pointer.Camera
	if !camera.isFramedByUser() {
		camera.Zoom, camera.Pan = p.camera.Zoom, p.camera.Pan
	}
	return camera
}

// DrawMagnification states the magnification of the automatic framing in the top left corner. The label fades out toward 1.
func (p *ScatterPlot) DrawMagnification() {
	magnification := math.Exp2(p.camera.Zoom)
	if p.dc.Camera.isFramedByUser() || magnification < 1.1 {
		return
	}
	opacity := min(1, 4*(magnification-1.1))
	style := p.dc.GetSmallStyle().WithColor(p.dc.Muted.MultiplyAlpha(opacity)).AlignCenter()
	text := i18n.Sprintf("magnified %s×", i18n.FormatSignificant(magnification, 2))
	bounds := render.Rect{X: p.Area.X + 2, Y: p.Area.Y + 2, W: style.MeasureText(text) + 20, H: 26}
	p.Canvas.FillRect(bounds, 13, p.dc.Panel.MultiplyAlpha(opacity))
	p.Canvas.DrawLabel(bounds, text, style)
}

// PointToHiddenSample draws an arrow at the border of the plot, on the line from source to the input x, if x is out of view.
func (p *ScatterPlot) PointToHiddenSample(source render.Point, x []float64, opacity float64) {
	target, innerArea := p.ProjectPoint(x), p.Area.Inset(4, 4)
	if p.Area.Contains(target) || !innerArea.Contains(source) {
		return
	}
	fraction := 1.0
	if clampedX := render.ClampValue(target.X, innerArea.X, innerArea.GetRight()); clampedX != target.X {
		fraction = (clampedX - source.X) / (target.X - source.X)
	}
	if clampedY := render.ClampValue(target.Y, innerArea.Y, innerArea.GetBottom()); clampedY != target.Y {
		fraction = min(fraction, (clampedY-source.Y)/(target.Y-source.Y))
	}
	tip := source.Lerp(target, fraction)
	p.Canvas.DrawArrow(tip.MoveToward(source, 30), tip, 3.5, p.dc.Sample.MultiplyAlpha(opacity))
}
