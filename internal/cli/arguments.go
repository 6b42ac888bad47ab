package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/glob"
	"github.com/fxbake/fxbake/internal/job"
)

// A commandLine is what follows a command's name.
type commandLine struct {
	arguments []string
	values    map[*job.Setting][]string
	wantsHelp bool
}

// read parts flags from arguments, which may come in any order. urfave/cli would stop at the first argument.
func (c command) read(words []string) (line commandLine, err error) {
	line.values = map[*job.Setting][]string{}
	for i := 0; i < len(words); i++ {
		word := words[i]
		name, value, hasValue := strings.Cut(strings.TrimLeft(word, "-"), "=")
		switch {
		case word == "--":
			line.arguments = append(line.arguments, words[i+1:]...)
			return line, nil
		case word == "-" || !strings.HasPrefix(word, "-"):
			line.arguments = append(line.arguments, word)
			continue
		case name == "h" || name == "help":
			return commandLine{wantsHelp: true}, nil
		}
		setting, err := c.setting(name)
		switch {
		case err != nil:
			return line, err
		case hasValue:
		case setting.IsSwitch:
			value = "true"
		case i+1 == len(words):
			return line, fmt.Errorf("%s needs a value", word)
		default:
			i++
			value = words[i]
		}
		if err := line.add(setting, value); err != nil {
			return line, err
		}
	}
	return line, nil
}

// add refuses a value that would replace another.
func (line commandLine) add(s *job.Setting, value string) error {
	if on, err := strconv.ParseBool(value); s.IsSwitch && err == nil {
		value = strconv.FormatBool(on)
	}
	switch earlier := line.values[s]; {
	case len(earlier) == 0 || s.Repeats:
		line.values[s] = append(earlier, value)
	case earlier[0] != value:
		return fmt.Errorf("--%s takes one value, and is given both %s and %s", s.Name, problem.Quote(earlier[0]), problem.Quote(value))
	}
	return nil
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

// spec returns what a command line asks for.
func (c command) spec(line commandLine) (spec job.Spec, err error) {
	if n := len(line.arguments); n < c.least || (c.most >= 0 && n > c.most) {
		return spec, fmt.Errorf("usage: fxbake %s %s", c.name, c.arguments)
	}
	spec = job.Spec{Command: c.job, Arguments: line.arguments}
	for _, s := range job.Settings(c.job) {
		for _, text := range line.values[s] {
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
