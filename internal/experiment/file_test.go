package experiment_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/experiment"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes"
)

const minimalFile = `format = 1
title = "Mine"

[[caption]]
step = 5
text = "Look"

[[run]]
scene = "som"
table = 1
actions = [
  { step = 2, set = "rate-hold", to = 0.3 },
  { step = 4, gesture = "move", unit = 1, at = [1, 2] },
]

[run.settings]
rows = 2
steps = 1_000
tapered = true

[[table]]
name = "mine"
columns = ["a", "b"]
rows = '''
1, 2
3.5, 4
'''
`

func parseText(text string) (experiment.File, error) {
	return experiment.ParseFile("x.toml", []byte(text), scenes.All.FindDefinition)
}

func TestParseFileAcceptsBOMAndCRLF(t *testing.T) {
	for _, text := range []string{minimalFile, "\uFEFF" + strings.ReplaceAll(minimalFile, "\n", "\r\n")} {
		file, err := parseText(text)
		if err != nil {
			t.Fatal(err)
		}
		s, actions := file.Runs[0].Settings, file.Runs[0].Actions
		if s.Get(settings.StepCount) != 1000 || s.GetValue("tapered") != settings.On || s.GetTable().Rows[1][0] != 3.5 ||
			file.Captions[0].Text != "Look" ||
			actions[0].Value != settings.NewNumberValue(0.3) || actions[1].UnitIndex != 1 {
			t.Errorf("read as %+v", file)
		}
	}
}

func TestParseErrorNamesLine(t *testing.T) {
	for _, testCase := range []struct {
		old, new string
		line     int
		expected string
	}{
		{"format = 1", "format = 2\nnovelty = [", 1, "newer Selforg"},
		{"format = 1", "", 1, "format = 1"},
		{`"Mine"`, `"Mine`, 2, ""},
		{"title", "titel", 2, "no key"},
		{"step = 5", `step = "five"`, 5, "kind of value"},
		{"step = 5", "step = -5", 5, "from 0"},
		{`"som"`, `"sum"`, 9, "the scenes are"},
		{"table = 1", "table = 2", 10, "no table 2"},
		{"to = 0.3", "to = 3", 12, "from 0 to 1"},
		{`"rate-hold", to = 0.3`, `"rows", to = 3`, 12, "restarts"},
		{"unit = 1", "unit = 900", 13, "unit 900"},
		{"[1, 2]", "[1]", 13, "2 numbers"},
		{"step = 4", "step = 1", 13, "order"},
		{`"move"`, `"wave"`, 13, "no gesture"},
		{"rows = 2", "rows = 2000000000", 17, "1 to 1000"},
		{"rows = 2", "rate-end = 0", 16, "above 0"},
		{"tapered", "taperd", 19, "its settings are"},
		{"3.5, 4", "3.5, four", 26, "four"},
		{"3.5, 4", "3.5", 26, "needs 2"},
	} {
		_, err := parseText(strings.Replace(minimalFile, testCase.old, testCase.new, 1))
		if err == nil || !strings.Contains(err.Error(), fmt.Sprintf("x.toml, line %d:", testCase.line)) ||
			!strings.Contains(err.Error(), testCase.expected) {
			t.Errorf("%q gives %v, expected line %d and %q", testCase.new, err, testCase.line, testCase.expected)
		}
	}
}

func TestFileRoundTripPreservesAllFields(t *testing.T) {
	const specialCharacters = "a \"b\" \\ ''' \n\t\x00 \x7f 学号 = [[run]]"
	table := (&dataset.Table{
		Name: specialCharacters, Columns: []string{specialCharacters, "y"}, Rows: [][]float64{{0.1 + 0.2, -1e-300}, {1e99, 3}},
	}).WithLabels(specialCharacters, []string{specialCharacters, ""})
	settingValues, _ := scenes.All[0].GetDefaultSettings().WithTable(table).ParseAssignments("rows=1", "cols=2", "seed=9007199254740992")
	spec := run.Spec{
		Settings: settingValues, InitialWeights: [][]float64{{1, 2}, {3, 1.0 / 3}},
		Actions: []run.Action{{Step: 3, Kind: run.ActionAdd, ClassNumber: 2, Coordinates: []float64{1e-20, 1e20}}},
	}
	file := experiment.File{Step: 7, Runs: []run.Spec{spec, spec},
		Title: specialCharacters, PanelIDs: []string{"qe"},
		Captions: []experiment.Caption{{Step: 1, Text: specialCharacters, Assertions: []experiment.Assertion{"qe < 1"}}},
		Lesson: experiment.Lesson{
			Question: specialCharacters, Exercise: "x", ControlKeys: []string{"rate"}, Assertions: []experiment.Assertion{"A.qe == B.qe"},
			StepsPerSecond: new(4.0),
		}}
	var firstOutput, secondOutput bytes.Buffer
	if err := file.Write(&firstOutput); err != nil {
		t.Fatal(err)
	}
	parsedFile, err := parseText(firstOutput.String())
	if err != nil {
		t.Fatal(err)
	}
	_ = parsedFile.Write(&secondOutput)
	actual := parsedFile.Runs[1]
	if firstOutput.String() != secondOutput.String() || !reflect.DeepEqual(parsedFile.Presentation, file.Presentation) ||
		!reflect.DeepEqual(actual.Settings.GetTable(), table) ||
		!reflect.DeepEqual(actual.Actions, spec.Actions) || !reflect.DeepEqual(actual.InitialWeights, spec.InitialWeights) {
		t.Errorf("written file:\n%s\nafter a round trip:\n%s", &firstOutput, &secondOutput)
	}
}

func TestEditedValueOverridesAutomaticKey(t *testing.T) {
	var saved bytes.Buffer
	_ = experiment.File{Experiment: experiment.NewSingleRun(scenes.All[0].GetDefaultSettings())}.Write(&saved)
	file, err := parseText(strings.Replace(saved.String(), "\nradius = 6\n", "\nradius = 2\n", 1))
	s := file.Runs[0].Settings
	if err != nil || s.GetRawValue("radius") != settings.NewNumberValue(2) || s.GetRawValue("rows") != settings.Auto {
		t.Errorf("radius is %v and rows %v (%v)", s.GetRawValue("radius"), s.GetRawValue("rows"), err)
	}
}

// FuzzParseFile requires that any content either yields an error with a line number or can be played.
func FuzzParseFile(f *testing.F) {
	random := rand.New(rand.NewPCG(1, 1))
	pieces := []string{
		"", "-1", "0", "1e400", "nan", "99999999999", "[", "]", "{", "\"", "'''", "\n", "=", ".", "[[run]]\n", "[[table.text]]\n", "\xff",
	}
	for range 400 {
		offset := random.IntN(len(minimalFile) - 4)
		f.Add(minimalFile[:offset] + pieces[random.IntN(len(pieces))] + minimalFile[offset+random.IntN(4):])
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := parseText(text)
		if err != nil {
			if !strings.Contains(err.Error(), ", line ") {
				t.Errorf("%v names no line", err)
			}
			return
		}
		player, err := experiment.NewPlayer(file.Experiment)
		if err != nil {
			t.Fatalf("NewPlayer rejects a file that ParseFile accepts: %v", err)
		}
		player.SeekTo(run.NewPositionAfter(6))
	})
}
