package pcaview

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/oja"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// knobDeviations is the distance of the transform knob from the mean, in standard deviations.
const knobDeviations = 1.5

// handlePointer adds dragging of the weight vectors and the transform knob to the standard scatter plot gestures.
func (p *ScatterPlot) handlePointer(network oja.Network) {
	// Editing is disabled for transformed data, because edits are not mapped back through the rotation and the stretch.
	isTransformed := p.model.transform != identityTransform
	isTransformable := isTwoDimensional(p.dc.Run.GetSettings())
	if !p.dc.InferenceMode && (p.dc.Tool == sceneview.ToolPointer || isTransformed || !isTransformable) {
		for i, w := range network {
			p.dragWeightVector(i, w)
		}
		if isTransformable && len(p.model.ReferenceComponents.Axes) > 0 {
			p.dragTransformKnob()
		}
	}
	p.HandlePointer(sceneview.PointerOptions{CanPresent: true, IsDataReadOnly: isTransformed})
}

// dragHandle tracks a drag handle drawn at position, and outlines it while it is hovered or dragged.
func (p *ScatterPlot) dragHandle(name string, position render.Point) (dragPosition render.Point, isMoved, isHighlighted bool) {
	hitBounds := render.NewCenteredRect(position, 26, 26)
	// The plot's center makes the ID unique among compared runs.
	dragPosition, isDragged := p.dc.TrackDrag(p.Canvas, fmt.Sprint(name, p.Canvas.ToPixels(p.Area.GetCenter())), hitBounds)
	_, isHovered := p.dc.GetHoverPosition(p.Canvas, hitBounds)
	if isDragged || isHovered {
		p.Canvas.StrokeCircle(position, 11, 1.6, p.dc.Foreground)
	}
	dragPosition = render.NewPoint(render.ClampValue(dragPosition.X, p.Area.X, p.Area.GetRight()),
		render.ClampValue(dragPosition.Y, p.Area.Y, p.Area.GetBottom()))
	return dragPosition, isDragged && !p.dc.WasPressed() && dragPosition.Dist(position) > 0.01, isDragged || isHovered
}

// dragWeightVector changes only the part of w that lies in the projection plane.
func (p *ScatterPlot) dragWeightVector(i int, w []float64) {
	if dragPosition, isMoved, _ := p.dragHandle(fmt.Sprint("tip ", i), p.ClampToView(p.ProjectPoint(w))); isMoved {
		weights := p.UnprojectPoint(dragPosition)
		floats.Sub(weights, p.UnprojectPoint(p.ProjectPoint(w)))
		floats.Add(weights, w)
		p.dc.EmitCommand(sceneview.ApplyImmediately, run.Action{Kind: run.ActionMove, UnitIndex: i, Coordinates: weights})
	}
}

// dragTransformKnob draws a knob on the major axis of the data, which sets the rotation and the stretch factor.
func (p *ScatterPlot) dragTransformKnob() {
	m := p.model
	unstretchedDistance := knobDeviations * m.InitialDeviation * p.Scale
	knobPosition := p.ClampToView(p.Origin.Add(render.NewPolarPoint(unstretchedDistance*m.transform.stretchFactor, -m.getStretchAngle())))
	dragPosition, isMoved, isHighlighted := p.dragHandle("data", knobPosition)
	if p.dc.IsInteractive() || isHighlighted {
		p.Canvas.FillCircle(knobPosition, 7, p.dc.Background)
		p.Canvas.StrokeCircle(knobPosition, 6, 2, p.dc.Foreground)
		p.Canvas.FillCircle(knobPosition, 2, p.dc.Foreground)
	}
	if p.dc.IsInteractive() {
		p.AddLabel(p.Area.At(0, 1), sceneview.FormatFormula("drag the knob to turn and stretch the data"), p.dc.Muted)
	}
	if !isMoved {
		return
	}
	offset := dragPosition.Sub(p.Origin)
	stretchFactor := render.ClampValue(dragPosition.Dist(p.Origin)/unstretchedDistance, stretchSlider.Min, stretchSlider.Max)
	targetTransform := dataTransform{
		rotationDegrees: math.Round(math.Remainder(math.Atan2(-offset.Y, offset.X)-m.initialAxisAngle, 2*math.Pi) * 180 / math.Pi),
		stretchFactor:   math.Round(100*stretchFactor) / 100,
	}
	if targetTransform.stretchFactor != m.transform.stretchFactor {
		p.emitSettingChange(StretchSetting, targetTransform.stretchFactor)
	}
	if targetTransform.rotationDegrees != m.transform.rotationDegrees {
		p.emitSettingChange(RotationSetting, targetTransform.rotationDegrees)
	}
}

func (p *ScatterPlot) emitSettingChange(setting settings.Setting[float64], value float64) {
	p.dc.EmitCommand(sceneview.ApplyImmediately, run.NewSettingAction(setting.Key, setting.EncodeValue(value)))
}
