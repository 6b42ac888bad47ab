package fmath

import "math"

// ln 2 in two parts; the first has few enough bits that its multiples are exact.
const (
	ln2High = 0.693145751953125
	ln2Low  = math.Ln2 - ln2High
)

// Exp returns e to the power x, within 1e-13 of the result. Below -700 it
// returns 0, so that decay never produces slow denormal numbers.
func Exp(x float64) float64 {
	switch {
	case x < -700:
		return 0
	case x > 700:
		return math.Inf(1)
	case math.IsNaN(x):
		return x
	}
	k := math.Floor(float64(x*math.Log2E) + 0.5)
	r := x - float64(k*ln2High) - float64(k*ln2Low)
	r2 := float64(r * r)
	even := MulAdd(MulAdd(MulAdd(MulAdd(MulAdd(r2, 1.0/3628800, 1.0/40320), r2, 1.0/720), r2, 1.0/24), r2, 0.5), r2, 1)
	odd := MulAdd(MulAdd(MulAdd(MulAdd(MulAdd(r2, 1.0/39916800, 1.0/362880), r2, 1.0/5040), r2, 1.0/120), r2, 1.0/6), r2, 1)
	return float64(MulAdd(odd, r, even) * math.Float64frombits(uint64(int64(k)+1023)<<52))
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case !(x > 0):
		return math.NaN()
	case math.IsInf(x, 1):
		return x
	}
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = fraction+fraction, exponent-1
	}
	s := (fraction - 1) / (fraction + 1)
	series := polynomial(float64(s*s), 2.0/17, 2.0/15, 2.0/13, 2.0/11, 2.0/9, 2.0/7, 2.0/5, 2.0/3, 2)
	return Dot2(series, s, float64(exponent), math.Ln2)
}

// Pow returns x to the power y. It returns 0 where x is not positive, unless y is 0.
func Pow(x, y float64) float64 {
	switch {
	case y == 0:
		return 1
	case x <= 0:
		return 0
	}
	return Exp(float64(y * Log(x)))
}

// Cbrt returns the cube root of x, for x of 0 or more.
func Cbrt(x float64) float64 {
	if !(x > 1e-100) {
		return 0
	}
	// A third of the exponent bits is a first guess, and each of Halley's steps triples its digits.
	y := math.Float64frombits(math.Float64bits(x)/3 + 682<<52)
	for range 3 {
		cube := float64(y * y * y)
		y = float64(y * ((cube + x + x) / (cube + cube + x)))
	}
	return y
}
