package svg

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

const (
	subRows  = 16      // scan lines in a row of pixels
	mostWork = 1 << 28 // edges tested and pixels covered
)

type rgba [4]float64

type canvas struct {
	width, height int
	pixels        []rgba // premultiplied
	work          int64
}

func newCanvas(width, height int) canvas {
	return canvas{width: width, height: height, pixels: make([]rgba, width*height)}
}

func bounds(lines []polyline) (low, high point) {
	low, high = point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}
	for _, line := range lines {
		for _, p := range line {
			low, high = point{min(low.x, p.x), min(low.y, p.y)}, point{max(high.x, p.x), max(high.y, p.y)}
		}
	}
	return low, high
}

type crossing struct {
	x       float64
	winding int
}

func (c *canvas) fill(lines []polyline, transform matrix, evenOdd bool, paint paint, opacity float64) {
	placed := make([]polyline, len(lines))
	for i, line := range lines {
		for _, p := range line {
			placed[i] = append(placed[i], transform.apply(p))
		}
	}
	low, high := bounds(placed)
	cover := make([]float64, c.width)
	var crossings []crossing
	for y := int(fmath.Clamp(low.y, 0, float64(c.height))); y < c.height && float64(y) < high.y && c.work <= mostWork; y++ {
		clear(cover)
		for sub := range subRows {
			crossings = c.cross(crossings[:0], placed, fmath.MulAdd(float64(sub)+0.5, 1.0/subRows, float64(y)))
			winding := 0
			for i := 1; i < len(crossings); i++ {
				winding += crossings[i-1].winding
				if winding%2 != 0 || (winding != 0 && !evenOdd) {
					addSpan(cover, crossings[i-1].x, crossings[i].x)
				}
			}
		}
		c.work += int64(c.width) * subRows
		for x, covered := range cover {
			if covered > 0 {
				c.pixels[y*c.width+x].over(paint(point{float64(x) + 0.5, float64(y) + 0.5}), covered/subRows*opacity)
			}
		}
	}
}

// cross appends where closed lines cross a scan line, from left to right.
func (c *canvas) cross(crossings []crossing, lines []polyline, y float64) []crossing {
	for _, line := range lines {
		c.work += int64(len(line))
		from := line[len(line)-1]
		for _, to := range line {
			if down := to.y > y; down != (from.y > y) {
				at := crossing{fmath.Clamp(fmath.Lerp(from.x, to.x, (y-from.y)/(to.y-from.y)), 0, float64(c.width)), -1}
				if down {
					at.winding = 1
				}
				crossings = append(crossings, at)
			}
			from = to
		}
	}
	c.work += 16 * int64(len(crossings))
	slices.SortStableFunc(crossings, func(a, b crossing) int { return cmp.Compare(a.x, b.x) })
	return crossings
}

func addSpan(cover []float64, from, to float64) {
	for x := int(from); float64(x) < to; x++ {
		cover[x] += min(to, float64(x+1)) - max(from, float64(x))
	}
}

func (c *rgba) over(straight rgba, cover float64) {
	alpha := fmath.Clamp(straight[3]*cover, 0, 1)
	straight[3] = 1
	for i := range c {
		c[i] = fmath.Lerp(c[i], straight[i], alpha)
	}
}

func (c *canvas) image() *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, c.width, c.height))
	for n, p := range c.pixels {
		for i, value := range (rgba{p[0] / p[3], p[1] / p[3], p[2] / p[3], p[3]}) {
			picture.Pix[4*n+i] = uint8(fmath.MulAdd(fmath.Clamp(value, 0, 1), 255, 0.5))
		}
	}
	return picture
}
