package fmath

import (
	"math"
	"testing"
)

func TestAgreesWithTheStandardLibrary(t *testing.T) {
	const degree = math.Pi / 180
	for i := range uint64(20000) {
		u, v := Key(1).With(i).Signed(), Key(2).With(i).Signed()
		sin, cos := SinCos(u * 2000)
		angle := float32(u * 2000)
		quickSin, quickCos := QuickSinCos(angle)
		for _, c := range []struct {
			name              string
			got, want, within float64
		}{
			{"sin", sin, math.Sin(u * 2000 * degree), 1e-13},
			{"cos", cos, math.Cos(u * 2000 * degree), 1e-13},
			{"quick sin", float64(quickSin), math.Sin(float64(angle) * degree), 1e-5},
			{"quick cos", float64(quickCos), math.Cos(float64(angle) * degree), 1e-5},
			{"atan2", Atan2(u, v), math.Atan2(u, v) / degree, 1e-10},
			{"exp", Exp(u*600) / math.Exp(u*600), 1, 1e-13},
			{"log", Log(math.Exp(u * 50)), u * 50, 1e-13},
			{"pow", Pow(u+1, v*3) / math.Pow(u+1, v*3), 1, 1e-12},
			{"cbrt", Cbrt(math.Exp(u*30)) / math.Exp(u*10), 1, 1e-13},
		} {
			if !(math.Abs(c.got-c.want) <= c.within) {
				t.Fatalf("%s at %v, %v: got %v, want %v", c.name, u, v, c.got, c.want)
			}
		}
	}
}

func TestRightAnglesAreExact(t *testing.T) {
	for quarter := -8; quarter <= 8; quarter++ {
		wantSin, wantCos := math.Sincos(float64(quarter) * math.Pi / 2)
		sin, cos := SinCos(float64(quarter * 90))
		quickSin, quickCos := QuickSinCos(float32(quarter * 90))
		if sin != math.Round(wantSin) || cos != math.Round(wantCos) || float64(quickSin) != sin || float64(quickCos) != cos {
			t.Errorf("%d degrees: %v, %v and %v, %v", quarter*90, sin, cos, quickSin, quickCos)
		}
	}
}

func TestKeyBitsAreBalanced(t *testing.T) {
	const draws = 40000
	var ones [64]int
	for i := range uint64(draws) {
		k := Key(7).With(i).With(3)
		for bit := range ones {
			ones[bit] += int(k >> bit & 1)
		}
	}
	for bit, n := range ones {
		if math.Abs(float64(n)-draws/2) > 5*math.Sqrt(draws)/2 {
			t.Errorf("bit %d is set in %d of %d keys", bit, n, draws)
		}
	}
}
