// Package supervised is the library for scenes that learn from labeled samples: training and test sets, accuracy, decision
// regions and the Bayes boundary.
package supervised

import (
	"selforg/internal/run"
	"selforg/internal/settings"
)

// Model is the interface that the shared panels require of a scene's model.
type Model interface {
	GetTrainingData() (*TrainTestSplit, *run.Sampler)
}

// BaseModel is a run.BaseModel whose Sampler reads the training set of Split.
type BaseModel struct {
	run.BaseModel
	Split TrainTestSplit
}

// NewBaseModel returns the base of a classifier for the dataset in s.
func NewBaseModel(s settings.Values) BaseModel {
	split, sampler := NewTrainTestSplit(s)
	return BaseModel{run.BaseModel{Sampler: sampler}, split}
}

// GetTrainingData implements Model.
func (m *BaseModel) GetTrainingData() (*TrainTestSplit, *run.Sampler) { return &m.Split, &m.Sampler }

// ApplySettings applies an edit of the data to Split and Sampler.
func (m *BaseModel) ApplySettings(s settings.Values) { m.Split.ApplySettings(s, &m.Sampler) }

// ApplyAction passes a to Split.
func (m *BaseModel) ApplyAction(a run.Action) error { return m.Split.ApplyAction(a, &m.Sampler) }
