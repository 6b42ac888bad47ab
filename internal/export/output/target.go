// Package output writes shots to the paths that -o names.
package output

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/naming"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// A Kind is what a target receives.
type Kind uint8

// The kinds of target.
const (
	Animation Kind = iota
	Sequence
	Still
	Raw // RGBA bytes on standard output
)

// A Target is one -o.
type Target struct {
	Kind   Kind
	format *animationFormat
	// The path; for a sequence, its parts before and after the number, which has at least some digits.
	path, suffix string
	digits       int
	pass         render.Pass
}

var (
	// As in ffmpeg, %4d pads with zeros too.
	frameNumber = lazyregexp.New(`%(0\d{1,2}|\d)?d`)
	// otherNumber is how printf and other programs ask for one, which must not give a single file of that name.
	otherNumber = lazyregexp.New(`(?i)%[-+#.\d]*[diusxf](\b|_)|(##+|@@+|\$F\d*|[{<]frame[^/]*[}>])[^/\\]*\.(png|exr)$`)
)

// ParseTarget chooses what to write by a path's name.
func ParseTarget(path string) (Target, error) {
	if path == "-" {
		return Target{Kind: Raw, path: path}, nil
	}
	extension := strings.ToLower(filepath.Ext(path))
	isStill := extension == ".png" || extension == ".exr"
	folder, name := filepath.Split(path)
	numbers := frameNumber().FindAllStringSubmatchIndex(name, -1)
	switch {
	case len(numbers) == 0 && otherNumber().MatchString(path):
		return Target{}, fmt.Errorf("cannot write %s: to number frames, put %%d or %%04d in the file's name", path)
	case name == "" && folder != "":
		return Target{Kind: Sequence, path: path, suffix: ".png", digits: 4}, nil
	case len(numbers) > 1 || (len(numbers) == 1 && !isStill):
		return Target{}, fmt.Errorf("cannot write %s: a sequence has one %%d in its name, and ends in .png or .exr", path)
	case len(numbers) == 1:
		at := numbers[0]
		digits, _ := strconv.Atoi(name[at[0]+1 : at[1]-1])
		return Target{Kind: Sequence, path: folder + name[:at[0]], suffix: name[at[1]:], digits: digits}, nil
	case isStill:
		return Target{Kind: Still, path: path}, nil
	}
	known := []string{".png", ".exr"}
	for i := range animationFormats {
		if animationFormats[i].extension == extension {
			return Target{Kind: Animation, format: &animationFormats[i], path: path}, nil
		}
		known = append(known, animationFormats[i].extension)
	}
	return Target{}, fmt.Errorf("cannot write %s: unknown extension %s; use %s, a folder that ends in /, or - for raw frames",
		path, problem.Quote(extension), strings.Join(known, ", "))
}

// For returns the target with {name}, {variant}, {seed} and {pass} filled in: one for colour, and then one for each further pass.
func (t Target) For(e *bake.Effect, seed uint64) []Target {
	targets := []Target{t.of(render.PassColor)}
	for _, pass := range e.Settings.FurtherPasses() {
		targets = append(targets, t.of(pass))
	}
	for i := range targets {
		targets[i] = targets[i].named(e.Name, e.Settings.Variant, seed)
	}
	return targets
}

func (t Target) of(pass render.Pass) Target {
	const number = "\x00" // which no path has
	t.pass = pass
	if t.Kind == Sequence {
		t.path, t.suffix, _ = strings.Cut(naming.WithPass(t.path+number+t.suffix, pass.String()), number)
	} else {
		t.path = naming.WithPass(t.path, pass.String())
	}
	return t
}

func (t Target) named(name, variant string, seed uint64) Target {
	t.path, t.suffix = naming.Fill(t.path, name, variant, seed), naming.Fill(t.suffix, name, variant, seed)
	return t
}

// String returns the path, with a sequence's number as a pattern.
func (t Target) String() string {
	switch {
	case t.Kind != Sequence:
		return t.path
	case t.digits == 0:
		return t.path + "%d" + t.suffix
	}
	return fmt.Sprintf("%s%%0%dd%s", t.path, t.digits, t.suffix)
}

func (t Target) frame(index int) string {
	return fmt.Sprintf("%s%0*d%s", t.path, t.digits, index, t.suffix)
}

// Paths returns the files that the target writes for a number of frames.
func (t Target) Paths(frames int) []string {
	switch t.Kind {
	case Raw:
		return nil
	case Sequence:
		paths := make([]string, frames)
		for i := range paths {
			paths[i] = t.frame(i)
		}
		return paths
	case Animation, Still:
	}
	return []string{t.path}
}
