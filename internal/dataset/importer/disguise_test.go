package importer

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var tableCount = flag.Int("tables", 60, "the number of random tables per disguise or feature kind")

// randomTable is a table of text cells, with the result that its import must have.
type randomTable struct {
	random         *rand.Rand
	header         []string // nil for none
	cells          [][]string
	expectedRows   [][]float64
	expectedLabels []string
}

// newRandomTable returns 12 to 71 rows of 2 to 6 positive features with two decimals, under a header.
func newRandomTable(seed int) *randomTable {
	random := rand.New(rand.NewPCG(uint64(seed), 12))
	rowCount := 12 + random.IntN(60)
	t := &randomTable{random: random, cells: make([][]string, rowCount), expectedRows: make([][]float64, rowCount)}
	for _, name := range []string{"width", "mass", "depth", "speed", "length", "volume"}[:2+random.IntN(5)] {
		scale := 1 + 9*random.Float64()
		t.addFeature(len(t.header), name, func(int) float64 { return math.Round(100*scale*(5+random.NormFloat64())) / 100 })
	}
	return t
}

func (t *randomTable) addColumn(k int, name string, formatCell func(i int) string) {
	t.header = slices.Insert(t.header, k, name)
	for i := range t.cells {
		t.cells[i] = slices.Insert(t.cells[i], k, formatCell(i))
	}
}

func (t *randomTable) addFeature(k int, name string, computeValue func(i int) float64) {
	t.addColumn(k, name, func(i int) string {
		t.expectedRows[i] = slices.Insert(t.expectedRows[i], k, computeValue(i))
		return strconv.FormatFloat(t.expectedRows[i][k], 'f', -1, 64)
	})
}

// addClassCode adds a label column of classCount codes at either end, and shifts the first two features by a distance per class.
func (t *randomTable) addClassCode(name string, classCount int, isSorted bool) {
	shifts := [][]int{t.random.Perm(classCount), t.random.Perm(classCount)}
	firstCode, classes := t.random.IntN(2), make([]int, len(t.cells))
	for i := range classes {
		classes[i] = i * classCount / len(classes)
	}
	if !isSorted {
		t.random.Shuffle(len(classes), func(i, j int) { classes[i], classes[j] = classes[j], classes[i] })
	}
	for i, class := range classes {
		for k, shift := range shifts {
			t.cells[i][k] = fmt.Sprintf("%.2f", t.expectedRows[i][k]+float64(60*shift[class]))
			t.expectedRows[i][k], _ = strconv.ParseFloat(t.cells[i][k], 64)
		}
		t.expectedLabels = append(t.expectedLabels, strconv.Itoa(firstCode+class))
	}
	t.addColumn(t.chooseEnd(), name, func(i int) string { return t.expectedLabels[i] })
}

func (t *randomTable) chooseEnd() int { return t.random.IntN(2) * len(t.header) }

func (t *randomTable) chooseText(texts ...string) string { return texts[t.random.IntN(len(texts))] }

// formatSummary returns the sums of the expected rows from first to end, divided by divisor.
func (t *randomTable) formatSummary(first, end, divisor int) (cells []string) {
	for k := range t.expectedRows[0] {
		sum := 0.0
		for _, values := range t.expectedRows[first:end] {
			sum += values[k]
		}
		cells = append(cells, fmt.Sprintf("%.3f", sum/float64(divisor)))
	}
	return cells
}

func (t *randomTable) addRowNames() {
	t.addColumn(0, "name", func(i int) string {
		t.expectedLabels = append(t.expectedLabels, fmt.Sprint("item ", i))
		return t.expectedLabels[i]
	})
}

func (t *randomTable) formatText() string {
	separator, lineEnd := t.chooseText(",", ";", "\t"), t.chooseText("\n", "\r\n", "\r")
	var text strings.Builder
	for _, cells := range append([][]string{t.header}, t.cells...) {
		if cells != nil {
			text.WriteString(strings.Join(cells, separator) + lineEnd)
		}
	}
	return text.String()
}

// importWithAnswers reports whether the import of text gives the expected result, for some answers to its questions.
func (t *randomTable) importWithAnswers(text string, options Options) (isCorrect, wasAsked bool) {
	table, _, err := ImportTable("x.csv", []byte(text), options)
	if question, isQuestion := errors.AsType[*OptionError](err); isQuestion {
		return slices.ContainsFunc(question.Answers, func(answer Answer) bool {
			answeredOptions := options
			answeredOptions.SetOption(question.FlagName, answer.Value)
			isCorrect, _ := t.importWithAnswers(text, answeredOptions)
			return isCorrect
		}), true
	}
	return err == nil && reflect.DeepEqual(table.Rows, t.expectedRows) && slices.Equal(table.GetLabels(), t.expectedLabels), false
}

var disguises = map[string]func(t *randomTable){
	"counter": func(t *randomTable) {
		first := []int{0, 1, 101, 20230001}[t.random.IntN(4)]
		t.addColumn(0, t.chooseText("Lfd", "Obs", "S.No", "번호", ""), func(i int) string { return strconv.Itoa(first + i) })
	},
	"counter without header": func(t *randomTable) {
		t.addColumn(0, "", func(i int) string { return strconv.Itoa(i + 1) })
		t.header = nil
	},
	"shuffled counter": func(t *randomTable) {
		order := t.random.Perm(len(t.cells))
		t.addColumn(0, "Obs", func(i int) string { return strconv.Itoa(order[i] + 1) })
	},
	"named code": func(t *randomTable) {
		t.addColumn(0, t.chooseText("StudentNo", "Matrikel", "patient"), func(int) string { return strconv.Itoa(1e6 + t.random.IntN(9e6)) })
	},
	"code and class without header": func(t *randomTable) {
		t.addClassCode("", 2, false)
		t.addColumn(0, "", func(int) string { return strconv.Itoa(6e4 + t.random.IntN(13e5)) })
		t.header = nil
	},
	"sorted classes without header": func(t *randomTable) {
		t.addClassCode("", 2+t.random.IntN(3), true)
		t.header = nil
	},
	"shuffled classes without header": func(t *randomTable) {
		t.addClassCode("", 2+t.random.IntN(2), false)
		t.header = nil
	},
	"named class code": func(t *randomTable) {
		t.addClassCode(t.chooseText("species", "Type", "wine_class", "品种"), 2+t.random.IntN(3), false)
	},
	"sparse notes": func(t *randomTable) {
		t.addColumn(len(t.header), "aside", func(i int) string { return map[int]string{3: "limps", 7: "late"}[i] })
	},
	"unlabeled sum or mean": func(t *randomTable) {
		count := len(t.cells)
		t.cells = append(t.cells, t.formatSummary(0, count, []int{1, count}[t.random.IntN(2)]))
	},
	"labeled sum and mean": func(t *randomTable) {
		count := len(t.cells)
		t.addRowNames()
		t.cells = append(t.cells, append([]string{"Yhteensä"}, t.formatSummary(0, count, 1)...),
			append([]string{"Keskiarvo"}, t.formatSummary(0, count, count)...))
	},
	"total in the first row": func(t *randomTable) {
		t.addRowNames()
		t.cells = slices.Insert(t.cells, 0, append([]string{"World"}, t.formatSummary(0, len(t.cells), 1)...))
	},
	"subtotals": func(t *randomTable) {
		count := len(t.cells)
		t.cells = slices.Concat(t.cells[:5], [][]string{t.formatSummary(0, 5, 1)}, t.cells[5:],
			[][]string{t.formatSummary(5, count, 1), t.formatSummary(0, count, 1)})
	},
	"years as names": func(t *randomTable) {
		year := 1950
		for k := range t.header {
			year += 1 + t.random.IntN(10)
			t.header[k] = strconv.Itoa(year)
		}
	},
	"wavelengths as names": func(t *randomTable) {
		for k := range t.header {
			t.header[k] = fmt.Sprintf("%.1f", 400+0.7*float64(k))
		}
		t.addRowNames()
	},
	"two-row header": func(t *randomTable) {
		t.addRowNames()
		t.cells = slices.Insert(t.cells, 0, append([]string{""}, t.header[1:]...))
		t.header = []string{"name", "measurements", ""}
	},
	"decimal commas": func(t *randomTable) {
		for _, cells := range t.cells {
			for k, cell := range cells {
				cells[k] = `"` + strings.Replace(cell, ".", ",", 1) + `"`
			}
		}
	},
}

func TestDisguisedTableGivesCleanResultOrQuestion(t *testing.T) {
	for name, applyDisguise := range disguises {
		failureCount, questionCount := 0, 0
		for seed := range *tableCount {
			table := newRandomTable(seed)
			applyDisguise(table)
			text := table.formatText()
			isCorrect, wasAsked := table.importWithAnswers(text, Options{})
			if wasAsked {
				questionCount++
			}
			if !isCorrect {
				failureCount++
			}
			if !isCorrect && failureCount == 1 {
				_, notices, err := ImportTable("x.csv", []byte(text), Options{})
				t.Errorf("%s, seed %d: %.200q is misread; notices = %q, error = %v", name, seed, text, notices, err)
			}
		}
		t.Logf("%s: %d questions and %d failures in %d tables", name, questionCount, failureCount, *tableCount)
	}
}

func TestCleanTableWithIntegerFeaturesIsUnchanged(t *testing.T) {
	addIntegers := func(name string, minValue, maxValue int) func(*randomTable) {
		return func(t *randomTable) {
			t.addFeature(t.chooseEnd(), name, func(int) float64 { return float64(minValue + t.random.IntN(maxValue-minValue+1)) })
		}
	}
	replaceWithIntegers := func(minValue, maxValue int) func(*randomTable) {
		return func(t *randomTable) {
			columnCount := 2 + t.random.IntN(12)
			t.header, t.cells, t.expectedRows = nil, make([][]string, len(t.cells)), make([][]float64, len(t.cells))
			for k := range columnCount {
				addIntegers(fmt.Sprint("item", k), minValue, maxValue)(t)
			}
		}
	}
	for _, testCase := range []struct {
		name        string
		needsHeader bool
		addFeatures func(*randomTable)
	}{
		{"score", false, addIntegers("score", 1, 10)},
		{"age", false, addIntegers("age", 18, 80)},
		{"year", false, addIntegers("built", 1950, 2020)},
		{"scores only", false, replaceWithIntegers(1, 10)},
		{"pixels only", false, replaceWithIntegers(0, 255)},
		{"bits only", false, replaceWithIntegers(0, 1)},
		{"rooms", true, addIntegers("rooms", 1, 4)},
		{"flag", true, addIntegers("smoker", 0, 1)},
		{"income", true, addIntegers("income", 20_000, 900_000)},
		{"rooms that follow the width", true, func(t *randomTable) {
			t.addFeature(len(t.header), "rooms", func(i int) float64 { return math.Round(t.expectedRows[i][0] / 8) })
		}},
		{"consecutive x", true, func(t *randomTable) { t.addFeature(0, "x", func(i int) float64 { return float64(i) }) }},
		{"consecutive years", false, func(t *randomTable) { t.addFeature(0, "season", func(i int) float64 { return float64(1950 + i) }) }},
	} {
		failureCount := 0
		for seed := range *tableCount {
			table := newRandomTable(seed)
			testCase.addFeatures(table)
			if !testCase.needsHeader && seed%2 == 0 {
				table.header = nil
			}
			text := table.formatText()
			isCorrect, wasAsked := table.importWithAnswers(text, Options{})
			if !isCorrect || wasAsked {
				failureCount++
			}
			if (!isCorrect || wasAsked) && failureCount <= 2 {
				_, notices, err := ImportTable("x.csv", []byte(text), Options{})
				t.Errorf("%s, seed %d: %.200q is changed; notices = %q, error = %v", testCase.name, seed, text, notices, err)
			}
		}
		t.Logf("%s: %d failures in %d tables", testCase.name, failureCount, *tableCount)
	}
}
