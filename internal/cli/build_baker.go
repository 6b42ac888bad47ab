package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/export/output"
	"github.com/fxbake/fxbake/internal/project"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/sheet"
)

// programDigest changes with anything built in that could change a result.
var programDigest = sync.OnceValue(func() string {
	texts := []string{version(), strconv.Itoa(render.Revision)}
	for _, name := range presets.Names() {
		texts = append(texts, name, string(presets.Text(name)))
	}
	return project.Digest(texts...)
})

// An entryBaker runs an entry of a project as its command, in this process.
type entryBaker struct {
	entry     project.Entry
	recipe    string
	settings  bake.Settings
	layout    *sheet.Options // nil unless the entry is a sheet
	resources render.Resources
	strict    bool
	allowed   []string

	// What Foresee, Bake and Judge found.
	targets  []output.Target
	notes    []string
	warnings []problem.Warning // that are not allowed
}

func newEntryBaker(e project.Entry, build *options) (*entryBaker, error) {
	c, words, err := entryCommand(e)
	if err != nil {
		return nil, err
	}
	if e.Command == project.Sheet && len(e.Outputs) > 1 {
		return nil, errors.New("a sheet has one output; its metadata goes beside it")
	}
	// The order of different flags means nothing, and that of one flag's repeats does.
	name := func(word string) string { return word[:strings.IndexByte(word, '=')] }
	slices.SortStableFunc(words, func(a, b string) int { return strings.Compare(name(a), name(b)) })
	return &entryBaker{
		entry: e, settings: c.options.Settings, layout: c.layout,
		recipe: project.Digest(programDigest(), e.Command, project.Digest(e.Effects...), project.Digest(e.Outputs...), project.Digest(words...)),
		strict: build.strict || c.options.strict, allowed: slices.Concat(build.allowed, c.options.allowed),
	}, nil
}

func (b *entryBaker) Recipe() string { return b.recipe }

func (b *entryBaker) Foresee(files fs.FS) (paths []string, err error) {
	settings := b.settings
	settings.FS = files
	var mistakes []error
	for _, name := range b.entry.Effects {
		e, err := bake.Load(name, settings)
		if err != nil {
			mistakes = append(mistakes, err)
			continue
		}
		for _, pattern := range b.entry.Outputs {
			target, err := output.ParseTarget(pattern)
			if err != nil {
				return nil, err
			}
			for _, seed := range e.Seeds {
				if b.layout != nil {
					paths = append(paths, b.layout.SheetPath(pattern, e.Name, seed, particles.SegmentLoop))
					continue
				}
				b.targets = append(b.targets, target.For(e.Name, seed))
				paths = append(paths, target.For(e.Name, seed).Paths(1)...)
			}
		}
	}
	return slices.Compact(paths), errors.Join(mistakes...)
}

func (b *entryBaker) Bake(ctx context.Context, files fs.FS, under string) ([]problem.Warning, error) {
	c, _, err := entryCommand(b.entry)
	if err != nil {
		return nil, err
	}
	outputFlag, _ := c.flagNamed("output")
	for _, path := range b.entry.Outputs {
		err = errors.Join(err, outputFlag.set(under+path))
	}
	c.options.FS, c.options.Resources = files, b.resources
	c.options.strict, c.options.allowed = false, nil // Judge sees to these
	call := newInvocation(ctx, b.entry.Effects, streams{stdout: io.Discard, stderr: io.Discard}, c.options)
	if err == nil {
		err = c.run(call)
	}
	// Users know a file by where it will be.
	known := strings.NewReplacer(under, "", filepath.FromSlash(under), "").Replace
	if err != nil {
		return nil, reworded{known(err.Error()), err}
	}
	for _, note := range call.notes {
		b.notes = append(b.notes, known(note))
	}
	var warnings []problem.Warning
	for _, w := range call.warnings {
		warnings = append(warnings, problem.Warning{Name: w.Name, Message: known(w.Message)})
	}
	return warnings, nil
}

// reworded is an error with another text.
type reworded struct {
	text  string
	cause error
}

func (e reworded) Error() string { return e.text }
func (e reworded) Unwrap() error { return e.cause }

func (b *entryBaker) Judge(warnings []problem.Warning) error {
	var refusals []error
	b.warnings = nil
	for _, w := range warnings {
		switch {
		case slices.Contains(b.allowed, w.Name):
		case b.strict || w.Name == problem.MissingTexture: // a game must not ship a stand-in
			refusals = append(refusals, fmt.Errorf("%s; \"allow: %s\" lets this pass", w.Message, w.Name))
		default:
			b.warnings = append(b.warnings, w)
		}
	}
	return errors.Join(refusals...)
}

func (b *entryBaker) Obsolete(outputs []string) (frames []string) {
	written := slices.Sorted(slices.Values(outputs))
	for _, target := range b.targets {
		frames = append(frames, target.Obsolete(written)...)
	}
	return frames
}
