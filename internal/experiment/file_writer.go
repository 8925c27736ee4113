// Package experiment holds experiments: the player, the file format (docs/experiment-files.md), assertions, and the built-in
// lessons and playlists.
package experiment

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"selforg/internal/atomicfile"
	"selforg/internal/dataset"
	"selforg/internal/run"
	"selforg/internal/settings"
)

// FormatVersion is the version that is written, and the newest that is read.
const FormatVersion = 1

// FileExtension ends the name of an experiment file.
const FileExtension = ".toml"

// File is an experiment and the step at which it opens.
type File struct {
	Experiment
	Step int
}

// SaveToPath writes f to path atomically.
func (f File) SaveToPath(path string) error { return atomicfile.WriteFile(path, f.Write) }

// Write writes the file as TOML.
func (f File) Write(w io.Writer) error {
	out := tomlWriter{bufio.NewWriter(w)}
	out.writeLine("# A Selforg experiment. To watch it, give its name to selforg or drop it on the window.")
	out.writeLine("format = %d", FormatVersion)
	if f.Title != "" {
		out.writeLine("title = %s", quoteString(f.Title))
	}
	if f.PanelIDs != nil {
		out.writeLine("views = %s", formatArray(f.PanelIDs, quoteString))
	}
	if f.Step > 0 {
		out.writeLine("step = %d", f.Step)
	}
	out.writeLesson(f.Lesson)
	for _, caption := range f.Captions {
		out.writeLine("\n[[caption]]\nstep = %d\ntext = %s", caption.Step, quoteString(caption.Text))
		out.writeAssertions(caption.Assertions)
	}
	var tables []*dataset.Table
	for _, spec := range f.Runs {
		tableNumber := 0
		if customTable := spec.Settings.GetTable(); spec.Settings.Get(settings.Dataset) == settings.CustomDataset {
			if !slices.Contains(tables, customTable) {
				tables = append(tables, customTable)
			}
			tableNumber = slices.Index(tables, customTable) + 1
		}
		out.writeRun(spec, tableNumber)
	}
	for _, table := range tables {
		out.writeTable(table)
	}
	return out.Flush()
}

// tomlWriter defers the first write error to Flush.
type tomlWriter struct{ *bufio.Writer }

func (w tomlWriter) writeLine(format string, args ...any) {
	_, _ = fmt.Fprintf(w, format+"\n", args...)
}

func (w tomlWriter) writeLesson(l Lesson) {
	if reflect.ValueOf(l).IsZero() {
		return
	}
	w.writeLine("\n[lesson]\nquestion = %s\ntry = %s", quoteString(l.Question), quoteString(l.Exercise))
	if l.ControlKeys != nil {
		w.writeLine("controls = %s", formatArray(l.ControlKeys, quoteString))
	}
	if l.StepsPerSecond != nil {
		w.writeLine("speed = %s", settings.NewNumberValue(*l.StepsPerSecond))
	}
	w.writeAssertions(l.Assertions)
}

func (w tomlWriter) writeAssertions(assertions []Assertion) {
	if assertions != nil {
		w.writeLine("claims = %s", formatArray(assertions, func(a Assertion) string { return quoteString(string(a)) }))
	}
}

func (w tomlWriter) writeRun(spec run.Spec, tableNumber int) {
	settingValues := spec.Settings
	w.writeLine("\n[[run]]\nscene = %s", quoteString(settingValues.GetSchema().GetID()))
	if tableNumber > 0 {
		w.writeLine("table = %d", tableNumber)
	}
	var automaticKeys []string
	for _, d := range settingValues.GetSchema().ListSettings() {
		if settingValues.GetRawValue(d.Key) == settings.Auto {
			automaticKeys = append(automaticKeys, d.Key)
		}
	}
	w.writeLine("automatic = %s", formatArray(automaticKeys, quoteString))
	if spec.InitialWeights != nil {
		w.writeRows("start", spec.InitialWeights)
	}
	if len(spec.Actions) > 0 {
		w.writeLine("actions = [")
		for _, a := range spec.Actions {
			w.writeLine("  { step = %d, %s },", a.Step, formatAction(a))
		}
		w.writeLine("]")
	}
	w.writeLine("\n[run.settings]")
	for _, d := range settingValues.GetSchema().ListSettings() {
		w.writeLine("%s = %s", d.Key, formatValue(settingValues.GetValue(d.Key)))
	}
}

func formatAction(a run.Action) string {
	if a.Key != "" {
		return fmt.Sprintf("set = %s, to = %s", quoteString(a.Key), formatValue(a.Value))
	}
	text := "gesture = " + quoteString(a.Kind)
	if unit := cmp.Or(a.UnitIndex, a.ClassNumber); unit != 0 || a.Kind == run.ActionMove || a.Kind == run.ActionDisable {
		text += fmt.Sprintf(", unit = %d", unit)
	}
	if a.Coordinates != nil {
		text += ", at = " + formatArray(a.Coordinates, func(v float64) string { return formatValue(settings.NewNumberValue(v)) })
	}
	return text
}

func (w tomlWriter) writeTable(t *dataset.Table) {
	w.writeLine("\n[[table]]\nname = %s\ncolumns = %s", quoteString(t.Name), formatArray(t.Columns, quoteString))
	if t.IsSynthetic {
		w.writeLine("plotted = true")
	}
	if t.ImageWidth > 0 {
		w.writeLine("picture-width = %d", t.ImageWidth)
	}
	if t.OneHotColumnCount > 0 {
		w.writeLine("name-code = %d", t.OneHotColumnCount)
	}
	w.writeRows("rows", t.Rows)
	w.writeTableSource(t)
	for k, text := range t.TextColumns {
		w.writeLine("\n[[table.text]]\nname = %s\nplace = %d\nlabel = %t", quoteString(text.Name),
			text.SourceIndex, k+1 == t.LabelColumnNumber)
		if kindName := labelKindNames[t.LabelKind]; k+1 == t.LabelColumnNumber && kindName != "" {
			w.writeLine("kind = %s", quoteString(kindName))
		}
		if text.IgnoreReason != "" {
			w.writeLine("reason = %s", quoteString(string(text.IgnoreReason)))
		}
		w.writeLine("cells = [")
		for cells := range slices.Chunk(text.Cells, 10) {
			line := formatArray(cells, quoteString)
			w.writeLine("  %s,", line[1:len(line)-1])
		}
		w.writeLine("]")
	}
}

// writeRows writes numbers as one block of text, which reads many times faster than a TOML array.
func (w tomlWriter) writeRows(key string, rows [][]float64) {
	w.writeLine("%s = '''", key)
	for _, row := range rows {
		line := w.AvailableBuffer()
		for k, v := range row {
			if k > 0 {
				line = append(line, ", "...)
			}
			line = strconv.AppendFloat(line, v, 'g', -1, 64)
		}
		_, _ = w.Write(append(line, '\n'))
	}
	w.writeLine("'''")
}

func formatValue(v settings.Value) string {
	if v.Choice != "" {
		return quoteString(v.Choice)
	}
	return v.String()
}

func formatArray[T any](items []T, format func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = format(item)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

// quoteString writes a TOML basic string.
func quoteString(text string) string {
	var quoted strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted.WriteString(`\` + string(r))
		case r < ' ' || r == 0x7F:
			fmt.Fprintf(&quoted, `\u%04X`, r)
		default:
			quoted.WriteRune(r)
		}
	}
	return `"` + quoted.String() + `"`
}
