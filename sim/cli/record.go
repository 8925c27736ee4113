package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"time"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/sim/record"
)

// recordCommand implements "selforg record".
//
//nolint:lll // a struct tag cannot be wrapped
type recordCommand struct {
	Source           string `name:"what" arg:"" optional:"" help:"A scene, a lesson or an experiment file."`
	RecordAllLessons bool   `name:"all" help:"Record every lesson as a GIF, into the folder given with -o."`
	OutputPath       string `name:"output" short:"o" required:"" placeholder:"FILE" help:"A .gif, .mp4, .png, .svg, .pdf or .csv, or numbered frames: frames/%04d.png."`
	experimentFlags  `embed:""`

	Size           record.Size   `name:"size" group:"Picture" default:"1280x720" help:"WIDTHxHEIGHT, or 720p, 1080p, 4k, 4:3, square."`
	Theme          string        `name:"theme" group:"Picture" enum:"light,dark" default:"light" help:"light or dark."`
	Layout         string        `name:"layout" group:"Picture" enum:"slide,full" default:"slide" help:"slide: large text and few panels; full: as in the window."`
	Panels         []string      `name:"panels" group:"Picture" placeholder:"A,B" help:"The panels to show, the main one first; main for that one alone."`
	Title          string        `name:"title" group:"Picture" help:"A title in place of the scene's."`
	Captions       []string      `name:"caption" group:"Picture" sep:"none" placeholder:"STEP=TEXT" help:"A caption from that step on; can be repeated."`
	HideTitle      bool          `name:"no-title" group:"Picture" help:"Leave out the title and the legend."`
	HideFormulaBar bool          `name:"no-formula" group:"Picture" help:"Leave out the formula strip."`
	HideCaptions   bool          `name:"no-captions" group:"Picture" help:"Leave out the captions."`
	IsTransparent  bool          `name:"transparent" group:"Picture" help:"Leave the background transparent (not in MP4)."`
	FPS            float64       `name:"fps" group:"Time" default:"25" help:"Frames per second."`
	Duration       *durationFlag `name:"duration" group:"Time" placeholder:"8s" help:"How long the steps take."`
	HoldDuration   durationFlag  `name:"hold" group:"Time" default:"1s" help:"How long the last frame stays."`
	Pacing         string        `name:"pace" group:"Time" enum:",even,early,phases" default:"" placeholder:"even|early|phases" help:"Evenly, slowly at first, or phase by phase."`
	FirstStep      stepFlag      `name:"from" group:"Time" placeholder:"STEP" help:"The first step shown."`
	LastStep       *stepFlag     `name:"to" group:"Time" placeholder:"STEP" help:"The last step shown, or the step of a still."`
	PlayOnce       bool          `name:"once" group:"Time" help:"Play a GIF once, in place of looping."`
	SnapshotSteps  []stepFlag    `name:"at" group:"Time" placeholder:"STEP" help:"Several steps side by side in one still, for a handout."`
	TableKind      string        `name:"table" enum:"weights,curves,rows" default:"weights" help:"What a .csv holds: weights, curves, or the data's rows with their winners."`
}

// durationFlag is a duration in seconds, parsed from "8s", "1m30s" or a plain number.
type durationFlag float64

func (f *durationFlag) UnmarshalText(text []byte) error {
	if number, err := strconv.ParseFloat(string(text), 64); err == nil {
		*f = durationFlag(number)
		return nil
	}
	duration, err := time.ParseDuration(string(text))
	if err != nil {
		return fmt.Errorf("%q is not a time: write it like 8s or 500ms", text)
	}
	*f = durationFlag(duration.Seconds())
	return nil
}

// stepFlag is a step number, validated when parsed.
type stepFlag int

func (f *stepFlag) UnmarshalText(text []byte) error {
	number, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil || number < 0 || number > settings.MaxStepCount {
		return fmt.Errorf("%q is not a step: give a whole number from 0 to %d", text, settings.MaxStepCount)
	}
	*f = stepFlag(number)
	return nil
}

func (r *recordCommand) Run(c *commandContext) error {
	// The heap consists of pixel buffers without pointers, so frequent collection is cheap and lowers the peak memory.
	const gcPercent = 25
	defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	i18n.SetLanguage(cmp.Or(c.language, i18n.DetectSystemLanguage()))
	if r.RecordAllLessons == (r.Source != "") {
		return wrapInputError(errors.New("say what to record: a scene, a lesson or a file, or else --all"))
	}
	if !r.RecordAllLessons {
		return r.recordExperiment(c, r.Source, r.OutputPath)
	}
	lessons := buildCatalogListing(c.catalog).Lessons
	outputPaths := make([]string, len(lessons))
	for i, entry := range lessons {
		outputPaths[i] = filepath.Join(r.OutputPath, strings.Replace(entry.ID, "/", "-", 1)+".gif")
	}
	if err := validateOutputPaths(r.listInputFiles(), outputPaths...); err != nil {
		return err
	}
	if err := os.MkdirAll(r.OutputPath, 0o777); err != nil {
		return err
	}
	for i, entry := range lessons {
		if err := r.recordExperiment(c, entry.ID, outputPaths[i]); err != nil {
			return fmt.Errorf("%s: %w", entry.ID, err)
		}
	}
	return nil
}

func (r *recordCommand) recordExperiment(c *commandContext, source, outputPath string) error {
	format, err := record.DetectFormat(outputPath)
	if err != nil {
		return wrapInputError(err)
	}
	file, err := r.loadForDisplay(c, source)
	if err != nil {
		return err
	}
	if err := r.applyPresentationFlags(c, &file.Experiment); err != nil {
		return wrapInputError(err)
	}
	if r.Duration != nil && !(*r.Duration > 0) {
		return wrapInputError(fmt.Errorf("--duration must be more than 0 seconds, and is %g", *r.Duration))
	}
	recording, err := record.NewRecording(c.catalog, file.Experiment, format, r.buildOptions())
	if err != nil {
		return wrapInputError(err)
	}
	inputs := append(r.listInputFiles(), inputFile{source, "the experiment"})
	if err := validateOutputPaths(inputs, recording.ListOutputPaths(outputPath)...); err != nil {
		return err
	}
	trainingProgress, frameProgress := c.newProgressIndicator("training"), c.newProgressIndicator("recording")
	recording.ReportTrainingProgress = trainingProgress.setFraction
	recording.ReportFrameProgress = func(completedCount, totalCount int) {
		trainingProgress.clearBar()
		frameProgress.setFraction(float64(completedCount) / float64(totalCount))
	}
	err = recording.WriteOutput(c.ctx, outputPath)
	trainingProgress.clearBar()
	frameProgress.clearBar()
	if errors.Is(err, record.ErrNoWinners) {
		return wrapInputError(err)
	} else if err != nil {
		return err
	}
	c.printNotices(recording.Notices...)
	c.printNotices("wrote " + outputPath)
	return nil
}

func (r *recordCommand) buildOptions() record.Options {
	options := record.Options{
		Size: r.Size, FPS: r.FPS, HoldSeconds: float64(r.HoldDuration), Pacing: r.Pacing, PlayOnce: r.PlayOnce,
		FirstStep: int(r.FirstStep), LastStep: -1,
		ThemeName: r.Theme, IsTransparent: r.IsTransparent, UseFullLayout: r.Layout == "full",
		HideTitle: r.HideTitle, HideCaptions: r.HideCaptions, HideFormulaBar: r.HideFormulaBar, TableKind: r.TableKind,
	}
	if r.Duration != nil {
		options.DurationSeconds = float64(*r.Duration)
	}
	if r.LastStep != nil {
		options.LastStep = int(*r.LastStep)
	}
	for _, step := range r.SnapshotSteps {
		options.SnapshotSteps = append(options.SnapshotSteps, int(step))
	}
	return options
}

// applyPresentationFlags applies --title, --caption and --panels to e.
func (r *recordCommand) applyPresentationFlags(c *commandContext, e *experiment.Experiment) error {
	if r.Title != "" {
		e.Title = r.Title
	}
	for _, caption := range r.Captions {
		var step stepFlag
		stepText, text, found := strings.Cut(caption, "=")
		if !found || step.UnmarshalText([]byte(stepText)) != nil {
			return fmt.Errorf("--caption %q needs a step and a text: write it like 500=\"The knot opens\"", caption)
		}
		e.Captions = append(e.Captions, experiment.Caption{Step: int(step), Text: text})
	}
	slices.SortStableFunc(e.Captions, func(a, b experiment.Caption) int { return a.Step - b.Step })
	if r.Panels == nil {
		return nil
	}
	settingValues := e.Runs[0].Settings
	scene := c.catalog.GetScene(settingValues)
	panelIDs := r.Panels
	if i := slices.Index(panelIDs, "main"); i >= 0 {
		panelIDs = slices.Concat(panelIDs[:i], scene.SelectMainPanelIDs(settingValues, e.PanelIDs), panelIDs[i+1:])
	}
	e.PanelIDs = panelIDs
	return scene.ValidatePanelIDs(settingValues, panelIDs)
}
