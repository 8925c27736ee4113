package supervised

import (
	"math"

	"selforg/internal/run"
)

// ComputeAccuracy returns the fraction of samples i whose class is predictClass(i), or NaN for an empty set.
func (s LabeledSet) ComputeAccuracy(predictClass func(i int) int) float64 {
	correctCount := 0.0
	for i, class := range s.ClassIndices {
		if predictClass(i) == class {
			correctCount++
		}
	}
	return correctCount / float64(len(s.ClassIndices))
}

// ComputeAccuracyFromScores returns the accuracy of predicting the argmax of scores[i] for sample i. Nil scores count as
// incorrect.
func (s LabeledSet) ComputeAccuracyFromScores(scores [][]float64) float64 {
	return s.ComputeAccuracy(func(i int) int { return FindBestClass(scores[i]) })
}

// SubsampleWithinBudget returns a subsample of 100 to 10,000 rows, as many as 10,000,000 multiplications allow at
// multiplicationsPerSample.
func (s LabeledSet) SubsampleWithinBudget(multiplicationsPerSample int) LabeledSet {
	return s.SubsampleRows(min(10_000, max(100, 10_000_000/max(1, multiplicationsPerSample))))
}

// Accuracy holds a classifier's accuracy on the training set and the test set. The value for an empty set is NaN.
type Accuracy struct{ Train, Test float64 }

// EvaluateAccuracy applies computeAccuracy to the training set and the test set.
func (t *TrainTestSplit) EvaluateAccuracy(computeAccuracy func(LabeledSet) float64) Accuracy {
	return Accuracy{computeAccuracy(t.TrainingSet), computeAccuracy(t.TestSet)}
}

// getPrimaryValue returns the test accuracy, or the training accuracy if the test set is empty.
func (a Accuracy) getPrimaryValue() float64 {
	if math.IsNaN(a.Test) {
		return a.Train
	}
	return a.Test
}

// FindBestClass returns the argmax of scores, the lowest index in a tie, or −1 if scores is empty.
func FindBestClass(scores []float64) int {
	bestClass := min(0, len(scores)-1)
	for class, score := range scores {
		if score > scores[bestClass] {
			bestClass = class
		}
	}
	return bestClass
}

// GetAccuracy returns a. An evaluation type that embeds Accuracy inherits it, as DefineAccuracyMetrics requires.
func (a Accuracy) GetAccuracy() Accuracy { return a }

// The keys of the metrics that panels plot.
const (
	TestAccuracyMetric     = "test_accuracy"
	TrainingAccuracyMetric = "train_accuracy"
	ErrorRateMetric        = "error"
)

// DefineAccuracyMetrics declares the metrics of every classifier, followed by sceneMetrics.
func DefineAccuracyMetrics[E interface{ GetAccuracy() Accuracy }](sceneMetrics ...run.Metric[E]) []run.Metric[E] {
	return append([]run.Metric[E]{{
		Key: TestAccuracyMetric, Label: "Test accuracy", Help: "The share of the test set that is classified correctly.",
		ComputeValue: func(e E) float64 { return e.GetAccuracy().Test },
	}, {
		Key: TrainingAccuracyMetric, Label: "Training accuracy", Help: "The share of the training set that is classified correctly.",
		ComputeValue: func(e E) float64 { return e.GetAccuracy().Train },
	}, {
		Key: ErrorRateMetric, Label: "Share misclassified", Help: "1 minus the accuracy.", IsCompared: true,
		ComputeValue: func(e E) float64 { return 1 - e.GetAccuracy().getPrimaryValue() },
	}, {
		Key: "accuracy", Label: "Accuracy", Help: "The test accuracy or, without a test set, the training accuracy.", Usage: run.ResultOnly,
		ComputeValue: func(e E) float64 { return e.GetAccuracy().getPrimaryValue() },
	}}, sceneMetrics...)
}
