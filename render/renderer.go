package render

import (
	"cmp"
	"context"
	"errors"
	"image"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/parallel"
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
	// Supersample draws this many times as wide and as high, and filters down. 0 means 1.
	Supersample int

	hardEdges bool // of groups, for pixel art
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
	// Floats has an image for each Finish whose Depth asks for one, and nil for the others. It is reused too.
	Floats []*FloatImage
}

// A Renderer draws one seed of a scene at one size.
type Renderer struct {
	scene   Scene
	options Options
	grid    raster.Grid
	outputs []raster.Output
	blanks  []blankRow // beside outputs
	// onBackground draws each finish separately, over its own background.
	onBackground bool
	bloom        *bloomPlan
	groups       []groupPlan
	lab          *lab  // nil if tiles go straight to bytes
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
	r := &Renderer{scene: *scene, options: o, onBackground: scene.NeedsBackground()}
	if o.View == (View{}) || (scene.Loop && scene.Duration == 0) {
		survey, err := scene.Survey(ctx, SurveyOptions{Seeds: []uint64{o.Seed}, Resources: o.Resources})
		if err != nil {
			return nil, err
		}
		r.scene.Duration, r.options.View = survey.Duration, cmp.Or(o.View, survey.Framing.View(o.Width, o.Height))
	}
	if err := r.planLab(); err != nil {
		return nil, err
	}
	r.grid = raster.NewGrid(r.options.Width, r.options.Height)
	r.bloom = r.scene.Post.Bloom.plan(r.options.Width, r.options.Height)
	if err := r.planGroups(); err != nil {
		return nil, err
	}
	if err := r.budget(); err != nil {
		return nil, err
	}
	for _, f := range o.Finishes {
		if err := o.reserveBackdrop(f.Background); err != nil {
			return nil, err
		}
		output := r.lab.adopt(f.output(o.Width, o.Height, scene.LinearBlend))
		r.outputs, r.blanks = append(r.outputs, output), append(r.blanks, newBlankRow(output))
	}
	return r, nil
}

// A job is a frame on its way from the simulation to the caller.
type job struct {
	Frame
	instants [][]*raster.Chunk // one, or several for motion blur
	drawn    sync.WaitGroup
	bytes    atomic.Int64 // of the chunks
	unbinned []*raster.Chunk
	cancel   <-chan struct{}
	// Only for bloom.
	tiles []raster.Canvas
	halo  halo
	groupMemory
	labMemory
	textures  *raster.Budget
	following particles.Time // the time of the next frame, or Forever
}

// crowded is the bytes of chunks past which a frame is drawn before the next is set up, to save memory.
const crowded = 32 << 20

// Render draws the scene at ascending times, and delivers the frames in order on
// the calling goroutine. Simulation, drawing and delivery overlap. It stops at
// the first error, or when the context is cancelled.
func (r *Renderer) Render(ctx context.Context, times []particles.Time, deliver func(*Frame) error) error {
	if r.scene.Post.PixelArt != nil {
		return Take{&r.scene, r.options, times}.Render(ctx, deliver)
	}
	a := attempt{times: times, deliver: deliver, inFlight: r.inFlight}
	for again := false; ; again = true {
		first := a.next
		err := r.try(ctx, &a)
		if !errors.Is(err, limit.ErrMemory) || a.undelivered || (again && a.next == first) {
			return err
		}
		// The frame may yet fit by itself, without the textures' sizes that earlier ones needed.
		r.letGo()
		a.inFlight = 1
	}
}

// An attempt is how far a call of Render has come.
type attempt struct {
	times       []particles.Time
	deliver     func(*Frame) error
	inFlight    int
	next        int  // the first frame that is not delivered
	undelivered bool // because the caller refused it
}

// try renders the frames that are left.
func (r *Renderer) try(ctx context.Context, a *attempt) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	idle, started := make(chan *job, a.inFlight), make(chan *job, a.inFlight)
	for range a.inFlight {
		idle <- &job{cancel: ctx.Done()}
	}
	go func(a attempt) {
		defer close(started)
		if err := r.start(ctx, stop, a, idle, started); err != nil {
			stop(err)
		}
	}(*a)
	var refusal error
	for j := range started {
		j.drawn.Wait()
		if ctx.Err() == nil {
			refusal = a.deliver(&j.Frame)
			if refusal != nil {
				stop(refusal)
			}
			a.next++
		}
		idle <- j
	}
	a.undelivered = refusal != nil
	return cmp.Or(refusal, context.Cause(ctx))
}

// start simulates and sets up each frame, and starts drawing it.
func (r *Renderer) start(ctx context.Context, stop context.CancelCauseFunc, a attempt, idle <-chan *job, started chan<- *job) error {
	o, times := &r.options, a.times
	player, err := r.scene.play(o.playback(ctx, o.Seed, int64(a.inFlight)*r.frameBytes), o.Segment)
	if err != nil {
		return err
	}
	var (
		list     = strokeList{lighting: r.scene.newLighting(o.Threads), show: o.Show}
		stock    = r.newStock()
		crowd    *job
		instants []particles.Time
		setUp    = r.setUp
	)
	if r.lab != nil {
		setUp = (&plater{Renderer: r, ctx: ctx}).setUp
	}
	for index := a.next; index < len(times); index++ {
		t := times[index]
		if err := cmp.Or(ctx.Err(), player.Advance(t)); err != nil {
			return err
		}
		j := <-idle
		if err := r.equip(j); err != nil {
			return err
		}
		stock = r.restock(stock, a.inFlight)
		list.materials = stock.materials
		if crowd != nil {
			crowd.drawn.Wait()
		}
		j.Index, j.Time, j.Alive, j.Drawn = index, t, player.Alive(), 0
		j.textures, j.following = stock.budget, particles.Forever
		if index+1 < len(times) {
			j.following = max(times[index+1], t)
		}
		j.bytes.Store(0)
		instants = r.scene.Post.instants(instants[:0], t, r.options.Interval)
		j.instants = slices.Grow(j.instants[:0], len(instants))[:len(instants)]
		for i, at := range instants {
			at = min(at, j.following)
			if i > 0 {
				if err := player.Advance(at); err != nil {
					return err
				}
			}
			if err := setUp(j, i, &list, player, at); err != nil {
				return err
			}
		}
		crowd = nil
		if j.bytes.Load() > min(crowded, o.memory()/int64(4*a.inFlight)) {
			crowd = j
		}
		j.drawn.Go(func() {
			if err := r.draw(ctx, j); err != nil {
				stop(err)
			}
		})
		started <- j
	}
	return nil
}
