package run

import (
	"selforg/internal/dataset"
	"selforg/internal/settings"
)

// Definition is the part of a scene that is independent of drawing. It implements settings.Schema.
type Definition struct {
	ID       string
	Settings []*settings.Definition
	Metrics  Metrics
	// ValidateCombination, if not nil, rejects combinations of settings and data, naming the cause and the remedy.
	ValidateCombination func(settings.Values) error
	// ConvertTable, if not nil, converts the user's table to the form that the model learns from.
	ConvertTable func(*dataset.Table) *dataset.Table
	// NewModel builds the model at step 0. initialWeights is nil, or has one row per unit in the data's units and dimension.
	NewModel func(s settings.Values, initialWeights [][]float64) (Model, error)
}

// GetDefinition returns the definition that s belongs to.
func GetDefinition(s settings.Values) *Definition { return s.GetSchema().(*Definition) }

// GetDefaultSettings returns the values with which the scene opens.
func (d *Definition) GetDefaultSettings() settings.Values { return settings.NewValues(d) }

// GetID implements settings.Schema.
func (d *Definition) GetID() string { return d.ID }

// ListSettings implements settings.Schema.
func (d *Definition) ListSettings() []*settings.Definition { return d.Settings }

// AdaptTable implements settings.Schema.
func (d *Definition) AdaptTable(table *dataset.Table) *dataset.Table {
	if d.ConvertTable == nil {
		return table
	}
	return d.ConvertTable(table)
}

// ValidateSettings implements settings.Schema.
func (d *Definition) ValidateSettings(s settings.Values) error {
	if d.ValidateCombination == nil {
		return nil
	}
	return d.ValidateCombination(s)
}

// ListCurves returns the metrics that are recorded during a run, in the order of Run.ComputeCurves.
func (d *Definition) ListCurves() []MetricDefinition { return d.Metrics.curves }
