package cli

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
)

// A flag parses its own text: urfave/cli would read 010 as 8, and its messages do not give the range.
type flag struct {
	name, alias string
	usage       string // the word in backquotes names the value
	isSwitch    bool
	// set is called for each time that the flag is given; for a switch, with "true" or "false".
	set func(text string) error
}

// valueFlag stores what parse makes of the flag's text. The last one given wins.
func valueFlag[V any](name, usage string, into *V, parse func(string) (V, error)) flag {
	return flag{name: name, usage: usage, set: func(text string) (err error) {
		*into, err = parse(text)
		return err
	}}
}

// listFlag may be given many times.
func listFlag[V any](name, usage string, into *[]V, parse func(string) (V, error)) flag {
	return flag{name: name, usage: usage, set: func(text string) error {
		value, err := parse(text)
		*into = append(*into, value)
		return err
	}}
}

func switchFlag(name, usage string, into *bool) flag {
	return valueFlag(name, usage, into, strconv.ParseBool).asSwitch()
}

func (f flag) asSwitch() flag {
	f.isSwitch = true
	return f
}

func (f flag) aliased(alias string) flag {
	f.alias = alias
	return f
}

func (f flag) adapt() cli.Flag {
	aliases := strings.Fields(f.alias)
	if f.isSwitch {
		return &cli.BoolFlag{Name: f.name, Aliases: aliases, Usage: f.usage, DisableDefaultText: true}
	}
	return &cli.GenericFlag{Name: f.name, Aliases: aliases, Usage: f.usage, Value: new(typed)}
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

func (f flag) apply(parsed *cli.Context) error {
	if !parsed.IsSet(f.name) {
		return nil
	}
	if f.isSwitch {
		return f.set(strconv.FormatBool(parsed.Bool(f.name)))
	}
	for _, text := range *parsed.Generic(f.name).(*typed) {
		if err := f.set(text); err != nil {
			return fmt.Errorf("--%s %s: %w", f.name, problem.Printable(text), err)
		}
	}
	return nil
}

func asText(text string) (string, error) {
	if text == "" {
		return "", errors.New("the value is empty")
	}
	return text, nil
}

// pointer makes a parser's result optional.
func pointer[V any](parse func(string) (V, error)) func(string) (*V, error) {
	return func(text string) (*V, error) {
		value, err := parse(text)
		return &value, err
	}
}

var decimal = lazyregexp.New(`^` + keyfile.NumberPattern + `$`)

func number(low, high float64) func(string) (float64, error) {
	return func(text string) (float64, error) {
		value, _ := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if !decimal().MatchString(strings.TrimSpace(text)) || value < low || value > high {
			return 0, fmt.Errorf("expected a number from %g to the limit of %s", low, strconv.FormatFloat(high, 'f', -1, 64))
		}
		return value, nil
	}
}

func whole(low, high int) func(string) (int, error) {
	return func(text string) (int, error) {
		value, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil || value < low || value > high {
			return 0, fmt.Errorf("expected a whole number from %d to the limit of %d", low, high)
		}
		return value, nil
	}
}

func seconds(least float64) func(string) (particles.Time, error) {
	return func(text string) (particles.Time, error) {
		value, err := number(least, limit.Seconds)(text)
		return particles.Seconds(value), err
	}
}

// oneOf reads a word, and returns the value at its index.
func oneOf[V any](words []string, values ...V) func(string) (V, error) {
	return func(text string) (none V, err error) {
		for i, word := range words {
			if strings.EqualFold(word, text) {
				return values[i], nil
			}
		}
		return none, fmt.Errorf("this is not a choice%s", problem.Suggest(text, words))
	}
}

// dimensions reads N or WxH.
func dimensions(most int) func(string) ([2]int, error) {
	return func(text string) (sides [2]int, err error) {
		width, height, both := strings.Cut(strings.ToLower(text), "x")
		if !both {
			height = width
		}
		if sides[0], err = whole(1, most)(width); err == nil {
			sides[1], err = whole(1, most)(height)
		}
		return sides, err
	}
}

var byteSize = lazyregexp.New(`(?i)^(` + keyfile.NumberPattern + `) ?(?:([kmgt])(i?))?b?$`)

// parseBytes reads a size such as 500k, 2MB or 1GiB.
func parseBytes(text string) (int64, error) {
	parts := byteSize().FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return 0, errors.New("expected a size such as 500kB, 2MB or 1GiB")
	}
	size, _ := strconv.ParseFloat(parts[1], 64)
	unit := 1000.0
	if parts[3] != "" {
		unit = 1024
	}
	for i := 0; parts[2] != "" && i <= strings.Index("kmgt", strings.ToLower(parts[2])); i++ {
		size *= unit
	}
	if size < 1 || size > 1e15 {
		return 0, errors.New("the size must be from one byte to 1000TB")
	}
	return int64(math.Round(size)), nil
}
