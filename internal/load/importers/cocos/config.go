package cocos

import (
	"cmp"
	"fmt"
	"math"

	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/render"
)

// varied is a value that each particle draws for itself.
type varied struct{ middle, spread float64 }

func (v varied) draw(d *stepped.Dice) float64 { return d.Around(v.middle, v.spread) }

const (
	endless     = -1 // as a duration
	sameAsStart = -1 // as a size or a radius at the end, in Cocos
)

// A config is in the file's own axes: y is up in Cocos and down in Starling.
type config struct {
	capacity             int
	duration, statedRate float64
	rate                 float64 // 0 fills the capacity in one lifespan
	life, angle          varied
	startSize, endSize   varied
	startTurn, endTurn   varied // clockwise on screen
	startColor, endColor [4]varied

	x, y, speed, radial, tangential varied
	gravityX, gravityY              float64
	turnToDirection                 bool
	flip                            float64 // 1 or -1

	radiusMode                    bool
	startRadius, endRadius, orbit varied

	blend                    render.Equation
	texture                  render.TextureOptions
	textureName, textureData string
	textureUUID              string
	aspects                  []float64 // height over width, for each frame
}

func readConfig(f *fields) *config {
	pair := func(middle, spread string) varied { return varied{f.number(middle), f.number(spread)} }
	vary := func(key string) varied { return pair(key, key+"Variance") }
	c := &config{
		capacity: stepped.Whole(f.number("maxParticles")), duration: f.number("duration"), statedRate: f.number("emissionRate"),
		life: vary("particleLifespan"), angle: vary("angle"), speed: vary("speed"),
		startSize: vary("startParticleSize"), endSize: vary("finishParticleSize"),
		startTurn: vary("rotationStart"), endTurn: vary("rotationEnd"),
		x: varied{0, f.number("sourcePositionVariancex")}, y: varied{0, f.number("sourcePositionVariancey")},
		radial: pair("radialAcceleration", "radialAccelVariance"), tangential: pair("tangentialAcceleration", "tangentialAccelVariance"),
		gravityX: f.number("gravityx"), gravityY: f.number("gravityy"),
		startRadius: vary("maxRadius"), endRadius: vary("minRadius"), orbit: vary("rotatePerSecond"),
		textureName: f.path("textureFileName"), textureData: f.word("textureImageData"), flip: 1,
	}
	for i, channel := range []string{"Red", "Green", "Blue", "Alpha"} {
		c.startColor[i] = pair("startColor"+channel, "startColorVariance"+channel)
		c.endColor[i] = pair("finishColor"+channel, "finishColorVariance"+channel)
	}
	switch mode := f.number("emitterType"); mode {
	case 0, 1:
		c.radiusMode = mode == 1
	default:
		f.reject("emitterType", "expected 0 for gravity mode or 1 for radius mode")
	}
	if c.capacity < 1 {
		f.reject("maxParticles", "it must be at least 1")
	}
	c.blend = render.Equation{Src: readFactor(f, "blendFuncSource"), Dst: readFactor(f, "blendFuncDestination")}
	c.blend.StraightColor = c.blend.Src != render.FactorOne || c.blend.Dst != render.FactorOneMinusSrcAlpha

	named := f.word("configName") != ""
	if f.pex {
		c.capacity = min(c.capacity, starlingCapacity)
		if c.duration < 0 {
			c.duration = endless
		}
		return c
	}
	if f.isCreators() {
		c.textureUUID = cmp.Or(f.word("spriteFrameUuid"), f.word("textureUuid"))
		c.followCreator()
	}
	c.turnToDirection = f.number("rotationIsDir") != 0
	c.flip = math.Copysign(1, cmp.Or(f.number("yCoordFlipped"), 1))
	if named { // cocos2d-x reads these as integers from Particle Designer 2
		for _, v := range []*varied{&c.startRadius, &c.endRadius, &c.orbit} {
			v.middle = math.Trunc(v.middle)
		}
	}
	if c.life.middle < 0 {
		f.reject("particleLifespan", "it is negative, so Cocos emits nothing")
	}
	return c
}

func readFactor(f *fields, key string) render.Factor {
	const alphaSaturate = 776 // which is 0 on an opaque screen
	switch n := stepped.Whole(f.number(key)); {
	case n == alphaSaturate:
	case !f.pex && n >= 0 && n < len(creatorFactors):
		return creatorFactors[n]
	case n == 0 || n == 1 || (n >= int(render.FactorSrcColor) && n <= int(render.FactorOneMinusDstColor)):
		return render.Factor(n)
	default:
		f.reject(key, fmt.Sprintf("%d is not an OpenGL blend factor: expected 0, 1, 768 to 776, or in a plist Cocos Creator's 2 to 10", n))
	}
	return render.FactorZero
}
