package app

import (
	"slices"
	"testing"
	"time"

	"selforg/internal/run"
	"selforg/render/raster"
	"selforg/scenes"
)

func benchmarkFrames(b *testing.B, id, assignments string, scale float64) {
	d := launchScene(b, id, assignments)
	d.input.Width, d.input.Height, d.input.Scale = int(1600*scale), int(900*scale), scale
	var painter raster.Painter
	var durations []time.Duration
	for b.Loop() {
		if !d.getDocument().IsPlaying || d.getDocument().GetPosition().Step > d.getDocument().Player.GetEndStep() {
			d.getDocument().SeekTo(run.NewPositionAfter(0))
			d.getDocument().IsPlaying = true
		}
		startTime := time.Now()
		d.runFrames(1)
		painter.PaintList(d.output.DisplayList)
		durations = append(durations, time.Since(startTime))
	}
	slices.Sort(durations)
	b.ReportMetric(durations[len(durations)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(durations[len(durations)*99/100].Seconds()*1000, "p99-ms")
}

// BenchmarkFrame steps and paints the whole window at 1600×900, for each scene's defaults and three worst cases.
func BenchmarkFrame(b *testing.B) {
	for _, scene := range scenes.All {
		b.Run(scene.ID, func(b *testing.B) { benchmarkFrames(b, scene.ID, "", 1) })
	}
	b.Run("som at 3200x1800", func(b *testing.B) { benchmarkFrames(b, "som", "", 2) })
	b.Run("som of 100x100", func(b *testing.B) { benchmarkFrames(b, "som", "rows=100 cols=100", 1) })
	b.Run("som tangled", func(b *testing.B) {
		benchmarkFrames(b, "som", "rows=20 cols=20 init=unit radius=0.3 radius-decay=constant", 1)
	})
}

// BenchmarkSeek seeks to scattered steps of a default SOM run of 1,000,000 steps.
func BenchmarkSeek(b *testing.B) {
	player := launchScene(b, "som", "steps=1000000").getDocument().Player
	player.SeekTo(run.NewPositionAfter(1_000_000))
	maxDuration := time.Duration(0)
	for step := 1; b.Loop(); step = (step + 618_033) % 1_000_000 {
		startTime := time.Now()
		player.SeekTo(run.NewPositionAfter(step))
		maxDuration = max(maxDuration, time.Since(startTime))
	}
	b.ReportMetric(maxDuration.Seconds()*1000, "worst-ms")
}
