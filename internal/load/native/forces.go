package native

import (
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
)

type forces = particles.Forces

var forcesType = kf.Object("forces", nil,
	kf.Key("gravity", "none", "A constant acceleration. Down is `[0, -300]`.", vector, func(f *forces, v particles.Vec3) { f.Gravity = v }),
	kf.Key("drag", "0", "Pulls the velocity towards `wind`: `dv/dt = drag·(wind - v)`.",
		drawn(kf.Number(0, 1e6)), func(f *forces, v particles.Value) { f.Drag = v }),
	kf.Key("wind", "none", "The velocity of the air. It acts through `drag`.", vector, func(f *forces, v particles.Vec3) { f.Wind = v }),
	kf.Key("radial", "0", "Acceleration away from where the emitter was at the particle's birth.",
		anyValue, func(f *forces, v particles.Value) { f.Radial = v }),
	kf.Key("tangential", "0", "Acceleration counter-clockwise round that place.",
		anyValue, func(f *forces, v particles.Value) { f.Tangential = v }),
	kf.Key("noise", "`none`", "Curl noise: a swirling acceleration that does not bunch particles up.",
		kf.Optional(noiseType), func(f *forces, v *particles.Noise) { f.Noise = v }),
	kf.Key("vortex", "`none`", "A current that carries particles round an axis.",
		kf.Optional(vortexType), func(f *forces, v *particles.Vortex) { f.Vortex = v }),
	kf.Key("attract", "`none`", "A pull towards a point.",
		kf.Optional(attractType), func(f *forces, v *particles.Attractor) { f.Attract = v }),
	kf.Key("floor", "`none`", "A level plane that particles bounce on.",
		kf.Optional(floorType), func(f *forces, v *particles.Floor) { f.Floor = v }),
)

var noiseType = kf.Object("noise", func(*kf.Node) particles.Noise { return particles.Noise{Wavelength: 100, Speed: 0.5} },
	kf.Key("strength", kf.Required, "The typical acceleration. With `drag`, particles drift at about `strength / drag`.",
		nonNegative, func(n *particles.Noise, v float64) { n.Strength = v }),
	kf.Key("wavelength", "100", "The distance over which swirls repeat.",
		positive, func(n *particles.Noise, v float64) { n.Wavelength = v }),
	kf.Key("speed", "0.5", "How often the pattern renews itself in a second.",
		kf.Number(0, 100), func(n *particles.Noise, v float64) { n.Speed = v }),
	kf.Key("depth", "false", "Swirls through z too.", kf.Bool, func(n *particles.Noise, v bool) { n.Depth = v }),
)

const emittersPlace = "the emitter's place"

var vortexType = kf.Object("vortex", nil,
	kf.Key("speed", kf.Required, "Degrees a second, counter-clockwise, on the axis.",
		anyNumber, func(x *particles.Vortex, v float64) { x.Speed = v }),
	kf.Key("radius", "no falloff", "The distance at which the speed has halved.",
		nonNegative, func(x *particles.Vortex, v float64) { x.Radius = v }),
	kf.Key("axis", "`[0, 0, 1]`", "The direction of the axis.", axisVector, func(x *particles.Vortex, v particles.Vec3) { x.Axis = v }),
	kf.Key("center", emittersPlace, "A point on the axis.", vector, func(x *particles.Vortex, v particles.Vec3) { x.Center = &v }),
)

var attractType = kf.Object("attract", nil,
	kf.Key("strength", kf.Required, "The acceleration. A negative one repels.",
		anyNumber, func(a *particles.Attractor, v float64) { a.Strength = v }),
	kf.Key("radius", "no falloff", "The distance at which the pull has halved.",
		nonNegative, func(a *particles.Attractor, v float64) { a.Radius = v }),
	kf.Key("kill", "0", "Particles that come this close die.", nonNegative, func(a *particles.Attractor, v float64) { a.Kill = v }),
	kf.Key("center", emittersPlace, "The point that pulls.", vector, func(a *particles.Attractor, v particles.Vec3) { a.Center = &v }),
)

var floorType = kf.Object("floor", nil,
	kf.Key("y", "0", "Its height.", anyNumber, func(f *particles.Floor, v float64) { f.Y = v }),
	kf.Key("bounce", "0", "The share of the downward speed that a bounce returns.",
		drawn(share), func(f *particles.Floor, v particles.Value) { f.Bounce = v }),
	kf.Key("friction", "0", "The share of the sideways speed and the spin that is lost in a bounce, or in 0.1 s of sliding.",
		share, func(f *particles.Floor, v float64) { f.Friction = v }),
	kf.Key("kill", "false", "Particles die where they strike.", kf.Bool, func(f *particles.Floor, v bool) { f.Kill = v }),
)
