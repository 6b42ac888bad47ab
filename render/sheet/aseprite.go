package sheet

import (
	"fmt"
	"math"
	"strconv"
)

// asepriteFormat is the JSON that Aseprite exports. KAPLAY needs its frames as a list, and Phaser needs them named
// by their numbers. They are never trimmed, as KAPLAY and Excalibur would not put them back in place.
var asepriteFormat = &format{
	name:      "aseprite",
	documents: []document{{".aseprite.json", false, writeAseprite}},
	check: func(a *atlas) error {
		if len(a.pages) > 1 {
			return fmt.Errorf("the aseprite format describes one image, and the frames need %d pages: "+
				"raise --max-page, or lower --size or --frames", len(a.pages))
		}
		return nil
	},
}

type asepriteTag struct {
	Name      string `json:"name"`
	From      int    `json:"from"`
	To        int    `json:"to"` // included
	Direction string `json:"direction"`
	Repeat    string `json:"repeat,omitempty"`
}

// A slice is the only place for a pivot.
type asepriteSlice struct {
	Name  string         `json:"name"`
	Color string         `json:"color"`
	Keys  [1]asepriteKey `json:"keys"`
}

type asepriteKey struct {
	Frame  int       `json:"frame"`
	Bounds rectJSON  `json:"bounds"`
	Pivot  pointJSON `json:"pivot"`
}

func writeAseprite(a *atlas, _ int) ([]byte, error) {
	var file struct {
		Frames []frameJSON `json:"frames"`
		Meta   struct {
			imageJSON
			Tags   []asepriteTag   `json:"frameTags"`
			Layers []struct{}      `json:"layers"`
			Slices []asepriteSlice `json:"slices"`
		} `json:"meta"`
	}
	meta := &file.Meta
	meta.imageJSON, meta.Layers = a.imageJSON(0), []struct{}{}
	for r := range a.regions() {
		number, animation := len(file.Frames), r.animation
		if r.index == 0 {
			tag := asepriteTag{Name: animation.Name, From: number, To: number + animation.Frames - 1, Direction: "forward"}
			if !animation.Loop {
				tag.Repeat = "1"
			}
			key := asepriteKey{number, rectJSON{sizeJSON: sizeOf(r.cell())}, pointJSON{float64(animation.Origin[0]), float64(animation.Origin[1])}}
			meta.Tags, meta.Slices = append(meta.Tags, tag), append(meta.Slices, asepriteSlice{animation.Name, "#0000ffff", [1]asepriteKey{key}})
		}
		// Rounding when each frame starts, not how long it lasts, keeps the total right.
		start := func(index int) int64 { return int64(math.Round(float64(1000*index) / animation.FPS)) }
		f := r.json()
		f.Filename, f.Anchor, f.Duration = strconv.Itoa(number), nil, max(start(r.index+1)-start(r.index), 1)
		file.Frames = append(file.Frames, f)
	}
	return marshal(file)
}
