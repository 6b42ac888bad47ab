package render

import (
	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/particles"
)

// A Camera looks at a scene. The zero value is orthographic, looks along -z, and is fitted to the effect.
//
// Its picture plane passes through Target, which is (0, 0) on it. One unit
// there is one unit of the scene, with or without perspective.
type Camera struct {
	// View, if not zero, fixes the width and height that are seen of the picture plane, round Center.
	View, Center [2]float64
	// Fill says that the effect is meant to run past the edges of the frame.
	Fill bool
	// Pivot, if set, puts the plane's origin at these fractions of the frame, from the top left.
	Pivot *[2]float64

	// Position, if set, gives perspective from there.
	Position *particles.Vec3
	Target   particles.Vec3
	// FOV is the vertical field of view in degrees. With a Position it fixes the
	// view. Without one it gives perspective from as far along +z as the effect needs.
	FOV float64
	// Orbit turns the camera round the y axis through Target, in degrees a second.
	Orbit float64
	// Pitch raises the camera round Target, so that it looks down, and Yaw then turns it to its right. Both are degrees.
	Pitch, Yaw float64

	// Clip draws only one side of the effect. It does not change the fit.
	Clip Clip
	// Wrap brings what leaves the frame back in at its other side, along x and along y.
	Wrap [2]bool

	orientation particles.Orientation // see [Scene.Orient]
}

// Fixed reports whether the view is given, rather than fitted.
func (c *Camera) Fixed() bool { return c.View != [2]float64{} || (c.FOV > 0 && c.Position != nil) }

// halfViewSlope returns the tangent of half the field of view.
func (c *Camera) halfViewSlope() float64 {
	sin, cos := fmath.SinCos(float64(c.FOV / 2))
	return sin / cos
}

// A View places the picture plane in a frame.
type View struct {
	Scale            float64 // pixels for each unit
	OriginX, OriginY float64 // where the plane's origin is, in pixels from the top left
	// Distance is from the eye to the plane, or 0 for no perspective.
	Distance float64
}

// A lens takes the scene to pixels at one instant. Its rows are the camera
// matrix, scaled to pixels with y down; the fourth row would be 0, 0, 0, 1.
type lens struct {
	right, down, depth axis
	scale              float32
	originX, originY   float32
	distance, near     float32 // 0 without perspective
	time               particles.Time
	kept               axis // see keptSide; zero for no clip
	// period is the pixels after which the picture repeats, or 0, and frame the size of what is drawn.
	period, frame [2]float32
}

// An axis is a row of a matrix.
type axis struct{ x, y, z, offset float32 }

func (a *axis) along(x, y, z float32) float32 { return fmath.Dot2(a.x, x, a.y, y) + float32(a.z*z) }

func (a *axis) at(x, y, z float32) float32 { return a.along(x, y, z) + a.offset }

// nearShare is how close to the eye things are still drawn, as a share of the distance to the target.
const nearShare = 0.01

func (c *Camera) lens(v View, t particles.Time) lens {
	upward, back := particles.Vec3{Y: 1}, particles.Vec3{Z: 1}
	if c.Position != nil && *c.Position != c.Target {
		back = c.Position.Sub(c.Target).Unit()
	}
	right := upward.Cross(back).Unit()
	if right == (particles.Vec3{}) {
		right = particles.Vec3{X: 1} // looking straight up or down
	}
	if c.Pitch != 0 {
		back = back.Turn(right, -c.Pitch)
	}
	turned := fmath.MulAdd(c.Orbit, t.Seconds(), c.Yaw)
	back, right = back.Turn(upward, turned), right.Turn(upward, turned)
	row := func(direction particles.Vec3, offset float64) axis {
		return axis{float32(direction.X), float32(direction.Y), float32(direction.Z), float32(offset - direction.Dot(c.Target))}
	}
	return lens{
		right: row(right.Scale(v.Scale), 0), down: row(right.Cross(back).Scale(v.Scale), 0), depth: row(back.Scale(-1), v.Distance),
		scale: float32(v.Scale), originX: float32(v.OriginX), originY: float32(v.OriginY),
		distance: float32(v.Distance), near: float32(v.Distance * nearShare), time: t,
	}.oriented(c.orientation)
}

// misses reports that a box is wholly outside a frame of this size, with a few pixels to spare for filtering.
func (l *lens) misses(box particles.Box, width, height float32) bool {
	const spare = 4
	var outside uint8 = 0b11111
	for corner := range 8 {
		pick := func(bit int, low, high float64) float32 { return float32([2]float64{low, high}[corner>>bit&1]) }
		s := l.see(pick(0, box.Min.X, box.Max.X), pick(1, box.Min.Y, box.Max.Y), pick(2, box.Min.Z, box.Max.Z))
		w := float32(1)
		if l.distance > 0 {
			w = s.depth / l.distance
		}
		for side, beyond := range [5]bool{
			s.x < (-spare-l.originX)*w, s.x > (width+spare-l.originX)*w,
			s.y < (-spare-l.originY)*w, s.y > (height+spare-l.originY)*w,
			l.distance > 0 && s.depth < l.near,
		} {
			if !beyond {
				outside &^= 1 << side
			}
		}
	}
	return box.Empty() || outside != 0
}
