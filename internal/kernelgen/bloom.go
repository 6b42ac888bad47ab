package main

import "fmt"

// These kernels are the twins of raster.Glare.Find and raster.AddStretched.
func bloomRoutines() []*routine {
	return []*routine{onJob("findGlare", "Glare", findGlare), onJob("addStretched", "stretchJob", addStretched)}
}

// eachBlock runs a body for the blocks of a job's slice.
func eachBlock(r *routine, job place, body func(block place)) {
	blocks, count := job.follow("blocks", ""), job.in("blocks", "").moved("8").word("")
	r.each(blocks.base, blocks.plus(count, "Block__size").base, "Block__size", func(at *value) { body(at.pointsAt("Block")) })
}

func findGlare(r *routine, glare place) {
	lanes, light := r.variable(glare.in("Lanes", "").address()), r.variable(glare.in("Light", "").address())
	eachBlock(r, glare, func(block place) {
		peak := greatest(greatest(block.floats("R"), block.floats("G")), block.floats("B"))
		mask := peak.above(glare.float("Threshold")).mask()
		r.store(lanes.pointsAt(""), "", mask)
		r.choose(mask, func() {}, func() {
			share := peak.sub(glare.float("Threshold")).min(glare.float("Most")).div(peak)
			for _, name := range channels[:3] {
				r.store(light.pointsAt("Block"), name, block.floats(name).mul(share))
			}
		})
		r.advance(lanes, amount("8"))
		r.advance(light, amount("Block__size"))
	})
}

func addStretched(r *routine, job place) {
	next, inLowerRow := r.variable(job.word("stretches")), row.above(whole(0))
	upper, lower := job.follow("upper", "CellRow").plus(job.word("origin"), "4"), job.follow("lower", "CellRow").plus(job.word("origin"), "4")
	r.compute(inLowerRow, upper.base, lower.base)
	eachBlock(r, job, func(block place) {
		stretch := next.pointsAt("Stretch")
		for i, name := range channels[:3] {
			from := func(row place, field string) *value {
				return row.plus(stretch.word("first"), "4").moved(fmt.Sprint(4*i)).lookUp(field, float, stretch.ints("offsets"))
			}
			both := func(field string) *value { return inLowerRow.pick(from(lower, field), from(upper, field)) }
			r.store(block, name, both("Rises").mul(stretch.floats("weights")).add(both("Cells")).add(block.floats(name)))
		}
		r.advance(next, amount("Stretch__size"))
	})
}
