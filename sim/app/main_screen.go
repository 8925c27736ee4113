package app

import (
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// The sizes of the window's parts, in points.
const (
	topBarHeight    = 48
	sidebarWidth    = 284
	transportHeight = 76
	margin          = 12
)

func (a *App) drawMainScreen() {
	c, r := a.ui.Canvas, a.ui.WindowBounds
	c.FillRect(r, 0, c.Panel)
	topBarBounds, sidebarBounds, transportBounds := r.CutTop(topBarHeight), r.CutRight(sidebarWidth), r.CutBottom(transportHeight)
	r.CutTop(margin)
	r = r.Inset(margin, 0)

	a.drawTopBar(topBarBounds)
	a.drawTransport(transportBounds.Inset(margin, 0))
	a.drawSidebar(sidebarBounds)
	c.FillRect(r, 10, c.Background)
	c.StrokeRect(r, 10, 1, c.Border)
	a.drawScene(r, false)
}

// drawScene draws the active document into r, then applies the commands that pointer input produced.
func (a *App) drawScene(r render.Rect, isSlide bool) {
	doc, in, pointer := a.getDocument(), a.ui.Input, &a.pointerState
	view := doc.View
	view.IsSlide = isSlide
	view.StepsPerSecond = doc.GetDisplayedSpeed()
	view.DraggedSettingKey = a.draggedSettingKey
	view.Tool, view.ToolClassNumber = a.tool, a.toolClassNumber

	isPointerHidden := isSlide && !a.isPointerActive() && !view.InferenceMode // a hidden pointer must not highlight a unit
	pointer.IsOverView = a.ui.IsPointerOver(r) && !a.ui.IsPointerCaptured() && !isPointerHidden
	pointer.IsButtonDown = in.IsButtonDown && a.ui.AcceptsInput()
	pointer.Position, pointer.WasPressed, pointer.WheelDelta = in.Pointer, in.WasPressed, in.WheelDelta
	pointer.Camera = view.Camera

	renderer := sceneview.ExperimentRenderer{Scenes: a.scenes, Player: doc.Player, View: view, Pointer: pointer}
	a.visiblePanelIDs = renderer.DrawExperiment(a.ui.Canvas, r)
	doc.View.Camera, doc.View.HoveredUnitNumber = pointer.Camera, pointer.HoveredUnitNumber
	for _, command := range pointer.Commands {
		a.showError(doc.ApplyCommand(command))
		a.requestFrames(1)
	}
}
