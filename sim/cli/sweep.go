package cli

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/stat"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
)

const maxSweepRunCount = 100_000

// isSweep reports whether the flags request a parameter sweep instead of a side-by-side comparison.
func (r *runCommand) isSweep() bool {
	return len(r.Variations) > 1 || r.RepeatCount != nil || r.PrintCSV ||
		len(r.Variations) == 1 && strings.Count(r.Variations[0], ",") >= experiment.MaxRunCount
}

// sweepCombination is one combination of the varied settings.
type sweepCombination struct {
	Settings      map[string]jsonValue        `json:"settings"`
	Metrics       map[string]metricStatistics `json:"metrics"`
	DivergedCount int                         `json:"diverged"`

	spec    run.Spec
	reports []runReport
}

// metricStatistics summarizes a metric over the repetitions in which it is defined.
type metricStatistics struct {
	RunCount          int      `json:"runs"`
	Mean              float64  `json:"mean"`
	StandardDeviation *float64 `json:"deviation"` // sample standard deviation; null for one run
	Min               float64  `json:"min"`
	Max               float64  `json:"max"`
}

func (r *runCommand) runSweep(c *commandContext) error {
	file, err := r.loadExperiment(c, r.Source)
	if err != nil {
		return err
	}
	repeatCount := 1
	if r.RepeatCount != nil {
		repeatCount = *r.RepeatCount
	}
	keys, combinations, err := r.buildCombinations(selectFirstRun(c, file), repeatCount)
	if err != nil {
		return wrapInputError(err)
	}
	specs := make([]run.Spec, len(combinations))
	for i, combination := range combinations {
		specs[i] = combination.spec
	}
	r.warnAboutIneffectiveSettings(c, specs)
	workers, ctx := errgroup.WithContext(c.ctx)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	var completedCount atomic.Int64
	progress := c.newProgressIndicator("running")
	for i := 0; i < len(combinations)*repeatCount && ctx.Err() == nil; i++ {
		combination, repeatIndex := combinations[i/repeatCount], i%repeatCount
		workers.Go(func() (err error) {
			defer completedCount.Add(1)
			defer recoverToError(&err)
			spec := combination.spec
			spec.Settings, err = spec.Settings.WithSetting(settings.Seed, spec.Settings.Get(settings.Seed)+repeatIndex)
			if err != nil {
				return wrapInputError(err)
			}
			result, err := r.trainRun(ctx, spec, file.Step, nil)
			result.settings = settings.Values{}
			if !r.PrintJSON {
				result.Weights, result.Winners, result.Settings = nil, nil, nil
			}
			combination.reports[repeatIndex] = result
			return err
		})
		progress.setFraction(float64(completedCount.Load()) / float64(len(combinations)*repeatCount))
	}
	err = cmp.Or(workers.Wait(), c.ctx.Err())
	progress.clearBar()
	if err != nil {
		return err
	}
	return r.printSweep(c, keys, combinations)
}

// buildCombinations returns the varied keys and the Cartesian product of their values, with the last key varying fastest.
func (r *runCommand) buildCombinations(baseSpec run.Spec, repeatCount int) (keys []string, combinations []*sweepCombination, err error) {
	if r.SavePath != "" {
		return nil, nil, i18n.Errorf("--save keeps one experiment of up to %d runs, not a sweep", experiment.MaxRunCount)
	} else if r.CheckAssertions {
		return nil, nil, i18n.Errorf("--check judges one experiment of up to %d runs, not a sweep", experiment.MaxRunCount)
	}
	combinations = []*sweepCombination{{spec: baseSpec, Settings: map[string]jsonValue{}}}
	validateRunCount := func(combinationCount int) error {
		if repeatCount < 1 || repeatCount > maxSweepRunCount/combinationCount {
			return i18n.Errorf("a sweep has 1 to %d runs in all, repeats included, and this has %d × %d",
				maxSweepRunCount, combinationCount, repeatCount)
		}
		return nil
	}
	for _, text := range r.Variations {
		key, values, err := parseVariation(baseSpec.Settings, text)
		err = cmp.Or(err, validateRunCount(len(combinations)*max(1, len(values))))
		if err != nil {
			return nil, nil, err
		} else if slices.Contains(keys, key) {
			return nil, nil, i18n.Errorf("%s is varied twice: give all its values in one --vary", key)
		}
		var expandedCombinations []*sweepCombination
		for _, parent := range combinations {
			for _, v := range values {
				child := &sweepCombination{Settings: maps.Clone(parent.Settings)}
				child.spec, err = parent.spec.CreateVariant(key, v)
				if err != nil {
					return nil, nil, err
				}
				child.Settings[key] = jsonValue(v)
				expandedCombinations = append(expandedCombinations, child)
			}
		}
		keys = append(keys, key)
		combinations = expandedCombinations
	}
	if err := validateRunCount(len(combinations)); err != nil {
		return nil, nil, err
	}
	for _, combination := range combinations {
		if err := combination.spec.Settings.Validate(); err != nil {
			return nil, nil, err
		}
		combination.reports = make([]runReport, repeatCount)
	}
	return keys, combinations, nil
}

func (c *sweepCombination) computeStatistics() {
	values := map[string][]float64{}
	for _, result := range c.reports {
		if result.hasDiverged {
			c.DivergedCount++
			continue
		}
		for key, v := range result.Metrics {
			if v != nil {
				values[key] = append(values[key], *v)
			}
		}
		if result.TrainingSeconds != nil {
			values["train_seconds"] = append(values["train_seconds"], *result.TrainingSeconds)
		}
	}
	c.Metrics = map[string]metricStatistics{}
	for key, sample := range values {
		mean, deviation := stat.MeanStdDev(sample, nil)
		c.Metrics[key] = metricStatistics{len(sample), mean, toJSONNumber(deviation), slices.Min(sample), slices.Max(sample)}
	}
}

func (r *runCommand) printSweep(c *commandContext, keys []string, combinations []*sweepCombination) (err error) {
	var reports []runReport
	divergedCount := 0
	for _, combination := range combinations {
		combination.computeStatistics()
		reports = append(reports, combination.reports...)
		divergedCount += combination.DivergedCount
	}
	switch {
	case r.PrintJSON:
		err = json.NewEncoder(c.stdout).Encode(struct {
			Runs    []runReport         `json:"runs"`
			Summary []*sweepCombination `json:"summary"`
		}{reports, combinations})
	case r.PrintCSV:
		formatExactly := func(v float64) string { return settings.NewNumberValue(v).String() }
		err = csv.NewWriter(c.stdout).WriteAll(buildSweepTable(keys, combinations, formatExactly))
	default:
		var text strings.Builder
		for _, row := range buildSweepTable(keys, combinations, formatNumber) {
			text.WriteString(strings.Join(row, "\t") + "\n")
		}
		err = printAlignedColumns(c.stdout, text.String())
	}
	if err == nil && divergedCount > 0 {
		err = i18n.Errorf("%d of the %d runs diverged, and are left out of the figures", divergedCount, len(reports))
	}
	return err
}

// buildSweepTable returns a header and one row per metric and combination, grouped by metric.
func buildSweepTable(keys []string, combinations []*sweepCombination, formatValue func(float64) string) [][]string {
	rows := [][]string{slices.Concat(keys, []string{"metric", "runs", "mean", "deviation", "min", "max"})}
	metrics := map[string]metricStatistics{}
	for _, combination := range combinations {
		maps.Copy(metrics, combination.Metrics)
	}
	for _, metric := range slices.Sorted(maps.Keys(metrics)) {
		for _, combination := range combinations {
			var row []string
			for _, key := range keys {
				row = append(row, settings.Value(combination.Settings[key]).String())
			}
			statistics := combination.Metrics[metric]
			statisticCells := make([]string, 4)
			if statistics.RunCount > 0 {
				statisticCells = []string{formatValue(statistics.Mean), "", formatValue(statistics.Min), formatValue(statistics.Max)}
			}
			if statistics.StandardDeviation != nil {
				statisticCells[1] = formatValue(*statistics.StandardDeviation)
			}
			rows = append(rows, slices.Concat(row, []string{metric, strconv.Itoa(statistics.RunCount)}, statisticCells))
		}
	}
	return rows
}
