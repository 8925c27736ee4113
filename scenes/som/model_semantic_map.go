package som

import (
	"math/rand/v2"

	"selforg/internal/dataset"
	"selforg/internal/nets/gas"
	"selforg/internal/nets/kmeans"
	"selforg/internal/settings"
)

const rowClusterCount = 3

// hasNamedRows reports whether the dataset is labeled and has 1 to 60 rows, as the semantic map panels require.
func hasNamedRows(s settings.Values) bool {
	const maxRowCount = 60
	return s.GetTable().LabelColumnNumber > 0 && len(s.GetTable().Rows) <= maxRowCount && len(s.GetTable().Rows) > 0
}

// buildRowQueries returns one query input per row: its one-hot name columns with the other columns zeroed or, without such
// columns, the whole row.
func (m *model) buildRowQueries() [][]float64 {
	oneHotColumnCount := m.Sampler.Table.OneHotColumnCount
	if oneHotColumnCount == 0 {
		return m.NormalizeInputs(m.Sampler.Rows)
	}
	queries := dataset.NewRows(len(m.Sampler.Rows), m.Codebook.GetDimension())
	for i, row := range m.Sampler.Rows {
		copy(queries[i], row[:oneHotColumnCount])
	}
	return m.NormalizeInputs(queries)
}

// clusterRows returns the k-means cluster of each row. The clusters depend only on the data, so they show whether the map
// places similar rows on adjacent units.
func (m *model) clusterRows() []int {
	const restartCount, maxIterationCount = 30, 50
	return kmeans.ClusterSamples(m.Sampler.Rows, rowClusterCount, restartCount, maxIterationCount, rand.New(rand.NewPCG(1, 1)))
}

// countRegions counts the connected components of enabled units whose nearest rows are in the same cluster.
func (m *model) countRegions() int {
	nearestRows, rowClusters := m.Codebook.FindNearestSamples(m.buildRowQueries()), m.clusterRows()
	var sameClusterGraph gas.Graph
	for _, edge := range m.edges {
		if a, b := nearestRows[edge.A], nearestRows[edge.B]; a >= 0 && b >= 0 && rowClusters[a] == rowClusters[b] {
			sameClusterGraph = append(sameClusterGraph, gas.Edge{A: edge.A, B: edge.B})
		}
	}
	return sameClusterGraph.CountComponents(len(nearestRows)) - len(m.Codebook.GetDisabledUnits())
}
