package main

import (
	"fmt"
	"math"
)

// These kernels take eight sprites at a time, and quit at any eight that are out of the ordinary.
func spriteRoutines() []*routine {
	return []*routine{onJob("project", "projectJob", project), onJob("setUp", "setUpJob", setUp)}
}

// eachEight runs a body for the rows from a job's next to its end, and moves next past those that are done.
func eachEight(r *routine, job place, body func(at *value)) {
	r.each(job.word("next"), job.word("end"), "8", func(at *value) {
		r.store(job, "next", at)
		body(at)
	})
	r.store(job, "next", job.word("end"))
}

// project is the twin of what render's brush does for a plain billboard.
func project(r *routine, job place) {
	b, run := job.follow("billboards", "Billboards"), r.variable(job.word("to"))
	r.compute(b.base)
	eachEight(r, job, func(at *value) {
		get := func(name string) *value { return b.follow(name, "").indexed(at, "4").floats("") }
		to := run.pointsAt("spriteRun")

		// As bits, NaN is larger than any number, and a negative number is negative.
		alpha, light := get("A").asBits(), get("Intensity").mul(get("A"))
		lowest, highest := alpha.sub(whole(1)).min(light.asBits()), alpha
		for _, name := range channels[:3] {
			lowest, highest = lowest.min(get(name).asBits()), highest.max(get(name).asBits())
		}
		justAbove := func(x float32) *value { return whole(int32(math.Float32bits(x)) + 1) }
		bounded := justAbove(1).above(highest).and(justAbove(mostLight).above(light.asBits()))
		r.quitUnless(bounded.and(lowest.min(alpha).above(whole(-1))))
		for i, name := range channels[:3] {
			r.store(to, texelFields[i], get(name).mul(light))
		}
		r.store(to, "a", alpha.and(job.int("alphaMask")))
		r.store(to, "frame", whole(0))

		along := func(row int) *value {
			m := func(i int) *value { return b.in("Rows", "").moved(fmt.Sprint(16*row + 4*i)).float("") }
			return dot(get("X"), m(0), get("Y"), m(1)).add(get("Z").mul(m(2))).add(m(3))
		}
		distance := b.float("Distance")
		zoom := distance.above(zero).pick(along(2).atLeast(b.float("Near")).pick(distance.div(along(2)), zero), one)
		r.store(to, "x", along(0).mul(zoom).add(b.float("OriginX")))
		r.store(to, "y", along(1).mul(zoom).add(b.float("OriginY")))
		r.store(to, "width", zoom.mul(b.float("Scale")).mul(get("Width")))
		r.store(to, "height", zoom.mul(b.float("Scale")).mul(get("Height")))

		sin, cos := quickSinCos(job.follow("circle", ""), get("Rotation").asBits().xor(signBit).asFloat())
		r.store(to, "sin", sin)
		r.store(to, "cos", cos)
		r.advance(run, amount("32"))
	})
}

var signBit = whole(math.MinInt32)

// quickSinCos is fmath.QuickSinCos.
func quickSinCos(circle place, degrees *value) (sin, cos *value) {
	const circleSteps, rounder = 1024, 3 << 22
	steps := degrees.div(number(360.0 / circleSteps))
	rounded := steps.add(number(rounder))
	index := rounded.asBits().and(whole(circleSteps - 1)).raise(1)
	nearSin, nearCos := circle.gather(index).asFloat(), circle.moved("4").gather(index).asFloat()
	rest := steps.sub(rounded.sub(number(rounder))).mul(number(2 * math.Pi / circleSteps))
	return nearSin.add(nearCos.mul(rest)), nearCos.sub(nearSin.mul(rest))
}

// least and greatest are min and max of numbers that are not negative.
func least(a, b *value) *value    { return a.asBits().min(b.asBits()).asFloat() }
func greatest(a, b *value) *value { return a.asBits().max(b.asBits()).asFloat() }

// setUp is the twin of raster.Chunk.setUp.
func setUp(r *routine, job place) {
	quads := r.variable(job.word("quads"))
	eachEight(r, job, func(at *value) {
		s := sprites{r, job, job.follow("sprites", "spriteRun").plus(at, "4")}
		s.measure()
		visible := s.box()
		packing := job.follow("packings", "").item("", "packing", visible.mask())
		s.write(quads.pointsAt("quad"), packing.ints("quadOffsets"))
		r.advance(quads, packing.word("quadBytes"))
		r.store(job, "last", quads)
	})
}

// sprites are eight, while their setting up is described. What registers have no room for waits in the job.
type sprites struct {
	*routine
	job, run place
}

func (s sprites) keep(name string, v *value) { s.store(s.job.follow("waiting", "waiting"), name, v) }
func (s sprites) kept(name string) *value    { return s.job.follow("waiting", "waiting").floats(name) }
func (s sprites) keptInt(name string) *value { return s.job.follow("waiting", "waiting").ints(name) }

// measure finds each sprite's level, and how far it reaches.
func (s sprites) measure() {
	width, height := s.run.floats("width").abs(), s.run.floats("height").abs()
	s.quitUnless(width.min(height).above(number(leastSide)).and(number(giantSide).above(width.add(height))))
	area := width.mul(height)
	s.compute(area)
	widen := func(side *value) *value {
		return greatest(side, least(side.add(number(0.999)).toInt().max(whole(1)).toFloat(), s.job.float("widens")))
	}
	width, height = widen(width), widen(height)
	turned := width.add(height).above(number(speck))
	s.keep("cos", turned.pick(s.run.floats("cos"), one))
	s.keep("sin", turned.pick(s.run.floats("sin"), zero))
	perArea := one.div(width.mul(height))
	s.keep("share", area.mul(perArea).mul(perSample))

	levelIndex := func(side *value, count string) *value {
		index := side.asBits().shift(21).add(whole(1)).shift(1).sub(whole(255))
		return index.max(whole(0)).min(s.job.int(count).sub(whole(1)))
	}
	slot := s.run.ints("frame").mul(s.job.int("rows")).add(levelIndex(height, "rows"))
	s.keep("slot", slot.mul(s.job.int("columns")).add(levelIndex(width, "columns")))

	levels := s.job.follow("levels", "")
	spans := levels.follow4(s.keptInt("slot"), "level_spanU")
	s.keep("middleU", spans[2])
	s.keep("middleV", spans[3])
	withSign := func(x *value, of string) *value { return x.asBits().or(s.run.ints(of).and(signBit)) }
	s.keep("perU", withSign(spans[0].mul(height).mul(perArea), "width"))
	s.keep("perV", withSign(spans[1].mul(width).mul(perArea), "height"))

	reaches := levels.follow4(s.keptInt("slot"), "level_reachU")
	reachU, reachV, reach := reaches[0].mul(width), reaches[1].mul(height), reaches[2].mul(greatest(width, height))
	margin := reachU.add(reachV).mul(width.add(height)).mul(reaches[3]).add(number(0.01))
	s.compute(reach, margin)
	cos, sin := s.kept("cos").abs(), s.kept("sin").abs()
	s.keep("reachX", least(dot(cos, reachU, sin, reachV), reach).add(margin))
	s.keep("reachY", least(dot(sin, reachU, cos, reachV), reach).add(margin))
}

// box finds each sprite's pixels, and returns whether it has any.
func (s sprites) box() (visible *value) {
	visible = number(mostDirection).above(s.kept("cos").abs().add(s.kept("sin").abs()))
	for _, axis := range [][3]string{{"x", "X", "width"}, {"y", "Y", "height"}} {
		center, reach, size := s.run.floats(axis[0]).add(half), s.kept("reach"+axis[1]), s.job.int(axis[2])
		from, to := center.sub(reach), center.add(reach)
		first, end := from.toInt().max(whole(0)), to.toInt().min(size)
		visible = visible.and(to.atLeast(one)).and(size.toFloat().above(from)).and(end.above(first))
		s.compute(visible)
		s.keep("first"+axis[1], first)
		s.keep("end"+axis[1], end)
	}
	return visible
}

// write stores the quads, a quarter at a time.
func (s sprites) write(to place, offsets *value) {
	cos, sin, perU, perV := s.kept("cos"), s.kept("sin"), s.kept("perU"), s.kept("perV")
	uPerX, uPerY := cos.mul(perU).toInt(), sin.mul(perU).toInt()
	vPerX, vPerY := whole(0).sub(sin.mul(perV).toInt()), cos.mul(perV).toInt()
	s.scatter4(to.in("uPerX", ""), offsets, uPerX, vPerX, uPerY, vPerY)

	left, top, right, bottom := s.keptInt("firstX"), s.keptInt("firstY"), s.keptInt("endX"), s.keptInt("endY")
	midX, midY := left.add(right).shift(1), top.add(bottom).shift(1)
	dx, dy := midX.toFloat().add(half).sub(s.run.floats("x")), midY.toFloat().add(half).sub(s.run.floats("y"))
	u := dot(dx, cos, dy, sin).mul(perU).add(s.kept("middleU")).toInt().sub(dot(midX, uPerX, midY, uPerY))
	v := dy.mul(cos).sub(dx.mul(sin)).mul(perV).add(s.kept("middleV")).toInt().sub(dot(midX, vPerX, midY, vPerY))
	s.compute(u, v)
	s.scatter4(to.in("left", ""), offsets, paired(left, top), paired(right, bottom), u, v)

	tinted := func(name string) *value { return s.run.floats(name).mul(s.kept("share")) }
	floor := number(faintest / fullSample)
	s.scatter4(to.in("tint", ""), offsets, tinted("r").add(floor), tinted("g").add(floor), tinted("b").add(floor), tinted("a"))
	s.scatter4(to.in("level", ""), offsets, s.keptInt("slot"), s.job.int("paint"), s.run.floats("heat"), s.run.floats("threshold"))
}
