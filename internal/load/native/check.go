package native

import (
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

var textureOnlyKeys = []string{"stretch", "facing", "anchor", "flip", "aspect"}

// checkEmitter reports keys that would do nothing, for want of another.
func (l *loader) checkEmitter(e *emitter) {
	n := e.node
	has := func(key string) bool { return n.Get(key) != nil }
	strikes := slices.ContainsFunc(e.events, func(event eventSpec) bool { return event.On == particles.OnHit })
	switch {
	case !has("rate") && !has("burst") && !has("rate_over_distance") && !e.shape.fillsPixels():
		l.reader.Errorf(n, "emitter %s emits nothing: give it a rate or a burst", problem.Quote(e.Name))
	case has("rate_over_time") && !has("rate"):
		l.reader.Errorf(n.At("rate_over_time"), "rate_over_time multiplies rate, which is not given")
	case strikes && e.Forces.Floor == nil:
		l.reader.Errorf(n.At("on_hit"), "on_hit needs a floor under forces")
	case n.Get("forces").Get("wind") != nil && n.Get("forces").Get("drag") == nil:
		l.reader.Errorf(n.At("forces").At("wind"), "wind acts through drag, which is not given: add drag: 1")
	case e.look.Distort != 0 && (has("group") || e.look.Lit != nil || e.look.Blend == render.BlendErase):
		l.reader.Errorf(n.At("distort"), "particles that distort do not show, so they cannot be in a group, be lit or erase")
	case e.look.Normal != nil && e.look.Stretch != 0:
		l.reader.Errorf(n.At("stretch"), "stretch is for particles that face the camera, not for those in a plane")
	case e.look.model != nil && slices.ContainsFunc(textureOnlyKeys, has):
		key := textureOnlyKeys[slices.IndexFunc(textureOnlyKeys, has)]
		l.reader.Errorf(n.At(key), "%s has no effect on a model", key)
	}
	l.checkCurves(e, "over_life", &e.overLife)
	l.checkCurves(e, "over_time", e.overTime)
}

// checkCurves is checkEmitter for the curves under one key, which may be nil.
func (l *loader) checkCurves(e *emitter, key string, curves *overLife) {
	switch {
	case curves == nil:
	case len(curves.Heat.Stops) > 0 && e.node.Get("ramp") == nil:
		l.reader.Errorf(e.node.At(key).At("heat"), "heat chooses a colour from ramp, which is not given")
	case len(curves.Additive.Stops) > 0 && e.look.Blend > render.BlendAdditive:
		l.reader.Errorf(e.node.At(key).At("additive"), "additive slides between the alpha and additive blends only")
	}
}

// checkChild reports keys that mean nothing in a sub-emitter.
func (l *loader) checkChild(e *emitter) {
	if e.Local {
		l.reader.Errorf(e.node.At("space"), "a sub-emitter cannot be in local space")
	}
	if e.during != 0 {
		l.reader.Errorf(e.node.At("during"), "a sub-emitter plays when its parent does: give during to that")
	}
	if e.Prewarm > 0 {
		l.reader.Errorf(e.node.At("prewarm"), "a sub-emitter cannot be prewarmed")
	}
}

// checkCycles reports emitters that start each other. They need finding here, as no root may lead to them.
func (l *loader) checkCycles(d *document) {
	done := map[*emitter]bool{}
	var visit func(e *emitter, chain []string)
	visit = func(e *emitter, chain []string) {
		chain = append(chain, problem.Quote(e.Name))
		for _, started := range e.childNames() {
			name := started.Describe()
			switch child, at := d.find(started.Text), slices.Index(chain, name); {
			case at >= 0:
				l.reader.Errorf(started, "sub-emitters form a cycle: %s starts %s", strings.Join(chain[at:], " starts "), name)
			case child == nil || done[child]:
			case len(chain) > limit.Depth:
				l.reader.Errorf(started, "sub-emitters are nested past the limit of %d levels", limit.Depth)
			default:
				visit(child, chain)
			}
		}
		done[e] = true
	}
	for i := range d.emitters {
		if !done[&d.emitters[i]] {
			visit(&d.emitters[i], nil)
		}
	}
}

// A crowd counts the particles of several emitters that are sure to be alive together.
type crowd struct {
	bursts map[particles.Time]float64 // by the instant
	steady float64                    // from rates that never stop
}

func (c *crowd) add(e *particles.EmitterConfig, length particles.Time) error {
	if e.MaxParticles > 0 || e.Prewarm > 0 {
		return nil
	}
	if c.bursts == nil {
		c.bursts = map[particles.Time]float64{}
	}
	most := 0.0
	for _, b := range e.Bursts {
		if at := e.Delay + b.At; at < length && e.ExtraDelay == 0 && (e.EmitFor == 0 || b.At < e.EmitFor) {
			c.bursts[at] += float64(b.Count - b.Fewer)
			most = max(most, c.bursts[at])
		}
	}
	if e.EmitFor == 0 && len(e.RateOverTime.Stops) == 0 {
		c.steady += float64(e.Rate * max(min(e.Life.Min, (length-e.Delay).Seconds()), 0))
	}
	most = max(most, c.steady)
	if most > limit.LiveParticles {
		return limit.Exceeded("live particles, with those of the emitters before it,", most, limit.LiveParticles)
	}
	return nil
}

// roots checks a document's emitters against each other, and returns those that run by themselves.
func (l *loader) roots(d *document) []*emitter {
	l.linkGroups(d)
	named := map[string]bool{}
	for i := range d.emitters {
		e := &d.emitters[i]
		if d.find(e.Name) != e {
			l.reader.Errorf(e.node.At("name"), "there is already an emitter called %s", problem.Quote(e.Name))
		}
		if !d.misread && !e.disabled {
			l.checkEmitter(e)
			l.checkRibbon(e)
			l.checkShading(e)
			l.warnOfIdleKeys(e)
		}
		for _, child := range e.childNames() {
			named[child.Text] = true
			if d.find(child.Text) == nil {
				l.reader.Errorf(child, "there is no emitter called %s%s", child.Describe(), problem.Suggest(child.Text, emitterNames(d.node)))
			}
		}
	}
	l.checkCycles(d)
	var roots []*emitter
	for i := range d.emitters {
		if e := &d.emitters[i]; !named[e.Name] && !e.disabled {
			roots = append(roots, e)
		}
	}
	return roots
}
