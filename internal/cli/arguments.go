package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/fxbake/fxbake/internal/base/problem"
)

// flagsFirst moves a command's flags in front of its arguments, since urfave/cli
// stops looking for flags at the first argument. It refuses unknown names on the way.
func flagsFirst(app *cli.App, args []string) ([]string, error) {
	if len(args) < 2 || strings.HasPrefix(args[1], "-") || args[1] == "help" {
		return args, nil
	}
	command := app.Command(args[1])
	if command == nil {
		var names []string
		for _, c := range app.Commands {
			names = append(names, c.Name)
		}
		return nil, fmt.Errorf("unknown command %s%s", problem.Quote(args[1]), problem.Suggest(args[1], names))
	}
	flags, positional := slices.Clone(args[:2]), []string{"--"}
	for i := 2; i < len(args); i++ {
		word := args[i]
		name, _, hasValue := strings.Cut(strings.TrimLeft(word, "-"), "=")
		switch {
		case word == "--":
			return slices.Concat(flags, positional, args[i+1:]), nil
		case word == "-" || !strings.HasPrefix(word, "-"):
			positional = append(positional, word)
			continue
		case name == "h" || name == "help":
			return []string{args[0], args[1], "--help"}, nil
		}
		takesValue, err := takesValue(command, name)
		if err != nil {
			return nil, err
		}
		flags = append(flags, word)
		if takesValue && !hasValue {
			if i++; i == len(args) {
				return nil, fmt.Errorf("%s needs a value", word)
			}
			flags = append(flags, args[i])
		}
	}
	return append(flags, positional...), nil
}

func takesValue(command *cli.Command, name string) (bool, error) {
	var known []string
	for _, f := range command.Flags {
		if slices.Contains(f.Names(), name) {
			_, isSwitch := f.(*cli.BoolFlag)
			return !isSwitch, nil
		}
		known = append(known, "--"+f.Names()[0])
	}
	hint := fmt.Sprintf("; see fxbake %s --help", command.Name)
	if near := problem.Nearest(name, known); near != "" {
		hint = fmt.Sprintf("; did you mean %s?", near)
	}
	return false, fmt.Errorf("%s has no flag %s%s", command.Name, problem.Quote("--"+name), hint)
}
