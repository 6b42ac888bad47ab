package render

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/raster"
	"github.com/fxbake/fxbake/particles"
)

// emptyChunkBytes is about the memory of a chunk with few particles, until it is binned.
const emptyChunkBytes = 4 << 10

// sparse is the particles times tiles up to which a frame is binned as it is drawn. Binning makes the sizes
// of textures that are new, which then holds up no later frame; and so few particles take no memory to speak of.
const sparse = 1 << 14

// setUp fills the chunks of one instant of a job. The player is at it.
func (r *Renderer) setUp(j *job, instant int, list *strokeList, player *Player, t particles.Time) error {
	o := &r.options
	list.gather(player, r.lens(t), float32(o.Width), float32(o.Height))
	if err := r.fill(j, &j.instants[instant], list, r.grid); err != nil {
		return err
	}
	return r.setUpGroups(j, instant, list, player)
}

// fill lights a list, and sets up a chunk for each of its strokes, for a frame with some tiles.
func (r *Renderer) fill(j *job, into *[]*raster.Chunk, list *strokeList, grid raster.Grid) error {
	if err := list.lighting.apply(list.brushes); err != nil {
		return err
	}
	list.dim()
	list.projectCrowd(r.options.Threads)
	return r.fillChunks(j, into, list, grid)
}

func (r *Renderer) fillChunks(j *job, into *[]*raster.Chunk, list *strokeList, grid raster.Grid) error {
	o := &r.options
	const what = "the particles of one frame, with its motion blur,"
	if err := limit.Reserve(what, emptyChunkBytes*int64(len(list.strokes))); err != nil {
		return err
	}
	chunks := (*into)[:0]
	for range list.strokes {
		chunks = append(chunks, r.chunks.get())
	}
	*into = chunks
	threads, isSparse := r.setUpThreads(), list.rows() <= sparse/grid.Tiles()
	if isSparse {
		threads = 1
	}
	var refusal atomic.Pointer[error]
	parallel.For(threads, len(chunks), func(i int) {
		select {
		case <-j.cancel:
			refusal.Store(new(context.Canceled))
		default:
		}
		if refusal.Load() != nil {
			return
		}
		c := chunks[i]
		c.Reset(grid, list.strokes[i].end-list.strokes[i].from)
		c.Bound(o.memory() / 2)
		list.paint(i, sink{chunk: c})
		if !isSparse && !c.Full() {
			c.Bin()
		}
		err := limit.Reserve(what, c.Bytes()) // for the next, which is likely to be like it
		if j.bytes.Add(c.Bytes()) > o.memory()/2 || c.Full() {
			err = fmt.Errorf("%s are so many or so large that they are %w", what, limit.ErrMemory)
		}
		if err != nil {
			refusal.Store(new(err))
		}
	})
	if err := refusal.Load(); err != nil {
		return *err
	}
	if isSparse {
		j.unbinned = append(j.unbinned, chunks...)
	}
	return nil
}

// bin sorts into tiles the chunks of a job that are not yet, and reports whether its textures could be had.
func (r *Renderer) bin(j *job) error {
	parallel.For(r.options.Threads, len(j.unbinned), func(i int) { j.unbinned[i].Bin() })
	j.unbinned = j.unbinned[:0]
	return j.textures.Err()
}
