package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/sceneview"
)

// runCommand implements "selforg run".
//
//nolint:lll // a struct tag cannot be wrapped
type runCommand struct {
	Source          string `name:"what" arg:"" help:"A scene, a lesson or an experiment file."`
	experimentFlags `embed:""`
	PrintJSON       bool   `name:"json" xor:"form" help:"Print one JSON object, with the weights."`
	PrintCSV        bool   `name:"csv" xor:"form" help:"Print the table of a sweep as CSV."`
	RepeatCount     *int   `name:"repeat" placeholder:"N" help:"Run each combination with N seeds, and print mean, deviation, minimum and maximum."`
	CheckAssertions bool   `name:"check" xor:"claims" help:"Print whether each of a lesson's claims holds, in place of the result."`
	ReportTiming    bool   `name:"timing" help:"Add the seconds that the steps alone took."`
	SavePath        string `name:"save" xor:"claims" placeholder:"FILE" help:"Save the experiment as a file."`
}

// runReport is the --json output for one run.
type runReport struct {
	Scene           string               `json:"scene"`
	Seed            int                  `json:"seed"`
	StepCount       int                  `json:"steps"`
	Settings        map[string]jsonValue `json:"settings"`
	Data            dataReport           `json:"data"`
	Metrics         map[string]*float64  `json:"metrics"`
	Weights         [][]float64          `json:"weights"`
	Winners         []int                `json:"winners,omitempty"`
	Tour            []int                `json:"tour,omitempty"`
	StopReason      string               `json:"stopped,omitempty"`
	TrainingSeconds *float64             `json:"train_seconds,omitempty"`

	settings    settings.Values
	stepNoun    run.StepNoun
	hasDiverged bool
}

// jsonValue encodes a setting value as a JSON number or string.
type jsonValue settings.Value

func (v jsonValue) MarshalJSON() ([]byte, error) {
	if v.Choice != "" {
		return json.Marshal(v.Choice)
	}
	return json.Marshal(v.Number)
}

func (r *runCommand) Run(c *commandContext) error {
	if r.isSweep() {
		return r.runSweep(c)
	}
	file, err := r.loadComparison(c, r.Source)
	if err != nil {
		return err
	}
	if err := validateOutputPaths(r.listInputFiles(), r.SavePath); err != nil { // an experiment may be saved over itself
		return err
	}
	if r.CheckAssertions {
		return r.checkAssertions(c, file.Experiment)
	}
	var reports []runReport
	for _, spec := range file.Runs {
		progress := c.newProgressIndicator("training")
		result, err := r.trainRun(c.ctx, spec, file.Step, progress)
		progress.clearBar()
		if err != nil {
			return err
		}
		reports = append(reports, result)
	}
	if r.SavePath != "" {
		if err := file.SaveToPath(r.SavePath); err != nil {
			return err
		}
	}
	if err := r.printReports(c, reports); err != nil {
		return err
	}
	return joinDivergenceErrors(reports)
}

// checkAssertions prints the result of each assertion of e, and returns an error if any is false.
func (r *runCommand) checkAssertions(c *commandContext, e experiment.Experiment) error {
	results, err := e.CheckAssertions(c.ctx)
	if err == nil && len(results) == 0 {
		err = fmt.Errorf("--check needs an experiment with claims, and %s has no claims", r.Source)
	}
	if err != nil {
		return wrapInputError(err)
	}
	var text strings.Builder
	failedCount := 0
	for _, result := range results {
		status := "holds"
		if !result.IsSatisfied {
			status = "FAILS"
			failedCount++
		}
		fmt.Fprintf(&text, "%s\tstep %d\t%s\t%s\n", status, result.Step, result.Assertion, result.Substituted)
	}
	if r.PrintJSON {
		err = json.NewEncoder(c.stdout).Encode(map[string][]experiment.AssertionResult{"claims": results})
	} else {
		err = printAlignedColumns(c.stdout, text.String())
	}
	if err == nil && failedCount > 0 {
		err = fmt.Errorf("a claim does not hold (%d of %d failed)", failedCount, len(results))
	}
	return err
}

// toJSONNumber returns a pointer to v, or nil if v is NaN or infinite.
func toJSONNumber(v float64) *float64 {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return nil
	}
	return &v
}

func joinDivergenceErrors(reports []runReport) error {
	var errs []error
	for _, result := range reports {
		if result.hasDiverged {
			errs = append(errs, fmt.Errorf("the run diverged after %s. %s",
				i18n.FormatPlural(result.StepCount, result.stepNoun.Singular, result.stepNoun.Plural), result.StopReason))
		}
	}
	return errors.Join(errs...)
}

func (r *runCommand) printReports(c *commandContext, reports []runReport) error {
	switch {
	case r.PrintJSON && len(reports) == 1:
		return json.NewEncoder(c.stdout).Encode(reports[0])
	case r.PrintJSON:
		return json.NewEncoder(c.stdout).Encode(map[string][]runReport{"runs": reports})
	}
	settingValues := make([]settings.Values, len(reports))
	for i, result := range reports {
		settingValues[i] = result.settings
	}
	var text strings.Builder
	for i, result := range reports {
		if len(reports) > 1 {
			fmt.Fprintf(&text, "%s. %s\n", sceneview.GetRunLetter(i), sceneview.FormatRunNames(c.catalog, settingValues)[i][0])
		}
		result.writeSummary(&text)
	}
	return printAlignedColumns(c.stdout, text.String())
}

func (r runReport) writeSummary(text *strings.Builder) {
	stepsText := i18n.FormatPlural(r.StepCount, r.stepNoun.Singular, r.stepNoun.Plural)
	rowsText := i18n.FormatPlural(r.Data.RowCount, "row", "rows")
	columnsText := i18n.FormatPlural(len(r.Data.Columns), "column", "columns")
	fmt.Fprintf(text, "%s: %s of %s (%s, %s), seed %d\n", r.Scene, stepsText, r.Data.Name, rowsText, columnsText, r.Seed)
	for _, key := range slices.Sorted(maps.Keys(r.Metrics)) {
		if v := r.Metrics[key]; v != nil {
			fmt.Fprintf(text, "  %s\t%s\n", key, formatNumber(*v))
		} else {
			fmt.Fprintf(text, "  %s\tundefined\n", key)
		}
	}
	if r.TrainingSeconds != nil {
		fmt.Fprintf(text, "  train_seconds\t%.4g\n", *r.TrainingSeconds)
	}
	if r.StopReason != "" && !r.hasDiverged {
		fmt.Fprintf(text, "  %s\n", r.StopReason)
	}
}

// formatNumber formats an integer exactly, and any other v to six significant digits.
func formatNumber(v float64) string {
	if v == math.Trunc(v) {
		return settings.NewNumberValue(v).String()
	}
	return fmt.Sprintf("%.6g", v)
}

// printAlignedColumns writes text to w with its tab-separated columns aligned.
func printAlignedColumns(w io.Writer, text string) error {
	writer := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(writer, text); err != nil {
		return err
	}
	return writer.Flush()
}
