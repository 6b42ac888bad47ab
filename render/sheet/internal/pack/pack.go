// Package pack places rectangles on pages.
package pack

import (
	"cmp"
	"image"
	"math"
	"math/bits"
	"slices"
)

// A Place is a position on a page.
type Place struct {
	Page int
	At   image.Point
}

// Area returns the pixels in a size.
func Area(size image.Point) int64 { return int64(size.X) * int64(size.Y) }

// PowerOfTwoFrom returns the least power of two that is at least n.
func PowerOfTwoFrom(n int) int { return 1 << bits.Len(uint(n-1)) }

// Boxes places boxes on as few pages as it can, none larger than most, and makes each page small.
// Every box must fit a page. Boxes are never turned: engines disagree on which way.
func Boxes(boxes []image.Point, most image.Point, powerOfTwo bool) (places []Place, pages []image.Point) {
	places = make([]Place, len(boxes))
	left := sortedBoxes(boxes)
	placed := make([]bool, len(boxes))
	for len(left) > 0 {
		best := fillPage(left, most, powerOfTwo)
		for _, p := range best.boxes {
			places[p.index], placed[p.index] = Place{len(pages), p.Point}, true
		}
		pages = append(pages, best.size)
		left = slices.DeleteFunc(left, func(b box) bool { return placed[b.index] })
	}
	return places, pages
}

// sortedBoxes puts boxes in the order that skyline needs. They are taken from the end, so equal ones are placed in their own order.
func sortedBoxes(sizes []image.Point) []box {
	boxes := make([]box, len(sizes))
	for i, size := range sizes {
		boxes[i] = box{i, size}
	}
	slices.SortFunc(boxes, func(a, b box) int { return cmp.Or(a.X-b.X, a.Y-b.Y, b.index-a.index) })
	return boxes
}

// FitPage reports whether Boxes would put some boxes on one page.
func FitPage(sizes []image.Point, most image.Point) bool {
	boxes := sortedBoxes(sizes)
	fitsAll := func(s score) bool { return len(skyline(boxes, most, s).boxes) == len(boxes) }
	return totalArea(boxes) <= Area(most) && slices.ContainsFunc(scores, fitsAll)
}

func totalArea(boxes []box) (total int64) {
	for _, b := range boxes {
		total += Area(b.Point)
	}
	return total
}

// A box is a size that waits to be placed, or the position that it was given.
type box struct {
	index int
	image.Point
}

// A packing is one try at a page.
type packing struct {
	boxes   []box
	size    image.Point
	covered int64 // pixels
}

// beats prefers the page that holds more, then the smaller, then the squarer.
func (p packing) beats(q packing) bool {
	return cmp.Or(cmp.Compare(q.covered, p.covered), cmp.Compare(Area(p.size), Area(q.size)), p.size.X+p.size.Y-q.size.X-q.size.Y) < 0
}

// fillPage tries several shapes of page and ways to fill them. The boxes are sorted by width, then height.
func fillPage(boxes []box, most image.Point, powerOfTwo bool) (best packing) {
	for _, page := range pageShapes(boxes, most, powerOfTwo) {
		for _, score := range scores {
			p := skyline(boxes, page, score)
			if powerOfTwo {
				p.size = image.Pt(PowerOfTwoFrom(max(p.size.X, 1)), PowerOfTwoFrom(max(p.size.Y, 1)))
			}
			if p.beats(best) {
				best = p
			}
		}
	}
	return best
}

// packingWork bounds the boxes that are placed in all the tries at one page. The more boxes, the less luck matters.
const packingWork = 20_000

// pageShapes returns the largest page, and smaller ones that might hold all the boxes.
func pageShapes(boxes []box, most image.Point, powerOfTwo bool) []image.Point {
	shapes, widest, total := []image.Point{most}, boxes[len(boxes)-1].X, totalArea(boxes)
	if total > Area(most) {
		return shapes
	}
	if powerOfTwo {
		for width := PowerOfTwoFrom(widest); width <= most.X; width *= 2 {
			height := PowerOfTwoFrom(int((total-1)/int64(width)) + 1)
			shapes = append(shapes, image.Pt(width, min(height, most.Y)), image.Pt(width, min(2*height, most.Y)), image.Pt(width, most.Y))
		}
		return shapes
	}
	side := int(math.Sqrt(float64(total)))
	narrow := min(most.X, max(widest, side*3/4, int(total/int64(most.Y))))
	wide := min(most.X, max(side*3/2, narrow*3/2))
	if wide < most.X && int64(wide)*int64(most.Y) > 4*total {
		shapes = nil // there is room to spare, and the full width would only give a long, thin strip
	}
	tries := min(max(packingWork/len(boxes)/len(scores), 2), 48)
	for i := range tries {
		shapes = append(shapes, image.Pt(narrow+(wide-narrow)*i/(tries-1), most.Y))
	}
	return slices.Compact(shapes)
}

// A score says how much a box is wanted in a gap of some width.
type score func(b image.Point, gap int) int64

// Large boxes go first, so that small ones are left to fill what remains. No one order always wins.
var scores = []score{
	func(b image.Point, _ int) int64 { return int64(b.Y) },
	func(b image.Point, _ int) int64 { return int64(b.X) },
	func(b image.Point, gap int) int64 {
		if b.X == gap {
			return 2 * Area(b)
		}
		return Area(b)
	},
}

// A ledge is a level stretch of the outline of what is placed. It ends where the next one starts.
type ledge struct{ x, y int }

// skyline fills a page from the top. It puts the best box that fits on the ledge that is least
// filled, against the fuller neighbour, and gives a ledge up when no box fits it.
func skyline(boxes []box, page image.Point, score score) (p packing) {
	var stacks [][]box // of equal width, tallest last
	for from, i := 0, 1; i <= len(boxes); i++ {
		if i == len(boxes) || boxes[i].X != boxes[from].X {
			stacks, from = append(stacks, boxes[from:i]), i
		}
	}
	// The first and last ledges stand for the sides of the page.
	const wall = math.MaxInt32
	ledges := []ledge{{-1, wall}, {0, 0}, {page.X, wall}}
	for len(stacks) > 0 && len(ledges) > 1 {
		low := 1
		for i, l := range ledges {
			if l.y < ledges[low].y {
				low = i
			}
		}
		before, at, after := ledges[low-1], ledges[low], ledges[low+1]
		gap := image.Pt(after.x-at.x, page.Y-at.y)
		if chosen := choose(stacks, gap, score); chosen < 0 {
			ledges[low].y = min(before.y, after.y)
		} else {
			stack := stacks[chosen]
			b := stack[len(stack)-1]
			stacks[chosen] = stack[:len(stack)-1]
			if len(stack) == 1 {
				stacks = slices.Delete(stacks, chosen, chosen+1)
			}
			top := ledge{at.x, at.y + b.Y}
			switch {
			case b.X == gap.X:
				ledges[low] = top
			case after.y > before.y && after.y != wall:
				top.x = after.x - b.X
				ledges = slices.Insert(ledges, low+1, top)
			default:
				ledges = slices.Replace(ledges, low, low+1, top, ledge{at.x + b.X, at.y})
			}
			p.boxes, p.covered = append(p.boxes, box{b.index, image.Pt(top.x, at.y)}), p.covered+Area(b.Point)
			p.size = image.Pt(max(p.size.X, top.x+b.X), max(p.size.Y, top.y))
		}
		ledges = slices.CompactFunc(ledges, func(a, b ledge) bool { return a.y == b.y })
	}
	return p
}

// choose returns the stack whose top box suits a gap best, or -1 if none fits.
func choose(stacks [][]box, gap image.Point, score score) int {
	chosen, best := -1, int64(0)
	for i, stack := range stacks {
		b := stack[len(stack)-1].Point
		if b.X > gap.X {
			break
		}
		if s := score(b, gap.X); b.Y <= gap.Y && s >= best {
			chosen, best = i, s
		}
	}
	return chosen
}
