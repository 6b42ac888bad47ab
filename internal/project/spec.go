package project

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/export/output"
	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/internal/load/keyfile"
)

// Spec returns what an entry's effects and flags ask for. Its outputs are not in it.
func (e *Entry) Spec() (job.Spec, error) {
	spec := job.Spec{Command: e.Command, Arguments: e.Effects}
	if e.Err != nil {
		return spec, e.Err
	}
	other := (job.Render | job.Sheet) &^ e.Command
	var mistakes problem.List
	refuse := func(at problem.Place, format string, args ...any) {
		mistakes = append(mistakes, problem.New(at, format, args...))
	}
	for _, given := range e.Flags {
		own, others := job.Lookup(e.Command, given.Name), job.Lookup(other, given.Name)
		switch {
		case own == nil && others == nil:
			refuse(given.Key, "unknown key %s%s", problem.Quote(given.Name), problem.Suggest(given.Name, keys(e.Command, other)))
		case cmp.Or(own, others).IsOfRun():
			refuse(given.Key, "--%s belongs on the command line, not in a project file", given.Name)
		case given.Default && (own == nil || !e.takesDefault(given.Name)):
		case own == nil:
			refuse(given.Key, "%s is a flag of %s, and this entry runs %s; its output decides that, or the key command",
				given.Name, other, e.Command)
		default:
			if err := setFromFile(&spec, own, given.Value); err != nil {
				refuse(given.Place, "%s: %v", given.Name, err)
			}
		}
	}
	return spec, mistakes.Err()
}

// keys returns those that an asset may have.
func keys(own, other job.Command) []string {
	names := []string{"effect", "command", "variants"}
	for _, s := range slices.Concat(job.Settings(own), job.Settings(other)) {
		names = append(names, s.Name)
	}
	return names
}

// takesDefault is false of a flag that the entry's kind of output would refuse.
func (e *Entry) takesDefault(name string) bool {
	switch name {
	case "max-size":
		return slices.ContainsFunc(e.Outputs, isAnimation)
	case "pass", "flip-y", "bits":
		return !slices.ContainsFunc(e.Outputs, isAnimation)
	}
	return true
}

func isAnimation(path string) bool {
	target, err := output.ParseTarget(path)
	return err == nil && target.Kind == output.Animation
}

// setFromFile sets a flag. A switch takes the words that an effect file does.
func setFromFile(spec *job.Spec, s *job.Setting, text string) error {
	if s.IsSwitch {
		var r keyfile.Reader
		on := keyfile.Bool.Parse(&r, &keyfile.Node{Kind: keyfile.Scalar, Text: text, File: &keyfile.File{}})
		if err := r.Problems.Err(); err != nil {
			return err
		}
		text = strconv.FormatBool(on)
	}
	return s.Set(spec, text)
}
