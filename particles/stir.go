package particles

import (
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/particles/internal/fluid"
)

// enoughStirrers is about how many particles of an emitter stir a gas at once. More give the same flow.
const enoughStirrers = 20000

// A recipe is a gas with only what its flow depends on. So effects that differ in their looks have equal recipes, and share flows.
type recipe struct {
	Gas           // its stirrers are samples
	rides []*Ride // by the material of a stirrer's batch
	// When the first stirrer starts, how long their particles last, and when the last that ends does.
	start, lingers, ends Time
}

// samples are the stirrers of a recipe, by the emitters that they stand for.
type samples = map[*EmitterConfig]*EmitterConfig

func newRecipe(g *Gas) (*recipe, error) {
	r, made := &recipe{Gas: *g}, samples{}
	r.Stirrers = nil
	for _, c := range g.Stirrers {
		f, err := newFamily(c, Playback{})
		if err != nil {
			return nil, err
		}
		sample, t := r.sample(c, 1, made), f.timing()
		if sample == nil {
			continue
		}
		r.Stirrers = append(r.Stirrers, sample)
		r.start, r.lingers = min(r.start, c.Delay-c.Prewarm), max(r.lingers, t.Lingers)
		if t.Ends() < Forever {
			r.ends = max(r.ends, t.Ends())
		}
	}
	r.start = r.start.roundDown(gasStep)
	return r, nil
}

// A stirring runs a sample of the particles that stir a gas. They ride in the flow as it is solved.
type stirring struct {
	lattice lattice
	systems []System
	rides   []*Ride
	sources []fluid.Source
}

// newStirring starts the stirrers of a flow. In one that goes round, they do too.
func newStirring(key flowKey, solver *fluid.Solver, play Playback) (*stirring, error) {
	s := &stirring{lattice: key.gas.lattice(), rides: key.gas.rides}
	for _, sample := range key.gas.Stirrers {
		var source Source = sample
		if key.period > 0 {
			source = Loop{Source: Placement{Source: sample, Delay: key.phase}, Period: key.period}
		}
		system, err := source.Start(Playback{Seed: key.seed, Threads: play.Threads, MaxParticles: play.MaxParticles, solver: solver})
		if err != nil {
			return nil, err
		}
		s.systems = append(s.systems, system)
	}
	return s, nil
}

// sample returns an emitter, of which some instances run, less all that does not stir. That may be nil.
func (r *recipe) sample(whole *EmitterConfig, instances float64, made samples) *EmitterConfig {
	if c, known := made[whole]; known {
		return c
	}
	c := new(*whole)
	c.Trail, c.Events, c.Color, c.OverLife = nil, nil, ColorValue{}, OverLife{Speed: c.OverLife.Speed}
	c.Size, c.Opacity, c.Intensity = Value{}, Value{}, Value{}
	if c.OverTime != nil {
		c.OverTime = &OverLife{Speed: c.OverTime.Speed}
	}
	if c.Ride != nil {
		c.Ride = new(*c.Ride)
		c.Ride.Gas = &r.Gas
	}
	crowd := float64(instances * c.crowd())
	for _, event := range whole.Events {
		event.Emitter = r.sample(event.Emitter, crowd, made)
		if event.Emitter != nil {
			c.Events = append(c.Events, event)
		}
	}
	switch {
	case c.Events != nil: // its particles must be those that are seen, or their children would be elsewhere
	case c.Ride.stirs():
		c.thin(min(1, enoughStirrers/crowd))
		if shortest, _ := c.Life.span(); Seconds(shortest) > c.Ride.Burn && c.MaxParticles == 0 && !c.OverLife.Speed.set() {
			c.Life = Const(c.Ride.Burn.Seconds())
		}
	default:
		c = nil
	}
	made[whole] = c
	if c != nil {
		c.Material, r.rides = len(r.rides), append(r.rides, c.Ride)
	}
	return c
}

// crowd estimates the births of one instance in its busiest half second.
func (c *EmitterConfig) crowd() float64 {
	const usualTravel = 500
	window := Second / 2
	if c.EmitFor > 0 {
		window = min(window, c.EmitFor)
	}
	births := fmath.Dot2(c.Rate, window.Seconds(), c.RateOverDistance, usualTravel)
	s := schedule{end: Forever}
	for _, b := range c.Bursts {
		births = fmath.MulAdd(float64(s.firedBefore(b, b.At+window)), float64(b.Count), births)
	}
	return max(births, 1)
}

// thin keeps a share of the births.
func (c *EmitterConfig) thin(share float64) {
	fewer := func(n int) int { return int(math.Ceil(float64(n) * share)) }
	c.Rate, c.RateOverDistance, c.MaxParticles = c.Rate*share, c.RateOverDistance*share, fewer(c.MaxParticles)
	c.Bursts = slices.Clone(c.Bursts)
	for i := range c.Bursts {
		b := &c.Bursts[i]
		b.Count, b.Fewer = fewer(b.Count), fewer(b.Count)-fewer(b.Count-b.Fewer)
	}
}

// at returns what the stirrers do to the gas in the step from a time on.
func (s *stirring) at(t Time) ([]fluid.Source, error) {
	s.sources = s.sources[:0]
	for _, system := range s.systems {
		if err := system.Advance(t); err != nil {
			return nil, err
		}
		for _, b := range system.Batches() {
			if ride := s.rides[b.Material]; ride.stirs() {
				s.add(&b, ride)
			}
		}
	}
	return s.sources, nil
}

func (s *stirring) add(b *Batch, ride *Ride) {
	stepShare := float64(gasStep) / float64(max(ride.Burn, 1))
	for i, age := range b.Age {
		// Whole steps of age make the shares of the growth add up to 1, whenever the particle was born.
		steps := math.Floor(fmath.MulAdd(float64(age), 1/gasStep.Seconds(), 1e-4))
		fuel := fmath.MulAdd(steps, -stepShare, 1)
		if fuel <= 0 {
			continue
		}
		left := max(fuel-stepShare, 0)
		source := fluid.Source{
			At:     s.lattice.inCells(b.X[i], b.Y[i], b.Z[i]),
			Heat:   float32(ride.Heat * fuel),
			Growth: float32(ride.Expand * fmath.Dot2(fuel*fuel, fuel, -left*left, left)),
		}
		if ride.Push > 0 {
			source.Grip = float32(fuel)
			source.Velocity = s.lattice.perStep(Vec3{float64(b.VX[i]), float64(b.VY[i]), float64(b.VZ[i])}.Scale(ride.Push))
		}
		s.sources = append(s.sources, source)
	}
}
