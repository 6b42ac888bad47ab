package cli

import (
	"errors"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/color/pixelart"
	"github.com/fxbake/fxbake/internal/load/palette"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// options holds the flags that commands share. Each command takes the groups that apply to it.
type options struct {
	bake.Settings
	shard               bake.Shard
	strict, quiet, json bool
	allowed             []string
}

// effectFlags change what an effect does.
func (o *options) effectFlags() []flag {
	return []flag{
		listFlag("set", "change a value of the effect: `PATH=VALUE`, as in tint=red or sparks.burst=20", &o.Set, asText),
		{name: "seed", usage: "choose the random draws by `N`", set: o.setSeeds(false)},
		{name: "seeds", usage: "do every seed in `A..B`", set: o.setSeeds(true)},
		valueFlag("duration", "the effect's length in `SECONDS`", &o.Duration, seconds(0.001)),
		valueFlag("loop", "make the effect a seamless loop; --loop=false unmakes one", &o.Loop, pointer(strconv.ParseBool)).asSwitch(),
		listFlag("solo", "show only this `EMITTER`, or these", &o.Solo, asText),
		listFlag("texture", "replace the effect's texture with an image `FILE`, or several", &o.Textures, asText),
		valueFlag("recolor", "move the effect's hue to that of a `COLOUR`", &o.Recolor, asText),
	}
}

// frameFlags choose the frames, and what is in them.
func (o *options) frameFlags() []flag {
	return []flag{
		{name: "size", usage: "the frame in pixels: `N` or WxH", set: func(text string) error {
			sides, err := dimensions(limit.FrameSide)(text)
			o.Width, o.Height = sides[0], sides[1]
			return err
		}},
		valueFlag("fps", "`N` frames a second", &o.FPS, number(limit.LeastFPS, limit.MostFPS)),
		valueFlag("frames", "spread `N` frames over the duration; with --fps, set the duration", &o.Frames, whole(1, limit.Frames)),
		valueFlag("background", "put a `COLOUR` or an image file behind the effect", &o.Background, asText),
		valueFlag("pivot", "put the origin at `X,Y`, in fractions of the frame from its top left", &o.Pivot, pointer(parsePivot)),
		valueFlag("pixels-per-unit", "fix the scale at `N`; with no size, the frame is made to fit", &o.PixelsPerUnit, number(1e-6, 1e6)),
		valueFlag("fit", "`each` frames every seed on its own; shared frames them alike", &o.FitEach, oneOf([]string{"shared", "each"}, false, true)),
	}
}

func (o *options) alphaFlag() flag {
	return valueFlag("alpha", "how transparency is stored: `straight`, premultiplied or additive", &o.Alpha,
		oneOf([]string{"straight", "premultiplied", "additive"}, render.AlphaStraight, render.AlphaPremultiplied, render.AlphaAdditive))
}

// paletteFlags shape the palette of a GIF, or of pixel art.
func (o *options) paletteFlags() []flag {
	return []flag{
		valueFlag("colors", "use at most `N` colours in a GIF or in pixel art", &o.Colors, whole(2, 256)),
		valueFlag("dither", "the `STRENGTH` of dithering in a GIF or in pixel art: from 0, or none, to 1", &o.Dither, pointer(parseDither)),
		valueFlag("pixel-art", "give frames hard alpha and few colours; --pixel-art=false undoes that", &o.PixelArt.On, pointer(strconv.ParseBool)).asSwitch(),
		valueFlag("palette", "make pixel art with the colours in a `FILE` (an image, .hex, .gpl or .pal), or in a list", &o.PixelArt.Palette, asText),
		valueFlag("outline", "make pixel art with an outline of a `COLOUR`, or none", &o.PixelArt.Outline, pointer(parseOutline)),
		valueFlag("upscale", "make pixel art with each pixel `N` wide, so that the frame is N times --size", &o.PixelArt.Upscale, whole(1, pixelart.MostUpscale)),
	}
}

func parseOutline(text string) (color.NRGBA, error) {
	if strings.EqualFold(text, "none") {
		return color.NRGBA{}, nil
	}
	c, err := palette.ParseColor(text)
	if err == nil && c.A < 255 {
		err = errors.New("an outline is opaque, or none")
	}
	return c, err
}

func parseDither(text string) (float64, error) {
	if strength, err := oneOf([]string{"none", "off", "on"}, 0.0, 0, 1)(text); err == nil {
		return strength, nil
	}
	return number(0, 1)(text)
}

func (o *options) shardFlag() flag {
	return valueFlag("shard", "do part `I/N` of the work, counting from 1", &o.shard, parseShard)
}

func (o *options) jsonFlag() flag { return switchFlag("json", "print the result as JSON", &o.json) }

// runFlags say how the work is done and reported.
func (o *options) runFlags() []flag {
	return []flag{
		switchFlag("strict", "make warnings errors", &o.strict),
		listFlag("allow", "let a `WARNING` pass, by its name", &o.allowed, oneOf(problem.WarningNames, problem.WarningNames...)),
		valueFlag("threads", "use at most `N` threads (default: one for each core)", &o.Threads, whole(1, 1024)),
		valueFlag("max-memory", "use at most `SIZE` of memory (default: 4GiB)", &o.MaxMemory, parseBytes),
		switchFlag("quiet", "print no progress, notes or names of files", &o.quiet).aliased("q"),
	}
}

// pictureFlags are all the flags of a command that renders effects, before its own.
func (o *options) pictureFlags(own ...flag) []flag {
	return slices.Concat(own, o.effectFlags(), o.frameFlags(), o.paletteFlags(), []flag{o.jsonFlag()}, o.runFlags())
}

func (o *options) setSeeds(several bool) func(string) error {
	return func(text string) error {
		if several && o.Seeds != nil {
			return errors.New("give either --seed or --seeds, once")
		}
		from, to, isRange := strings.Cut(text, "..")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.ParseUint(strings.TrimSpace(from), 10, 64)
		last, errLast := strconv.ParseUint(strings.TrimSpace(to), 10, 64)
		switch {
		case !several && (isRange || errFirst != nil):
			return errors.New("expected a whole number of 0 or more; --seeds takes a range")
		case errFirst != nil || errLast != nil || last < first:
			return errors.New("expected a range of whole numbers, such as 1..8")
		case last-first >= limit.Seeds:
			return limit.Exceeded("seeds", float64(last-first)+1, limit.Seeds)
		}
		o.Seeds = nil
		for i := range last - first + 1 {
			o.Seeds = append(o.Seeds, first+i)
		}
		return nil
	}
}

func parsePivot(text string) (pivot [2]float64, err error) {
	x, y, _ := strings.Cut(text, ",")
	if pivot[0], err = number(0, 1)(x); err == nil {
		pivot[1], err = number(0, 1)(y)
	}
	if err != nil {
		return pivot, errors.New("expected two fractions from 0 to 1, such as 0.5,0.9")
	}
	return pivot, nil
}

func parseShard(text string) (shard bake.Shard, err error) {
	index, count, _ := strings.Cut(text, "/")
	if shard.Count, err = whole(1, limit.Frames)(count); err == nil {
		shard.Index, err = whole(1, shard.Count)(index)
	}
	if err != nil {
		return shard, errors.New("expected I/N with I from 1 to N, such as 2/4")
	}
	return shard, nil
}
