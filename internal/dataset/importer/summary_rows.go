package importer

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"selforg/internal/i18n"
)

// The probabilities of a coincidence below which a row is a summary, and below which the importer asks.
const (
	maxLikelyProbability    = 2e-4
	maxAmbiguousProbability = 2e-3
)

// removeSummaryRows removes the rows that summarize others: those with aggregate formulas, subtotals, the last rows, or the first.
func (t *RawTable) removeSummaryRows(option string) {
	rows, lineNumbers := t.rows, []int(nil)
	removeRows := func(isSummary func(row) bool) {
		count := countMatches(rows, isSummary)
		if count == 0 || count == len(rows) {
			return
		}
		rows = slices.DeleteFunc(slices.Clone(rows), func(r row) bool {
			if isSummary(r) {
				lineNumbers = append(lineNumbers, r.number)
			}
			return isSummary(r)
		})
	}
	removeRows(func(r row) bool { return r.isAggregate })
	if isSubtotal := t.findSubtotals(rows); len(isSubtotal) > 0 {
		removeRows(func(r row) bool { return isSubtotal[r.number] })
	}
	summaries, summaryConfidence := t.findOuterSummaries(rows)
	if summaryConfidence == ambiguous && option == "" && t.question == nil {
		t.question = &OptionError{
			i18n.Sprintf("line %d may be a total or a mean of the other rows", summaries[0].number), "summary-rows",
			[]Answer{{SummaryRowsDrop, i18n.Translate("a summary, left out")}, {SummaryRowsKeep, i18n.Translate("a row of data")}},
		}
	} else if summaryConfidence == likely || summaryConfidence == ambiguous && option == SummaryRowsDrop {
		removeRows(func(r row) bool {
			return summaries[0].number <= r.number && r.number <= summaries[len(summaries)-1].number
		})
	}
	t.HasSummaryRows = lineNumbers != nil || summaryConfidence != unlikely
	if lineNumbers == nil || option == SummaryRowsKeep {
		return
	}
	t.rows = rows
	var texts []string
	for _, number := range slices.Sorted(slices.Values(lineNumbers)) {
		texts = append(texts, strconv.Itoa(number))
	}
	t.addNotice(i18n.Sprintf("totals or statistics of other rows were left out (line %s); --summary-rows keep reads them",
		joinItems(texts, 6)))
}

// findSubtotals returns the line numbers of the rows that are the sum of the rows since the previous subtotal.
func (t *RawTable) findSubtotals(rows []row) map[int]bool {
	isSubtotal, sums, firstIndex := map[int]bool{}, make([]float64, len(t.Columns)), 0
	for i, r := range rows {
		// Comparing the last number rejects nearly every row at little cost.
		k := len(r.values) - 1
		for k > 0 && math.IsNaN(r.values[k]) {
			k--
		}
		isCandidate := i > firstIndex && r.values[k] != 0 && math.Abs(r.values[k]-sums[k]) <= 0.005*math.Abs(sums[k])
		if isCandidate && (i < len(rows)-1 || firstIndex > 0) && t.isSubtotal(r, rows[firstIndex:i], sums, firstIndex > 0) {
			isSubtotal[r.number], firstIndex = true, i+1
			clear(sums)
			continue
		}
		for k, v := range r.values {
			if !math.IsNaN(v) {
				sums[k] += v
			}
		}
	}
	// Without further groups, the row is the first of the closing summaries.
	if len(isSubtotal) == 1 && len(rows)-firstIndex < maxSummaryRowCount {
		return nil
	}
	return isSubtotal
}

// isSubtotal reports whether r is the sum of groupRows, whose column sums are sums, and not by coincidence.
func (t *RawTable) isSubtotal(r row, groupRows []row, sums []float64, followsSubtotal bool) bool {
	for k, v := range r.values {
		if math.Abs(v-sums[k]) > 0.005*math.Abs(sums[k]) {
			return false
		}
	}
	var group rowGroup
	group.extendTo(groupRows)
	evidence := t.compareWithGroup(r, &group)
	if evidence.commonStatistics&statisticSum == 0 {
		return false
	}
	return evidence.hasSummaryName || len(groupRows) > 1 && (evidence.probability < 1e-5 || followsSubtotal && evidence.probability < 0.02)
}

const maxSummaryRowCount = 8

// findOuterSummaries returns the last rows if they summarize the preceding ones, or else the first row if it summarizes the rest.
func (t *RawTable) findOuterSummaries(rows []row) (summaries []row, summaryConfidence confidence) {
	var group rowGroup
	for firstIndex := max(2, len(rows)-maxSummaryRowCount); firstIndex < len(rows); firstIndex++ {
		group.extendTo(rows[:firstIndex])
		if c := t.assessSummaries(rows[firstIndex:], &group); c > summaryConfidence {
			summaries, summaryConfidence = rows[firstIndex:], c
		}
	}
	if len(rows) == 2 && t.hasSummaryNameInNumericColumn(rows[1]) {
		return rows[1:], likely
	}
	if summaryConfidence != unlikely || len(rows) < 4 {
		return summaries, summaryConfidence
	}
	group = rowGroup{}
	group.extendTo(rows[1:])
	return rows[:1], t.assessSummaries(rows[:1], &group)
}

// assessSummaries tests whether all candidates summarize group. One of them must provide the evidence; each other must match a
// different statistic or have the name of one.
func (t *RawTable) assessSummaries(candidates []row, group *rowGroup) confidence {
	result, jointProbability, usedStatistics := unlikely, 1.0, statisticSet(0)
	for _, r := range candidates {
		e := t.compareWithGroup(r, group)
		isSum := e.commonStatistics&statisticSum != 0
		isMatch := e.numberCount > 0 &&
			(e.commonStatistics&^usedStatistics != 0 || e.sumOrMeanCount == e.numberCount && usedStatistics == 0)
		usedStatistics |= e.commonStatistics & -e.commonStatistics // the lowest bit
		switch {
		case t.hasSummaryNameInNumericColumn(r),
			e.hasSummaryName && (isMatch || 2*e.sumOrMeanCount >= e.numberCount && e.probability < 0.05):
			result = likely
		case e.hasSummaryName && e.exceedsAllMaxima:
			result = max(result, ambiguous)
		case e.hasSummaryName:
		case !isMatch:
			return unlikely
		case len(group.rows) < 3 || e.sumOrMeanCount < e.numberCount && result == unlikely && jointProbability == 1:
		case !isSum && !e.hasOwnText && (!e.isPrecise || e.isMidrange):
			// Among plain numbers, a rounded mean or the center of a symmetric design is an ordinary row.
		default:
			jointProbability *= e.probability
			if e.lacksCommonCell {
				jointProbability /= 50
			}
			if jointProbability <= maxLikelyProbability && (e.hasOwnText || isSum || jointProbability < 1e-6) {
				result = likely
			} else if jointProbability <= maxAmbiguousProbability {
				result = max(result, ambiguous)
			}
		}
	}
	return result
}

// summaryEvidence is the result of comparing a row with the statistics of a group.
type summaryEvidence struct {
	numberCount, sumOrMeanCount int
	commonStatistics            statisticSet // those that every number matches
	probability                 float64      // that a data row matches as closely

	hasOwnText      bool // a cell that is no number differs from all above it
	hasSummaryName  bool // that cell is a word such as "Total"
	lacksCommonCell bool // that cell is empty, or is text in a numeric column

	exceedsAllMaxima bool
	isMidrange       bool // every number is halfway between the extremes of its column
	isPrecise        bool // a number is fractional, or all are exactly the mean
}

func (t *RawTable) compareWithGroup(r row, group *rowGroup) summaryEvidence {
	e := summaryEvidence{probability: 1, commonStatistics: ^statisticSet(0), exceedsAllMaxima: true, isMidrange: true}
	isExactMean := true
	for k, v := range r.values {
		s, cell := group.statistics[k], r.getCell(k)
		if math.IsNaN(v) {
			isGap := isMissing(cell) && (cell != "" || k > 0 && t.Columns[k].IsNumeric)
			if !isGap && !slices.ContainsFunc(group.rows[:min(len(group.rows), 1000)], func(other row) bool {
				return other.getCell(k) == cell
			}) {
				e.hasOwnText, e.hasSummaryName = true, e.hasSummaryName || summaryNamePattern.MatchString(cell)
				e.lacksCommonCell = e.lacksCommonCell || cell == "" || t.Columns[k].IsNumeric
			}
			continue
		}
		continuesCounter := k == 0 && len(r.values) > 2 && s.count > 3 && v == s.maxValue+1 && s.maxValue-s.minValue+1 == s.count
		if s.count == 0 || continuesCounter {
			continue
		}
		matches, probability := group.matchStatistics(r, k)
		e.numberCount, e.commonStatistics, e.probability = e.numberCount+1, e.commonStatistics&matches, e.probability*probability
		if matches&(statisticSum|statisticMean) != 0 {
			e.sumOrMeanCount++
		}
		e.exceedsAllMaxima = e.exceedsAllMaxima && v > s.maxValue
		e.isMidrange = e.isMidrange && math.Abs(2*v-s.minValue-s.maxValue) <= 1e-9*(s.maxValue-s.minValue)
		e.isPrecise, isExactMean = e.isPrecise || !isInteger(v), isExactMean && math.Abs(v-s.sum/s.count) <= 1e-9*math.Abs(v)
	}
	e.isPrecise = e.isPrecise || isExactMean
	return e
}

// hasSummaryNameInNumericColumn reports whether the first non-empty cell of r is a word such as "Total" in place of a number.
func (t *RawTable) hasSummaryNameInNumericColumn(r row) bool {
	k := slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" })
	return t.Columns[k].IsNumeric && math.IsNaN(r.values[k]) && summaryNamePattern.MatchString(r.cells[k])
}

// joinItems joins at most maxCount items with commas, and marks an omission with an ellipsis.
func joinItems(items []string, maxCount int) string {
	if len(items) > maxCount {
		items = append(slices.Clone(items[:maxCount-1]), "…")
	}
	return strings.Join(items, ", ")
}
