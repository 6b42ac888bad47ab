package pixi

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/render"
)

// A config is in the runtime's axes: y is down, and angles are clockwise on screen.
type config struct {
	life              span
	interval, chance  float64
	emitsFor          float64 // negative for ever
	perWave, capacity int
	origin            point
	atBack            bool
	ease              ease

	spawns              []spawn
	startAngles         []span
	spin                span
	spinAcceleration    float64
	resetsAngle         bool
	resetAngle          float64
	alpha, color, scale list
	scaleFactor         span
	motion              motion

	blend      render.Equation
	textures   []string
	ordered    bool
	animations []animation
	sizes      []artwork.Size // of the textures

	unsupported []string
}

type motionKind uint8

const (
	still motionKind = iota
	steady
	bySpeed
	accelerating
	alongPath
)

type motion struct {
	kind         motionKind
	speed        list
	factor       span // on the speed
	acceleration point
	maxSpeed     float64
	steers       bool // the sprite points along its velocity
	path         expression
}

// An animation is a run of a config's textures.
type animation struct {
	first, frames int
	rate          float64 // negative fits the frames to the life
	loop          bool
}

func (c *config) warn(message string, args ...any) {
	c.unsupported = append(c.unsupported, fmt.Sprintf(message, args...))
}

func readConfig(root *node) *config {
	positive := func(key string, otherwise float64) float64 { return cmp.Or(max(root.get(key).number(0), 0), otherwise) }
	count := func(key string, otherwise float64) int { return stepped.Whole(math.Ceil(positive(key, otherwise))) }
	lifetime := root.get("lifetime").required()
	c := &config{
		life:     span{lifetime.get("min").required().number(0), lifetime.get("max").required().number(0)},
		interval: positive("frequency", 1), chance: positive("spawnChance", 1), emitsFor: positive("emitterLifetime", -1),
		perWave: count("particlesPerWave", 1), capacity: count("maxParticles", 1000),
		origin: root.get("pos").point(), atBack: root.get("addAtBack").flag(), ease: readEase(root.get("ease")),
		alpha: one, scale: one, scaleFactor: span{1, 1}, color: constant(stepped.Color{255, 255, 255}), blend: artwork.Normal,
	}
	root.ignore("emit", "autoUpdate", "$schema")
	behaviors := root.get("behaviors")
	if !behaviors.exists() {
		c.readFlat(root)
	}
	for _, b := range behaviors.list() {
		if name := b.get("type").required().word(); !c.readBehavior(name, b.get("config")) {
			c.warn("the behavior %s is unknown, and is skipped", problem.Quote(name))
			b.ignore("config")
		}
	}
	return c
}

func (c *config) readBehavior(name string, n *node) (known bool) {
	multiplier := func() span { return span{n.get("minMult").number(1), 1} }
	switch name {
	case "alpha":
		c.alpha = readList(n.get("alpha"), numberValue)
	case "alphaStatic":
		c.alpha = constant(numberValue(n.get("alpha")))
	case "color":
		c.color = readList(n.get("color"), colorValue)
	case "colorStatic":
		c.color = constant(colorValue(n.get("color")))
	case "scale":
		c.scale, c.scaleFactor = readList(n.get("scale"), numberValue), multiplier()
	case "scaleStatic":
		c.scale, c.scaleFactor = one, n.span("min", "max")
	case "moveSpeed":
		c.move(motion{kind: bySpeed, speed: readList(n.get("speed"), numberValue), factor: multiplier()})
	case "moveSpeedStatic":
		c.move(motion{kind: steady, speed: one, factor: n.span("min", "max")})
	case "moveAcceleration":
		c.move(motion{
			kind: accelerating, speed: one, factor: n.span("minStart", "maxStart"),
			acceleration: n.get("accel").point(), maxSpeed: n.get("maxSpeed").number(0), steers: n.get("rotate").flag(),
		})
	case "movePath":
		c.move(motion{kind: alongPath, speed: readList(n.get("speed"), numberValue), factor: multiplier(), path: readPath(n.get("path"))})
	case "rotation":
		c.startAngles = append(c.startAngles, n.span("minStart", "maxStart"))
		c.spin, c.spinAcceleration = n.span("minSpeed", "maxSpeed"), n.get("accel").number(0)
	case "rotationStatic":
		c.startAngles = append(c.startAngles, n.span("min", "max"))
	case "noRotation":
		c.resetsAngle, c.resetAngle = true, n.get("rotation").number(0)
	case "blendMode":
		c.readBlend(n.get("blendMode"))
	case "spawnPoint":
	case "spawnBurst":
		c.spawns = append(c.spawns, burst(n.get("start").number(0), n.get("spacing").number(0), n.get("distance").number(0)))
	case "spawnShape":
		c.readShape(n)
	default:
		return c.readTextures(name, n)
	}
	return true
}

func (c *config) move(m motion) {
	if c.motion.kind != still {
		c.warn("of several move behaviors, only the last is used")
	}
	c.motion = m
}

func (c *config) readShape(n *node) {
	switch shape, data := n.get("type").required().word(), n.get("data"); shape {
	case "rect":
		c.spawns = append(c.spawns, rectangle(data))
	case "torus", "circle":
		c.spawns = append(c.spawns, torus(data.point(), data.span("innerRadius", "radius"), data.get("affectRotation").flag()))
	case "polygonalChain":
		c.spawns = append(c.spawns, chains(data))
	default:
		c.warn("the spawn shape %s is unknown, and is skipped", problem.Quote(shape))
		n.ignore("data")
	}
}

func (c *config) readBlend(n *node) {
	switch strings.ToLower(n.word()) {
	case "", "normal":
		c.blend = artwork.Normal
	case "add":
		c.blend = artwork.Additive
	case "multiply":
		c.blend = render.Equation{Src: render.FactorDstColor, Dst: render.FactorOneMinusSrcAlpha}
	case "screen":
		c.blend = render.Equation{Src: render.FactorOne, Dst: render.FactorOneMinusSrcColor}
	default:
		c.warn("the blend mode %s is drawn as normal", problem.Quote(n.text))
	}
}

func (c *config) readTextures(behavior string, n *node) (known bool) {
	var names, animations []*node
	switch behavior {
	case "textureSingle":
		names = []*node{n.get("texture")}
	case "textureRandom", "textureOrdered":
		names = n.get("textures").list()
	case "animatedSingle":
		animations = []*node{n.get("anim")}
	case "animatedRandom":
		animations = n.get("anims").list()
	default:
		return false
	}
	c.textures, c.animations, c.ordered = nil, nil, behavior == "textureOrdered"
	c.addTextures(names)
	for _, anim := range animations {
		a := animation{first: len(c.textures), rate: -1, loop: anim.get("loop").flag()}
		if rate := anim.get("framerate"); rate.text != "matchLife" {
			a.rate = cmp.Or(rate.number(0), 60)
		}
		c.addTextures(anim.get("textures").list())
		a.frames = len(c.textures) - a.first
		if a.frames > 0 {
			c.animations = append(c.animations, a)
		}
	}
	return true
}

func (c *config) addTextures(entries []*node) {
	for _, entry := range entries {
		count := 1
		if entry.kind == object {
			entry, count = entry.get("texture"), max(stepped.Whole(entry.get("count").number(1)), 1)
		}
		if total := len(c.textures) + count; total > artwork.MostFrames {
			entry.fail("%v", limit.Exceeded("frames", float64(total), artwork.MostFrames))
			return
		}
		for i := 0; i < count && entry.word() != ""; i++ {
			c.textures = append(c.textures, entry.text)
		}
	}
}
