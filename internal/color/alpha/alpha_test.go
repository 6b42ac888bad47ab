package alpha

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestPremultipliesEveryValue(t *testing.T) {
	var all []byte
	for i := range 256 * 256 {
		all = append(all, byte(i), ^byte(i), byte(i*7), byte(i>>8))
	}
	got := make([]byte, len(all))
	Premultiply(got, all)
	for i, straight := range all {
		want := byte(math.Round(float64(straight) * float64(all[i|3]) / 255))
		if i%4 == 3 {
			want = straight
		}
		if got[i] != want {
			t.Fatalf("%d under alpha %d gives %d, want %d", straight, all[i|3], got[i], want)
		}
	}
}

func TestOverIsPorterAndDuffsToTheNearestLevel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for alphas := uint32(1); alphas < 256*256; alphas++ {
		top, under := random.Uint32()>>8|alphas>>8<<24, random.Uint32()>>8|alphas<<24
		front := float64(top>>24) / 255
		back := float64(under>>24) / 255 * (1 - front)
		for shift := 0; shift < 32; shift += 8 {
			want := (float64(top>>shift&0xff)*front + float64(under>>shift&0xff)*back) / (front + back)
			if shift == 24 {
				want = 255 * (front + back)
			}
			if got := Over(top, under); math.Abs(float64(got>>shift&0xff)-want) > 0.5001 {
				t.Fatalf("%08x over %08x gives %08x, want %g at bit %d", top, under, got, want, shift)
			}
		}
	}
}
