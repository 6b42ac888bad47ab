package main

// These kernels turn two rows of a canvas into bytes. raster.Canvas.resolveRow is their twin in Go.
func resolveRoutines() []*routine {
	resolving := func(name string, form func(rgba) rgba) *routine {
		return onJob(name, "resolveJob", func(r *routine, job place) { resolve(r, job, form) })
	}
	return []*routine{resolving("resolveStraight", straight), resolving("resolvePremultiplied", func(c rgba) rgba { return c })}
}

func resolve(r *routine, job place, form func(rgba) rgba) {
	upper, lower := r.variable(job.word("upper")), r.variable(job.word("lower"))
	blocks := job.follow("blocks", "")
	r.each(blocks.base, blocks.plus(job.word("count"), "Block__size").base, "Block__size", func(at *value) {
		block := at.pointsAt("Block")
		var c rgba
		for i, name := range channels {
			c[i] = job.in("behind", "RGBA").float(name).mul(one.sub(block.floats("A"))).add(block.floats(name)).saturate()
		}
		var pixels *value
		for i, channel := range form(c) {
			level := channel.mul(number(255)).add(half).toInt()
			if i == 0 {
				pixels = level
			} else {
				pixels = pixels.or(level.raise(8 * uint32(i)))
			}
		}
		r.storeRows(upper.pointsAt(""), lower, pixels)
		r.advance(upper, amount("16"))
		r.advance(lower, amount("16"))
	})
}

// straight makes alpha the largest channel, and divides the others by it.
func straight(c rgba) rgba {
	alpha := greatest(greatest(c[0], c[1]), greatest(c[2], c[3]))
	shows := alpha.atLeast(number(0.5 / 255))
	inverse := shows.pick(one.div(alpha), zero)
	return rgba{c[0].mul(inverse), c[1].mul(inverse), c[2].mul(inverse), shows.pick(alpha, zero)}
}
