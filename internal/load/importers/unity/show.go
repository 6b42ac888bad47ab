package unity

import (
	"cmp"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/space"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// mirrored takes a point or a direction between Unity's space and ours.
func mirrored(v vec) vec { return vec{v[0], v[1], -v[2]} }

func mirroredAxes(b basis) basis {
	return basis{mirrored(b[0]), mirrored(b[1]), mirrored(b[2]).Scaled(-1)}
}

// place sets a position and a velocity that are in Unity's world.
func place(shown *stepped.Particle, at, velocity vec) {
	shown.X, shown.Y, shown.Z = at[0], at[1], -at[2]
	shown.VX, shown.VY, shown.VZ = velocity[0], velocity[1], -velocity[2]
}

// velocityOf is in the world, on our clock.
func (s *system) velocityOf(p *particle) vec {
	return s.toWorld.Turn(p.total()).Scaled(float64(s.pace * s.motion.modifier.at(p.progress(), p.key)))
}

func (r *renderer) vertexColor(c color, linear bool) color {
	if linear && r.decodes {
		return c.Decoded()
	}
	return c
}

func (s *system) show(add func(stepped.Particle)) {
	if s.renderer.look != nil {
		for _, p := range s.sorted() {
			add(s.shownAs(p))
		}
	}
	if s.renderer.trailLook != nil {
		s.showTrails(add)
	}
}

// sorted returns the live particles in drawing order. Distance is as seen from the front.
func (s *system) sorted() []*particle {
	const byDistance, oldestInFront, byDepth, byDistanceReversed, byDepthReversed = 1, 2, 4, 5, 6
	list := make([]*particle, 0, s.alive)
	for i := range s.particles {
		if !s.particles[i].dead {
			list = append(list, &s.particles[i])
		}
	}
	mode := s.renderer.sorting
	if mode == byDistance || mode >= byDepth {
		slices.SortStableFunc(list, func(a, b *particle) int {
			return cmp.Compare(s.toWorld.Turn(b.position)[2], s.toWorld.Turn(a.position)[2])
		})
	}
	if mode == oldestInFront || mode == byDistanceReversed || mode == byDepthReversed {
		slices.Reverse(list)
	}
	return list
}

func (s *system) shownAs(p *particle) stepped.Particle {
	r := &s.renderer
	shown := stepped.Particle{Birth: p.Birth, Age: p.age / s.pace, Life: p.life / s.pace, Axes: space.Unturned}
	shown.Color, shown.Frame = r.look.shade(r.vertexColor(s.colorOf(p), s.linear), r.sheet.frame(p, r.look.frames))
	size, angles := s.sizeOf(p).Times(s.sizeScale), p.rotation.Scaled(degreesPerRadian)
	flip := ones
	for axis, share := range r.flip {
		if share > 0 && p.key.WithText("flip").With(uint64(axis)).Unit() < share {
			flip[axis] = -1
		}
	}
	var shift vec
	switch r.mode {
	case stretched:
		shift = s.stretch(&shown, p, size, flip)
	case horizontal:
		// Unity turns the quad first, and sizes it then.
		side := float64(max(math.Abs(size[0]), math.Abs(size[1]), 1e-30))
		shown.Axes = basis{{size[0] / side, 0, 0}, {0, 0, -size[1] / side}, {0, 1, 0}}
		shown.Width, shown.Height, shown.Rotation = float64(side*flip[0])/math.Sqrt2, float64(side*flip[1])/math.Sqrt2, -angles[2]
	case vertical:
		shown.Width, shown.Height, shown.Rotation = float64(size[0]*flip[0])/math.Sqrt2, float64(size[1]*flip[1])/math.Sqrt2, -angles[2]
	case meshMode:
		size = size.Times(flip).Scaled(r.meshSize)
		shown.Axes = mirroredAxes(s.aligned(p, vec{0, 1, 0}).Times(space.Euler(angles)))
		shown.Width, shown.Height, shown.Depth = size[0], size[1], size[2]
	default:
		axes := s.aligned(p, forward)
		shown.Width, shown.Height, shown.Rotation = size[0]*flip[0], size[1]*flip[1], -angles[2]
		if r.turnsIn3D {
			axes = axes.Times(space.Euler(vec{-angles[0], -angles[1], 0}))
		}
		shown.Axes = mirroredAxes(axes)
		if r.alignment != alignView {
			shift = axes[2].Scaled(float64(r.pivot[2] * size[0]))
		}
	}
	place(&shown, s.toWorld.Apply(p.position).Add(shift), s.velocityOf(p))
	return shown
}

// aligned returns the axes that a particle's rotation starts from.
func (s *system) aligned(p *particle, up vec) basis {
	switch s.renderer.alignment {
	case alignLocal:
		return s.turn
	case alignVelocity:
		return lookAlong(s.toWorld.Turn(p.total()), up)
	}
	return space.Unturned
}

// anglesAlong returns the rotation that points a particle's z in a direction.
func (r *renderer) anglesAlong(direction vec) vec {
	angles := vec{fmath.Atan2(-direction[1], fmath.Hypot(direction[0], direction[2])), fmath.Atan2(direction[0], direction[2])}
	if r.mode != meshMode { // billboards turn the other way
		angles = angles.Scaled(-1)
	}
	return angles.Scaled(1 / degreesPerRadian)
}

// stretch lays a quad along a particle's motion, with its left edge in front, and returns how far that moves it.
func (s *system) stretch(shown *stepped.Particle, p *particle, size, flip vec) (shift vec) {
	r, velocity := &s.renderer, s.toWorld.Turn(p.total())
	direction, length := velocity.Unit(), fmath.Dot2(size[1], r.lengthScale, velocity.Length(), r.velocityScale)
	if direction == (vec{}) {
		return vec{} // it has no size
	}
	shown.Axes[1], shown.Rotation = mirrored(direction), -90
	if r.freeform {
		shown.Width, shown.Height = float64(size[0]*flip[0]*length)/cmp.Or(size[1], 1), size[1]*flip[1]
		return vec{}
	}
	shown.Width, shown.Height = length*flip[0], size[0]*flip[1]
	shift = direction.Scaled(float64(2 * r.pivot[1] * size[1]))
	if flip[0] < 0 { // the quad hangs from the other edge
		shift = shift.Plus(direction, -length)
	}
	return shift
}
