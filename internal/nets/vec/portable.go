package vec

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// The math and gonum versions of these functions differ in the last bit between processors. Use these in networks that amplify
// rounding errors: those that diverge, solve ill-conditioned equations, or select a winner among nearly equal units.

// ComputeDotProduct returns a·b, summed in order.
func ComputeDotProduct(a, b []float64) (sum float64) {
	for k, v := range a {
		sum += float64(v * b[k])
	}
	return sum
}

// ComputeSquaredDistance returns ‖a − b‖².
func ComputeSquaredDistance(a, b []float64) (sum float64) {
	for k, v := range a {
		sum += float64((v - b[k]) * (v - b[k]))
	}
	return sum
}

// AddScaled adds factor·source[j] to destination[j].
func AddScaled(destination []float64, factor float64, source []float64) {
	if hasSIMD { // gonum's assembly rounds each product; its Go fallback may fuse them
		floats.AddScaled(destination, factor, source)
		return
	}
	for j, v := range source {
		destination[j] += float64(factor * v)
	}
}

// ComputeExp returns eˣ with an error of at most two bits, as 2ᵏ times the Taylor series of the remainder x − k·ln 2.
func ComputeExp(x float64) float64 {
	const ln2High = 0x1.62e42feep-1 // has few enough bits that k·ln2High is exact
	if !(math.Abs(x) < 800) {
		return math.Exp(x) // 0, +Inf or NaN
	}
	k := math.RoundToEven(x / math.Ln2)
	remainder, sum := x-k*ln2High-float64(k*(math.Ln2-ln2High)), 0.0
	for _, coefficient := range taylorCoefficients {
		sum = float64(sum*remainder) + coefficient
	}
	return math.Ldexp(sum, int(k))
}

// taylorCoefficients holds 1/13!, 1/12!, … 1/0!.
var taylorCoefficients = [...]float64{
	1.0 / 6227020800, 1.0 / 479001600, 1.0 / 39916800, 1.0 / 3628800, 1.0 / 362880, 1.0 / 40320, 1.0 / 5040,
	1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1, 1,
}

// ComputeTanh returns tanh x to within 1e-15.
func ComputeTanh(x float64) float64 { return 1 - 2/(ComputeExp(2*x)+1) }
