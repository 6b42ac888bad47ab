package sheet

import (
	"bytes"
	"encoding/json"
	"image"
	"path/filepath"
)

// jsonFormat is TexturePacker's hash, which PixiJS and Phaser read. It has a file for each page.
var jsonFormat = &format{name: "json", documents: []document{{".json", true, writeHash}}, opening: "{\n  \"frames\":{\n"}

type rectJSON struct {
	X int `json:"x"`
	Y int `json:"y"`
	sizeJSON
}

type sizeJSON struct {
	W int `json:"w"`
	H int `json:"h"`
}

type pointJSON struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

func sizeOf(p image.Point) sizeJSON { return sizeJSON{p.X, p.Y} }

// frameJSON is a frame in all the formats that descend from TexturePacker's.
type frameJSON struct {
	Filename         string     `json:"filename,omitempty"`
	Frame            rectJSON   `json:"frame"`
	Rotated          bool       `json:"rotated"`
	Trimmed          bool       `json:"trimmed"`
	SpriteSourceSize rectJSON   `json:"spriteSourceSize"`
	SourceSize       sizeJSON   `json:"sourceSize"`
	Anchor           *pointJSON `json:"anchor,omitempty"`
	Duration         int64      `json:"duration,omitempty"` // milliseconds
}

func (r region) json() frameJSON {
	return frameJSON{
		Frame:            rectJSON{r.At.X, r.At.Y, sizeOf(r.size)},
		Trimmed:          r.size != r.cell(),
		SpriteSourceSize: rectJSON{r.offset.X, r.offset.Y, sizeOf(r.size)},
		SourceSize:       sizeOf(r.cell()),
		Anchor:           &pointJSON{r.animation.Pivot[0], r.animation.Pivot[1]},
	}
}

// imageJSON describes a page.
type imageJSON struct {
	App    string   `json:"app"`
	Image  string   `json:"image"`
	Format string   `json:"format"`
	Size   sizeJSON `json:"size"`
	Scale  string   `json:"scale"`
}

func (a *atlas) imageJSON(page int) imageJSON {
	return imageJSON{"fxbake", a.imageName(page), "RGBA8888", sizeOf(a.pages[page].size), decimal(a.Scale)}
}

type playbackJSON struct {
	FPS  float64 `json:"fps"`
	Loop bool    `json:"loop"`
}

func writeHash(a *atlas, page int) ([]byte, error) {
	var file struct {
		Frames     object[frameJSON] `json:"frames"`
		Animations object[[]string]  `json:"animations,omitempty"`
		Meta       struct {
			imageJSON
			OtherPages []string `json:"related_multi_packs,omitempty"`
			// The rest are ours, for the game to read: the format has no place for them.
			Blend        Blend                `json:"blend"`
			Playback     object[playbackJSON] `json:"playback,omitempty"`
			Passes       object[string]       `json:"passes,omitempty"`
			MotionScale  float64              `json:"motion_scale,omitempty"`
			DistortScale float64              `json:"distort_scale,omitempty"`
		} `json:"meta"`
	}
	file.Meta.imageJSON, file.Meta.Blend = a.imageJSON(page), a.Blend
	file.Meta.MotionScale, file.Meta.DistortScale = a.MotionScale, a.DistortScale
	for _, names := range a.passNames {
		file.Meta.Passes.add(names.pass.String(), a.passImage(names.pass, page))
	}
	for r := range a.regionsOn(page) {
		file.Frames.add(r.name(), r.json())
	}
	if page > 0 {
		return marshal(file) // PixiJS can hang on pages that name each other
	}
	for other := 1; other < len(a.pages); other++ {
		file.Meta.OtherPages = append(file.Meta.OtherPages, filepath.Base(a.names.path(other, ".json")))
	}
	for _, animation := range a.Animations {
		names := make([]string, animation.Frames)
		for i := range names {
			names[i] = animation.frameName(i)
		}
		file.Animations.add(animation.Name, names)
		file.Meta.Playback.add(animation.Name, playbackJSON{animation.FPS, animation.Loop})
	}
	return marshal(file)
}

// An object is a JSON object that keeps its order, which some loaders take for that of the frames.
type object[V any] []member[V]

type member[V any] struct {
	key   string
	value V
}

func (o *object[V]) add(key string, value V) { *o = append(*o, member[V]{key, value}) }

// MarshalJSON implements json.Marshaler.
func (o object[V]) MarshalJSON() ([]byte, error) {
	text := []byte{'{'}
	for i, m := range o {
		key, err := json.Marshal(m.key)
		if err != nil {
			return nil, err
		}
		value, err := json.Marshal(m.value)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			text = append(text, ',')
		}
		text = append(append(append(text, key...), ':'), value...)
	}
	return append(text, '}'), nil
}

// marshal writes JSON with a line for each frame: short enough to ship, and a change shows in a diff.
func marshal[V any](file V) ([]byte, error) {
	compact, err := json.Marshal(file)
	if err != nil {
		return nil, err
	}
	var (
		text            bytes.Buffer
		depth           int
		quoted, escaped bool
	)
	for i, c := range compact {
		if !quoted && (c == '}' || c == ']') {
			depth--
		}
		text.WriteByte(c)
		switch {
		case escaped:
			escaped = false
		case c == '"':
			quoted = !quoted
		case quoted:
			escaped = c == '\\'
		case c == '{' || c == '[' || c == ',':
			if c != ',' {
				depth++
			}
			if depth <= 2 || bytes.HasPrefix(compact[i+1:], []byte(`{"filename"`)) {
				text.WriteByte('\n')
				text.Write(bytes.Repeat([]byte("  "), depth))
			}
		}
	}
	return append(text.Bytes(), '\n'), nil
}
