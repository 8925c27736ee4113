package experiment

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"selforg/internal/atomicfile"
	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
)

type fileDocument struct {
	Format   int             `toml:"format"`
	Title    string          `toml:"title"`
	PanelIDs []string        `toml:"views"`
	Step     int             `toml:"step"`
	Lesson   Lesson          `toml:"lesson"`
	Captions []Caption       `toml:"caption"`
	Runs     []runDocument   `toml:"run"`
	Tables   []tableDocument `toml:"table"`
}

type runDocument struct {
	Scene          string                `toml:"scene"`
	TableNumber    int                   `toml:"table"`
	AutomaticKeys  []string              `toml:"automatic"`
	InitialWeights string                `toml:"start"`
	Actions        []actionDocument      `toml:"actions"`
	Settings       map[string]scalarText `toml:"settings"`
}

type actionDocument struct {
	Step        int        `toml:"step"`
	Key         string     `toml:"set"`
	Value       scalarText `toml:"to"`
	Kind        string     `toml:"gesture"`
	Unit        int        `toml:"unit"`
	Coordinates []float64  `toml:"at"`
}

// scalarText is the source text of a TOML number, string or Boolean.
type scalarText struct{ text string }

func (s *scalarText) UnmarshalText(text []byte) error {
	s.text = strings.ReplaceAll(string(text), "_", "")
	return nil
}

// SceneLookup finds a scene's definition by its ID.
type SceneLookup func(id string) (*run.Definition, error)

// pathError is an error lineOffset lines below the key path in the document.
type pathError struct {
	path       string
	lineOffset int
	error
}

func wrapWithPath(err error, path string, args ...any) error {
	if err == nil {
		return nil
	}
	return &pathError{path: fmt.Sprintf(path, args...), error: err}
}

// OpenFile reads an experiment file.
func OpenFile(path string, findScene SceneLookup) (File, error) {
	content, err := atomicfile.ReadFile(path)
	if err != nil {
		return File{}, err
	}
	return ParseFile(filepath.Base(path), content, findScene)
}

var formatVersionPattern = regexp.MustCompile(`(?m)^\s*format\s*=\s*(\d+)`)

// ParseFile parses and validates content. An error names the file name and the line.
func ParseFile(name string, content []byte, findScene SceneLookup) (File, error) {
	content, _, err := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), content)
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", name, err)
	}
	// The version is checked first, because a newer format can fail to decode in any way.
	if match := formatVersionPattern.FindSubmatchIndex(content); match != nil {
		if version, _ := strconv.Atoi(string(content[match[2]:match[3]])); version > FormatVersion {
			return File{}, i18n.Errorf("%s, line %d: this is format %d, and this Selforg reads up to %d: open it with a newer Selforg",
				name, 1+bytes.Count(content[:match[2]], []byte("\n")), version, FormatVersion)
		}
	}
	var doc fileDocument
	var file File
	err = toml.NewDecoder(bytes.NewReader(content)).DisallowUnknownFields().Decode(&doc)
	if err == nil {
		file, err = doc.buildFile(findScene)
	}
	if err == nil {
		return file, nil
	}
	line := 1
	if keyError, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ = keyError.Errors[0].Position()
		err = i18n.Errorf("an experiment file has no key %q", strings.Join(keyError.Errors[0].Key(), "."))
	} else if syntaxError, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = syntaxError.Position()
		err = errors.New(simplifyDecodeError(syntaxError.Error()))
	} else if valueError, ok := errors.AsType[*pathError](err); ok {
		line = findLineNumber(content, valueError.path) + valueError.lineOffset
	}
	return File{}, i18n.Errorf("%s, line %d: %w", name, line, err)
}

var typeErrorPattern = regexp.MustCompile(`cannot (decode|store) (TOML |an? )?(\w+( table)?).*`)

// simplifyDecodeError removes Go type names from a message of the TOML decoder.
func simplifyDecodeError(message string) string {
	return typeErrorPattern.ReplaceAllString(strings.TrimPrefix(message, "toml: "), "this key cannot take that kind of value ($3)")
}

func (d *fileDocument) buildFile(findScene SceneLookup) (File, error) {
	presentation := Presentation{Title: d.Title, PanelIDs: d.PanelIDs, Captions: slices.Clone(d.Captions), Lesson: d.Lesson}
	f := File{Experiment{Presentation: presentation}, d.Step}
	switch {
	case d.Format != FormatVersion:
		return f, wrapWithPath(i18n.Errorf("an experiment file starts with format = %d", FormatVersion), "format")
	case len(d.Runs) == 0 || len(d.Runs) > MaxRunCount:
		return f, wrapWithPath(i18n.Errorf("an experiment has 1 to %d [[run]] sections, and this has %d", MaxRunCount, len(d.Runs)),
			"run.%d", MaxRunCount)
	}
	if err := validateStep(d.Step); err != nil {
		return f, wrapWithPath(err, "step")
	}
	for i, caption := range d.Captions {
		if err := validateStep(caption.Step); err != nil {
			return f, wrapWithPath(err, "caption.%d.step", i)
		}
	}
	slices.SortStableFunc(f.Captions, func(a, b Caption) int { return a.Step - b.Step })
	tables := make([]*dataset.Table, len(d.Tables))
	for i := range d.Tables {
		var err error
		tables[i], err = d.Tables[i].buildTable(fmt.Sprintf("table.%d", i))
		if err != nil {
			return f, err
		}
	}
	for i := range d.Runs {
		spec, err := d.Runs[i].buildSpec(fmt.Sprintf("run.%d", i), findScene, tables)
		if err != nil {
			return f, err
		}
		f.Runs = append(f.Runs, spec)
	}
	for i := range tables {
		if !slices.ContainsFunc(d.Runs, func(r runDocument) bool { return r.TableNumber == i+1 }) {
			return f, wrapWithPath(i18n.Errorf("no run uses this table: write table = %d under its [[run]], or remove it", i+1),
				"table.%d", i)
		}
	}
	return f, d.validateLesson(f.Runs)
}

func (d *fileDocument) validateLesson(specs []run.Spec) error {
	if speed := d.Lesson.StepsPerSecond; speed != nil && !(*speed >= 0 && *speed <= settings.MaxStepCount) {
		return wrapWithPath(i18n.Error("a speed is steps per second, or 0 for phase by phase"), "lesson.speed")
	}
	for i, key := range d.Lesson.ControlKeys {
		if _, err := specs[0].Settings.FindDefinition(key); err != nil {
			return wrapWithPath(err, "lesson.controls.%d", i)
		}
	}
	for i, assertion := range d.Lesson.Assertions {
		if err := assertion.Validate(); err != nil {
			return wrapWithPath(err, "lesson.claims.%d", i)
		}
	}
	return nil
}

func validateStep(step int) error {
	if step < 0 || step > settings.MaxStepCount {
		return i18n.Errorf("a step must be from 0 to %d, and this is %d", settings.MaxStepCount, step)
	}
	return nil
}

func (d *runDocument) buildSpec(path string, findScene SceneLookup, tables []*dataset.Table) (spec run.Spec, err error) {
	definition, err := findScene(d.Scene)
	if err != nil {
		return spec, wrapWithPath(err, "%s.scene", path)
	}
	spec.Settings = definition.GetDefaultSettings()
	if d.TableNumber < 0 || d.TableNumber > len(tables) {
		return spec, wrapWithPath(i18n.Errorf("there is no table %d: the file has %d", d.TableNumber, len(tables)), "%s.table", path)
	} else if d.TableNumber > 0 {
		spec.Settings = spec.Settings.WithTable(tables[d.TableNumber-1])
	}
	for _, key := range slices.Sorted(maps.Keys(d.Settings)) {
		spec.Settings, err = spec.Settings.ParseAssignments(key + "=" + d.Settings[key].text)
		if err != nil {
			return spec, wrapWithPath(err, "%s.settings.%s", path, key)
		}
	}
	// A setting becomes Auto only if that gives the stored value, so that neither an edit nor a new default changes the run.
	for _, key := range d.AutomaticKeys {
		automaticSettings, err := spec.Settings.WithValue(key, settings.Auto)
		if err == nil && automaticSettings.GetValue(key) == spec.Settings.GetValue(key) {
			spec.Settings = automaticSettings
		}
	}
	if d.InitialWeights != "" {
		spec.InitialWeights, err = parseRows(d.InitialWeights, spec.Settings.GetTable().GetDimension(), path+".start")
		if err != nil {
			return spec, err
		}
	}
	// Each action is applied to a run at step 0, so that an invalid one is reported here instead of being skipped in playback.
	validationRun, err := run.NewHeadlessRun(spec)
	if err != nil {
		return spec, wrapWithPath(err, "%s.settings", path)
	}
	for i, actionEntry := range d.Actions {
		action, err := actionEntry.buildAction(spec.Settings)
		if err == nil && i > 0 && action.Step < d.Actions[i-1].Step {
			err = i18n.Error("actions must be in the order of their steps")
		}
		if err == nil {
			err = validationRun.ApplyAction(action)
		}
		if err != nil && !errors.Is(err, run.ErrInvalidState) {
			return spec, wrapWithPath(err, "%s.actions.%d", path, i)
		}
		spec.Actions = append(spec.Actions, action)
	}
	return spec, nil
}

func (d actionDocument) buildAction(settingValues settings.Values) (run.Action, error) {
	action := run.Action{Step: d.Step, Key: d.Key, Kind: d.Kind, UnitIndex: d.Unit, Coordinates: d.Coordinates}
	if action.Kind == run.ActionAdd { // the file format stores the class number under the key "unit"
		action.ClassNumber, action.UnitIndex = d.Unit, 0
	}
	if (d.Key == "") == (d.Kind == "") {
		return action, i18n.Error("an action has either set and to, or a gesture")
	}
	if d.Key == "" {
		return action, validateStep(d.Step)
	}
	definition, err := settingValues.FindDefinition(d.Key)
	if err == nil {
		action.Value, err = definition.ParseValue(d.Value.text)
	}
	return action, cmp.Or(err, validateStep(d.Step))
}
