package godot

import (
	"cmp"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/space"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/render"
)

// A pass is one drawing of a node's particles: a 2D node's sprites, or one mesh of a 3D node's with its material.
type pass struct {
	material render.Material
	part     int // its first, among the source's
	oriented bool
	ribbon   *ribbon

	pictures              []picture
	animated, loopsFrames bool

	// These are for 3D. shape takes the unit quad or the unit mesh that is drawn to the mesh's own place and size.
	shape   transform
	surface *surface
	albedo  stepped.Color
}

func (p *pass) fields(property string) []*float64 {
	if property == "albedo_color" {
		return each(p.albedo[:])
	}
	return nil
}

// parts numbers the passes' parts, and returns them with their materials.
func (c *config) parts() (parts []stepped.Part, materials []render.Material) {
	for i := range c.passes {
		p := &c.passes[i]
		part := stepped.Part{Material: i, Oriented: p.oriented, Strips: p.ribbon != nil}
		p.part, parts, materials = len(parts), append(parts, part), append(materials, p.material)
		if p.ribbon != nil && p.ribbon.crossed {
			parts = append(parts, part)
		}
	}
	if c.drawsOnlyTrails() {
		parts = append(parts, stepped.Part{})
	}
	c.lastPart = len(parts) - 1
	return parts, materials
}

func (c *config) drawsOnlyTrails() bool {
	return !slices.ContainsFunc(c.passes, func(p pass) bool { return p.ribbon == nil })
}

func (e *emitter) Show(add func(stepped.Particle)) {
	if e.hidden {
		return
	}
	e.order = e.order[:0]
	for i := range e.slots {
		if e.slots[i].active {
			e.order = append(e.order, i)
		}
	}
	if e.drawOrder == byAge || e.drawOrder == byAgeReversed { // the oldest is at the back, unless reversed
		slices.SortFunc(e.order, func(a, b int) int { return cmp.Compare(e.slots[a].ID, e.slots[b].ID) })
	}
	if e.drawOrder == byAgeReversed {
		slices.Reverse(e.order)
	}
	for n := range e.passes {
		e.showPass(&e.passes[n], add)
	}
	if e.drawsOnlyTrails() { // they are still particles, to be counted and listed
		for _, i := range e.order {
			head := e.shown(&e.slots[i], &e.passes[0], e.remainder)
			head.Part, head.Width, head.Height = e.lastPart, 0, 0
			add(head)
		}
	}
}

func (e *emitter) showPass(pass *pass, add func(stepped.Particle)) {
	for _, i := range e.order {
		if pass.ribbon != nil {
			e.showTrail(&e.slots[i], pass, e.remainder, add)
		} else {
			add(e.shown(&e.slots[i], pass, e.remainder))
		}
	}
	if s := pass.surface; s != nil && !e.gpu && len(e.order) > 0 && s.billboard != notBillboard && !s.keepsScale {
		e.showEmptySlots(pass, add)
	}
}

// showEmptySlots draws what the engine does by accident. A CPU node hides a slot by giving it no size and no
// position, so a billboard that ignores the size still shows at the node: black if unborn, and else as it died.
func (e *emitter) showEmptySlots(pass *pass, add func(stepped.Particle)) {
	for i := range e.slots {
		p := e.slots[i]
		if p.active {
			continue
		}
		p.Birth, p.at, p.motion = stepped.Birth{ID: ^uint32(i), Born: e.slots[e.order[0]].Born}, e.birthPlacement.Origin, vec{}
		if p.life == 0 {
			p.life, p.tint = e.lifetime, black
		}
		add(e.shown(&p, pass, 0))
	}
}

// shown returns a particle in our axes, some seconds after the node's last fixed step.
func (c *config) shown(p *particle, pass *pass, remainder float64) stepped.Particle {
	at, velocity := p.at, c.drawPlacement.Turn(p.motion).Scaled(c.speed)
	if !c.banksSpeed() {
		remainder *= c.speed
	}
	if c.interpolates {
		at = at.Plus(p.motion, remainder)
	}
	at = c.drawPlacement.Apply(at)
	s := stepped.Particle{
		Birth: p.Birth, Part: pass.part, X: at[0], Y: at[1], Z: at[2], VX: velocity[0], VY: velocity[1], VZ: velocity[2],
		Jumps: !c.interpolates && c.fixedStep > stepped.Dt, Age: p.age / c.speed, Life: p.life / c.speed, Frame: c.frame(p, pass),
	}
	if c.solid {
		c.showSolid(&s, p, pass)
	} else {
		c.showSprite(&s, p, pass)
	}
	return s
}

func (c *config) angleOf(p *particle) float64 {
	return fmath.MulAdd(p.age, c.value(p, angularVelocity), c.value(p, angle))
}

func (c *config) showSprite(s *stepped.Particle, p *particle, pass *pass) {
	across := heading(-c.angleOf(p))
	if c.alignY || !c.flat {
		across = heading(angleOf(p.axes[1]) - 90)
	}
	x, y := c.drawPlacement.Turn(across), c.drawPlacement.Turn(clockwise(across))
	size, factor := pass.pictures[s.Frame].size, c.scaleOf(p)
	s.Y, s.Z, s.VY, s.VZ, s.Width = -s.Y, 0, -s.VY, 0, size.Width*factor[0]*x.Length()
	if pass.oriented {
		s.Axes, s.Height = space.Basis{x.Unit().Times(vec{1, -1}), y.Unit().Times(vec{-1, 1})}, size.Height*factor[1]*y.Length()
	} else {
		s.Rotation, s.Height = -angleOf(x), size.Height*factor[1]*clockwise(x.Unit()).Dot(y)
	}
	s.Color = c.colorOf(p, c.color).Times(c.modulate)
	if c.linear {
		s.Color = s.Color.Decoded()
	}
	clamped := s.Color.Clamped()
	for i := 0; i < 3 && c.highRange; i++ {
		clamped[i] = max(s.Color[i], 0)
	}
	s.Color = clamped
}

func (c *config) scaleOf(p *particle) (factor vec) {
	pace := fmath.Clamp(p.motion.Length()/c.scaleBySpeedRange, 0, 1)
	for i := range c.ownAxes() {
		factor[i] = c.value(p, scale) * c.scaleCurves[i].at(c.share(p), 1) * c.scaleBySpeed[i].at(pace, 1) * c.trailSize.at(p.inTrail, 1)
		if !c.isModernGPU() { // only there does a negative scale mirror
			factor[i] = max(factor[i], 0)
		}
	}
	return factor
}

func (c *config) frame(p *particle, pass *pass) int {
	count := len(pass.pictures)
	if !pass.animated {
		return p.picture % count
	}
	frame := stepped.Whole(math.Floor(fmath.MulAdd(c.share(p), c.value(p, animSpeed), c.value(p, animOffset)) * float64(count)))
	if pass.loopsFrames {
		return (frame%count + count) % count
	}
	return min(max(frame, 0), count-1)
}

func (c *config) colorOf(p *particle, base stepped.Color) stepped.Color {
	share, tint := c.share(p), p.tint
	color := base.Times(c.ramp.at(share))
	if c.isModernGPU() { // which varies the hue of both ramps
		color, tint = color.Times(tint), white
	}
	if turns := c.value(p, hueVariation); turns != 0 {
		color = turnHue(color, turns)
	}
	glow := 1 + c.glowCurve.at(share, 0)
	color = color.Times(tint).Times(stepped.Color{glow, glow, glow, c.alphaCurve.at(share, 1)})
	if !c.gpu && c.version == 3 {
		return color.Clamped() // it is stored in 8 bits
	}
	return color
}

// turnHue is the engine's formula, which is not a true rotation: even white changes.
func turnHue(c stepped.Color, turns float64) stepped.Color {
	rgb, turned := vec(c[:3]), heading(float64(360*turns))
	grey := vec{0.299, 0.587, 0.114}.Scaled(rgb.Dot(vec{1, 1, 1}))
	aside := vec{rgb.Dot(vec{0.168, -0.328, 1.25}), rgb.Dot(vec{0.33, 0.035, -1.05}), rgb.Dot(vec{-0.497, 0.292, -0.203})}
	rgb = grey.Plus(rgb.Sub(grey), turned[0]).Plus(aside, turned[1])
	return stepped.Color{rgb[0], rgb[1], rgb[2], c[3]}
}
