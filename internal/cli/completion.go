package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/cli/completion"
	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/presets"
)

func writeCompletion(call *invocation) error {
	shell := strings.ToLower(call.Arguments[0])
	if !slices.Contains(completion.Shells, shell) {
		return fmt.Errorf("there is no completion for %s; the shells are %s",
			problem.Quote(call.Arguments[0]), strings.Join(completion.Shells, ", "))
	}
	var described []completion.Command
	for _, c := range commands() {
		d := completion.Command{Name: c.name, Usage: c.usage, Arguments: completionOfArguments(c)}
		for _, f := range job.Settings(c.job) {
			usage := strings.ReplaceAll(f.Usage, "`", "")
			d.Flags = append(d.Flags, completion.Flag{Name: f.Name, Alias: f.Alias, Usage: usage, Value: completionOfFlag(f)})
		}
		described = append(described, d)
	}
	var builtin []completion.Preset
	for _, name := range presets.Names() {
		builtin = append(builtin, completion.Preset{Name: name, Description: completionSummary(presets.Text(name))})
	}
	return completion.Write(call.stdout, shell, described, builtin)
}

// completionSummary finds a preset's description without loading it, since a shell waits for this as it starts.
func completionSummary(text []byte) string {
	_, rest, _ := strings.Cut(string(text), "\ndescription: ")
	line, _, _ := strings.Cut(rest, "\n")
	return strings.Trim(line, `"`)
}

// completionOfArguments goes by the word that the help has for a command's first argument.
func completionOfArguments(c command) completion.Value {
	first, _, _ := strings.Cut(c.arguments, " ")
	v := completion.Value{Name: strings.NewReplacer("[", "", "]", "", ".", "").Replace(first)}
	switch v.Name {
	case "", "NAME":
	case "SHELL":
		v.Words = completion.Shells
	case "FOLDER":
		v.Folders = true
	case "PATH", "PROJECT":
		v.Files = true
	default:
		v.Presets, v.Files = true, true
	}
	return v
}

// completionOfFlag goes by the word in backquotes.
func completionOfFlag(f *job.Setting) *completion.Value {
	if f.IsSwitch {
		return nil
	}
	_, rest, _ := strings.Cut(f.Usage, "`")
	name, _, _ := strings.Cut(rest, "`")
	return &completion.Value{
		Name: name, Words: f.Words, Presets: name == "EFFECT", Folders: name == "FOLDER",
		Files: slices.Contains([]string{"EFFECT", "PATH", "FILE"}, name) || f.Name == "background",
	}
}
