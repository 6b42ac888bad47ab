package particles

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/fxbake/fxbake/internal/base/limit"
)

// A countingShape counts the births whose values are drawn.
type countingShape struct{ drawn *atomic.Int64 }

func (s countingShape) Point(uint64) (Vec3, Color) {
	s.drawn.Add(1)
	return Vec3{}, white
}

func stirred(name string, rate float64) *EmitterConfig {
	c := DefaultEmitterConfig()
	c.Name, c.Rate, c.Life, c.Speed, c.Spread = name, rate, Value{Min: 0.2, Max: 0.5}, Const(40), Const(180)
	c.Forces.Noise = &Noise{Strength: 50, Wavelength: 30, Speed: 1}
	return c
}

// shownAt describes every column of an emitter's batches at some times.
func shownAt(t *testing.T, e *Emitter, times ...Time) string {
	t.Helper()
	var text strings.Builder
	for _, at := range times {
		if err := e.Advance(at); err != nil {
			t.Fatal(err)
		}
		fmt.Fprintln(&text, e.Batches(), e.Finished())
	}
	return text.String()
}

func TestSkippingLeavesTheSameParticles(t *testing.T) {
	child := func(on Trigger, change func(*EmitterConfig)) func(*EmitterConfig) {
		return func(c *EmitterConfig) {
			sub := stirred("child", 20)
			sub.EmitFor, sub.Delay, sub.Bursts = Second/5, Second/50, []Burst{{Count: 2}}
			change(sub)
			c.Events = append(c.Events, Event{On: on, Emitter: sub, InheritVelocity: 0.5})
		}
	}
	plain := func(*EmitterConfig) {}
	capped := func(c *EmitterConfig) { c.MaxParticles = 7 }
	trail := func(c *EmitterConfig) { c.Trail = &Trail{Life: Second / 4} }
	killed := func(c *EmitterConfig) { c.Forces.Floor = &Floor{Y: -3, Kill: true} }
	travels := func(c *EmitterConfig) {
		c.RateOverDistance, c.Path = 0.5, Path{Points: []Waypoint{{0, Vec3{}}, {Second, Vec3{X: 50}}}, Repeat: true}
	}
	type changes []func(*EmitterConfig)
	for name, c := range map[string]struct {
		changes
		skips bool
	}{
		"noise": {changes{plain}, true}, "cap": {changes{capped}, true}, "trail": {changes{trail}, true},
		"kill": {changes{killed}, true}, "distance": {changes{travels}, true},
		"birth": {changes{child(OnBirth, trail), killed}, true}, "death": {changes{child(OnDeath, capped), capped, trail}, true},
		"update":          {changes{child(OnUpdate, capped), child(OnDeath, travels)}, true},
		"grandchild":      {changes{child(OnDeath, child(OnUpdate, plain))}, true},
		"kill and cap":    {changes{killed, capped}, false},
		"kill and death":  {changes{killed, child(OnDeath, plain)}, false},
		"hit":             {changes{killed, child(OnHit, plain)}, false},
		"update by units": {changes{child(OnUpdate, travels)}, false},
	} {
		var drawn atomic.Int64
		config := stirred("root", 30)
		config.Prewarm, config.Shape = 20*Second+1234, countingShape{&drawn}
		for _, change := range c.changes {
			change(config)
		}
		times := []Time{0, Second / 7, 6*Second + 99}
		quick, _ := NewEmitter(config, Playback{Seed: 3})
		got, work := shownAt(t, quick, times...), drawn.Swap(0)
		slow, _ := NewEmitter(config, Playback{Seed: 3})
		slow.shortcut.lingers = Forever
		if want := shownAt(t, slow, times...); got != want || slow.Alive() == 0 {
			t.Errorf("%s: the %d particles differ from the %d of playing every step", name, quick.Alive(), slow.Alive())
		}
		if skipped := work < drawn.Load()/4; skipped != c.skips {
			t.Errorf("%s: %d births of %d were drawn", name, work, drawn.Load())
		}
	}
}

func TestAnHourOfPrewarmCostsOneLife(t *testing.T) {
	var drawn atomic.Int64
	c := stirred("a", 1000)
	c.Prewarm, c.Life, c.Shape = 3600*Second, Const(1), countingShape{&drawn}
	e, _ := NewEmitter(c, Playback{})
	if shownAt(t, e, 0); e.Alive() != 1000 || e.Batches()[0].ID[0] != 3_599_001 || drawn.Load() > 1020 {
		t.Errorf("%d are alive, from %d on, and %d were drawn", e.Alive(), e.Batches()[0].ID[0], drawn.Load())
	}
}

func TestACapDropsBirthsWithoutHoldingThem(t *testing.T) {
	c := DefaultEmitterConfig()
	c.Rate, c.MaxParticles = 4e8, 10
	e, _ := NewEmitter(c, Playback{MaxParticles: 1000})
	// The first ten die after a second, just as birth 400,000,000 and the next nine fall due.
	if shownAt(t, e, 3*Second/2); e.Alive() != 10 || e.Batches()[0].ID[9] != 400_000_009 || cap(e.pools[0].pending) > 1000 {
		t.Errorf("the IDs are %v, and there was room to queue %d births", e.Batches()[0].ID, cap(e.pools[0].pending))
	}
}

func TestTooManyBirthsAreCalledBirths(t *testing.T) {
	rider := DefaultEmitterConfig()
	rider.Rate, rider.MaxParticles = 4e8, 10
	parent, bursts, traveller := DefaultEmitterConfig(), DefaultEmitterConfig(), DefaultEmitterConfig()
	parent.Bursts, parent.Events = []Burst{{Count: 1}}, []Event{{On: OnUpdate, Emitter: rider}}
	bursts.Bursts = []Burst{{Count: 1, Every: 10}}
	traveller.RateOverDistance, traveller.Path = 1e6, Path{Points: []Waypoint{{0, Vec3{}}, {Second, Vec3{X: 1000}}}}
	for _, c := range []*EmitterConfig{parent, bursts, traveller} {
		e, _ := NewEmitter(c, Playback{MaxParticles: 1000})
		if err := e.Advance(Second / 2); !errors.Is(err, limit.ErrMemory) || !strings.Contains(err.Error(), "births in one step") {
			t.Errorf("got %v", err)
		}
	}
}
