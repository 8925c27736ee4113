package dialogs

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"selforg/internal/dataset"
	"selforg/internal/dataset/importer"
	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
	"selforg/sim/jobs"
	"selforg/sim/widget"
)

// Import previews a table or image, and lets the user choose the role of each column, the missing-value rule and the scaling.
type Import struct {
	path       string
	options    importer.Options
	scale      string   // choice of the scale setting
	sheetNames []string // retained from the last successful parse, so that the user can leave an unreadable sheet

	// sourceTable replaces the file at path if the dialog was opened for a table whose file is not known.
	sourceTable *dataset.Table
	history     *ImportHistory

	height         float64 // of the dialog
	isListExpanded bool    // long sequences of features are not collapsed

	readJob *jobs.Job // nil when importResult is current
	importResult
}

// ImportHistory retains the content and the options of the last confirmed import, so that ReopenImport can restore its dialog.
type ImportHistory struct {
	path    string
	content []byte
	options importer.Options
	table   *dataset.Table
}

// importResult is the result of reading the file with the current options.
type importResult struct {
	content   []byte
	rawTable  *importer.RawTable // nil for an image, or if parsing failed
	selection importer.Selection // of rawTable
	table     *dataset.Table
	notices   []string
	err       error
}

// NewImport returns the dialog for the file at path, and starts to read the file.
func NewImport(env *Environment, history *ImportHistory, path string) *Import {
	d := &Import{path: path, scale: settings.Auto.Choice, history: history}
	d.startReading(env, true)
	return d
}

// ReopenImport returns the dialog for the table of the selected run. Unless that is the last import, the table is its own source.
func ReopenImport(env *Environment, history *ImportHistory) *Import {
	settingValues := env.Document.GetSelectedSettings()
	table := settingValues.GetTable()
	d := &Import{path: table.Name, scale: settings.Auto.Choice, history: history, sourceTable: table}
	if table == history.table {
		d.path, d.content, d.options, d.sourceTable = history.path, history.content, history.options, nil
	}
	if settingValues.HasSetting(settings.Scale) {
		d.scale = settingValues.GetRawValue(settings.Scale.Key).Choice
	}
	d.startReading(env, true)
	return d
}

// startReading replaces the read job. Unless shouldParse is true, the job only rebuilds the table from rawTable.
func (d *Import) startReading(env *Environment, shouldParse bool) {
	if d.readJob != nil {
		d.readJob.CancelTask()
	}
	if shouldParse {
		d.rawTable = nil
	} else {
		d.selection, _ = d.rawTable.SelectColumns(d.options) // the job reports the error
	}
	result, path, options, sourceTable := importResult{content: d.content, rawTable: d.rawTable}, d.path, d.options, d.sourceTable
	files := env.Host
	d.readJob = env.Jobs.StartJob(func(ctx context.Context, job *jobs.Job) func() {
		reportProgress := func(fraction float64) error {
			job.ReportProgress(fraction)
			return ctx.Err()
		}
		if sourceTable != nil && shouldParse {
			result.rawTable, options, result.err = importer.ConvertToRawTable(sourceTable)
		} else if sourceTable == nil && result.content == nil {
			result.content, result.err = files.ReadFile(path)
		}
		if result.err == nil {
			result.importContent(path, options, reportProgress)
		}
		return func() {
			if d.readJob != job {
				return
			}
			d.importResult, d.options, d.readJob = result, options, nil
			if result.rawTable != nil {
				d.sheetNames = result.rawTable.SheetNames
			}
		}
	})
}

// importContent parses r.content unless r.rawTable is set, and builds the table.
func (r *importResult) importContent(path string, options importer.Options, reportProgress func(float64) error) {
	options.ReportProgress = reportProgress
	if importer.IsImage(r.content) {
		r.table, r.notices, r.err = importer.ImportTable(path, r.content, options)
	} else if r.rawTable == nil {
		r.rawTable, r.err = importer.ParseRawTable(path, r.content, options)
	}
	if r.rawTable != nil {
		r.selection, _ = r.rawTable.SelectColumns(options) // BuildTable returns the same error
		r.table, r.notices, r.err = r.rawTable.BuildTable(options)
	}
}

// changeOption sets the importer option with that flag name, and rebuilds the table.
func (d *Import) changeOption(env *Environment, flagName, value string) {
	d.options.SetOption(flagName, value)
	if slices.Contains([]string{"encoding", "header", "sheet"}, flagName) {
		d.options.Columns, d.options.LabelColumn = nil, "" // the columns can change
	}
	d.startReading(env, !slices.Contains([]string{"columns", "label", "missing"}, flagName))
}

// DrawDialog implements Dialog.
func (d *Import) DrawDialog(env *Environment) bool {
	u := env.UI
	r, isClosed := u.DrawDialog(i18n.Sprintf("Import %s", filepath.Base(d.path)), 960, d.computeHeight())
	importErr, label := d.err, ""
	if d.readJob == nil && importErr == nil {
		importErr = cmp.Or(d.table.ValidateColumnRanges(), env.Document.GetSelectedSettings().WithTable(d.table).Validate())
		if importErr == nil {
			label = i18n.Translate("Use this data")
		}
	}
	buttonBounds := r
	isConfirmed, isCanceled := drawButtonRow(u, &r, label)
	d.drawStatus(env, r.CutBottom(statusHeight), buttonBounds.CutBottom(34), importErr)
	switch {
	case importer.IsImage(d.content):
		d.drawImagePreview(env, r)
	case d.rawTable != nil:
		d.drawOptions(env, &r)
		d.drawColumns(env, r)
	case len(d.sheetNames) > 1 && d.readJob == nil:
		u.DrawDropdown("sheet", render.Rect{X: r.X, Y: r.Y, W: 170, H: widget.FieldHeight}, d.options.Sheet, "", func() []widget.MenuItem {
			return d.buildSheetMenu(env)
		})
	}
	if isConfirmed {
		d.useTable(env)
	}
	if (isClosed || isCanceled) && d.readJob != nil {
		d.readJob.CancelTask()
	}
	return !isClosed && !isCanceled && !isConfirmed
}

// computeHeight returns a height that gives each column a line, within limits. It is kept while the file is parsed again.
func (d *Import) computeHeight() float64 {
	const minHeight, maxHeight, heightWithoutColumns = 440, 640, 280
	if d.rawTable != nil {
		d.height = min(maxHeight, heightWithoutColumns+columnEntryHeight*float64(len(d.rawTable.Columns)))
	} else if importer.IsImage(d.content) {
		d.height = maxHeight
	}
	return max(minHeight, d.height)
}

func (d *Import) useTable(env *Environment) {
	if d.sourceTable == nil {
		env.Store.RecordFileUse(d.path)
		*d.history = ImportHistory{d.path, d.content, d.options, d.table}
	}
	err := env.Document.UseTable(d.table, settings.NewChoiceValue(d.scale))
	env.ShowError(err)
	env.Document.IsPlaying = env.Document.IsPlaying || err == nil
}

const statusHeight = 96

// drawStatus draws the progress, the import summary or err. An importer.OptionError gets a button per answer.
func (d *Import) drawStatus(env *Environment, r, buttonBounds render.Rect, err error) {
	u := env.UI
	r.CutTop(10)
	question, isQuestion := errors.AsType[*importer.OptionError](err)
	switch {
	case d.readJob != nil:
		u.DrawProgressBar(r.CutTop(widget.RowHeight), d.readJob.GetProgress())
	case isQuestion:
		prompt := i18n.Sprintf("%s. Read it as:", strings.TrimSuffix(FormatSentence(question.Message), "."))
		u.Canvas.DrawParagraph(r, prompt, u.GetTextStyle().WithColor(u.Canvas.Inhibition))
		buttonBounds.Y = r.GetBottom() - buttonBounds.H
		for _, answer := range question.Answers {
			bounds := buttonBounds.CutLeft(u.MeasureButton(answer.Label))
			if u.DrawButton("suggestion/"+answer.Value, bounds, answer.Label, widget.ButtonOutlined, "") {
				d.changeOption(env, question.FlagName, answer.Value)
			}
			buttonBounds.CutLeft(6)
		}
	case err != nil:
		u.Canvas.WithClip(r).DrawParagraph(r, FormatSentence(err.Error()), u.GetTextStyle().WithColor(u.Canvas.Inhibition))
	default:
		style := u.GetTextStyle().WithMedium()
		u.Canvas.DrawLabel(r.CutTop(24), style.ElideText(importer.DescribeLearnedColumns(d.table), r.W), style)
		u.DrawScrollArea("notices", r, func(remaining *render.Rect) {
			for _, notice := range d.notices {
				u.Canvas.DrawLabel(remaining.CutTop(20), u.GetSmallStyle().ElideText(FormatSentence(notice), r.W), u.GetSmallStyle())
			}
		})
	}
}

func (d *Import) drawImagePreview(env *Environment, r render.Rect) {
	u, imageModes := env.UI, []string{importer.ImageModeDensity, importer.ImageModeColors}
	labels := []string{i18n.Translate("A density: dark is dense"), i18n.Translate("Its colors")}
	u.DrawChoice("picture", r.CutTop(widget.FieldHeight).Inset(r.W/2-200, 0), labels,
		max(0, slices.Index(imageModes, d.options.ImageMode)), "", func(i int) { d.changeOption(env, "picture", imageModes[i]) })
	if d.table == nil {
		return
	}
	plotBounds := r.Inset(0, 12).FitAspect(1)
	for _, x := range d.table.Rows {
		if len(x) == 3 {
			u.Canvas.FillCircle(plotBounds.At(0.75*x[0]+0.25*x[2], 1-0.75*x[1]-0.25*x[2]), 2.2, sceneview.ConvertToColor(x))
		} else {
			u.Canvas.FillCircle(plotBounds.At(x[0], 1-x[1]), 1.2, u.Canvas.Muted)
		}
	}
}
