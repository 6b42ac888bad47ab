package job

import (
	"slices"
	"strings"
)

// A Setting is a flag of the command line, and a key of a project file.
type Setting struct {
	Name, Alias string
	Usage       string // the word in backquotes names the value
	Syntax
	commands Command
	scope    scope
	parse    func(*Spec, string) error
	print    func(*Spec) []string
}

// A Syntax is how a setting's value is written.
type Syntax struct {
	IsSwitch bool // its text is "true" or "false"
	Repeats  bool // it may be given many times
	// Joiner goes between the items of a list in a project file; "" means a comma.
	Joiner string
	Words  []string // that it takes, for completion
}

// A scope is what a setting changes.
type scope uint8

const (
	ofFiles scope = iota // what is written, and how
	ofLooks              // the effect's pixels
	ofRun                // only how one run goes
)

// Settings returns those of a command, in the order of its help.
func Settings(c Command) []*Setting {
	return slices.DeleteFunc(slices.Clone(table), func(s *Setting) bool { return s.commands&c == 0 })
}

// Lookup returns a command's setting by its name or its long alias, or nil.
func Lookup(c Command, name string) *Setting {
	for _, s := range table {
		if s.commands&c != 0 && (s.Name == name || (s.Alias == name && len(name) > 1)) {
			return s
		}
	}
	return nil
}

// Set parses a text into a spec.
func (s *Setting) Set(spec *Spec, text string) error {
	if s.scope == ofLooks {
		spec.Looks = append(spec.Looks, Given{s.Name, text})
	}
	return s.parse(spec, text)
}

// Texts prints the setting's value in a spec: a text for each time that it must be given.
func (s *Setting) Texts(spec *Spec) []string { return s.print(spec) }

// IsOfRun reports whether the setting says how one run goes rather than what it makes, so that no project file can hold it.
func (s *Setting) IsOfRun() bool { return s.scope == ofRun }

// row returns the setting that stores one value in a field. The field's zero value is not printed.
func row[V comparable](name string, c Command, scope scope, f form[V], usage string, field func(*Spec) *V) *Setting {
	return custom(name, c, scope, f.Syntax, usage, func(s *Spec, text string) (err error) {
		*field(s), err = f.parse(text)
		return err
	}, func(s *Spec) []string {
		var zero V
		if *field(s) == zero {
			return nil
		}
		return []string{f.print(*field(s))}
	})
}

// listRow returns a setting that may be given many times.
func listRow[V any](name string, c Command, scope scope, f form[V], usage string, field func(*Spec) *[]V) *Setting {
	f.Repeats = true
	return custom(name, c, scope, f.Syntax, usage, func(s *Spec, text string) error {
		value, err := f.parse(text)
		*field(s) = append(*field(s), value)
		return err
	}, func(s *Spec) (texts []string) {
		for _, value := range *field(s) {
			texts = append(texts, f.print(value))
		}
		return texts
	})
}

// custom returns a setting that is more than a field.
func custom(name string, c Command, scope scope, syntax Syntax, usage string, parse func(*Spec, string) error, texts func(*Spec) []string) *Setting {
	return &Setting{Name: name, Usage: usage, Syntax: syntax, commands: c, scope: scope, parse: parse, print: texts}
}

func (s *Setting) aliased(alias string) *Setting {
	s.Alias = alias
	return s
}

// withCommas lets one text hold several of a list's values.
func (s *Setting) withCommas() *Setting {
	parseOne := s.parse
	s.parse = func(spec *Spec, text string) error {
		for part := range strings.SplitSeq(text, ",") {
			if err := parseOne(spec, strings.TrimSpace(part)); err != nil {
				return err
			}
		}
		return nil
	}
	s.Joiner = ","
	return s
}

// noting adds something to do when the setting is given.
func (s *Setting) noting(note func(*Spec)) *Setting {
	parse := s.parse
	s.parse = func(spec *Spec, text string) error {
		note(spec)
		return parse(spec, text)
	}
	return s
}
