package render

import (
	"cmp"
	"math"
	"sync"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/raster"
	"github.com/fxbake/fxbake/particles"
)

// A Surface draws each particle as a textured surface of revolution, far side first.
// The texture's u goes round it, and its bottom is at the start of the profile.
type Surface struct {
	// Profile is two or more points of a radius and a y. A radius of 1 is half the particle's width, and a y of 1 is its height.
	Profile [][2]float64
	// Arc is the degrees of the turn, whose middle is towards +z. 0 means 360.
	Arc float64
	// Twist turns the end of the profile against its start, in degrees.
	Twist float64
	// Axis is where y points. The zero value is up. The particle's rotation turns the surface round it.
	Axis particles.Vec3
	// Tilt leans each particle by up to this many degrees, at random, before it is turned.
	Tilt float64
	// Rim, if positive, fades what faces the viewer, and if negative what is seen edge on. Further from 0 fades more.
	Rim float64
}

func (s *Surface) closed() bool { return s.Arc <= 0 || s.Arc >= 360 }

// A lathe is a Surface that is ready to draw.
type lathe struct {
	skins [4]func() *skin // with 16, 32, 64 and 128 columns in a whole turn
	// The largest radius, and the length of the profile in radii and in heights.
	widest, across, up float64
	rim                *[rimSteps + 2]float32 // the opacity, by the cosine of the angle of view
}

const leastColumns, rimSteps = 16, 256

func newLathe(s *Surface) *lathe {
	l := new(lathe)
	for i, p := range s.Profile {
		before := s.Profile[max(i-1, 0)]
		l.widest, l.across, l.up = max(l.widest, p[0]), l.across+math.Abs(p[0]-before[0]), l.up+math.Abs(p[1]-before[1])
	}
	for i := range l.skins {
		l.skins[i] = sync.OnceValue(func() *skin { return s.revolve(leastColumns<<i, l.widest) })
	}
	if s.Rim != 0 {
		l.rim = new([rimSteps + 2]float32)
		for i := range l.rim {
			cos := float64(float64(min(i, rimSteps)) / rimSteps)
			if s.Rim > 0 {
				cos = 1 - cos
			}
			l.rim[i] = float32(fmath.Pow(max(cos, 1e-6), math.Abs(s.Rim)))
		}
	}
	return l
}

// skin returns the coarsest whose outline is within a third of a pixel of a circle with this radius.
func (l *lathe) skin(radius float32) *skin {
	fineness := 0
	for most := float32(17); fineness < len(l.skins)-1 && radius > most; most *= 4 {
		fineness++
	}
	return l.skins[fineness]()
}

// A hoop is a circle of a surface's vertices, for a particle that is 1 wide and 1 high.
type hoop struct {
	place, normal particles.Vec3 // X is the radius
	along         float64        // the share of the profile's length
}

// hoops cuts the profile so finely that a texture runs straight on it, where it widens or twists.
func (s *Surface) hoops(columns int, widest float64) (hoops []hoop) {
	place := func(i int) particles.Vec3 {
		p := s.Profile[min(max(i, 0), len(s.Profile)-1)]
		return particles.Vec3{X: float64(p[0] / 2), Y: p[1]}
	}
	normal := func(i int) particles.Vec3 {
		way := place(i).Sub(place(i - 1)).Unit().Add(place(i + 1).Sub(place(i)).Unit())
		return particles.Vec3{X: way.Y, Y: -way.X}.Unit()
	}
	length, reached := 0.0, 0.0
	for i := range s.Profile {
		length += place(i).Sub(place(i - 1)).Length()
	}
	for i := 1; i < len(s.Profile) && length > 0 && widest > 0; i++ {
		way := place(i).Sub(place(i - 1))
		share := way.Length() / length
		cuts := math.Abs(way.X) / widest * 12
		if !s.closed() {
			cuts = max(cuts, math.Abs(s.Twist)*share*float64(columns)/720)
		}
		steps := int(fmath.Clamp(math.Ceil(cuts), 1, 1024))
		for step := range steps {
			t := float64(step) / float64(steps)
			hoops = append(hoops, hoop{place(i - 1).Add(way.Scale(t)), normal(i - 1).Scale(1 - t).Add(normal(i).Scale(t)), fmath.MulAdd(share, t, reached)})
		}
		reached += share
	}
	if hoops == nil {
		return nil
	}
	return append(hoops, hoop{place(len(s.Profile) - 1), normal(len(s.Profile) - 1), 1})
}

// revolve returns the surface's skin. A whole turn twists its texture instead of its shape, and so stays round.
func (s *Surface) revolve(perTurn int, widest float64) *skin {
	arc, shear, twist := s.Arc, 0.0, s.Twist
	if s.closed() {
		arc, shear, twist = 360, s.Twist/360, 0
	}
	columns := int32(max(math.Ceil(arc/360*float64(perTurn)), 1))
	k, known := new(skin), map[[3]float32]int32{}
	for row, h := range s.hoops(perTurn, widest) {
		for column := range columns + 1 {
			u := float64(column) / float64(columns)
			sin, cos := fmath.SinCos(fmath.Dot2(u-0.5, arc, h.along, twist))
			turned := func(v particles.Vec3) [3]float32 { return floats(particles.Vec3{X: v.X * sin, Y: v.Y, Z: v.X * cos}) }
			at := turned(h.place)
			if _, ok := known[at]; !ok { // seams and poles share their points
				known[at], k.points = int32(len(k.points)), append(k.points, at)
			}
			k.vertices = append(k.vertices, skinVertex{
				point: known[at], normal: turned(h.normal), color: [3]float32{1, 1, 1},
				u: float32(fmath.MulAdd(h.along, -shear, u)), v: float32(1 - h.along),
			})
			if last := int32(len(k.vertices) - 1); row > 0 && column > 0 {
				k.addFace(last-columns-2, last-columns-1, last)
				k.addFace(last-columns-2, last, last-1)
			}
		}
	}
	return k.finished()
}

// surfaces adds a surface for each particle.
func (br *brush) surfaces(to sink, from, end int) {
	b, m, l := br.batch, br.material, br.lens
	for i := from; i < end; i++ {
		p := pose{center: br.spot(i), rim: m.lathe.rim, ambient: 1}
		width, height := float64(fmath.Abs(b.Width[i])), float64(b.Height[i])
		if !br.tint(&p.tint, i, p.center.depth) || width == 0 {
			continue
		}
		for n, axis := range br.surfaceAxes(i) {
			p.axes[n] = br.step(axis.Scale([3]float64{width, cmp.Or(height, width*1e-6), width}[n]))
		}
		pixels := float64(l.scale * l.zoom(max(p.center.depth, l.near)))
		radius, length := float32(width*pixels*m.lathe.widest/2), fmath.Dot2(width/2, m.lathe.across, math.Abs(height), m.lathe.up)
		surface := br.surface(i, radius*2*math.Pi, float32(length*pixels))
		if to.gauge != nil {
			radius = 30 // the survey has no pixels
		}
		br.addSkin(to, i, m.lathe.skin(radius), &p, &surface)
	}
}

// surfaceAxes returns where the x, y and z of a particle's surface point.
func (br *brush) surfaceAxes(i int) [3]particles.Vec3 {
	b, s := br.batch, br.material.Surface
	upward := cmp.Or(s.Axis.Unit(), particles.Vec3{Y: 1})
	if br.material.AlongVelocity && b.VX != nil {
		velocity := particles.Vec3{X: float64(b.VX[i]), Y: float64(b.VY[i]), Z: float64(b.VZ[i])}
		upward = cmp.Or(br.unturned(velocity).Unit(), upward)
	}
	right, away := planeAxes(upward)
	axes, key := [3]particles.Vec3{right, upward, away.Scale(-1)}, br.random(i, drawTumble)
	hinge, lean := right.Turn(upward, float64(key.Unit()*360)), float64(math.Sqrt(key.With(1).Unit())*s.Tilt)
	for n := range axes {
		axes[n] = axes[n].Turn(hinge, lean).Turn(upward, float64(optional(b.Rotation, i, 0)))
	}
	return axes
}

// surface returns what a particle's triangles share, if its texture covers about this many pixels.
func (br *brush) surface(i int, width, height float32) raster.Surface {
	b := br.batch
	return raster.Surface{
		Frame: br.frame(i), Width: width, Height: height, Heat: optional(b.Heat, i, 1), Erode: optional(b.Erode, i, 0), Placings: br.placings(i),
	}
}
