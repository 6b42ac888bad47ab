// Package stepped runs another engine's particle code as a [particles.System],
// in the fixed steps of a game at 60 frames a second.
package stepped

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/particles"
)

const (
	// Step is the length of one update.
	Step = particles.Second / 60
	// Dt is Step in seconds.
	Dt = 1.0 / 60
	// slack lets a time that was written with few digits reach the step that it means.
	slack = particles.Second / 1_000_000
)

// A Simulation is one emitter under its engine's rules.
type Simulation interface {
	// Step runs one update of length Dt.
	Step()
	// Emitting reports that more particles may be born.
	Emitting() bool
	// Show passes on the live particles in drawing order.
	Show(add func(Particle))
}

// A Particle is what a Simulation shows, with y up and angles counter-clockwise in degrees.
type Particle struct {
	Birth
	X, Y float64
	// VX and VY carry the particle on at times between steps, in units a second.
	VX, VY                  float64
	Width, Height, Rotation float64
	Color                   Color
	Age, Life               float64 // seconds
	Frame                   int
}

// A Color is red, green, blue and straight alpha.
type Color [4]float64

// Mix returns c at t = 0 and other at t = 1.
func (c Color) Mix(other Color, t float64) Color {
	for i := range c {
		c[i] = fmath.Lerp(c[i], other[i], t)
	}
	return c
}

// Times multiplies channel by channel.
func (c Color) Times(other Color) Color {
	for i := range c {
		c[i] = float64(c[i] * other[i])
	}
	return c
}

// Clamped limits each channel to 0..1.
func (c Color) Clamped() Color {
	for i := range c {
		c[i] = fmath.Clamp(c[i], 0, 1)
	}
	return c
}

// A Source is a [particles.Source] of one emitter, drawn with material 0.
type Source struct {
	Kind, Emitter string
	// EmitsFor and LongestLife are upper bounds in seconds, but for the rounding to steps. EmitsFor may be +Inf.
	EmitsFor, LongestLife float64
	// WarmsFor is the seconds after which an endless emitter is steady.
	WarmsFor float64
	New      func(*Run) Simulation
	// Capacity is the most particles that it holds. Only [ShareMemory] needs it.
	Capacity float64

	share float64 // of the memory; 0 means all
}

// ShareMemory divides the room for particles among the emitters of one file,
// as all of them take a step before anything counts their total.
func ShareMemory(sources []*Source) {
	total := 1.0
	for _, s := range sources {
		total += max(s.Capacity, 0)
	}
	for _, s := range sources {
		s.share = max(s.Capacity/total, 1/float64(len(sources)))
	}
}

// Timing implements [particles.Source].
func (s *Source) Timing() particles.Timing {
	// The factor covers the drift of clocks that are summed in float32.
	padded := func(seconds float64) particles.Time {
		return particles.Seconds(fmath.MulAdd(max(seconds, 0), 1.01, 3*Dt))
	}
	// An emitter that takes very long to settle is looped before it has, rather than not at all.
	const longestWarming = 120
	return particles.Timing{Emits: padded(s.EmitsFor), Settles: padded(min(s.WarmsFor, longestWarming)), Lingers: padded(s.LongestLife)}
}

// Start implements [particles.Source].
func (s *Source) Start(play particles.Playback) (particles.System, error) {
	y := &system{cancel: play.Cancel, source: s, run: Run{Key: fmath.Key(play.Seed), most: limit.LiveParticles}}
	if play.MaxParticles > 0 {
		const weight = 3 // one of these particles takes the memory of about three native ones
		y.run.most = int(math.Ceil(float64(min(play.MaxParticles, limit.LiveParticles)) * cmp.Or(s.share, 1) / weight))
	}
	y.simulation = s.New(&y.run)
	y.batch[0].Emitter = s.Emitter
	return y, y.failure()
}

type system struct {
	cancel     <-chan struct{}
	source     *Source
	run        Run
	simulation Simulation
	now        particles.Time
	lead       float64 // seconds since the last step
	batch      [1]particles.Batch
}

func (y *system) Kind() string          { return y.source.Kind }
func (y *system) Alive() int            { return y.batch[0].Len() }
func (y *system) Bounds() particles.Box { return particles.BoundsOf(y.Batches()) }
func (y *system) Finished() bool        { return y.Alive() == 0 && !y.simulation.Emitting() }

func (y *system) Batches() []particles.Batch { return y.batch[:min(y.Alive(), 1)] }

func (y *system) failure() error {
	if y.run.err == nil {
		return nil
	}
	return fmt.Errorf("emitter %q: %w", y.source.Emitter, y.run.err)
}

func (y *system) Advance(to particles.Time) error {
	if to < y.now {
		return fmt.Errorf("emitter %q: time cannot go back from %g s to %g s", y.source.Emitter, y.now.Seconds(), to.Seconds())
	}
	y.now = to
	for y.run.now+Step <= to+slack && y.run.err == nil {
		select {
		case <-y.cancel:
			return context.Canceled
		default:
		}
		y.run.now += Step
		y.run.attemptsInStep = 0
		y.simulation.Step()
	}
	if y.lead = 0; to-y.run.now > slack {
		y.lead = (to - y.run.now).Seconds()
	}
	b := &y.batch[0]
	b.ID, b.Born = b.ID[:0], b.Born[:0]
	for _, column := range [...]*[]float32{&b.X, &b.Y, &b.Width, &b.Height, &b.Rotation, &b.R, &b.G, &b.B, &b.A, &b.Age, &b.Life, &b.Frame, &b.Intensity} {
		*column = (*column)[:0]
	}
	if y.run.err == nil {
		y.simulation.Show(y.add)
	}
	return y.failure()
}

func (y *system) add(p Particle) {
	if y.lead > 0 {
		p.X, p.Y = fmath.MulAdd(p.VX, y.lead, p.X), fmath.MulAdd(p.VY, y.lead, p.Y)
	}
	b := &y.batch[0]
	b.ID, b.Born = append(b.ID, p.ID), append(b.Born, p.Born)
	b.X, b.Y = append(b.X, narrow(p.X)), append(b.Y, narrow(p.Y))
	b.Width, b.Height = append(b.Width, narrow(p.Width)), append(b.Height, narrow(p.Height))
	b.Rotation, b.Frame = append(b.Rotation, narrow(p.Rotation)), append(b.Frame, float32(p.Frame))
	// Only what all channels have above 1 is intensity, so that each still clamps to what the engine reports.
	light := max(min(p.Color[0], p.Color[1], p.Color[2]), 1)
	b.R, b.G, b.B = append(b.R, narrow(p.Color[0]/light)), append(b.G, narrow(p.Color[1]/light)), append(b.B, narrow(p.Color[2]/light))
	b.A, b.Intensity = append(b.A, narrow(p.Color[3])), append(b.Intensity, narrow(light))
	b.Age, b.Life = append(b.Age, narrow(min(p.Age+y.lead, p.Life))), append(b.Life, narrow(p.Life))
}

// narrow converts a number that may be out of range, which CPUs would not do alike.
func narrow(x float64) float32 {
	if math.IsNaN(x) {
		return 0
	}
	return float32(fmath.Clamp(x, -math.MaxFloat32, math.MaxFloat32))
}
