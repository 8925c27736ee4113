package importer

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"selforg/internal/dataset"
)

// declaredFormatCases maps a file to its features, rows and labels.
var declaredFormatCases = map[string]string{
	"@RELATION r\n@ATTRIBUTE 'leaf size' REAL\n@attribute note string\n@attribute kind{1,2}\n@DATA\n" +
		"1.5, 'it\\'s, so', 2 % remark\n?,a,1\n3,b,?\n": `["leaf size"] [[1.5] [3]] ["2" ""]`,
	"@relation r\n@attribute a real\n@attribute b real\n@attribute c {no,yes}\n@data\n{1 4, 2 yes}\n{0 2}\n": `["a" "b"] [[0 4] [2 0]] ` +
		`["yes" "no"]`,
	"NAME: t\nTYPE: TSP\nNODE_COORD_SECTION\n 1 1e1 2 3\n 2 4 5 6\nDEMAND_SECTION\n1 0\nEOF\n": `["x" "y" "z"] [[10 2 3] [4 5 6]] []`,
	"NAME: t\nEDGE_WEIGHT_SECTION\n0 5\n5 0\nDISPLAY_DATA_SECTION\n1 0 0\n2 3 4\n":             `["x" "y"] [[0 0] [3 4]] []`,
	"# remark\n2\n#n a b\n#l kind\n1 2 7 weight=2\nx 3 8\n4 5 big one\n":                       `["a" "b"] [[1 2] [4 5]] ["7" "big one"]`,
	"2\n1 2 A\n3 4\n": `["column 1" "column 2"] [[1 2] [3 4]] ["A" ""]`,
	"2\n1\n3\n":       `["column 1"] [[2] [1] [3]] []`,
	"# remark\n% 2\n% 4\n% 9\t1\t0\t3\n% Key\tleaf size\tb\tc\n7\t1\t2\t1\n3\t4\t5\t2\n": `["leaf size"] [[1] [4]] ["1" "2"]`,
	"a\tb\tc\ncontinuous\tc\tu v\n\tmeta\tclass\n1\t2\tu\n3\t4\tv\n":                     `["a"] [[1] [3]] ["u" "v"]`,
	"id\tb\nc\tc\n\n1\t2\n3\t4\n":   `["id" "b"] [[1 2] [3 4]] []`,
	"cD#k,C#a,mC#b\n1,2,3\n2,5,6\n": `["a"] [[2] [5]] ["1" "2"]`,
}

func TestDeclaredHeadersGiveNamesAndRoles(t *testing.T) {
	for text, expected := range declaredFormatCases {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			table, _, err := ImportTable("x.txt", []byte(strings.ReplaceAll(text, "\n", lineEnd)), Options{})
			if err != nil {
				t.Errorf("%q: %v", text, err)
			} else if actual := fmt.Sprintf("%q %v %q", table.Columns, table.Rows, table.GetLabels()); actual != expected {
				t.Errorf("%q is read as %s; expected %s", text, actual, expected)
			}
		}
	}
}

func TestUnsupportedFormatsNameConversion(t *testing.T) {
	for content, expected := range map[string]string{
		"MATLAB 5.0 MAT-file\x00\x01": "writematrix", "\x1F\x8B\x08": "extract", "GIF89a\x01\x00": "PNG or JPEG",
		"\xD0\xCF\x11\xE0": "save it as .xlsx", "NAME: t\nEDGE_WEIGHT_SECTION\n0 5\n": "no NODE_COORD_SECTION",
	} {
		if _, _, err := ImportTable("x.dat", []byte(content), Options{}); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q: error = %v; expected %q", content, err, expected)
		}
	}
}

func importWorkbook(editSheet func(workbook *excelize.File)) (*dataset.Table, []string, error) {
	workbook := excelize.NewFile()
	for i, cells := range [][]string{{"a", "b"}, {"1", "45296.5"}, {"5", "0.0625"}, {"3", "7"}} {
		for k, cell := range cells {
			_ = workbook.SetCellDefault("Sheet1", fmt.Sprintf("%c%d", 'A'+k, i+1), cell)
		}
	}
	editSheet(workbook)
	content, _ := workbook.WriteToBuffer()
	return ImportTable("without extension", content.Bytes(), Options{})
}

func TestWorkbookCellsAreTypedByNumberFormat(t *testing.T) {
	const asNumbers, asDates = "[[1 45296.5] [5 0.0625] [3 7]] []", "[[1] [5] [3]] [2024-01-05 12:00:00 01:30:00 1900-01-07]"
	const asSeconds = "[[1 3.9136176e+09] [5 5400] [3 604800]] []"
	for code, expected := range map[string]string{
		`0.0" days"`: asNumbers, `[Red]0.0\m`: asNumbers, "0.00E+00": asNumbers, "0%": asNumbers, "General": asNumbers,
		`yyyy"年"m"月"`: asDates, "dddd": asDates, "[$-407]mmmm": asDates, "h:mm AM/PM": asDates,
		"[h]:mm": asSeconds, "mm:ss.0": asSeconds,
	} {
		table, _, err := importWorkbook(func(workbook *excelize.File) {
			style, _ := workbook.NewStyle(&excelize.Style{CustomNumFmt: &code})
			_ = workbook.SetCellStyle("Sheet1", "B2", "B4", style)
		})
		if err != nil {
			t.Errorf("%s: %v", code, err)
		} else if actual := fmt.Sprint(table.Rows, table.GetLabels()); actual != expected {
			t.Errorf("%s gives %s; expected %s", code, actual, expected)
		}
	}
}

func TestAggregateFormulasAndHiddenColumnsAreReported(t *testing.T) {
	table, notices, err := importWorkbook(func(workbook *excelize.File) {
		_ = workbook.SetCellFormula("Sheet1", "A5", "MEDIAN(A2:A4)")
		_ = workbook.SetCellFormula("Sheet1", "B5", "ROUND(STDEV.S($B$2:$B$4),1)")
		_ = workbook.SetColVisible("Sheet1", "B", false)
	})
	if text := fmt.Sprint(notices); err != nil || len(table.Rows) != 3 || !strings.Contains(text, "1 hidden column") ||
		!strings.Contains(text, "line 5") {
		t.Errorf("table = %v, notices = %q, error = %v", table, notices, err)
	}
}

func TestEveryEXIFOrientationIsApplied(t *testing.T) {
	source := image.NewGray(image.Rect(0, 0, 64, 32))
	for i := range 64 * 32 {
		if i%64 >= 8 || i/64 >= 8 { // the stored top left corner stays black
			source.SetGray(i%64, i/64, color.Gray{Y: 255})
		}
	}
	var encoded bytes.Buffer
	_ = jpeg.Encode(&encoded, source, nil)
	const far, near = 28.0 / 64, 12.0 / 64 // from the center to the black block, with y upward
	for i, expected := range [][2]float64{
		{-far, near}, {far, near}, {far, -near}, {-far, -near}, {-near, far}, {near, far}, {near, -far}, {-near, -far},
	} {
		exif := "\xFF\xE1\x00\x22Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(rune(i+1)) +
			"\x00\x00\x00\x00\x00\x00"
		table, _, err := ImportTable("photo.csv", slices.Insert(slices.Clone(encoded.Bytes()), 2, []byte(exif)...), Options{})
		if err != nil {
			t.Fatal(err)
		}
		mean := dataset.ComputeColumnStatistics(table.Rows, 2).Mean
		if math.Hypot(mean[0]-0.5-expected[0], mean[1]-0.5-expected[1]) > 0.02 {
			t.Errorf("orientation %d: mean = %v; expected an offset of %v", i+1, mean, expected)
		}
	}
}

func TestPlainNumberEqualsParseFloat(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		const alphabet = "0123456789012345678901234567890123456789..-+e"
		text := make([]byte, random.IntN(19))
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		expected, err := strconv.ParseFloat(string(text), 64)
		actual, ok := parsePlainNumber(string(text))
		if ok != (err == nil || math.IsInf(expected, 0)) || ok && math.Float64bits(actual) != math.Float64bits(expected) {
			t.Fatalf("%q = %v, %v; expected %v, %v", text, actual, ok, expected, err)
		}
	}
}

func TestWeightColumnsAreMatchedByName(t *testing.T) {
	for _, testCase := range []struct{ featureNames, text, expected string }{
		{"x y", "\uFEFFindex,x,y\r\n0,1,2\r\n1,3,4\r\n", "[[1 2] [3 4]]"},
		{"x y", "unit,Y,X,hits\n1,1,2,9\n2,3,4,9\n", "[[2 1] [4 3]]"},
		{"x y", "unit,w1,w2\n1,1,2\n2,3,4\n", "[[1 2] [3 4]]"},
		{"unit =y", "unit,unit,'=y\n1,7,2\n2,8,4\n", "[[7 2] [8 4]]"},
		{"1990 2000", "2000,1990\n1,2\n", "[[2 1]]"},
		{"0 1", "unit,0,1\n1,5,6\n", "[[5 6]]"},
		{"x class", "class,x\n1,2\n", "[[2 1]]"},
		{"a b c", "1,1,0\n2,3,0\n3,5,0\n4,7,1\n5,9,1\n15,25,2\n", "[[1 1 0] [2 3 0] [3 5 0] [4 7 1] [5 9 1] [15 25 2]]"},
		{"x y", "2 hexa 2 1 bubble\n1 2 a\n3 4\n", "[[1 2] [3 4]]"},
		{"x y", "y,z\n1,2\n", `no column for the data's "x"`},
	} {
		weights, _, err := ImportWeights("w.csv", []byte(testCase.text), strings.Fields(testCase.featureNames), Options{})
		if actual := fmt.Sprint(weights, err); !strings.Contains(actual, testCase.expected) {
			t.Errorf("%q gives %s; expected %s", testCase.text, actual, testCase.expected)
		}
	}
}

func TestTableConvertsToRawTableAndBack(t *testing.T) {
	const text = "id,sex,x,kind,y\n7,f,1.25,a,3\n8,m,NA,b,4\n9,m,0.30000000000000004,a,5\n"
	expected, _, err := ImportTable("x.csv", []byte(text), Options{Columns: []string{"sex", "x"}})
	if err != nil {
		t.Fatal(err)
	}
	rawTable, options, err := ConvertToRawTable(expected)
	if err != nil {
		t.Fatal(err)
	}
	actual, _, err := rawTable.BuildTable(options)
	if err != nil || !reflect.DeepEqual(actual, expected) {
		t.Errorf("table = %+v, error = %v; expected %+v", actual, err, expected)
	}
}
