package unity

import (
	"fmt"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/unity/asset"
)

const degreesPerRadian = 180 / math.Pi

// A config is one Particle System. Times are on its own clock, which runs at its pace.
type config struct {
	*loader
	name     string
	inactive bool
	spaces

	cycle, pace      float64
	looping, prewarm bool
	delay            number
	capacity         int

	start    start
	emission emission
	shape    shape
	motion   motion
	aging    aging
	trail    *trail
	renderer renderer

	links   []link
	feeders []*config // the systems that it is a sub-emitter of
	// isChild says that some system names it as a sub-emitter, even one that is inactive.
	isChild bool
}

// start holds what particles are born with.
type start struct {
	life, speed, inherited number
	size, rotation         numbers
	color                  tint
	reversed               float64 // the share that turns the other way
	// inheritsAlways applies the inherited velocity's curve through life, and not once.
	inheritsAlways bool
}

// aging holds the modules that change how a particle looks.
type aging struct {
	size, sizeBySpeed     numbers
	color, colorBySpeed   tint
	sizeRange, colorRange span
}

func (l *loader) readConfig(e *asset.Entity) *config {
	const shortestCycle, slowest, fastest = 0.05, 1e-4, 100
	system := e.Component("ParticleSystem")
	main, inherit := moduleOf(system, "InitialModule"), moduleOf(system, "InheritVelocityModule")
	main.Node = system.Get("InitialModule") // it cannot be switched off
	c := &config{
		loader: l, name: e.Name, spaces: readSpaces(e, system),
		cycle:    max(system.Get("lengthInSec").Number(5), shortestCycle),
		pace:     fmath.Clamp(system.Get("simulationSpeed", "speed").Number(1), slowest, fastest),
		looping:  system.Get("looping").Flag(true),
		capacity: max(main.Get("maxNumParticles").Int(1000), 0),
		emission: readEmission(moduleOf(system, "EmissionModule")),
		aging:    readAging(system),
		trail:    readTrail(moduleOf(system, "TrailModule")),
		start: start{
			life: main.number(5, "startLifetime"), speed: main.number(5, "startSpeed"), color: main.tint("startColor"),
			size:      main.sizes("size3D", "startSize", "startSizeY", "startSizeZ"),
			rotation:  main.angles("rotation3D", "startRotationX", "startRotationY", "startRotation"),
			reversed:  main.Get("randomizeRotationDirection").Number(0),
			inherited: inherit.number(0, "m_Curve"), inheritsAlways: inherit.Get("m_Mode").Flag(false),
		},
	}
	if main.Node == nil {
		system.Failf("the Particle System of %s has no InitialModule; the file may be cut short", c.name)
	}
	if main.Get("inheritVelocity") != nil {
		c.start.inherited = main.number(0, "inheritVelocity")
	}
	c.prewarm = c.looping && system.Get("prewarm").Flag(false)
	if !c.prewarm {
		c.delay = module{Node: system}.number(0, "startDelay")
	}
	c.shape, c.motion = c.readShape(moduleOf(system, "ShapeModule")), c.readMotion(system, main)
	c.renderer = c.readRenderer(e.Component("ParticleSystemRenderer"), moduleOf(system, "UVModule"))
	c.noteModules(system)
	return c
}

func readAging(system *asset.Node) aging {
	sizeBySpeed, colorBySpeed := moduleOf(system, "SizeBySpeedModule"), moduleOf(system, "ColorBySpeedModule")
	return aging{
		size:        moduleOf(system, "SizeModule").sizes("separateAxes", "curve", "y", "z"),
		color:       moduleOf(system, "ColorModule").tint("gradient"),
		sizeBySpeed: sizeBySpeed.sizes("separateAxes", "curve", "y", "z"), sizeRange: readSpan(sizeBySpeed.Get("range")),
		colorBySpeed: colorBySpeed.tint("gradient"), colorRange: readSpan(colorBySpeed.Get("range")),
	}
}

func (c *config) unsupported(feature string) { c.note(c.name, feature) }

// unsupportedIf keeps lists of rare features short.
func (c *config) unsupportedIf(used bool, feature string) {
	if used {
		c.unsupported(feature)
	}
}

func (c *config) noteModules(system *asset.Node) {
	for name, title := range map[string]string{
		"LightsModule": "Lights", "ExternalForcesModule": "External Forces", "TriggerModule": "Triggers",
		"CustomDataModule": "Custom Data", "LifetimeByEmitterSpeedModule": "Lifetime by Emitter Speed",
	} {
		c.unsupportedIf(moduleOf(system, name).on(), "the "+title+" module")
	}
	const customVelocity = 2
	c.unsupportedIf(system.Get("ringBufferMode").Flag(false), "the ring buffer; particles die of age")
	c.unsupportedIf(system.Get("emitterVelocityMode").Int(0) == customVelocity, "a custom emitter velocity")
	c.unsupportedIf(system.Get("simulationSpeed", "speed").Number(1) != c.pace, "a simulation speed of 0, or of over 100")
	c.unsupportedIf(c.trail != nil && c.trail.tiles, "a trail's texture mode or scale; its texture is stretched along it once")
}

// noteSilence names the reasons that systems emit less here than in a game. If none emits at all, they are made to.
func noteSilence(configs []*config) {
	const standInRate = 10
	allSilent := !slices.ContainsFunc(configs, func(c *config) bool { return !c.isChild && !c.emission.isSilent() })
	for _, c := range configs {
		cause := "whatever makes a system emit that has no rate and no burst"
		switch {
		case c.isChild:
			continue
		case !c.emission.perMetre.isZero():
			cause = "emission over distance, as the emitter stands still"
		case !c.emission.isSilent() || (!c.renderer.draws() && c.trail == nil && len(c.links) == 0):
			continue
		}
		if allSilent {
			c.emission.rate, cause = number{high: standInRate}, fmt.Sprintf("%s; it emits %d a second instead", cause, standInRate)
		}
		c.unsupported(cause)
	}
}
