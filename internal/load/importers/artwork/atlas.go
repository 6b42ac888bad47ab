package artwork

import (
	"encoding/json"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/load/importers"
)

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
		frames[i] = sheetFrame{
			name: e.Filename, image: sheet.Meta.Image, density: density,
			at: point(e.Frame.X, e.Frame.Y), size: point(e.Frame.W, e.Frame.H),
		}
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
