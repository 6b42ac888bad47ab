package render

import (
	"image"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
)

// A plate is a whole picture in floats. One of data has its values multiplied by alpha, which is their weight, until it is spread.
type plate struct {
	size image.Point
	pix  []raster.RGBA
}

// plateBytes is the memory of a pixel of a plate.
const plateBytes = 16

// reset makes the plate a clear picture of some size, reusing its memory.
func (p *plate) reset(size image.Point) {
	p.size, p.pix = size, slices.Grow(p.pix[:0], size.X*size.Y)[:size.X*size.Y]
	clear(p.pix)
}

func (p *plate) row(y int) []raster.RGBA { return p.pix[y*p.size.X:][:p.size.X] }

// plateOf returns a plate with a value for each pixel.
func plateOf(size image.Point, value func(x, y int) raster.RGBA) plate {
	p := plate{size, make([]raster.RGBA, 0, size.X*size.Y)}
	for y := range size.Y {
		for x := range size.X {
			p.pix = append(p.pix, value(x, y))
		}
	}
	return p
}

// blurred returns a plate under a tent that reaches some pixels each way.
func blurred(p plate, reach int) plate {
	for range 2 { // each time along rows, which become columns
		from := p
		p = plateOf(image.Pt(from.size.Y, from.size.X), func(y, x int) (sum raster.RGBA) {
			row := from.row(y)
			for i := -reach; i <= reach; i++ {
				sum = sum.Plus(row[min(max(x+i, 0), len(row)-1)], float32(reach+1-max(i, -i)))
			}
			return sum.Times(1 / float32((reach+1)*(reach+1)))
		})
	}
	return p
}

// copyTile copies what a tile has of the plate, whose corner is at some pixel of the tile's frame.
func (p *plate) copyTile(tile *raster.Canvas, corner image.Point) {
	part := tile.Rect.Intersect(image.Rectangle{corner, corner.Add(p.size)})
	for y := part.Min.Y; y < part.Max.Y; y++ {
		row, blocks := p.row(y-corner.Y), tile.Row(y)
		for x := part.Min.X; x < part.Max.X; x++ {
			row[x-corner.X] = blocks[(x-tile.Rect.Min.X)>>2].At(x&3 | y&1<<2)
		}
	}
}

// addReduced adds a share of a plate that is a whole number of times as large, as the means of its squares.
func (p *plate) addReduced(large *plate, share float32) {
	times := large.size.X / p.size.X
	share /= float32(times * times)
	for y := range large.size.Y {
		from, to := large.row(y), p.row(y/times)
		for x := range to {
			for _, c := range from[x*times:][:times] {
				to[x] = to[x].Plus(c, share)
			}
		}
	}
}

func mixed(from, to raster.RGBA, t float32) raster.RGBA {
	return raster.RGBA{R: fmath.Lerp(from.R, to.R, t), G: fmath.Lerp(from.G, to.G, t), B: fmath.Lerp(from.B, to.B, t), A: fmath.Lerp(from.A, to.A, t)}
}

// sample reads the plate between its pixels, whose centres are at whole numbers. Past its edges it is as it is at them.
func (p *plate) sample(x, y float32) raster.RGBA {
	x, y = fmath.Clamp(x, 0, float32(p.size.X-1)), fmath.Clamp(y, 0, float32(p.size.Y-1))
	left, top := int(x), int(y)
	right, upper, lower := min(left+1, p.size.X-1), p.row(top), p.row(min(top+1, p.size.Y-1))
	x, y = x-float32(left), y-float32(top)
	return mixed(mixed(upper[left], upper[right], x), mixed(lower[left], lower[right], x), y)
}

// at reads the plate at a pixel of another size of it.
func (p *plate) at(x, y int, size image.Point) raster.RGBA {
	place := func(at, from, to int) float32 { return fmath.MulAdd(float32(at)+0.5, float32(to)/float32(from), -0.5) }
	return p.sample(place(x, size.X, p.size.X), place(y, size.Y, p.size.Y))
}

// along reads the plate at a multiple of a vector from a pixel. The vector is in red and green.
func (p *plate) along(x, y int, way raster.RGBA, times float32) raster.RGBA {
	return p.sample(fmath.MulAdd(way.R, times, float32(x)), fmath.MulAdd(way.G, times, float32(y)))
}

// spread divides the values by their weights, and fills in from further and further round where the weight is less
// than enough. Alpha stays as it is. A plate with no weight anywhere becomes blank.
func (p *plate) spread(enough float32, blank raster.RGBA) {
	coarse := plate{image.Pt(1, 1), []raster.RGBA{blank}}
	if len(p.pix) > 1 {
		coarse.reset(p.size.Add(image.Pt(1, 1)).Div(2))
		for y := range p.size.Y {
			sums := coarse.row(y / 2)
			for x, c := range p.row(y) {
				if c.A > 0 {
					sums[x/2] = sums[x/2].Plus(c, 1)
				}
			}
		}
		coarse.spread(enough, blank)
	} else {
		enough = min(enough, 1e-4)
	}
	between := plate{image.Pt(coarse.size.X, 1), make([]raster.RGBA, coarse.size.X)}
	for y := range p.size.Y {
		near, far := coarse.row(y/2), coarse.row(min(max(y/2+2*(y&1)-1, 0), coarse.size.Y-1))
		for x := range between.pix {
			between.pix[x] = mixed(near[x], far[x], 0.25)
		}
		row := p.row(y)
		for x, c := range row {
			if c.A >= enough {
				row[x] = raster.RGBA{R: c.R / c.A, G: c.G / c.A, B: c.B / c.A, A: c.A}
				continue
			}
			around := mixed(between.pix[x/2], between.pix[min(max(x/2+2*(x&1)-1, 0), coarse.size.X-1)], 0.25)
			if c.A > 0 {
				around = raster.RGBA{}.Plus(c, 1/enough).Plus(around, 1-c.A/enough)
			}
			row[x], row[x].A = around, c.A
		}
	}
}
