package raster

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fxbake/fxbake/internal/base/simd"
	"github.com/fxbake/fxbake/internal/testkit/sweep"
)

// testBitmap returns a smooth picture: a blob that fades out, or one that fills its frame.
func testBitmap(width, height int, colored, crisp bool) *Bitmap {
	b := &Bitmap{Width: width, Height: height, Pix: make([]uint8, 4*width*height)}
	for i := range width * height {
		x, y := (float64(i%width)+0.5)/float64(width), (float64(i/width)+0.5)/float64(height)
		alpha := max(0, 1-math.Hypot(x-0.5, y-0.45)*2.4)
		if crisp {
			alpha = 0.5 + x*y/2
		}
		color := [4]float64{1, 1, 1, 1}
		if colored {
			color = [4]float64{x, y, 1 - x, 1}
		}
		for c, v := range color {
			b.Pix[4*i+c] = uint8(v*alpha*255 + 0.5)
		}
	}
	return b
}

func overStyle(b *Bitmap) Style {
	return Style{Texture: NewTexture([]Picture{PictureOf(b)}), Src: One, Dst: OneMinusSrcAlpha}
}

func randomSprite(r *rand.Rand, width, height int, least, most float64) Sprite {
	side := func() float32 {
		return float32(least*math.Pow(most/least, r.Float64())) * float32(1-2*r.IntN(2))
	}
	sin, cos := math.Sincos(r.Float64() * 2 * math.Pi)
	if r.IntN(4) == 0 {
		sin, cos = 0, 1
	}
	alpha := r.Float32()
	return Sprite{
		X: r.Float32()*float32(width+40) - 20, Y: r.Float32()*float32(height+40) - 20,
		Width: side(), Height: side(), Cos: float32(cos), Sin: float32(sin),
		Tint: RGBA{r.Float32() * alpha, r.Float32() * alpha, r.Float32() * alpha, alpha},
		Heat: 2 * r.Float32(), Erode: r.Float32(),
	}
}

func draw(width, height int, p *Paint, add func(*Chunk)) *Canvas {
	grid := NewGrid(width, height)
	var (
		chunk  Chunk
		canvas Canvas
	)
	chunk.Reset(grid, 0)
	chunk.Use(p)
	add(&chunk)
	chunk.Bin()
	canvas.Reset(image.Rect(0, 0, width, height))
	for tile := range grid.Tiles() {
		chunk.Draw(canvas.part(grid.Tile(tile)), tile)
	}
	return &canvas
}

// part returns a canvas that shares these pixels of c.
func (c *Canvas) part(r image.Rectangle) *Canvas {
	return &Canvas{Rect: r, blocks: c.blocks[(r.Min.Y-c.Rect.Min.Y)/2*c.stride+(r.Min.X-c.Rect.Min.X)/4:], stride: c.stride}
}

func drawSprites(width, height int, p *Paint, sprites ...Sprite) *Canvas {
	return draw(width, height, p, func(c *Chunk) {
		for i := range sprites {
			c.AddSprite(&sprites[i])
		}
	})
}

func (c *Canvas) at(x, y int) RGBA {
	block, lane := c.Pixel(x, y)
	return block.At(lane)
}

func withoutSIMD(run func()) {
	defer func(was bool) { simd.On = was }(simd.On)
	simd.On = false
	run()
}

// naivePixel blends sprites at one pixel the slow and obvious way, without mipmaps.
func naivePixel(b *Bitmap, crisp bool, sprites []Sprite, x, y int) (out [4]float64) {
	texel := func(i, j, channel int) float64 {
		if !crisp && (i < 0 || j < 0 || i >= b.Width || j >= b.Height) {
			return 0
		}
		return float64(b.Pix[4*(min(max(j, 0), b.Height-1)*b.Width+min(max(i, 0), b.Width-1))+channel]) / 255
	}
	for _, s := range sprites {
		dx, dy := float64(x)+0.5-float64(s.X), float64(y)+0.5-float64(s.Y)
		along, across := dx*float64(s.Cos)+dy*float64(s.Sin), dy*float64(s.Cos)-dx*float64(s.Sin)
		u, v := (along/float64(s.Width)+0.5)*float64(b.Width)-0.5, (across/float64(s.Height)+0.5)*float64(b.Height)-0.5
		i, j := int(math.Floor(u)), int(math.Floor(v))
		fu, fv, coverage := u-float64(i), v-float64(j), 1.0
		if crisp {
			inside := func(at float64, size float32) float64 {
				return min(max(math.Abs(float64(size))/2+0.5-math.Abs(at), 0), 1)
			}
			coverage = inside(along, s.Width) * inside(across, s.Height)
		}
		var src [4]float64
		for c, tint := range [4]float32{s.Tint.R, s.Tint.G, s.Tint.B, s.Tint.A} {
			sample := (texel(i, j, c)*(1-fu)+texel(i+1, j, c)*fu)*(1-fv) + (texel(i, j+1, c)*(1-fu)+texel(i+1, j+1, c)*fu)*fv
			src[c] = sample * coverage * float64(tint)
		}
		for c := range out {
			out[c] = src[c] + out[c]*(1-src[3])
		}
	}
	return out
}

func TestMatchesNaiveRasterizer(t *testing.T) {
	const width, height = 290, 141
	for variant := range 8 {
		colored, crisp, light := variant&1 != 0, variant&2 != 0, variant&4 != 0
		r := rand.New(rand.NewPCG(uint64(variant), 1))
		bitmap := testBitmap(16, 12, colored, crisp)
		sprites := make([]Sprite, 30)
		for i := range sprites {
			if sprites[i] = randomSprite(r, width, height, 16, 300); light {
				sprites[i].Tint.A = 0
			}
		}
		style := overStyle(bitmap)
		style.Light = light
		canvas := drawSprites(width, height, NewPaint(style), sprites...)
		for i := range width * height {
			got, want := canvas.at(i%width, i/width), naivePixel(bitmap, crisp, sprites, i%width, i/width)
			for c, v := range [4]float32{got.R, got.G, got.B, got.A} {
				if math.Abs(float64(v)-want[c]) > 1.0/255 {
					t.Fatalf("variant %d at %d,%d: got %v, want %v", variant, i%width, i/width, got, want)
				}
			}
		}
	}
}

func TestKernelsGiveTheSameBits(t *testing.T) {
	if !simd.On {
		t.Skip("no assembly kernels here")
	}
	const width, height = 301, 139
	var ramp Ramp
	for i := range ramp {
		x := float32(i) / RampSize
		ramp[i] = RGBA{x, x * x, x / 3, 1 - x/2}
	}
	for variant := range sweep.Range(160) {
		// The last variants give more turns to the mono kernels.
		on := func(bit int) bool { return variant>>bit&1 != 0 && (variant < 128 || bit == 2) }
		r := rand.New(rand.NewPCG(uint64(variant), 2))
		style := overStyle(testBitmap(2+r.IntN(90)>>(variant%3), 8+r.IntN(90)>>(variant%3), on(0), on(1)))
		style.Light, style.AlphaTwice, style.Clamp = on(2), on(3), on(4)
		if on(5) {
			style.Ramp = &ramp
		}
		if on(6) {
			style.Softness = 0.2
		}
		sprites := make([]Sprite, 60)
		for i := range sprites {
			if sprites[i] = randomSprite(r, width, height, []float64{0.2, 0.2, 1e-7}[i%3], []float64{12, 400, 1e7}[i/27]); style.Light {
				sprites[i].Tint.A = 0
			}
		}
		drawSprites(width, height, NewPaint(style), sprites...) // makes the levels, without which setting up is left to Go
		fast := drawSprites(width, height, NewPaint(style), sprites...)
		withoutSIMD(func() {
			plain := drawSprites(width, height, NewPaint(style), sprites...)
			for i := range width * height {
				if a, b := fast.at(i%width, i/width), plain.at(i%width, i/width); a != b {
					t.Fatalf("variant %07b at %d,%d: assembly %v, Go %v", variant, i%width, i/width, a, b)
				}
			}
		})
		output := &Output{Form: Form(variant & 1), Behind: []RGBA{{}, {0.1, 0.2, 0.3, 0.5}, {A: 1}}[variant%3]}
		a, b := image.NewNRGBA(fast.Rect), image.NewNRGBA(fast.Rect)
		fast.Resolve(a, output)
		withoutSIMD(func() { fast.Resolve(b, output) })
		if !bytes.Equal(a.Pix, b.Pix) {
			t.Fatalf("variant %07b resolves differently", variant)
		}
	}
}

func totalAlpha(c *Canvas) (sum float64) {
	c.Update(func(_, _ int, p RGBA) RGBA {
		sum += float64(p.A)
		return p
	})
	return sum
}

func TestSmallSpritesKeepTheirLight(t *testing.T) {
	for _, crisp := range []bool{false, true} {
		style := overStyle(testBitmap(64, 64, false, crisp))
		for _, side := range []float32{1e-5, 1e-4, 0.0009, 0.002, 0.05, 0.5, 1, 1.3, 1.9, 2.4, 3.4, 4.9} {
			want := float64(side * side * style.Texture.Outline(0).Light)
			for i := range 50 {
				s := Sprite{X: 8 + float32(i)/37, Y: 8 + float32(i)/23, Width: side, Height: side, Cos: 1, Tint: RGBA{1, 1, 1, 1}}
				if got := totalAlpha(drawSprites(20, 20, NewPaint(style), s)); math.Abs(got/want-1) > 0.1 {
					t.Fatalf("crisp %v, side %v at %v,%v: light %v, want %v", crisp, side, s.X, s.Y, got, want)
				}
			}
		}
	}
}

func TestWildSpritesDrawNothing(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	paint := NewPaint(overStyle(testBitmap(8, 8, false, false)))
	for _, s := range []Sprite{
		{X: nan, Width: 9, Height: 9, Cos: 1}, {X: inf, Width: 9, Height: 9, Cos: 1}, {Y: -1e30, Width: 9, Height: 9, Cos: 1},
		{Width: nan, Height: 9, Cos: 1}, {Width: inf, Height: inf, Cos: 1}, {Width: 0, Height: 9, Cos: 1},
		{Width: 9, Height: 9, Cos: nan, Sin: nan},
		{X: 46341, Y: -46341, Width: 1e6, Height: 8, Cos: math.Sqrt2 / 2, Sin: math.Sqrt2 / 2},
	} {
		s.Tint = RGBA{1, 1, 1, 1}
		if got := totalAlpha(drawSprites(40, 40, paint, s)); got != 0 {
			t.Errorf("%+v drew %v", s, got)
		}
	}
}

func TestTrianglesShareEdgesExactly(t *testing.T) {
	paint := NewPaint(overStyle(&Bitmap{Width: 1, Height: 1, Pix: []uint8{255, 255, 255, 255}}))
	corner := func(x, y float32) *Vertex { return &Vertex{x, y, 1, 0.5, 0.5, RGBA{A: 0.5}} }
	rim := []*Vertex{corner(-9, -9), corner(150.5, -9), corner(309, -9), corner(309, 40.5), corner(309, 109), corner(-9, 109)}
	for _, hub := range []*Vertex{corner(150.5, 40.5), corner(77.3, 12.9)} {
		canvas := draw(300, 100, paint, func(c *Chunk) {
			for i := range rim {
				c.AddTriangle(hub, rim[(i+i%2)%len(rim)], rim[(i+1-i%2)%len(rim)], &Surface{})
			}
		})
		canvas.Update(func(x, y int, p RGBA) RGBA {
			if math.Abs(float64(p.A)-0.5) > 1e-4 {
				t.Fatalf("pixel %d,%d has alpha %v: a gap is 0 and a double 0.75", x, y, p.A)
			}
			return p
		})
	}
}

func BenchmarkQuads(b *testing.B) {
	for _, size := range []struct{ count, least, most int }{{200000, 2, 6}, {10000, 24, 64}, {1000, 128, 320}} {
		b.Run(fmt.Sprint(size.least, "-", size.most), func(b *testing.B) {
			r := rand.New(rand.NewPCG(1, 1))
			sprites := make([]Sprite, size.count)
			for i := range sprites {
				sprites[i] = randomSprite(r, 1024, 1024, float64(size.least), float64(size.most))
			}
			paint := NewPaint(overStyle(testBitmap(64, 64, false, false)))
			for b.Loop() {
				drawSprites(1024, 1024, paint, sprites...)
			}
		})
	}
}

func TestResizingTakesTheMeanOfEachArea(t *testing.T) {
	b := testBitmap(50, 21, true, true)
	b.Field = b.Pix[:50*21]
	for _, size := range []image.Point{{1, 1}, {48, 21}, {12, 16}, {50, 2}} {
		small := b.Resized(size.X, size.Y)
		mean := func(pix []uint8, channels, i int) (sum float64) {
			// Enlarged by the result's size, the area is a whole number of pixels.
			x, y := i/channels%size.X*50, i/channels/size.X*21
			for n := range 50 * 21 {
				sum += float64(pix[((y+n/50)/size.Y*50+(x+n%50)/size.X)*channels+i%channels])
			}
			return sum / (50 * 21)
		}
		for i, got := range small.Pix {
			if math.Abs(float64(got)-mean(b.Pix, 4, i)) > 0.6 || math.Abs(float64(small.Field[i/4])-mean(b.Field, 1, i/4)) > 0.6 {
				t.Fatalf("%v: byte %d is %d, want %v", size, i, got, mean(b.Pix, 4, i))
			}
		}
	}
}

func TestSlantedQuadsMatchTwoTriangles(t *testing.T) {
	const side = 150
	r, paint := rand.New(rand.NewPCG(3, 3)), NewPaint(overStyle(testBitmap(12, 12, true, false)))
	for drawn := 0; drawn < 30; {
		offset := func() float32 { return r.Float32()*400 - 200 }
		s := Slanted{X: 75 + offset()/3, Y: 75 + offset()/3, AcrossX: offset(), AcrossY: offset(), DownX: offset(), DownY: offset(), Tint: RGBA{1, 1, 1, 1}}
		if math.Abs(float64(s.AcrossX*s.DownY-s.AcrossY*s.DownX)) < 6000 {
			continue // it would use a smaller level
		}
		drawn++
		add := func(c *Chunk) {
			if !c.AddSlanted(&s) {
				t.Fatalf("%+v was refused", s)
			}
		}
		corner := func(u, v float32) *Vertex {
			return &Vertex{s.X + u*s.AcrossX + v*s.DownX, s.Y + u*s.AcrossY + v*s.DownY, 1, u + 0.5, v + 0.5, s.Tint}
		}
		want := draw(side, side, paint, func(c *Chunk) {
			c.AddTriangle(corner(-1, -1), corner(1, -1), corner(1, 1), &Surface{Width: 99, Height: 99})
			c.AddTriangle(corner(-1, -1), corner(1, 1), corner(-1, 1), &Surface{Width: 99, Height: 99})
		})
		got, plain := draw(side, side, paint, add), (*Canvas)(nil)
		withoutSIMD(func() { plain = draw(side, side, NewPaint(paint.Style), add) })
		got.Update(func(x, y int, p RGBA) RGBA {
			if q := want.at(x, y); math.Abs(float64(p.R-q.R))+math.Abs(float64(p.A-q.A)) > 2.0/255 || p != plain.at(x, y) {
				t.Fatalf("%+v at %d,%d: %v, in Go %v, as triangles %v", s, x, y, p, plain.at(x, y), q)
			}
			return p
		})
	}
}

// Squashed and turned, a texture can change too fast across a block for patches, and must then be drawn in stages.
func TestSteepQuadsGiveTheSameBits(t *testing.T) {
	style := overStyle(testBitmap(64, 64, true, false))
	var steep int
	add := func(c *Chunk) {
		r := rand.New(rand.NewPCG(4, 4))
		offset := func() float32 { return r.Float32()*60 - 30 }
		for range 200 {
			c.AddSlanted(&Slanted{30 + offset(), 30 + offset(), offset(), offset(), offset(), offset(), 0, RGBA{0.2, 0.1, 0.3, 0.3}, 0, 0})
		}
		for i := range c.quads {
			if !c.quads[i].fitsPatches() {
				steep++
			}
		}
	}
	var plain *Canvas
	withoutSIMD(func() { plain = draw(60, 60, NewPaint(style), add) })
	if steep < 10 || !slices.Equal(plain.blocks, draw(60, 60, NewPaint(style), add).blocks) {
		t.Errorf("%d quads are steep, and the assembly should draw them as Go does", steep)
	}
}
