package scenes_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

// newTwoClusterTable returns 80 rows in two clusters, which alternate. getLabel receives the row index.
func newTwoClusterTable(isBinary bool, getLabel func(i int) string) *dataset.Table {
	random, table := rand.New(rand.NewPCG(1, 2)), &dataset.Table{Name: "clusters", Columns: []string{"a", "b"}}
	var labels []string
	for i := range 80 {
		row := []float64{float64(i % 2), float64(1 - i%2)}
		if !isBinary {
			row = []float64{1 + 10*row[0] + random.Float64(), 1 + 10*row[1] + random.Float64()}
		}
		table.Rows, labels = append(table.Rows, row), append(labels, getLabel(i))
	}
	return table.WithLabels("label", labels)
}

func getPartialLabel(i int) string {
	if i%5 < 2 {
		return ""
	}
	return []string{"left", "right"}[i%2]
}

func getContinuousLabel(i int) string { return strconv.FormatFloat(0.37*float64(i), 'f', 2, 64) }

func getSceneSettings(t *testing.T, sceneID string, table *dataset.Table, assignments string) settings.Values {
	t.Helper()
	scene, err := scenes.All.FindScene(sceneID)
	if err != nil {
		t.Fatal(err)
	}
	return scenetest.ApplyAssignments(t, scene.GetDefaultSettings().WithTable(table), assignments)
}

func TestEverySceneAcceptsOrRejectsMissingAndContinuousLabels(t *testing.T) {
	runForEachScene(t, func(t *testing.T, scene *sceneview.Scene) {
		for name, getLabel := range map[string]func(int) string{
			"missing labels": getPartialLabel, "continuous labels": getContinuousLabel, "empty labels": func(int) string { return "" },
		} {
			for _, isBinary := range []bool{false, true} {
				assertRunIsValid(t, name, scene, scene.GetDefaultSettings().WithTable(newTwoClusterTable(isBinary, getLabel)), 8)
			}
		}
	})
}

func TestSupervisedScenesIgnoreUnlabeledRows(t *testing.T) {
	table, rowIndex := newTwoClusterTable(false, getPartialLabel), -1
	labeledTable := table.RemoveRows(func([]float64) bool {
		rowIndex++
		return getPartialLabel(rowIndex) == ""
	})
	for _, sceneID := range []string{"lvq", "knn", "classify", "cpn"} {
		s := getSceneSettings(t, sceneID, table, "steps=200")
		actual := scenetest.RunToEnd(t, run.Spec{Settings: s})
		requireIdenticalRuns(t, sceneID, actual, scenetest.RunToEnd(t, run.Spec{Settings: s.WithTable(labeledTable)}))
		if winners := actual.ComputeResult().Winners; winners != nil && len(winners) != len(table.Rows) {
			t.Errorf("%s: %d winners; expected one for each of the %d rows", sceneID, len(winners), len(table.Rows))
		}
	}
	smallTable := (&dataset.Table{Columns: table.Columns, Rows: table.Rows[:5]}).WithLabels("label", table.GetLabels()[:5])
	if units := scenetest.ComputeResult(t, getSceneSettings(t, "cpn", smallTable, "")).Weights; len(units) != 3 {
		t.Errorf("cpn has %d units; expected one for each of the 3 labeled rows", len(units))
	}
	// Half of the 48 labeled rows are held out, and knn stores the others.
	if rows := scenetest.ComputeResult(t, getSceneSettings(t, "knn", table, "holdout=0.5")).Weights; len(rows) != 24 {
		t.Errorf("knn stores %d rows; expected 24", len(rows))
	}
}

func TestUnsupervisedScenesScoreOnlyClasses(t *testing.T) {
	for sceneID, assignments := range map[string]string{
		"som": "rows=1 cols=2", "kmeans": "units=2", "gas": "", "wta": "", "hamming": "rule=learning units=2 noise=0",
	} {
		isBinary := sceneID == "hamming"
		result := scenetest.ComputeResult(t, getSceneSettings(t, sceneID, newTwoClusterTable(isBinary, getPartialLabel), assignments))
		nettest.AssertNear(t, sceneID+": accuracy on the labeled rows", result.Metrics["accuracy"], 1, 0)
		result = scenetest.ComputeResult(t, getSceneSettings(t, sceneID, newTwoClusterTable(isBinary, getContinuousLabel), assignments))
		if accuracy := result.Metrics["accuracy"]; accuracy > 0 {
			t.Errorf("%s: accuracy = %g with a continuous label; expected none", sceneID, accuracy)
		}
	}
}

func TestRegressionScenesPredictContinuousLabel(t *testing.T) {
	table := &dataset.Table{Columns: []string{"x"}, Rows: [][]float64{{0}, {1}, {2}, {3}}}
	table = table.WithLabels("target", []string{"0.5", "2.5", "4.5", "6.5"})
	for _, sceneID := range []string{"delta", "curve-fit", "cpn"} {
		s := getSceneSettings(t, sceneID, table, "seed=2")
		if actual := s.GetTable(); !slices.Equal(actual.Columns, []string{"x", "target"}) || actual.Rows[3][1] != 6.5 {
			t.Errorf("%s learns from %+v; expected the label as the last column", sceneID, actual)
		}
		if otherTable := scenes.All[0].GetDefaultSettings().WithDataFrom(s).GetTable(); otherTable != table {
			t.Errorf("a run compared with %s learns from %+v; expected the imported table", sceneID, otherTable)
		}
	}
}

func TestFormulaBarLabelsScaledValues(t *testing.T) {
	table := newTwoClusterTable(false, getPartialLabel)
	for _, sceneID := range []string{"som", "kmeans", "gas", "wta", "lvq", "knn", "classify", "delta", "oja", "cpn", "similarity"} {
		for scale, expectsLabel := range map[string]bool{"standard": true, "none": false} {
			s, text := getSceneSettings(t, sceneID, table, "scale="+scale), ""
			for phase := range 3 {
				player := scenetest.NewPlayerAt(t, s, run.Position{Step: 2, Phase: phase, Fraction: 1})
				text += scenetest.GetSceneText(scenes.All.GetScene(s), player, sceneview.View{})
			}
			if strings.Contains(text, "(scaled data)") != expectsLabel {
				t.Errorf("%s with scale=%s: expected label = %t in %s", sceneID, scale, expectsLabel, text)
			}
		}
	}
}

func TestRidgeIsUndefinedOnDuplicateRows(t *testing.T) {
	result := scenetest.ComputeResult(t, getSceneSettings(t, "som", newTwoClusterTable(true, getPartialLabel), ""))
	if ridge := result.Metrics["ridge"]; !math.IsNaN(ridge) {
		t.Errorf("ridge = %g on two distinct rows; expected NaN", ridge)
	}
}
