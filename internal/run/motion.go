package run

import (
	"math"

	"selforg/internal/dataset"
	"selforg/internal/settings"
)

var (
	motionSetting = settings.NewChoice("motion")
	periodSetting = settings.NewInteger("motion-period")
)

// The choices of motionSetting.
const (
	motionNone          = "still"
	motionDrift         = "drift"
	motionJump          = "jump"
	motionRotate        = "rotate"
	motionFollowPointer = "mouse"
)

// DefineMotionSettings declares the settings that move the two-dimensional data of a Sampler during a run.
func DefineMotionSettings() []*settings.Definition {
	isTwoDimensional := func(s settings.Values) bool { return s.GetTable().GetDimension() == 2 }
	isPeriodic := motionSetting.IsOneOf(motionDrift, motionJump, motionRotate)
	return []*settings.Definition{
		motionSetting.Define(motionNone, settings.Definition{
			Label: "Source", Help: "Moves the data while the network learns. Hold the rate to see it keep up.",
			Group: settings.InputGroup, Section: settings.SectionAdvanced, IsVisible: isTwoDimensional,
			Options: []settings.Option{
				{Choice: motionNone, Label: "Stands still"}, {Choice: motionDrift, Label: "Drifts"}, {Choice: motionJump, Label: "Jumps"},
				{Choice: motionRotate, Label: "Rotates"}, {Choice: motionFollowPointer, Label: "Follows the mouse"},
			},
		}),
		periodSetting.DefineAuto(func(s settings.Values) int { return max(2, s.Get(settings.StepCount)) }, settings.Definition{
			Label: "Period", Help: "The samples that the source takes to go round once.",
			Group: settings.InputGroup, Section: settings.SectionAdvanced,
			Min: 2, Max: settings.MaxStepCount, Slider: settings.Slider{Min: 200, Max: 100_000, IsLogarithmic: true},
			IsVisible: func(s settings.Values) bool { return isTwoDimensional(s) && isPeriodic(s) },
		}),
	}
}

// sourceMotion is a time-dependent affine transform that keeps two-dimensional data inside its initial bounding square.
type sourceMotion struct {
	mode       string // empty if the data does not move
	period     float64
	cycleCount float64

	center, pointerPosition [2]float64
	sideLength              float64

	sin, cos float64 // of the rotation angle, multiplied by the scale factor
	offset   [2]float64
}

func (m *sourceMotion) fitBounds(summary dataset.ColumnStatistics) {
	for k := range min(2, len(summary.Min)) {
		m.center[k], m.sideLength = (summary.Min[k]+summary.Max[k])/2, max(m.sideLength, summary.Max[k]-summary.Min[k])
	}
	m.pointerPosition = m.center
}

func (m *sourceMotion) applySettings(s settings.Values) {
	m.mode = ""
	if s.HasSetting(motionSetting) && s.GetTable().GetDimension() == 2 && s.Get(motionSetting) != motionNone {
		m.mode, m.period = s.Get(motionSetting), float64(s.Get(periodSetting))
		m.updateTransform()
	}
}

func (m *sourceMotion) advanceStep() {
	if m.mode != "" {
		m.updateTransform()
		m.cycleCount += 1 / m.period
	}
}

func (m *sourceMotion) updateTransform() {
	sin, cos := math.Sincos(2 * math.Pi * m.cycleCount)
	m.sin, m.cos, m.offset = 0, 0.3, m.pointerPosition
	switch m.mode {
	case motionRotate:
		m.sin, m.cos, m.offset = sin/math.Sqrt2, cos/math.Sqrt2, m.center
	case motionDrift:
		m.offset = [2]float64{m.center[0] + 0.35*m.sideLength*cos, m.center[1] + 0.35*m.sideLength*sin}
	case motionJump:
		corner := 0.35 * m.sideLength * float64(int(2*m.cycleCount+1e-9)%2*2-1)
		m.offset = [2]float64{m.center[0] + corner, m.center[1] + corner}
	}
}

func (m *sourceMotion) transformSample(x []float64) []float64 {
	if m.mode == "" {
		return x
	}
	dx, dy := x[0]-m.center[0], x[1]-m.center[1]
	return []float64{m.offset[0] + m.cos*dx - m.sin*dy, m.offset[1] + m.sin*dx + m.cos*dy}
}
