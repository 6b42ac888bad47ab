package fmath

import "math"

// SinCos returns the sine and cosine of an angle in degrees. Multiples of 90 are exact.
func SinCos(degrees float64) (sin, cos float64) {
	if !(math.Abs(degrees) < 1e15) {
		return 0, 1
	}
	quarter := math.Floor(degrees/90 + 0.5)
	x := float64((degrees - float64(quarter*90)) * (math.Pi / 180))
	x2 := float64(x * x)
	// The two series take turns, as each step must wait for the one before.
	sin, cos = 1.0/6227020800, MulAdd(-1.0/87178291200, x2, 1.0/479001600)
	sin, cos = MulAdd(sin, x2, -1.0/39916800), MulAdd(cos, x2, -1.0/3628800)
	sin, cos = MulAdd(sin, x2, 1.0/362880), MulAdd(cos, x2, 1.0/40320)
	sin, cos = MulAdd(sin, x2, -1.0/5040), MulAdd(cos, x2, -1.0/720)
	sin, cos = MulAdd(sin, x2, 1.0/120), MulAdd(cos, x2, 1.0/24)
	sin, cos = MulAdd(sin, x2, -1.0/6), MulAdd(cos, x2, -0.5)
	sin, cos = float64(x*MulAdd(sin, x2, 1)), MulAdd(cos, x2, 1)
	switch int64(quarter) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

const circleSteps = 1024

// Circle holds the sine and cosine of each step round a circle. It is exported for assembly, and must not be changed.
var Circle = func() (table [circleSteps][2]float32) {
	for i := range table {
		sin, cos := SinCos(float64(i*360) / circleSteps)
		table[i] = [2]float32{float32(sin), float32(cos)}
	}
	return table
}()

// QuickSinCos is SinCos to within 1e-5 over the first few turns, for inner loops. Multiples of 90 are exact.
func QuickSinCos(degrees float32) (sin, cos float32) {
	// Adding this leaves the nearest whole number in the low bits, with no conversion that could overflow.
	const rounder = 3 << 22
	steps := degrees / (360.0 / circleSteps)
	rounded := steps + rounder
	near := &Circle[math.Float32bits(rounded)%circleSteps]
	rest := (steps - (rounded - rounder)) * (2 * math.Pi / circleSteps)
	return near[0] + float32(near[1]*rest), near[1] - float32(near[0]*rest)
}

// Atan2 returns the angle of (x, y) in degrees, from -180 to 180.
func Atan2(y, x float64) float64 {
	across, up := math.Abs(x), math.Abs(y)
	if across == 0 && up == 0 {
		return 0
	}
	t := min(across, up) / max(across, up)
	for range 2 { // halve the angle, so that the series converges quickly
		t /= 1 + math.Sqrt(MulAdd(t, t, 1))
	}
	series := polynomial(float64(t*t), -1.0/15, 1.0/13, -1.0/11, 1.0/9, -1.0/7, 1.0/5, -1.0/3, 1)
	angle := float64(series * t * (4 * 180 / math.Pi))
	if up > across {
		angle = 90 - angle
	}
	if x < 0 {
		angle = 180 - angle
	}
	if y < 0 {
		return -angle
	}
	return angle
}
