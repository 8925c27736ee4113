package classify

import (
	"selforg/internal/dataset"
	"selforg/internal/nets/kernel"
	"selforg/internal/nets/svm"
	"selforg/internal/run"
	"selforg/scenes/kit/supervised"
)

// The keys of the metrics that panels plot.
const (
	mseMetric       = "mse"
	objectiveMetric = "objective"
)

type evaluation struct {
	supervised.Accuracy
	*model
	classifier classifier
	mse        float64
}

func hasLearner[L learner](e evaluation) bool {
	_, ok := e.learner.(L)
	return ok
}

// getMachines returns the SVM, or nil for another rule.
func (e evaluation) getMachines() svm.Classifier {
	if l, ok := e.learner.(*svmLearner); ok {
		return l.machines
	}
	return nil
}

func (e evaluation) countSupportVectors() float64 {
	return float64(len(e.getMachines().ListSupportVectors()))
}

func (e evaluation) countCenters() float64 {
	return float64(len(e.classifier.(kernelClassifier).GetCenters()))
}

type metric = run.Metric[evaluation]

var metrics = run.DefineIncrementalMetrics(evaluateCurves, evaluateResult, supervised.DefineAccuracyMetrics(
	metric{
		Key: mseMetric, Label: "Training MSE", IsCompared: true,
		Help:         "The mean squared error of the outputs on the training set; each rule has its own targets.",
		ComputeValue: func(e evaluation) float64 { return e.mse },
	},
	metric{
		Key: objectiveMetric, Label: "Dual objective", Help: "The dual objective, which the SVM maximizes.",
		IsReported:   hasLearner[*svmLearner],
		ComputeValue: func(e evaluation) float64 { return e.getMachines().ComputeObjective() },
	},
	metric{
		Key: "old_accuracy", Label: "Accuracy on the old classes",
		Help:  "With switch-at, the training accuracy on all classes but the last.",
		Usage: run.ResultOnly, ComputeValue: computeOldClassAccuracy,
		IsReported: func(e evaluation) bool { return hasLearner[*mlpLearner](e) && e.learner.(*mlpLearner).switchStep > 0 },
	},
	metric{
		Key: "centers", Label: "Centers", Help: "The number of centers that the RBF network has placed.",
		Usage: run.ResultOnly, IsReported: hasLearner[*rbfLearner], ComputeValue: evaluation.countCenters,
	},
	metric{
		Key: "lambda", Label: "Regularization", Help: "The λ that the RBF network used, raised if the equations were singular.",
		Usage: run.ResultOnly, IsReported: hasLearner[*rbfLearner],
		ComputeValue: func(e evaluation) float64 { return e.classifier.(kernelClassifier).effectiveLambda },
	},
	metric{
		Key: "support_vectors", Label: "Support vectors", Help: "The number of samples with α > 0 in the SVM.",
		Usage: run.ResultOnly, IsReported: hasLearner[*svmLearner], ComputeValue: evaluation.countSupportVectors,
	},
	metric{
		Key: "support_share", Label: "Share of support vectors", Help: "The share of the training samples that are support vectors.",
		Usage: run.ResultOnly, IsReported: hasLearner[*svmLearner],
		ComputeValue: func(e evaluation) float64 { return e.countSupportVectors() / float64(len(e.Sampler.Rows)) },
	},
	metric{
		Key: "violation", Label: "Largest violation", Help: "The largest violation of the SVM's optimality conditions.",
		Usage: run.ResultOnly, IsReported: hasLearner[*svmLearner],
		ComputeValue: func(e evaluation) float64 {
			pair, _ := e.getMachines().SelectPair()
			return pair.ComputeViolation()
		},
	},
	metric{
		Key: "stored", Label: "Stored samples", Help: "The number of the PNN's pattern units.",
		Usage: run.ResultOnly, IsReported: hasLearner[*pnnLearner], ComputeValue: evaluation.countCenters,
	},
)...)

// evaluationSets holds a training set and a test set with the kernel sums at their points. It is valid for the data in table.
type evaluationSets struct {
	table                  *dataset.Table
	training, test         supervised.LabeledSet
	trainingSums, testSums kernel.SumCache
}

func (s evaluationSets) EstimateSizeBytes() int {
	return s.trainingSums.EstimateSizeBytes() + s.testSums.EstimateSizeBytes()
}

func evaluateCurves(m *model, sets evaluationSets) (evaluation, evaluationSets) {
	if sets.table != m.Sampler.Table {
		multiplicationsPerSample := m.Sampler.GetDimension() * min(len(m.Sampler.Rows), 500)
		sets = evaluationSets{
			table:    m.Sampler.Table,
			training: m.Split.TrainingSet.SubsampleWithinBudget(multiplicationsPerSample),
			test:     m.Split.TestSet.SubsampleWithinBudget(multiplicationsPerSample),
		}
	}
	sets.trainingSums, sets.testSums = sets.trainingSums.Clone(), sets.testSums.Clone()
	e := evaluateModel(m, &sets)
	return e, sets
}

func evaluateResult(m *model) (run.Result, evaluation) {
	e := evaluateModel(m, &evaluationSets{training: m.Split.TrainingSet, test: m.Split.TestSet})
	return run.Result{Weights: e.classifier.listWeightRows(m.Sampler.Scaler)}, e
}

// evaluateModel evaluates m's current classifier on sets, and updates their kernel sums.
func evaluateModel(m *model, sets *evaluationSets) evaluation {
	c := m.buildClassifier()
	trainingScores := c.ScorePoints(sets.training.Rows, &sets.trainingSums)
	accuracy := supervised.Accuracy{
		Train: sets.training.ComputeAccuracyFromScores(trainingScores),
		Test:  sets.test.ComputeAccuracyFromScores(c.ScorePoints(sets.test.Rows, &sets.testSums)),
	}
	return evaluation{accuracy, m, c, computeMSE(c, trainingScores, sets.training.ClassIndices)}
}

// computeMSE returns the mean squared difference between allScores and c's targets for classIndices.
func computeMSE(c classifier, allScores [][]float64, classIndices []int) float64 {
	trueClassTarget, otherClassTarget := c.getTargets()
	squaredErrorSum, scoreCount := 0.0, 0.0
	for i, scores := range allScores {
		for class, score := range scores {
			residual := score - otherClassTarget
			if class == classIndices[i] {
				residual = score - trueClassTarget
			}
			squaredErrorSum += residual * residual
			scoreCount++
		}
	}
	return squaredErrorSum / scoreCount
}

// computeOldClassAccuracy returns the MLP's accuracy on the training samples of all classes except the last.
func computeOldClassAccuracy(e evaluation) float64 {
	var set supervised.LabeledSet
	lastClass := e.learner.(*mlpLearner).getLastClass()
	for i, class := range e.Split.TrainingSet.ClassIndices {
		if class != lastClass {
			set.Rows = append(set.Rows, e.Split.TrainingSet.Rows[i])
			set.ClassIndices = append(set.ClassIndices, class)
		}
	}
	return set.ComputeAccuracyFromScores(e.classifier.ScorePoints(set.Rows, nil))
}
