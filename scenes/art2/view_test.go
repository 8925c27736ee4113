package art2

import (
	"math"
	"slices"
	"testing"

	"selforg/internal/experiment"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/render"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

func newInferenceView(x ...float64) sceneview.View {
	return sceneview.View{InferenceMode: true, QueryInput: x}
}

// newOrthogonalInputPlayer returns a player at position, for two inputs that lie along the axes except for slight noise.
func newOrthogonalInputPlayer(t *testing.T, assignments string, position run.Position) *experiment.Player {
	t.Helper()
	return scenetest.NewPlayerAt(t, newPointSettings(t, assignments, []float64{0.5, 0}, []float64{0.05, 1}), position)
}

func TestPhaseFormulasMatchManualCalculation(t *testing.T) {
	for phase, expected := range []string{
		"= 0.050, which is below θ = 0.1", "T = 5.00 × cos 45.0° = 3.54", "1.100 / (1 + 0.1 × 1.00) = 1.000",
		"0.6 × 0.9 (1.000 − 0.1 × 0.00) = 0.540",
	} {
		scenetest.RequirePhrases(t, Scene, newOrthogonalInputPlayer(t, "", run.Position{Step: 2, Phase: phase, Fraction: 1}),
			sceneview.View{}, expected)
	}
	scenetest.RequirePhrases(t, Scene, newOrthogonalInputPlayer(t, "", run.NewPositionAfter(2)), sceneview.View{}, "t = (0.00, 10.00)")
	scenetest.RequirePhrases(t, Scene, newOrthogonalInputPlayer(t, "units=1", run.Position{Step: 2, Phase: 2, Fraction: 1}),
		sceneview.View{}, "u is 90.0° from t, and the cone allows 18.0°")
	scenetest.RequirePhrases(t, Scene, newOrthogonalInputPlayer(t, "units=1", run.NewPositionAfter(2)), sceneview.View{}, "unclassified")
}

func TestInferenceExplainsEveryOutcome(t *testing.T) {
	player := newOrthogonalInputPlayer(t, "", run.NewPositionAfter(1))
	scenetest.RequirePhrases(t, Scene, player, newInferenceView(0, 3), "1.421 / (1 + 0.1 × 9.06) = 0.746 < 0.99, so it is unknown")
	scenetest.RequirePhrases(t, Scene, player, newInferenceView(0.2, -0.5), "negative values count as 0")
	scenetest.RequirePhrases(t, Scene, player, newInferenceView(0.2, -0.5), "so it is #1")
	scenetest.RequirePhrases(t, Scene, player, newInferenceView(0, 0), "no direction")
}

func TestDrawnConeEdgeMapsToConeAngle(t *testing.T) {
	player := newOrthogonalInputPlayer(t, "vigilance=0.95", run.NewPositionAfter(1))
	ops := scenetest.DrawScene(Scene, player, newInferenceView(), &sceneview.PointerState{}).Ops
	cone := ops[slices.IndexFunc(ops, func(op render.Op) bool { return op.Kind == render.OpPolygon && op.Color.A < 255 })].Points
	pointer := &sceneview.PointerState{Position: cone[len(cone)-2], IsOverView: true}
	scenetest.DrawScene(Scene, player, newInferenceView(), pointer)
	edge := pointer.Commands[0].Coordinates
	nettest.AssertNear(t, "the angle of the edge", math.Atan2(edge[1], edge[0])*180/math.Pi, 40.2, 0.1)
}

func TestExhaustionIsDiagnosedOnlyAtLowCapacity(t *testing.T) {
	scenetest.RequireDiagnosis(t, Scene, run.Spec{Settings: parseSettings(t, "units=1")}, "categories-exhausted")
	scenetest.RequireNoDiagnosis(t, Scene, parseSettings(t, ""))
}
