package dialogs

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"selforg/internal/dataset/importer"
	"selforg/internal/i18n"
	"selforg/render"
	"selforg/sim/widget"
)

// The dimensions of the list of columns.
const (
	columnEntryHeight   = 26
	minColumnEntryWidth = 215
	// minCollapsedCount is the length from which consecutive numeric features share one entry, if the list would not fit otherwise.
	minCollapsedCount = 6
)

// selectColumns rebuilds the table from the given column indices. A negative label means no label.
func (d *Import) selectColumns(env *Environment, features []int, label int) {
	d.options.Columns, d.options.LabelColumn = []string{}, importer.NoLabel
	for _, k := range slices.Sorted(slices.Values(features)) {
		if k != label {
			d.options.Columns = append(d.options.Columns, d.rawTable.FormatColumnReference(k))
		}
	}
	if label >= 0 {
		d.options.LabelColumn = d.rawTable.FormatColumnReference(label)
	}
	d.startReading(env, false)
}

func (d *Import) selectLabel(env *Environment, label int) {
	d.selectColumns(env, d.selection.Features, label)
}

// toggleFeature adds column k to the features or removes it. If it was the label column, the table has no label afterwards.
func (d *Import) toggleFeature(env *Environment, k int) {
	features, label := slices.Clone(d.selection.Features), d.selection.Label
	if i := slices.Index(features, k); i >= 0 {
		features = slices.Delete(features, i, i+1)
	} else {
		features = append(features, k)
	}
	if k == label {
		label = -1
	}
	d.selectColumns(env, features, label)
}

// columnEntry is an item of the list: the columns from first to last, inclusive.
type columnEntry struct{ first, last int }

// listColumnEntries returns an entry per column. If shouldCollapse, the interior of each long sequence of numeric features is one entry.
func (d *Import) listColumnEntries(shouldCollapse bool) (entries []columnEntry) {
	columns := d.rawTable.Columns
	isPlainFeature := func(k int) bool {
		return k < len(columns) && columns[k].IsNumeric && k != d.selection.Label && d.selection.IgnoreReasons[k] == "" &&
			!slices.Contains(d.selection.AmbiguousColumns, k)
	}
	for k := 0; k < len(columns); k++ {
		end := k
		for shouldCollapse && isPlainFeature(end) {
			end++
		}
		entries = append(entries, columnEntry{k, k})
		if end-k >= minCollapsedCount {
			entries = append(entries, columnEntry{k + 1, end - 2}, columnEntry{end - 1, end - 1})
			k = end - 1
		}
	}
	return entries
}

// drawColumns lists every column with its role and, as far as there is room, its first values.
func (d *Import) drawColumns(env *Environment, r render.Rect) {
	u := env.UI
	u.Canvas.DrawCard(r, 8, u.Canvas.Background)
	if d.rawTable == nil || d.selection.IgnoreReasons == nil { // an option changed in this frame discards rawTable
		return
	}
	r = r.Inset(12, 6)
	maxRowCount, maxListCount := max(1, int(r.H/columnEntryHeight)), max(1, int(r.W/minColumnEntryWidth))
	entries := d.listColumnEntries(!d.isListExpanded && len(d.rawTable.Columns) > maxRowCount*maxListCount)
	listCount := min(maxListCount, int(math.Ceil(float64(len(entries))/float64(maxRowCount))))
	rowCount := (len(entries) + listCount - 1) / listCount
	u.DrawScrollArea("columns", r, func(remaining *render.Rect) {
		bounds := remaining.CutTop(float64(rowCount) * columnEntryHeight)
		for i, entry := range entries {
			entryBounds := bounds.GetCell(i%rowCount*listCount+i/rowCount, listCount, rowCount, 20, 0)
			if entryBounds.GetBottom() < r.Y-columnEntryHeight || entryBounds.Y > r.GetBottom()+columnEntryHeight {
				continue
			}
			if entry.first == entry.last {
				d.drawColumnEntry(env, entryBounds, entry.first)
				continue
			}
			entryBounds.CutLeft(24)
			label := i18n.Sprintf("%d more features…", entry.last-entry.first+1)
			if u.DrawButton("expand/"+strconv.Itoa(entry.first), entryBounds, label, widget.ButtonLink, "") {
				d.isListExpanded = true
			}
		}
	})
}

// drawColumnEntry draws a checkbox that makes column k a feature, its role, and its first values.
func (d *Import) drawColumnEntry(env *Environment, r render.Rect, k int) {
	const maxNameWidth, maxRoleWidth, cellWidth = 220, 170, 86
	u, column, reason := env.UI, d.rawTable.Columns[k], d.selection.IgnoreReasons[k]
	isAmbiguous := slices.Contains(d.selection.AmbiguousColumns, k)
	role, roleStyle, cellStyle := i18n.Translate("numeric feature"), u.GetSmallStyle(), u.GetSmallStyle().WithColor(u.Canvas.Foreground)
	switch {
	case isAmbiguous:
		role, roleStyle = i18n.Translate("undecided"), roleStyle.WithMedium().WithColor(u.Canvas.Inhibition)
	case k == d.selection.Label:
		role, roleStyle = i18n.Translate("label"), roleStyle.WithMedium().WithColor(u.Canvas.Weights)
	case reason != "":
		role, cellStyle = i18n.Sprintf("ignored: %s", importer.FormatIgnoreReason(reason)), roleStyle
	case !column.IsNumeric:
		role = i18n.Translate("one-hot features")
	}
	isFeature := reason == "" && k != d.selection.Label
	if !isFeature || isAmbiguous {
		u.Canvas.FillRect(r.Inset(-5, 1), 5, u.Canvas.Background.MixWith(roleStyle.Color, 0.09))
	}
	nameBounds := r.CutLeft(min(maxNameWidth, max(0.45*r.W, r.W-maxRoleWidth)))
	if u.DrawCheckbox("column/"+strconv.Itoa(k), nameBounds, column.Name, isFeature && !isAmbiguous) {
		d.toggleFeature(env, k)
	}
	r.CutLeft(6)
	roleBounds := r.CutLeft(min(maxRoleWidth, r.W))
	if roleStyle.MeasureText(role) > roleBounds.W && reason != "" {
		role = i18n.Translate("ignored")
	}
	u.Canvas.DrawLabel(roleBounds, roleStyle.ElideText(role, roleBounds.W), roleStyle)
	for i := 0; i < d.rawTable.GetRowCount() && r.W >= cellWidth; i++ {
		text := strings.Join(strings.Fields(d.rawTable.GetCell(i, k)), " ")
		u.Canvas.DrawLabel(r.CutLeft(cellWidth), cellStyle.ElideText(text, cellWidth-8), cellStyle.AlignRight())
	}
}
