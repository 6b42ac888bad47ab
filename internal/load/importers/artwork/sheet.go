package artwork

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/files/textfile"
	"github.com/fxbake/fxbake/internal/load/importers"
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
	name, ok := f.Locate(path.Join(path.Dir(frame.sheet), slashed(frame.image)), path.Join(path.Dir(frame.sheet), path.Base(slashed(frame.image))))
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
			from := [...]image.Point{upright: {x, y}, clockwise: {frame.size.Y - 1 - y, x}, counterClockwise: {y, frame.size.X - 1 - x}}[frame.turn].Add(frame.at)
			if !from.In(sheet.Bounds()) {
				return Picture{}, fmt.Errorf("%s: frame %q lies outside %s", frame.sheet, frame.name, name)
			}
			cut.Set(x+frame.offset.X, y+frame.offset.Y, color.NRGBAModel.Convert(sheet.At(from.X, from.Y)))
		}
	}
	return Picture{cut, cmp.Or(densityOf(frame.sheet), frame.density)}, nil
}

// jsonFrames reads TexturePacker's JSON, with frames in a map or in a list.
func jsonFrames(text string) []sheetFrame {
	type box struct{ X, Y, W, H int32 }
	type entry struct {
		Filename                            string
		Frame, SpriteSourceSize, SourceSize box
		Rotated, Trimmed                    bool
	}
	var sheet struct {
		Frames json.RawMessage
		Meta   struct {
			Image string
			Scale json.RawMessage // a number, often in quotes
		}
	}
	if !strings.Contains(text, `"frames"`) || json.Unmarshal([]byte(text), &sheet) != nil {
		return nil
	}
	var entries []entry
	var named map[string]entry
	if json.Unmarshal(sheet.Frames, &named) != nil && json.Unmarshal(sheet.Frames, &entries) != nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		e := named[name]
		e.Filename = name
		entries = append(entries, e)
	}
	density, _ := importers.Number(strings.Trim(string(sheet.Meta.Scale), `"`))
	frames := make([]sheetFrame, len(entries))
	point := func(x, y int32) image.Point { return image.Pt(int(x), int(y)) }
	for i, e := range entries {
		frames[i] = sheetFrame{name: e.Filename, image: sheet.Meta.Image, at: point(e.Frame.X, e.Frame.Y), size: point(e.Frame.W, e.Frame.H), density: density}
		if e.Rotated {
			frames[i].turn = clockwise
		}
		if e.Trimmed {
			frames[i].offset, frames[i].whole = point(e.SpriteSourceSize.X, e.SpriteSourceSize.Y), point(e.SourceSize.W, e.SourceSize.H)
		}
	}
	return frames
}

// atlasFrames reads a libGDX texture atlas, in its old or its new layout.
func atlasFrames(text string) []sheetFrame {
	var frames []sheetFrame
	page, inRegion := "", false
	for line := range strings.Lines(text) {
		key, value, isField := strings.Cut(strings.TrimSpace(line), ":")
		switch {
		case key == "":
			page, inRegion = "", false
		case !isField && page == "":
			page = key
		case !isField:
			frames, inRegion = append(frames, sheetFrame{name: key, image: page}), true
		case inRegion:
			frames[len(frames)-1].setAtlasField(key, strings.TrimSpace(value))
		}
	}
	for i := range frames {
		if f := &frames[i]; f.whole != (image.Point{}) {
			f.offset.Y = f.whole.Y - f.size.Y - f.offset.Y // an atlas measures from the bottom
		}
	}
	return frames
}

func (f *sheetFrame) setAtlasField(key, value string) {
	var n [4]int
	for i, word := range strings.SplitN(value, ",", len(n)) {
		parsed, _ := strconv.ParseInt(strings.TrimSpace(word), 10, 24)
		n[i] = int(parsed)
	}
	first, second := image.Pt(n[0], n[1]), image.Pt(n[2], n[3])
	switch key {
	case "xy":
		f.at = first
	case "size":
		f.size = first
	case "bounds":
		f.at, f.size = first, second
	case "offset":
		f.offset = first
	case "orig":
		f.whole = first
	case "offsets":
		f.offset, f.whole = first, second
	case "rotate":
		if value == "true" || value == "90" {
			f.turn = counterClockwise
		}
	case "index":
		if n[0] >= 0 { // the packer took this from the end of the file's name
			f.name += "_" + value
		}
	}
}
