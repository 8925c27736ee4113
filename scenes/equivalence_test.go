package scenes_test

import (
	"testing"

	"selforg/internal/nets/nettest"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/oja"
	"selforg/scenes/sanger"
)

func TestSangerRuleWithOneOutputEqualsOjaRule(t *testing.T) {
	const commonAssignments = "rate=0.02 rate-end=0.001 steps=300"
	ojaSettings := scenetest.ApplyAssignments(t, oja.Scene.GetDefaultSettings(), "init=small "+commonAssignments)
	sangerSettings := scenetest.ApplyAssignments(t, sanger.Scene.GetDefaultSettings(), "units=1 "+commonAssignments)
	expected := scenetest.ComputeResult(t, ojaSettings).Weights
	nettest.AssertRowsNear(t, "weights", scenetest.ComputeResult(t, sangerSettings).Weights, expected, 0)
}
