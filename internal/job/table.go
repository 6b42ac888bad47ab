package job

import (
	"image"
	"image/color"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/color/pixelart"
	"github.com/fxbake/fxbake/internal/export/output"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/encode"
	"github.com/fxbake/fxbake/render/sheet"
)

const (
	drawing = Render | Sheet | Preview | Diff | Test | Check | Info
	playing = drawing | Dump
	working = playing | Encode | Build
)

var formatNames = strings.Join(sheet.Formats(), ", ")

// table has every setting, in the order of the help.
var table = []*Setting{
	// render
	listRow("output", Render, ofFiles, target, "write to `PATH`; several share one rendering (default: out/{name}.gif)",
		func(s *Spec) *[]output.Target { return &s.Targets }).aliased("o"),
	row("at", Render, ofFiles, optional(seconds(0)), "take a still at `SECONDS` (default: the fullest frame)",
		func(s *Spec) **particles.Time { return &s.At }),
	row("contact", Render, ofFiles, onOff, "lay out labelled frames on one PNG, a row for each seed or effect",
		func(s *Spec) *bool { return &s.Contact }),

	// sheet
	row("output", Sheet, ofFiles, word, "write the image to `PATH`, and its metadata beside it (default: out/{name}.png)",
		func(s *Spec) *string { return &s.Layout.Path }).aliased("o"),
	listRow("format", Sheet, ofFiles, oneWordOf(sheet.Formats()...), "describe the sheet in each of `F,...`: "+formatNames+" (default: json)",
		func(s *Spec) *[]string { return &s.Layout.Formats }).withCommas(),
	row("grid", Sheet, ofFiles, sides, "fill a plain grid of `COLUMNSxROWS` with frames",
		func(s *Spec) *image.Point { return &s.Layout.Grid }),
	row("sheet-size", Sheet, ofFiles, sides, "the whole grid in pixels: `N` or WxH",
		func(s *Spec) *image.Point { return &s.Layout.SheetSize }),
	row("padding", Sheet, ofFiles, optional(whole(0, 256)), "leave `N` pixels between frames (default: 2)",
		func(s *Spec) **int { return &s.Layout.Padding }),
	row("max-page", Sheet, ofFiles, sides, "start another page past `N` or WxH pixels (default: 4096)",
		func(s *Spec) *image.Point { return &s.Layout.MaxPage }),
	row("power-of-two", Sheet, ofFiles, onOff, "make each side of a page a power of two",
		func(s *Spec) *bool { return &s.Layout.PowerOfTwo }).aliased("pot"),
	row("multiple", Sheet, ofFiles, whole(1, limit.FrameSide), "make each side of a page a multiple of `N`, such as 4 for compressed textures",
		func(s *Spec) *int { return &s.Layout.Multiple }),
	row("no-trim", Sheet, ofFiles, onOff, "keep the empty edges of frames",
		func(s *Spec) *bool { return &s.Layout.NoTrim }),
	listRow("scales", Sheet, ofFiles, number(0.0625, 16), "make a sheet for each of `S,...`, such as 1,2 for x.png and x@2x.png",
		func(s *Spec) *[]float64 { return &s.Layout.Scales }).withCommas(),
	row("segments", Sheet, ofFiles, onOff, "bake a loop as NAME_intro, NAME_loop and NAME_outro",
		func(s *Spec) *bool { return &s.Layout.Segments }),
	row("alpha", Sheet, ofFiles, sheetAlpha, "the `FORM` of transparency: straight, premultiplied, additive, or split into two sheets",
		func(s *Spec) *render.Alpha { return &s.Alpha }),

	// preview and edit
	row("term", Preview, ofRun, onOff, "play one effect in this terminal",
		func(s *Spec) *bool { return &s.Preview.Term }),
	row("graphics", Preview, ofRun, oneOf([]string{"auto", "kitty", "iterm2", "blocks"}, "", "kitty", "iterm2", "blocks"),
		"draw in the terminal by this `PROTOCOL`: auto, kitty, iterm2 or blocks", func(s *Spec) *string { return &s.Preview.Graphics }),
	row("port", Preview|Edit, ofRun, whole(0, 65535), "listen on port `N` of 127.0.0.1 (default: a free one)",
		func(s *Spec) *int { return &s.Preview.Port }),
	row("open", Preview|Edit, ofRun, onOff, "open the page in the default browser",
		func(s *Spec) *bool { return &s.Preview.Open }),

	// encode
	listRow("output", Encode, ofFiles, target, "write to `PATH`; may be repeated (default: out/{name}.gif)",
		func(s *Spec) *[]output.Target { return &s.Targets }).aliased("o"),
	row("fps", Encode, ofFiles, rate, "`N` frames a second (default: 30)",
		func(s *Spec) *float64 { return &s.FPS }),
	row("background", Encode, ofFiles, optional(colour), "put a `COLOUR` behind the frames; transparent keeps a GIF clear",
		func(s *Spec) **color.NRGBA { return &s.Behind }),

	// build, diff, test, new and dump
	row("force", Build, ofRun, onOff, "bake even what is up to date",
		func(s *Spec) *bool { return &s.Build.Force }),
	row("check", Build, ofRun, onOff, "change no output, but name those that would change, and exit 1 if there are any",
		func(s *Spec) *bool { return &s.Build.Check }),
	row("git", Diff, ofRun, word, "compare the effects in the work tree with those at `REV`; or two revisions, as A..B or A...B",
		func(s *Spec) *string { return &s.Review.Revision }),
	row("alpha", Diff, ofFiles, alpha, "the pictures' `FORM` of transparency: straight, premultiplied or additive",
		func(s *Spec) *render.Alpha { return &s.Alpha }),
	row("update", Test, ofRun, onOff, "approve the effects as they are: write their baselines, and remove orphans",
		func(s *Spec) *bool { return &s.Review.Update }),
	row("baselines", Test, ofRun, word, "keep the baselines in `DIR` (default: baselines)",
		func(s *Spec) *string { return &s.Review.Baselines }),
	row("from", New, ofFiles, word, "start from this `EFFECT`",
		func(s *Spec) *string { return &s.From }),
	listRow("at", Dump, ofFiles, number(0, limit.Seconds), "the `TIMES` to list, in seconds, with commas between",
		func(s *Spec) *[]float64 { return &s.Times }).withCommas(),

	// What a few commands share.
	row("alpha", Render|Preview, ofFiles, alpha, "the `FORM` of transparency: straight, premultiplied or additive",
		func(s *Spec) *render.Alpha { return &s.Alpha }).noting(func(s *Spec) { s.AlphaGiven = true }),
	listRow("pass", Render|Sheet, ofFiles, oneWordOf(bake.PassNames()...), "also draw each of `P,...`: "+strings.Join(bake.PassNames()[1:], ", "),
		func(s *Spec) *[]string { return &s.Passes }).withCommas(),
	row("flip-y", Render|Sheet, ofFiles, onOff, "make y point down in normals, motion and distortion, as DirectX and Unreal do",
		func(s *Spec) *bool { return &s.FlipY }),
	row("bits", Render|Sheet, ofFiles, oneOf([]string{"8", "16"}, 8, 16), "give each channel of a PNG `N` bits: 8 or 16",
		func(s *Spec) *int { return &s.Bits }),
	row("shard", Render|Build|Test, ofRun, shard, "do part `I/N` of the work, counting from 1",
		func(s *Spec) *parallel.Shard { return &s.Shard }),
	row("threshold", Diff|Test, ofRun, whole(0, 255), "let each channel of a pixel be off by `LEVELS` out of 255 (default: 0)",
		func(s *Spec) *int { return &s.Review.Tolerance.Levels }),
	custom("max-pixels", Diff|Test, ofRun, Syntax{}, "let `N` pixels of each frame differ, or N% of them (default: 0)",
		parseMaxPixels, printMaxPixels),
	row("report", Diff|Test, ofRun, word, "write the report into `DIR`, or none (default: out/report)",
		func(s *Spec) *string { return &s.Review.Report }),
	row("quality", Render|Encode, ofFiles, whole(1, 100), "the quality of a GIF or a video: `N` from 1 to 100 (default: 90)",
		func(s *Spec) *int { return &s.Encoding.Quality }),
	row("max-size", Render|Encode, ofFiles, bytes, "find the best quality at which an animation fits in `SIZE`, such as 2MB",
		func(s *Spec) *int64 { return &s.Encoding.MaxSize }),
	row("plays", Render|Encode, ofFiles, whole(0, encode.MaxPlays), "play an animation `N` times (default: 0, for ever)",
		func(s *Spec) *int { return &s.Encoding.Plays }),
	row("matte", Render|Encode, ofFiles, matte, "blend a transparent GIF's soft edges for a page of this `COLOUR`",
		func(s *Spec) *color.Color { return &s.Encoding.Matte }),

	// What the effect does.
	listRow("set", playing, ofLooks, word, "change a value of the effect: `PATH=VALUE`, as in tint=red or sparks.burst=20",
		func(s *Spec) *[]string { return &s.Set }),
	listRow("vary", Render|Sheet, ofFiles, word, "make a variant for each value in `PATH=A,B,...`, as in rotate=0,90; several multiply",
		func(s *Spec) *[]string { return &s.Lists }),
	custom("seed", playing, ofLooks, Syntax{}, "choose the random draws by `N`", parseSeed, printSeed),
	custom("seeds", playing&^Preview, ofLooks, Syntax{}, "do every seed in `A..B`, or in a list such as 1,4,9", parseSeeds, printSeeds),
	row("duration", playing, ofLooks, seconds(0.001), "the effect's length in `SECONDS`",
		func(s *Spec) *particles.Time { return &s.Duration }),
	row("start", playing, ofLooks, optional(start), "skip the first `SECONDS`; auto starts at the first visible instant",
		func(s *Spec) **particles.Time { return &s.Start }),
	row("loop", playing, ofLooks, optional(onOff), "make the effect a seamless loop; --loop=false unmakes one",
		func(s *Spec) **bool { return &s.Loop }),
	listRow("solo", playing, ofLooks, word, "show only this `EMITTER`, or these",
		func(s *Spec) *[]string { return &s.Solo }),
	listRow("texture", playing, ofLooks, word, "replace the effect's texture with an image `FILE`, or several",
		func(s *Spec) *[]string { return &s.Textures }),
	row("recolor", playing, ofLooks, word, "move the effect's hue to that of a `COLOUR`",
		func(s *Spec) *string { return &s.Recolor }),
	row("animation", playing, ofLooks, word, "play a Godot scene's animation of this `NAME`",
		func(s *Spec) *string { return &s.Animation }),
	row("rotate", playing, ofLooks, optional(number(-1e5, 1e5)), "turn the whole effect by `N` degrees, counter-clockwise",
		func(s *Spec) **float64 { return &s.Rotate }),
	row("mirror", playing, ofLooks, oneWordOf("none", "x", "y"), "flip the whole effect along an `AXIS`: x, y or none",
		func(s *Spec) *string { return &s.Mirror }),

	// The frames, and what is in them.
	custom("size", drawing|Edit, ofLooks, sides.Syntax, "the frame in pixels: `N` or WxH", parseSize, printSize),
	row("fps", drawing, ofLooks, rate, "`N` frames a second",
		func(s *Spec) *float64 { return &s.FPS }),
	row("frames", drawing, ofLooks, whole(1, limit.Frames), "spread `N` frames over the duration; with --fps, set the duration",
		func(s *Spec) *int { return &s.Frames }),
	row("background", drawing|Edit, ofLooks, word, "put a `COLOUR` or an image file behind the effect",
		func(s *Spec) *string { return &s.Background }),
	row("pivot", drawing, ofLooks, optional(pivot), "put the origin at `X,Y`, in fractions of the frame from its top left",
		func(s *Spec) **[2]float64 { return &s.Pivot }),
	row("pixels-per-unit", drawing, ofLooks, number(1e-6, 1e6), "fix the scale at `N`; with no size, the frame is made to fit",
		func(s *Spec) *float64 { return &s.PixelsPerUnit }),
	row("supersample", drawing, ofLooks, whole(1, limit.Supersample), "draw `N` times as wide and as high, and filter down",
		func(s *Spec) *int { return &s.Supersample }),
	row("fit", drawing&^Preview, ofLooks, oneOf([]string{"shared", "each"}, false, true),
		"the `FRAMING` of seeds and variants: shared, or each on its own", func(s *Spec) *bool { return &s.FitEach }),

	// The palette of a GIF, or of pixel art.
	row("colors", drawing|Encode, ofLooks, whole(2, 256), "use at most `N` colours in a GIF or in pixel art",
		func(s *Spec) *int { return &s.Colors }),
	row("dither", drawing|Encode, ofLooks, optional(dither), "the `STRENGTH` of dithering in a GIF or in pixel art: from 0, or none, to 1",
		func(s *Spec) **float64 { return &s.Dither }),
	row("pixel-art", drawing, ofLooks, optional(onOff), "give frames hard alpha and few colours; --pixel-art=false undoes that",
		func(s *Spec) **bool { return &s.PixelArt }),
	row("palette", drawing, ofLooks, word, "make pixel art with the colours in a `FILE` (an image, .hex, .gpl, .pal, .act or .ase), or in a list",
		func(s *Spec) *string { return &s.Palette }),
	row("outline", drawing, ofLooks, optional(outline), "make pixel art with an outline of a `COLOUR`, or none",
		func(s *Spec) **color.NRGBA { return &s.Outline }),
	row("upscale", drawing, ofLooks, whole(1, pixelart.MostUpscale), "make pixel art with each pixel `N` wide, so that the frame is N times --size",
		func(s *Spec) *int { return &s.Upscale }),

	// How the work is done and reported. A preview has no result to print, and does not end for a warning.
	row("json", drawing&^Preview|Encode|Build|List, ofRun, onOff, "print the result as JSON",
		func(s *Spec) *bool { return &s.JSON }),
	row("strict", playing&^Preview|Build, ofFiles, onOff, "make warnings errors",
		func(s *Spec) *bool { return &s.Strict }),
	listRow("allow", playing|Build|Edit, ofFiles, oneWordOf(problem.WarningNames...), "let a `WARNING` pass, by its name",
		func(s *Spec) *[]string { return &s.Allowed }),
	row("threads", working|Edit, ofRun, whole(1, 1024), "use at most `N` threads (default: one for each core)",
		func(s *Spec) *int { return &s.Threads }),
	row("max-memory", working|Edit, ofRun, bytes, "use at most `SIZE` of memory (default: 4GiB)",
		func(s *Spec) *int64 { return &s.MaxMemory }),
	row("quiet", working&^Preview, ofRun, onOff, "print no progress, notes or names of files",
		func(s *Spec) *bool { return &s.Quiet }).aliased("q"),
}
