package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/glob"
	"github.com/fxbake/fxbake/internal/job"
)

// flagsFirst moves a command's flags in front of its arguments, since urfave/cli stops looking for flags at the
// first argument, and gives each its long name. On the way it refuses unknown names, and a value that another would replace.
func flagsFirst(args []string) ([]string, error) {
	if len(args) < 2 || strings.HasPrefix(args[1], "-") || args[1] == "help" {
		return args, nil
	}
	c, err := commandNamed(args[1])
	if err != nil {
		return nil, err
	}
	flags, positional, given := slices.Clone(args[:2]), []string{"--"}, map[*job.Setting]string{}
	for i := 2; i < len(args); i++ {
		word := args[i]
		name, value, hasValue := strings.Cut(strings.TrimLeft(word, "-"), "=")
		switch {
		case word == "--":
			return slices.Concat(flags, positional, args[i+1:]), nil
		case word == "-" || !strings.HasPrefix(word, "-"):
			positional = append(positional, word)
			continue
		case name == "h" || name == "help":
			return []string{args[0], args[1], "--help"}, nil
		}
		setting, err := c.setting(name)
		switch {
		case err != nil:
			return nil, err
		case hasValue:
		case setting.IsSwitch:
			value = "true"
		case i+1 == len(args):
			return nil, fmt.Errorf("%s needs a value", word)
		default:
			i++
			value = args[i]
		}
		earlier, again := given[setting]
		switch {
		case !again || setting.Repeats:
			flags, given[setting] = append(flags, "--"+setting.Name+"="+value), value
		case earlier != value:
			return nil, fmt.Errorf("--%s takes one value, and is given both %s and %s", setting.Name, problem.Quote(earlier), problem.Quote(value))
		}
	}
	return append(flags, positional...), nil
}

func commandNamed(name string) (command, error) {
	var names []string
	for _, c := range commands() {
		if c.name == name {
			return c, nil
		}
		names = append(names, c.name)
	}
	return command{}, fmt.Errorf("unknown command %s%s", problem.Quote(name), problem.Suggest(name, names))
}

func (c command) setting(name string) (*job.Setting, error) {
	var known []string
	for _, s := range job.Settings(c.job) {
		if name != "" && (s.Name == name || s.Alias == name) {
			return s, nil
		}
		known = append(known, "--"+s.Name)
	}
	hint := fmt.Sprintf("; see fxbake %s --help", c.name)
	if near := problem.Nearest(name, known); near != "" {
		hint = fmt.Sprintf("; did you mean %s?", near)
	}
	return nil, fmt.Errorf("%s has no flag %s%s", c.name, problem.Quote("--"+name), hint)
}

func flagOf(s *job.Setting) cli.Flag {
	aliases := strings.Fields(s.Alias)
	if s.IsSwitch {
		return &cli.BoolFlag{Name: s.Name, Aliases: aliases, Usage: s.Usage, DisableDefaultText: true}
	}
	return &cli.GenericFlag{Name: s.Name, Aliases: aliases, Usage: s.Usage, Value: new(typed)}
}

// typed collects a flag's values as they were typed.
type typed []string

func (t *typed) Set(text string) error {
	if text != alreadySet {
		*t = append(*t, text)
	}
	return nil
}

// Serialize is how urfave/cli copies a flag to its alias, which here is the same value.
func (t *typed) Serialize() string { return alreadySet }

func (t *typed) String() string { return "" }

// alreadySet cannot be an argument, as it holds a NUL.
const alreadySet = "\x00"

// spec returns what a parsed command line asks for.
func (c command) spec(parsed *cli.Context) (spec job.Spec, err error) {
	spec = job.Spec{Command: c.job, Arguments: parsed.Args().Slice()}
	for _, s := range job.Settings(c.job) {
		var texts []string
		if values, takesValue := parsed.Generic(s.Name).(*typed); takesValue {
			texts = *values
		} else if parsed.IsSet(s.Name) {
			texts = []string{strconv.FormatBool(parsed.Bool(s.Name))}
		}
		for _, text := range texts {
			if err := s.Set(&spec, text); err != nil {
				return spec, fmt.Errorf("--%s %s: %w", s.Name, problem.Printable(text), err)
			}
		}
	}
	if c.patterns || spec.Review.Revision != "" {
		spec.Arguments, err = glob.Expand(spec.Arguments)
	}
	return spec, err
}
