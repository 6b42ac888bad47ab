// Package native reads fxbake's own effect files.
//
// The tables of keys in this package are the one description of the format:
// the reader, the JSON Schema and docs/reference.md all come from them.
package native

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/files/textfile"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

// version is the newest format that this reader knows.
const version = 1

// A document is an effect file as it was written, with what it extends and with --set applied.
type document struct {
	Loaded
	node       *kf.Node
	misread    bool // some keys had mistakes, so their values are not to be trusted
	background *kf.Node
	space      particles.ColorSpace
	post       postSpec
	recolor    *particles.Color
	density    float64
	timeScale  float64
	turning    turning
	emitters   []emitter
	includes   []include
	gas        *gas
	groups     []groupSpec
}

func newDocument(n *kf.Node) document {
	return document{Loaded: Loaded{Seed: 1, FPS: 30}, node: n, density: 1, timeScale: 1}
}

// unread is for keys that are dealt with before the document is read.
func unread[V any](*document, V) {}

var anyMap = kf.Any("map", &kf.Schema{Type: "object"})

var documentType = kf.Object("effect", newDocument,
	kf.Key("emitters", "", "Drawn first to last.",
		kf.Partial(kf.ListOf(emitterType, 0, limit.Emitters)), func(d *document, v []emitter) { d.emitters = v }),
	kf.Key("groups", "", "Shade the particles of some emitters together: see [groups](groups.md).",
		groupsType, func(d *document, v []groupSpec) { d.groups = v }),
	kf.Key("version", "1", "The version of this format.", kf.Whole(1, version), unread),
	kf.Key("name", "the file's name", "Stands for `{name}` in output paths.", kf.Text, func(d *document, v string) { d.Name = v }),
	kf.Key("description", "", "A line about the effect.", kf.Text, func(d *document, v string) { d.Description = v }),
	kf.Key("params", "", "Named values, used as `$name` and changed with `--set`.", kf.Then(anyMap, checkParams), unread),
	kf.Key("controls", "", "Ranges and help for parameters, by name. The preview's sliders and `info` show them.",
		controlsType, func(d *document, v map[string]Control) { d.Controls = v }),
	kf.Key("extends", "", "A preset or a file to start from. Emitters are merged by name.", kf.Word, unread),
	kf.Key("include", "", "Other effects to add, drawn after the emitters.",
		kf.OneOrMore(includeType, limit.Emitters), func(d *document, v []include) { d.includes = v }),
	kf.Key("duration", "until the last particle dies; 2 if that never happens", "The length of the effect, before `time_scale`.",
		timeFrom(1e-3), func(d *document, v particles.Time) { d.Scene.Duration = v }),
	kf.Key("start", "0", "How much of the beginning to [skip](effects.md#turning-and-trimming), after `time_scale`. `auto` starts at the first visible instant.",
		startType, func(d *document, v particles.Time) { d.Start = v }),
	kf.Key("loop", "false", "Makes the effect seamless, with `duration` as the period.",
		kf.Bool, func(d *document, v bool) { d.Scene.Loop = v }),
	kf.Key("seed", "1", "Chooses the random draws.", seedType, func(d *document, v uint64) { d.Seed = v }),
	kf.Key("fps", "30", "Frames a second.", kf.Number(limit.LeastFPS, limit.MostFPS), func(d *document, v float64) { d.FPS = v }),
	kf.Key("size", "256, or the background image's", "The frame, in pixels.",
		sizeType, func(d *document, v [2]int) { d.Width, d.Height = v[0], v[1] }),
	kf.Key("background", "`transparent`; black for a GIF", "A colour, or an image that covers the frame.",
		kf.Labelled("colour or file", kf.Word), func(d *document, v *kf.Node) { d.background = v }),
	kf.Key("blend_space", "`srgb`", "Whether blending is on sRGB values, as in 2D engines, or on linear light.",
		kf.Enum(choice("srgb", false), choice("linear", true)), func(d *document, v bool) { d.Scene.LinearBlend = v }),
	kf.Key("color_space", "`oklab`", "Where gradients and colour ranges are interpolated.",
		kf.Enum(choice("oklab", particles.OKLab), choice("oklch", particles.OKLCh),
			choice("linear", particles.LinearRGB), choice("srgb", particles.SRGB)),
		func(d *document, v particles.ColorSpace) { d.space = v }),
	kf.Key("camera", "orthographic, fitted", "What is seen.", cameraType, func(d *document, v render.Camera) { d.Scene.Camera = v }),
	kf.Key("gas", "`none`", "A box of air that emitters stir, and that particles ride in. See [gas](gas.md).",
		kf.Optional(gasType), func(d *document, v *gas) { d.gas = v }),
	kf.Key("light", "that of the first `include`; else a sun at the upper left", "What shines on `lit` emitters.",
		lightType, func(d *document, v render.Light) { d.Scene.Light = &v }),
	kf.Key("post", "none", "Applied to each frame of the effect alone, before the background.",
		postType, func(d *document, v postSpec) { d.post = v }),
	kf.Key("recolor", "`none`", "Moves the effect's dominant hue to this colour's. An effect with no hue is tinted.",
		kf.Optional(color), func(d *document, v *particles.Color) { d.recolor = v }),
	kf.Key("rotate", "0", "Turns the whole effect about z, sprites and gravity included: degrees, counter-clockwise.",
		rotateType, func(d *document, v float64) { d.turning.degrees = v }),
	kf.Key("mirror", "`none`", "Flips the whole effect before it is turned. `x` swaps left and right.",
		mirrorType, func(d *document, v particles.Orientation) { d.turning.mirror = v }),
	kf.Key("density", "1", "Multiplies the number of particles. A burst keeps at least one. Another tool's effect can only be thinned.",
		kf.Number(1e-3, 100), func(d *document, v float64) { d.density = v }),
	kf.Key("time_scale", "1", "Plays the effect this many times as fast.",
		kf.Number(0.01, 100), func(d *document, v float64) { d.timeScale = v }),
)

var (
	// Keys are all the top-level keys.
	Keys = documentType.Sections[0].Names()
	// SourceKeys are those of which an effect needs one.
	SourceKeys = []string{"emitters", "extends", "include"}
	// SettingKeys are the rest, but for those that any file may have.
	SettingKeys = slices.DeleteFunc(slices.Clone(Keys), func(key string) bool {
		return slices.Contains(SourceKeys, key) || key == "version" || key == "name" || key == "description"
	})
)

func checkParams(r *kf.Reader, n, params *kf.Node) *kf.Node {
	if n.Kind != kf.Map {
		r.Expected(n, "a map such as {tint: gold}")
	}
	for i, key := range n.Keys {
		if !kf.ParamName().MatchString(key.Text) {
			r.Invalid(key, "%s cannot name a parameter: use letters, digits, _ and -", key.Describe())
		}
		r.Resolve(n.Items[i])
	}
	return params
}

var seedType = kf.Type[uint64]{Label: "whole number", Schema: kf.Number(0, math.MaxUint64).Schema, Parse: parseSeed}

func parseSeed(r *kf.Reader, n *kf.Node) uint64 {
	seed, err := strconv.ParseUint(n.Text, 10, 64)
	if err != nil {
		return uint64(kf.Whole(0, math.MaxInt32).Parse(r, n))
	}
	return seed
}

var (
	side         = kf.Whole(1, limit.FrameSide)
	widthXHeight = lazyregexp.New(`^(\d+) ?[xX×] ?(\d+)$`)

	sizeType = kf.Either("`N`, `WxH` or `[W, H]`", kf.Is(kf.List),
		kf.Convert(kf.ListOf(side, 2, 2), func(sides []int) [2]int { return [2]int(sides) }),
		kf.Type[[2]int]{Schema: kf.AnyOf(side.Schema, &kf.Schema{Type: "string", Pattern: widthXHeight().String()}), Parse: parseSize})
)

func parseSize(r *kf.Reader, n *kf.Node) [2]int {
	// Between two numbers, a bad byte can only have been ×.
	if sides := widthXHeight().FindStringSubmatch(strings.ReplaceAll(n.Text, textfile.BadByte, "×")); sides != nil {
		return [2]int{side.Parse(r, n.Word(sides[1])), side.Parse(r, n.Word(sides[2]))}
	}
	both := side.Parse(r, n)
	return [2]int{both, both}
}

// Schema returns the JSON Schema of an effect file.
func Schema() ([]byte, error) {
	schema := *documentType.Schema
	schema.Dialect, schema.Title = "https://json-schema.org/draft/2020-12/schema", fmt.Sprintf("fxbake effect, version %d", version)
	return json.MarshalIndent(schema, "", " ")
}

// Reference returns the tables of keys as Markdown.
func Reference() string { return kf.Reference(documentType.Sections) }

// StartAuto is the Start of an effect that begins at its first visible instant.
const StartAuto particles.Time = -1

var startType = kf.Either("seconds or `auto`", isWord, kf.Enum(choice("auto", StartAuto)), seconds)

func (d *document) find(name string) *emitter {
	for i := range d.emitters {
		if d.emitters[i].Name == name {
			return &d.emitters[i]
		}
	}
	return nil
}
