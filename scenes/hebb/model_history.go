package hebb

import "math"

// runningStatistics accumulates the correlation of the presented pairs by Welford's algorithm.
type runningStatistics struct {
	count      float64
	mean       activityPair
	xx, yy, xy float64 // sums of products of deviations from mean
}

func (s *runningStatistics) addPair(p activityPair) {
	dx, dy := p.x-s.mean.x, p.y-s.mean.y
	s.count++
	s.mean = activityPair{s.mean.x + dx/s.count, s.mean.y + dy/s.count}
	s.xx, s.yy, s.xy = s.xx+dx*(p.x-s.mean.x), s.yy+dy*(p.y-s.mean.y), s.xy+dx*(p.y-s.mean.y)
}

// computeCorrelation returns NaN while x or y has zero variance.
func (s *runningStatistics) computeCorrelation() float64 {
	if s.xx == 0 || s.yy == 0 {
		return math.NaN()
	}
	return s.xy / math.Sqrt(s.xx) / math.Sqrt(s.yy)
}

// activityHistory stores the activity of a whole run in constant memory. Each bin sums stride steps; when all bins are full,
// stride doubles.
type activityHistory struct {
	bins              [128]activityBin
	stride, stepCount int
}

type activityBin struct{ x, y, product float64 }

func (b activityBin) addBin(c activityBin) activityBin {
	return activityBin{b.x + c.x, b.y + c.y, b.product + c.product}
}

func (h *activityHistory) addStep(b activityBin) {
	if h.stepCount == h.stride*len(h.bins) {
		mergedHistory := activityHistory{stride: 2 * h.stride, stepCount: h.stepCount}
		for i, oldBin := range h.bins {
			mergedHistory.bins[i/2] = mergedHistory.bins[i/2].addBin(oldBin)
		}
		*h = mergedHistory
	}
	h.bins[h.stepCount/h.stride] = h.bins[h.stepCount/h.stride].addBin(b)
	h.stepCount++
}
