package cli

import "github.com/fxbake/fxbake/internal/load/native"

func schemaCommand() command {
	return command{name: "schema", usage: "print the JSON Schema of effect files, for editors", run: func(call *invocation) error {
		schema, err := native.Schema()
		if err != nil {
			return err
		}
		return call.printf("%s\n", schema)
	}}
}
