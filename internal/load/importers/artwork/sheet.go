package artwork

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"path"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/files/textfile"
	"github.com/fxbake/fxbake/internal/load/input"
)

// A sheetFrame is a named part of a sprite sheet.
type sheetFrame struct {
	name, sheet, image string
	at, size           image.Point // the size is that of the frame when it is upright
	turn               turn
	// offset and whole undo trimming. whole is zero where there is none.
	offset, whole image.Point
	density       float64
}

// A turn is how a frame was rotated for packing.
type turn uint8

const (
	upright turn = iota
	clockwise
	counterClockwise
)

// frame looks for a reference in the sheets beside the effect, and in the folders beside it.
func (f *Finder) frame(reference string) (sheetFrame, bool) {
	if f.frames == nil {
		f.frames = map[string]sheetFrame{}
		folder := path.Dir(f.Path)
		f.index(folder)
		for _, name := range f.Files.List(folder) {
			if path.Ext(name) == "" {
				f.index(path.Join(folder, name))
			}
		}
		f.index(path.Join(folder, "../images"))
	}
	frame, ok := f.frames[reference]
	if !ok {
		frame, ok = f.frames["/"+stem(reference)]
	}
	return frame, ok
}

// index records the frames in a folder's sheets, by name and by "/" and the stem. The first of a name wins.
func (f *Finder) index(folder string) {
	// The effect does not depend on the files that are only looked at.
	unrecorded := input.Files{FS: f.Files.FS, Builtin: f.Files.Builtin}
	readers := map[string]func(string) []sheetFrame{".json": jsonFrames, ".atlas": atlasFrames, ".pack": atlasFrames}
	for _, name := range f.Files.List(folder) {
		read, sheet := readers[strings.ToLower(path.Ext(name))], path.Join(folder, name)
		if read == nil {
			continue
		}
		unrecorded.Paths = nil
		data, err := unrecorded.Read(sheet, 4*limit.EffectBytes)
		if err != nil {
			continue
		}
		for _, frame := range read(textfile.Decode(data)) {
			frame.sheet = sheet
			for _, key := range []string{frame.name, "/" + stem(frame.name)} {
				if _, taken := f.frames[key]; !taken {
					f.frames[key] = frame
				}
			}
		}
	}
}

// cut returns a frame upright, and with what was trimmed from it put back.
func (f *Finder) cut(frame sheetFrame) (Picture, error) {
	if !slices.Contains(f.Files.Paths, frame.sheet) {
		f.Files.Paths = append(f.Files.Paths, frame.sheet)
	}
	folder, written := path.Dir(frame.sheet), slashed(frame.image)
	name, ok := f.Locate(path.Join(folder, written), path.Join(folder, path.Base(written)))
	if !ok {
		return Picture{}, fmt.Errorf("%s: %w", frame.sheet, NotFound{frame.image})
	}
	sheet, err := f.Open(name)
	if err != nil {
		return Picture{}, err
	}
	whole := cmp.Or(frame.whole, frame.size)
	if err := cmp.Or(f.Spend(frame.size), f.Spend(whole)); err != nil {
		return Picture{}, fmt.Errorf("%s: frame %q: %w", frame.sheet, frame.name, err)
	}
	cut := image.NewNRGBA(image.Rectangle{Max: whole})
	for y := range frame.size.Y {
		for x := range frame.size.X {
			from := frame.source(x, y)
			if !from.In(sheet.Bounds()) {
				return Picture{}, fmt.Errorf("%s: frame %q lies outside %s", frame.sheet, frame.name, name)
			}
			cut.Set(x+frame.offset.X, y+frame.offset.Y, color.NRGBAModel.Convert(sheet.At(from.X, from.Y)))
		}
	}
	return Picture{cut, cmp.Or(densityOf(frame.sheet), frame.density)}, nil
}

// source returns where a pixel of the upright frame lies in its sheet.
func (f *sheetFrame) source(x, y int) image.Point {
	turned := [...]image.Point{upright: {x, y}, clockwise: {f.size.Y - 1 - y, x}, counterClockwise: {y, f.size.X - 1 - x}}
	return turned[f.turn].Add(f.at)
}
