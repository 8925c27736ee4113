package cli

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/dataset"
	"selforg/internal/experiment"
	"selforg/scenes"
)

const tableDirectory = "testdata/tables/"

type importReport struct {
	Weights [][]float64 `json:"weights"`
	Tour    []int       `json:"tour"`
}

// loadImportedTable returns the table that --data arguments imports, after a round trip through an experiment file, and stderr.
func loadImportedTable(t *testing.T, arguments string) (*dataset.Table, string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "saved.toml")
	exitCode, _, stderr := runCommandLine("run kmeans --set units=1 --steps 0 --save " + path + " --data " + tableDirectory + arguments)
	file, err := experiment.OpenFile(path, scenes.All.FindDefinition)
	if exitCode != exitSuccess || err != nil {
		t.Fatalf("%s: exit %d, %s, %v", arguments, exitCode, stderr, err)
	}
	return file.Runs[0].Settings.GetTable(), stderr
}

func TestImportStatesRowsFeaturesAndLabel(t *testing.T) {
	for _, testCase := range []struct {
		arguments, statement string
		means                []float64 // of the first columns
		notice               string
	}{
		{"class-first.data", `24 rows, 3 features (column 2, column 3, column 4), label "column 1"`, nil, "--label none"},
		{"class-first.data --label none", "24 rows, 4 features (column 1, column 2, column 3, column 4), no label", []float64{2}, ""},
		{"id-first-class-last.data", `(column 2, column 3, column 4), label "column 5"; ignored: "column 1" (identifier)`, nil, ""},
		{"names-first-class-last.csv", `20 rows, 3 features (tall, thorny, evergreen), label "type"; ignored: "name" (row names)`, nil, ""},
		{"numeric-species.csv", `4 rows, 2 features (x1, x2), label "species"`, nil, ""},
		{"serial-numbers.csv", `3 rows, 2 features (a, b), no label; ignored: "S.No" (identifier), "StudentNo" (identifier)`, nil, ""},
		{"cities-numbered.txt", "30 rows, 2 features (column 2, column 3), no label", nil, ""},
		{"notes-column.csv", `4 rows, 2 features (a, b), label "species"; ignored: "notes" (mostly empty)`, nil, ""},
		{"regression-target.csv", `20 rows, 2 features (x1, x2), label "target"`, nil, ""},
		{"continuous-target.csv", `40 rows, 2 features (a, b), label "target"`, nil, ""},
		{"missing-labels.csv", `7 rows, 2 features (a, b), label "label"`, nil, "3 of 7 rows have no label"},
		{"mixed-code-column.csv", "8 rows, 3 features (Survived, Age, Fare)", nil, `"Ticket" mixes numbers with text`},
		{"year-header.xlsx", "3 rows, 4 features (1990, 2000, 2010, 2019)", []float64{5.0 / 3}, ""},
		{"wavelength-header.csv", "3 rows, 4 features (400.1, 400.2, 400.3, 400.4)", []float64{0.5 / 3}, ""},
		{"rising-first-row.csv", "4 rows, 3 features", []float64{99.25}, ""},
		{"two-row-header.xlsx", `10 rows, 2 features (math, physics), label "类别"`, nil, ""},
		{"summary-rows.csv", "3 rows, 2 features", []float64{3, 4}, "line 5, 6, 7"},
		{"sum-formula-row.xlsx", "3 rows, 2 features", []float64{3, 4}, "line 5"},
		{"summary-row-zh.csv", "3 rows, 2 features", []float64{80, 80}, "line 5"},
		{"class-named-average.csv", "5 rows, 2 features", nil, ""},
		{"chinese-date.xlsx", "20 rows, 2 features (math, physics)", nil, ""},
		{"duration.xlsx", "20 rows, 3 features (math, physics, extra)", nil, "seconds"},
		{"text-comma-column.xlsx", "6 rows, 2 features", []float64{5, 4.625}, ""},
		{"hidden-row.xlsx", "3 rows, 2 features", nil, "1 hidden row and 0 hidden columns"},
		{"uncached-formulas.xlsx --columns 1-2", "20 rows, 2 features (math, physics)", nil, ""},
		{"thousands-point.csv --decimal comma", "4 rows, 2 features", []float64{(1234 + 987 + 12345 + 650) / 4.0}, ""},
		{"cr-line-ends.csv", "3 rows, 3 features (a, b, c)", []float64{4, 5, 6}, ""},
		{"som-toolbox.data", `8 rows, 3 features (Width, Height, Mass), label "label"`, []float64{1.35, 23.5, 324.5}, ""},
		{"som-pak.cod", "6 rows, 6 features", nil, "4 of 6 rows have no label"},
		{"commented.arff", `12 rows, 2 features (width, mass), label "class"`, nil, ""},
		{"keyed.lrn", "8 rows, 2 features (A, B), no label", nil, ""},
		{"orange.tab", `15 rows, 2 features (width, mass), label "kind"`, nil, ""},
		{"cities.tsp", "30 rows, 2 features (x, y), no label", nil, ""},
		{"labels-cjk.csv", `6 rows, 2 features (a, b), label "名前"`, nil, ""},
		{"scattered-missing.csv", "2 rows, 6 features", nil, `(in "a", "b", "c", "d", "e", "f"); --missing mean`},
		{"missing-row.csv --missing mean", "5 rows, 2 features", []float64{5, 5}, `replaces 1 missing value in "a"`},
		{
			"text-feature.csv --columns age,sex,income", "10 rows, 4 features (age, sex=f, sex=m, income)",
			[]float64{47, 0.5, 0.5}, "one-hot",
		},
	} {
		table, stderr := loadImportedTable(t, testCase.arguments)
		statement, _, _ := strings.Cut(stderr, "\n")
		means := dataset.ComputeColumnStatistics(table.Rows, table.GetDimension()).Mean[:len(testCase.means)]
		if !strings.Contains(statement, testCase.statement) || !strings.Contains(stderr, testCase.notice) ||
			!floats.EqualApprox(means, testCase.means, 1e-9) {
			t.Errorf("means = %v, stderr = %s; expected %+v", means, stderr, testCase)
		}
	}
}

func TestUnreadableTableNamesCauseAndCorrection(t *testing.T) {
	for name, expected := range map[string]string{
		"uncached-formulas.xlsx": `line 2, column "extra": the formulas were never calculated`,
		"thousands-point.csv":    `line 2, column "Einwohner": the point in 1.234 could mark decimals or thousands: give --decimal`,
		"tiny-values.csv":        `column "a" varies by only 6.9e-170`,
		"array.npy":              "numpy.savetxt",
	} {
		exitCode, _, stderr := runCommandLine("run kmeans --data " + tableDirectory + name)
		if exitCode != exitUsageError || !strings.Contains(stderr, expected) {
			t.Errorf("%s: exit %d, %q; expected %q", name, exitCode, stderr, expected)
		}
	}
}

func TestImportedLabelsAreFilledOrEmpty(t *testing.T) {
	for name, expected := range map[string][]string{
		"merged-labels.xlsx": {"cat", "cat", "cat", "dog", "dog", "dog"},
		"missing-labels.csv": {"x", "x", "", "y", "y", "", ""},
		"som-pak.cod":        {"ant", "", "", "", "", "bee"},
	} {
		if table, _ := loadImportedTable(t, name); !slices.Equal(table.GetLabels(), expected) {
			t.Errorf("%s: labels = %q; expected %q", name, table.GetLabels(), expected)
		}
	}
}

func TestSavedExperimentKeepsEncoding(t *testing.T) {
	table, _ := loadImportedTable(t, "text-feature.csv --columns age,sex --missing mean")
	expectedGroups := []dataset.OneHotGroup{{Name: "sex", FirstFeatureIndex: 1, Categories: []string{"f", "m"}}}
	if !reflect.DeepEqual(table.OneHotGroups, expectedGroups) || !slices.Equal(table.FillValues, []float64{47, 0.5, 0.5}) {
		t.Errorf("groups = %v, fill values = %v", table.OneHotGroups, table.FillValues)
	}
	if table, _ := loadImportedTable(t, "missing-row.csv"); !slices.Equal(table.SourceLines, []int{2, 4, 5, 6}) {
		t.Errorf("source lines = %v", table.SourceLines)
	}
	if table, _ := loadImportedTable(t, "names-first-class-last.csv"); table.TextColumns[0].IgnoreReason != dataset.ReasonRowNames {
		t.Errorf("first text column = %v", table.TextColumns[0])
	}
}

func TestJSONReportsLabelIgnoredColumnsAndSourceLines(t *testing.T) {
	for arguments, expected := range map[string]string{
		tableDirectory + "missing-row.csv":  `"label":null,"ignored_columns":[],"source_lines":[2,4,5,6]}`,
		tableDirectory + "notes-column.csv": `"label":"species","ignored_columns":[{"name":"notes","reason":"mostly empty"}],`,
		"square":                            `"label":null,"ignored_columns":[]}`,
	} {
		if _, stdout, _ := runCommandLine("run kmeans --set units=1 --json --data " + arguments); !strings.Contains(stdout, expected) {
			t.Errorf("%s: %.500s; expected %s", arguments, stdout, expected)
		}
	}
}

func TestTourVisitsImportedCities(t *testing.T) {
	for _, name := range []string{"cities-numbered.txt", "cities.tsp"} {
		report := runAndDecodeJSON[importReport](t, "run tsp --json --steps 100 --data "+tableDirectory+name)
		if len(report.Tour) != 30 || len(report.Weights[0]) != 2 {
			t.Errorf("%s: tour = %v, first unit = %v", name, report.Tour, report.Weights[0])
		}
	}
}

func TestScenesUseImportedLabels(t *testing.T) {
	report := runAndDecodeJSON[decodedReport](t, "run delta --json --data "+tableDirectory+"regression-target.csv")
	if !floats.EqualApprox(report.Weights[0], []float64{1, 2, -3}, 0.01) {
		t.Errorf("regression weights = %v; expected 1, 2, -3", report.Weights)
	}
	report = runAndDecodeJSON[decodedReport](t, "run som --json --steps 10 --data "+tableDirectory+"continuous-target.csv")
	if accuracy := report.Metrics["accuracy"]; accuracy != nil {
		t.Errorf("accuracy on a continuous label = %v; expected none", *accuracy)
	}
	report = runAndDecodeJSON[decodedReport](t, "run lvq --json --set units=2 --data "+tableDirectory+"missing-labels.csv")
	if accuracy := *report.Metrics["accuracy"]; accuracy != 1 {
		t.Errorf("accuracy of two prototypes = %v; expected 1, on two classes", accuracy)
	}
}

func TestPortraitPhotoStandsUpright(t *testing.T) {
	table, _ := loadImportedTable(t, "portrait-exif.jpg")
	// The photo shows a bar, which is horizontal as stored.
	if deviations := dataset.ComputeColumnStatistics(table.Rows, 2).StandardDeviation; deviations[1] < 3*deviations[0] {
		t.Errorf("deviations of x and y = %v; expected a vertical bar", deviations)
	}
}

func TestStartColumnsAreMatchedByName(t *testing.T) {
	report := runAndDecodeJSON[importReport](t,
		fmt.Sprintf("run kmeans --json --steps 0 --data %sstart-data.csv --start %[1]sstart-swapped.csv", tableDirectory))
	if !floats.EqualApprox(slices.Concat(report.Weights...), []float64{170, 60, 180, 80}, 1e-9) {
		t.Errorf("weights = %v", report.Weights)
	}
}
