package native

import (
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/problem"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
)

type (
	gas  = particles.Gas
	ride = particles.Ride
)

func newGas(*kf.Node) gas {
	return gas{
		Size: particles.Vec3{X: 600, Y: 600, Z: 600}, Cells: 48,
		Buoyancy: 500, Swirl: 4, Turbulence: 1, Detail: 1, Cooling: 1.2, Drag: 0.6,
	}
}

var (
	decay    = kf.Number(0, 1000)
	strength = kf.Number(0, 20)
)

var gasType = kf.Then(kf.Object("gas", newGas,
	kf.Key("box", "`[600, 600, 600]`", "The width, height and depth of the air that is simulated. With two numbers, it is as deep as it is wide.",
		vectorOf(positive), func(g *gas, v particles.Vec3) { g.Size = v }),
	kf.Key("center", "`[0, 0]`", "The middle of the box.", vector, func(g *gas, v particles.Vec3) { g.Center = v }),
	kf.Key("cells", "48", "Along the box's longest side. More give finer eddies, and twice as many cost eight times as much.",
		kf.Whole(4, math.MaxInt32), func(g *gas, v int) { g.Cells = v }),
	kf.Key("buoyancy", "500", "The upward acceleration of gas at a heat of 1.", anyNumber, func(g *gas, v float64) { g.Buoyancy = v }),
	kf.Key("swirl", "4", "Keeps eddies turning.", strength, func(g *gas, v float64) { g.Swirl = v }),
	kf.Key("turbulence", "1", "Shakes hot gas, and makes it expand in lobes.", strength, func(g *gas, v float64) { g.Turbulence = v }),
	kf.Key("detail", "1", "Wrinkles moving gas with eddies that are too small for the cells.",
		strength, func(g *gas, v float64) { g.Detail = v }),
	kf.Key("cooling", "1.2", "`dheat/dt = -cooling·heat`.", decay, func(g *gas, v float64) { g.Cooling = v }),
	kf.Key("drag", "0.6", "Pulls the gas's velocity towards `wind`: `dv/dt = drag·(wind - v)`.",
		decay, func(g *gas, v float64) { g.Drag = v }),
	kf.Key("wind", "none", "The velocity of the air that nothing has stirred.", vector, func(g *gas, v particles.Vec3) { g.Wind = v }),
	kf.Key("floor", "false", "Closes the bottom of the box. The other walls are open.", kf.Bool, func(g *gas, v bool) { g.Floor = v }),
), func(r *kf.Reader, n *kf.Node, g gas) gas {
	if g.Size.Z == 0 {
		g.Size.Z = g.Size.X
	}
	if err := g.Check(); err != nil && len(r.Problems) == 0 {
		r.Invalid(n.At("cells"), "%v", err)
	}
	return g
})

func newRide(*kf.Node) ride { return ride{Follow: 1, Mixing: 20, Burn: particles.Seconds(0.3)} }

var rideType = orSwitch(kf.Object("emitter's gas", newRide,
	kf.Key("follow", "1", "The share of the gas's velocity that is added to a particle's own. At 1 the particles are the gas itself, and `density` sets its grain.",
		share, func(r *ride, v float64) { r.Follow = v }),
	kf.Key("heat", "0", "What a particle is born with, and heats the gas to.", kf.Number(0, 15), func(r *ride, v float64) { r.Heat = v }),
	kf.Key("expand", "0", "Swells the gas round a particle to `exp(expand)` times its volume: 3 is a blast.",
		kf.Number(-10, 10), func(r *ride, v float64) { r.Expand = v }),
	kf.Key("push", "0", "The share of a particle's velocity that it hands to the gas.", share, func(r *ride, v float64) { r.Push = v }),
	kf.Key("burn", "0.3", "The age by which `heat`, `expand` and `push` have died away.",
		timeFrom(1e-3), func(r *ride, v particles.Time) { r.Burn = v }),
	kf.Key("mixing", "20", "The rate at which a particle takes the heat of the gas round it. At 0 it keeps its own.",
		decay, func(r *ride, v float64) { r.Mixing = v }),
))

func (e *emitter) rides() bool { return e.Ride != nil }

func (e *emitter) stirs() bool {
	return e.Ride != nil && (e.Ride.Heat > 0 || e.Ride.Expand != 0 || e.Ride.Push > 0)
}

// isGas reports that the particles stand for the gas itself, rather than for things in it.
func (e *emitter) isGas() bool { return e.Ride != nil && e.Ride.Follow == 1 }

// checkGas reports what cannot ride in a document's gas, and gas that nothing rides in.
func (l *loader) checkGas(d *document) {
	ridden := false
	for i := range d.emitters {
		e := &d.emitters[i]
		ridden = ridden || e.rides()
		switch {
		case !e.rides() || e.disabled || d.misread:
		case d.gas == nil:
			l.reader.Errorf(e.node.At("gas"),
				"emitter %s has no gas to ride in: add one at the top of the file, such as gas: {box: [600, 600]}", problem.Quote(e.Name))
		case e.Local:
			l.reader.Errorf(e.node.At("space"), "particles in gas cannot be in local space")
		case !e.stirs():
			l.warnOfIdle(e.node.Get("gas"), "burn", "has no effect without heat, expand or push")
		}
	}
	if !ridden {
		l.warnOfIdle(d.node, "gas", "has no effect, as no emitter has gas")
	}
}

// starts reports whether an emitter leads to a sub-emitter that passes a test.
func (d *document) starts(e *emitter, test func(*emitter) bool) bool {
	if d.gas == nil {
		return false
	}
	found := []*emitter{e}
	for i := 0; i < len(found); i++ {
		for _, name := range found[i].childNames() {
			if child := d.find(name.Text); child != nil && !child.disabled && !slices.Contains(found, child) {
				found = append(found, child)
			}
		}
	}
	return slices.ContainsFunc(found[1:], test)
}

// addStirrer lets a root stir the gas, if it does. That takes all of its particles, whatever the density.
// It returns the configs that it made.
func (l *loader) addStirrer(d *document, root *emitter) []layerPart {
	if !root.stirs() && !d.starts(root, (*emitter).stirs) {
		return nil
	}
	b := layerBuilder{loader: l, built: map[*emitter]*particles.EmitterConfig{}, stirring: true}
	d.gas.Stirrers = append(d.gas.Stirrers, b.config(d, root, "", 1))
	return b.parts
}

// draftDensity is the share of a gas's particles that ThinGas keeps.
const draftDensity = 0.1

// thinInGas is thin for any emitter. It also puts the emitter in the document's gas.
func (b *layerBuilder) thinInGas(d *document, c *particles.EmitterConfig, e *emitter, density float64) float64 {
	if e.rides() {
		c.Ride = new(*e.Ride)
		c.Ride.Gas, d.HasGas = d.gas, true
	}
	if d.starts(e, (*emitter).rides) {
		return density // its particles are where the gas is born, so they must not change
	}
	if e.isGas() && b.ThinGas && !b.stirring {
		density *= draftDensity
	}
	if e.isGas() && density != 1 {
		// Fewer particles fill the same room, and hide as much.
		grain := 1 / fmath.Cbrt(density)
		c.Size, c.Opacity = scaledUpTo(c.Size, grain, huge), scaledUpTo(c.Opacity, grain, 1)
	}
	return thin(c, density)
}

func scaledUpTo(v value, factor, most float64) value {
	scaled := value{Min: min(v.Min*factor, most), Max: min(v.Max*factor, most)}
	for _, choice := range v.Pick {
		scaled.Pick = append(scaled.Pick, scaledUpTo(choice, factor, most))
	}
	return scaled
}
