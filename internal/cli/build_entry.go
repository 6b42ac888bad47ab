package cli

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/export/output"
	"github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/internal/project"
)

// runOnlyFlags say how one run goes rather than what it makes, so a project file cannot hold them.
var runOnlyFlags = []string{"shard", "json", "quiet", "threads", "max-memory"}

// entryCommand returns an entry's command with its flags set, and those flags as words. Outputs are not among them.
func entryCommand(e project.Entry) (c command, words []string, err error) {
	if e.Err != nil {
		return c, nil, e.Err
	}
	var other command
	for _, candidate := range commands() {
		switch candidate.name {
		case e.Command:
			c = candidate
		case project.Render, project.Sheet:
			other = candidate
		}
	}
	var mistakes problem.List
	refuse := func(at problem.Place, format string, args ...any) {
		mistakes = append(mistakes, problem.Problem{Place: at, Message: fmt.Sprintf(format, args...)})
	}
	for _, given := range e.Flags {
		f, known := c.flagNamed(given.Name)
		_, elsewhere := other.flagNamed(given.Name)
		switch {
		case slices.Contains(runOnlyFlags, given.Name):
			refuse(given.Key, "--%s belongs on the command line, not in a project file", given.Name)
		case given.Default && given.Name == "max-size" && !slices.ContainsFunc(e.Outputs, isAnimation):
		case known:
			if err := setFromFile(f, given.Value); err != nil {
				refuse(given.Place, "%s: %v", given.Name, err)
			}
			words = append(words, given.String())
		case !elsewhere:
			names := []string{"effect", "command", "variants"}
			for _, f := range slices.Concat(c.flags, other.flags) {
				names = append(names, f.name)
			}
			refuse(given.Key, "unknown key %s%s", problem.Quote(given.Name), problem.Suggest(given.Name, names))
		case !given.Default:
			refuse(given.Key, "%s is a flag of %s, and this entry runs %s; its output decides that, or the key command", given.Name, other.name, c.name)
		}
	}
	return c, words, mistakes.Err()
}

func isAnimation(path string) bool {
	target, err := output.ParseTarget(path)
	return err == nil && target.Kind == output.Animation
}

func (c command) flagNamed(name string) (flag, bool) {
	i := slices.IndexFunc(c.flags, func(f flag) bool { return f.name == name || (f.alias == name && len(name) > 1) })
	if i < 0 {
		return flag{}, false
	}
	return c.flags[i], true
}

// setFromFile sets a flag. A switch takes the words that an effect file does.
func setFromFile(f flag, text string) error {
	if f.isSwitch {
		var r keyfile.Reader
		on := keyfile.Bool.Parse(&r, &keyfile.Node{Kind: keyfile.Scalar, Text: text, File: &keyfile.File{}})
		if err := r.Problems.Err(); err != nil {
			return err
		}
		text = strconv.FormatBool(on)
	}
	return f.set(text)
}
