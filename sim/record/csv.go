package record

import (
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/sceneview"
)

// writeCSV writes the state at the last step as UTF-8 with a byte order mark and CRLF, as Excel requires. The tables of several
// runs are concatenated, with a leading "run" column.
func (r *Recording) writeCSV(w io.Writer) error {
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	writer := csv.NewWriter(w)
	writer.UseCRLF = true
	writeTable := map[string]func(*run.Run, func([]string)) error{
		TableWeights: writeWeightsTable, TableCurves: writeCurvesTable, TableRows: writeRowsTable,
	}[r.options.TableKind]
	var header []string
	for i, currentRun := range r.player.Runs {
		isHeader := true
		err := writeTable(currentRun, func(cells []string) {
			runLabel := sceneview.GetRunLetter(i)
			if isHeader {
				isHeader = false
				runLabel = "run"
				if slices.Equal(cells, header) {
					return
				}
				header = cells
			}
			if len(r.player.Runs) > 1 {
				cells = slices.Concat([]string{runLabel}, cells)
			}
			_ = writer.Write(cells) // writer.Error reports a failure below
		})
		if err != nil {
			return err
		}
	}
	writer.Flush()
	return writer.Error()
}

// escapeFormula prefixes cell with an apostrophe if a spreadsheet would evaluate it as a formula.
func escapeFormula(cell string) string {
	trimmedCell := strings.TrimLeft(cell, " ")
	hasFormulaPrefix := trimmedCell != "" && strings.ContainsAny(trimmedCell[:1], "=+-@\t\r\n")
	_, err := strconv.ParseFloat(cell, 64)
	isDecimalNumber := err == nil && !strings.ContainsAny(cell, "nNxX") // excludes Inf, NaN and hexadecimal
	if !hasFormulaPrefix || isDecimalNumber {
		return cell
	}
	return "'" + cell
}

func appendTexts(cells []string, texts ...string) []string {
	for _, text := range texts {
		cells = append(cells, escapeFormula(text))
	}
	return cells
}

func appendNumbers(cells []string, numbers ...float64) []string {
	for _, v := range numbers {
		if math.IsNaN(v) || math.IsInf(v, 0) {
			cells = append(cells, "")
		} else {
			cells = append(cells, settings.NewNumberValue(v).String())
		}
	}
	return cells
}

// findUnusedName returns the first of name, name_2, name_3, … that is not in columnNames.
func findUnusedName(name string, columnNames []string) string {
	unusedName := name
	for n := 2; slices.Contains(columnNames, unusedName); n++ {
		unusedName = name + "_" + strconv.Itoa(n)
	}
	return unusedName
}

// writeWeightsTable writes each unit's 1-based number, as the window shows it, and its weights.
func writeWeightsTable(r *run.Run, writeRow func([]string)) error {
	weights, columnNames := r.ComputeResult().Weights, r.GetSettings().GetTable().Columns
	maxLength := 0
	for _, w := range weights {
		maxLength = max(maxLength, len(w))
	}
	if maxLength != len(columnNames) && maxLength > 0 {
		columnNames = make([]string, maxLength)
		for k := range columnNames {
			columnNames[k] = "w" + strconv.Itoa(k+1)
		}
	}
	writeRow(appendTexts([]string{findUnusedName("unit", columnNames)}, columnNames...))
	for j, w := range weights {
		writeRow(appendNumbers([]string{strconv.Itoa(j + 1)}, w...))
	}
	return nil
}

func writeCurvesTable(r *run.Run, writeRow func([]string)) error {
	header, history := []string{"step"}, r.GetHistory()
	for _, metric := range run.GetDefinition(r.GetSettings()).ListCurves() {
		header = append(header, metric.Key)
	}
	writeRow(header)
	for i, values := range history.Values {
		writeRow(appendNumbers([]string{strconv.Itoa(i * history.Stride)}, values...))
	}
	if r.GetStep()%history.Stride != 0 {
		writeRow(appendNumbers([]string{strconv.Itoa(r.GetStep())}, r.ComputeCurves()...))
	}
	return nil
}

// ErrNoWinners is returned for TableRows if the model assigns no winners.
const ErrNoWinners = i18n.Error("the units of this scene do not compete, so rows have no winner: export the weights or the curves")

// writeRowsTable writes the dataset in its original column order, followed by the 1-based number of each row's winner and
// the distance to it.
func writeRowsTable(r *run.Run, writeRow func([]string)) error {
	table, result := r.GetSettings().GetTable(), r.ComputeResult()
	if len(result.Winners) != len(table.Rows) {
		return ErrNoWinners
	}
	header := appendTexts(nil, table.Columns...)
	for _, textColumn := range table.TextColumns {
		header = slices.Insert(header, min(textColumn.SourceIndex, len(header)), escapeFormula(textColumn.Name))
	}
	writeRow(append(header, findUnusedName("unit", header), findUnusedName("distance", header)))
	for i, row := range table.Rows {
		cells := appendNumbers(nil, row...)
		for _, textColumn := range table.TextColumns {
			cells = slices.Insert(cells, min(textColumn.SourceIndex, len(cells)), escapeFormula(textColumn.Cells[i]))
		}
		unitNumber, distance := math.NaN(), math.NaN()
		if result.Winners[i] >= 0 {
			unitNumber = float64(result.Winners[i] + 1)
			if result.Distances != nil {
				distance = result.Distances[i]
			}
		}
		writeRow(appendNumbers(cells, unitNumber, distance))
	}
	return nil
}
