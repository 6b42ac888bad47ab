package render

import (
	"iter"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
)

// A joint is a point of a ribbon, in pixels.
type joint struct {
	x, y, half float32 // half is half of the width
	along      float32 // in the texture: 1 at the head
	depth      float32
	row        int
	tint       raster.RGBA
	section    section // zero where the ribbon simply faces the camera
}

// A segment is the part of a ribbon between two joints.
type segment struct {
	from, to [2]raster.Vertex
	surface  raster.Surface
	depth    float32    // of its middle
	sides    [2]float32 // of its ends: see lens.side
}

// ribbons adds the strips whose heads are in the rows [from, end).
func (br *brush) ribbons(to sink, from, end int) {
	if to.chunk != nil {
		br.eachSegment(from, end, func(s *segment) { s.addTo(to.chunk, br.lens) })
		return
	}
	var j joint
	for head, tail := range br.strips(from, end) {
		for i := head; i < tail; i++ {
			if br.placeJoint(&j, i) {
				br.tint(&j.tint, i, j.depth)
				to.gauge.add(extent{j.x - j.half, j.y - j.half, j.x + j.half, j.y + j.half}, j.tint, float32(j.half*j.half))
			}
		}
	}
}

// strips yields the rows [head, tail) of each ribbon whose head is in the rows [from, end).
func (br *brush) strips(from, end int) iter.Seq2[int, int] {
	ids := br.batch.ID
	return func(yield func(head, tail int) bool) {
		head := from
		for head > 0 && head < end && ids[head] == ids[head-1] {
			head++
		}
		for tail := head; head < end; head = tail {
			for tail < len(ids) && ids[tail] == ids[head] {
				tail++
			}
			if !yield(head, tail) {
				return
			}
		}
	}
}

// eachSegment visits the segments of the ribbons whose heads are in the rows [from, end).
func (br *brush) eachSegment(from, end int, visit func(*segment)) {
	joints, room := make([]joint, 0, 128), new(segment)
	for head, tail := range br.strips(from, end) {
		for i := head; i < tail; i++ {
			if len(joints) > 0 {
				i = br.pastJoint(&joints[len(joints)-1], i, tail-1)
			}
			var j joint
			visible := br.placeJoint(&j, i)
			if visible {
				joints = br.appendJoint(joints, &j, i == tail-1)
			}
			if !visible || i == tail-1 { // the near plane cuts a ribbon in two
				br.join(joints, head, room, visit)
				joints = joints[:0]
			}
		}
	}
}

// placeJoint sets a joint to a row, but for its tint, and reports whether it is before the camera.
func (br *brush) placeJoint(j *joint, i int) bool {
	b, l, at := br.batch, br.lens, br.spot(i)
	zoom := l.zoom(at.depth)
	j.x, j.y, j.depth = fmath.MulAdd(at.x, zoom, l.originX), fmath.MulAdd(at.y, zoom, l.originY), at.depth
	j.half, j.along, j.row = float32(fmath.Abs(b.Width[i])*zoom*l.scale/2), 1-b.Age[i]/b.Life[i], i
	if br.oriented() {
		j.section = br.section(i, at)
		j.half = max(j.section.reach(1, 0), j.section.reach(0, 1))
	}
	return zoom > 0
}

// pastJoint returns the first row, up to the last, that appendJoint may not leave out. Most are.
func (br *brush) pastJoint(j *joint, row, last int) int {
	b, l, least := br.batch, br.lens, float32(max(2, j.half)*0.999)
	for ; row < last; row++ {
		x, y, z := b.X[row], b.Y[row], optional(b.Z, row, 0)
		zoom := l.zoom(l.depth.at(x, y, z))
		dx, dy := float32(l.right.at(x, y, z)*zoom)+l.originX-j.x, float32(l.down.at(x, y, z)*zoom)+l.originY-j.y
		if zoom == 0 || !(float32(dx*dx)+float32(dy*dy) < least*least) {
			break
		}
	}
	return row
}

// appendJoint leaves out joints that are too close to the last. Segments shorter than
// the ribbon is wide would fold over on the inside of a bend, and be blended twice.
func (br *brush) appendJoint(joints []joint, j *joint, isTail bool) []joint {
	if n := len(joints); n > 0 {
		last := &joints[n-1]
		switch gap := fmath.Hypot(j.x-last.x, j.y-last.y); {
		case gap >= max(2, last.half):
		case isTail && n > 1:
			joints = joints[:n-1]
		case !isTail || !(gap > 0):
			return joints
		}
	}
	br.tint(&j.tint, j.row, j.depth)
	return append(joints, *j)
}

// extend moves the end of a ribbon a pixel further from its neighbour, to hold its antialiased edge.
func (j *joint) extend(inner joint) {
	step := 1 / max(fmath.Hypot(j.x-inner.x, j.y-inner.y), 1e-6)
	j.x, j.y, j.along = fmath.Lerp(j.x, inner.x, -step), fmath.Lerp(j.y, inner.y, -step), fmath.Lerp(j.along, inner.along, -step)
}

// join visits the segments between some joints of the ribbon that starts at a row. It makes each in s.
func (br *brush) join(joints []joint, head int, s *segment, visit func(*segment)) {
	if len(joints) < 2 {
		return
	}
	b, m, last := br.batch, br.material, len(joints)-1
	s.surface = raster.Surface{Heat: 1, Frame: br.frame(head), Placings: br.placings(head)}
	for i := range last {
		j := &joints[i+1]
		s.surface.Width += fmath.Hypot(j.x-joints[i].x, j.y-joints[i].y)
		s.surface.Height = max(s.surface.Height, j.half+joints[i].half)
	}
	closed := m.Ribbon != nil && m.Ribbon.Closed && joints[0].x == joints[last].x && joints[0].y == joints[last].y
	if m.style.Mapping != nil && !closed {
		joints[0].extend(joints[1])
		joints[last].extend(joints[last-1])
	}
	var lastX, lastY float32
	for i, j := range joints {
		before, after := max(i-1, 0), min(i+1, last)
		if closed && i%last == 0 {
			before, after = last-1, 1
		}
		x, y := mitre(&joints[before], &j, &joints[after])
		if fmath.Dot2(x, lastX, y, lastY) < 0 { // it doubles back: do not twist
			x, y = -x, -y
		}
		lastX, lastY = x, y
		if j.section != (section{}) {
			j.half = j.section.reach(x, y)
		}
		if j.half < 0.5 { // thinner than a pixel, it fades instead
			j.half, j.tint = 0.5, j.tint.Times(j.half+j.half)
		}
		// The extra pixel holds the antialiased edge. Using the width as nearness
		// maps the texture evenly across a tapering segment.
		reach := j.half + 1
		outside := reach / (2 * j.half)
		if j.section.flips(x, y, br.batch.Orientation.Mirrored) {
			outside = -outside
		}
		s.from, s.to = s.to, [2]raster.Vertex{
			{X: fmath.MulAdd(x, reach, j.x), Y: fmath.MulAdd(y, reach, j.y), Nearness: j.half, U: j.along, V: 0.5 - outside, Tint: j.tint},
			{X: fmath.MulAdd(x, -reach, j.x), Y: fmath.MulAdd(y, -reach, j.y), Nearness: j.half, U: j.along, V: 0.5 + outside, Tint: j.tint},
		}
		if m.dye != nil {
			br.dyeJoint(&s.to, &j, x, y)
		}
		if br.lens.clips() {
			s.sides = [2]float32{s.sides[1], br.lens.sideOnScreen(br.spot(j.row))}
		}
		if i == 0 {
			continue
		}
		s.depth = (joints[i-1].depth + j.depth) / 2
		if m.style.Mapping == nil {
			s.surface.Height = s.to[0].Nearness + s.from[0].Nearness
		} else {
			s.surface.Heat, s.surface.Erode = optional(b.Heat, j.row, 1), optional(b.Erode, j.row, 0)
		}
		visit(s)
	}
}

// mitre returns the direction across the ribbon at a joint, lengthened at a bend so that the width stays even.
func mitre(before, j, after *joint) (x, y float32) {
	unit := func(x, y float32) (float32, float32) {
		length := fmath.Hypot(x, y)
		if length < 1e-12 {
			length = 1e-12
		}
		return x / length, y / length
	}
	inX, inY := unit(j.x-before.x, j.y-before.y)
	outX, outY := unit(after.x-j.x, after.y-j.y)
	if fmath.Dot2(inX, outX, inY, outY) < -0.5 { // a hairpin has no sensible mitre
		outX, outY = -outX, -outY
	}
	x, y = unit(inX+outX, inY+outY)
	cos := max(fmath.Dot2(x, inX, y, inY), fmath.Dot2(x, outX, y, outY), 0.6)
	return -y / cos, x / cos
}
