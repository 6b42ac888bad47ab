package render

import (
	"context"
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
	"github.com/fxbake/fxbake/particles"
)

// Gas does not look as its particles move. A flame stands still while they stream through it, being born, heated and
// hidden on the way. So where frames are far apart, its vectors are fitted to the true frame half way to the next.

const (
	// witnessInterval is the time between frames from which the fit is worth its three further drawings.
	witnessInterval = particles.Second / 20
	witnessSide     = 128 // the most pixels that those have
)

// A witness draws small frames of colour: at a frame's time, half way to the next, and at that.
type witness struct {
	renderer *Renderer
	list     strokeList
	job      job
}

// needsWitness reports whether a frame shows a lit crowd, and is far from the next.
func (r *Renderer) needsWitness(j *job, player *Player) bool {
	lit := 0
	for layer, l := range player.layers {
		for _, b := range player.Batches(layer) {
			if l.Materials[b.Material].Lit != nil {
				lit += b.Len()
			}
		}
	}
	return lit >= crowdLength && r.options.Interval >= witnessInterval && len(j.instants) == 1
}

func newWitness(ctx context.Context, r *Renderer) (*witness, error) {
	l, o, scene := r.lab, r.options, r.scene
	scale := min(witnessSide/float64(max(l.size.X, l.size.Y)), 1)
	o.Width, o.Height = max(int(math.Round(float64(l.size.X)*scale)), 1), max(int(math.Round(float64(l.size.Y)*scale)), 1)
	scale /= float64(l.times)
	v := o.View
	o.View = View{v.Scale * scale, (v.OriginX - float64(l.apron.X)) * scale, (v.OriginY - float64(l.apron.Y)) * scale, v.Distance}
	o.Finishes, o.Supersample = []Finish{{Alpha: AlphaPremultiplied}}, 0
	renderer, err := NewRenderer(ctx, &scene, o)
	if err != nil {
		return nil, err
	}
	w := &witness{renderer: renderer, list: strokeList{lighting: scene.newLighting(o.Threads), show: o.Show}}
	w.job.instants = make([][]*raster.Chunk, 1)
	return w, renderer.equip(&w.job)
}

// see draws the instant that a player is at.
func (w *witness) see(ctx context.Context, into *plate, player *Player, t particles.Time) error {
	w.job.bytes.Store(0)
	if err := w.renderer.setUp(&w.job, 0, &w.list, player, t); err != nil {
		return err
	}
	if err := w.renderer.draw(ctx, &w.job); err != nil {
		return err
	}
	picture := w.job.Images[0]
	into.reset(picture.Rect.Size())
	for i := range into.pix {
		p := picture.Pix[4*i:][:4]
		into.pix[i] = raster.RGBA{R: float32(p[0]), G: float32(p[1]), B: float32(p[2]), A: float32(p[3])}.Times(1.0 / 255)
	}
	return nil
}

// A motionFit is a witness's three frames, and the vectors that should blend the first and the last into the second.
type motionFit struct {
	frames *[3]plate
	way    plate // x and y in pixels, y down
}

// fitMotion corrects a settled plate of motion, as far as its blue says that it is of lit particles.
func fitMotion(motion *plate, frames *[3]plate) {
	f, size := motionFit{frames: frames}, frames[0].size
	f.way = blurred(plateOf(size, func(x, y int) raster.RGBA {
		c := motion.at(x, y, size)
		return raster.RGBA{R: c.R * float32(size.X), G: -c.G * float32(size.Y)}
	}), 3)
	started := f.way // these are where their particles start, and are needed half way
	f.way = plateOf(size, func(x, y int) raster.RGBA { return started.along(x, y, started.row(y)[x], -0.5) })
	f.shorten()
	for range 4 {
		f.nudge()
	}
	for i, c := range motion.pix {
		way := f.way.at(i%motion.size.X, i/motion.size.X, motion.size)
		motion.pix[i].R = displacement(fmath.Lerp(c.R, way.R/float32(size.X), c.B))
		motion.pix[i].G = displacement(fmath.Lerp(c.G, -way.G/float32(size.Y), c.B))
	}
}

// miss returns how a pixel's blend along a vector differs from the truth.
func (f *motionFit) miss(x, y int, way raster.RGBA) raster.RGBA {
	blend := mixed(f.frames[0].along(x, y, way, -0.5), f.frames[2].along(x, y, way, 0.5), 0.5)
	return blend.Plus(f.frames[1].row(y)[x], -1)
}

// shorten gives each vector the length that blends best round it.
func (f *motionFit) shorten() {
	const bias = 1e-3 // towards the particles' own, where nothing tells
	// Red is the best share so far, and green its cost.
	best := plateOf(f.way.size, func(_, _ int) raster.RGBA { return raster.RGBA{G: farthest} })
	for _, share := range []float32{0, 0.2, 0.4, 0.6, 0.8, 1, 1.2} {
		costs := blurred(plateOf(f.way.size, func(x, y int) raster.RGBA {
			c := f.miss(x, y, f.way.row(y)[x].Times(share))
			return raster.RGBA{R: fmath.Abs(c.R) + fmath.Abs(c.G) + fmath.Abs(c.B) + fmath.Abs(c.A)}
		}), 4)
		for i, c := range costs.pix {
			if cost := fmath.MulAdd(fmath.Abs(share-1), bias, c.R); cost < best.pix[i].G {
				best.pix[i] = raster.RGBA{R: share, G: cost}
			}
		}
	}
	for i, c := range blurred(best, 3).pix {
		f.way.pix[i] = f.way.pix[i].Times(c.R)
	}
}

// nudge takes one damped step of least squares, in a window round each pixel.
func (f *motionFit) nudge() {
	const damping, window = 1e-3, 5
	size := f.way.size
	// A longer vector changes the blend by the slope of this.
	pull := plateOf(size, func(x, y int) raster.RGBA {
		way := f.way.row(y)[x]
		return f.frames[2].along(x, y, way, 0.5).Plus(f.frames[0].along(x, y, way, -0.5), -1).Times(0.25)
	})
	slopes := func(x, y int) (across, down raster.RGBA) {
		change := func(way raster.RGBA) raster.RGBA {
			return pull.along(x, y, way, 1).Plus(pull.along(x, y, way, -1), -1).Times(0.5)
		}
		return change(raster.RGBA{R: 1}), change(raster.RGBA{G: 1})
	}
	dot := func(a, b raster.RGBA) float32 { return fmath.Dot2(a.R, b.R, a.G, b.G) + fmath.Dot2(a.B, b.B, a.A, b.A) }
	var squares, misses plate
	squares.reset(size)
	misses.reset(size)
	for i, way := range f.way.pix {
		across, down := slopes(i%size.X, i/size.X)
		miss := f.miss(i%size.X, i/size.X, way)
		squares.pix[i] = raster.RGBA{R: dot(across, across), G: dot(across, down), B: dot(down, down)}
		misses.pix[i] = raster.RGBA{R: dot(across, miss), G: dot(down, miss)}
	}
	misses = blurred(misses, window)
	for i, s := range blurred(squares, window).pix {
		xx, xy, yy, m := s.R+damping, s.G, s.B+damping, misses.pix[i]
		determinant := fmath.Dot2(xx, yy, -xy, xy)
		f.way.pix[i].R -= fmath.Dot2(yy, m.R, -xy, m.G) / determinant
		f.way.pix[i].G -= fmath.Dot2(xx, m.G, -xy, m.R) / determinant
	}
}
