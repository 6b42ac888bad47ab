package sheet

import (
	"image"
	"io"
	"slices"

	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/encode"
)

// A picture is one layer of a frame, a sprite or a page, as bytes or as floats.
type picture interface {
	// blank returns a picture of the same kind, all of one pixel that is given from 0 to 1.
	blank(size image.Point, pixel [4]float32) picture
	// blit copies an area of a picture of the same kind to a place. image/draw would lose the colour of transparent pixels.
	blit(at image.Point, from picture, r image.Rectangle)
	bleed(r image.Rectangle, steps int)
	// extend gives the rest of an area the red, green and blue of the nearest pixel of a part of it.
	extend(part, whole image.Rectangle)
	equals(other picture) bool
	pixelBytes() int64
}

// pixels is an [image.NRGBA] or a [render.FloatImage] whose corner is at 0, 0.
type pixels[V uint8 | float32] struct {
	Pix    []V
	Stride int
	Rect   image.Rectangle
}

func pictureOf(frame *render.Frame, i int) picture {
	if i < len(frame.Floats) && frame.Floats[i] != nil {
		return (*pixels[float32])(frame.Floats[i])
	}
	return (*pixels[uint8])(frame.Images[i])
}

// floatsOf returns nil for a picture of bytes.
func floatsOf(p picture) *render.FloatImage {
	floats, _ := p.(*pixels[float32])
	return (*render.FloatImage)(floats)
}

// writePicture writes a PNG or an EXR file.
func writePicture(w io.Writer, p picture, depth render.Depth, mark string) error {
	switch depth {
	case render.DepthFloat:
		return encode.EXR(w, floatsOf(p), encode.EXROptions{Software: mark})
	case render.Depth16:
		return encode.PNG16(w, floatsOf(p), encode.PNGOptions{Software: mark})
	case render.Depth8:
	}
	bytes, isBytes := p.(*pixels[uint8])
	rounded := (*image.NRGBA)(bytes)
	if !isBytes {
		rounded = image.NewNRGBA(floatsOf(p).Rect)
		floatsOf(p).Quantize(rounded)
	}
	return encode.PNG(w, rounded, encode.PNGOptions{Software: mark})
}

func (p *pixels[V]) offset(x, y int) int { return y*p.Stride + 4*x }

// row returns the values of one line of an area.
func (p *pixels[V]) row(r image.Rectangle, y int) []V { return p.Pix[p.offset(r.Min.X, y):][:4*r.Dx()] }

func (p *pixels[V]) pixelBytes() int64 {
	if floatsOf(p) != nil {
		return 16
	}
	return 4
}

func (p *pixels[V]) blank(size image.Point, pixel [4]float32) picture {
	values := make([]V, 4)
	for i, v := range pixel {
		if floatsOf(p) == nil {
			v = float32(v*255) + 0.5
		}
		values[i] = V(v)
	}
	return &pixels[V]{slices.Repeat(values, size.X*size.Y), 4 * size.X, image.Rectangle{Max: size}}
}

func (p *pixels[V]) blit(at image.Point, from picture, r image.Rectangle) {
	source, _ := from.(*pixels[V])
	for y := range r.Dy() {
		copy(p.Pix[p.offset(at.X, at.Y+y):], source.row(r, r.Min.Y+y))
	}
}

func (p *pixels[V]) equals(other picture) bool {
	q, _ := other.(*pixels[V])
	return q != nil && p.Rect == q.Rect && slices.Equal(p.Pix, q.Pix)
}

func (p *pixels[V]) extend(part, whole image.Rectangle) {
	for y := whole.Min.Y; y < whole.Max.Y && !part.Empty(); y++ {
		for x := whole.Min.X; x < whole.Max.X; x++ {
			nearest := image.Pt(min(max(x, part.Min.X), part.Max.X-1), min(max(y, part.Min.Y), part.Max.Y-1))
			if nearest == image.Pt(x, y) {
				x = part.Max.X - 1
				continue
			}
			copy(p.Pix[p.offset(x, y):][:3], p.Pix[p.offset(nearest.X, nearest.Y):])
		}
	}
}

// bleed gives the transparent pixels of an area the colour of the nearest visible one, up to some
// steps away. Engines that filter straight alpha would otherwise mix black into every edge.
// Colours are copied, not mixed, so that a palette stays whole.
func (p *pixels[V]) bleed(r image.Rectangle, steps int) {
	// The marks have a border, which saves testing for the edges.
	stride := r.Dx() + 2
	open := make([]bool, stride*(r.Dy()+2))
	for y := range r.Dy() {
		pix := p.row(r, r.Min.Y+y)
		for x := range r.Dx() {
			open[(y+1)*stride+x+1] = pix[4*x+3] == 0
		}
	}
	type spot struct{ mark, pix int }
	neighbours := [4]spot{{-1, -4}, {1, 4}, {-stride, -p.Stride}, {stride, p.Stride}}
	var front, next []spot
	for y := range r.Dy() {
		at := spot{(y+1)*stride + 1, p.offset(r.Min.X, r.Min.Y+y)}
		for range r.Dx() {
			if m := at.mark; !open[m] && (open[m-1] || open[m+1] || open[m-stride] || open[m+stride]) {
				front = append(front, at)
			}
			at = spot{at.mark + 1, at.pix + 4}
		}
	}
	for range steps {
		for _, from := range front {
			for _, n := range neighbours {
				if to := (spot{from.mark + n.mark, from.pix + n.pix}); open[to.mark] {
					copy(p.Pix[to.pix:to.pix+3], p.Pix[from.pix:])
					open[to.mark], next = false, append(next, to)
				}
			}
		}
		front, next = next, front[:0]
	}
}
