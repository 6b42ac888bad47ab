package godot

import (
	"cmp"
	"maps"
	"slices"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/render"
)

// The properties that each particle draws.
const (
	initialVelocity = iota
	angularVelocity
	orbitVelocity
	linearAccel
	radialAccel
	tangentialAccel
	damping
	angle
	scale
	hueVariation
	animSpeed
	animOffset
	radialVelocity // these two are only in a Godot 4 material
	directionalVelocity
	parameterCount
)

var parameterKeys = [parameterCount]string{
	"initial_velocity", "angular_velocity", "orbit_velocity", "linear_accel", "radial_accel", "tangential_accel",
	"damping", "angle", "scale", "hue_variation", "anim_speed", "anim_offset", "radial_velocity", "directional_velocity",
}

// The draw orders.
const (
	bySlot = iota
	byAge
	byAgeReversed
)

// A config is one particle node, with its process material if it has one.
type config struct {
	name    string
	version int
	gpu     bool

	amount, drawOrder           int
	lifetime, speed, preprocess float64
	fixedStep                   float64 // 0 uses the frame's
	explosiveness, randomness   float64
	lifeRandomness, amountRatio float64
	oneShot, fractionalStep     bool
	interpolates                bool

	birthPlacement, drawPlacement transform // the node's transform is one of these
	shape                         shape
	flat, alignY, friction        bool
	direction, gravity, pivot     vec
	spread, flatness              float64
	parameters                    [parameterCount]parameter
	directionCurves               [3]curve
	speedLimit                    curve
	subEmitter                    subEmitter
	feeder                        *config // the node whose sub-emitter this is

	scaleCurves, scaleBySpeed [3]curve
	scaleBySpeedRange         float64
	alphaCurve, glowCurve     curve
	color, modulate           stepped.Color
	ramp, initialRamp         *gradient
	highRange                 bool // the screen takes colours above 1

	// In a Godot 3 material, runs of this many particles draw alike, and so follow one another.
	trailLength uint32
	trailSize   curve
	trailColor  *gradient

	pictures              []artwork.Picture
	animated, loopsFrames bool
	blend                 render.Equation
	premultiplied         bool
}

// readConfig returns nil, with a warning, for a node that cannot run.
func (n *node) readConfig() *config {
	c := &config{name: n.name, version: n.version(), gpu: !n.is("CPUParticles2D"), birthPlacement: identity, drawPlacement: identity}
	process := &n.section
	if c.gpu {
		process = n.get("process_material").resource()
		if process == nil {
			n.unsupported("a node with no process_material; it is left out")
			return nil
		} else if process.isExternal() || !process.is("ParticlesMaterial", "ParticleProcessMaterial") {
			n.unsupported("a process_material that is " + process.describe() + "; the node is left out")
			return nil
		}
	}
	c.readClock(n)
	c.readMotion(n, process)
	c.readParameters(n, process)
	c.shape = n.readShape(c, process)
	c.readLook(n, process)
	if c.isModernGPU() {
		c.readModern(n, process)
	} else if c.gpu {
		c.trailLength = uint32(process.get("trail_divisor").within(1, 1, limit.LiveParticles))
		c.trailSize, c.trailColor = n.curve(process.get("trail_size_modifier")), n.gradient(process.get("trail_color_modifier"))
	}
	if n.get("local_coords").flag(c.version == 3) {
		c.drawPlacement = n.placement
	} else {
		c.birthPlacement = n.placement
	}
	turns := c.alignY || c.parameters[angle].isSet() || c.parameters[angularVelocity].isSet()
	if t := c.drawPlacement; t.shears(vec{1}) || (turns && t.shears(vec{1, 1})) {
		n.unsupported("the shear of sprites under a skew or an uneven scale")
	}
	n.warnOfUnused(&n.section, process)
	return c
}

func (p *parameter) isSet() bool { return p.low != 0 || p.high != 0 || p.curve != nil }

func (c *config) isModernGPU() bool { return c.gpu && c.version == 4 }

func (c *config) readClock(n *node) {
	c.amount = int(n.get("amount").within(8, 1, limit.LiveParticles))
	c.lifetime, c.preprocess = n.get("lifetime").within(1, 1e-6, 1e9), n.get("preprocess").within(0, 0, limit.Seconds)
	c.explosiveness, c.randomness = n.get("explosiveness").within(0, 0, 1), n.get("randomness").within(0, 0, 1)
	c.oneShot, c.fractionalStep = n.get("one_shot").flag(false), n.get("fract_delta").flag(true)
	c.amountRatio = n.get("amount_ratio").number(1)
	if c.speed = n.get("speed_scale").within(1, 0, 1e6); c.speed == 0 {
		c.speed = 1
		n.unsupported("a speed_scale of 0; it runs at 1")
	}
	rate, order := 0.0, float64(bySlot)
	if c.isModernGPU() {
		rate, order, c.interpolates = 30, byAge, n.get("interpolate").flag(true)
	}
	if rate = float64(int(n.get("fixed_fps").within(rate, 0, limit.MostFPS))); rate > 0 {
		c.fixedStep = 1 / rate
	}
	c.drawOrder = int(n.get("draw_order").within(order, bySlot, byAgeReversed))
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
	return 2
}

func (c *config) readMotion(n *node, s *section) {
	flag := func(name string) bool {
		return cmp.Or(s.get("flag_"+name), s.get("particle_flag_"+name)).flag(false)
	}
	c.flat, c.alignY, c.friction = !c.gpu || flag("disable_z"), flag("align_y"), flag("damping_as_friction")
	if flag("rotate_y") && !c.flat {
		n.unsupported("the rotate_y flag")
	}
	c.direction, c.spread, c.flatness = s.get("direction").vector(c.axes(), vec{1}), s.get("spread").number(45), s.get("flatness").number(0)
	c.lifeRandomness = s.get("lifetime_randomness").within(0, 0, 1)
	gravityIn3D, gravity := vec{0, -9.8}, vec{0, 98}
	if c.gpu {
		gravity = gravityIn3D
	} else if c.version == 4 {
		gravity = vec{0, 980}
	}
	// A 2D node takes an untouched material for one that was meant for 3D.
	if c.gravity = s.get("gravity").vector(c.axes(), gravity); !c.flat && c.gravity == gravityIn3D {
		c.flat, c.gravity = true, vec{0, 98}
	}
}

func (c *config) readParameters(n *node, s *section) {
	for i, key := range parameterKeys {
		otherwise := 0.0
		switch {
		case i >= radialVelocity && !c.isModernGPU():
			continue
		case i == scale && !c.gpu:
			key, otherwise = "scale_amount", 1
		case i == scale || i == directionalVelocity:
			otherwise = 1
		}
		c.parameters[i] = n.parameter(s, key, otherwise)
		if i == initialVelocity {
			continue
		}
		switch curves := n.curves(s.get(key + "_curve")); i {
		case scale:
			c.scaleCurves = curves
		case directionalVelocity:
			c.directionCurves = curves
		case orbitVelocity:
			if c.parameters[i].curve = curves[2]; curves[2] != nil && !c.flat && c.version == 4 {
				n.unsupported("orbits in 3D")
			}
		default:
			c.parameters[i].curve = curves[0]
		}
	}
	if x, y := s.get("scale_curve_x"), s.get("scale_curve_y"); s.get("split_scale").flag(false) {
		c.scaleCurves = [3]curve{n.curve(x), n.curve(y)}
	}
}

// readModern reads what only a Godot 4 material has.
func (c *config) readModern(n *node, s *section) {
	c.pivot = s.get("velocity_pivot").vector(3, vec{})
	c.alphaCurve, c.glowCurve, c.speedLimit = n.curve(s.get("alpha_curve")), n.curve(s.get("emission_curve")), n.curve(s.get("velocity_limit_curve"))
	speeds := n.parameter(s, "scale_over_velocity", 0)
	c.scaleBySpeed, c.scaleBySpeedRange = n.curves(s.get("scale_over_velocity_curve")), speeds.high-speeds.low
	c.subEmitter = n.readSubEmitter(s)
	if s.get("turbulence_enabled").flag(false) {
		n.unsupported("turbulence")
	}
	if s.get("collision_mode").number(0) != 0 {
		n.unsupported("collision")
	}
	if n.get("trail_enabled").flag(false) {
		n.unsupported("trails")
	}
}

// idleKey matches the properties that do nothing to an emitter that stands alone and still, or whose feature has its own warning.
var idleKey = lazyregexp.New(`^(__meta__|metadata/.*|editor_.*|resource_.*|_.*|emitting|script|visibility_rect|visibility_layer|light_mask|` +
	`pause_mode|process_(mode|priority)|physics_interpolation_mode|unique_name_in_owner|render_priority|y_sort_enabled|texture_repeat|` +
	`use_fixed_seed|seed|inherit_velocity_ratio|attractor_interaction_enabled|(turbulence|collision|sub_emitter)_.*|` +
	`trail_(lifetime|sections|section_subdivisions)|emission_(sphere|box|rect|ring|point|normal|color).*)$`)

func (n *node) warnOfUnused(sections ...*section) {
	for _, s := range sections {
		for _, key := range slices.Sorted(maps.Keys(s.properties)) {
			v := s.properties[key]
			if v.file.spend(v, len(key)+64) && !v.used && v.text != "null" && !idleKey().MatchString(key) {
				n.unsupported(key)
			}
		}
	}
}
