package main

import "math"

// A stage reads and writes the fields of a raster.fragment. Paint.recipe chooses and orders them.
type stage struct {
	name, job string
	describe  func(*block)
}

var stages = []stage{
	{"step", "finds a quad's texels", step},
	{"edge", "antialiases a quad's outline", edge},
	{"interpolate", "finds a facet's pixels, and their coordinates", interpolate},
	{"spread", "finds how far the coordinates change in a pixel", spread},
	{"border", "antialiases the border of the coordinates' square", border},
	{"hardBorder", "cuts at that border", hardBorder},
	{"texels", "takes the coordinates to a level's texels", texels},
	{"polar", "wraps the coordinates round the centre", polar},
	{"disc", "cuts at the rim of those", disc},
	{"warp", "displaces coordinates", warp},

	{"locate", "finds the words of a level's texels", locate},
	{"seek", "chooses a size in a pyramid, and finds its words", seek},
	{"white", "samples a white level", white},
	{"color", "samples a coloured level", color},
	{"field", "samples a level's order of erosion", field},
	{"mapWhite", "samples a white pyramid", mapWhite},
	{"mapColor", "samples a coloured pyramid", mapColor},
	{"mapValue", "samples a mask, a warp or an order of erosion", mapValue},
	{"gradient", "takes the order of erosion from a coordinate", gradient},

	{"whole", "keeps coverage out of the colour, for a blend that clear texels change", setCoverageAside},
	{"mask", "multiplies the texel by the mask", mask},
	{"maskField", "makes erosion take first what the mask hides", maskField},
	{"harden", "makes faint texels more solid", harden},
	{"erode", "eats what is early in the order", erode},
	{"luma", "leaves a colour's brightness in red", luma},
	{"ramp", "colours by that brightness", ramp},
	{"decode", "takes sRGB to linear light", decode},
	{"glow", "colours the edge that erosion leaves", glow},
	{"alphaTwice", "multiplies the colour by alpha once more", alphaTwice},
	{"tint", "multiplies by the share that shows, and by one colour", tint},
	{"shade", "does so with a colour that varies over a facet", shade},

	{"add", "adds light", blend(add)},
	{"over", "lays the colour over the target", blend(over)},
	{"overClamped", "does so on a target that stops at 1", blend(overClamped)},
	{"screen", "blends by screen", blend(screen)},
	{"multiply", "blends by multiply", blend(multiply)},
	{"erase", "takes away light and coverage", blend(erase)},
	{"factors", "blends by any factors", blend(factors)},
	{"wholeFactors", "does so by the coverage that was kept aside", blend(wholeFactors)},
}

// fusions returns the common runs of stages. Each also gets one kernel, which keeps its values in registers.
// None goes from finding words to loading them: so long a chain leaves the CPU waiting, where two loops do not.
func fusions() []string {
	runs := []string{
		"step locate", "step edge locate", "interpolate texels locate", "interpolate spread border texels locate", "interpolate spread",
		"white tint screen", "white tint multiply", "white shade add", "white shade over", "shade add", "shade over", "tint overClamped",
	}
	for _, shading := range []string{"", "white", "white ramp", "field white erode", "field white erode ramp", "field color erode", "field color erode luma ramp"} {
		runs = append(runs, shading+" tint add", shading+" tint over")
	}
	return runs
}

// What a kernel can reach.
var (
	fragment = (&value{op: opVariable, kind: scalar, name: "f", args: []*value{argument("fragments_base", 0)}}).pointsAt("fragment")
	settings = argument("s", 24).pointsAt("settings")

	target  = fragment.follow("target", "Block")
	shape   = fragment.follow("shape", "shape")
	level   = shape.follow("level", "level")
	layer   = shape.follow("layers", "").item("layer", "layer", settings.index("layer"))
	pyramid = layer.follow("pyramid", "pyramid")

	levelWords, levelField = level.follow("words", ""), level.follow("field", "")
	pyramidWords           = pyramid.follow("words", "")
	rampColors             = settings.follow("ramp", "")

	spaces, samples              = fragment.in("spaces", "coordinates"), fragment.in("samples", "sampled")
	flat, round, warped          = spaces.element(0), spaces.element(1), spaces.element(2)
	order, masking, pushU, pushV = samples.element(0), samples.element(1), samples.element(2), samples.element(3)
	// The settings choose which coordinates a stage reads, and which sample it writes.
	source = spaces.item("source", "coordinates", settings.index("source"))
	result = samples.item("result", "sampled", settings.index("result"))
)

var perSample = number(1.0 / fullSample)

// rgba is red, green, blue and alpha.
type rgba = [4]*value

var (
	texelFields  = [4]string{"r", "g", "b", "a"}
	sourceFields = [4]string{"r", "g", "b", "opacity"} // once tinted
	channels     = [4]string{"R", "G", "B", "A"}
)

func (b *block) get(field string) *value    { return b.load(fragment, field) }
func (b *block) set(field string, v *value) { b.store(fragment, field, v) }

func (b *block) getWhole(field string) *value {
	v := b.get(field)
	v.kind = integer
	return v
}

func (b *block) getAll(fields [4]string) (c rgba) {
	for i, field := range fields {
		c[i] = b.get(field)
	}
	return c
}

func (b *block) setTexel(c rgba) {
	for i, field := range texelFields {
		b.set(field, c[i])
	}
}

// changeColor changes red, green and blue.
func (b *block) changeColor(change func(channel int, c *value) *value) {
	for i, field := range texelFields[:3] {
		b.set(field, change(i, b.get(field)))
	}
}

func (b *block) sampled(sample place) *value { return b.load(sample, "value") }
func (b *block) dim(by *value)               { b.set("shown", b.get("shown").mul(by)) }

func pixel() (x, y *value) {
	return fragment.int("x").add(column), fragment.int("y").add(row)
}

// Coordinates.

func step(b *block) {
	x, y := pixel()
	q := shape.in("steps", "steps")
	b.set("texelU", q.int("u").add(dot(x, q.int("uPerX"), y, q.int("uPerY"))))
	b.set("texelV", q.int("v").add(dot(x, q.int("vPerX"), y, q.int("vPerY"))))
	b.set("shown", one)
}

func edge(b *block) {
	x, y := pixel()
	e := shape.in("edge", "edge")
	dx, dy := x.toFloat().sub(e.float("x")), y.toFloat().sub(e.float("y"))
	alongU, alongV := dot(dx, e.float("cos"), dy, e.float("sin")), dy.mul(e.float("cos")).sub(dx.mul(e.float("sin")))
	b.set("shown", e.float("reachU").sub(alongU.abs()).saturate().mul(e.float("reachV").sub(alongV.abs()).saturate()))
}

// onPlane returns the value of one of a facet's planes.
func onPlane(name string) *value {
	x, y := pixel()
	dx, dy, p := x.sub(shape.int("x")).toFloat(), y.sub(shape.int("y")).toFloat(), shape.in(name, "plane")
	return dot(dx, p.float("perX"), dy, p.float("perY")).add(p.float("at"))
}

// interpolate makes every attribute 0 outside the facet, where its planes mean nothing.
func interpolate(b *block) {
	x, _ := pixel()
	spans := fragment.in("row", "blockRow")
	inside := x.above(spans.lookUp("before", integer, row)).and(spans.lookUp("past", integer, row).above(x))
	depth := inside.pick(one.div(onPlane("nearness").max(shape.float("leastNearness"))), zero)
	b.set("depth", depth)
	b.store(flat, "u", onPlane("u").mul(depth))
	b.store(flat, "v", onPlane("v").mul(depth))
	b.set("shown", inside.pick(one, zero))
}

// slope returns the change of u or v for a step "perX" or "perY".
func (b *block) slope(coordinate, per string) *value {
	pull := b.load(flat, coordinate).mul(shape.in("nearness", "plane").float(per))
	return shape.in(coordinate, "plane").float(per).sub(pull).mul(b.get("depth"))
}

func squares(x, y *value) *value { return dot(x, x, y, y) }

func spread(b *block) {
	b.store(flat, "spreadU", squares(b.slope("u", "perX"), b.slope("u", "perY")))
	b.store(flat, "spreadV", squares(b.slope("v", "perX"), b.slope("v", "perY")))
}

// within returns the share of a pixel that is inside a border, from its depth inside and its spread.
func within(depth, spread *value) *value {
	pixels := one.div(spread.sqrt().add(number(1e-6)))
	return depth.mul(pixels).add(half).min(pixels).saturate()
}

func border(b *block) {
	u, v := b.load(flat, "u"), b.load(flat, "v")
	b.dim(within(u.min(one.sub(u)).add(settings.float("endless")), b.load(flat, "spreadU")).mul(within(v.min(one.sub(v)), b.load(flat, "spreadV"))))
}

// hardBorder gives a pixel whose centre is on the border to one side, in spite of rounding.
func hardBorder(b *block) {
	const slack = 1e-5
	u, v := b.load(flat, "u"), b.load(flat, "v")
	b.set("shown", u.min(v).above(number(-slack)).and(number(1-slack).above(u.max(v))).pick(b.get("shown"), zero))
}

func texels(b *block) {
	texel := func(at, size *value) *value {
		return at.mul(size).add(number(before - 0.5)).max(zero).min(size.add(number(before))).mul(number(texelOne)).toInt()
	}
	b.set("texelU", texel(b.load(flat, "u"), level.float("width")))
	b.set("texelV", texel(b.load(flat, "v"), level.float("height")))
}

// polar has u go clockwise from the top, and v from 0 at the rim to 1 at the centre.
func polar(b *block) {
	x, y := b.load(flat, "u").sub(half), b.load(flat, "v").sub(half)
	perRadius := one.div(squares(x, y).max(number(1e-12)))
	outward := func(per string) *value { return dot(x, b.slope("u", per), y, b.slope("v", per)) }
	around := func(per string) *value { return x.mul(b.slope("v", per)).sub(y.mul(b.slope("u", per))).mul(perRadius) }
	b.store(round, "spreadU", squares(around("perX"), around("perY")).mul(number(1/(4*math.Pi*math.Pi))))
	b.store(round, "spreadV", squares(outward("perX"), outward("perY")).mul(perRadius).mul(number(4)))
	b.store(round, "v", one.sub(squares(x, y).sqrt().mul(number(2))))

	// The arctangent within an octant, in turns, is good to 2e-5.
	t := x.abs().min(y.abs()).div(x.abs().max(y.abs()).max(number(1e-12)))
	turns := number(-0.0062049)
	for _, coefficient := range []float32{0.0232786, -0.0511166, 0.1590298} {
		turns = turns.mul(t.mul(t)).add(number(coefficient))
	}
	turns = turns.mul(t)
	turns = x.abs().above(y.abs()).pick(number(0.25).sub(turns), turns)
	turns = y.above(zero).pick(half.sub(turns), turns)
	b.store(round, "u", zero.above(x).pick(one.sub(turns), turns))
}

func disc(b *block) { b.dim(within(b.load(round, "v"), b.load(round, "spreadV"))) }

func warp(b *block) {
	for i, axis := range [][2]string{{"u", "U"}, {"v", "V"}} {
		push := b.sampled([]place{pushU, pushV}[i]).mul(number(2.0 / fullSample)).sub(one)
		b.store(warped, axis[0], b.load(source, axis[0]).add(push.mul(settings.float("warp"+axis[1]))))
		b.store(warped, "spread"+axis[1], b.load(source, "spread"+axis[1]))
	}
}

// Sampling.

// filtered returns the bilinear blend of a word, by the fractions of the fragment's texel coordinates.
func (b *block) filtered(word *value) *value {
	return filter(word, b.getWhole("texelU"), b.getWhole("texelV"))
}

func (b *block) sampleOne(words place) *value { return b.filtered(words.gather(b.getWhole("word"))) }

func (b *block) sampleFour(words place) (c rgba) {
	for i, word := range words.gather4(integer, b.getWhole("word")) {
		c[i] = b.filtered(word)
	}
	return c
}

// locate takes negative coordinates to the last word, which is as clear as the first.
func locate(b *block) {
	across, down := b.getWhole("texelU").shift(16).min(level.int("lastU")), b.getWhole("texelV").shift(16).min(level.int("lastV"))
	b.set("word", down.mul(level.int("stride")).add(across))
}

// mapped returns a coordinate repeated, shifted and wrapped, from 0 to just under 1.
func (b *block) mapped(coordinate string) *value {
	s := settings.in(coordinate, "axisSettings")
	at := b.load(source, coordinate).mul(s.float("repeat")).add(layer.float(coordinate))
	return at.sub(at.floor().mul(s.float("wraps"))).max(zero).min(number(0.99999))
}

// seek chooses, for each axis, the size whose texels are nearest to a pixel.
func seek(b *block) {
	axis := func(coordinate, spread string) (offset, texel, halvings *value) {
		s, sizes := settings.in(coordinate, "axisSettings"), pyramid.in(coordinate, "pyramidAxis")
		// The halvings are half of the exponent of the squared texels in a pixel. A factor of 4 rounds them.
		squared := b.load(source, spread).mul(s.float("detail")).mul(sizes.float("squared"))
		halvings = squared.max(number(2)).min(number(1 << 15)).asBits().shift(24).sub(whole(64))
		texel = b.mapped(coordinate).mul(sizes.lookUp("spans", float, halvings)).toInt()
		texel = texel.add(settings.int("texelShift")).and(settings.int("texelBits"))
		return sizes.lookUp("starts", integer, halvings).add(texel.shift(16)), texel, halvings
	}
	across, u, width := axis("u", "spreadU")
	down, v, _ := axis("v", "spreadV")
	b.set("word", down.mul(pyramid.lookUp("strides", integer, width)).add(across))
	b.set("texelU", u)
	b.set("texelV", v)
}

func (b *block) setWhite(alpha *value) { b.setTexel(rgba{alpha, alpha, alpha, alpha}) }
func (b *block) setOrder(v *value)     { b.store(order, "value", v) }

func white(b *block)    { b.setWhite(b.sampleOne(levelWords)) }
func color(b *block)    { b.setTexel(b.sampleFour(levelWords)) }
func field(b *block)    { b.setOrder(b.sampleOne(levelField)) }
func mapWhite(b *block) { b.setWhite(b.sampleOne(pyramidWords)) }
func mapColor(b *block) { b.setTexel(b.sampleFour(pyramidWords)) }
func mapValue(b *block) { b.store(result, "value", b.sampleOne(pyramidWords)) }

// gradient needs one of the two repeats to be 0.
func gradient(b *block) { b.setOrder(b.mapped("u").add(b.mapped("v")).mul(number(fullSample))) }

// Colour. A texel runs from 0 to fullSample until it is tinted.

func setCoverageAside(b *block) {
	b.set("coverage", b.get("shown"))
	b.set("shown", one)
}

func mask(b *block) {
	for _, field := range texelFields {
		b.set(field, b.get(field).mul(b.sampled(masking).mul(perSample)))
	}
}

func maskField(b *block) { b.setOrder(b.sampled(order).mul(b.sampled(masking).mul(perSample))) }

func harden(b *block) {
	b.dim(number(fullSample).div(b.get("a").max(one)).min(settings.float("solidity")))
}

// uneaten returns how far a pixel is above the threshold of erosion.
func (b *block) uneaten() *value { return b.sampled(order).sub(shape.float("threshold")) }

func erode(b *block) { b.dim(b.uneaten().mul(settings.float("erodeGain")).saturate()) }

func luma(b *block) {
	b.set("r", dot(b.get("r"), number(0.2126), b.get("g"), number(0.7152)).add(b.get("b").mul(number(0.0722))))
}

func ramp(b *block) {
	c := rampColors.gather4(float, b.get("r").mul(shape.float("heat")).add(half).min(number(rampSize-1)).toInt())
	for i := range c {
		c[i] = c[i].mul(b.get("a"))
	}
	b.setTexel(c)
}

// decode finds t^2.4 as t² times a parabola in the fourth root, which is good to 5e-4.
func decode(b *block) {
	alpha := b.get("a")
	b.changeColor(func(_ int, c *value) *value {
		straight := c.div(alpha).saturate()
		t := straight.mul(number(1 / 1.055)).add(number(0.055 / 1.055))
		power := dot(t.sqrt(), number(0.531062), t.sqrt().sqrt(), number(0.545929)).sub(number(0.076991)).mul(t.mul(t))
		light := straight.above(number(0.04045)).pick(power, straight.mul(number(1/12.92)))
		return alpha.above(zero).pick(light.mul(alpha), c)
	})
}

func glow(b *block) {
	share := settings.float("glowEnd").sub(b.uneaten()).mul(settings.float("glowGain")).saturate()
	b.changeColor(func(i int, c *value) *value {
		return c.lerp(b.get("a").mul(settings.in("glow", "RGBA").float(channels[i])), share)
	})
}

func alphaTwice(b *block) {
	b.changeColor(func(_ int, c *value) *value { return c.mul(b.get("a").mul(perSample)) })
}

func (b *block) tintBy(channel func(i int) *value) {
	c := b.getAll(texelFields)
	for i, field := range sourceFields {
		b.set(field, c[i].mul(b.get("shown")).mul(channel(i)))
	}
}

func tint(b *block) {
	b.tintBy(func(i int) *value { return shape.in("tint", "RGBA").float(channels[i]) })
}

// shade bounds the colour, which rounding could take anywhere within a sliver.
func shade(b *block) {
	b.tintBy(func(i int) *value {
		c := onPlane(texelFields[i]).mul(b.get("depth")).max(zero)
		if i == 3 {
			return c.min(perSample)
		}
		return c
	})
}

// Blending. Fragments may share a target, so a blend is one stage. It must leave a pixel alone whose source is 0.

// An equation may return nil for a channel that it does not change.
type equation func(b *block, src, dst rgba) rgba

// blend returns the stage for an equation.
func blend(equation equation) func(*block) {
	return func(b *block) {
		var dst rgba
		for i, name := range channels {
			dst[i] = target.floats(name)
		}
		for i, out := range equation(b, b.getAll(sourceFields), dst) {
			if out != nil {
				b.store(target, channels[i], out)
			}
		}
	}
}

func add(_ *block, src, dst rgba) rgba {
	return rgba{src[0].add(dst[0]), src[1].add(dst[1]), src[2].add(dst[2])}
}

func over(_ *block, src, dst rgba) (out rgba) {
	for i := range out {
		out[i] = src[i].add(one.sub(src[3]).mul(dst[i]))
	}
	return out
}

func erase(_ *block, src, dst rgba) (out rgba) {
	for i := range out {
		out[i] = one.sub(src[3]).mul(dst[i])
	}
	return out
}

// limited keeps the light under a ceiling, wherever something is above 0.
func limited(c rgba, ceiling, where *value) rgba {
	for i := range 3 {
		c[i] = where.above(zero).pick(c[i].min(ceiling), c[i])
	}
	return c
}

func overClamped(b *block, src, dst rgba) rgba {
	return limited(over(b, src, dst), one, b.get("a").mul(b.get("shown")))
}

// weighed blends by terms for each channel: what is added, and the share of the target that is kept.
// Alpha records how much of what lay behind is lost. Where the source multiplies the target, passes is 1.
func weighed(src, dst rgba, passes *value, terms func(i int) (added, kept *value)) (out rgba) {
	var through *value
	for i := range 3 {
		added, kept := terms(i)
		if out[i] = kept.mul(dst[i]).add(added).max(zero); i > 0 {
			kept = through.add(kept)
		}
		through = kept
	}
	if passes != nil {
		through = through.add(src[0].add(src[1]).add(src[2]).mul(passes))
	}
	through = through.div(number(3)).min(one)
	out[3] = through.mul(dst[3]).add(one.sub(through))
	return out
}

func screen(_ *block, src, dst rgba) rgba {
	return weighed(src, dst, nil, func(i int) (added, kept *value) { return src[i], one.sub(src[i].min(one)) })
}

func multiply(_ *block, src, dst rgba) rgba {
	return weighed(src, dst, one, func(i int) (added, kept *value) { return src[i].mul(dst[i].min(one)), one.sub(src[3].min(one)) })
}

func anyFactors(src, dst rgba) rgba {
	return weighed(src, dst, settings.float("passes"), func(i int) (added, kept *value) {
		factor := func(name string) *value {
			w := settings.in(name, "factorWeights")
			sum := dot(src[i].min(one), w.float("srcColor"), src[3].min(one), w.float("srcAlpha"))
			return sum.add(dst[i].saturate().mul(w.float("dstColor"))).add(w.float("constant"))
		}
		return src[i].mul(factor("src")), factor("dst")
	})
}

func factors(b *block, src, dst rgba) rgba {
	return limited(anyFactors(src, dst), settings.float("ceiling"), b.get("a").mul(b.get("shown")))
}

func wholeFactors(b *block, src, dst rgba) rgba {
	out := anyFactors(src, dst)
	for i := range out {
		out[i] = dst[i].lerp(out[i], b.get("coverage"))
	}
	return limited(out, settings.float("ceiling"), b.get("coverage"))
}
