package quantize

import (
	"math"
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
		if d := c.Distance(int32(want.L*white), int32(want.A*white), int32(want.B*white)); d > 8*8 {
			t.Fatalf("%+v is %.1f from %v", c, math.Sqrt(float64(d)), want)
		}
	})
}

func TestSearchesMatchTryingEveryColor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var p Palette
		p.Set(rapid.SliceOfN(anyColor, 1, MaxColors).Draw(t, "colours"))
		l, a, b := rapid.Int32Range(-500, white+500).Draw(t, "l"), rapid.Int32Range(-3000, 3000).Draw(t, "a"), rapid.Int32Range(-3000, 3000).Draw(t, "b")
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
