package render

import (
	"context"
	"image"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/raster"
)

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
			r.drawFrame(ctx, j, &r.outputs[i], r.resolver(j, i, i+1))
		}
	default:
		r.drawFrame(ctx, j, &r.outputs[0], r.resolver(j, 0, len(r.outputs)))
	}
	for _, chunks := range j.instants {
		for _, c := range chunks {
			j.Drawn += c.Len()
		}
		r.chunks.put(chunks...)
	}
	return nil
}

// A finisher takes a tile that has been drawn. The canvas has a part of it, which may be empty, and the rest is clear.
type finisher func(canvas *raster.Canvas, tile image.Rectangle)

// resolver returns what finishes a tile for the outputs [from, end).
func (r *Renderer) resolver(j *job, from, end int) finisher {
	return func(canvas *raster.Canvas, tile image.Rectangle) {
		r.scene.Post.Tonemap.apply(canvas, r.scene.LinearBlend)
		for i := from; i < end; i++ {
			canvas.Resolve(j.Images[i], &r.outputs[i])
			r.blanks[i].fill(j.Images[i], tile, canvas.Rect)
		}
	}
}

// drawFrame draws the frame once, on an output's background if a blend needs that. Each tile
// is finished while it is in the cache, unless bloom needs the whole frame first.
func (r *Renderer) drawFrame(ctx context.Context, j *job, output *raster.Output, finish finisher) {
	threads, tiles := r.options.Threads, r.grid.Tiles()
	if r.bloom == nil {
		parallel.For(threads, tiles, func(tile int) {
			canvas := r.canvases.get()
			r.exposeTile(ctx, canvas, j, tile, output)
			finish(canvas, r.grid.Tile(tile))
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
		canvas, whole := &j.tiles[tile], r.grid.Tile(tile)
		if lit := raster.WholeBlocks(r.bloom.box(&j.halo, whole), whole); !lit.In(canvas.Rect) {
			wider := r.canvases.get()
			defer r.canvases.put(wider)
			wider.Reset(lit.Union(canvas.Rect))
			wider.Paste(canvas)
			canvas = wider
		}
		r.bloom.add(&j.halo, canvas)
		finish(canvas, whole)
	})
}

// partInUse returns the part of a tile that is not simply blank. In most frames that is under half.
func (r *Renderer) partInUse(j *job, tile int) image.Rectangle {
	whole := r.grid.Tile(tile)
	if slices.ContainsFunc(r.outputs, func(o raster.Output) bool { return o.Backdrop != nil }) {
		return whole
	}
	var box image.Rectangle
	for instant, chunks := range j.instants {
		for _, chunk := range chunks {
			box = box.Union(chunk.Box(tile))
			if whole.In(box) {
				return whole
			}
		}
		for _, g := range j.groups[instant] {
			if g.shows {
				box = box.Union(g.picture.Rect.Intersect(whole))
			}
		}
	}
	return raster.WholeBlocks(box, whole)
}

// exposeTile leaves on the canvas the mean of the frame's instants, at the scene's exposure.
func (r *Renderer) exposeTile(ctx context.Context, canvas *raster.Canvas, j *job, tile int, output *raster.Output) {
	canvas.Reset(r.partInUse(j, tile))
	r.drawTile(ctx, canvas, j, 0, tile, output)
	if len(j.instants) > 1 {
		later := r.canvases.get()
		for i := range j.instants[1:] {
			later.Reset(canvas.Rect)
			r.drawTile(ctx, later, j, i+1, tile, output)
			canvas.MixIn(later, 1/float32(i+2))
		}
		r.canvases.put(later)
	}
	r.scene.Post.expose(canvas, r.scene.LinearBlend)
}

// drawTile leaves the effect alone on a clear canvas, as light and coverage.
func (r *Renderer) drawTile(ctx context.Context, canvas *raster.Canvas, j *job, instant, tile int, output *raster.Output) {
	if r.onBackground {
		addBackground(canvas, output, 1)
		canvas.Background = func(sign float32) { addBackground(canvas, output, sign) }
	}
	chunks, groups := j.instants[instant], j.groups[instant]
	for i, chunk := range chunks {
		r.drawGroups(canvas, groups, i)
		chunks[min(i+1, len(chunks)-1)].Expect(canvas, tile)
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
