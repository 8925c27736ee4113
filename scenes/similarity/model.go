package similarity

import (
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/threshold"
	"selforg/internal/run"
	"selforg/internal/settings"
)

// The phases of a step. Compare repeats for each compared cluster.
const (
	phasePresent = "Present"
	phaseCompare = "Compare"
	phaseAssign  = "Assign"
)

type model struct {
	run.BaseModel
	clusterings []tracedClustering // one per dissimilarity metric

	presentedSamples  []presentedSample // in order of presentation; append-only until remapPresentedRows replaces it
	isRowPresented    []bool
	remainingRowCount int  // rows not yet presented
	hasPendingInput   bool // the next sample is interactive input
}

type presentedSample struct {
	x        []float64
	rowIndex int // −1 for interactive input
}

// tracedClustering is the clustering of the presented samples under one metric.
type tracedClustering struct {
	threshold.Clustering
	lastTrace threshold.SearchTrace // of the newest sample
}

func newModel(s settings.Values, initialWeights [][]float64) (run.Model, error) {
	if initialWeights != nil {
		return nil, i18n.Error("threshold clustering has no weights, since its clusters start empty: leave out the starting weights")
	}
	m := &model{BaseModel: run.NewBaseModel(s)}
	m.resetPresentedSamples()
	for _, dissimilarityMetric := range listDissimilarityMetrics(s) {
		m.clusterings = append(m.clusterings, tracedClustering{Metric: dissimilarityMetric})
	}
	return m, nil
}

// ApplySettings reclusters the presented samples if a threshold or the table has changed, so that no cluster diameter exceeds
// its threshold.
func (m *model) ApplySettings(s settings.Values) {
	previousTable := m.Sampler.Table
	m.BaseModel.ApplySettings(s)
	isTableEdited := m.Sampler.Table != previousTable
	if isTableEdited {
		m.remapPresentedRows(previousTable)
	}
	for i := range m.clusterings {
		clustering := &m.clusterings[i]
		maxDissimilarity := s.Get(thresholdSettings[clustering.Metric])
		if isTableEdited || maxDissimilarity != clustering.Threshold {
			*clustering = tracedClustering{Metric: clustering.Metric, Threshold: maxDissimilarity}
			for _, sample := range m.presentedSamples {
				clustering.lastTrace = clustering.AddSample(sample.x)
			}
		}
	}
}

// remapPresentedRows drops erased samples and updates the row indices of the others. It identifies a row by its address, which an
// edited table shares with previousTable.
func (m *model) remapPresentedRows(previousTable *dataset.Table) {
	rowIndexByAddress := map[*float64]int{}
	for i, row := range m.Sampler.Table.Rows {
		rowIndexByAddress[&row[0]] = i
	}
	previousSamples := m.presentedSamples
	m.resetPresentedSamples()
	for _, sample := range previousSamples {
		isRetained := true
		if sample.rowIndex >= 0 {
			sample.rowIndex, isRetained = rowIndexByAddress[&previousTable.Rows[sample.rowIndex][0]]
		}
		if isRetained {
			m.recordSample(sample)
		}
	}
}

func (m *model) resetPresentedSamples() {
	m.presentedSamples = nil
	m.isRowPresented = make([]bool, len(m.Sampler.Rows))
	m.remainingRowCount = len(m.Sampler.Rows)
}

func (m *model) recordSample(sample presentedSample) {
	m.presentedSamples = append(m.presentedSamples, sample)
	if sample.rowIndex >= 0 {
		m.isRowPresented[sample.rowIndex] = true
		m.remainingRowCount--
	}
}

func (m *model) ApplyAction(a run.Action) error {
	err := m.BaseModel.ApplyAction(a)
	m.hasPendingInput = m.hasPendingInput || err == nil && a.Kind == run.ActionPresent
	return err
}

func (m *model) TrainStep(run.StepContext) error {
	if m.remainingRowCount == 0 && !m.hasPendingInput && len(m.isRowPresented) > 0 {
		return &run.StopError{Reason: i18n.Translate("Every sample has been presented. Change a threshold to see the clusters change.")}
	}
	x, rowIndex, err := m.Sampler.ReadSample()
	for err == nil && rowIndex >= 0 && m.isRowPresented[rowIndex] {
		x, rowIndex, err = m.Sampler.ReadSample()
	}
	if err != nil {
		return err
	}
	m.recordSample(presentedSample{x, rowIndex})
	m.hasPendingInput = false
	for i := range m.clusterings {
		m.clusterings[i].lastTrace = m.clusterings[i].AddSample(x)
	}
	return nil
}

// countComparePhases returns the maximum number of comparisons of the last sample over all metrics, at least 1.
func (m *model) countComparePhases() int {
	phaseCount := 1
	for _, clustering := range m.clusterings {
		phaseCount = max(phaseCount, len(clustering.lastTrace.Comparisons))
	}
	return phaseCount
}

func (m *model) ListPhases() []run.Phase {
	if len(m.presentedSamples) == 0 {
		return nil
	}
	const maxSearchSeconds = 5
	comparePhaseCount := m.countComparePhases()
	comparePhase := run.Phase{Name: phaseCompare, Seconds: min(0.8, maxSearchSeconds/float64(comparePhaseCount))}
	return slices.Concat(
		[]run.Phase{{Name: phasePresent, Seconds: 0.6}},
		slices.Repeat([]run.Phase{comparePhase}, comparePhaseCount),
		[]run.Phase{{Name: phaseAssign, Seconds: 0.8}},
	)
}

func (m *model) DetachState() {
	m.presentedSamples = slices.Clip(m.presentedSamples)
	m.isRowPresented = slices.Clone(m.isRowPresented)
	m.clusterings = slices.Clone(m.clusterings)
	for i := range m.clusterings {
		m.clusterings[i].Clustering = m.clusterings[i].Clone()
	}
}

func (m *model) EstimateSizeBytes() int {
	return 160*len(m.presentedSamples) + len(m.isRowPresented) + m.Sampler.EstimateSizeBytes()
}
