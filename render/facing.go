package render

import (
	"cmp"

	"github.com/fxbake/fxbake/particles"
)

// A Facing says how a particle's own axes, which a batch may give, are turned for the camera.
type Facing uint8

// The facings. A texture lies in a particle's xy plane, and its front is towards +z.
const (
	// FacingCamera takes the axes to be the camera's: x to the right, y up and z at the viewer.
	FacingCamera Facing = iota
	// FacingScene takes them to be the scene's.
	FacingScene
	// FacingRoundY keeps the y axis, and turns the particle round it towards the viewer, as for a flame or a beam.
	FacingRoundY
	// FacingScreenY lays the particle in the picture plane, with its top where its y axis points on the screen.
	FacingScreenY
)

// A Cull hides one side of planes and meshes.
type Cull uint8

// The culls. Mirroring a particle swaps its sides.
const (
	CullNone Cull = iota
	CullBack
	CullFront
)

func (c Cull) hides(front bool) bool { return (c == CullBack && !front) || (c == CullFront && front) }

// cull returns the material's, for what is drawn. Mirroring the whole effect does not change which side shows.
func (br *brush) cull() Cull {
	if c := br.material.Cull; c != CullNone && br.batch.Orientation.Mirrored {
		return CullBack + CullFront - c
	}
	return br.material.Cull
}

// oriented reports that the particles have axes of their own.
func (br *brush) oriented() bool { return br.batch.Axes != nil || br.material.Facing != FacingCamera }

// axes returns where a particle's x, y and z point in the scene, before its Rotation and its sizes.
func (br *brush) axes(i int) [3]particles.Vec3 {
	own := [3]particles.Vec3{{X: 1}, {Y: 1}, {Z: 1}}
	if br.batch.Axes != nil {
		for n, a := range &br.batch.Axes[i] {
			own[n] = particles.Vec3{X: float64(a[0]), Y: float64(a[1]), Z: float64(a[2])}
		}
	}
	for n := range own {
		own[n] = br.batch.Orientation.Apply(own[n])
	}
	if br.material.Facing == FacingScene {
		return own
	}
	right, up, back := br.lens.right.direction(1), br.lens.down.direction(-1), br.lens.depth.direction(-1)
	if br.material.Facing == FacingCamera {
		for n, a := range own {
			own[n] = right.Scale(a.X).Add(up.Scale(a.Y)).Add(back.Scale(a.Z))
		}
		return own
	}
	across := cmp.Or(own[1].Cross(back).Unit(), right)
	x := across
	if br.batch.Orientation.Mirrored {
		x = across.Scale(-1)
	}
	if br.material.Facing == FacingRoundY {
		return [3]particles.Vec3{x, own[1], across.Cross(own[1]).Unit()}
	}
	return [3]particles.Vec3{x, back.Cross(across), back}
}

// orientedStep returns the step along one side of a particle's mesh, which lies along a direction of its own axes.
func (br *brush) orientedStep(i, side int, direction particles.Vec3) spot {
	b, axes := br.batch, br.axes(i)
	size := [3]float32{b.Width[i], b.Height[i], optional(b.Depth, i, b.Width[i])}[side]
	return br.lens.step(axes[0].Scale(direction.X).Add(axes[1].Scale(direction.Y)).Add(axes[2].Scale(direction.Z)).Scale(float64(size)))
}

// direction returns the unit vector of the scene along which a row grows, or against it.
func (a *axis) direction(sign float64) particles.Vec3 {
	return particles.Vec3{X: float64(a.x), Y: float64(a.y), Z: float64(a.z)}.Unit().Scale(sign)
}
