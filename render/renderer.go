package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"sync"

	"github.com/fxbake/fxbake/internal/limit"
	"github.com/fxbake/fxbake/internal/parallel"
	"github.com/fxbake/fxbake/internal/raster"
	"github.com/fxbake/fxbake/particles"
)

// Options says how to render a scene.
type Options struct {
	Width, Height int // pixels
	Seed          uint64
	// View places the effect in the frame. The zero value surveys the scene and uses its framing.
	View View
	// Finishes are the images made of each frame. None means one zero Finish.
	Finishes []Finish
	// Show chooses the emitters to draw, by name. nil draws all.
	Show func(emitter string) bool
	// Interval is the time between frames, for motion blur. 0 means 1/30 s.
	Interval particles.Time
	// Segment is the part of a looping scene to play.
	Segment particles.Segment
	Resources
}

// A Frame is the picture of one instant.
type Frame struct {
	Index int // in the times that were asked for
	Time  particles.Time
	// Images has one image for each Finish. They hold the bytes of its Alpha form
	// unchanged, and are reused once the frame has been delivered.
	Images []*image.NRGBA
	Alive  int // particles
	Drawn  int // quads and triangles in view
}

// A Renderer draws one seed of a scene at one size.
type Renderer struct {
	scene   Scene
	options Options
	grid    raster.Grid
	outputs []raster.Output
	// onBackground draws each finish separately, over its own background.
	onBackground bool
	materials    [][]preparedMaterial
	bloom        *bloomPlan
	inFlight     int   // frames being drawn or delivered at once
	frameBytes   int64 // the memory of each

	chunks   freeList[raster.Chunk]
	canvases freeList[raster.Canvas]
}

// NewRenderer prepares to render. It plays the scene through first if the options
// have no View, or if the scene loops and has no Duration.
func NewRenderer(ctx context.Context, scene *Scene, o Options) (*Renderer, error) {
	if o.Width < 1 || o.Height < 1 {
		return nil, errors.New("render: a frame needs a width and a height")
	}
	if side := max(o.Width, o.Height); side > limit.FrameSide {
		return nil, limit.Exceeded("pixels on a frame's side", float64(side), limit.FrameSide)
	}
	if len(o.Finishes) == 0 {
		o.Finishes = []Finish{{}}
	}
	o.Threads = parallel.Threads(o.Threads)
	r := &Renderer{scene: *scene, options: o, grid: raster.NewGrid(o.Width, o.Height), onBackground: scene.NeedsBackground()}
	if o.View == (View{}) || (scene.Loop && scene.Duration == 0) {
		survey, err := scene.Survey(ctx, SurveyOptions{Seeds: []uint64{o.Seed}, Resources: o.Resources})
		if err != nil {
			return nil, err
		}
		r.scene.Duration, r.options.View = survey.Duration, cmp.Or(o.View, survey.Framing.View(o.Width, o.Height))
	}
	r.bloom = scene.Post.Bloom.plan(o.Width, o.Height)
	if err := r.budget(); err != nil {
		return nil, err
	}
	for _, f := range o.Finishes {
		r.outputs = append(r.outputs, f.output(o.Width, o.Height, scene.LinearBlend))
	}
	r.materials = r.scene.prepareMaterials(o.Threads)
	return r, nil
}

// budget decides how many frames are in flight. Small frames have too few tiles
// to keep the threads busy, so more of them are drawn side by side.
func (r *Renderer) budget() error {
	o := &r.options
	r.frameBytes = 4 * int64(o.Width) * int64(o.Height) * int64(len(o.Finishes))
	if r.bloom != nil {
		r.frameBytes += 16*int64(o.Width)*int64(o.Height) + 24*int64(r.bloom.width)*int64(r.bloom.height)
	}
	if r.frameBytes > o.memory() {
		return fmt.Errorf("a frame of %dx%d needs %d MB, which is %w of %d MB", o.Width, o.Height, r.frameBytes/1e6, limit.ErrMemory, o.memory()/1e6)
	}
	r.inFlight = min(o.Threads+1, 2+(4*o.Threads+r.grid.Tiles()-1)/r.grid.Tiles())
	if o.Threads == 1 {
		r.inFlight = 1
	}
	r.inFlight = int(max(1, min(int64(r.inFlight), o.memory()/4/r.frameBytes)))
	return nil
}

// A job is a frame on its way from the simulation to the caller.
type job struct {
	Frame
	instants [][]*raster.Chunk // one, or several for motion blur
	drawn    sync.WaitGroup
	// Only for bloom.
	tiles []raster.Canvas
	halo  halo
}

// crowded is the number of primitives past which a frame is drawn before the next is set up, to save memory.
const crowded = 1 << 19

// Render draws the scene at ascending times, and delivers the frames in order on
// the calling goroutine. Simulation, drawing and delivery overlap. It stops at
// the first error, or when the context is cancelled.
func (r *Renderer) Render(ctx context.Context, times []particles.Time, deliver func(*Frame) error) error {
	if r.scene.Post.PixelArt != nil {
		return Take{&r.scene, r.options, times}.Render(ctx, deliver)
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	player, err := r.scene.play(r.options.playback(ctx, r.options.Seed, int64(r.inFlight)*r.frameBytes), r.options.Segment)
	if err != nil {
		return err
	}
	idle, started := make(chan *job, r.inFlight), make(chan *job, r.inFlight)
	for range r.inFlight {
		idle <- new(job)
	}
	go func() {
		defer close(started)
		if err := r.start(ctx, player, times, idle, started); err != nil {
			stop(err)
		}
	}()
	for j := range started {
		j.drawn.Wait()
		if ctx.Err() == nil {
			if err := deliver(&j.Frame); err != nil {
				stop(err)
			}
		}
		idle <- j
	}
	return context.Cause(ctx)
}

// start simulates and sets up each frame, and starts drawing it.
func (r *Renderer) start(ctx context.Context, player *Player, times []particles.Time, idle <-chan *job, started chan<- *job) error {
	list := strokeList{materials: r.materials, show: r.options.Show}
	var (
		crowd    *job
		instants []particles.Time
	)
	for index, t := range times {
		if err := cmp.Or(ctx.Err(), player.Advance(t)); err != nil {
			return err
		}
		j := <-idle
		if crowd != nil {
			crowd.drawn.Wait()
		}
		j.Index, j.Time, j.Alive, j.Drawn = index, t, player.Alive(), 0
		instants = r.scene.Post.instants(instants[:0], t, r.options.Interval)
		j.instants = slices.Grow(j.instants[:0], len(instants))[:len(instants)]
		for i, at := range instants {
			if index+1 < len(times) {
				at = min(at, max(times[index+1], t))
			}
			if i > 0 {
				if err := r.advanceWithin(player, at, j); err != nil {
					return err
				}
			}
			j.instants[i] = r.setUp(j.instants[i][:0], &list, player, at)
			for _, c := range j.instants[i] {
				j.Drawn += c.Len()
			}
		}
		if crowd = nil; j.Drawn > crowded {
			crowd = j
		}
		j.drawn.Go(func() { r.draw(ctx, j) })
		started <- j
	}
	return nil
}

// advanceWithin moves to a later instant of a frame, unless the earlier ones have used up the memory.
func (r *Renderer) advanceWithin(player *Player, to particles.Time, j *job) error {
	const bytesPerQuad = 80
	if int64(j.Drawn)*bytesPerQuad > r.options.memory()/2 {
		return fmt.Errorf("motion blur of this many particles is %w: use fewer samples", limit.ErrMemory)
	}
	return player.Advance(to)
}

// setUp appends chunks that hold the player's particles.
func (r *Renderer) setUp(chunks []*raster.Chunk, list *strokeList, player *Player, t particles.Time) []*raster.Chunk {
	o := &r.options
	list.gather(player, r.scene.Camera.lens(o.View, t), float32(o.Width), float32(o.Height))
	first := len(chunks)
	for range list.strokes {
		chunks = append(chunks, r.chunks.get())
	}
	// Even a few particles are worth threads, as the first to need a size of a texture makes it.
	parallel.For(o.Threads, len(list.strokes), func(i int) {
		chunk := chunks[first+i]
		chunk.Reset(r.grid, list.strokes[i].end-list.strokes[i].from)
		list.paint(i, sink{chunk: chunk})
		chunk.Bin()
	})
	return chunks
}
