// Package job says what to bake and how, and bakes it.
//
// The command line, a project file and the preview's page each fill a [Spec], through one table of
// [Setting]s, which also prints it back as a command line. A [Runner] does what it says.
package job

import (
	"errors"
	"image/color"
	"math/bits"
	"strings"

	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/export/output"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/compare"
	"github.com/fxbake/fxbake/render/sheet"
)

// A Command is one of fxbake's, or several joined by |.
type Command uint16

// The commands that have settings.
const (
	Render Command = 1 << iota
	Sheet
	Preview
	Encode
	Build
	Diff
	Test
	Check
	List
	New
	Info
	Dump
	Edit
)

var commandNames = []string{"render", "sheet", "preview", "encode", "build", "diff", "test", "check", "list", "new", "info", "dump", "edit"}

func (c Command) String() string { return commandNames[bits.TrailingZeros16(uint16(c))] }

// A Spec is a command with all of its settings. Zero values are the defaults.
type Spec struct {
	Command Command
	// Arguments are effects, for most commands.
	Arguments []string
	bake.Settings

	// Lists are those of --vary.
	Lists []string
	// Variants, if there are any, are baked together in place of Settings. Only a project has them.
	Variants []bake.Settings

	// AlphaGiven tells straight alpha that was asked for from the default.
	AlphaGiven bool

	// What to write.
	Targets  []output.Target
	At       *particles.Time // of a still
	Contact  bool
	Encoding output.Encoding
	Layout   sheet.Options
	Behind   *color.NRGBA // the frames that encode reads
	Times    []float64    // to dump, in seconds
	From     string       // the effect that a new one starts from

	// How the run goes.
	Policy
	Shard       parallel.Shard
	Quiet, JSON bool

	Build  struct{ Force, Check bool }
	Review struct {
		Tolerance                   compare.Tolerance
		Report, Baselines, Revision string
		Update                      bool
	}
	Preview struct {
		Term, Open bool
		Graphics   string
		Port       int
	}

	// Looks are the settings that change how an effect looks, as they were typed. A baseline remembers them.
	Looks []Given
}

// A Given is a setting's name, and a text that it was given.
type Given struct{ Name, Text string }

// CommandLine returns the words that give this spec, without the program's name.
func (s *Spec) CommandLine() []string {
	words := []string{s.Command.String()}
	for _, argument := range s.Arguments {
		if strings.HasPrefix(argument, "-") {
			argument = "./" + argument
		}
		words = append(words, argument)
	}
	var outputs []string // which read best at the end
	for _, setting := range Settings(s.Command) {
		for _, text := range setting.print(s) {
			switch flag := "--" + setting.Name; {
			case setting.Name == "output":
				outputs = append(outputs, "-"+setting.Alias, text)
			case !setting.IsSwitch:
				words = append(words, flag, text)
			case text == "true":
				words = append(words, flag)
			default:
				words = append(words, flag+"="+text)
			}
		}
	}
	return append(words, outputs...)
}

// SetOutputs replaces what a render or a sheet writes.
func (s *Spec) SetOutputs(paths ...string) error {
	if s.Command == Sheet && len(paths) > 1 {
		return errors.New("a sheet has one output; its metadata goes beside it")
	}
	s.Targets, s.Layout.Path = nil, ""
	var mistakes []error
	for _, path := range paths {
		mistakes = append(mistakes, Lookup(s.Command, "output").Set(s, path))
	}
	return errors.Join(mistakes...)
}
