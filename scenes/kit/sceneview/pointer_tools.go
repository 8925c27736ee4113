package sceneview

import (
	"math"
	"math/rand/v2"
	"strconv"

	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/render"
)

// Tool selects the effect of the pointer on a ScatterPlot.
type Tool uint8

// The tools.
const (
	ToolPointer Tool = iota // presents a sample, drags a unit, pans or rotates the view
	ToolSpray
	ToolPen // adds single points
	ToolEraser
	ToolDisable // disables and enables units
)

// PointerOptions selects the interactions of a ScatterPlot, in addition to zooming, inference and editing 2-D data.
type PointerOptions struct {
	UnitPositions  []render.Point // canvas positions of the units
	Weights        [][]float64    // weights of the units, in network units
	CanPresent     bool           // a click presents a sample at the pointer
	CanMove        bool           // units can be dragged
	CanDisable     bool           // units can be disabled
	IsDataReadOnly bool           // the data cannot be edited
}

const (
	hitRadius   = 11
	brushRadius = 24
)

// HandlePointer processes pointer input on the plot. Call it after drawing, because it draws hover feedback on top.
func (p *ScatterPlot) HandlePointer(options PointerOptions) {
	dc, pointer := p.dc, p.dc.pointer
	if pointer == nil {
		return
	}
	pointer.Tools = []Tool{ToolPointer}
	if p.dim == 2 && !options.IsDataReadOnly && !p.sampler.IsMoving() {
		pointer.Tools = append(pointer.Tools, ToolSpray, ToolPen, ToolEraser)
	}
	if options.CanDisable {
		pointer.Tools = append(pointer.Tools, ToolDisable)
	}
	position, isHovered := dc.GetHoverPosition(p.Canvas, p.Area)
	if isHovered && pointer.WheelDelta != 0 {
		p.zoomAtPoint(position, pointer.WheelDelta/4)
	}
	nearestUnit := -1
	if isHovered {
		nearestUnit = findNearestUnit(options.UnitPositions, position)
	}
	// Compared runs each have a plot, so the ID includes the plot's position.
	center := p.Canvas.ToPixels(p.Area.GetCenter())
	id := "plane " + strconv.Itoa(int(center.X)) + " " + strconv.Itoa(int(center.Y))
	wasOverControl := pointer.IsOverControl
	dragPosition, isDragging := dc.TrackDrag(p.Canvas, id, p.Area)
	pointer.IsOverControl = wasOverControl || nearestUnit >= 0 && (options.CanMove || dc.Tool == ToolDisable)
	switch {
	case dc.InferenceMode:
		if isHovered && pointer.Position != pointer.previousPosition || isDragging {
			dc.SetQueryInput(p.unprojectToDataUnits(position))
		}
	case dc.Tool == ToolDisable:
		if isDragging && dc.WasPressed() && nearestUnit >= 0 && options.CanDisable {
			dc.EmitCommand(ApplyImmediately, run.Action{Kind: run.ActionDisable, UnitIndex: nearestUnit})
		}
	case dc.Tool != ToolPointer && len(pointer.Tools) > 2:
		p.handleBrush(position, isHovered, isDragging)
	case isDragging:
		if dc.WasPressed() {
			pointer.draggedUnitIndex = nearestUnit
		}
		p.handleDrag(dragPosition, options)
	case pointer.releasedID == id && !pointer.hasDragged && isHovered && options.CanPresent:
		dc.EmitCommand(ApplyThenStep, run.Action{Kind: run.ActionPresent, Coordinates: p.unprojectToDataUnits(position)})
	case isHovered && p.sampler.IsFollowingPointer() && pointer.Position != pointer.previousPosition:
		dc.EmitCommand(ApplyImmediately, run.Action{Kind: run.ActionFollow, Coordinates: p.unprojectToDataUnits(position)})
	}
	if nearestUnit >= 0 && !pointer.IsButtonDown && !dc.InferenceMode && (dc.Tool == ToolPointer || dc.Tool == ToolDisable) {
		dc.SetHoveredUnit(nearestUnit)
	}
	if j := dc.HoveredUnitNumber - 1; j >= 0 && j < len(options.UnitPositions) {
		p.Canvas.StrokeCircle(options.UnitPositions[j], 8, 2, dc.Foreground)
		weights := p.sampler.Scaler.InverseTransformRows(options.Weights[j])[0]
		p.drawTooltip(options.UnitPositions[j], i18n.Sprintf("unit %d: %s", j+1, i18n.FormatVector(weights, 3)))
	}
}

func findNearestUnit(positions []render.Point, target render.Point) int {
	nearestIndex, minDistance := -1, float64(hitRadius)
	for j, position := range positions {
		if distance := position.Dist(target); distance < minDistance {
			nearestIndex, minDistance = j, distance
		}
	}
	return nearestIndex
}

// zoomAtPoint adds zoomDelta to Camera.Zoom and pans so that the point at position stays fixed.
func (p *ScatterPlot) zoomAtPoint(position render.Point, zoomDelta float64) {
	camera := p.takeOverCamera()
	zoom := render.ClampValue(camera.Zoom+zoomDelta, -2, 8)
	pivot := position.Sub(p.Area.GetCenter()).Mul(2 / min(p.Area.W, p.Area.H))
	camera.Pan = pivot.Lerp(camera.Pan, math.Exp2(zoom-camera.Zoom))
	camera.Zoom = zoom
}

func (p *ScatterPlot) handleDrag(target render.Point, options PointerOptions) {
	pointer := p.dc.pointer
	displacement := target.Sub(p.Canvas.FromPixels(pointer.previousPosition)).Mul(2 / min(p.Area.W, p.Area.H))
	switch j := pointer.draggedUnitIndex; {
	case !pointer.hasDragged:
	case j >= 0 && j < len(options.UnitPositions) && options.CanMove:
		// Only the component of the weights in the view plane changes.
		target.X = render.ClampValue(target.X, p.Area.X, p.Area.GetRight())
		target.Y = render.ClampValue(target.Y, p.Area.Y, p.Area.GetBottom())
		weights := p.UnprojectPoint(target)
		projectedWeights := p.UnprojectPoint(p.ProjectPoint(options.Weights[j]))
		for k := range weights {
			weights[k] += options.Weights[j][k] - projectedWeights[k]
		}
		if target.Dist(options.UnitPositions[j]) > 0.01 {
			p.dc.EmitCommand(ApplyImmediately, run.Action{
				Kind: run.ActionMove, UnitIndex: j, Coordinates: p.sampler.Scaler.InverseTransformRows(weights)[0],
			})
		}
	case p.dim == 3:
		pointer.Camera.Yaw += 1.5 * displacement.X
		pointer.Camera.Pitch = render.ClampValue(pointer.Camera.Pitch+1.5*displacement.Y, -1.8, 1.2)
	default:
		camera := p.takeOverCamera()
		camera.Pan = camera.Pan.Add(displacement)
	}
}

func (p *ScatterPlot) handleBrush(position render.Point, isHovered, isDragging bool) {
	dc := p.dc
	if isHovered && dc.Tool != ToolPen {
		p.Canvas.StrokeCircle(position, brushRadius, 1.2, dc.Muted)
	}
	if !isHovered || !isDragging || !dc.WasPressed() && (dc.Tool == ToolPen || dc.pointer.Position == dc.pointer.previousPosition) {
		return
	}
	action := run.Action{Kind: run.ActionAdd, ClassNumber: dc.ToolClassNumber, Coordinates: p.unprojectToDataUnits(position)}
	switch dc.Tool {
	case ToolEraser:
		corner := p.unprojectToDataUnits(position.Shift(brushRadius, -brushRadius))
		action = run.Action{
			Kind:        run.ActionErase,
			Coordinates: append(action.Coordinates, corner[0]-action.Coordinates[0], corner[1]-action.Coordinates[1]),
		}
	case ToolSpray:
		// The action stores the resulting points, so unseeded randomness does not affect replay.
		action.Coordinates = nil
		for range 4 {
			offset := render.NewPolarPoint(brushRadius*math.Sqrt(rand.Float64()), 2*math.Pi*rand.Float64())
			action.Coordinates = append(action.Coordinates, p.unprojectToDataUnits(position.Add(offset))...)
		}
	default:
	}
	dc.EmitCommand(ApplyImmediately, action)
}

// drawTooltip draws text above position, clamped to Area.
func (p *ScatterPlot) drawTooltip(position render.Point, text string) {
	style := p.dc.GetSmallStyle().WithColor(p.dc.Background).AlignCenter()
	text = style.ElideText(text, p.Area.W-16)
	bounds := render.NewCenteredRect(position.Shift(0, -26), style.MeasureText(text)+16, 24)
	bounds.X = render.ClampValue(bounds.X, p.Area.X, p.Area.GetRight()-bounds.W)
	if bounds.Y < p.Area.Y {
		bounds.Y += 52
	}
	p.Canvas.FillRect(bounds, 6, p.dc.Foreground)
	p.Canvas.DrawLabel(bounds, text, style)
}

// AddOnClick makes a click with ToolPointer add a point to 2-D data, like ToolPen. Call it after HandlePointer, with CanPresent false.
func (p *ScatterPlot) AddOnClick() {
	dc := p.dc
	position, isHovered := dc.GetHoverPosition(p.Canvas, p.Area)
	wasClicked := isHovered && dc.pointer.releasedID != "" && !dc.pointer.hasDragged
	if wasClicked && dc.Tool == ToolPointer && !dc.InferenceMode && p.dim == 2 && !p.sampler.IsMoving() {
		dc.EmitCommand(ApplyImmediately, run.Action{
			Kind: run.ActionAdd, ClassNumber: dc.ToolClassNumber, Coordinates: p.unprojectToDataUnits(position),
		})
	}
}
