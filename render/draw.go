package render

import (
	"context"
	"image"
	"sync"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/raster"
)

// bin sorts into tiles the chunks of a job that are not yet, and reports whether its textures could be had.
func (r *Renderer) bin(j *job) error {
	parallel.For(r.options.Threads, len(j.unbinned), func(i int) { j.unbinned[i].Bin() })
	j.unbinned = j.unbinned[:0]
	return j.textures.Err()
}

// draw turns a job's chunks into its images.
func (r *Renderer) draw(ctx context.Context, j *job) error {
	if err := r.bin(j); err != nil {
		return err
	}
	r.shadeGroups(ctx, j)
	switch {
	case r.lab != nil:
		r.develop(ctx, j)
	case r.onBackground:
		for i := range r.outputs {
			r.drawFrame(ctx, j, &r.outputs[i], r.resolver(r.outputs[i:i+1], j.Images[i:i+1]))
		}
	default:
		r.drawFrame(ctx, j, &r.outputs[0], r.resolver(r.outputs, j.Images))
	}
	for _, chunks := range j.instants {
		for _, c := range chunks {
			j.Drawn += c.Len()
		}
		r.chunks.put(chunks...)
	}
	return nil
}

// resolver returns what finishes a tile for some outputs.
func (r *Renderer) resolver(outputs []raster.Output, images []*image.NRGBA) func(*raster.Canvas) {
	return func(canvas *raster.Canvas) {
		r.scene.Post.Tonemap.apply(canvas, r.scene.LinearBlend)
		for i := range outputs {
			canvas.Resolve(images[i], &outputs[i])
		}
	}
}

// drawFrame draws the frame once, on an output's background if a blend needs that. Each tile
// is finished while it is in the cache, unless bloom needs the whole frame first.
func (r *Renderer) drawFrame(ctx context.Context, j *job, output *raster.Output, finish func(*raster.Canvas)) {
	threads, tiles := r.options.Threads, r.grid.Tiles()
	if r.bloom == nil {
		parallel.For(threads, tiles, func(tile int) {
			canvas := r.canvases.get()
			r.exposeTile(ctx, canvas, j, tile, output)
			finish(canvas)
			r.canvases.put(canvas)
		})
		return
	}
	r.bloom.reset(&j.halo)
	parallel.For(threads, tiles, func(tile int) {
		r.exposeTile(ctx, &j.tiles[tile], j, tile, output)
		r.bloom.gather(&j.halo, &j.tiles[tile])
	})
	r.bloom.blur(&j.halo, threads)
	parallel.For(threads, tiles, func(tile int) {
		r.bloom.add(&j.halo, &j.tiles[tile])
		finish(&j.tiles[tile])
	})
}

// exposeTile leaves on the canvas the mean of the frame's instants, at the scene's exposure.
func (r *Renderer) exposeTile(ctx context.Context, canvas *raster.Canvas, j *job, tile int, output *raster.Output) {
	r.drawTile(ctx, canvas, j, 0, tile, output)
	if len(j.instants) > 1 {
		later := r.canvases.get()
		for i := range j.instants[1:] {
			r.drawTile(ctx, later, j, i+1, tile, output)
			canvas.MixIn(later, 1/float32(i+2))
		}
		r.canvases.put(later)
	}
	r.scene.Post.expose(canvas, r.scene.LinearBlend)
}

// drawTile leaves the effect alone on the canvas, as light and coverage.
func (r *Renderer) drawTile(ctx context.Context, canvas *raster.Canvas, j *job, instant, tile int, output *raster.Output) {
	canvas.Reset(r.grid.Tile(tile))
	if r.onBackground {
		addBackground(canvas, output, 1)
		canvas.Background = func(sign float32) { addBackground(canvas, output, sign) }
	}
	chunks, groups := j.instants[instant], j.groups[instant]
	for i, chunk := range chunks {
		r.drawGroups(canvas, groups, i)
		if chunk.Touches(tile) && ctx.Err() == nil {
			chunk.Draw(canvas, tile)
		}
	}
	r.drawGroups(canvas, groups, len(chunks))
	if r.onBackground {
		addBackground(canvas, output, -1)
	}
}

// addBackground adds or takes away the light of the background that shows through the canvas.
func addBackground(canvas *raster.Canvas, output *raster.Output, sign float32) {
	if output.Backdrop == nil {
		canvas.AddBehind(output.Behind, sign)
		return
	}
	canvas.Update(func(x, y int, c raster.RGBA) raster.RGBA {
		behind, share := output.Backdrop(x, y), float32(sign*(1-c.A))
		return raster.RGBA{R: fmath.MulAdd(behind.R, share, c.R), G: fmath.MulAdd(behind.G, share, c.G), B: fmath.MulAdd(behind.B, share, c.B), A: c.A}
	})
}

// A freeList keeps buffers for reuse. Unlike a sync.Pool it never drops them, so steady frames allocate nothing.
type freeList[T any] struct {
	guard sync.Mutex
	free  []*T
}

func (l *freeList[T]) get() *T {
	l.guard.Lock()
	defer l.guard.Unlock()
	n := len(l.free)
	if n == 0 {
		return new(T)
	}
	item := l.free[n-1]
	l.free = l.free[:n-1]
	return item
}

func (l *freeList[T]) drop() {
	l.guard.Lock()
	defer l.guard.Unlock()
	l.free = nil
}

func (l *freeList[T]) put(items ...*T) {
	l.guard.Lock()
	defer l.guard.Unlock()
	l.free = append(l.free, items...)
}
