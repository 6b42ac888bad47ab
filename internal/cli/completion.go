package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/cli/completion"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render/sheet"
)

func completionCommand() command {
	return command{
		name: "completion", arguments: "SHELL", least: 1, most: 1,
		usage: "print a script that completes commands, flags and presets, for bash, zsh or fish",
		description: "bash, in ~/.bashrc:                    eval \"$(fxbake completion bash)\"\n" +
			"zsh, in ~/.zshrc after compinit:       eval \"$(fxbake completion zsh)\"\n" +
			"fish, in ~/.config/fish/config.fish:   fxbake completion fish | source",
		run: writeCompletion,
	}
}

func writeCompletion(call *invocation) error {
	shell, err := oneOf(completion.Shells, completion.Shells...)(call.args[0])
	if err != nil {
		return fmt.Errorf("there is no completion for %s; the shells are %s", problem.Quote(call.args[0]), strings.Join(completion.Shells, ", "))
	}
	var described []completion.Command
	for _, c := range commands() {
		d := completion.Command{Name: c.name, Usage: c.usage, Arguments: completionOfArguments(c)}
		for _, f := range c.flags {
			d.Flags = append(d.Flags, completion.Flag{Name: f.name, Alias: f.alias, Usage: strings.ReplaceAll(f.usage, "`", ""), Value: completionOfFlag(f)})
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

// completionOfFlag goes by the word in backquotes, and by which words the flag accepts.
func completionOfFlag(f flag) *completion.Value {
	if f.isSwitch {
		return nil
	}
	_, rest, _ := strings.Cut(f.usage, "`")
	name, _, _ := strings.Cut(rest, "`")
	v := &completion.Value{
		Name: name, Presets: name == "EFFECT", Folders: name == "FOLDER",
		Files: slices.Contains([]string{"EFFECT", "PATH", "FILE"}, name) || f.name == "background",
	}
	for _, word := range completionWords(f.name) {
		if f.set(word) == nil { // into options that no command will use
			v.Words = append(v.Words, word)
		}
	}
	return v
}

// completionWords returns the words that a flag of this name takes, in one command or another.
func completionWords(flagName string) []string {
	switch flagName {
	case "alpha":
		return []string{"straight", "premultiplied", "additive", "split"}
	case "fit":
		return []string{"shared", "each"}
	case "allow":
		return problem.WarningNames
	case "graphics":
		return graphicsNames
	case "format":
		var names []string
		for _, f := range sheet.Formats {
			names = append(names, f.Name)
		}
		return names
	}
	return nil
}
