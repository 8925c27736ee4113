package importer

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"selforg/internal/dataset"
)

const canonicalCSV = "length,mass,kind\n1.5,2000,a b\n-3.25,40.5,c\n7,6,c\n"

var (
	canonicalRows   = [][]float64{{1.5, 2000}, {-3.25, 40.5}, {7, 6}}
	canonicalLabels = []string{"a b", "c", "c"}
)

func createFormatVariants() map[string]string {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(canonicalCSV, ",", "\t"))
	european := strings.NewReplacer(",", ";", ".", ",").Replace(canonicalCSV)
	return map[string]string{
		"clean":                     canonicalCSV,
		"no last newline":           strings.TrimSpace(canonicalCSV),
		"BOM and CRLF":              "\uFEFF" + strings.ReplaceAll(canonicalCSV, "\n", "\r\n"),
		"CR":                        strings.ReplaceAll(canonicalCSV, "\n", "\r"),
		"UTF-16 with tabs":          utf16,
		"semicolons":                strings.ReplaceAll(canonicalCSV, ",", ";"),
		"decimal commas":            european,
		"decimal commas, BOM, CRLF": "\uFEFF" + strings.ReplaceAll(european, "\n", "\r\n"),
		"grouped decimal commas":    strings.Replace(european, "2000", "2.000,0", 1),
		"quoted decimal commas":     "length,mass,kind\n\"1,5\",2000,a b\n\"-3,25\",\"40,5\",c\n7,6,c\n",
		"grouped thousands":         strings.Replace(canonicalCSV, "2000", `"2,000"`, 1),
		"all quoted": `"length","mass","kind"` + "\n" + `"1.5","2000","a b"` + "\n" +
			`"-3.25","40.5","c"` + "\n" + `"7","6","c"` + "\n",
		"stray spaces":              strings.ReplaceAll(canonicalCSV, ",", " ,  "),
		"lined up with spaces":      "  length   mass  kind\n     1.5   2000  \"a b\"\n   -3.25   40.5  c\n       7      6  c\n",
		"empty rows":                "\n" + strings.ReplaceAll(canonicalCSV, "\n", "\n,,\n\n"),
		"empty columns":             strings.ReplaceAll("\n"+canonicalCSV, "\n", ",,\n,"),
		"a title":                   "Rabbits of 1961\n\n" + canonicalCSV,
		"a padded title and a date": "Rabbits,,\nExported:,2024-01-05,\n" + canonicalCSV,
		"a separator hint":          "sep=;\n" + european,
		"units below the header":    strings.Replace(canonicalCSV, "\n", "\ncm,g,\n", 1),
		"a total and a note":        canonicalCSV + "Total,2046.5,\nSource: us\n",
		"a repeated header":         strings.Replace(canonicalCSV, "7,6", "length,mass,kind\n7,6", 1),
		"pandas":                    ",length,mass,kind\n0,1.5,2000,a b\n1,-3.25,40.5,c\n2,7,6,c\n",
		"R write.csv": `"","length","mass","kind"` + "\n" + `"1",1.5,2000,"a b"` + "\n" +
			`"2",-3.25,40.5,"c"` + "\n" + `"3",7,6,"c"` + "\n",
		"R write.table":              "\"length\" \"mass\" \"kind\"\n\"1\" 1.5 2000 \"a b\"\n\"2\" -3.25 40.5 \"c\"\n\"3\" 7 6 \"c\"\n",
		"an identifier":              "学号,length,mass,kind\n101,1.5,2000,a b\n102,-3.25,40.5,c\n103,7,6,c\n",
		"missing values":             canonicalCSV + "NA,1,c\n1,,c\n?,2,c\nNaN,3,c\n",
		"a missing value at the top": strings.Replace(canonicalCSV, "\n", "\nNA,NA,c\n", 1),
		"typeset numbers":            "length,mass,kind\n１.５,2e3,a b\n−3.25,$40.50,c\n+7,600%,c\n",
	}
}

func assertCanonicalTable(t *testing.T, name string, table *dataset.Table, err error) {
	t.Helper()
	if err != nil {
		t.Errorf("%s: %v", name, err)
	} else if !reflect.DeepEqual(table.Rows, canonicalRows) || !slices.Equal(table.Columns, []string{"length", "mass"}) ||
		!slices.Equal(table.GetLabels(), canonicalLabels) {
		t.Errorf("%s is read as %q %v %q", name, table.Columns, table.Rows, table.GetLabels())
	}
}

func TestFormatVariantsImportAsCanonicalTable(t *testing.T) {
	for name, text := range createFormatVariants() {
		table, _, err := ImportTable("x.csv", []byte(text), Options{})
		assertCanonicalTable(t, name, table, err)
	}
}

func TestImportInfersHeaderColumnsAndLabels(t *testing.T) {
	const headerNotice = "[line 1 was taken for the names of the columns; --header no reads it as a row]"
	gbk, _ := simplifiedchinese.GBK.NewEncoder().String("长度,类别\n1,甲\n2,乙\n")
	for _, testCase := range []struct {
		text     string
		options  Options
		expected string // columns, rows, labels and notices
	}{
		{"x;y\n1,5;2,5\n3,0;4,0\n", Options{}, "[x y] [[1.5 2.5] [3 4]] [] []"},
		{"1,2\n3,4\n", Options{}, "[column 1 column 2] [[1 2] [3 4]] [] []"},
		{"1,5;2,5\n3,0;4,0\n", Options{}, "[column 1 column 2] [[1.5 2.5] [3 4]] [] []"},
		{"Title\n1,2,3\n4,5,6\n", Options{}, "[column 1 column 2 column 3] [[1 2 3] [4 5 6]] [] []"},
		{"x\n1\n2\n", Options{}, "[x] [[1] [2]] [] []"},
		{"body mass\n1\n2\n", Options{}, "[body mass] [[1] [2]] [] []"},
		{"x\n1,5\n2,5\n", Options{DecimalSeparator: DecimalComma}, "[x] [[1.5] [2.5]] [] []"},
		{"# x y\n1 2\n3 4\n", Options{}, "[x y] [[1 2] [3 4]] [] []"},
		{"0,1\n0.5,2\n", Options{}, "[0 1] [[0.5 2]] [] " + headerNotice},
		{"1,oops\n3,4\n", Options{}, "[1 oops] [[3 4]] [] " + headerNotice},
		{"land,2019,2020\na,1,2\n", Options{}, "[2019 2020] [[1 2]] [a] " + headerNotice},
		{"400,410,420\n0.5,0.2,0.3\n", Options{}, "[400 410 420] [[0.5 0.2 0.3]] [] " + headerNotice},
		{"100,200,300\n400,500,600\n", Options{}, "[column 1 column 2 column 3] [[100 200 300] [400 500 600]] [] []"},
		{
			"x,y\n1,5,2,5\n3,0,4,0\n", Options{Columns: []string{"1"}},
			"[column 1] [[1] [3]] [] [line 1 has 2 names for 4 columns and was left out]",
		},
		{
			"body mass  age\n1  2\n3  4\n", Options{},
			"[column 1 column 2] [[1 2] [3 4]] [] [line 1 has 3 names for 2 columns and was left out]",
		},
		{"x,y,z\n1,2,3\n", Options{Columns: []string{"z", "x", "3"}}, "[z x] [[3 1]] [] []"},
		{
			"CustomerID,acid\n1,5\n", Options{},
			`[acid] [[5]] [] ["CustomerID" looks like an identifier and is not learned; it can be chosen when importing (--columns)]`,
		},
		{
			"x,w\n1,5kg\n2,6kg\n3,7\n", Options{},
			`[x] [[1] [2] [3]] [5kg 6kg 7] ["w" holds more text than numbers, so it is the label and is not learned]`,
		},
		{"0,1\n1,0\n", Options{}, "[column 1 column 2] [[0 1] [1 0]] [] []"},
		{"1990,2000\n1,2\n", Options{Header: HeaderPresent}, "[1990 2000] [[1 2]] [] []"},
		{"x,z,y\n1,2,\n", Options{}, `[x z] [[1 2]] [] ["y" is empty and is not learned]`},
		{"x,x\n1,2\n", Options{}, "[x x (2)] [[1 2]] [] []"},
		{"x,Class\n1,0\n2,1\n", Options{}, "[x] [[1] [2]] [0 1] []"},
		{
			"id,x\n1,5\n,6\n", Options{},
			`[x] [[5] [6]] [] ["id" looks like an identifier and is not learned; it can be chosen when importing (--columns)]`,
		},
		{"id,x,y\n1,5,7\n2,6,8\n", Options{Columns: []string{"id", "3"}, LabelColumn: "x"}, "[id y] [[1 7] [2 8]] [5 6] []"},
		{"x,y\n1,2\n3,\n", Options{}, `[x y] [[1 2]] [] [1 of 2 rows lack a value and were left out (in "y"); --missing mean keeps them]`},
		{"x,k\n1,a\n2,A\n3,ａ\n", Options{}, `[x] [[1] [2] [3]] [a A ａ] [the labels "A" and "a" count as different classes]`},
		{"name\tx\ty\nitem 1\t2\t3\nitem 2\t5\t4\n", Options{}, "[x y] [[2 3] [5 4]] [item 1 item 2] []"},
		{"a,b,c,d\n1,2,3,4\n", Options{Columns: []string{"4", "1-2"}}, "[d a b] [[4 1 2]] [] []"},
		{"index,mass\n1.33,5\n1.5,7\n", Options{}, "[index mass] [[1.33 5] [1.5 7]] [] []"},
		{"x,y\n0,0\n10,0\n0,10\n10,10\n5,5\n", Options{}, "[x y] [[0 0] [10 0] [0 10] [10 10] [5 5]] [] []"},
		{"n,x\na,1\nb,2\nTotal,3\n", Options{SummaryRows: SummaryRowsKeep}, "[x] [[1] [2] [3]] [a b Total] []"},
		{"x,class\n1,+\n2,-\n7,None\n", Options{}, "[x] [[1] [2] [7]] [+ - None] []"},
		{"x,region\n1,EU\n2,NA\n7,AS\n", Options{}, "[x] [[1] [2] [7]] [EU NA AS] []"},
		{"x;target\n1;2,5\n2;1.000,5\n", Options{}, "[x] [[1] [2]] [2.5 1000.5] []"},
		{"x,species\n1,0\n2,1\n", Options{LabelColumn: NoLabel}, "[x species] [[1 0] [2 1]] [] []"},
		{",2020,2020,2021,2021\nn,a,b,a,b\nu,1,2,3,4\n", Options{}, "[2020 a 2020 b 2021 a 2021 b] [[1 2 3 4]] [u] []"},
		{
			"x,k\n1,a\nNA,b\n3,\n8,a\n", Options{Columns: []string{"k", "x"}, MissingValues: MissingMean},
			fmt.Sprint("[k=a k=b x] [[1 0 1] [0 1 4] ", []float64{2.0 / 3, 1.0 / 3, 3},
				` [1 0 8]] [] ["k" holds text and is one-hot encoded `+
					`as 2 features the column mean replaces 2 missing values in "k", "x"]`),
		},
		{gbk, Options{Encoding: "gbk"}, "[长度] [[1] [2]] [甲 乙] []"},
	} {
		table, notices, err := ImportTable("x.csv", []byte(testCase.text), testCase.options)
		if err != nil {
			t.Errorf("%q: %v", testCase.text, err)
		} else if actual := fmt.Sprint(table.Columns, table.Rows, table.GetLabels(), notices); actual != testCase.expected {
			t.Errorf("%q is read as %s; expected %s", testCase.text, actual, testCase.expected)
		}
	}
}

func TestImportRejectsInvalidText(t *testing.T) {
	for text, expected := range map[string]string{
		"":                        "empty",
		"a,b\n":                   "no column of numbers",
		"x,y\n1,2\n3,oops\n5,6\n": `line 3, column "y": "oops"`,
		"x,y\noops,2\n3,4\n5,6\n": `line 2, column "x": "oops"`,
		"x,y\n1,2\n3,oops\n":      `line 3, column "y": "oops"`,
		"age,1,2\n7,8,9\n":        "give --header yes",
		"x\n1\n2\noops\n":         `line 4, column "x": "oops"`,
		"x,y\n1,2\n3,Inf\n5,6\n":  `line 3, column "y"`,
		"x,y\n1,2\n3,1e999\n":     "beyond the limit",
		"x,y\n1,2\n3,4,5\n6,7\n":  "line 3 has 3 values",
		"x,y\n1,\"a\n3,b\n4,c\n":  "line 2 opens a quotation",
		"x;y\n1,234;5\n2,500;6\n": "--decimal comma or point",
		"x\n1,5\n2,5\n":           "--decimal comma or point",
		"x,y\n1,caf\xe9\n":        "line 2 is not valid utf-8 text: give --encoding gbk or windows-1252",
		strings.Repeat("1,", dataset.MaxColumnCount) + "1\n": "limit is 4096",
	} {
		if _, _, err := ImportTable("x.csv", []byte(text), Options{}); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%.40q: error = %v; expected %q", text, err, expected)
		}
	}
}

func TestCellLimitIsCheckedBeforeParsing(t *testing.T) {
	row := strings.Repeat("1,", 999) + "1\n"
	options := Options{ReportProgress: func(float64) error { return errors.New("parsing started") }}
	content := bytes.Repeat([]byte(row), dataset.MaxCellCount/1000+200)
	if _, _, err := ImportTable("x.csv", content, options); !errors.Is(err, errTooManyCells) {
		t.Error(err)
	}
}

func TestWorkbookImportSelectsSheet(t *testing.T) {
	workbook := excelize.NewFile()
	_, _ = workbook.NewSheet("数据")
	_ = workbook.SetCellStr("Sheet1", "A1", "Read me")
	_ = workbook.SetCellStr("数据", "B1", "Rabbits")
	_ = workbook.SetSheetRow("数据", "B3", &[]string{"length", "mass", "kind"})
	rounded, _ := workbook.NewStyle(&excelize.Style{NumFmt: 3})
	for i, row := range canonicalRows {
		_ = workbook.SetSheetRow("数据", fmt.Sprint("B", 4+i), &row)
		_ = workbook.SetCellStr("数据", fmt.Sprint("D", 4+i), canonicalLabels[i])
	}
	_ = workbook.SetCellStyle("数据", "B4", "C6", rounded)
	content, _ := workbook.WriteToBuffer()
	for _, sheet := range []string{"", "数据", "2"} {
		table, _, err := ImportTable("x.xlsx", content.Bytes(), Options{Sheet: sheet})
		assertCanonicalTable(t, "sheet "+sheet, table, err)
	}
	_, _, err := ImportTable("x.xlsx", content.Bytes(), Options{Sheet: "x"})
	if err == nil || !strings.Contains(err.Error(), "Sheet1 or 数据") {
		t.Error(err)
	}
	if _, _, err := ImportTable("x.xlsx", []byte(canonicalCSV), Options{}); err == nil || !strings.Contains(err.Error(), "save it again") {
		t.Error(err)
	}
}

func TestWorkbookDatesImportAsText(t *testing.T) {
	workbook, day := excelize.NewFile(), time.Date(2024, 1, 5, 0, 0, 0, 0, time.UTC)
	_ = workbook.SetSheetRow("Sheet1", "A1", &[]string{"day", "x"})
	_ = workbook.SetCellValue("Sheet1", "A2", day)
	_ = workbook.SetCellValue("Sheet1", "B2", 45296)
	content, _ := workbook.WriteToBuffer()
	table, _, err := ImportTable("x.xlsx", content.Bytes(), Options{})
	if err != nil || fmt.Sprint(table.Rows, table.GetLabels()) != "[[45296]] [2024-01-05]" {
		t.Errorf("table = %v, error = %v", table, err)
	}
}

func TestImageSampleDensityFollowsDarkness(t *testing.T) {
	sourceImage := image.NewRGBA(image.Rect(0, 0, 2, 2))
	for i, shade := range []uint8{0, 255, 255, 170} { // black at the top left, a third as dark at the bottom right
		sourceImage.Set(i%2, i/2, color.Gray{Y: shade})
	}
	var content bytes.Buffer
	_ = png.Encode(&content, sourceImage)
	table, _, err := ImportTable("x.PNG", content.Bytes(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	if mean := dataset.ComputeColumnStatistics(table.Rows, 2).Mean; math.Abs(mean[0]-0.375) > 0.015 || math.Abs(mean[1]-0.625) > 0.015 {
		t.Errorf("mean position = %v", mean)
	}
	table, _, _ = ImportTable("x.png", content.Bytes(), Options{ImageMode: ImageModeColors})
	if mean := dataset.ComputeColumnStatistics(table.Rows, 3).Mean; math.Abs(mean[2]-2.0/3) > 0.025 {
		t.Errorf("mean color = %v", mean)
	}
}

// FuzzImport requires any bytes to give an error or a sound table. Its seeded corpus runs with the tests.
func FuzzImport(f *testing.F) {
	random := rand.New(rand.NewPCG(1, 1))
	pieces := []string{"", ",", ";", "\t", " ", "\n", "\"", "#", "1", ".", "e", "-", "NA", "id", "total", "\x00", "\xff", "(", "%"}
	for _, name := range slices.Sorted(maps.Keys(createFormatVariants())) {
		for text, i := createFormatVariants()[name], 0; i < 25 && len(text) > 8; i++ {
			at := random.IntN(len(text) - 6)
			text = text[:at] + pieces[random.IntN(len(pieces))] + text[at+random.IntN(6):]
			f.Add(text)
		}
	}
	for _, text := range slices.Sorted(maps.Keys(declaredFormatCases)) {
		for length := range text {
			f.Add(text[:length])
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		table, _, err := ImportTable("x.csv", []byte(text), Options{})
		if err != nil {
			return
		}
		isInvalidRow := func(row []float64) bool {
			return len(row) != table.GetDimension() ||
				slices.ContainsFunc(row, func(v float64) bool { return !(math.Abs(v) <= dataset.MaxAbsValue) })
		}
		if len(table.Rows) == 0 || table.GetDimension() == 0 || slices.ContainsFunc(table.Rows, isInvalidRow) ||
			table.LabelColumnNumber > 0 && len(table.GetLabels()) != len(table.Rows) {
			t.Errorf("%q is read as %+v", text, table)
		}
	})
}

func BenchmarkImport(b *testing.B) {
	for _, rows := range []int{100_000, 1_000_000} {
		random, text := rand.New(rand.NewPCG(1, 1)), []byte("a,b,c,d,e,f,g,h,kind\n")
		for i := range rows {
			for range 8 {
				text = fmt.Appendf(text, "%.4f,", random.NormFloat64())
			}
			text = fmt.Appendf(text, "kind %d\n", i%3)
		}
		b.Run(fmt.Sprint(rows, " rows"), func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if _, _, err := ImportTable("x.csv", text, Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
