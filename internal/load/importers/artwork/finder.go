// Package artwork finds the textures of other tools' effects, where those tools would.
package artwork

import (
	"errors"
	"fmt"
	"image"
	"path"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/load/importers"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/render"
)

const glowSide = 32 // pixels, for engines in which a texture's size is the particle's

// A Picture is an image, or nil where none could be had.
type Picture struct {
	image.Image
	// Density is the pixels in one unit of the effect; 0 means 1.
	Density float64
}

// A Finder finds the pictures of one effect file.
type Finder struct {
	importers.Request
	supplied []Picture
	// byName says that each supplied picture replaces only the one of its name.
	byName bool

	pictures map[string]Picture // by path
	found    map[string]Picture // by reference
	frames   map[string]sheetFrame
	textures map[textureKey]*render.Texture
}

// New loads the pictures that the user supplies. references are the names that the file uses.
func New(request importers.Request, references []string) (*Finder, error) {
	f := &Finder{
		Request: request, byName: true,
		pictures: map[string]Picture{}, found: map[string]Picture{}, textures: map[textureKey]*render.Texture{},
	}
	for _, name := range request.Textures {
		picture, err := f.Open(input.Beside("", name))
		if err != nil {
			return nil, fmt.Errorf("--texture: %w", err)
		}
		f.supplied = append(f.supplied, picture)
		f.byName = f.byName && slices.ContainsFunc(references, func(r string) bool { return stem(r) == stem(name) })
	}
	return f, nil
}

func slashed(reference string) string { return strings.ReplaceAll(reference, `\`, "/") }

// stem is a name without its folder, extension or letter case.
func stem(reference string) string {
	base := path.Base(slashed(reference))
	return strings.ToLower(strings.TrimSuffix(base, path.Ext(base)))
}

// ReplacesAll reports that the user's pictures take the place of all that the file names.
func (f *Finder) ReplacesAll() bool { return !f.byName }

// Supplied returns the user's pictures that stand in for a reference, if any do.
func (f *Finder) Supplied(reference string) []Picture {
	if !f.byName {
		return f.supplied
	}
	if i := slices.IndexFunc(f.Textures, func(name string) bool { return stem(name) == stem(reference) }); i >= 0 {
		return f.supplied[i : i+1]
	}
	return nil
}

// All returns the pictures for a list of references: at least one, with a warning for each that is missing.
func (f *Finder) All(references []string) []Picture {
	if !f.byName {
		return f.supplied
	}
	if len(references) == 0 {
		return []Picture{f.Missing(errors.New("the file names no texture"))}
	}
	pictures := make([]Picture, len(references))
	for i, reference := range references {
		picture, known := f.found[reference]
		if !known {
			var err error
			if picture, err = f.Find(reference); err != nil {
				picture = f.Missing(err)
			}
			f.found[reference] = picture
		}
		pictures[i] = picture
	}
	return pictures
}

// Missing warns that a texture cannot be had, and returns its stand-in.
func (f *Finder) Missing(cause error) Picture {
	const mostWarnings = 100
	if len(f.Files.Warnings) < mostWarnings {
		f.Files.Warn(problem.MissingTexture, f.Path, "%v; a plain glow is drawn instead, unless --texture supplies one", cause)
	}
	return Picture{}
}

// A NotFound is the error for a reference that leads to no file.
type NotFound struct{ Reference string }

func (e NotFound) Error() string { return "cannot find the texture " + problem.Quote(e.Reference) }

// Find returns the picture that a reference names: the user's, a file near the effect, or a frame of a sheet.
func (f *Finder) Find(reference string) (Picture, error) {
	if supplied := f.Supplied(reference); len(supplied) > 0 {
		return supplied[0], nil
	}
	if name, ok := f.Locate(f.candidates(reference)...); ok {
		return f.Open(name)
	}
	if frame, ok := f.frame(reference); ok {
		return f.cut(frame)
	}
	return Picture{}, NotFound{reference}
}

// candidates lists where a reference may lead. An absolute one is from another machine, so only its base name counts.
func (f *Finder) candidates(reference string) []string {
	reference, _, _ = strings.Cut(slashed(reference), "?")
	folder, base := path.Dir(f.Path), path.Base(reference)
	var names []string
	if !path.IsAbs(reference) && !strings.Contains(reference, ":") {
		names = append(names, path.Join(folder, reference))
	}
	names = append(names, path.Join(folder, base))
	if path.Ext(base) == "" {
		names = append(names, path.Join(folder, base+".png"))
	}
	// A page's or a game's own folder, which such paths start from, is often above the effect's.
	if inner := path.Clean("/" + reference); strings.Count(inner, "/") > 1 && !strings.Contains(reference, ":") {
		for _, up := range []string{".", "..", "../.."} {
			names = append(names, path.Join(folder, up, inner))
		}
	}
	return append(names, path.Join(folder, "images", base), path.Join(folder, "../images", base))
}

// Beside returns the path of a reference's base name in the effect's folder.
func (f *Finder) Beside(reference string) string {
	return path.Join(path.Dir(f.Path), path.Base(slashed(reference)))
}

// Locate returns the first of some paths that is there, in any letter case.
func (f *Finder) Locate(names ...string) (string, bool) {
	for _, name := range names {
		if spelled, ok := f.Files.Find(f.Files.Mend(name)); ok {
			return spelled, true
		}
	}
	return "", false
}

// Open reads an image file, once.
func (f *Finder) Open(name string) (Picture, error) {
	if known, ok := f.pictures[name]; ok {
		return known, nil
	}
	decoded, err := f.Files.Image(name)
	if err != nil {
		return Picture{}, err
	}
	f.pictures[name] = Picture{decoded, densityOf(name)}
	return f.pictures[name], nil
}

// Spend counts a picture that is about to be made against the limits.
func (f *Finder) Spend(size image.Point) error {
	if side := max(size.X, size.Y); side > limit.TextureSide {
		return limit.Exceeded("pixels on a texture's side", float64(side), limit.TextureSide)
	}
	if min(size.X, size.Y) <= 0 {
		return errors.New("a texture has no pixels")
	}
	return f.Files.Spend(size)
}
