package importer

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
)

// cellType is the type that a file declares for a cell.
type cellType uint8

const (
	cellText         cellType = iota // untyped; it can spell a number in any locale
	cellNumber                       // in the syntax of strconv.ParseFloat
	cellDuration                     // a cellNumber in seconds
	cellDate                         // in ISO 8601
	cellUncalculated                 // a formula without a stored result
)

// line is a non-empty row of a file.
type line struct {
	number int // 1-based, in the file
	cells  []string
	types  []cellType // parallel to cells; nil if all are cellText

	isAggregate bool // its formulas aggregate their own columns
}

func (l *line) getCell(k int) string {
	if k < len(l.cells) {
		return l.cells[k]
	}
	return ""
}

func (l *line) getType(k int) cellType {
	if k < len(l.types) {
		return l.types[k]
	}
	return cellText
}

func (l *line) isNumber(k int) bool {
	return l.getType(k) == cellUncalculated || isNumericText(l.getCell(k))
}

func (l *line) countNonEmptyCells() int {
	return countMatches(l.cells, func(cell string) bool { return cell != "" })
}

// declaredRole is the role that a file declares for a column.
type declaredRole uint8

const (
	declaredNothing declaredRole = iota
	declaredFeature
	declaredLabel
	declaredIdentifier
	declaredIgnored
)

type declaredColumn struct {
	name string
	role declaredRole
}

// grid is the result of a format reader.
type grid struct {
	lines []line
	// declaredColumns is nil unless the format has a header of its own; then all lines are data.
	declaredColumns []declaredColumn
	// separator delimits the cells of a text file: ' ' for any run of spaces, 0 for none.
	separator rune
	notices   []string
	cellCount int
}

// maxPreambleSize is the allowance for a title and a header, which do not count toward the cell limit.
const maxPreambleSize = 64

const errTooManyCells = i18n.Error("it has more than 20 million cells, which is the limit: keep fewer rows or columns")

// addLine trims the cells of l, and appends it unless it is empty. It enforces the size limits.
func (g *grid) addLine(l line) error {
	for k, cell := range l.cells {
		l.cells[k] = strings.TrimSpace(cell)
	}
	for len(l.cells) > 0 && l.cells[len(l.cells)-1] == "" {
		l.cells = l.cells[:len(l.cells)-1]
	}
	if len(l.cells) == 0 {
		return nil
	}
	g.lines = append(g.lines, l)
	g.cellCount += len(l.cells)
	switch {
	case len(l.cells) > dataset.MaxColumnCount:
		return newColumnLimitError(l.number, len(l.cells))
	case g.cellCount > dataset.MaxCellCount+len(l.cells)+maxPreambleSize:
		return errTooManyCells
	}
	return nil
}

func newColumnLimitError(lineNumber, columnCount int) error {
	return i18n.Errorf("line %d has %d columns, and the limit is %d: keep fewer columns", lineNumber, columnCount, dataset.MaxColumnCount)
}

// computeModalWidth returns the most frequent cell count of lines; the larger one in a tie.
func computeModalWidth(lines []line) int {
	counts, modalWidth := map[int]int{}, 0
	for _, l := range dataset.SubsampleRows(lines, 1000) {
		width := len(l.cells)
		counts[width]++
		if counts[width] > counts[modalWidth] || counts[width] == counts[modalWidth] && width > modalWidth {
			modalWidth = width
		}
	}
	return modalWidth
}

// iterateLines yields the 1-based number and the trimmed content of each non-blank line of text.
func iterateLines(text []byte) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for content := range bytes.Lines(text) {
			number++
			if trimmed := bytes.TrimSpace(content); len(trimmed) > 0 && !yield(number, string(trimmed)) {
				return
			}
		}
	}
}

// addTextLine is addLine for a reader of text, which also reports the approximate progress.
func (g *grid) addTextLine(number int, cells []string, options Options) error {
	if number%1024 == 0 {
		if err := options.reportProgress(g.estimateProgress()); err != nil {
			return err
		}
	}
	return g.addLine(line{number: number, cells: cells})
}

// estimateProgress returns a fraction below 0.5 that grows with the cell count, for readers that do not know the total.
func (g *grid) estimateProgress() float64 {
	return 0.5 * float64(g.cellCount) / float64(g.cellCount+500_000)
}

func countMatches[T any](items []T, isMatch func(T) bool) int {
	count := 0
	for _, item := range items {
		if isMatch(item) {
			count++
		}
	}
	return count
}

func matchesAll[T any](items []T, isMatch func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !isMatch(item) })
}
