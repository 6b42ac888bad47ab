package raster

import (
	"image"
	"math"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"slices"
	"syscall"
	"testing"
	"unsafe"

	"github.com/fxbake/fxbake/internal/testkit/sweep"
)

// A fence puts buffers right beside pages that fault: after their ends, or else before their starts.
type fence struct {
	t     *testing.T
	after bool
}

// fenced returns a copy of some values, which must hold no pointers.
func fenced[T any](f fence, values []T) []T {
	if len(values) == 0 {
		return values
	}
	page, size := os.Getpagesize(), len(values)*int(unsafe.Sizeof(values[0]))
	inside := (size + page - 1) / page * page
	memory, err := syscall.Mmap(-1, 0, inside+2*page, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err == nil {
		f.t.Cleanup(func() { _ = syscall.Munmap(memory) })
		err = syscall.Mprotect(memory[page:page+inside], syscall.PROT_READ|syscall.PROT_WRITE)
	}
	if err != nil {
		f.t.Fatal(err)
	}
	start := page
	if f.after {
		start += inside - size
	}
	return append(unsafe.Slice((*T)(unsafe.Pointer(&memory[start])), len(values))[:0], values...)
}

// oftenWild returns a number, or one time in 40 something that no particle should have.
func oftenWild(r *rand.Rand, x float32) float32 {
	wild := []float64{0, 1e-30, 1e-5, 4096, 32768, 65536, 4e7, 3e9, 1e30, math.Inf(1), math.NaN()}
	if r.IntN(40) > 0 {
		return x
	}
	return float32(wild[r.IntN(len(wild))]) * float32(1-2*r.IntN(2))
}

// fill adds wild sprites one by one, and then as columns.
func (f fence) fill(c *Chunk, r *rand.Rand, grid Grid, p *Paint) {
	const count = 77
	c.Reset(grid, 0)
	c.quads = fenced(f, make([]quad, 2*count))[:0]
	c.Use(p)
	b := &Billboards{Rows: [3][4]float32{{1}, {0, 1}, {0, 0, 1, 50}}, Scale: 1, Distance: float32(50 * r.IntN(2)), Near: 1}
	columns := []*[]float32{&b.X, &b.Y, &b.Z, &b.Width, &b.Height, &b.Rotation, &b.R, &b.G, &b.B, &b.A, &b.Intensity}
	for i := range count {
		s := randomSprite(r, grid.Width, grid.Height, 0.2, []float64{12, 900, 1e7}[i/32])
		for _, x := range []*float32{&s.X, &s.Y, &s.Width, &s.Height, &s.Heat, &s.Erode} {
			*x = oftenWild(r, *x)
		}
		c.AddSprite(&s)
		for n, x := range []float32{s.X, s.Y, r.Float32()*120 - 60, s.Width, s.Height, r.Float32() * 720, 1, 1, 1, 0.5, 1} {
			*columns[n] = append(*columns[n], oftenWild(r, x))
		}
	}
	for _, column := range columns {
		*column = fenced(f, *column)
	}
	for row := 0; row < count; row++ {
		row = c.AddBillboards(b, row, count)
	}
	c.flush()
	c.quads = append([]quad(nil), c.quads...) // Bin keeps this memory for other chunks
	c.Bin()
	c.quads, c.edges = fenced(f, c.quads), fenced(f, c.edges)
	c.order = fenced(f, c.order)
}

func (f fence) drawAndResolve(r *rand.Rand, style Style) {
	var (
		chunk  Chunk
		canvas Canvas
	)
	grid := NewGrid(1+r.IntN(2*TileWidth), 1+r.IntN(2*TileHeight))
	paint := NewPaint(style)
	for range 2 { // the first makes levels, without which setting up is left to Go
		f.fill(&chunk, r, grid, paint)
	}
	for i := range paint.levels {
		if l := paint.levels[i].Load(); l != nil {
			l.words, l.field = fenced(f, l.words), fenced(f, l.field)
			for i, plane := range l.strips.planes {
				l.strips.planes[i] = fenced(f, plane)
			}
		}
	}
	frame := image.NewNRGBA(image.Rect(0, 0, grid.Width, grid.Height))
	frame.Pix = fenced(f, frame.Pix)
	for tile := range grid.Tiles() {
		canvas.Reset(grid.Tile(tile))
		canvas.blocks = fenced(f, canvas.blocks)
		chunk.Draw(&canvas, tile)
		canvas.Resolve(frame, &Output{Form: Form(r.IntN(2))})
	}
}

func TestKernelsStayInsideTheirBuffers(t *testing.T) {
	for variant := range sweep.Range(256) {
		on := func(bit int) bool { return variant>>bit&1 != 0 && (variant < 128 || bit < 2) }
		t.Run("", func(t *testing.T) {
			defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
			r, f := rand.New(rand.NewPCG(uint64(variant), 3)), fence{t, variant%3 > 0}
			side := func() int { return 1 + r.IntN(70) }
			style := overStyle(testBitmap(side(), side(), on(0), on(2)))
			style.Light, style.AlphaTwice, style.Clamp = on(1), on(3), on(4)
			if on(5) {
				style.Ramp = &fenced(f, make([]Ramp, 1))[0]
			}
			if on(6) {
				style.Softness = 0.2
			}
			if variant%5 == 0 {
				withoutSIMD(func() { f.drawAndResolve(r, style) })
			} else {
				f.drawAndResolve(r, style)
			}
		})
	}
}

func TestBloomGivesTheSameBitsAndStaysInside(t *testing.T) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	for trial := range 60 {
		f, count, side := fence{t, trial%2 == 0}, 1+trial*13%(TileWidth/4), 1<<(trial%5)
		bloom := func() (added, glaring []Block) {
			r := rand.New(rand.NewPCG(uint64(trial), 5))
			blocks, stretches, rows := make([]Block, count), make([]Stretch, count), make([]CellRow, 2)
			for i := range 8 * count {
				blocks[i/8].Set(i, RGBA{r.Float32(), r.Float32() - 0.5, 3 * r.Float32() * r.Float32(), 1})
			}
			for i := range 2 * len(rows[0].Cells) {
				rows[i%2].Cells[i/2], rows[i%2].Rises[i/2] = r.Float32()/9, r.Float32()/9
			}
			for i := range stretches {
				x := 4*i + side/2
				stretches[i] = NewStretch([4]int{x / side, (x + 1) / side, (x + 2) / side, (x + 3) / side}, [4]float32{0, 0.25, 0.5, r.Float32()})
			}
			blocks, rows = fenced(f, blocks), fenced(f, rows)
			AddStretched(blocks, fenced(f, stretches), &rows[0], &rows[1])
			glare := Glare{Threshold: 2 * r.Float32(), Most: 0.5}
			glare.Find(blocks)
			glaring = make([]Block, count)
			for i := range 8 * count {
				if light := glare.Light[i/8].At(i); glare.Lanes[i/8]>>(i%8)&1 != 0 {
					glaring[i/8].Set(i, RGBA{light.R, light.G, light.B, 1})
				}
			}
			return blocks, glaring
		}
		added, glaring := bloom()
		withoutSIMD(func() {
			if wantAdded, wantGlaring := bloom(); !slices.Equal(added, wantAdded) || !slices.Equal(glaring, wantGlaring) {
				t.Fatalf("trial %d: the kernels differ", trial)
			}
		})
	}
}
