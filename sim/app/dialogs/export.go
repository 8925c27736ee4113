package dialogs

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/render"
	"selforg/sim/document"
	"selforg/sim/host"
	"selforg/sim/record"
	"selforg/sim/storage"
)

// Export edits the format and options of a recording, with a preview, and then asks for its path.
type Export struct {
	exportChoices
	experiment experiment.Experiment
	history    *ExportHistory
	onExport   func(ExportRequest)

	preview         *record.Recording
	previewChoices  exportChoices // the choices that preview and err were computed from
	previewFraction float64       // position of the previewed frame, from 0 to 1
	err             error
}

// ExportRequest describes a recording to write.
type ExportRequest struct {
	Experiment experiment.Experiment
	Format     record.Format
	Options    record.Options
	Path       string
}

// ExportHistory holds the last choices of an Export dialog, which the next one reuses if the document is unchanged.
// The zero value holds none.
type ExportHistory struct {
	document *document.Document
	revision document.Revision
	step     int
	choices  exportChoices
}

type exportChoices struct {
	format   record.Format
	options  record.Options
	title    string
	panelIDs []string // nil for the default panels
}

// NewExport returns the dialog for the active document. It stores its choices in history and in the preferences,
// and calls onExport once the user has accepted a path.
func NewExport(env *Environment, history *ExportHistory, onExport func(ExportRequest)) *Export {
	doc := env.Document
	revision, step := doc.GetRevision(), doc.GetPosition().Step
	if history.document != doc || history.revision != revision || history.step != step {
		*history = ExportHistory{document: doc, revision: revision, step: step, choices: newExportChoices(doc, env.Store.Preferences)}
	}
	return &Export{
		exportChoices: history.choices, experiment: doc.Player.GetExperiment(), history: history, onExport: onExport, previewFraction: 1,
	}
}

// newExportChoices takes the format and options from preferences, and the step range, title and panels from doc.
func newExportChoices(doc *document.Document, preferences storage.Preferences) exportChoices {
	choices := exportChoices{preferences.ExportFormat, preferences.ExportOptions, i18n.Translate(doc.Player.Title), doc.Player.PanelIDs}
	if !slices.Contains(formats, choices.format) {
		choices.format = record.GIF
	}
	choices.options.FirstStep = 0
	choices.options.LastStep = doc.GetRecordingEndStep()
	choices.options.SnapshotSteps = nil
	if choices.options.LastStep == 0 {
		choices.options.LastStep = record.ComputeDefaultLastStep(doc.Player)
	}
	return choices
}

// buildRecordingArguments applies the choices to the experiment, and clears the options that the format does not support.
func (d *Export) buildRecordingArguments() (experiment.Experiment, record.Options) {
	exported, options := d.experiment, d.options
	exported.Title, exported.PanelIDs = d.title, d.panelIDs
	if d.format.IsAnimated() || d.format == record.CSV {
		options.SnapshotSteps = nil
	}
	if !d.format.IsAnimated() {
		options.FirstStep = 0
	}
	options.IsTransparent = options.IsTransparent && d.format != record.MP4
	return exported, options
}

// DrawDialog implements Dialog.
func (d *Export) DrawDialog(env *Environment) bool {
	u := env.UI
	r, isClosed := u.DrawDialog(i18n.Translate("Export"), 1080, 680)
	env.UI.DrawScrollArea("export", r.CutRight(340), func(remaining *render.Rect) {
		remaining.W -= 14
		d.drawChoices(env, remaining)
	})
	r.CutRight(22)
	if d.preview == nil && d.err == nil || !reflect.DeepEqual(d.previewChoices, d.exportChoices) {
		d.applyChoices(env)
	}
	label := i18n.Translate("Export…")
	if errors.Is(d.err, record.ErrNoFFmpeg) {
		label = i18n.Translate("Use GIF")
	} else if d.err != nil {
		label = ""
	}
	isConfirmed, isCanceled := drawButtonRow(u, &r, label)
	d.drawPreview(env, r)
	if isConfirmed && d.err != nil {
		d.format = record.GIF
	} else if isConfirmed {
		d.showFilePicker(env)
	}
	return !isClosed && !isCanceled
}

// applyChoices validates the current choices, rebuilds the preview and stores the choices for the next dialog.
func (d *Export) applyChoices(env *Environment) {
	exported, options := d.buildRecordingArguments()
	d.preview, d.err = record.NewRecording(env.Scenes, exported, d.format, options)
	if d.format == record.MP4 && !env.Host.CanEncodeMP4() {
		d.err = record.ErrNoFFmpeg
	}
	d.previewChoices = d.exportChoices
	d.history.choices = d.exportChoices
	env.Store.ExportFormat, env.Store.ExportOptions = d.format, d.options
}

func (d *Export) showFilePicker(env *Environment) {
	const framePattern = "%04d.png"
	baseName, extension := env.Document.Scene.ID, "."+string(d.format)
	if d.format == record.CSV {
		baseName += "-" + d.options.TableKind
	}
	fileName := env.FindUnusedName(baseName + extension)
	if d.format == record.FrameSequence {
		extension = ".png"
		fileName = filepath.Join(env.FindUnusedName(baseName+"-frames"), framePattern)
	}
	files, store := env.Host, env.Store
	requestExport := func(path string) {
		if d.format != record.FrameSequence {
			store.RecordFileUse(path)
		} else if record.FormatFramePath(path, 0) == path { // a name without a frame number becomes a new directory
			path = filepath.Join(host.FindUnusedPath(files, strings.TrimSuffix(path, filepath.Ext(path))), framePattern)
		}
		exported, options := d.buildRecordingArguments()
		d.onExport(ExportRequest{Experiment: exported, Format: d.format, Options: options, Path: path})
	}
	env.ShowDialog(NewFilePicker(env, FilePickerOptions{
		Title: i18n.Translate("Export"), Extensions: []string{extension}, IsSaving: true, FileName: fileName,
		Parent: d, OnAccept: requestExport,
	}))
}

func (d *Export) drawPreview(env *Environment, r render.Rect) {
	u, size := env.UI, d.options.Size
	summaryBounds, sliderBounds := r.CutBottom(24), r.CutBottom(30)
	u.Canvas.FillRect(r, 8, u.Canvas.Panel)
	messageBounds := render.NewCenteredRect(r.GetCenter(), r.W-80, 80)
	if d.err != nil {
		u.Canvas.DrawParagraph(messageBounds, FormatSentence(d.err.Error()), u.GetTextStyle().WithColor(u.Canvas.Inhibition).AlignCenter())
		return
	}
	if d.format == record.CSV {
		u.Canvas.DrawParagraph(messageBounds, i18n.Translate(tableTexts[d.options.TableKind].help), u.GetTextStyle().AlignCenter())
		return
	}
	summary := i18n.Sprintf("%d × %d", size.Width, size.Height)
	if d.format.IsAnimated() {
		sliderState := u.DrawSlider("preview", sliderBounds, d.previewFraction, i18n.Translate("Look through the recording."))
		if sliderState.IsDragged {
			d.previewFraction = sliderState.Fraction
		} else {
			d.previewFraction = render.ClampValue(d.previewFraction+float64(sliderState.KeyStep)/40, 0, 1)
		}
		durationText := i18n.FormatFixed(d.preview.GetDurationSeconds()+d.options.HoldSeconds, 1)
		summary += i18n.Sprintf(" · %s s · %s", durationText, i18n.FormatPlural(d.preview.GetFrameCount(), "frame", "frames"))
	}
	u.Canvas.DrawLabel(summaryBounds, summary, u.GetSmallStyle().AlignCenter())

	frameBounds := render.Rect{W: float64(size.Width), H: float64(size.Height)}
	previewBounds := r.Inset(10, 10).FitAspect(frameBounds.W / frameBounds.H)
	if _, options := d.buildRecordingArguments(); options.IsTransparent {
		drawCheckerboard(u.Canvas.WithClip(previewBounds).WithTheme(render.GetThemeByName(options.ThemeName)), previewBounds)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*document.StepBudget)
	defer cancel()
	frameIndex := int(math.Round(d.previewFraction * float64(d.preview.GetFrameCount()-1)))
	previewCanvas := u.Canvas.WithTransform(previewBounds.At(0, 0), previewBounds.W/frameBounds.W)
	if d.preview.DrawFrame(ctx, previewCanvas, frameBounds, frameIndex) != nil {
		u.Canvas.DrawLabel(previewBounds, i18n.Translate("Replaying the run"), u.GetSmallStyle().AlignCenter())
		env.RequestFrame()
	}
	u.Canvas.StrokeRect(previewBounds.Inset(-1, -1), 0, 1, u.Canvas.Border)
}

func drawCheckerboard(c *render.Canvas, r render.Rect) {
	const cellSize = 14
	c.FillRect(r, 0, c.Background)
	for row := 0; float64(row)*cellSize < r.H; row++ {
		for column := row % 2; float64(column)*cellSize < r.W; column += 2 {
			cell := render.Rect{X: r.X + float64(column)*cellSize, Y: r.Y + float64(row)*cellSize, W: cellSize, H: cellSize}
			c.FillRect(cell, 0, c.Inactive)
		}
	}
}
