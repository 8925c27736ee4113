package record

import (
	"math"
	"sort"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
)

// minPauseSeconds is the shortest pause at a caption.
const minPauseSeconds = 1.2

// captionPause freezes playback after step.
type captionPause struct {
	step    int
	seconds float64
}

func (p captionPause) getFrameCount(fps float64) int { return int(math.Round(p.seconds * fps)) }

func sumPauseSeconds(pauses []captionPause) float64 {
	seconds := 0.0
	for _, pause := range pauses {
		seconds += pause.seconds
	}
	return seconds
}

func estimateReadingSeconds(caption experiment.Caption) float64 {
	// The UTF-8 length suits both languages: a Chinese character has three bytes and the reading time of about three letters.
	return min(1+0.04*float64(len(i18n.Translate(caption.Text))), 10)
}

// planCaptionPauses returns a pause of the reading time for each caption in the step range. If their sum exceeds maxSeconds, it
// shortens them, but each by at most the playback time during which its caption is displayed.
func (t *timeline) planCaptionPauses(captions []experiment.Caption, maxSeconds float64) []captionPause {
	var pauses []captionPause
	var maxReductions []float64
	maxTotalReduction := 0.0
	for i, caption := range captions {
		if caption.Text == "" || caption.Step < t.firstStep || caption.Step > t.lastStep {
			continue
		}
		endSeconds := t.durationSeconds
		if i+1 < len(captions) {
			endSeconds = t.findStepStartSeconds(captions[i+1].Step)
		}
		readingSeconds := estimateReadingSeconds(caption)
		maxReduction := max(0, min(endSeconds-t.findStepStartSeconds(caption.Step), readingSeconds-minPauseSeconds))
		pauses = append(pauses, captionPause{caption.Step, readingSeconds})
		maxReductions = append(maxReductions, maxReduction)
		maxTotalReduction += maxReduction
	}
	if excessSeconds := sumPauseSeconds(pauses) - maxSeconds; excessSeconds > 0 && maxTotalReduction > 0 {
		for i := range pauses {
			pauses[i].seconds -= maxReductions[i] * min(1, excessSeconds/maxTotalReduction)
		}
	}
	return pauses
}

// findStepStartSeconds returns the first time within the segments at which step is displayed, or their duration if there is none.
func (t *timeline) findStepStartSeconds(step int) float64 {
	const sampleCount = 1 << 12
	sampleSeconds := t.durationSeconds / sampleCount
	return sampleSeconds * float64(sort.Search(sampleCount, func(i int) bool {
		return t.getMovingState(float64(i)*sampleSeconds).position.Step >= step
	}))
}
