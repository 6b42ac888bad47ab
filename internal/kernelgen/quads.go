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
			r.store(axis, "toCenter", leastInBlock.add(reach).sub(leastInPatch))
			r.store(axis, "first", head[2+i].add(dot(x, perX, y, perY)).add(leastInPatch))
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
		with := func(halves ...string) func() {
			d := drawing{r, job, box, quad, level.in("strips", "strips"), halves}
			return func() { d.shade(d.list(), planes, blend) }
		}
		r.choose(job.in("boxes", "boxes").in("split", "").plus(at, "4").index(""), with("left"), with("left", "right"))
	})
}

// An axis is one of a quad's coordinates.
type axis struct {
	box, level place
	perX, perY *value
}

func (d drawing) axes() (axes [2]axis) {
	for i, name := range []string{"u", "v"} {
		axes[i] = axis{d.box.in(name, "boxAxis"), d.strips.in(name, "stripAxis"), d.quad.int(name + "PerX"), d.quad.int(name + "PerY")}
	}
	return axes
}

// list looks at the blocks of the box, eight at a time. It returns the end of the list of those to draw.
func (d drawing) list() *value {
	axes := d.axes()
	var centers, limits [2]*value
	for i, a := range axes {
		centers[i], limits[i] = a.level.int("center").sub(a.box.int("toCenter")), a.level.int("reach").add(a.box.int("reach"))
	}
	diagonalLimit := d.strips.int("diagonalReach").add(d.box.int("diagonalReach"))
	d.compute(centers[0], centers[1], limits[0], limits[1], diagonalLimit)

	end, group := d.variable(d.job.in("kept", "").address()), d.variable(d.job.in("candidates", "").address())
	numbers, groupOffset := d.variable(lane), d.variable(whole(0))
	d.each(amount("0"), d.box.index("count"), "8", func(*value) {
		rows := numbers.mul(d.box.int("perColumn")).shift(reciprocalShift)
		to := group.pointsAt("candidates")
		d.store(to, "block", d.box.int("block").add(numbers.raise(blockShift)).add(rows.mul(d.box.int("blockGap"))))
		var at, away [2]*value
		for i, a := range axes {
			at[i] = a.box.int("first").add(dot(numbers, a.box.int("step"), rows, a.box.int("gap")))
			away[i] = at[i].sub(centers[i]).abs()
		}
		touches := limits[0].above(away[0]).and(limits[1].above(away[1])).and(diagonalLimit.above(away[0].add(away[1])))
		packing := d.job.follow("packings", "").item("", "packing", touches.and(d.box.int("count").above(numbers)).mask())
		d.store(end.pointsAt(""), "", groupOffset.add(packing.ints("sources")))
		d.advance(end, packing.word("bytes"))

		for _, name := range d.halves {
			d.locatePatch(to.in(name, "patches"), at)
			at = [2]*value{at[0].add(axes[0].perX.raise(1)), at[1].add(axes[1].perX.raise(1))}
		}
		d.advance(group, amount("candidates__size"))
		d.advance(groupOffset, whole(candidatesSize))
		d.advance(numbers, whole(8))
	})
	return end
}

// locatePatch takes negative coordinates to the last patch, which is as clear as the first.
func (d drawing) locatePatch(to place, at [2]*value) {
	axes := d.axes()
	across, down := at[0].shift(16).min(axes[0].level.int("last")), at[1].shift(16).min(axes[1].level.int("last"))
	d.store(to, "offset", down.mul(d.strips.int("rowBytes")).add(across.raise(2)))
	d.store(to, "fractions", paired(at[0].lowHalf(), at[1]))
}

// shade draws the listed blocks.
func (d drawing) shade(end *value, planes int, blend equation) {
	across := column
	if len(d.halves) == 2 {
		across = column.and(whole(1))
	}
	stencil := &value{op: opStencil, kind: integer, bits: uint32(len(d.halves))}
	for _, a := range d.axes() {
		stencil.args = append(stencil.args, dot(across, a.perX, row, a.perY).sub(a.box.int("least")))
	}
	d.compute(stencil)
	var strips []*value
	for i := range planes {
		strips = append(strips, d.strips.in("planes", "").moved(fmt.Sprint(sliceSize*i)).word(""))
	}
	d.compute(strips...)

	d.each(d.job.in("kept", "").address(), end, "4", func(at *value) {
		entry := d.job.plus(at.pointsAt("").index(""), "1").in("candidates", "candidates")
		taps := apply(opTaps, integer, stencil)
		var patches []*value
		for _, name := range d.halves {
			half := entry.in(name, "patches")
			taps.args, patches = append(taps.args, half.int("fractions")), append(patches, half.index("offset"))
		}
		var texels []*value
		for _, plane := range strips {
			texels = append(texels, apply(opSample, float, append([]*value{taps, plane}, patches...)...))
		}
		d.compute(texels...)
		d.blendTexels(d.job.follow("blocks", "Block").plus(entry.index("block"), "1"), texels, blend)
	})
}

func (d drawing) blendTexels(to place, texels []*value, blend equation) {
	var src, dst rgba
	for i, name := range channels {
		src[i], dst[i] = texels[i%len(texels)].mul(d.quad.in("tint", "RGBA").float(name)), to.floats(name)
	}
	for i, out := range blend(nil, src, dst) {
		if out != nil {
			d.store(to, channels[i], out)
		}
	}
}
