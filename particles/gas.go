package particles

import (
	"errors"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/volume"
	"github.com/fxbake/fxbake/particles/internal/fluid"
)

// A Gas is a box of air that some emitters stir, and that particles ride in. Its flow is solved once
// for each seed, however many systems ride in it. Do not change a Gas once one of them has started.
type Gas struct {
	Size   Vec3 // the box's full width, height and depth
	Center Vec3
	Cells  int // along the longest side
	// Buoyancy is the upward acceleration at a heat of 1, in units a second squared.
	Buoyancy float64
	// Swirl keeps eddies turning. About 5 is lively.
	Swirl float64
	// Turbulence shakes hot gas, and makes it expand unevenly. 1 is usual.
	Turbulence float64
	// Detail adds eddies that are smaller than a cell. 1 is usual.
	Detail float64
	// Cooling is a rate, for each second: dheat/dt = -Cooling·heat.
	Cooling float64
	// Drag pulls the velocity towards Wind, which is in units a second: dv/dt = Drag·(Wind - v).
	Drag float64
	Wind Vec3
	// Floor closes the bottom of the box. The other walls are open.
	Floor bool
	// Stirrers are the emitters that stir the gas, themselves or by their sub-emitters. The gas runs a sample
	// of each, so the flow is the same whether they are drawn, or others with fewer particles, or none.
	Stirrers []*EmitterConfig
}

// A Ride says how a [Gas] carries an emitter's particles, and how they stir it.
// They stir it only if the emitter, or one that starts it, is among its Stirrers.
type Ride struct {
	Gas *Gas
	// Follow, from 0 to 1, is the share of the gas's velocity that is added to a particle's own.
	Follow float64
	// Mixing is the rate, for each second, at which a particle takes the heat of the gas round it.
	// That heat fills [Batch.Heat].
	Mixing float64

	// Heat is what a particle is born with, and gives to the gas.
	Heat float64
	// Expand makes the gas round a particle grow to e^Expand times its volume.
	Expand float64
	// Push, from 0 to 1, is the share of a particle's velocity that it gives to the gas.
	Push float64
	// Burn is the age by which Heat, Expand and Push have died away.
	Burn Time
}

// A GasTrace hears of gas as a system advances.
// Its functions may be nil, and may be called by several goroutines at once.
type GasTrace struct {
	// Solved is called after each step of a flow, which lasts 1/30 s, with its number from 1 and about how many there will be.
	Solved func(step, steps int)
	// Escaped is called whenever over 1% of an emitter's opacity is shown outside the box, if its Follow is 1.
	Escaped func(emitter string)
}

// gasStep is the interval at which a flow is solved. Between steps, the gas moves each particle in a straight line.
const gasStep = 4 * step

func (r *Ride) stirs() bool { return r != nil && (r.Heat > 0 || r.Expand != 0 || r.Push > 0) }

// Check returns an error if the gas has no volume, or more cells than the limit.
func (g *Gas) Check() error {
	if !(min(g.Size.X, g.Size.Y, g.Size.Z) > 0) || !fmath.Finite(g.Size.Length()) || g.Cells < 1 {
		return errors.New("gas needs cells, and a box with a width, a height and a depth")
	}
	if g.Cells > limit.GasSide {
		return limit.Exceeded("cells on a side of the gas", float64(g.Cells), limit.GasSide)
	}
	grid := g.lattice().Grid
	if cells := (grid.X - 2) * (grid.Y - 2) * (grid.Z - 2); cells > limit.GasCells {
		return limit.Exceeded("cells of gas", float64(cells), limit.GasCells)
	}
	return nil
}

// A lattice is where the cells of a gas lie. It has one more beyond each wall.
type lattice struct {
	volume.Grid
	volume.Placement
	cell float64 // the length of a side
}

func (g *Gas) lattice() lattice {
	const fewest = 4
	cell := max(g.Size.X, g.Size.Y, g.Size.Z) / float64(g.Cells)
	count := func(side float64) int { return max(int(math.Round(side/cell)), fewest) + 2 }
	l := lattice{Grid: volume.Grid{X: count(g.Size.X), Y: count(g.Size.Y), Z: count(g.Size.Z)}, cell: cell}
	middle := func(cells int, center float64) float32 {
		return float32(fmath.MulAdd(float64(cells-1), 0.5, -center/cell))
	}
	l.Scale = float32(1 / cell)
	l.Offset = [3]float32{middle(l.X, g.Center.X), float32(0.5 - g.bottom()/cell), middle(l.Z, g.Center.Z)}
	return l
}

func (g *Gas) bottom() float64 { return fmath.MulAdd(g.Size.Y, -0.5, g.Center.Y) }

func (l *lattice) inCells(x, y, z float32) [3]float32 {
	return [3]float32{fmath.MulAdd(x, l.Scale, l.Offset[0]), fmath.MulAdd(y, l.Scale, l.Offset[1]), fmath.MulAdd(z, l.Scale, l.Offset[2])}
}

// perStep takes a velocity to cells in a step.
func (l *lattice) perStep(v Vec3) [3]float32 {
	v = v.Scale(gasStep.Seconds() / l.cell)
	return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)}
}

func (g *Gas) settings(seed uint64) fluid.Settings {
	l, dt := g.lattice(), gasStep.Seconds()
	return fluid.Settings{
		Grid: l.Grid, Floor: g.Floor, Wind: l.perStep(g.Wind), Key: fmath.Key(0).With(seed).WithText("gas"),
		Buoyancy: float32(g.Buoyancy * dt * dt / l.cell), Swirl: float32(g.Swirl * dt), Turbulence: float32(g.Turbulence),
		KeptHeat: float32(keptInStep(g.Cooling)), KeptSpeed: float32(keptInStep(g.Drag)),
	}
}

// keptInStep returns the share that a rate of decay leaves after a step. It is never so small as to be slow.
func keptInStep(rate float64) float64 { return fmath.Exp(max(float64(-rate*gasStep.Seconds()), -20)) }

// repeats reports whether the flow in a loop goes round. Otherwise it is a one-shot, which each copy in the loop plays whole.
func (g *Gas) repeats() bool {
	return len(g.Stirrers) == 0 || slices.ContainsFunc(g.Stirrers, func(c *EmitterConfig) bool { return c.Timing().Emits >= Forever })
}
