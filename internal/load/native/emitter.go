package native

import (
	"slices"

	"github.com/fxbake/fxbake/internal/base/limit"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
)

// An emitter is an entry of `emitters` as it was written. What needs other
// keys or files to be understood stands beside the config until it is built.
type emitter struct {
	particles.EmitterConfig
	look     look
	node     *kf.Node
	disabled bool
	during   particles.Segments

	rateOverTime stopList[float64]
	path         pathSpec
	shape        shapeSpec
	color        colorChoice
	overLife     overLife
	overTime     *overLife
	trail        *trailSpec
	group        *kf.Node
	events       []eventSpec
}

func newEmitter(n *kf.Node) emitter {
	c := particles.DefaultEmitterConfig()
	return emitter{EmitterConfig: *c, node: n, color: colorChoice{from: c.Color.Color, to: c.Color.Color}}
}

type value = particles.Value

var emitterType = kf.Object("emitter", newEmitter, slices.Concat(emissionKeys, birthKeys, lookKeys, shadingKeys, eventKeys)...)

var emissionKeys = []kf.Field[emitter]{
	kf.Key("name", "`emitter-1`, …", "Unique in the file. It seeds the emitter's random draws.",
		kf.Text, func(e *emitter, v string) { e.Name = v }),
	kf.Key("kind", "", "A label, such as `smoke`, by which a program can remove systems from a manager.",
		kf.Text, func(e *emitter, v string) { e.Kind = v }),
	kf.Key("enabled", "true", "`false` leaves the emitter out, and the events that name it.",
		kf.Bool, func(e *emitter, v bool) { e.disabled = !v }),
	kf.Key("rate", "0", "Births a second, at `delay + k/rate` from k = 0.", nonNegative, func(e *emitter, v float64) { e.Rate = v }),
	kf.Key("rate_over_time", "1", "Multiplies `rate`. Stops are seconds from the start of emission; a list is spread over `emit_for`, else the effect's duration.",
		timeCurve, func(e *emitter, v stopList[float64]) { e.rateOverTime = v }),
	kf.Key("rate_over_distance", "0", "Births for each unit travelled, along `path` or with the particle of an `on_update`.",
		kf.Number(0, 1e6), func(e *emitter, v float64) { e.RateOverDistance = v }),
	kf.Key("burst", "0", "Births at one instant.", burstsType, func(e *emitter, v []particles.Burst) { e.Bursts = v }),
	kf.Key("delay", "0", "When emission starts. A range is drawn for each seed, and each time that a sub-emitter is started.", extentOf("seconds, or a range", seconds),
		func(e *emitter, v [2]particles.Time) { e.Delay, e.ExtraDelay = v[0], v[1]-v[0] }),
	kf.Key("emit_for", "no end", "How long emission lasts.", someSeconds, func(e *emitter, v particles.Time) { e.EmitFor = v }),
	kf.Key("during", "all", "The [segments](sheets.md#effects-that-start-and-stop) of a loop in which it plays. Not for sub-emitters.",
		duringType, func(e *emitter, v particles.Segments) { e.during = v }),
	kf.Key("prewarm", "0", "How long the emitter has already run at time 0. A loop needs none.",
		seconds, func(e *emitter, v particles.Time) { e.Prewarm = v }),
	kf.Key("max_particles", "no cap", "Births are dropped while this many are alive.",
		kf.Whole(1, limit.LiveParticles), func(e *emitter, v int) { e.MaxParticles = v }),
	kf.Key("position", "`[0, 0]`", "The emitter's place; for a sub-emitter, from its parent particle.",
		vectorValue, func(e *emitter, v particles.VectorValue) { e.Position = v }),
	kf.Key("path", "none", "Moves the emitter through timed points.", pathType, func(e *emitter, v pathSpec) { e.path = v }),
	kf.Key("turn", "0", "Rotates the emitter, with its shape and directions. A number is degrees a second about z, and a vector about each axis at once.",
		turnType, func(e *emitter, v particles.Turn) { e.Turn = v }),
	kf.Key("space", "`world`", "`local` carries live particles and their forces along as the emitter moves and turns. Not for sub-emitters.",
		kf.Enum(choice("world", false), choice("local", true)), func(e *emitter, v bool) { e.Local = v }),
	kf.Key("shape", "`point`", "Where particles are born.", shapeType, func(e *emitter, v shapeSpec) { e.shape = v }),
}

var birthKeys = []kf.Field[emitter]{
	kf.Key("life", "1", "Seconds.", lifeValue, func(e *emitter, v value) { e.Life = v }),
	kf.Key("speed", "0", "Units a second, along `direction`.", anyValue, func(e *emitter, v value) { e.Speed = v }),
	kf.Key("direction", "90", "An angle makes `spread` a flat fan, and a vector a cone. `outward` points away from the shape's centre.",
		directionType, func(e *emitter, v particles.Direction) { e.Direction = v }),
	kf.Key("spread", "0", "The half angle round `direction`: 180 is every way.",
		drawn(kf.Number(0, 180)), func(e *emitter, v value) { e.Spread = v }),
	kf.Key("velocity", "none", "Added to the velocity that `speed` gives.",
		vectorValue, func(e *emitter, v particles.VectorValue) { e.Velocity = v }),
	kf.Key("size", "10", "The full width.", drawn(nonNegative), func(e *emitter, v value) { e.Size = v }),
	kf.Key("aspect", "the texture's", "Width over height.", drawn(kf.Number(1e-4, 1e4)), func(e *emitter, v value) { e.Aspect = v }),
	kf.Key("rotation", "0", "Degrees, counter-clockwise.", anyValue, func(e *emitter, v value) { e.Rotation = v }),
	kf.Key("spin", "0", "Degrees a second.", anyValue, func(e *emitter, v value) { e.Spin = v }),
	kf.Key("color", "`white`", "Multiplies the texture.", colorValue, func(e *emitter, v colorChoice) { e.color = v }),
	kf.Key("opacity", "1", "From 0 to 1.", drawn(share), func(e *emitter, v value) { e.Opacity = v }),
	kf.Key("intensity", "1", "Multiplies the colour, and may exceed 1.",
		drawn(kf.Number(0, 1e4)), func(e *emitter, v value) { e.Intensity = v }),
	kf.Key("forces", "none", "What moves a particle after its birth.", forcesType, func(e *emitter, v forces) { e.Forces = v }),
	kf.Key("gas", "false", "Puts the particles in the effect's [gas](gas.md), which they may also stir. Their heat is then the gas's.",
		rideType, func(e *emitter, v *ride) { e.Ride = v }),
	kf.Key("over_life", "none", "Curves from birth, at 0, to death, at 1.", overLifeType, func(e *emitter, v overLife) { e.overLife = v }),
	kf.Key("over_time", "none", "The same curves, from 0 to 1 over the effect's duration. They multiply those of `over_life`, and act on trails too.",
		overLifeType, func(e *emitter, v overLife) { e.overTime = &v }),
}

var (
	count = extentOf("whole number, or a range", kf.Whole(0, limit.Births))

	burstType = kf.Object("burst", nil,
		kf.Key("count", kf.Required, "How many. A range is drawn each time.",
			count, func(b *particles.Burst, v [2]int) { b.Count, b.Fewer = v[1], v[1]-v[0] }),
		kf.Key("at", "0", "Seconds from the start of emission.", seconds, func(b *particles.Burst, v particles.Time) { b.At = v }),
		kf.Key("every", "once", "Repeats the burst.", timeFrom(1e-4), func(b *particles.Burst, v particles.Time) { b.Every = v }),
		kf.Key("times", "no end", "How often a repeating burst fires in all.",
			kf.Whole(1, limit.Births), func(b *particles.Burst, v int) { b.Times = v }),
	)

	burstsType = kf.Either("count, or list of [burst](#burst)", kf.Is(kf.Scalar),
		kf.Convert(count, func(n [2]int) []particles.Burst { return []particles.Burst{{Count: n[1], Fewer: n[1] - n[0]}} }),
		kf.OneOrMore(kf.Then(burstType, func(r *kf.Reader, n *kf.Node, b particles.Burst) particles.Burst {
			if b.Times > 1 && b.Every == 0 {
				r.Invalid(n.At("times"), "times needs every, the seconds between bursts")
			}
			return b
		}), mostItems))

	turnType = kf.Either("number, vector or [turn](#turn)", kf.Is(kf.Map),
		kf.Object("turn", nil,
			kf.Key("speed", "0", "Degrees a second.", anyNumber, func(t *particles.Turn, v float64) { t.Speed = v }),
			kf.Key("angle", "0", "Degrees at time 0.", anyNumber, func(t *particles.Turn, v float64) { t.Angle = v }),
			kf.Key("axis", "`[0, 0, 1]`", "What it turns about.", axisVector, func(t *particles.Turn, v particles.Vec3) { t.Axis = v })),
		kf.Either("", kf.Is(kf.List),
			kf.Convert(vector, func(v particles.Vec3) particles.Turn { return particles.Turn{Axis: v, Speed: v.Length()} }),
			kf.Convert(anyNumber, func(v float64) particles.Turn { return particles.Turn{Speed: v} })))

	directionType = kf.Either("range, vector or `outward`", isVector,
		kf.Then(vectorValue, func(r *kf.Reader, n *kf.Node, v particles.VectorValue) particles.Direction {
			isZero := func(part value) bool { return part.Min == 0 && part.Max == 0 && part.Pick == nil }
			if n.Kind == kf.List && isZero(v.X) && isZero(v.Y) && isZero(v.Z) {
				r.Invalid(n, "a direction cannot be all zeros")
			}
			return particles.Direction{Vector: &v}
		}),
		kf.Either("", isWord, kf.Enum(choice("outward", particles.Direction{Outward: true})),
			kf.Convert(anyValue, func(v value) particles.Direction { return particles.Direction{Angle: v} })))
)

var segmentType = kf.Enum(
	choice("intro", particles.SegmentIntro), choice("loop", particles.SegmentLoop), choice("outro", particles.SegmentOutro))

var duringType = kf.Convert(kf.OneOrMore(segmentType, 3), func(named []particles.Segment) (set particles.Segments) {
	for _, segment := range named {
		set = set.With(segment)
	}
	return set
})

func isVector(n *kf.Node) bool {
	if picks := n.Get("pick"); picks != nil && len(picks.Items) > 0 {
		n = picks.Items[0]
	}
	return n.Kind == kf.List
}
