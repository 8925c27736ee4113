package som

import "math"

// Kernel is the form of the neighborhood function h.
type Kernel uint8

// The kernels.
const (
	Gaussian Kernel = iota
	Bubble
	TaperedBubble // exp(−d) within the radius
	TopHat
	MexicanHat
)

// Neighborhood defines h, the factor on a unit's learning rate, as a function of its lattice distance from the winner.
type Neighborhood struct {
	Shape              Shape
	Kernel             Kernel
	InhibitionStrength float64 // κ, the magnitude of the negative lobe of TopHat and MexicanHat
}

// HasInhibition reports whether h can be negative.
func (n Neighborhood) HasInhibition() bool {
	return n.InhibitionStrength > 0 && (n.Kernel == TopHat || n.Kernel == MexicanHat)
}

// EvaluateKernel returns the kernel at lattice distance d for radius σ.
func (n Neighborhood) EvaluateKernel(d, radius float64) float64 {
	const troughDepth = 0.446 // of the unscaled Mexican hat
	isWithinRadius := d <= radius+roundingTolerance
	switch {
	case n.Kernel == Gaussian:
		return evaluateGaussian(d, radius)
	case n.Kernel == MexicanHat && d > 0:
		g := evaluateGaussian(d, radius)
		if g == 0 {
			return 0
		}
		g *= 1 - d*d/(radius*radius)
		if g < 0 {
			return n.InhibitionStrength * g / troughDepth
		}
		return g
	case isWithinRadius && n.Kernel == TaperedBubble:
		return math.Exp(-d)
	case isWithinRadius:
		return 1
	case n.Kernel == TopHat && d <= 3*radius+roundingTolerance:
		return -n.InhibitionStrength
	}
	return 0
}

// gaussianCutoff is the distance, in radii, beyond which the Gaussian is below 1e-17 and is treated as 0.
const gaussianCutoff = 9

func evaluateGaussian(d, radius float64) float64 {
	switch {
	case d == 0:
		return 1
	case d > gaussianCutoff*radius:
		return 0
	}
	return math.Exp(-d * d / (2 * radius * radius))
}

// computeSupportRadius returns a distance beyond which h is 0.
func (n Neighborhood) computeSupportRadius(radius float64) float64 {
	switch n.Kernel {
	case Gaussian, MexicanHat:
		return gaussianCutoff * radius
	case TopHat:
		return 3*radius + roundingTolerance
	default:
		return radius + roundingTolerance
	}
}
