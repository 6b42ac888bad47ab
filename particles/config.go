package particles

import "github.com/fxbake/fxbake/internal/base/fmath"

// An EmitterConfig describes a native emitter, and is a Source of them. Start
// from DefaultEmitterConfig, and do not change a config once it has started.
type EmitterConfig struct {
	// Name seeds the random draws, so it should be unique in an effect.
	Name string
	Kind string
	// Material is the index of the material that draws the particles. The
	// batches of an emitter and its sub-emitters come in order of this index.
	Material int

	// Rate is births a second, the first at the start of emission.
	Rate float64
	// RateOverTime multiplies Rate. Its stops are in seconds from the start of emission.
	RateOverTime Curve
	// RateOverDistance is births for each unit that the emitter travels.
	RateOverDistance float64
	Bursts           []Burst
	Delay            Time // when emission starts
	EmitFor          Time // how long it lasts; 0 means no end
	Prewarm          Time // how long the emitter has already run at time 0
	MaxParticles     int  // births are dropped while this many are alive; 0 means no cap

	Position VectorValue
	Path     Path
	Turn     Turn
	// Local makes live particles move and turn with the emitter, forces
	// included. It has no effect on a sub-emitter.
	Local bool
	Shape Shape // nil means a point

	Life      Value // seconds; +Inf never dies
	Speed     Value // units a second
	Direction Direction
	Spread    Value       // the half angle round the direction, in degrees
	Velocity  VectorValue // added to the speed along the direction
	Size      Value       // the full width
	Aspect    Value       // width over height
	Rotation  Value       // degrees
	Spin      Value       // degrees a second
	Color     ColorValue
	Opacity   Value
	Intensity Value // multiplies the colour, and may exceed 1

	Forces   Forces
	OverLife OverLife
	Trail    *Trail
	Events   []Event
	// Ride, if set, puts the particles in a gas. It does not go with Local.
	Ride *Ride

	// ExtraDelay is the most that is added to Delay at random: once for an emitter, and at each start of a sub-emitter.
	ExtraDelay Time
	// Order says how births are spread over Shape.
	Order Order
	// Jitter bends a [LineShape] like a bolt whose ends are held, by up to this many units.
	Jitter float64
	// OverTime, if set, has curves that run from 0, at time 0, to 1, at Span. They multiply those of OverLife.
	OverTime *OverLife
	// Span is the length of the effect; 0 means 2 s. In a loop, the period replaces it if the emitter never ends.
	Span Time
	// Strands fills the column Strand of the batches, so that a ribbon can join the particles.
	Strands bool
}

// DefaultEmitterConfig returns an emitter of white, still particles of size 10
// that live for a second. It emits nothing until given a Rate or Bursts.
func DefaultEmitterConfig() *EmitterConfig {
	return &EmitterConfig{
		Life:      Const(1),
		Direction: Direction{Angle: Const(90)},
		Size:      Const(10),
		Aspect:    Const(1),
		Color:     ColorValue{Color: white},
		Opacity:   Const(1),
		Intensity: Const(1),
	}
}

// A Burst is a number of births at one instant.
type Burst struct {
	At    Time // from the start of emission
	Count int
	Every Time // repeats the burst; 0 fires it once
	Times int  // how often a repeating burst fires in all; 0 means no end
	Fewer int  // each firing leaves out from none to this many of Count, at random
}

// A Direction is the way that particles are launched.
type Direction struct {
	// Angle, in degrees, makes the spread a flat fan.
	Angle Value
	// Vector, if set, replaces Angle and makes the spread a cone.
	Vector *VectorValue
	// Outward replaces both, and points away from the centre of the shape.
	Outward bool
}

// OverLife holds curves from a particle's birth, at 0, to its death, at 1.
type OverLife struct {
	// These multiply the birth values. Speed scales how far the velocity carries a particle.
	Size, Width, Height, Speed, Opacity, Intensity Curve
	Color                                          *Gradient
	// These fill the columns of the same names in a Batch.
	Erode, Heat, Additive Curve
	// Rotation adds degrees to the birth value. With no stops it adds none.
	Rotation Curve
}

// A Trigger is a moment in a particle's life.
type Trigger uint8

// The triggers.
const (
	OnBirth Trigger = iota
	OnDeath
	OnHit    // each time that it strikes the floor
	OnUpdate // the sub-emitter follows the particle, and emits while it lives
)

// An Event starts a sub-emitter at the place of a particle.
type Event struct {
	On      Trigger
	Emitter *EmitterConfig
	Scale   float64 // multiplies all of the sub-emitter's lengths; 0 means 1
	// InheritVelocity is the share of the particle's velocity that children get.
	InheritVelocity float64
	// InheritColor, from 0 to 1, is how far the particle's birth colour tints its children.
	InheritColor float64
}

// Start implements Source.
func (c *EmitterConfig) Start(p Playback) (System, error) {
	e, err := NewEmitter(c, p)
	if err != nil {
		return nil, err
	}
	return e, nil
}

func (c *EmitterConfig) key(seed uint64) fmath.Key { return fmath.Key(0).With(seed).WithText(c.Name) }

// delay returns the time before the instance with a key emits.
func (c *EmitterConfig) delay(instance fmath.Key) Time {
	return c.Delay + c.ExtraDelay.scaled(drawDelay.of(instance).Unit())
}

func (c *EmitterConfig) longestLife() Time {
	_, longest := c.Life.span()
	return Seconds(longest)
}
