package main

import "fmt"

// operands are those of a function of package lanes, at eight places.
type operands struct{ dst, a, b, s, t *value }

// These kernels are the twins of the loops in package lanes.
func rowRoutines() []*routine {
	return []*routine{
		onRows("mix", func(o operands) *value { return dot(o.s, o.a, o.t, o.b) }),
		onRows("scale", func(o operands) *value { return o.s.mul(o.a).add(o.t) }),
		onRows("clamp", func(o operands) *value { return o.a.max(o.s).min(o.t) }),
		onRows("mul", func(o operands) *value { return o.a.mul(o.b) }),
		onRows("mulAdd", func(o operands) *value { return o.a.mul(o.b).mul(o.s).add(o.dst) }),
		onRows("quadratic", func(o operands) *value { return o.a.mul(o.s).add(o.b).mul(o.a).add(o.dst) }),
		onRows("div", func(o operands) *value { return o.a.div(o.s.add(o.b)) }),
		onRows("max", func(o operands) *value { return o.a.max(o.b) }),
		onRows("sqrt", func(o operands) *value { return o.a.sqrt() }),
		combine(8), combine(32),
	}
}

func onRows(name string, result func(operands) *value) *routine {
	return onJob(name, "rowJob", func(r *routine, job place) {
		r.compute(job.word("dst"), job.word("a"), job.word("b"))
		r.each(amount("0"), job.word("length"), "8", func(at *value) {
			row := func(name string) place { return job.follow(name, "").indexed(at, "4") }
			r.store(row("dst"), "", result(operands{row("dst").floats(""), row("a").floats(""), row("b").floats(""), job.float("s"), job.float("t")}))
		})
	})
}

// combine works out some columns at a time.
func combine(width int) *routine {
	return onJob(fmt.Sprint("combine", width), "combineJob", func(r *routine, job place) {
		r.each(job.word("from"), job.word("end"), fmt.Sprint(width), func(at *value) {
			row, stride := r.variable(job.follow("rows", "").plus(at, "4").base), job.word("strideBytes")
			r.compute(stride)
			var sums []*value
			for range width / 8 {
				sums = append(sums, r.variable(zero))
			}
			weights := job.follow("weights", "")
			r.each(weights.base, weights.plus(job.word("count"), "4").base, "4", func(weight *value) {
				w := weight.pointsAt("").int("").asFloat()
				for i, sum := range sums {
					r.advance(sum, w.mul(row.pointsAt("").moved(fmt.Sprint(32*i)).floats("")))
				}
				r.advance(row, stride)
			})
			for i, sum := range sums {
				r.store(job.follow("dst", "").plus(at, "4").moved(fmt.Sprint(32*i)), "", sum)
			}
		})
	})
}
