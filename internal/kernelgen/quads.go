package main

import "fmt"

// Plain quads are drawn a batch at a time. The first kernel clips eight at once to the tile. The second takes
// each in turn: it lists the blocks of its box that touch its texture, and then draws them in one flat loop.
// raster.drawJob names the fields, and raster.Chunk.drawQuads is the twin in Go.
func quadRoutines() []*routine {
	drawing := func(name string, planes int, blend equation) *routine {
		return onJob(name, "drawJob", func(r *routine, job place) { drawQuads(r, job, planes, blend) })
	}
	return []*routine{
		onJob("clipQuads", "drawJob", clipQuads),
		drawing("drawWhiteLight", 1, add), drawing("drawWhiteOver", 1, over),
		drawing("drawColorLight", 3, add), drawing("drawColorOver", 4, over),
	}
}

const (
	sliceSize  = 24
	blockShift = 7 // from blocks to bytes
	// A block's number, times a reciprocal with this many bits of fraction, gives its row exactly.
	reciprocalShift = 20
)

// clipQuads works out the boxes: for each quad, what listing its blocks needs.
func clipQuads(r *routine, job place) {
	r.each(amount("0"), job.word("count"), "8", func(at *value) {
		box := job.in("boxes", "boxes").plus(at, "4")
		quads, index := job.follow("quads", "quad"), box.ints("quad").raise(2)
		head := quads.gather4(integer, index)
		x := head[0].lowHalf().max(job.int("left")).and(whole(^3))
		y := head[0].shift(16).max(job.int("top")).and(whole(^1))
		columns := head[1].lowHalf().min(job.int("right")).sub(x).add(whole(3)).shift(2)
		rows := head[1].shift(16).min(job.int("bottom")).sub(y).add(whole(1)).shift(1)
		r.store(box, "count", columns.mul(rows))
		r.store(box, "listBytes", columns.mul(rows).mul(whole(candidatesSize/8)))
		r.store(box, "perColumn", number(1<<reciprocalShift).div(columns.toFloat()).toInt().add(whole(1)))
		first := y.sub(job.int("top")).shift(1).mul(job.int("stride")).add(x.sub(job.int("left")).shift(2))
		r.store(box, "block", first.raise(blockShift))
		r.store(box, "blockGap", job.int("stride").sub(columns).raise(blockShift))
		r.compute(head[2], head[3])

		steps := quads.in("uPerX", "").gather4(integer, index)
		r.compute(steps[:]...)
		uPerX, vPerX, uPerY, vPerY := steps[0], steps[1], steps[2], steps[3]
		diagonals := rangeOverBlock(uPerX.add(vPerX), uPerY.add(vPerY)).max(rangeOverBlock(uPerX.sub(vPerX), uPerY.sub(vPerY)))
		r.store(box, "diagonalReach", diagonals.shift(1))
		// One patch serves a whole block if its coordinates range over no more than two texels.
		split := rangeOverBlock(uPerX, uPerY).max(rangeOverBlock(vPerX, vPerY)).above(whole(patchReach))
		r.store(box, "split", split)
		for i, name := range []string{"u", "v"} {
			axis, perX, perY := box.in(name, "boxAxis"), steps[i], steps[i+2]
			fallX, fallY := perX.min(whole(0)), perY.min(whole(0))
			least := fallX.add(fallY)
			leastInBlock := least.add(fallX.raise(1))
			leastInPatch := split.pick(least, leastInBlock)
			r.store(axis, "least", leastInPatch)
			reach := rangeOverBlock(perX, perY).shift(1)
			r.store(axis, "reach", reach)
			r.store(axis, "fromCenter", leastInPatch.sub(leastInBlock.add(reach)))
			r.store(axis, "first", head[2+i].add(dot(x, perX, y, perY)).add(leastInPatch))
			r.store(axis, "toRight", perX.raise(1))
			r.store(axis, "step", perX.raise(2))
			r.store(axis, "gap", perY.raise(1).sub(columns.mul(perX.raise(2))))
		}
	})
}

// rangeOverBlock returns how far a coordinate changes between the corners of a block.
func rangeOverBlock(perX, perY *value) *value {
	return perX.abs().raise(1).add(perX.abs()).add(perY.abs())
}

// A drawing is one quad while its kernel is described.
type drawing struct {
	*routine
	job, box, quad, strips place
	halves                 []string // of a block that have a patch each
}

func drawQuads(r *routine, job place, planes int, blend equation) {
	r.each(amount("0"), job.word("count"), "1", func(at *value) {
		box := job.in("boxes", "boxes").plus(at, "4")
		quad := job.follow("quads", "").item("", "quad", box.index("quad"))
		level := job.follow("levels", "").plus(quad.index("level"), "8").follow("", "level")
		r.prefetch(job.follow("upcoming", "").plus(job.in("boxes", "boxes").in("upcoming", "").plus(at, "4").index(""), "quad__size").base)
		with := func(halves ...string) func() {
			d := drawing{r, job, box, quad, level.in("strips", "strips"), halves}
			return func() { d.shade(d.list(), planes, blend) }
		}
		r.choose(job.in("boxes", "boxes").in("split", "").plus(at, "4").index(""), with("left"), with("left", "right"))
	})
}

func (d drawing) axes() [2]place { return [2]place{d.box.in("u", "boxAxis"), d.box.in("v", "boxAxis")} }

// list looks at the blocks of the box, eight at a time. It returns the end of the list of those to draw.
func (d drawing) list() *value {
	axes := d.axes()
	var centers, limits [2]*value
	for i, name := range []string{"U", "V"} {
		centers[i] = axes[i].int("fromCenter").add(d.strips.repeated("center" + name))
		limits[i] = axes[i].int("reach").add(d.strips.repeated("reach" + name))
	}
	diagonalLimit := d.box.int("diagonalReach").add(d.strips.repeated("diagonalReach"))
	packings := d.job.follow("packings", "")
	d.compute(centers[0], centers[1], limits[0], limits[1], diagonalLimit, packings.base)

	end, numbers, groupOffset := d.variable(d.job.in("kept", "").address()), d.variable(lane), d.variable(whole(0))
	first := d.job.in("candidates", "")
	d.each(first.address(), first.plus(d.box.index("listBytes"), "1").base, "candidates__size", func(group *value) {
		rows := numbers.mul(d.box.int("perColumn")).shift(reciprocalShift)
		to := group.pointsAt("candidates")
		d.store(to, "block", numbers.raise(blockShift).add(rows.mul(d.box.int("blockGap"))))
		var at, away [2]*value
		for i, a := range axes {
			at[i] = dot(numbers, a.int("step"), rows, a.int("gap")).add(a.int("first"))
			away[i] = at[i].sub(centers[i]).abs()
		}
		d.compute(at[:]...)
		touches := limits[0].above(away[0]).and(limits[1].above(away[1])).and(diagonalLimit.above(away[0].add(away[1])))
		mask := touches.and(d.box.int("count").above(numbers)).mask()
		d.compute(mask)
		packing := packings.item("", "packing", mask)
		d.store(end.pointsAt(""), "", groupOffset.add(packing.ints("sources")))
		d.advance(end, packing.word("bytes"))

		for _, name := range d.halves {
			// Negative coordinates give the last patch, which is as clear as the first.
			d.store(to.in(name, "patches"), "offset", apply(opPatch, integer, at[0], at[1], d.strips.repeated("last"), d.strips.repeated("steps")))
			d.store(to.in(name, "patches"), "fractions", paired(at[0], at[1]))
			at = [2]*value{at[0].add(axes[0].int("toRight")), at[1].add(axes[1].int("toRight"))}
		}
		d.advance(groupOffset, whole(candidatesSize))
		d.advance(numbers, whole(8))
	})
	return end
}

// stencil returns each lane's offset within its patch.
func (d drawing) stencil() *value {
	across := column
	if len(d.halves) == 2 {
		across = columnInHalf
	}
	stencil := &value{op: opStencil, kind: integer, bits: uint32(len(d.halves))}
	for i, name := range []string{"u", "v"} {
		offset := dot(across, d.quad.int(name+"PerX"), row, d.quad.int(name+"PerY"))
		stencil.args = append(stencil.args, offset.sub(d.axes()[i].int("least")))
	}
	return stencil
}

// shade draws the listed blocks.
func (d drawing) shade(end *value, planes int, blend equation) {
	stencil, blocks := d.stencil(), d.job.follow("blocks", "Block").plus(d.box.index("block"), "1")
	d.compute(stencil, blocks.base)
	var strips, tint []*value
	for i := range planes {
		strips = append(strips, d.strips.in("planes", "").moved(fmt.Sprint(sliceSize*i)).word(""))
	}
	for _, name := range channels {
		tint = append(tint, d.quad.in("tint", "RGBA").float(name).asFloat()) // the cast keeps it in a register
	}
	d.compute(strips...)
	d.compute(tint...)

	d.each(d.job.in("kept", "").address(), end, "4", func(at *value) {
		entry := d.job.indexed(at.pointsAt("").index(""), "1").in("candidates", "candidates")
		taps := apply(opTaps, integer, stencil)
		var patches, texels []*value
		for _, name := range d.halves {
			half := entry.in(name, "patches")
			taps.args, patches = append(taps.args, half.int("fractions")), append(patches, half.index("offset"))
		}
		for _, plane := range strips {
			texels = append(texels, apply(opSample, float, append([]*value{taps, plane}, patches...)...))
		}
		d.compute(texels...)
		to := blocks.plus(entry.index("block"), "1")
		var src, dst rgba
		for i, name := range channels {
			src[i], dst[i] = texels[i%planes].mul(tint[i]), to.floats(name)
		}
		for i, out := range blend(nil, src, dst) {
			if out != nil {
				d.store(to, channels[i], out)
			}
		}
	})
}
