package render

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/particles"
)

// A Survey is what playing a scene through has shown. It is taken 60 times a
// second, so it does not depend on the frame rate or the size of any rendering.
type Survey struct {
	Duration particles.Time
	Framing  Framing
	// Bounds holds everything that is visible at any time.
	Bounds Rect
	// Stray says that a few particles make a fitted frame so large that nearly
	// all the light is in a twentieth of it.
	Stray bool
	// Endless says that the scene has no duration and never ends, so that Duration is only a default.
	Endless bool
}

// SurveyOptions says what to survey.
type SurveyOptions struct {
	// Seeds are surveyed together, and share the result. None means seed 1.
	Seeds []uint64
	// Thorough finds Bounds even where the camera is fixed.
	Thorough bool
	Resources
}

const (
	surveyStep      = particles.Second / 60
	endlessDuration = 2 * particles.Second
	// These bound the samples of light that are kept: for each stroke, and in all.
	samplesPerStroke, mostSamples = 8, 1 << 12
)

// Survey finds the scene's duration and framing, playing it only as far as they need.
func (s *Scene) Survey(ctx context.Context, o SurveyOptions) (Survey, error) {
	if len(o.Seeds) == 0 {
		o.Seeds = []uint64{1}
	}
	groups, err := s.groups()
	if err != nil {
		return Survey{}, err
	}
	v := &surveyor{scene: *s, SurveyOptions: o, groups: groups, bounds: emptyRect}
	c := &v.scene.Camera
	if end := s.ends(); s.Duration == 0 && end >= particles.Forever {
		v.scene.Duration = endlessDuration
	} else if err := checkSimulated(nil, cmp.Or(s.Duration, end)); err != nil {
		return Survey{}, err
	}
	for _, l := range s.Layers {
		if err := checkSimulated(l.Source, min(cmp.Or(v.scene.Duration, particles.Forever), l.Source.Timing().Ends())); err != nil {
			return Survey{}, err
		}
	}
	measures := o.Thorough || !c.Fixed()
	needsRadius := c.FOV > 0 && c.Position == nil && !c.Fixed()

	if v.scene.Duration == 0 && (s.Loop || !measures) {
		v.scene.Loop = false
		if err := v.play(ctx, func(*Player, particles.Time) {}); err != nil {
			return Survey{}, err
		}
		v.scene.Loop = s.Loop
	}
	switch {
	case c.Position != nil:
		v.distance = c.Position.Sub(c.Target).Length()
	case needsRadius:
		if err := v.play(ctx, v.backAway); err != nil {
			return Survey{}, err
		}
	case c.FOV > 0:
		v.distance = c.View[1] / 2 / c.halfViewSlope()
	}
	if measures {
		v.list.materials = v.scene.prepareMaterials(v.Threads, nil)
		if err := v.play(ctx, v.measure); err != nil {
			return Survey{}, err
		}
		if err := v.measureEnds(ctx); err != nil {
			return Survey{}, err
		}
	}
	result := Survey{Duration: v.scene.Duration, Framing: v.scene.framing(v.bounds, v.distance), Bounds: v.bounds}
	result.Endless = s.Duration == 0 && s.ends() >= particles.Forever
	if width, height := v.bounds.Size(); !c.Fixed() && len(v.samples) > 0 {
		result.Stray = brightCore(v.samples, v.bounds) < max(width, height)/math.Sqrt(20)
	}
	return result, nil
}

type surveyor struct {
	scene Scene
	SurveyOptions
	distance float64
	bounds   Rect
	list     strokeList
	gauges   []gauge
	groups   []placedGroup
	groupProbe
	samples []lightSample
	// The samples come from one instant in every 2^thinning.
	instants, thinning int
}

// play visits every instant of every seed, and sets the scene's duration if that is not known.
func (v *surveyor) play(ctx context.Context, visit func(*Player, particles.Time)) error {
	longest := particles.Time(0)
	for _, seed := range v.Seeds {
		player, err := v.scene.Play(ctx, seed, particles.SegmentLoop, v.Resources)
		if err != nil {
			return err
		}
		lastDeath := particles.Time(0)
		for t := particles.Time(0); v.scene.Duration == 0 || t <= v.scene.Duration; t += surveyStep {
			if err := cmp.Or(ctx.Err(), player.Advance(t)); err != nil {
				return err
			}
			if player.Finished() {
				lastDeath = min(lastDeath, t)
				break
			}
			if v.scene.Duration == 0 {
				lastDeath = max(lastDeath, player.lastDeath(t))
			}
			visit(player, t)
		}
		longest = max(longest, lastDeath)
	}
	v.scene.Duration = cmp.Or(v.scene.Duration, longest, surveyStep)
	return nil
}

// measureEnds measures a loop's intro and outro, if they have layers that the loop has not.
func (v *surveyor) measureEnds(ctx context.Context) error {
	playsOnce := func(l Layer) bool { return !l.During.Has(particles.SegmentLoop) }
	if !v.scene.Loop || !slices.ContainsFunc(v.scene.Layers, playsOnce) {
		return nil
	}
	lead := v.scene.Lead()
	for _, seed := range v.Seeds {
		for _, segment := range []particles.Segment{particles.SegmentIntro, particles.SegmentOutro} {
			player, err := v.scene.Play(ctx, seed, segment, v.Resources)
			if err != nil {
				return err
			}
			for t := particles.Time(0); t <= lead; t += surveyStep {
				if err := cmp.Or(ctx.Err(), player.Advance(t)); err != nil {
					return err
				}
				v.measure(player, t)
			}
		}
	}
	return nil
}

// lastDeath returns when the particles that are alive now will all be gone, if that is
// within a step; else the next step. It is rounded, as ages have few digits.
func (p *Player) lastDeath(now particles.Time) particles.Time {
	const precision = particles.Second / 10000
	left := float32(-1)
	for layer := range p.layers {
		for _, b := range p.Batches(layer) {
			for i, life := range b.Life {
				left = max(left, life-b.Age[i])
				if left > float32(surveyStep.Seconds()+1e-3) {
					return now + surveyStep
				}
			}
		}
	}
	if left < 0 {
		return 0
	}
	return max((now+particles.Seconds(float64(left))+precision/2)/precision*precision, now+1)
}

// backAway moves the eye far enough for its field of view to hold every particle from any side.
func (v *surveyor) backAway(p *Player, _ particles.Time) {
	c := &v.scene.Camera
	sin, _ := fmath.SinCos(float64(c.FOV / 2))
	for _, system := range p.manager.Systems() {
		if box := system.Bounds(); !box.Empty() {
			low, high := c.Target.Sub(box.Min), box.Max.Sub(c.Target)
			v.distance = max(v.distance, max(low.X, low.Y, low.Z, high.X, high.Y, high.Z)/sin)
		}
	}
}

func (v *surveyor) measure(p *Player, t particles.Time) {
	v.list.gather(p, v.scene.Camera.lens(View{Scale: 1, Distance: v.distance}, t), 0, 0)
	v.bounds = v.bounds.Union(v.gauge(&v.list, p))
	v.measureGroups(p, t)
	v.instants++
	if n := len(v.samples); n > mostSamples {
		for i := range n / 2 {
			v.samples[i] = v.samples[2*i]
		}
		v.samples, v.thinning = v.samples[:n/2], min(v.thinning+1, 30)
	}
}

// gauge returns the bounds of what a list has gathered, and samples its light.
func (v *surveyor) gauge(list *strokeList, p *Player) Rect {
	for len(v.gauges) < len(list.strokes) {
		v.gauges = append(v.gauges, gauge{})
	}
	threads := v.Threads
	if p.Alive() < strokeLength {
		threads = 1
	}
	parallel.For(threads, len(list.strokes), func(i int) {
		s := &list.strokes[i]
		g := v.gauges[i] // a copy, so that threads do not share a cache line
		g.reset(max(1, (s.end-s.from)/samplesPerStroke))
		list.paint(i, sink{gauge: &g})
		v.gauges[i] = g
	})
	bounds := emptyRect
	for i := range list.strokes {
		bounds = bounds.Union(v.gauges[i].bounds.rect())
		if v.instants%(1<<v.thinning) == 0 {
			v.samples = append(v.samples, v.gauges[i].samples...)
		}
	}
	return bounds
}
