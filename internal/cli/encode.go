package cli

import (
	"cmp"
	"errors"
	"image/color"
	"path/filepath"
	"slices"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/codec/framedir"
	"github.com/fxbake/fxbake/internal/color/css"
	"github.com/fxbake/fxbake/internal/export/output"
	"github.com/fxbake/fxbake/render/encode"
)

type encodeOptions struct {
	options
	writer     output.Writer
	background *color.NRGBA
}

func encodeCommand() command {
	o := new(encodeOptions)
	own := []flag{
		listFlag("output", "write to `PATH`; may be repeated (default: out/{name}.gif)", &o.writer.Targets, output.ParseTarget).aliased("o"),
		valueFlag("fps", "`N` frames a second (default: 30)", &o.FPS, number(limit.LeastFPS, limit.MostFPS)),
		valueFlag("background", "put a `COLOUR` behind the frames; transparent keeps a GIF clear", &o.background, pointer(parseColorBytes)),
	}
	shared := slices.DeleteFunc(o.pictureFlags(), func(f flag) bool {
		return !slices.Contains([]string{"colors", "dither", "json", "threads", "max-memory", "quiet"}, f.name)
	})
	return command{
		name: "encode", arguments: "FOLDER [-o PATH]...", least: 1, most: 1,
		usage: "make an animation of a folder of PNG frames",
		description: "-o chooses by name: .gif, .apng, .webp, .mp4 or .webm. {name} is the folder's.\n" +
			"Frames are in the order of their names, with 2 before 10.",
		options: &o.options,
		flags:   slices.Concat(own, encodingFlags(&o.writer.Encoding), shared),
		run:     o.run,
	}
}

// encodingFlags shape animations.
func encodingFlags(e *output.Encoding) []flag {
	return []flag{
		valueFlag("quality", "the quality of a GIF or a video: `N` from 1 to 100 (default: 90)", &e.Quality, whole(1, 100)),
		valueFlag("max-size", "find the best quality at which an animation fits in `SIZE`, such as 2MB", &e.MaxSize, parseBytes),
		valueFlag("plays", "play an animation `N` times (default: 0, for ever)", &e.Plays, whole(0, encode.MaxPlays)),
		valueFlag("matte", "blend a transparent GIF's soft edges for a page of this `COLOUR`", &e.Matte, parseMatte),
	}
}

func parseColorBytes(text string) (color.NRGBA, error) {
	c, err := css.Parse(text)
	return css.Bytes(c), err
}

func parseMatte(text string) (color.Color, error) {
	c, err := parseColorBytes(text)
	if err == nil && c.A < 255 {
		err = errors.New("a matte must be opaque")
	}
	return c, err
}

func (o *encodeOptions) run(call *invocation) error {
	w, folder := &o.writer, call.args[0]
	if len(w.Targets) == 0 {
		target, err := output.ParseTarget("out/{name}.gif")
		if err != nil {
			return err
		}
		w.Targets = append(w.Targets, target)
	}
	paths, err := framedir.List(folder)
	if err != nil {
		return err
	}
	if folder, err = filepath.Abs(folder); err != nil { // so that "." has a name
		return err
	}
	bar := call.startProgress(len(paths), "frames")
	defer bar.Clear()
	w.Step, w.Note = bar.Step, call.note
	defer w.Abort()
	results, err := w.Encode(call.ctx, output.Footage{
		Name: filepath.Base(folder), Paths: paths, FPS: cmp.Or(o.FPS, 30),
		Background: o.background, Colors: o.Colors, Dither: o.Dither, Resources: o.Resources,
	})
	if err := cmp.Or(err, call.ctx.Err()); err != nil {
		return err
	}
	if err := w.Commit(); err != nil {
		return err
	}
	bar.Clear()
	return call.reportResults(results)
}
