package output

import (
	"cmp"
	"fmt"
	"image"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// stillPixelBytes returns the memory for a pixel of a frame that is kept, and of its file.
func stillPixelBytes(depth render.Depth) int64 {
	if depth == render.Depth8 {
		return 6
	}
	return 24
}

func pixels(size image.Point) int64 { return int64(size.X) * int64(size.Y) }

// reserveEncoders asks for the memory that some targets need together, each working on one frame at a time.
// Call it at the first frame, when the frames' source holds its own.
func reserveEncoders(targets []Target, size image.Point, s *bake.Settings) error {
	var pixelBytes int64
	for _, t := range targets {
		switch t.Kind {
		case Animation:
			pixelBytes += t.format.pixelBytes
		case Still, Sequence:
			pixelBytes += stillPixelBytes(s.DepthOf(t.String()))
		case Raw:
		}
	}
	return limit.Reserve(fmt.Sprintf("encoding frames of %dx%d", size.X, size.Y), pixelBytes*pixels(size))
}

// threadsFor returns how many threads each of the writer's encoders may use, if a frame takes some bytes to encode.
func (w *Writer) threadsFor(frameBytes int64, r render.Resources) int {
	// A thread may have two frames in hand. They are not reserved, so they get a small part of what is free.
	const mostQueued = 256 << 20 // by an animation, whatever its threads
	share := limit.Free(cmp.Or(r.MaxMemory, limit.DefaultMemory)) / int64(len(w.Targets))
	if share < 4*mostQueued {
		share /= 4
	}
	return int(max(1, min(int64(parallel.Threads(r.Threads)), share/(2*frameBytes))))
}
