package reload

import (
	"github.com/fxbake/fxbake/render/bake"
)

// draftNote is shown with a draft.
const draftNote = "this is a draft, with a tenth of the gas's particles; the full picture follows"

// ThinnedFirst returns what to show of an effect, in turn: a quick draft if it has gas, and then itself. They share one flow.
func ThinnedFirst(e *bake.Effect) []*bake.Effect {
	if !e.HasGas {
		return []*bake.Effect{e}
	}
	settings := e.Settings
	settings.ThinGas = true
	draft, err := bake.Load(e.Argument, settings)
	if err != nil { // a file has just changed, and that will be noticed
		return []*bake.Effect{e}
	}
	return []*bake.Effect{draft, e}
}
