// Package completion writes the scripts that let a shell complete fxbake's command lines.
package completion

import (
	"embed"
	"io"
	"strings"
	"text/template"

	"github.com/fxbake/fxbake/internal/base/shellquote"
)

// Shells names those that have a script.
var Shells = []string{"bash", "zsh", "fish"}

// A Command is one of the program's.
type Command struct {
	Name, Usage string
	Arguments   Value
	Flags       []Flag
}

// A Flag is one of a command's. Its names have no dashes.
type Flag struct {
	Name, Alias, Usage string
	// Value is nil for a switch.
	Value *Value
}

// Spellings returns the ways to write the flag.
func (f Flag) Spellings() []string {
	switch len(f.Alias) {
	case 0:
		return []string{"--" + f.Name}
	case 1:
		return []string{"--" + f.Name, "-" + f.Alias}
	}
	return []string{"--" + f.Name, "--" + f.Alias}
}

// A Value says what to offer for an argument, or for the value of a flag.
type Value struct {
	Name                    string   // what the help calls it
	Words                   []string // with nothing in them that a shell would read
	Presets, Files, Folders bool
}

// A Preset is a built-in effect.
type Preset struct{ Name, Description string }

//go:embed *.tmpl
var templates embed.FS

// Write writes the script for one of Shells.
func Write(w io.Writer, shell string, commands []Command, presets []Preset) error {
	script, err := template.New(shell+".tmpl").Funcs(template.FuncMap{
		"quote": shellquote.Word,
		"join":  strings.Join,
		// These characters part the fields of a specification for zsh's _arguments.
		"zshField": strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, ":", `\:`).Replace,
	}).ParseFS(templates, shell+".tmpl")
	if err != nil {
		return err
	}
	return script.Execute(w, struct {
		Commands []Command
		Presets  []Preset
	}{commands, presets})
}
