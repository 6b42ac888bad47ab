package cli

import "github.com/fxbake/fxbake/presets"

func listCommand() command {
	o := new(options)
	return command{name: "list", usage: "name the presets", options: o, flags: []flag{o.jsonFlag()}, run: list}
}

type presetJSON struct {
	Name        string            `json:"name"`
	Description string            `json:"description"`
	Loop        bool              `json:"loop"`
	Params      map[string]string `json:"params"`
}

func paramsJSON(e *presets.Effect) map[string]string {
	params := map[string]string{}
	for _, p := range e.Params {
		params[p.Name] = p.Value
	}
	return params
}

func list(call *invocation) error {
	var all []presetJSON
	for _, name := range presets.Names() {
		e, err := presets.Load(name, presets.Options{})
		if err != nil {
			return err
		}
		all = append(all, presetJSON{name, e.Description, e.Scene.Loop, paramsJSON(e)})
	}
	if call.json {
		return call.printJSON(all)
	}
	for _, p := range all {
		if err := call.printf("%-14s %s\n", p.Name, p.Description); err != nil {
			return err
		}
	}
	return nil
}
