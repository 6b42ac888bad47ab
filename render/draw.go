package render

import (
	"context"
	"image"
	"sync"

	"github.com/fxbake/fxbake/internal/fmath"
	"github.com/fxbake/fxbake/internal/parallel"
	"github.com/fxbake/fxbake/internal/raster"
)

// draw turns a job's chunks into its images, a tile at a time.
func (r *Renderer) draw(ctx context.Context, j *job) {
	o := &r.options
	for len(j.Images) < len(r.outputs) {
		j.Images = append(j.Images, image.NewNRGBA(image.Rect(0, 0, o.Width, o.Height)))
	}
	parallel.For(o.Threads, r.grid.Tiles(), func(tile int) {
		canvas := r.canvases.get()
		for i := range r.outputs {
			if i == 0 || r.onBackground {
				r.drawTile(ctx, canvas, j.chunks, tile, &r.outputs[i])
			}
			canvas.Resolve(j.Images[i], &r.outputs[i])
		}
		r.canvases.put(canvas)
	})
	r.chunks.put(j.chunks...)
}

// drawTile leaves the effect alone on the canvas, as light and coverage.
func (r *Renderer) drawTile(ctx context.Context, canvas *raster.Canvas, chunks []*raster.Chunk, tile int, output *raster.Output) {
	canvas.Reset(r.grid.Tile(tile))
	if r.onBackground {
		addBackground(canvas, output, 1)
	}
	for _, chunk := range chunks {
		if chunk.Touches(tile) && ctx.Err() == nil {
			chunk.Draw(canvas, tile)
		}
	}
	if r.onBackground {
		addBackground(canvas, output, -1)
	}
}

// addBackground adds or takes away the light of the background that shows through the canvas.
func addBackground(canvas *raster.Canvas, output *raster.Output, sign float32) {
	canvas.Update(func(x, y int, c raster.RGBA) raster.RGBA {
		behind, share := output.Behind, float32(sign*(1-c.A))
		if output.Backdrop != nil {
			behind = output.Backdrop(x, y)
		}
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

func (l *freeList[T]) put(items ...*T) {
	l.guard.Lock()
	defer l.guard.Unlock()
	l.free = append(l.free, items...)
}
