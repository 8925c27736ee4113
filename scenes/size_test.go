package scenes_test

import (
	"math"
	"runtime"
	"testing"

	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes"
)

// measureCloneBytes returns the heap bytes that run.CloneModel allocates. The allocation counter is process-wide, so the
// caller must not be a parallel test; the minimum of several measurements excludes the runtime's background allocations.
func measureCloneBytes(model run.Model) int {
	const measurementCount = 3
	minBytes := math.MaxInt
	for range measurementCount {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		clone := run.CloneModel(model)
		runtime.ReadMemStats(&after)
		runtime.KeepAlive(clone)
		minBytes = min(minBytes, int(after.TotalAlloc-before.TotalAlloc))
	}
	return minBytes
}

// The checkpoint memory limit relies on the size estimate. This test must not call t.Parallel: see measureCloneBytes.
func TestSizeEstimateCoversCloneAllocation(t *testing.T) {
	const (
		maxStepCount = 20
		// An estimate may omit the model's fixed-size fields and the allocator's rounding.
		fixedOverheadBytes     = 1024
		maxUnderestimateFactor = 2
	)
	for _, scene := range scenes.All {
		t.Run(scene.ID, func(t *testing.T) {
			for variantName, settingValues := range listSettingVariants(scene) {
				trainingRun, err := run.NewHeadlessRun(run.Spec{Settings: settingValues})
				if err != nil {
					t.Fatalf("%s: %v", variantName, err)
				}
				trainingRun.SeekTo(min(maxStepCount, settingValues.Get(settings.StepCount)))
				estimatedBytes, allocatedBytes := trainingRun.GetModel().EstimateSizeBytes(), measureCloneBytes(trainingRun.GetModel())
				if estimatedBytes <= 0 || allocatedBytes > maxUnderestimateFactor*estimatedBytes+fixedOverheadBytes {
					t.Errorf("%s: the size estimate is %d bytes, but a clone allocates %d bytes", variantName,
						estimatedBytes, allocatedBytes)
				}
			}
		})
	}
}
