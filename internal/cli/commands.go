package cli

import (
	"strings"

	"github.com/fxbake/fxbake/internal/export/dump"
	"github.com/fxbake/fxbake/internal/job"
)

// A command is one of fxbake's.
type command struct {
	name, arguments, usage string
	description            string
	job                    job.Command // whose settings are its flags; 0 for none
	least, most            int         // arguments; most is -1 for any number
	patterns               bool        // its arguments may be patterns
	run                    func(*invocation) error
}

// commands lists the commands in the order of the help.
func commands() []command {
	return []command{{
		name: "render", job: job.Render, run: bake, arguments: "EFFECT... [-o PATH]...", least: 1, most: -1, patterns: true,
		usage: "make pictures and animations of effects",
		description: "-o chooses by name: x.gif, .apng, .webp, .mp4 or .webm; x/%04d.png or x/ for a sequence;\n" +
			"x.png or .exr for one still; - for raw RGBA frames on standard output.\n{name}, {variant}, {seed} and {pass} are filled in.",
	}, {
		name: "sheet", job: job.Sheet, run: bake, arguments: "EFFECT... [-o PATH.png] [--format F,...]", least: 1, most: -1, patterns: true,
		usage: "make sprite sheets, with the metadata that game engines load",
		description: "Frames are trimmed and packed into an atlas, unless --grid asks for a flipbook. --size is one frame.\n" +
			"Effects, variants and seeds share a sheet, unless {name}, {variant} or {seed} in the path parts them.",
	}, {
		name: "preview", job: job.Preview, run: servePreview, arguments: "[EFFECT|FOLDER]... [--term]", most: -1, patterns: true,
		usage: "show effects as you edit them, in a browser or in the terminal",
		description: "Serves a page on this machine and prints its address. With no argument it shows the presets,\n" +
			"and with a folder, every effect in it. It never writes to your files.",
	}, {
		name: "edit", job: job.Edit, run: servePage, arguments: "EFFECT", least: 1, most: 1,
		usage: "change an effect by hand and eye, in a browser",
		description: "Serves the preview's page with an inspector, and prints its address. Saving changes only the lines that changed.\n" +
			"A preset or another tool's file is saved as a new file that extends it.",
	}, {
		name: "encode", job: job.Encode, run: bake, arguments: "FOLDER [-o PATH]...", least: 1, most: 1,
		usage: "make an animation of a folder of PNG frames",
		description: "-o chooses by name: .gif, .apng, .webp, .mp4 or .webm. {name} is the folder's.\n" +
			"Frames are in the order of their names, with 2 before 10.",
	}, {
		name: "build", job: job.Build, run: build, arguments: "[PROJECT]", most: 1,
		usage: "make what is out of date among the assets that fxbake.yaml lists",
		description: "PROJECT is a project file, or a folder that holds fxbake.yaml; by default, this one. For example:\n\n" +
			"assets:\n  - {effect: fx/*.yaml, output: \"game/{name}.png\", size: 128, format: godot}",
	}, {
		name: "diff", job: job.Diff, run: diff, arguments: diffArguments, most: -1,
		usage: "compare effects, pictures, animations or folders, and write a report",
		description: "The comparison is exact unless --threshold or --max-pixels relaxes it.\n" +
			"It exits 0 if all is equal, 1 if anything differs, and 2 if there is an error.",
	}, {
		name: "test", job: job.Test, run: test, arguments: "[PATH...] [--update]", most: -1, patterns: true,
		usage: "compare effects with their approved baselines, and write a report",
		description: "It tests what fxbake.yaml lists, or else every effect under the working folder. PATH narrows that.\n" +
			"It exits 0 if all is as approved, 1 if anything differs or lacks its counterpart, and 2 if there is an error.",
	}, {
		name: "check", job: job.Check, run: check, arguments: "EFFECT...", least: 1, most: -1, patterns: true,
		usage:       "validate effects, and warn of clipping, empty frames, loop seams and unsupported features",
		description: "It exits 1 if there are warnings, and 2 if an effect has an error.",
	}, {
		name: "list", job: job.List, run: list, usage: "name the presets",
	}, {
		name: "new", job: job.New, run: newEffect, arguments: "NAME [--from EFFECT]", least: 1, most: 1,
		usage: "write an effect file to edit, never over an existing one",
	}, {
		name: "info", job: job.Info, run: info, arguments: "EFFECT", least: 1, most: 1, patterns: true,
		usage: "show an effect's length, framing, particle counts and a hash of its pixels",
	}, {
		name: "dump", job: job.Dump, arguments: "EFFECT --at T,... [--seeds A..B]", least: 1, most: 1,
		run:         func(call *invocation) error { return call.Dump(call.ctx) },
		usage:       "list the live particles as CSV",
		description: "The columns are " + strings.Join(dump.Columns, ",") + ".",
	}, {
		name: "schema", run: schema, usage: "print the JSON Schema of effect files, for editors",
	}, {
		name: "completion", run: writeCompletion, arguments: "SHELL", least: 1, most: 1,
		usage: "print a script that completes commands, flags and presets, for bash, zsh or fish",
		description: "bash, in ~/.bashrc:                    eval \"$(fxbake completion bash)\"\n" +
			"zsh, in ~/.zshrc after compinit:       eval \"$(fxbake completion zsh)\"\n" +
			"fish, in ~/.config/fish/config.fish:   fxbake completion fish | source",
	}}
}
