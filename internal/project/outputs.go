package project

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/job"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
)

var (
	placeholder = lazyregexp.New(`\{[^{}/]*\}`)
	// A drive is refused on every system, so that a project means the same on each.
	drive       = lazyregexp.New(`^[a-zA-Z]:`)
	frameNumber = lazyregexp.New(`%\d*d`)
)

// output returns a clean path, with the variant filled in. If the entry varies, that completes the variant's name later.
func (r *reader) output(n *kf.Node, variant string, varies bool) string {
	written := strings.ReplaceAll(n.Text, `\`, "/")
	known := []string{"{name}", "{seed}", "{variant}", "{pass}"}
	for _, word := range placeholder().FindAllString(written, -1) {
		if !slices.Contains(known, word) {
			r.Errorf(n, "output: %s stands for nothing%s", problem.Quote(word), problem.Suggest(word, known))
		} else if word == "{variant}" && variant == "" && !varies {
			r.Errorf(n, "output: {variant} needs variants")
		}
	}
	if !varies {
		written = strings.ReplaceAll(written, "{variant}", variant)
	}
	clean := path.Clean(written)
	switch {
	case clean == "-":
		r.Errorf(n, "output: a project writes files, not standard output")
	case !fs.ValidPath(clean) || drive().MatchString(clean):
		r.Errorf(n, "output: %s is outside the project's folder", n.Describe())
	case strings.HasSuffix(written, "/"):
		clean += "/"
	}
	return clean
}

// impliedCommand takes a single PNG or EXR for a sheet, unless a flag says that it is a still.
func impliedCommand(e *Entry) job.Command {
	still := slices.ContainsFunc(e.Flags, func(f Flag) bool { return f.Name == "at" || f.Name == "contact" })
	if still || len(e.Outputs) > 1 {
		return job.Render
	}
	for _, name := range e.Outputs {
		extension := strings.ToLower(path.Ext(name))
		if (extension != ".png" && extension != ".exr") || frameNumber().MatchString(path.Base(name)) {
			return job.Render
		}
	}
	return job.Sheet
}
