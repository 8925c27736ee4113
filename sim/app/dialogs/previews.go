package dialogs

import (
	"cmp"
	"context"
	"image"
	"math"
	"path/filepath"
	"time"

	"selforg/internal/dataset/builtin"
	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/render"
	"selforg/render/raster"
	"selforg/scenes/kit/sceneview"
	"selforg/sim/jobs"
	"selforg/sim/record"
)

// PreviewCache holds the gallery's images for one size, theme and language. It renders one image at a time in the background.
// The zero value is empty.
type PreviewCache struct {
	key       previewKey
	previews  map[string]*preview // by previewSource.id; zero while rendering
	renderJob *jobs.Job           // the last job started, or nil
}

// previewSource is an experiment to render.
type previewSource struct {
	id           string                                                // unique within the cache; the scene's ID for its defaults
	openFile     func() (file experiment.File, path string, err error) // called in the background; path may be ""
	usesFileStep bool                                                  // render the file's step, instead of the last step of a recording
}

// preview is the result of rendering a previewSource.
type preview struct {
	image               *image.RGBA
	title, datasetTitle string // translated
	err                 error  // of opening the experiment
}

type previewKey struct {
	width               int
	themeName, language string
}

// drawPreview draws the cached image of source into r, or starts to render it. It returns the zero value until that has finished.
func (p *PreviewCache) drawPreview(env *Environment, r render.Rect, source previewSource) preview {
	c := env.UI.Canvas
	size := c.ToPixels(render.NewPoint(r.W, r.H)).Sub(c.ToPixels(render.Point{}))
	width, height := max(1, int(math.Round(size.X))), max(1, int(math.Round(size.Y)))
	if key := (previewKey{width, c.Name, i18n.GetLanguage()}); key != p.key {
		p.key, p.previews = key, map[string]*preview{}
	}
	if cached := p.previews[source.id]; cached != nil {
		if cached.image != nil {
			c.DrawImage(r.At(0, 0), cached.image)
		}
		return *cached
	}
	if p.renderJob == nil || p.renderJob.IsFinished() {
		cached, scenes, theme := &preview{}, env.Scenes, c.Theme
		p.previews[source.id] = cached
		p.renderJob = env.Jobs.StartJob(func(ctx context.Context, _ *jobs.Job) func() {
			result := renderPreview(ctx, scenes, source, theme, width, height)
			return func() { *cached = result }
		})
	}
	return preview{}
}

// renderPreview renders the main panel of source, at the step reached in 400 ms if that is before the target step.
func renderPreview(ctx context.Context, scenes sceneview.Catalog, source previewSource, theme *render.Theme, width, height int) preview {
	file, path, err := source.openFile()
	if err != nil {
		return preview{err: err}
	}
	settingValues := file.Runs[0].Settings
	scene := scenes.GetScene(settingValues)
	file.PanelIDs = scene.SelectMainPanelIDs(settingValues, file.PanelIDs)
	player, err := experiment.NewPlayer(file.Experiment)
	if err != nil {
		return preview{err: err}
	}
	ctx, cancel := context.WithTimeout(ctx, 400*time.Millisecond)
	defer cancel()
	view := sceneview.View{
		IsSlide: true, HideTitle: true, HideCaptions: true, HideFormulaBar: true, StepsPerSecond: sceneview.StaticImageSpeed,
	}
	endStep := record.ComputeDefaultLastStep(player)
	if scene.RecordingDefaults.StepCount > 0 {
		view.StepsPerSecond = 0
		if source.id == scene.ID {
			endStep = scene.RecordingDefaults.StepCount
		}
	}
	if source.usesFileStep {
		endStep = file.Step
	}
	_ = player.SeekContext(ctx, run.NewPositionAfter(endStep))
	var displayList render.DisplayList
	var painter raster.Painter
	canvas, bounds := displayList.BeginFrame(width, height, 1, theme), render.Rect{W: float64(width), H: float64(height)}
	canvas.FillRect(bounds, 0, theme.Background)
	sceneview.ExperimentRenderer{Scenes: scenes, Player: player, View: view}.DrawExperiment(canvas, bounds)
	painter.PaintList(&displayList)
	title := i18n.Translate(cmp.Or(file.Title, scene.Name))
	if path != "" {
		title = filepath.Base(path)
	}
	return preview{image: painter.Image, title: title, datasetTitle: builtin.GetLocalizedTitle(settingValues.GetTable())}
}
