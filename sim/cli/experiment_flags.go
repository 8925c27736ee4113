package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"selforg/internal/dataset"
	"selforg/internal/dataset/builtin"
	"selforg/internal/dataset/importer"
	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/internal/settings"
)

// experimentFlags select and modify an experiment. Flags override the file, which overrides the defaults.
//
//nolint:lll // a struct tag cannot be wrapped
type experimentFlags struct {
	Assignments        []string `name:"set" sep:"none" placeholder:"KEY=VALUE" help:"Change a setting; can be repeated. See: selforg list SCENE."`
	Seed               string   `name:"seed" placeholder:"N" help:"The seed of the start, the data and their order."`
	StepCount          string   `name:"steps" placeholder:"N" help:"The length of the run, over which schedules run; 0 measures the start."`
	DataSource         string   `name:"data" placeholder:"NAME|FILE" help:"A built-in data set, a table (CSV, TSV, text, .xlsx, ARFF, TSPLIB, SOM_PAK, .lrn, .tab) or a picture (PNG, JPEG)."`
	InitialWeightsPath string   `name:"start" placeholder:"FILE" help:"A table of starting weights in the data's units, a unit per row; its columns are matched by name."`
	Variations         []string `name:"vary" sep:"none" placeholder:"KEY=A,B,C" help:"Compare two to four values of a setting, side by side. The run command takes several, of any length."`

	importFlags `embed:""`
}

// loadExperiment opens source and applies all flags except --vary. Every error is an inputError.
func (f *experimentFlags) loadExperiment(c *commandContext, source string) (file experiment.File, err error) {
	defer func() { err = wrapInputError(err) }()
	file, err = c.openExperiment(source)
	if err != nil {
		return file, err
	}
	var customTable *dataset.Table
	assignments := slices.Clone(f.Assignments)
	if _, isBuiltin := builtin.FindDefinition(f.DataSource); isBuiltin {
		assignments = slices.Insert(assignments, 0, settings.Dataset.Key+"="+f.DataSource)
	} else if f.DataSource != "" {
		customTable, err = f.importData(c, f.DataSource)
		if err != nil {
			return file, err
		}
	}
	if customTable == nil && (f.Columns != nil || f.LabelColumn != "" || f.Sheet != "") {
		return file, fmt.Errorf("--columns, --label and --sheet need a file as --data, and --data is %q", f.DataSource)
	}
	for key, value := range map[string]string{settings.Seed.Key: f.Seed, settings.StepCount.Key: f.StepCount} {
		if value != "" {
			assignments = append(assignments, key+"="+value)
		}
	}
	for i := range file.Runs {
		spec := &file.Runs[i]
		if customTable != nil {
			if err := customTable.ValidateColumnRanges(); err != nil {
				return file, fmt.Errorf("%s: %w", f.DataSource, err)
			}
			spec.Settings = spec.Settings.WithTable(customTable)
		}
		spec.Settings, err = clearScheduleOverrides(spec.Settings, extractAssignmentKeys(f.Assignments)).ParseAssignments(assignments...)
		if err != nil {
			return file, err
		}
		if f.InitialWeightsPath != "" {
			spec.InitialWeights, err = f.importWeights(c, f.InitialWeightsPath, spec.Settings.GetTable().Columns)
			if err != nil {
				return file, err
			}
			if !slices.Contains(extractAssignmentKeys(f.Assignments, f.Variations), unitCountSetting.Key) {
				*spec = matchUnitCountToInitialWeights(*spec)
			}
		}
	}
	if slices.Contains(extractAssignmentKeys(assignments), settings.StepCount.Key) {
		truncateToStepCount(c, &file)
	}
	return file, nil
}

// loadForDisplay is loadComparison for the window and recordings. If any flag modifies a built-in lesson, it removes the
// captions, which may no longer be correct.
func (f *experimentFlags) loadForDisplay(c *commandContext, source string) (experiment.File, error) {
	file, err := f.loadComparison(c, source)
	if err == nil && !file.Lesson.IsBuiltin {
		settingValues := file.Runs[0].Settings
		if panelErr := c.catalog.GetScene(settingValues).ValidatePanelIDs(settingValues, file.PanelIDs); panelErr != nil {
			c.printNotices(panelErr.Error()) // not fatal: the remaining panels are drawn
		}
	}
	if err == nil && file.Lesson.IsBuiltin && !reflect.ValueOf(*f).IsZero() {
		file.Captions = nil
		file.Lesson = experiment.Lesson{ControlKeys: file.Lesson.ControlKeys, StepsPerSecond: file.Lesson.StepsPerSecond}
		c.printNotices(i18n.Sprintf("the flags change the lesson %s, so its captions are left out", source))
	}
	return file, err
}

// loadComparison is loadExperiment with --vary applied.
func (f *experimentFlags) loadComparison(c *commandContext, source string) (experiment.File, error) {
	file, err := f.loadExperiment(c, source)
	if err != nil {
		return file, err
	}
	if len(f.Variations) > 1 {
		return file, wrapInputError(fmt.Errorf("--vary is given %d times; only the run command takes more than one", len(f.Variations)))
	}
	for _, text := range f.Variations {
		key, values, err := parseVariation(selectFirstRun(c, file).Settings, text)
		if err == nil {
			file.Experiment, err = file.CreateVariants(key, values)
		}
		if err != nil {
			return file, wrapInputError(err)
		}
	}
	f.warnAboutIneffectiveSettings(c, file.Runs)
	return file, nil
}

func parseVariation(settingValues settings.Values, text string) (key string, values []settings.Value, err error) {
	key, valueList, _ := strings.Cut(text, "=")
	definition, err := settingValues.FindDefinition(strings.TrimSpace(key))
	if err != nil {
		return "", nil, err
	}
	for item := range strings.SplitSeq(valueList, ",") {
		v, err := definition.ParseValue(item)
		if err != nil {
			return "", nil, err
		}
		values = append(values, v)
	}
	return definition.Key, values, nil
}

// openExperiment resolves source as a scene with default settings, a lesson, or an experiment file.
func (c *commandContext) openExperiment(source string) (experiment.File, error) {
	file, catalogErr := c.catalog.OpenExperiment(cmp.Or(source, c.catalog[0].ID))
	if catalogErr == nil {
		return file, nil
	}
	file, err := experiment.OpenFile(source, c.catalog.FindDefinition)
	if errors.Is(err, fs.ErrNotExist) {
		err = catalogErr
		if filepath.Ext(source) != "" {
			err = fmt.Errorf("there is no file %s", source)
		}
	} else if err != nil && slices.Contains(importer.FileExtensions, strings.ToLower(filepath.Ext(source))) {
		err = fmt.Errorf("%s is data, not an experiment: name a scene and give it with --data, as in: %s --data %[1]s",
			source, c.catalog[0].ID)
	}
	return file, err
}
