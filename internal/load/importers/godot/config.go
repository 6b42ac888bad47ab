package godot

import (
	"cmp"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/load/importers/space"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// The draw orders.
const (
	bySlot = iota
	byAge
	byAgeReversed
	byDepth
)

// A config is one particle node, with its process material if it has one.
type config struct {
	name    string
	version int
	gpu     bool
	solid   bool // it is 3D
	control

	amount, drawOrder           int
	lifetime, speed, preprocess float64
	fixedStep                   float64 // 0 uses the frame's
	explosiveness, randomness   float64
	lifeRandomness, amountRatio float64
	toEnd                       float64 // the share of its remaining life that a particle skips in each step
	oneShot, fractionalStep     bool
	interpolates                bool

	birthPlacement, drawPlacement    transform // the node's transform is one of these
	shape                            shape
	flat, alignY, rotatesY, friction bool
	direction, gravity, pivot        vec
	spread, flatness                 float64
	parameters                       [parameterCount]parameter
	directionCurves, orbitCurves     [3]curve
	speedLimit                       curve
	inheritance                      float64 // of the node's own velocity
	turbulence                       *turbulence
	volumes                          []volume
	collision                        collision
	subEmitter                       subEmitter
	feeder                           *config // the node whose sub-emitter this is

	scaleCurves, scaleBySpeed [3]curve
	scaleBySpeedRange         float64
	alphaCurve, glowCurve     curve
	color, modulate           stepped.Color
	ramp, initialRamp         *gradient
	highRange                 bool // the screen takes colours above 1
	linear                    bool
	transparency              float64

	// In a Godot 3 material, runs of this many particles draw alike, and so follow one another.
	trailLength uint32
	trailSize   curve
	trailColor  *gradient

	passes    []pass
	lastPart  int
	alignment int
	nearness  float64 // of a 3D node to a viewer in front
	history   int     // the steps that a Godot 4 trail goes back
}

// readConfig returns nil, with a warning, for a node that cannot run.
func (n *node) readConfig() *config {
	c := &config{
		name: n.name, version: n.version(), gpu: !n.is("CPUParticles2D", "CPUParticles3D"), solid: n.file.solid,
		birthPlacement: space.Unmoved, drawPlacement: space.Unmoved,
	}
	process := &n.section
	if c.gpu {
		process = n.processMaterial()
	}
	if process == nil {
		return nil
	}
	c.readClock(n)
	c.readMotion(n, process)
	c.readParameters(n, process)
	c.shape = n.readShape(c, process)
	c.readColors(n, process)
	if c.isModernGPU() {
		c.readModern(n, process)
	} else if c.gpu {
		c.trailLength = uint32(process.get("trail_divisor").within(1, 1, limit.LiveParticles))
		c.trailSize, c.trailColor = n.curve(process.get("trail_size_modifier")), n.gradient(process.get("trail_color_modifier"))
	}
	c.readControl(n, process)
	if c.solid {
		c.readMeshes(n)
	} else {
		c.readSprites(n)
	}
	if len(c.passes) == 0 {
		n.unsupported("a node with no mesh; it is left out")
		return nil
	}
	n.warnOfUnused(idleKey, &n.section, process)
	return c
}

func (n *node) processMaterial() *section {
	switch s := n.get("process_material").resource(); {
	case s == nil:
		n.unsupported("a node with no process_material; it is left out")
	case s.isExternal() || !s.is("ParticlesMaterial", "ParticleProcessMaterial", "ShaderMaterial"):
		n.unsupported("a process_material that is " + s.describe() + "; the node is left out")
	case s.is("ShaderMaterial"):
		return n.standIn(s)
	default:
		return s
	}
	return nil
}

func (c *config) isModernGPU() bool { return c.gpu && c.version == 4 }

func (c *config) readClock(n *node) {
	c.amount = n.get("amount").whole(8, 1, limit.LiveParticles)
	c.lifetime, c.preprocess = n.get("lifetime").within(1, 1e-6, 1e9), n.get("preprocess").within(0, 0, limit.Seconds)
	c.explosiveness, c.randomness = n.get("explosiveness").within(0, 0, 1), n.get("randomness").within(0, 0, 1)
	c.oneShot, c.fractionalStep = n.get("one_shot").flag(false), n.get("fract_delta").flag(true)
	c.amountRatio = n.get("amount_ratio").number(1)
	c.speed = n.get("speed_scale").within(1, 0, 1e6)
	if c.speed == 0 {
		c.speed = 1
		n.unsupported("a speed_scale of 0; it runs at 1")
	}
	rate, order := 0.0, float64(bySlot)
	if c.isModernGPU() {
		rate, c.interpolates, c.toEnd = 30, n.get("interpolate").flag(true), n.get("interp_to_end").within(0, 0, 1)
	}
	if c.isModernGPU() && !c.solid {
		order = byAge
	}
	rate = float64(n.get("fixed_fps").whole(rate, 0, limit.MostFPS))
	if rate > 0 {
		c.fixedStep = 1 / rate
	}
	order = n.get("draw_order").number(order)
	switch {
	case c.solid && (order == byDepth || (order == 2 && !c.gpu)):
		c.drawOrder = byDepth
	case order == byAge || order == byAgeReversed: // the engine takes any other number for the slots' order
		c.drawOrder = int(order)
	}
	if updates := c.preprocess / c.preprocessStep() * float64(c.amount); updates > limit.Births {
		n.get("preprocess").fail("%v", limit.Exceeded("updates of particles", updates, limit.Births))
	}
}

func (c *config) preprocessStep() float64 { return cmp.Or(c.fixedStep, 1.0/30) }

// axes is how many numbers the node's vectors have.
func (c *config) axes() int {
	if c.gpu {
		return 3
	}
	return c.ownAxes()
}

// ownAxes is how many its particles have.
func (c *config) ownAxes() int {
	if c.solid {
		return 3
	}
	return 2
}

func (c *config) readMotion(n *node, s *section) {
	flag := func(name string) bool {
		return cmp.Or(s.get("flag_"+name), s.get("particle_flag_"+name)).flag(false)
	}
	c.flat, c.alignY, c.friction = flag("disable_z") || c.axes() == 2, flag("align_y"), flag("damping_as_friction")
	c.rotatesY = flag("rotate_y")
	if c.rotatesY && !c.flat && !c.solid {
		n.unsupported("the rotate_y flag")
	}
	c.direction = s.get("direction").vector(c.axes(), vec{1})
	c.spread, c.flatness = s.get("spread").number(45), s.get("flatness").number(0)
	c.lifeRandomness = s.get("lifetime_randomness").within(0, 0, 1)
	gravityIn3D, gravity := vec{0, -9.8}, vec{0, 98}
	if c.axes() == 3 {
		gravity = gravityIn3D
	} else if c.version == 4 {
		gravity = vec{0, 980}
	}
	// A 2D node takes an untouched material for one that was meant for 3D.
	c.gravity = s.get("gravity").vector(c.axes(), gravity)
	if !c.flat && !c.solid && c.gravity == gravityIn3D {
		c.flat, c.gravity = true, vec{0, 98}
	}
}

// readModern reads what only a Godot 4 material has.
func (c *config) readModern(n *node, s *section) {
	c.pivot = s.get("velocity_pivot").vector(3, vec{})
	c.alphaCurve, c.glowCurve = n.curve(s.get("alpha_curve")), n.curve(s.get("emission_curve"))
	c.speedLimit = n.curve(s.get("velocity_limit_curve"))
	speeds := n.parameter(s, "scale_over_velocity", 0)
	if s.get("scale_over_velocity_max") == nil && speeds.low <= 0 {
		speeds.high = 5 // the editor shows 0, but the shader has its own default
	}
	c.scaleBySpeed, c.scaleBySpeedRange = n.curves(s.get("scale_over_velocity_curve")), speeds.high-speeds.low
	c.subEmitter = n.readSubEmitter(s)
	c.inheritance, c.turbulence, c.history = s.get("inherit_velocity_ratio").number(0), n.readTurbulence(s), c.readHistory(n)
	c.readVolumes(n, s)
}

func (c *config) readColors(n *node, s *section) {
	c.color, c.ramp, c.initialRamp = s.get("color").color(), n.gradient(s.get("color_ramp")), n.gradient(s.get("color_initial_ramp"))
	if c.gpu && c.version == 3 && c.ramp != nil {
		c.color = white
	}
	c.linear = n.file.linear
	c.highRange = c.version == 3 || n.file.settings.get("viewport/hdr_2d") == "true"
}
