package vec

import (
	"math"
	"testing"
)

func TestExpAndTanhMatchStandardLibrary(t *testing.T) {
	for x := -700.0; x < 700; x += 0.0137 {
		if actual, expected := ComputeExp(x), math.Exp(x); math.Abs(actual-expected) > 0x1p-50*expected {
			t.Fatalf("ComputeExp(%v) = %v, expected %v", x, actual, expected)
		}
		if actual, expected := ComputeTanh(x/20), math.Tanh(x/20); math.Abs(actual-expected) > 1e-15 {
			t.Fatalf("ComputeTanh(%v) = %v, expected %v", x/20, actual, expected)
		}
	}
	if ComputeExp(0) != 1 || ComputeExp(-790) != 0 || ComputeExp(math.Inf(-1)) != 0 || !math.IsInf(ComputeExp(710), 1) ||
		ComputeTanh(1e300) != 1 || ComputeTanh(-1e300) != -1 || !math.IsNaN(ComputeExp(math.NaN())) {
		t.Error("ComputeExp or ComputeTanh is incorrect at 0, at an extreme argument or at NaN")
	}
}

// A fused multiply-add would keep the 2⁻⁶⁰ term that rounding the product removes.
func TestMultiplyAddIsNotFused(t *testing.T) {
	const v, square = 1 + 0x1p-30, 1 + 0x1p-29
	sums := []float64{-square}
	AddScaled(sums, v, []float64{v})
	if sums[0] != 0 || ComputeDotProduct([]float64{-square, v}, []float64{1, v}) != 0 {
		t.Error("a product was fused into a sum")
	}
}
