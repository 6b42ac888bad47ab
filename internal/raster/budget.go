package raster

import (
	"sync"
	"sync/atomic"

	"github.com/fxbake/fxbake/internal/base/limit"
)

// A Budget pays for the levels that some paints make. Once it has refused one, the
// chunks of those paints lack it, and must not be drawn. A nil Budget refuses nothing.
type Budget struct {
	Most int64 // bytes

	spent   atomic.Int64
	refusal atomic.Pointer[error]
}

// Spent returns the bytes of the levels so far.
func (b *Budget) Spent() int64 { return b.spent.Load() }

// Err returns why a level was refused, or nil.
func (b *Budget) Err() error {
	if err := b.refusal.Load(); err != nil {
		return *err
	}
	return nil
}

// pay runs the making of a level, if there is room for what it keeps and for what it needs meanwhile.
func (b *Budget) pay(kept, meanwhile int64, build func()) {
	const what = "the textures, at the sizes that they are drawn,"
	var err error
	switch {
	case b == nil:
		build()
	case b.Err() != nil:
	case b.spent.Add(kept) > b.Most:
		err = limit.Short(what, b.Most)
	default:
		err = limit.Use(what, kept+meanwhile, build)
	}
	if err != nil {
		b.refusal.CompareAndSwap(nil, &err)
	}
}

// refusedLevel lets setting up go on to the end of a chunk, with no test for each primitive.
var refusedLevel = sync.OnceValue(func() *level {
	return newLevel(&Bitmap{Width: 1, Height: 1, Pix: make([]uint8, 4)}, inWords, true, false)
})
