package render

import (
	"fmt"
	"image"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/raster"
)

func (o *Options) pixels() int64 { return int64(o.Width) * int64(o.Height) }

// imageSize returns that of the images. The options have that of the frame that is drawn, which may be larger.
func (r *Renderer) imageSize() image.Point {
	if r.lab != nil {
		return r.lab.size
	}
	return image.Pt(r.options.Width, r.options.Height)
}

// budget decides how many frames are in flight. Small frames have too few tiles
// to keep the threads busy, so more of them are drawn side by side.
func (r *Renderer) budget() error {
	o := &r.options
	size := r.imageSize()
	r.frameBytes = 4 * int64(size.X) * int64(size.Y) * int64(len(o.Finishes))
	r.frameBytes += r.groupBytes() + r.lab.bytes()
	if r.bloom != nil {
		r.frameBytes += 16*o.pixels() + r.bloom.bytes()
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

// setUpThreads returns how many chunks may be filled at once. What one takes is known only
// afterwards, so those in hand must be a small part of the memory even if every quad covers the frame.
func (r *Renderer) setUpThreads() int {
	largest := strokeLength * (4*int64(r.grid.Tiles()) + 512)
	return int(max(1, min(int64(r.options.Threads), r.options.memory()/8/largest)))
}

// equip gives a new job the memory for its pixels.
func (r *Renderer) equip(j *job) error {
	o := &r.options
	if j.Images != nil {
		return nil
	}
	if err := limit.Reserve(fmt.Sprintf("a frame of %dx%d", o.Width, o.Height), r.frameBytes); err != nil {
		return err
	}
	for range r.outputs {
		j.Images = append(j.Images, image.NewNRGBA(image.Rectangle{Max: r.imageSize()}))
	}
	if r.bloom != nil {
		r.bloom.reset(&j.halo)
		j.tiles = make([]raster.Canvas, r.grid.Tiles())
		for tile := range j.tiles {
			j.tiles[tile].Reset(r.grid.Tile(tile))
		}
	}
	return nil
}

// A stock is a scene's materials, with the sizes of their textures that frames have needed so far.
// Sizes are not freed singly: when many have piled up, a new stock takes over.
type stock struct {
	materials [][]preparedMaterial
	budget    *raster.Budget
	frames    int
	working   int64 // the bytes that the first frames needed
}

func (r *Renderer) newStock() *stock {
	budget := &raster.Budget{Most: r.options.memory()}
	return &stock{materials: r.scene.prepareMaterials(r.options.Threads, budget), budget: budget}
}

// restock returns the stock for the next frame. It waits until the sizes have doubled, so
// that making them again never costs more than making them did.
func (r *Renderer) restock(s *stock, inFlight int) *stock {
	s.frames++
	if s.frames <= inFlight+1 {
		s.working = s.budget.Spent()
	}
	if s.budget.Spent() <= max(2*s.working, s.budget.Most/3) {
		return s
	}
	r.letGo()
	return r.newStock()
}

// letGo drops all that is kept only to save time.
func (r *Renderer) letGo() {
	limit.DropCaches()
	r.chunks.drop()
}
