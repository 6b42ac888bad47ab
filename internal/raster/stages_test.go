package raster

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/fxbake/fxbake/internal/color/srgb"
)

func randomSampling(r *rand.Rand) Sampling {
	repeat := func() float32 { return []float32{1, -1, 0.3, 7, 1000}[r.IntN(5)] }
	return Sampling{r.IntN(4) == 0, [2]float32{repeat(), repeat()}, [2]bool{r.IntN(2) == 0, r.IntN(2) == 0}, r.IntN(4) == 0}
}

func randomStyle(r *rand.Rand) Style {
	often := func() bool { return r.IntN(2) == 0 }
	texture := func() *Texture { return overStyle(testBitmap(1+r.IntN(40), 1+r.IntN(40), often(), often())).Texture }
	s := Style{Texture: texture(), Src: One, Dst: OneMinusSrcAlpha, Light: r.IntN(3) == 0}
	switch r.IntN(9) {
	case 0:
		s = Style{Texture: s.Texture, Src: Factor(r.IntN(8)), Dst: Factor(r.IntN(8)), Subtract: often(), Clamp: often()}
	case 1:
		s.Light, s.Dst = false, OneMinusSrcColor
	case 2:
		s.Light, s.Src = false, DstColor
	case 3:
		s.Light, s.Erase = false, often()
		s.AlphaTwice, s.Clamp, s.Linear = often(), often(), often()
	}
	if often() {
		s.Ramp = &Ramp{}
		for i := range s.Ramp {
			s.Ramp[i] = RGBA{r.Float32(), r.Float32(), r.Float32(), r.Float32()}
		}
	}
	s.Softness = pick(often(), 0.2, 0)
	if r.IntN(3) == 0 {
		further := func() *Map { return []*Map{nil, {texture(), randomSampling(r)}}[r.IntN(2)] }
		s.Mapping = &Mapping{
			Sampling: randomSampling(r), Mask: further(), Warp: further(), WarpBy: [2]float32{0.2, -3}, Order: further(),
			Glow: RGBA{R: 2}, GlowWidth: pick(often(), 0.3, 0), Solidity: pick(often(), 4, 0), Borderless: r.IntN(4) == 0,
		}
		if r.IntN(4) == 0 {
			s.Mapping.Order = &Map{Sampling: Sampling{Polar: often(), Repeat: [2]float32{1, 0}}}
		}
	}
	return s
}

// addAnything adds sprites, and triangles of one tint and of three, from slivers to giants.
func addAnything(c *Chunk, r *rand.Rand) {
	for i := range 12 {
		s := randomSprite(r, c.grid.Width, c.grid.Height, 0.3, []float64{40, 40, 1e6}[i%3])
		s.Tint.A *= pick(c.paint.Light, 0, 1)
		c.AddSprite(&s)
		corner := func() *Vertex {
			v := &Vertex{s.X + s.Width*r.Float32(), s.Y + s.Height*r.Float32(), float32(math.Exp(r.NormFloat64() * 2)), 3*r.Float32() - 1, r.Float32(), s.Tint}
			v.Tint = v.Tint.Times(pick(i%2 == 0, 1, r.Float32()))
			return v
		}
		c.AddTriangle(corner(), corner(), corner(), &Surface{Width: s.Width, Height: s.Height, Heat: s.Heat, Erode: s.Erode, Placings: Placings{Mask: Placing{U: s.Erode}}})
	}
}

// The Go twins check their bounds, so this also shows that the assembly reads nothing outside its tables.
func TestStagesGiveTheSameBits(t *testing.T) {
	const width, height = 61, 37
	var used [len(goKernels)]bool
	for seed := range uint64(600) {
		style := randomStyle(rand.New(rand.NewPCG(seed, 5)))
		picture := func() *Canvas {
			return draw(width, height, NewPaint(style), func(c *Chunk) { addAnything(c, rand.New(rand.NewPCG(seed, 6))) })
		}
		var plain *Canvas
		withoutSIMD(func() { plain = picture() })
		picture().Update(func(x, y int, got RGBA) RGBA {
			if got != plain.at(x, y) { // also if it is NaN
				t.Fatalf("style %d at %d,%d: assembly %v, Go %v", seed, x, y, got, plain.at(x, y))
			}
			return got
		})
		for kind := range aSolid {
			for _, s := range NewPaint(style).recipe(kind).stages {
				used[s] = true
			}
		}
	}
	for s, tried := range used {
		if !tried {
			t.Errorf("no style has stage %d", s)
		}
	}
}

func oneTexel(r, g, b, a uint8) Style {
	return overStyle(&Bitmap{Width: 1, Height: 1, Pix: []uint8{r, g, b, a}})
}

// blended returns a texel drawn in a style over a colour.
func blended(style Style, behind RGBA) RGBA {
	return draw(1, 1, NewPaint(oneTexel(255, 255, 255, 255)), func(c *Chunk) {
		c.AddSprite(&Sprite{Width: 9, Height: 9, Cos: 1, Tint: behind})
		c.Use(NewPaint(style))
		c.AddSprite(&Sprite{Width: 9, Height: 9, Cos: 1, Tint: RGBA{1, 1, 1, 1}})
	}).at(0, 0)
}

func TestBlendsFollowOpenGL(t *testing.T) {
	const src, alpha, dst = 0.2, 0.6, 0.9
	factors := [...]float64{1, 0, src, 1 - src, alpha, 1 - alpha, dst, 1 - dst}
	for variant := range 256 {
		style := oneTexel(51, 0, 0, 153)
		style.Src, style.Dst, style.Subtract, style.Clamp = Factor(variant&7), Factor(variant>>3&7), variant&64 != 0, variant&128 != 0
		want := max(dst*factors[style.Dst]+src*factors[style.Src]*float64(pick(style.Subtract, -1, 1)), 0)
		if style.Clamp {
			want = min(want, 1)
		}
		if got := blended(style, RGBA{R: dst, A: 1}); math.Abs(float64(got.R)-want) > 1e-5 {
			t.Errorf("%+v gives %v, want %v", style, got.R, want)
		}
	}
}

func TestLinearStylesDecodeTheirTexels(t *testing.T) {
	for level := range 256 {
		style := oneTexel(uint8(level), 0, 1, 255)
		style.Linear = true
		if got := srgb.FromLinear(float64(blended(style, RGBA{}).R)) * 255; math.Abs(got-float64(level)) > 0.2 {
			t.Errorf("level %d comes back as %.2f", level, got)
		}
	}
}

func TestAlphaTwiceSquaresIt(t *testing.T) {
	style := oneTexel(102, 0, 0, 102)
	style.AlphaTwice = true
	if got := blended(style, RGBA{}); math.Abs(float64(got.R)-0.16)+math.Abs(float64(got.A)-0.4) > 1e-5 {
		t.Errorf("got %v", got)
	}
}

// A floor of stripes runs into the distance. Stripes along it stay sharp, where those across it must go grey.
func TestEachPixelChoosesItsSizeOnEachAxis(t *testing.T) {
	for axis, name := range []string{"along", "across"} {
		stripes := &Bitmap{Width: 64, Height: 64, Pix: make([]uint8, 4*64*64)}
		for i := range stripes.Pix {
			stripes.Pix[i] = uint8([2]int{i / 4, i / 256}[axis] / 4 % 2 * 255)
		}
		style := overStyle(stripes)
		style.Mapping = &Mapping{Sampling: Sampling{Repeat: [2]float32{1, 8}, Wraps: [2]bool{true, true}}, Borderless: true}
		white := RGBA{1, 1, 1, 1}
		canvas := draw(64, 256, NewPaint(style), func(c *Chunk) {
			c.AddQuadrilateral(&Vertex{0, 0, 1, 0, 0, white}, &Vertex{64, 0, 1, 1, 0, white}, &Vertex{64, 256, 16, 1, 1, white}, &Vertex{0, 256, 16, 0, 1, white},
				&Surface{Width: 64, Height: 999})
		})
		contrast := func(top, bottom int) (most float64) {
			for i := top * 64; i < bottom*64; i++ {
				most = max(most, math.Abs(float64(canvas.at(i%64, i/64).A)-0.5)*2)
			}
			return most
		}
		if far, near := contrast(0, 12), contrast(200, 256); near < 0.99 || math.Abs(far-float64(1-axis)) > 0.02 {
			t.Errorf("stripes %s have a contrast of %.2f far away, and %.2f near by", name, far, near)
		}
	}
}
