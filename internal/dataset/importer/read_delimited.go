package importer

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
)

// readDelimitedText splits a text file at the separator that best explains its first lines.
func readDelimitedText(text []byte, options Options) (*grid, error) {
	separators := []rune{'\t', ';', '|', ',', '，', ' '}
	bestSeparator, bestScore, width := rune(0), 0.0, 1
	for _, separator := range separators {
		const sampleLineCount = 100
		sample, _ := splitText(text, separator, sampleLineCount, nil)
		if separator == ',' && options.DecimalSeparator == DecimalComma && sample.hasDecimalCommas() {
			continue
		}
		score := sample.scoreRegularity()
		if separator == ' ' && bestSeparator == '\t' {
			score *= 0.8 // splitting names such as "item 1" also yields more numbers
		}
		if score > bestScore {
			bestSeparator, bestScore, width = separator, score, computeModalWidth(sample.lines)
		}
	}
	// Counting lines is far quicker than reading them. Blank ones have no separators.
	lineCount := bytes.Count(text, []byte("\n"))
	if width > 1 {
		lineCount = min(lineCount, bytes.Count(text, []byte(string(bestSeparator)))/(width-1)+bytes.Count(text, []byte("\t")))
	}
	if (lineCount-maxPreambleSize)*width > dataset.MaxCellCount {
		return nil, errTooManyCells
	}
	return splitText(text, bestSeparator, -1, options.ReportProgress)
}

// scoreRegularity scores a way of splitting: most lines should have the same number of cells, and those should be numbers.
func (g *grid) scoreRegularity() float64 {
	width := computeModalWidth(g.lines)
	if width < 2 {
		return 0
	}
	score := 0.0
	for _, l := range g.lines {
		if len(l.cells) == width {
			score += 0.5 + float64(countMatches(l.cells, isNumericText))/float64(width)
		}
	}
	return score
}

// hasDecimalCommas reports whether lines split at commas could be one column of numbers such as 1,5.
func (g *grid) hasDecimalCommas() bool {
	return len(g.lines) > 1 && !slices.ContainsFunc(g.lines[1:], func(l line) bool {
		return len(l.cells) > 2 || strings.Trim(strings.TrimPrefix(l.getCell(0), "-")+l.getCell(1), "0123456789") != ""
	})
}

// splitText reads up to maxLineCount lines, or all if it is negative. After an error the grid holds the lines before it.
func splitText(text []byte, separator rune, maxLineCount int, reportProgress func(fraction float64) error) (*grid, error) {
	g := &grid{separator: separator}
	if maxLineCount < 0 {
		g.lines = make([]line, 0, min(bytes.Count(text, []byte("\n"))+1, 1<<21))
	}
	if separator == ' ' && bytes.Contains(text, []byte("\t")) {
		text = bytes.ReplaceAll(text, []byte("\t"), []byte(" "))
	}
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	// addLine trims cells, so the reader must trim only to merge runs of spaces and to find an indented quote.
	reader.TrimLeadingSpace = separator == ' ' || separator != '\t' && bytes.Contains(text, []byte(`"`))
	if separator == 0 {
		reader.Comma = '\x1F' // the unit separator, which text does not contain
	}
	reader.ReuseRecord = true
	var cellBuffer []string // backs the cells of many lines, which saves an allocation per line
	for len(g.lines) != maxLineCount {
		before := reader.InputOffset()
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return g, err
		}
		if len(record) > cap(cellBuffer)-len(cellBuffer) {
			cellBuffer = make([]string, 0, max(len(record), min(2*cap(cellBuffer), 1<<16)))
		}
		cellBuffer = append(cellBuffer, record...)
		cells := slices.Clip(cellBuffer[len(cellBuffer)-len(record):])
		number, _ := reader.FieldPos(0)
		raw := text[before:reader.InputOffset()]
		if bytes.Count(raw, []byte(`"`))%2 == 1 && bytes.Contains(bytes.TrimSpace(raw), []byte("\n")) {
			return g, i18n.Errorf("line %d opens a quotation mark and does not close it: close or remove it", number)
		}
		if err := g.addLine(line{number: number, cells: cells}); err != nil {
			return g, err
		}
		if reportProgress != nil && len(g.lines)%1024 == 0 {
			if err := reportProgress(float64(before) / float64(len(text)) / 2); err != nil {
				return g, err
			}
		}
	}
	return g, nil
}
