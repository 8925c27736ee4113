package hosttest

import (
	"testing"

	"selforg/scenes"
	"selforg/sim/host"
)

func TestMemoryHostConforms(t *testing.T) {
	RunConformanceTests(t, scenes.All, func(*testing.T) host.Host { return NewMemoryHost() })
}
