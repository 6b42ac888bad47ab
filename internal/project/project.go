// Package project reads fxbake.yaml, the list of what a game bakes, and keeps track of what is up to date.
package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/confine"
	"github.com/fxbake/fxbake/internal/files/naming"
	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/presets"
)

// A Project is a project file, with its patterns and variants expanded.
type Project struct {
	// Dir is the folder that holds the file. Every path in an entry is relative to it, with forward slashes.
	Dir string
	// File is the file's name in Dir.
	File    string
	Entries []Entry
	// Warnings are about the file itself.
	Warnings []presets.Warning
}

// An Entry is one run of a command.
type Entry struct {
	Place   problem.Place
	Command job.Command // Render or Sheet
	// Effects are names of presets and paths of files. There are several only where they share an output, as in an atlas.
	Effects []string
	Variant string // "" if the asset has none
	// Outputs may hold {name} and {seed}; {variant} is filled in, unless it is left for `vary`.
	// Only `fxbake test` has a use for an entry with none.
	Outputs []string
	Flags   []Flag
	// Err is why this entry alone cannot run: its pattern matches nothing.
	Err error

	asset *keyfile.Node
}

// A Flag is a long flag, given once.
type Flag struct {
	Name, Value string
	Key, Place  problem.Place // of the name and of the value
	// Default says that it is from `defaults`, which apply only to the commands that take them.
	Default bool
}

// Label names the entry in messages.
func (e *Entry) Label() string {
	label := strings.Join(e.Effects[:min(len(e.Effects), 3)], ", ")
	if len(e.Effects) > 3 {
		label += fmt.Sprintf(" and %d more", len(e.Effects)-3)
	}
	if e.Variant != "" {
		label += " (" + e.Variant + ")"
	}
	return problem.Printable(label)
}

// Load reads a project file, or the fxbake.yaml in a folder. The error lists every
// mistake in it, and wraps fs.ErrNotExist if there is no such file.
func Load(path string) (*Project, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, naming.Project)
	}
	data, err := new(input.Files).Read(filepath.ToSlash(path), limit.EffectBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w; a project file lists what to bake, as in: assets: [{effect: coin-burst, output: out/coins.png}]", err)
	} else if err != nil {
		return nil, err
	}
	p := &Project{Dir: filepath.Dir(path), File: filepath.Base(path)}
	folder, err := confine.Open(p.Dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	var parser keyfile.Parser
	if p.Entries, err = parse(&parser, filepath.ToSlash(path), data, folder); err != nil {
		return nil, err
	}
	for _, w := range parser.Warnings {
		p.Warnings = append(p.Warnings, presets.Warning(w))
	}
	return p, nil
}
