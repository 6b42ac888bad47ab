package particles

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// Forces move particles. Accelerations are in units a second squared. With only
// Gravity, Drag and Wind, a particle's place is a closed form of its age; any
// other force is stepped 120 times a second.
type Forces struct {
	Gravity Vec3
	// Drag pulls the velocity towards Wind: dv/dt = Drag·(Wind - v).
	Drag Value
	Wind Vec3
	// Radial accelerates away from where the emitter was at the particle's birth,
	// and Tangential counter-clockwise round that place.
	Radial, Tangential Value

	Noise   *Noise
	Vortex  *Vortex
	Attract *Attractor
	Floor   *Floor
}

// A Vortex carries particles round an axis, like a current, without flinging them out.
type Vortex struct {
	Speed  float64 // degrees a second, on the axis
	Radius float64 // the distance at which the speed has halved; 0 means that it never does
	Axis   Vec3    // zero means z
	Center *Vec3   // nil means where the emitter was at the particle's birth
}

// An Attractor pulls particles towards a point.
type Attractor struct {
	Strength float64 // an acceleration; negative repels
	Radius   float64 // the distance at which the pull has halved; 0 means that it never does
	Kill     float64 // particles that come this close die
	Center   *Vec3   // nil means where the emitter was at the particle's birth
}

// A Floor is a level plane that particles cannot fall through.
type Floor struct {
	Y        float64
	Bounce   Value   // the share of the downward speed that a bounce returns
	Friction float64 // the share of the sideways speed lost in a bounce, or in a tenth of a second of sliding
	Kill     bool    // particles die where they strike
}

// stepped reports whether motion under these forces has no closed form.
func (f *Forces) stepped() bool { return f.centered() || f.Noise != nil || f.Floor != nil }

// centered reports whether a force may need the emitter's place.
func (f *Forces) centered() bool {
	return !f.Radial.zero() || !f.Tangential.zero() || f.Vortex != nil || f.Attract != nil
}

// A glide is the exact solution of dv/dt = a - drag·v over some time:
// v' = v·decay + a·carry, and p' = p + v·carry + a·push.
type glide struct{ decay, carry, push float64 }

func newGlide(drag, seconds float64) glide {
	x := float64(drag * seconds)
	if x < 1e-3 {
		// The exponential forms cancel to nothing at tiny drag; their series do not.
		push := fmath.MulAdd(fmath.MulAdd(x, 1.0/24, -1.0/6), x, 0.5)
		carry := 1 - float64(x*push)
		return glide{1 - float64(x*carry), float64(carry * seconds), float64(push * seconds * seconds)}
	}
	decay, inverse := fmath.Exp(-x), 1/drag
	carry := float64((1 - decay) * inverse)
	return glide{decay, carry, float64((seconds - carry) * inverse)}
}

func (g glide) move(position, velocity, acceleration Vec3) (Vec3, Vec3) {
	return position.Add(velocity.Scale(g.carry)).Add(acceleration.Scale(g.push)), velocity.Scale(g.decay).Add(acceleration.Scale(g.carry))
}

// falloff is 1 at the centre and a half at the radius.
func falloff(offset Vec3, radius float64) float64 {
	if radius <= 0 {
		return 1
	}
	square := float64(radius * radius)
	return square / (square + offset.Dot(offset))
}

// carry turns a particle and its velocity round the vortex for some time.
func (v *Vortex) carry(position, velocity, center Vec3, scale, seconds float64) (Vec3, Vec3) {
	axis := Turn{Axis: v.Axis}.axis()
	offset := position.Sub(center)
	share := falloff(axis.Cross(offset), v.Radius*scale)
	turn := newRotation(axis, float64(v.Speed*share*seconds))
	return center.Add(turn.apply(offset)), turn.apply(velocity)
}

// current returns the velocity with which the vortex carries a point.
func (v *Vortex) current(position, center Vec3, scale float64) Vec3 {
	const radiansPerDegree = math.Pi / 180
	across := Turn{Axis: v.Axis}.axis().Cross(position.Sub(center))
	return across.Scale(v.Speed * radiansPerDegree * falloff(across, v.Radius*scale))
}
