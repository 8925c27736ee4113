package record

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"slices"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/render"
	"selforg/render/raster"
	"selforg/render/vector"
	"selforg/scenes/kit/sceneview"
)

// Recording renders an experiment to a file. It owns its runs, so it can be written concurrently with the window.
type Recording struct {
	// Notices are warnings for the user about the output.
	Notices []string
	// ReportFrameProgress, if not nil, is called after each frame.
	ReportFrameProgress func(completedCount, totalCount int)
	// ReportTrainingProgress, if not nil, receives the completed fraction of the steps, before the first frame.
	ReportTrainingProgress func(fraction float64)

	catalog         sceneview.Catalog
	format          Format
	options         Options
	player          *experiment.Player
	snapshotPlayers []*experiment.Player
	timeline        *timeline
	stopsEarly      bool // the formula bar must reserve space for the stop reason
	displayList     render.DisplayList
	missingRunes    []rune // of all frames so far
}

// NewRecording validates options and computes the timeline. Every error indicates invalid user input.
func NewRecording(catalog sceneview.Catalog, e experiment.Experiment, format Format, options Options) (*Recording, error) {
	if err := options.validateForFormat(format); err != nil {
		return nil, err
	}
	r := &Recording{catalog: catalog, format: format, options: options}
	if format == GIF && options.FPS > MaxGIFFPS {
		r.options.FPS = MaxGIFFPS
		r.Notices = append(r.Notices,
			i18n.Sprintf("players slow down a GIF of more than %d frames a second, so it is written at that rate", MaxGIFFPS))
	}
	var err error
	r.player, err = experiment.NewPlayer(e)
	if err != nil {
		return nil, err
	}
	for range options.SnapshotSteps {
		snapshotPlayer, _ := experiment.NewPlayer(e)
		r.snapshotPlayers = append(r.snapshotPlayers, snapshotPlayer)
	}
	if len(r.snapshotPlayers) > 0 {
		r.options.FirstStep, r.options.LastStep = 0, slices.Max(options.SnapshotSteps)
	}
	if format == MP4 {
		r.roundSizeUpToEven()
		r.warnAboveH264Level()
	}
	r.timeline, err = newTimeline(r.player, catalog.GetScene(e.Runs[0].Settings), r.options, format)
	return r, err
}

// GetDurationSeconds returns the animation's duration, including caption pauses and excluding the final hold.
func (r *Recording) GetDurationSeconds() float64 {
	return r.timeline.getFrameSeconds() * float64(r.GetFrameCount())
}

// GetFormat returns the output format.
func (r *Recording) GetFormat() Format { return r.format }

// GetFrameCount returns the number of frames before the hold.
func (r *Recording) GetFrameCount() int { return r.timeline.getTotalFrameCount() }

// WriteContent replays the experiment and writes the GIF, PNG, SVG, PDF or CSV file to w. For the other formats, use
// WriteRawVideo or WriteFrameSequence.
func (r *Recording) WriteContent(ctx context.Context, w io.Writer) error {
	if err := r.findFinalStep(ctx); err != nil {
		return err
	}
	switch r.format {
	case GIF:
		return r.writeGIF(ctx, w)
	case CSV:
		return r.writeCSV(w)
	case PNG:
		return r.writeLastFrame(ctx, w, writePNG)
	case SVG:
		return r.writeLastFrame(ctx, w, vector.WriteSVG)
	case PDF:
		return r.writeLastFrame(ctx, w, vector.WritePDF)
	default:
		return fmt.Errorf("WriteContent does not support the format %q", r.format)
	}
}

func (r *Recording) writeLastFrame(ctx context.Context, w io.Writer, writeImage func(io.Writer, *render.DisplayList) error) error {
	displayList, err := r.BuildDisplayList(ctx, r.GetFrameCount()-1)
	if err != nil {
		return err
	}
	return writeImage(w, displayList)
}

func writePNG(w io.Writer, displayList *render.DisplayList) error {
	var painter raster.Painter
	painter.PaintList(displayList)
	return png.Encode(w, painter.Image)
}

// findFinalStep seeks to the last step. If a run stops earlier, it truncates the timeline, so that all frames cover executed steps.
func (r *Recording) findFinalStep(ctx context.Context) error {
	if err := r.player.SeekWithProgress(ctx, run.NewPositionAfter(r.timeline.lastStep), r.ReportTrainingProgress); err != nil {
		return err
	}
	if stopErr := r.player.GetStopError(); stopErr != nil {
		r.stopsEarly = true
		r.timeline.truncateAtStep(r.player.GetPosition().Step + 1)
		r.Notices = append(r.Notices, i18n.Sprintf("the run stops at step %d: %s", r.player.GetPosition().Step, stopErr.Reason))
	}
	return nil
}

// BuildDisplayList returns the display list of frame i, which is valid until the next call.
func (r *Recording) BuildDisplayList(ctx context.Context, i int) (*render.DisplayList, error) {
	options := r.options
	canvas := r.displayList.BeginFrame(options.Size.Width, options.Size.Height, 1, render.GetThemeByName(options.ThemeName))
	err := r.DrawFrame(ctx, canvas, render.Rect{W: float64(options.Size.Width), H: float64(options.Size.Height)}, i)
	r.reportMissingRunes(r.displayList.MissingRunes)
	return &r.displayList, err
}

// DrawFrame draws frame i into bounds on c.
func (r *Recording) DrawFrame(ctx context.Context, c *render.Canvas, bounds render.Rect, i int) error {
	options := r.options
	state := r.timeline.getFrameState(i)
	if err := r.player.SeekContext(ctx, state.position); err != nil {
		return err
	}
	for j, snapshotPlayer := range r.snapshotPlayers {
		if err := snapshotPlayer.SeekContext(ctx, run.NewPositionAfter(options.SnapshotSteps[j])); err != nil {
			return err
		}
	}
	view := r.buildView(i, state)
	c = c.WithTheme(render.GetThemeByName(options.ThemeName))
	if !options.IsTransparent {
		c.FillRect(bounds, 0, c.Background)
	}
	sceneview.ExperimentRenderer{Scenes: r.catalog, Player: r.player, SnapshotPlayers: r.snapshotPlayers, View: view}.DrawExperiment(c,
		bounds)
	return nil
}

// buildView returns the display options of frame i, which has the given state.
func (r *Recording) buildView(i int, state frameState) sceneview.View {
	const readoutIntervalSeconds = 1.5
	options := r.options
	hasSnapshots := len(r.snapshotPlayers) > 0
	if hasSnapshots && r.timeline.tracesStaticFrames {
		state.viewSpeed = 0
	} else if hasSnapshots {
		state.viewSpeed = sceneview.StaticImageSpeed
	}
	view := sceneview.View{
		IsSlide: !options.UseFullLayout, StepsPerSecond: state.viewSpeed,
		CompactFormulaBar:   (hasSnapshots || r.timeline.isHighSpeed()) && !r.stopsEarly,
		PendingStepFraction: state.pendingStepFraction,
		RecordingSeconds:    state.remainingSeconds,
		HideTitle:           options.HideTitle, HideCaptions: options.HideCaptions, HideFormulaBar: options.HideFormulaBar,
	}
	if i < r.GetFrameCount()-1 {
		view.ChangeNoticeSteps = max(1, readoutIntervalSeconds*state.stepsPerSecond)
	}
	return view
}

// frameHandler receives the image of frame i, which is valid only during the call, and the rectangles that changed since frame i−1.
type frameHandler func(i int, frameImage *image.RGBA, dirtyBounds []image.Rectangle) error

// rasterizeFrames rasterizes the frames in order and calls handleFrame for each.
func (r *Recording) rasterizeFrames(ctx context.Context, handleFrame frameHandler) error {
	var painter raster.Painter
	for i := range r.GetFrameCount() {
		displayList, err := r.BuildDisplayList(ctx, i)
		err = cmp.Or(err, ctx.Err())
		if err != nil {
			return err
		}
		dirtyBounds := painter.PaintList(displayList)
		if err := handleFrame(i, painter.Image, dirtyBounds); err != nil {
			return err
		}
		if r.ReportFrameProgress != nil {
			r.ReportFrameProgress(i+1, r.GetFrameCount())
		}
	}
	return nil
}

// getFrameRepeatCount returns how many times frame i is written in a format with a constant frame rate.
func (r *Recording) getFrameRepeatCount(i int) int {
	if i < r.GetFrameCount()-1 {
		return 1
	}
	return 1 + int(r.options.HoldSeconds*r.options.FPS+0.5)
}
