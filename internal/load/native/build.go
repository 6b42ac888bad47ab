package native

import (
	"cmp"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

// defaultDuration is the length of an effect that never ends by itself.
const defaultDuration = 2 * particles.Second

// mostInstances bounds the emitters of all layers, in which a shared sub-emitter counts each time.
const mostInstances = 8 * limit.Emitters

// addEmitters adds a layer for each emitter that no event names.
func (l *loader) addEmitters(d *document) {
	var (
		together crowd
		parts    []layerPart
		end      particles.Time
	)
	l.checkGas(d)
	for _, root := range l.roots(d) {
		if root.RateOverDistance > 0 && root.node.Get("path") == nil {
			l.warnOfIdle(root.node, "rate_over_distance", "has no effect, as the emitter has no path and rides on no particle")
		}
		b := layerBuilder{loader: l, built: map[*emitter]*particles.EmitterConfig{}}
		config := b.config(d, root, "", d.density)
		if !l.faultless() {
			continue
		}
		layer := render.Layer{Source: config, Materials: b.materials(d), During: root.during}
		length := cmp.Or(particles.Seconds(l.Duration.Seconds()*d.timeScale), d.Scene.Duration, config.Timing().Ends())
		if length >= particles.Forever {
			length = defaultDuration
		}
		if err := cmp.Or(config.Check(length), together.add(config, length)); err != nil {
			l.reader.Errorf(root.node, "%v", err)
		}
		d.Scene.Layers = append(d.Scene.Layers, layer)
		parts = append(parts, l.addStirrer(d, root)...)
		parts, end = append(parts, b.parts...), max(end, config.Timing().Ends())
		for _, part := range b.parts {
			if !slices.Contains(d.Emitters, part.config.Name) {
				d.Emitters = append(d.Emitters, part.config.Name)
			}
		}
	}
	if end >= particles.Forever {
		end = defaultDuration
	}
	for _, part := range parts {
		part.config.Span = cmp.Or(d.Scene.Duration, end)
	}
}

// A layerBuilder turns an emitter and its sub-emitters into configs.
type layerBuilder struct {
	*loader
	built    map[*emitter]*particles.EmitterConfig
	parts    []layerPart
	stirring bool // the configs are to stir a gas, and not to be drawn
}

type layerPart struct {
	from        *emitter
	config      *particles.EmitterConfig
	main, trail render.Material
}

// config builds an emitter of a document, with a prefix to its name and its number of particles scaled.
func (b *layerBuilder) config(d *document, e *emitter, prefix string, density float64) *particles.EmitterConfig {
	if c := b.built[e]; c != nil {
		return c
	}
	c := new(e.EmitterConfig)
	b.built[e] = c
	b.instances++
	if b.instances > mostInstances {
		b.reader.Errorf(d.node, "sub-emitters are used so often that they are past the limit of %d emitters", limit.Emitters)
		return c
	}
	c.Name = prefix + e.Name
	length := cmp.Or(c.EmitFor, d.Scene.Duration, defaultDuration)
	c.RateOverTime = toCurve(e.rateOverTime, length.Seconds())
	if c.EmitFor > 0 {
		c.Path = e.path.toPath(c.Delay, length)
	} else {
		c.Path = e.path.toPath(0, length)
	}
	b.giveShape(c, e)
	c.Color, c.OverLife, c.Strands = e.color.in(d.space), e.overLife.in(d.space), e.look.Ribbon != nil
	if e.overTime != nil {
		c.OverTime = new(e.overTime.in(d.space))
	}
	density = b.thinInGas(d, c, e, density)

	part := layerPart{from: e, config: c, main: b.material(d, e)}
	if e.node.Get("aspect") == nil && part.main.Surface == nil {
		c.Aspect = particles.Const(part.main.Texture.Aspect())
	}
	if t := e.trail; t != nil {
		c.Trail = new(t.Trail)
		c.Trail.Color = toGradient(t.color, d.space)
		part.trail = render.Material{Texture: b.texture(t.texture), Blend: *cmp.Or(t.blend, &part.main.Blend)}
		part.trail.Sampling = t.texture.samplingOf(part.trail.Texture)
		part.trail.DepthSort, part.trail.DepthFade = part.main.DepthSort, part.main.DepthFade
		part.trail.Group, part.trail.Distort = part.main.Group, part.main.Distort
	}
	b.parts = append(b.parts, part)
	for _, event := range e.events {
		b.addEvent(d, c, event, prefix, density)
	}
	return c
}

// thin applies `density` to an emitter, and returns what is left of it for the
// sub-emitters: all of it under a single shell that cannot be thinned, and none under a rate.
func thin(c *particles.EmitterConfig, density float64) float64 {
	before, after := 0.0, 0.0
	scaled := func(n int) int {
		return int(max(min(math.Round(float64(n)*density), limit.Births), float64(min(n, 1))))
	}
	c.Rate, c.RateOverDistance, c.MaxParticles = c.Rate*density, c.RateOverDistance*density, scaled(c.MaxParticles)
	c.Bursts = slices.Clone(c.Bursts)
	for i := range c.Bursts {
		count, fewer := &c.Bursts[i].Count, &c.Bursts[i].Fewer
		*fewer = scaled(*count) - scaled(*count-*fewer)
		before, after, *count = before+float64(*count), after+float64(scaled(*count)), scaled(*count)
	}
	if before == 0 || c.Rate > 0 {
		return 1
	}
	return density * before / after
}

func (b *layerBuilder) material(d *document, e *emitter) render.Material {
	m, texture := e.look.Material, e.look.texture
	if m.Ribbon != nil && len(texture.images) == 0 {
		texture.images = []*kf.Node{e.node.Word("beam")}
	}
	if len(b.Textures) > 0 {
		texture = textureSpec{}
		for _, file := range b.Textures {
			texture.images = append(texture.images, &kf.Node{Text: file, File: &kf.File{Name: "--texture"}})
		}
	}
	m.Texture, m.Flipbook, m.Ramp = b.texture(texture), texture.flipbook(), toGradient(e.look.ramp, d.space)
	if m.Lit != nil {
		m.Lit = new(*m.Lit)
		m.Lit.Soften = e.isGas()
	}
	m.Model = b.model(e.look.model)
	if m.Model != nil && e.node.Get("sort") == nil {
		m.DepthSort = true
	}
	b.shade(&m, e)
	return m
}

func (b *layerBuilder) addEvent(d *document, parent *particles.EmitterConfig, event eventSpec, prefix string, density float64) {
	var children []*emitter
	name := cmp.Or(event.emitter, event.effect)
	if event.effect != nil {
		defer b.closeFrom(len(b.open))
		other, imported := b.document(name, nil)
		if other == nil {
			return
		}
		if len(imported.Layers)+len(other.includes) > 0 || other.timeScale != 1 || other.recolor != nil || other.turning != (turning{}) {
			b.reader.Errorf(name, "an effect that is a sub-emitter must be plain emitters, "+
				"with no include, recolor, rotate, mirror or time_scale, and not another tool's")
		}
		if other.gas != nil {
			b.reader.Errorf(name, "an effect with gas cannot be a sub-emitter: include it, or copy its emitters into this file")
			return
		}
		density *= other.density
		d, children, prefix = other, b.roots(other), prefix+other.Name+"/"
	} else if child := d.find(name.Text); child != nil && !child.disabled {
		children = append(children, child)
		b.checkChild(child)
	}
	for _, child := range children {
		event.Emitter = b.config(d, child, prefix, density)
		if event.On != particles.OnUpdate && b.faultless() && event.Emitter.Timing().Emits >= particles.Forever {
			b.reader.Errorf(name, "%s would emit for ever each time that it is started: give it emit_for, or use on_update",
				problem.Quote(child.Name))
		}
		parent.Events = append(parent.Events, event.Event)
	}
}

// materials numbers the layer's materials in the order of the file, with each trail under its particles.
func (b *layerBuilder) materials(d *document) []render.Material {
	place := func(p layerPart) int {
		for i := range d.emitters {
			if &d.emitters[i] == p.from {
				return i
			}
		}
		return len(d.emitters)
	}
	slices.SortStableFunc(b.parts, func(p, q layerPart) int { return place(p) - place(q) })
	var materials []render.Material
	for _, part := range b.parts {
		if part.config.Trail != nil {
			part.config.Trail.Material, materials = len(materials), append(materials, part.trail)
		}
		part.config.Material, materials = len(materials), append(materials, part.main)
	}
	return materials
}
