package render

import (
	"image"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
)

// A direction has x right, y up and z at the viewer.
type direction [3]float32

var atViewer = direction{2: 1}

func (d direction) plus(e direction, times float32) direction {
	return direction{fmath.MulAdd(e[0], times, d[0]), fmath.MulAdd(e[1], times, d[1]), fmath.MulAdd(e[2], times, d[2])}
}

func (d direction) length() float32 {
	return fmath.Sqrt(fmath.Dot2(d[0], d[0], d[1], d[1]) + float32(d[2]*d[2]))
}

// unit returns atViewer for a direction that has no length.
func (d direction) unit() direction {
	length := d.length()
	if !(length > 1e-12) {
		return atViewer
	}
	return direction{d[0] / length, d[1] / length, d[2] / length}
}

// A relief is the normals of a flat shape that has been blown up like a balloon, so that a disc is a sphere.
type relief struct{ plate }

// normal returns that at some fractions of the shape's picture, from its top left.
func (r *relief) normal(u, v float32) direction {
	c := r.sample(fmath.MulAdd(u, float32(r.size.X), -0.5), fmath.MulAdd(v, float32(r.size.Y), -0.5))
	return direction{c.R, c.G, c.B}
}

// newRelief blows up a shape. inside has the share of each cell that is in it, and bumps, if not nil, a further height in cells.
//
// The square of the height has a constant Laplacian, and is 0 at the outline.
func newRelief(size image.Point, inside, bumps []float32) *relief {
	stride, sweeps := size.X+2, max(size.X, size.Y)
	squares := make([]float32, stride*(size.Y+2))
	overshoot := 2 / (1 + 4/float32(sweeps+4)) // at which relaxation settles in about as many sweeps as there are cells across
	for range sweeps {
		for y := range size.Y {
			at := (y+1)*stride + 1
			for x, share := range inside[y*size.X:][:size.X] {
				if i := at + x; share > 0 {
					wanted := float32((squares[i-1] + squares[i+1] + squares[i-stride] + squares[i+stride] + 4) * (share / 4))
					squares[i] = fmath.Lerp(squares[i], wanted, overshoot)
				}
			}
		}
	}
	r := new(relief)
	r.reset(size)
	for n, share := range inside {
		if !(share > 0) {
			continue
		}
		x, y := n%size.X, n/size.X
		i := (y+1)*stride + x + 1
		normal := direction{squares[i-1] - squares[i+1], squares[i+stride] - squares[i-stride], 4 * fmath.Sqrt(max(squares[i], 0))}.unit()
		if bumps != nil && min(x, y) > 0 && x < size.X-1 && y < size.Y-1 {
			normal = normal.plus(direction{bumps[n-1] - bumps[n+1], bumps[n+size.X] - bumps[n-size.X]}, normal[2]/2).unit()
		}
		r.pix[n] = raster.RGBA{R: normal[0], G: normal[1], B: normal[2], A: 1}.Times(share)
	}
	r.spread(0.5, raster.RGBA{B: 1})
	return r
}

// outlineShare is the share of a shape's greatest strength from which a pixel is wholly inside it.
const outlineShare = 0.1

// relief returns the shape of a frame. Its colours play no part, so no light that is painted in them does.
// A built-in texture has its lumps in its order of erosion.
func (t *Texture) relief(frame int) *relief {
	const side, bumpHeight = 48, 5.0 // cells
	picture := t.pictures[frame]
	size := image.Pt(min(picture.Width, side), min(picture.Height, side))
	bitmap := picture.Draw(size.X, size.Y).Resized(size.X, size.Y)
	// An opaque texture is light on black, whose shape is its brightness.
	channels := [2]int{3, 4}
	if !slices.ContainsFunc(slices.Collect(slices.Chunk(bitmap.Pix, 4)), func(p []uint8) bool { return p[3] < 255 }) {
		channels = [2]int{0, 3}
	}
	var inside, bumps []float32
	for p := range slices.Chunk(bitmap.Pix, 4) {
		inside = append(inside, float32(slices.Max(p[channels[0]:channels[1]])))
	}
	whole := max(slices.Max(inside)*outlineShare, 1)
	for i, strength := range inside {
		inside[i] = min(strength/whole, 1)
	}
	for _, order := range bitmap.Field {
		bumps = append(bumps, float32(order)*(bumpHeight/255))
	}
	return newRelief(size, inside, bumps)
}

// reliefOf returns the shape of a plate's alpha.
func reliefOf(p *plate) *relief {
	const mostCells = 160
	cell := (max(p.size.X, p.size.Y) + mostCells - 1) / mostCells
	size := p.size.Add(image.Pt(cell-1, cell-1)).Div(cell)
	var strongest float32
	for _, c := range p.pix {
		strongest = max(strongest, c.A)
	}
	inside := make([]float32, size.X*size.Y)
	for y := range p.size.Y {
		for x, c := range p.row(y) {
			inside[y/cell*size.X+x/cell] += fmath.Clamp(c.A/(strongest*outlineShare), 0, 1) / float32(cell*cell)
		}
	}
	return newRelief(size, inside, nil)
}
