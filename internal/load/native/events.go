package native

import (
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
)

// An eventSpec is an Event whose emitter is not yet found.
type eventSpec struct {
	particles.Event
	emitter, effect *kf.Node
}

// childNames returns where an emitter's events name others in its file.
func (e *emitter) childNames() (names []*kf.Node) {
	for _, event := range e.events {
		if event.emitter != nil {
			names = append(names, event.emitter)
		}
	}
	return names
}

var eventKeys = []kf.Field[emitter]{
	eventKey("on_birth", particles.OnBirth, "Starts a sub-emitter where each particle is born."),
	eventKey("on_death", particles.OnDeath, "Starts one where each dies."),
	eventKey("on_hit", particles.OnHit, "Starts one each time that a particle strikes the floor."),
	eventKey("on_update", particles.OnUpdate, "Starts one that rides on each particle, and emits while that lives."),
}

func eventKey(name string, on particles.Trigger, meaning string) kf.Field[emitter] {
	return kf.Key(name, "`none`", meaning, eventsType, func(e *emitter, events []eventSpec) {
		for _, event := range events {
			event.On = on
			e.events = append(e.events, event)
		}
	})
}

var eventType = kf.Object("sub-emitter", nil,
	kf.Key("emitter", "", "The name of an emitter in this file. Once named by an event, it fires only then.",
		kf.Word, func(e *eventSpec, v *kf.Node) { e.emitter = v }),
	kf.Key("effect", "", "Instead, a preset or an effect file, all of whose emitters start.",
		kf.Word, func(e *eventSpec, v *kf.Node) { e.effect = v }),
	kf.Key("scale", "1", "Multiplies all of its lengths.", kf.Number(tiny, 1e6), func(e *eventSpec, v float64) { e.Scale = v }),
	kf.Key("inherit", "nothing", "What children take from the particle.", inheritType,
		func(e *eventSpec, v particles.Event) {
			e.InheritVelocity, e.InheritColor = v.InheritVelocity, v.InheritColor
		}),
)

var inheritType = kf.Object("inherit", nil,
	kf.Key("velocity", "0", "The share of its velocity.",
		orBool(kf.Number(-100, 100)), func(e *particles.Event, v float64) { e.InheritVelocity = v }),
	kf.Key("color", "0", "How far its birth colour tints them, from 0 to 1.",
		orBool(share), func(e *particles.Event, v float64) { e.InheritColor = v }),
)

// orBool lets true stand for 1, and false for 0.
func orBool(number kf.Type[float64]) kf.Type[float64] {
	return kf.Either("number, or true", isWord, kf.Convert(kf.Bool, func(on bool) float64 {
		if on {
			return 1
		}
		return 0
	}), number)
}

var eventsType = kf.Either("[sub-emitter](#sub-emitter), an emitter's name, or a list", kf.Says("none"),
	kf.Enum(choice[[]eventSpec]("none", nil)),
	kf.OneOrMore(kf.Either("", kf.Is(kf.Scalar),
		kf.Convert(kf.Word, func(name *kf.Node) eventSpec { return eventSpec{emitter: name} }),
		kf.Then(eventType, func(r *kf.Reader, n *kf.Node, e eventSpec) eventSpec {
			if (e.emitter == nil) == (e.effect == nil) {
				r.Invalid(n, "give either emitter or effect")
			}
			return e
		})), 16))
