package sheet_test

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"image"
	"maps"
	"math"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// These read each format as its engine does, and share no code with the writers.

// A sheetFrame is all that metadata says of one frame.
type sheetFrame struct {
	page         string // a path
	rect         image.Rectangle
	offset, cell image.Point
}

// A sheetClip is an animation. What its format cannot hold is nil or 0.
type sheetClip struct {
	frames []sheetFrame
	origin *[2]float64
	fps    float64
	loop   *bool
}

type sheetClips map[string]*sheetClip

func (c sheetClips) named(name string) *sheetClip {
	if c[name] == nil {
		c[name] = new(sheetClip)
	}
	return c[name]
}

// sheetReaders take the path of the first image, less its extension.
var sheetReaders = map[string]func(t *testing.T, stem string) sheetClips{
	"json": readSheetHash, "phaser": readSheetPhaser, "aseprite": readSheetAseprite, "godot": readSheetGodot,
	"libgdx": readSheetLibGDX, "starling": readSheetStarling, "css": readSheetCSS,
}

func sheetJSON[V any](t *testing.T, text string) (value V) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

func sheetNumbers(t *testing.T, text string) (numbers []float64) {
	t.Helper()
	for _, word := range regexp.MustCompile(`-?[\d.]+`).FindAllString(text, -1) {
		numbers = append(numbers, sheetJSON[float64](t, word))
	}
	return numbers
}

func sheetPoint(n []float64) image.Point { return image.Pt(int(n[0]), int(n[1])) }

func sheetRect(n []float64) image.Rectangle {
	return image.Rectangle{Max: sheetPoint(n[2:])}.Add(sheetPoint(n))
}

func besideSheet(stem, name string) string { return filepath.Join(filepath.Dir(stem), name) }

type sheetPackedFrame struct {
	Filename                            string
	Frame, SpriteSourceSize, SourceSize struct{ X, Y, W, H int }
	Trimmed                             bool
	Anchor                              struct{ X, Y float64 }
	Duration                            int
}

func (f sheetPackedFrame) addTo(c *sheetClip, page string) {
	frame := sheetFrame{page: page, rect: image.Rect(f.Frame.X, f.Frame.Y, f.Frame.X+f.Frame.W, f.Frame.Y+f.Frame.H), cell: image.Pt(f.Frame.W, f.Frame.H)}
	if f.Trimmed {
		frame.offset, frame.cell = image.Pt(f.SpriteSourceSize.X, f.SpriteSourceSize.Y), image.Pt(f.SourceSize.W, f.SourceSize.H)
	}
	origin := [2]float64{f.Anchor.X * float64(frame.cell.X), f.Anchor.Y * float64(frame.cell.Y)}
	if c.origin != nil && *c.origin != origin {
		origin[0] = math.NaN() // it must be steady
	}
	c.frames, c.origin = append(c.frames, frame), &origin
}

func readSheetHash(t *testing.T, stem string) sheetClips {
	type file struct {
		Frames     map[string]sheetPackedFrame
		Animations map[string][]string
		Meta       struct {
			Image    string
			Others   []string `json:"related_multi_packs"`
			Playback map[string]struct {
				FPS  float64
				Loop bool
			}
		}
	}
	files := []file{sheetJSON[file](t, clitest.ReadFile(t, stem+".json"))}
	for _, other := range files[0].Meta.Others {
		files = append(files, sheetJSON[file](t, clitest.ReadFile(t, besideSheet(stem, other))))
	}
	clips := sheetClips{}
	for name, frames := range files[0].Animations {
		c, playback := clips.named(name), files[0].Meta.Playback[name]
		c.fps, c.loop = playback.FPS, &playback.Loop
		for _, frame := range frames {
			for _, page := range files {
				if f, ok := page.Frames[frame]; ok {
					f.addTo(c, besideSheet(stem, page.Meta.Image))
				}
			}
		}
	}
	return clips
}

func readSheetPhaser(t *testing.T, stem string) sheetClips {
	atlas := sheetJSON[struct {
		Textures []struct {
			Image  string
			Frames []sheetPackedFrame
		}
	}](t, clitest.ReadFile(t, stem+".phaser.json"))
	clips := sheetClips{}
	for _, a := range sheetJSON[struct {
		Anims []struct {
			Key       string
			FrameRate float64
			Repeat    int
			Frames    []struct{ Frame string }
		}
	}](t, clitest.ReadFile(t, stem+".anims.json")).Anims {
		c := clips.named(a.Key)
		c.fps, c.loop = a.FrameRate, new(a.Repeat == -1)
		for _, wanted := range a.Frames {
			for _, texture := range atlas.Textures {
				for _, f := range texture.Frames {
					if f.Filename == wanted.Frame {
						f.addTo(c, besideSheet(stem, texture.Image))
					}
				}
			}
		}
	}
	return clips
}

func readSheetAseprite(t *testing.T, stem string) sheetClips {
	file := sheetJSON[struct {
		Frames []sheetPackedFrame
		Meta   struct {
			Image     string
			FrameTags []struct {
				Name, Repeat string
				From, To     int
			}
			Slices []struct {
				Name string
				Keys []struct{ Pivot struct{ X, Y float64 } }
			}
		}
	}](t, clitest.ReadFile(t, stem+".aseprite.json"))
	clips := sheetClips{}
	for _, tag := range file.Meta.FrameTags {
		c, milliseconds := clips.named(tag.Name), 0
		for i := tag.From; i <= tag.To; i++ {
			file.Frames[i].addTo(c, besideSheet(stem, file.Meta.Image))
			milliseconds += file.Frames[i].Duration
		}
		c.fps, c.loop = 1000*float64(len(c.frames))/float64(milliseconds), new(tag.Repeat == "")
	}
	for _, slice := range file.Meta.Slices {
		clips.named(slice.Name).origin = &[2]float64{slice.Keys[0].Pivot.X, slice.Keys[0].Pivot.Y}
	}
	return clips
}

func readSheetGodot(t *testing.T, stem string) sheetClips {
	const quoted = `("(?:[^"\\]|\\.)*")`
	text := clitest.ReadFile(t, stem+".tres")
	find := func(text, pattern string) [][]string {
		return regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1)
	}
	pages, textures, clips := map[string]string{}, map[string]sheetFrame{}, sheetClips{}
	for _, m := range find(text, `\[ext_resource type="Texture2D" path=`+quoted+` id=`+quoted+`\]`) {
		pages[m[2]] = besideSheet(stem, sheetJSON[string](t, m[1]))
	}
	for _, m := range find(text, `type="AtlasTexture" id=`+quoted+`\]\natlas = ExtResource\(`+quoted+`\)\nregion = Rect2(.*)\nmargin = Rect2(.*)`) {
		rect, margin := sheetRect(sheetNumbers(t, m[3])), sheetRect(sheetNumbers(t, m[4]))
		textures[m[1]] = sheetFrame{pages[m[2]], rect, margin.Min, rect.Size().Add(margin.Size())}
	}
	for _, m := range find(text, `"frames": \[([^\]]*)\],\s"loop": (\w+),\s"name": &`+quoted+`,\s"speed": (\d+\.\d+)`) {
		c := clips.named(sheetJSON[string](t, m[3]))
		c.fps, c.loop = sheetJSON[float64](t, m[4]), new(sheetJSON[bool](t, m[2]))
		for _, frame := range find(m[1], `"duration": 1.0, "texture": SubResource\(`+quoted+`\)`) {
			c.frames = append(c.frames, textures[frame[1]])
		}
	}
	for _, m := range find(text, `(?m)^`+quoted+`: Vector2(.*)`) {
		c, offset := clips.named(sheetJSON[string](t, m[1])), sheetNumbers(t, m[2])
		c.origin = &[2]float64{float64(c.frames[0].cell.X)/2 - offset[0], float64(c.frames[0].cell.Y)/2 - offset[1]}
	}
	return clips
}

func readSheetLibGDX(t *testing.T, stem string) sheetClips {
	clips := sheetClips{}
	for page := range strings.SplitSeq(strings.TrimSpace(clitest.ReadFile(t, stem+".atlas")), "\n\n") {
		lines := strings.Split(page, "\n")
		var (
			c *sheetClip
			f = sheetFrame{page: besideSheet(stem, lines[0])}
		)
		for _, line := range lines[1:] {
			switch key, value, isField := strings.Cut(line, ":"); {
			case !isField:
				c = clips.named(strings.TrimSpace(line))
			case key == "bounds":
				f.rect = sheetRect(sheetNumbers(t, value))
			case key == "offsets":
				n := sheetNumbers(t, value)
				f.cell = sheetPoint(n[2:])
				f.offset = image.Pt(int(n[0]), f.cell.Y-int(n[1])-f.rect.Dy())
			case key == "index":
				index := sheetJSON[int](t, value)
				c.frames = append(c.frames, make([]sheetFrame, max(0, index+1-len(c.frames)))...)
				c.frames[index] = f
			}
		}
	}
	return clips
}

func readSheetStarling(t *testing.T, stem string) sheetClips {
	clips, frames := sheetClips{}, map[string]sheetFrame{}
	clipOf := func(frame string) *sheetClip { return clips.named(frame[:strings.LastIndex(frame, "_")]) }
	paths, _ := filepath.Glob(besideSheet(stem, "*.xml"))
	for _, path := range paths {
		var file struct {
			XMLName xml.Name `xml:"TextureAtlas"`
			Image   string   `xml:"imagePath,attr"`
			Frames  []struct {
				Attributes []xml.Attr `xml:",any,attr"`
			} `xml:"SubTexture"`
		}
		if err := xml.Unmarshal([]byte(clitest.ReadFile(t, path)), &file); err != nil {
			t.Fatal(err)
		}
		for _, f := range file.Frames {
			v := map[string]string{}
			for _, a := range f.Attributes {
				v[a.Name.Local] = a.Value
			}
			n := sheetNumbers(t, fmt.Sprintln(v["x"], v["y"], v["width"], v["height"], v["frameX"], v["frameY"], v["frameWidth"], v["frameHeight"], v["pivotX"], v["pivotY"]))
			frames[v["name"]] = sheetFrame{besideSheet(stem, file.Image), sheetRect(n), sheetPoint(n[4:]).Mul(-1), sheetPoint(n[6:])}
			clipOf(v["name"]).origin = &[2]float64{n[8], n[9]}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(frames)) {
		clipOf(name).frames = append(clipOf(name).frames, frames[name])
	}
	return clips
}

func readSheetCSS(t *testing.T, stem string) sheetClips {
	clips := sheetClips{}
	rules := regexp.MustCompile(`(?ms)^\.fx-([\w\\ -]+) \{(.*?)^\}\s+@keyframes [\w\\ -]+ \{(.*?)^\}`)
	for _, m := range rules.FindAllStringSubmatch(clitest.ReadFile(t, stem+".css"), -1) {
		c := clips.named(regexp.MustCompile(`\\[0-9a-f]+ `).ReplaceAllStringFunc(m[1], func(escape string) string {
			code, _ := strconv.ParseInt(strings.Trim(escape, `\ `), 16, 32)
			return string(rune(code))
		}))
		property := func(name string) string {
			return regexp.MustCompile(` ` + name + `: (.*);`).FindStringSubmatch(m[2])[1]
		}
		cell, origin := sheetPoint(sheetNumbers(t, property("width")+property("height"))), sheetNumbers(t, property("transform-origin"))
		pages := regexp.MustCompile(`url\("(.*?)"\)`).FindAllStringSubmatch(property("background-image"), -1)
		steps := regexp.MustCompile(`background-position: (.*);`).FindAllStringSubmatch(m[3], -1)
		for _, step := range steps[:len(steps)-1] { // the last only holds the end
			for layer, position := range strings.Split(step[1], ",") {
				name, err := url.PathUnescape(pages[layer][1])
				if at := sheetPoint(sheetNumbers(t, position)); err == nil && at.X < cell.X {
					c.frames = append(c.frames, sheetFrame{page: besideSheet(stem, name), rect: image.Rectangle{Max: cell}.Sub(at), cell: cell})
				}
			}
		}
		timing := regexp.MustCompile(` ([\d.]+)s steps\(1\) (.*)`).FindStringSubmatch(property("animation"))
		c.origin, c.fps, c.loop = (*[2]float64)(origin), float64(len(c.frames))/sheetJSON[float64](t, timing[1]), new(timing[2] == "infinite")
	}
	return clips
}

// sheetPages holds the images that have been read, by path.
type sheetPages map[string]*image.NRGBA

// rebuild returns a full frame from its page and its metadata.
func (pages sheetPages) rebuild(t *testing.T, f sheetFrame) *image.NRGBA {
	t.Helper()
	if pages[f.page] == nil {
		pages[f.page] = clitest.ReadPNG(t, f.page)
	}
	page, full := pages[f.page], image.NewNRGBA(image.Rectangle{Max: f.cell})
	if f.rect.Empty() || !f.rect.In(page.Rect) || !f.rect.Sub(f.rect.Min).Add(f.offset).In(full.Rect) {
		t.Fatalf("%+v is empty, or leaves its cell or its page of %v", f, page.Rect)
	}
	for y := range f.rect.Dy() {
		copy(full.Pix[full.PixOffset(f.offset.X, f.offset.Y+y):], page.Pix[page.PixOffset(f.rect.Min.X, f.rect.Min.Y+y):][:4*f.rect.Dx()])
	}
	return full
}
