package similarity

import (
	"fmt"
	"math"

	"selforg/internal/dataset"
	"selforg/internal/nets/codebook"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// computeDirection returns the angle of to − from in radians, in the convention of render.NewPolarPoint.
func computeDirection(from, to render.Point) float64 { return math.Atan2(to.Y-from.Y, to.X-from.X) }

// computeAngleDifference returns to − from, wrapped to [−π, π].
func computeAngleDifference(from, to float64) float64 { return math.Remainder(to-from, 2*math.Pi) }

// drawThreshold shades the circle or wedge within the threshold of the displayed sample, or of row 0 if there is none. It returns
// the drag handle's position, NaN if nothing was drawn, and the sample's position.
func (p *plotRenderer) drawThreshold() (handlePosition, center render.Point) {
	x, dimension := p.x, p.m.Sampler.GetDimension()
	if x == nil && !p.dc.InferenceMode {
		x = p.m.Sampler.GetRow(0)
	}
	// In a projection, samples beyond the threshold could appear inside the region.
	if x == nil || dimension > 2 || p.usesAngleMetric() && (dimension < 2 || codebook.NormalizeVector(x) == nil) {
		return render.NewPoint(math.NaN(), math.NaN()), center
	}
	center = p.ProjectPoint(x)
	fillColor, strokeWidth := p.dc.Sample.MultiplyAlpha(0.08), 1.6
	if p.dc.DraggedSettingKey == thresholdSettings[p.Metric].Key {
		strokeWidth = 3
	}
	if !p.usesAngleMetric() {
		radius := p.Threshold * p.Scale * p.presentProgress
		p.Canvas.FillCircle(center, radius, fillColor)
		p.Canvas.StrokeCircle(center, radius, strokeWidth, p.dc.Sample)
		return center.Add(render.NewPolarPoint(radius, computeDirection(center, p.Area.GetCenter()))), center
	}
	wedgeRadius := 2 * (p.origin.Dist(p.Area.GetCenter()) + p.Area.W + p.Area.H)
	centerAngle, halfAngle := computeDirection(p.origin, center), p.Threshold*math.Pi/180*p.presentProgress
	arcPoints := render.NewArcPath(p.origin, wedgeRadius, centerAngle-halfAngle, centerAngle+halfAngle)
	p.Canvas.FillPolygon(append(arcPoints, p.origin), fillColor)
	p.Canvas.DrawPath([]render.Point{arcPoints[0], p.origin, arcPoints[len(arcPoints)-1]}, strokeWidth, p.dc.Sample)
	handleAngleOffset := math.Copysign(halfAngle, computeAngleDifference(centerAngle, computeDirection(p.origin, p.Area.GetCenter())))
	return p.origin.Add(render.NewPolarPoint(0.4*min(p.Area.W, p.Area.H), centerAngle+handleAngleOffset)), center
}

// handleThresholdDrag draws the drag handle at handlePosition and sets the threshold while it is dragged.
func (p *plotRenderer) handleThresholdDrag(handlePosition, center render.Point) {
	if !p.dc.IsInteractive() || p.dc.InferenceMode || math.IsNaN(handlePosition.X) {
		return
	}
	handlePosition = render.NewPoint(render.ClampValue(handlePosition.X, p.Area.X+8, p.Area.GetRight()-8),
		render.ClampValue(handlePosition.Y, p.Area.Y+8, p.Area.GetBottom()-8))
	p.Canvas.FillCircle(handlePosition, 6, p.dc.Background)
	p.Canvas.StrokeCircle(handlePosition, 6, 2.5, p.dc.Sample)
	pointerPosition, isDragging := p.dc.TrackDrag(p.Canvas, fmt.Sprint("threshold ", p.Canvas.ToPixels(p.Area.GetCenter())),
		render.NewCenteredRect(handlePosition, 24, 24))
	if !isDragging || p.dc.WasPressed() {
		return
	}
	newThreshold := center.Dist(pointerPosition) / p.Scale
	if p.usesAngleMetric() {
		radians := computeAngleDifference(computeDirection(p.origin, center), computeDirection(p.origin, pointerPosition))
		newThreshold = math.Round(math.Abs(radians) * 180 / math.Pi)
	}
	setting := p.dc.Run.GetSettings().MustFindDefinition(thresholdSettings[p.Metric].Key)
	newThreshold = render.ClampValue(newThreshold, setting.Min, setting.Max)
	if newThreshold != p.Threshold {
		p.dc.EmitCommand(sceneview.ApplyImmediately, run.NewSettingAction(setting.Key, settings.NewNumberValue(newThreshold)))
	}
}

// drawComparison connects the sample to the members of the compared cluster, with a wider stroke to the farthest.
func (p *plotRenderer) drawComparison() {
	if p.comparedCluster < 0 {
		return
	}
	samplePosition, farthestMember := p.ProjectPoint(p.x), p.trace.Comparisons[p.comparedCluster].FarthestMember
	for _, i := range append([]int{farthestMember}, dataset.SubsampleRows(p.members[p.comparedCluster], maxNumberedSampleCount)...) {
		color, strokeWidth := p.dc.Inhibition, 1.4
		if p.IsWithinThreshold(p.ComputeDissimilarity(p.x, i)) {
			color = p.dc.Truth
		}
		if i == farthestMember {
			strokeWidth = 3.2
		}
		if !p.usesAngleMetric() || p.m.Sampler.GetDimension() != 2 {
			p.Canvas.DrawLine(samplePosition, samplePosition.Lerp(p.samplePositions[i], p.compareProgress), strokeWidth, color)
			continue
		}
		// The angle is drawn as an arc from the sample's ray to the member.
		startAngle, radius := computeDirection(p.origin, samplePosition), p.origin.Dist(p.samplePositions[i])
		endAngle := startAngle + p.compareProgress*computeAngleDifference(startAngle, computeDirection(p.origin, p.samplePositions[i]))
		p.Canvas.DrawPath(render.NewArcPath(p.origin, radius, startAngle, endAngle), strokeWidth, color)
		p.Canvas.DrawLine(p.origin, p.origin.MoveToward(samplePosition, max(radius, p.origin.Dist(samplePosition))), 1.6, p.dc.Sample)
	}
}
