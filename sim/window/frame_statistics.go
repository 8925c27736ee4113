package window

import (
	"fmt"
	"slices"
	"time"
)

// FrameStatistics collects the time that each frame takes to step and paint. A nil pointer collects nothing.
type FrameStatistics struct {
	// LaunchTime is the start time of the process.
	LaunchTime time.Time

	firstFrameDelay time.Duration
	durations       []time.Duration
	recentSummary   string
}

func (s *FrameStatistics) addFrame(duration time.Duration) {
	if s == nil {
		return
	}
	if s.durations == nil {
		s.firstFrameDelay = time.Since(s.LaunchTime)
	}
	const windowSize = 60
	s.durations = append(s.durations, duration)
	if len(s.durations)%windowSize == 0 {
		s.recentSummary = formatPercentiles(s.durations[len(s.durations)-windowSize:])
	}
}

func (s *FrameStatistics) getRecentSummary() string {
	if s == nil {
		return ""
	}
	return s.recentSummary
}

func formatPercentiles(durations []time.Duration) string {
	sorted := slices.Sorted(slices.Values(durations))
	getPercentileMilliseconds := func(percent int) float64 { return sorted[len(sorted)*percent/100].Seconds() * 1000 }
	return fmt.Sprintf("median %.2f ms, 99th percentile %.2f ms", getPercentileMilliseconds(50), getPercentileMilliseconds(99))
}

// String returns the delay of the first frame, the frame count and the percentiles of the frame time.
func (s *FrameStatistics) String() string {
	if s.durations == nil {
		return "no frames were painted"
	}
	return fmt.Sprintf("first frame after %.2f s; %d frames stepped and painted: %s", s.firstFrameDelay.Seconds(),
		len(s.durations), formatPercentiles(s.durations))
}
