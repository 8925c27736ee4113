package wta

import (
	"testing"

	"selforg/scenes/kit/sceneview"
)

func TestHistoryLimitsMatchEpochTable(t *testing.T) {
	if maxListRowCount != sceneview.MaxEpochTableRowCount || retainedEpochCount != sceneview.RetainedEpochCount {
		t.Errorf("the history holds %d epochs of %d rows, expected %d of %d",
			retainedEpochCount, maxListRowCount, sceneview.RetainedEpochCount, sceneview.MaxEpochTableRowCount)
	}
}
