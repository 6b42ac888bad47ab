package cli

import (
	"errors"
	"slices"

	"github.com/fxbake/fxbake/internal/export/contact"
	"github.com/fxbake/fxbake/internal/export/output"
	"github.com/fxbake/fxbake/internal/files/atomicfile"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/encode"
)

type renderOptions struct {
	options
	writer  output.Writer
	contact bool
}

func renderCommand() command {
	o := new(renderOptions)
	return command{
		name: "render", arguments: "EFFECT... [-o PATH]...", least: 1, most: -1,
		usage: "make pictures and animations of effects",
		description: "-o chooses by name: x.gif, .apng, .webp, .mp4 or .webm; x/%04d.png or x/ for a sequence;\n" +
			"x.png for one still; - for raw RGBA frames on standard output. {name} and {seed} are filled in.",
		options: &o.options,
		flags: o.pictureFlags(append([]flag{
			listFlag("output", "write to `PATH`; several share one rendering (default: out/{name}.gif)", &o.writer.Targets, output.ParseTarget).aliased("o"),
			valueFlag("at", "take a still at `SECONDS` (default: the fullest frame)", &o.writer.At, pointer(seconds(0))),
			switchFlag("contact", "lay out labelled frames on one PNG, a row for each seed or effect", &o.contact),
			o.alphaFlag(), o.shardFlag(),
		}, encodingFlags(&o.writer.Encoding)...)...),
		run: o.run,
	}
}

func (o *renderOptions) run(call *invocation) error {
	w := &o.writer
	raw := slices.ContainsFunc(w.Targets, func(t output.Target) bool { return t.Kind == output.Raw })
	switch {
	case raw && o.json:
		return errors.New("-o - and --json both want standard output")
	case raw && isTerminal(call.stdout):
		return errors.New("-o - writes raw pixels, which a terminal cannot show: pipe them to a program or a file")
	case len(w.Targets) == 0:
		target, err := output.ParseTarget(o.defaultPath(len(call.args)))
		if err != nil {
			return err
		}
		w.Targets = append(w.Targets, target)
	}
	write := o.writeShots
	if o.contact {
		if err := contact.CheckRows(len(call.args) * len(o.Seeds)); err != nil {
			return err
		}
		write = o.writeContactSheet
	}
	shots, err := call.loadShots()
	if err != nil {
		return err
	}
	results, err := write(call, shots)
	if err != nil || raw {
		return err
	}
	return call.reportResults(results)
}

func (o *renderOptions) defaultPath(effects int) string {
	path := "out/{name}"
	switch {
	case o.contact && effects > 1:
		return "out/contact.png"
	case o.contact:
		return path + "-contact.png"
	case len(o.Seeds) > 1:
		path += "_s{seed}"
	}
	if o.writer.At != nil {
		return path + ".png"
	}
	return path + ".gif"
}

func (o *renderOptions) writeShots(call *invocation, shots []*bake.Shot) ([]output.Result, error) {
	w := &o.writer
	w.Stdout, w.Shard, w.Note = call.stdout, o.shard, call.note
	frames, err := w.Check(shots)
	if err != nil {
		return nil, err
	}
	bar := call.startProgress(frames, "frames")
	defer bar.Clear()
	w.Step = bar.Step
	defer w.Abort()
	var all []output.Result
	for _, shot := range shots {
		results, err := w.Write(call.ctx, shot)
		if err != nil {
			return nil, err
		}
		all = append(all, results...)
	}
	if err := call.ctx.Err(); err != nil {
		return nil, err
	}
	return all, w.Commit()
}

func (o *renderOptions) writeContactSheet(call *invocation, shots []*bake.Shot) ([]output.Result, error) {
	targets, first := o.writer.Targets, shots[0]
	if len(targets) > 1 || targets[0].Kind != output.Still || o.shard.Count > 0 {
		return nil, errors.New("--contact makes one picture: use a single -o NAME.png, and no --shard")
	}
	if o.writer.MaxSize > 0 {
		return nil, errors.New("--max-size limits an animation, and --contact makes one picture")
	}
	path := targets[0].For(first.Effect.Name, first.Seed).String()
	var inputs []string
	frames := 0
	for _, shot := range shots {
		inputs, frames = append(inputs, shot.Effect.Files...), frames+len(contact.Times(shot))
	}
	if err := new(atomicfile.Set).Check([]string{path}, inputs); err != nil {
		return nil, err
	}
	bar := call.startProgress(frames, "frames")
	defer bar.Clear()
	sheet, err := contact.Sheet(call.ctx, shots, o.writer.At, bar.Step)
	if err != nil {
		return nil, err
	}
	var files atomicfile.Set
	defer files.Abort()
	if err := output.WritePNG(&files, path, sheet, encode.PNGOptions{}); err != nil {
		return nil, err
	}
	result := output.Result{Path: path, Effect: first.Effect.Name, Seed: first.Seed, Width: sheet.Rect.Dx(), Height: sheet.Rect.Dy(), Frames: 1, FPS: first.FPS}
	return []output.Result{result}, files.Commit()
}

// reportResults names the files that were written, one a line, or gives them as JSON.
func (call *invocation) reportResults(results []output.Result) error {
	if call.json {
		return call.printJSON(struct {
			Outputs  []output.Result `json:"outputs"`
			Warnings []warningJSON   `json:"warnings"`
		}{results, call.warnings})
	}
	for i := 0; i < len(results) && !call.quiet; i++ {
		if err := call.printf("%s\n", results[i].Path); err != nil {
			return err
		}
	}
	return nil
}
