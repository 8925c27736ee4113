package cli

import (
	"context"
	"time"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
)

// trainRun advances spec to the latest of its end, its last action and savedStep, and returns the report.
func (r *runCommand) trainRun(ctx context.Context, spec run.Spec, savedStep int, progress *progressIndicator) (runReport, error) {
	trainingRun, err := run.NewHeadlessRun(spec)
	if err != nil {
		return runReport{}, wrapInputError(err)
	}
	player := experiment.NewSingleRunPlayer(trainingRun)
	endPosition := run.NewPositionAfter(max(spec.GetEndStep(), savedStep))
	startTime := time.Now()
	if err := player.SeekWithProgress(ctx, endPosition, progress.setFraction); err != nil {
		return runReport{}, err
	}
	elapsedSeconds := time.Since(startTime).Seconds()

	result, err := computeResult(ctx, trainingRun, progress)
	if err != nil {
		return runReport{}, err
	}
	settingValues := trainingRun.GetSettings()
	table := settingValues.GetTable()
	report := runReport{
		Scene: settingValues.GetSchema().GetID(), Seed: settingValues.Get(settings.Seed), StepCount: trainingRun.GetStep(),
		Settings: map[string]jsonValue{},
		Data:     newDataReport(table), Metrics: map[string]*float64{},
		Weights: append([][]float64{}, result.Weights...), Winners: result.Winners, Tour: result.Tour,
		settings: settingValues, stepNoun: trainingRun.GetModel().GetStepNoun(),
	}
	for _, definition := range settingValues.GetSchema().ListSettings() {
		report.Settings[definition.Key] = jsonValue(settingValues.GetValue(definition.Key))
	}
	for key, v := range result.Metrics {
		report.Metrics[key] = toJSONNumber(v)
	}
	if stopErr := trainingRun.GetStopError(); stopErr != nil {
		report.StopReason, report.hasDiverged = stopErr.Reason, stopErr.IsFailure
	}
	if r.ReportTiming {
		report.TrainingSeconds = &elapsedSeconds
	}
	return report, nil
}

// computeResult returns the result of r, or returns early if ctx is canceled. On a large table it can take longer than training.
func computeResult(ctx context.Context, r *run.Run, progress *progressIndicator) (run.Result, error) {
	var result run.Result
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() { done <- err }()
		defer recoverToError(&err)
		result = r.ComputeResult()
	}()
	for noticeTimer := time.After(3 * time.Second); ; {
		select {
		case err := <-done:
			return result, err
		case <-ctx.Done():
			return run.Result{}, ctx.Err()
		case <-noticeTimer:
			progress.printNotice(i18n.Translate("measuring the result on every row; fewer rows would be quicker, and Ctrl-C stops it"))
		}
	}
}
