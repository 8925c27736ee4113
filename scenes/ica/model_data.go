package ica

import (
	"selforg/internal/dataset"
	"selforg/internal/dataset/builtin"
	"selforg/internal/nets/ica"
)

// whitenedData is a table with its whitened rows z. It is immutable, so clones of a model share it.
type whitenedData struct {
	table     *dataset.Table
	whitening ica.Whitening
	z         [][]float64
	sources   *ica.Sources // nil unless table is a built-in mixture with at least one row
}

// newWhitenedData whitens table, which must have passed validateSettings.
func newWhitenedData(table *dataset.Table) *whitenedData {
	d := &whitenedData{table: table, z: make([][]float64, len(table.Rows))}
	d.whitening, _ = ica.FitWhitening(table.Rows, table.GetDimension())
	for k, x := range table.Rows {
		d.z[k] = d.whitening.TransformSample(x)
	}
	if mixing := builtin.FindMixingMatrix(table); mixing != nil && len(d.z) > 0 {
		d.sources = ica.NewSources(table.Rows, mixing, d.whitening)
	}
	return d
}
