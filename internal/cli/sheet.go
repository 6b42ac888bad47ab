package cli

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/export/output"
	"github.com/fxbake/fxbake/internal/files/atomicfile"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/sheet"
)

type sheetOptions struct {
	options
	layout sheet.Options
}

func sheetCommand() command {
	o := new(sheetOptions)
	return command{
		name: "sheet", arguments: "EFFECT... [-o PATH.png] [--format F,...]", least: 1, most: -1,
		usage: "make sprite sheets, with the metadata that game engines load",
		description: "Frames are trimmed and packed into an atlas, unless --grid asks for a flipbook. --size is one frame.\n" +
			"Effects and seeds share a sheet, unless {name} or {seed} in the path parts them.",
		options: &o.options,
		layout:  &o.layout,
		flags:   o.pictureFlags(o.layoutFlags()...),
		run:     o.run,
	}
}

func (o *sheetOptions) layoutFlags() []flag {
	l := &o.layout
	var formats []string
	for _, f := range sheet.Formats {
		formats = append(formats, f.Name)
	}
	return []flag{
		valueFlag("output", "write the image to `PATH`, and its metadata beside it (default: out/{name}.png)", &l.Path, asText).aliased("o"),
		sheetListFlag("format", "describe the sheet in each of `F,...`: "+strings.Join(formats, ", ")+" (default: json)", &l.Formats, oneOf(formats, sheet.Formats...)),
		valueFlag("grid", "fill a plain grid of `COLUMNSxROWS` with frames", &l.Grid, parseSheetSides),
		valueFlag("sheet-size", "the whole grid in pixels: `N` or WxH", &l.SheetSize, parseSheetSides),
		valueFlag("padding", "leave `N` pixels between frames (default: 2)", &l.Padding, pointer(whole(0, 256))),
		valueFlag("max-page", "start another page past `N` or WxH pixels (default: 4096)", &l.MaxPage, parseSheetSides),
		switchFlag("power-of-two", "make each side of a page a power of two", &l.PowerOfTwo).aliased("pot"),
		switchFlag("no-trim", "keep the empty edges of frames", &l.NoTrim),
		sheetListFlag("scales", "make a sheet for each of `S,...`, such as 1,2 for x.png and x@2x.png", &l.Scales, number(0.0625, 16)),
		switchFlag("segments", "bake a loop as NAME_intro, NAME_loop and NAME_outro", &l.Segments),
		{name: "alpha", usage: "how transparency is stored: `straight`, premultiplied, additive, or split into two sheets", set: func(text string) (err error) {
			o.Alpha, err = oneOf([]string{"straight", "premultiplied", "additive", "split"},
				render.AlphaStraight, render.AlphaPremultiplied, render.AlphaAdditive, render.AlphaSplitBase)(text)
			l.Split = o.Alpha == render.AlphaSplitBase
			return err
		}},
	}
}

// sheetListFlag is a listFlag whose values may also be parted by commas.
func sheetListFlag[V any](name, usage string, into *[]V, parse func(string) (V, error)) flag {
	one := listFlag(name, usage, into, parse)
	return flag{name: name, usage: usage, set: func(text string) error {
		for part := range strings.SplitSeq(text, ",") {
			if err := one.set(strings.TrimSpace(part)); err != nil {
				return err
			}
		}
		return nil
	}}
}

func parseSheetSides(text string) (image.Point, error) {
	sides, err := dimensions(limit.FrameSide)(text)
	return image.Pt(sides[0], sides[1]), err
}

func (o *sheetOptions) run(call *invocation) error {
	if err := o.layout.Prepare(&o.Settings); err != nil {
		return err
	}
	shots, err := call.loadShots()
	if err != nil {
		return err
	}
	sheets, err := sheet.Plan(shots, o.layout)
	if err != nil {
		return err
	}
	var inputs []string
	for _, shot := range shots {
		inputs = append(inputs, shot.Effect.Files...)
	}
	slices.Sort(inputs)
	baked, err := call.writeSheets(sheets, slices.Compact(inputs))
	if err != nil {
		return err
	}
	return call.reportSheets(baked)
}

// writeSheets writes every file, or none. What it returns no longer holds their bytes.
func (call *invocation) writeSheets(sheets []*sheet.Sheet, inputs []string) ([]sheet.Baked, error) {
	var paths []string
	frames := 0
	for _, s := range sheets {
		paths, frames = append(paths, s.FirstPaths()...), frames+s.Frames()
	}
	if err := new(atomicfile.Set).Check(paths, inputs); err != nil {
		return nil, err
	}
	bar := call.startProgress(frames, "frames")
	defer bar.Clear()
	var (
		files atomicfile.Set
		all   []sheet.Baked
	)
	defer files.Abort()
	paths = nil
	for _, s := range sheets {
		baked, err := s.Bake(call.ctx, bar.Step)
		if err != nil {
			return nil, err
		}
		for _, b := range baked {
			for i, file := range b.Files {
				if err := files.WriteFile(file.Path, file.Data); err != nil {
					return nil, err
				}
				paths, b.Files[i].Data = append(paths, file.Path), nil
			}
		}
		all = append(all, baked...)
	}
	// Only now are the further pages known.
	if err := new(atomicfile.Set).Check(paths, inputs); err != nil {
		return nil, err
	}
	if err := call.ctx.Err(); err != nil {
		return nil, err
	}
	return all, files.Commit()
}

// reportSheets names the files, and then says how to draw them.
func (call *invocation) reportSheets(sheets []sheet.Baked) error {
	var results []output.Result
	for _, b := range sheets {
		first, frames := b.Animations[0], 0
		for _, a := range b.Animations {
			frames += a.Frames
		}
		for _, file := range b.Files {
			results = append(results, output.Result{Path: file.Path, Effect: first.Effect, Seed: first.Seed, Width: file.Size.X, Height: file.Size.Y, Frames: frames, FPS: first.FPS})
		}
		for _, note := range b.Notes {
			call.note(note)
		}
	}
	if call.json {
		return call.printJSON(struct {
			Outputs  []output.Result `json:"outputs"`
			Sheets   []sheet.Baked   `json:"sheets"`
			Warnings []warningJSON   `json:"warnings"`
		}{results, sheets, call.warnings})
	}
	err := call.reportResults(results)
	for i := 0; i < len(sheets) && err == nil && !call.quiet; i++ {
		err = call.printf("\n%s", sheetAdvice(sheets[i]))
	}
	return err
}

var sheetBlendAdvice = map[sheet.Blend]string{
	sheet.BlendNormal:        "normal (straight alpha)",
	sheet.BlendPremultiplied: "premultiplied alpha (ONE, ONE_MINUS_SRC_ALPHA)",
	sheet.BlendAdd:           "additive (ONE, ONE)",
}

func sheetAdvice(b sheet.Baked) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Draw %s with blend mode %s.\n", b.Images[0], sheetBlendAdvice[b.Blend])
	for _, a := range b.Animations {
		plays := "once"
		if a.Loop {
			plays = "looping"
		}
		fmt.Fprintf(&text, "  %s: %d frames of %dx%d at %.5g fps, %s. The origin is pixel %d,%d (pivot %.4g,%.4g): offset a centred sprite by %g,%g.\n",
			a.Name, a.Frames, a.Width, a.Height, a.FPS, plays, a.Origin[0], a.Origin[1], a.Pivot[0], a.Pivot[1], a.Offset[0], a.Offset[1])
	}
	return text.String()
}
