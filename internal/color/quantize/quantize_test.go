package quantize

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/fxbake/fxbake/internal/color/oklab"
	"github.com/fxbake/fxbake/internal/color/srgb"
)

var anyColor = rapid.Map(rapid.Uint32Range(0, 0xffffff), func(rgb uint32) Color { return OKLab().Color(rgb) })

func TestColorsAreOKLab(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := anyColor.Draw(t, "colour")
		light := func(shift int) float64 { return srgb.ToLinear(float64(c.RGB>>shift&0xff)/255) + flare/65536.0 }
		want := oklab.FromLinear(light(0), light(8), light(16))
		if d := c.Distance(int32(want.L*White), int32(want.A*White), int32(want.B*White)); d > 8*8 {
			t.Fatalf("%+v is %.1f from %v", c, math.Sqrt(float64(d)), want)
		}
	})
}

func TestSearchesMatchTryingEveryColor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var p Palette
		p.Set(rapid.SliceOfN(anyColor, 1, MaxColors).Draw(t, "colours"))
		l, a, b := rapid.Int32Range(-500, White+500).Draw(t, "l"), rapid.Int32Range(-3000, 3000).Draw(t, "a"), rapid.Int32Range(-3000, 3000).Draw(t, "b")
		want := int32(math.MaxInt32)
		for i, c := range p.Colors {
			if want = min(want, c.Distance(l, a, b)); p.Index(c) != i {
				t.Fatalf("colour %d is not found", i)
			}
		}
		if i, got := p.Nearest(l, a, b, math.MaxInt32); got != want || p.Colors[i].Distance(l, a, b) != want {
			t.Fatalf("the distance is %d, want %d", got, want)
		}
	})
}

func TestFitFindsClustersAndKeepsTheBackdrop(t *testing.T) {
	centres := []uint32{0x102030, 0x2020e0, 0x20e020, 0xe0e0e0}
	var samples []Color
	for _, rgb := range centres[1:] {
		for i := range uint32(5) {
			samples = append(samples, OKLab().Color(rgb+i*0x010101-0x020202))
		}
	}
	var p Palette
	p.Fit(samples, centres[0], 4, 0)
	var got []uint32
	for _, c := range p.Colors {
		got = append(got, c.RGB)
	}
	if !slices.Equal(got, centres) {
		t.Errorf("got %06x, want %06x", got, centres)
	}
}
