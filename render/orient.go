package render

import (
	"cmp"
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/particles"
)

// Orient turns and mirrors the whole scene about its origin, and its camera and lights with it, so that
// from any camera the picture is the same one, turned. It changes the scene's slice of layers, and its groups.
func (s *Scene) Orient(o particles.Orientation) {
	if o == (particles.Orientation{}) {
		return
	}
	for i := range s.Layers {
		s.Layers[i].Source = particles.Placement{Source: s.Layers[i].Source, Orientation: o}
	}
	light := *cmp.Or(s.Light, new(DefaultLight()))
	light.Direction = o.Apply(light.Direction)
	s.Light = &light
	groups, _ := s.groups() // drawing will report a cycle
	for _, g := range groups {
		if g.Bevel != nil {
			g.Bevel = new(*g.Bevel)
			g.Bevel.Light = o.Apply(g.Bevel.Light)
		}
	}
	c := &s.Camera
	if math.Abs(math.Mod(o.Degrees, 180)) == 90 {
		c.Wrap[0], c.Wrap[1] = c.Wrap[1], c.Wrap[0]
	}
	c.orientation = c.orientation.Then(o)
	center := o.Apply(particles.Vec3{X: c.Center[0], Y: c.Center[1]})
	c.Center = [2]float64{center.X, center.Y}
	// A view must go on holding what it held, unless the effect is meant to fill it.
	if c.Fill && math.Mod(o.Degrees, 90) != 0 {
		return
	}
	across, up := o.Apply(particles.Vec3{X: c.View[0]}), o.Apply(particles.Vec3{Y: c.View[1]})
	c.View = [2]float64{math.Abs(across.X) + math.Abs(up.X), math.Abs(across.Y) + math.Abs(up.Y)}
}

// oriented returns the lens that sees a turned scene as l saw it before, and then turns the picture.
// For a camera that looks along z the two cancel.
func (l lens) oriented(o particles.Orientation) lens {
	if o == (particles.Orientation{}) {
		return l
	}
	turn := func(x, y float32) (float32, float32) {
		v := o.Apply(particles.Vec3{X: float64(x), Y: float64(y)})
		return float32(v.X), float32(v.Y)
	}
	for _, row := range []*axis{&l.right, &l.down, &l.depth} {
		row.x, row.y = turn(row.x, row.y)
	}
	right, down := &l.right, &l.down
	for _, column := range [][2]*float32{{&right.x, &down.x}, {&right.y, &down.y}, {&right.z, &down.z}, {&right.offset, &down.offset}} {
		x, up := turn(*column[0], -*column[1])
		*column[0], *column[1] = x, -up
	}
	return l
}

// step returns how a spot changes along a vector of a particle's own shape. Those from brush.axes are turned already.
func (br *brush) step(v particles.Vec3) spot { return br.lens.step(br.batch.Orientation.Apply(v)) }

// unturned returns a vector of the scene as it was before the batch's orientation.
func (br *brush) unturned(v particles.Vec3) particles.Vec3 {
	o := br.batch.Orientation
	if !o.Mirrored { // which is its own inverse
		o.Degrees = -o.Degrees
	}
	return o.Apply(v)
}

// heading returns the direction in the frame of an unrotated billboard's x axis.
func (br *brush) heading() (cos, sin float32) {
	if br.batch.Orientation.Degrees == 0 {
		return 1, 0
	}
	s, c := fmath.SinCos(-br.batch.Orientation.Degrees)
	return float32(c), float32(s)
}

func (br *brush) adorned() bool {
	return br.material.adorned() || br.batch.Orientation != particles.Orientation{}
}
