package randomfx

import (
	"fmt"
	"slices"

	"github.com/fxbake/fxbake/internal/job"
)

// Commands are those that Flags knows, each as often as it should be tried.
var Commands = []job.Command{
	job.Render, job.Sheet, job.Render, job.Sheet, job.Diff, job.Render, job.Sheet, job.Check, job.Render, job.Info, job.Sheet, job.Dump, job.Test,
}

// Flags returns some for a command, which keep its frames few and small and write only under out/.
// Each is sound by itself. They may contradict each other, or the effect.
func Flags(command job.Command, seed int) []Setting {
	own := slices.DeleteFunc(slices.Clone(flagFeatures), func(f feature) bool { return job.Lookup(command, f.key) == nil })
	return choose(own, fmt.Sprint(seed), command.String())
}

// flagFeatures may also depend on the name of the command.
var flagFeatures = []feature{
	{25, "vary", "<rotate=0,<1#359>|mirror=none,x|recolor=red,teal|camera.clip=back,front|density=1,0.3|seed=1,2|time_scale=1,2|" +
		"duration=0.2,0.3|post.pixel_art=true,false|fps=10,7|loop=true,false|start=0,auto|blend_space=srgb,linear>", ""},
	{15, "seeds", "<1..2|3,9>", "!info"},
	{15, "seed", "<0#999>", "!seeds"},
	{35, "pass", "<emissive|normal|motion|sixway|normal,motion|emissive,normal,motion,sixway|color,motion|distort>", ""},
	{30, "flip-y", "true", "pass"},

	{8, "contact", "true", "!pass"},
	{10, "at", "<0|0.1|0.15|0.25>", "render"},
	{100, "at", "<0|0.1,0.25|0.2,9>", "dump"},
	{10, "shard", "<1#2>/<2#3>", "render !at !contact"},
	{90, "output", "out/a.png", "contact"},
	{90, "output", "out/<each>-{variant}<.png|.exr|.apng|.webp|/>", "render vary"},
	{30, "output", "out/<each>-{variant}.png", "sheet vary"},
	{90, "output", "out/<each>.<png|exr>", "at"},
	{90, "output", "out/<each>/", "shard"},
	{40, "output", "out/<each>.gif", "render !pass"},
	{100, "output", "out/<each><.png|.png|.exr|.apng|.webp|/|/%02d.exr|-{pass}.png>", "render"},
	{70, "output", "out/<a|a|{name}-{seed}|a-{pass}>.<png|png|png|png|exr>", "sheet"},
	{10, "bits", "16", ""},
	{5, "quality", "<1#100>", ""},
	{2, "max-size", "<300|2kB|1MB>", ""},
	{5, "plays", "<0#3>", ""},
	{3, "matte", "<plain>", ""},

	{30, "grid", "<2x2|3x1|1x2>", ""},
	{20, "sheet-size", "<60|48x36>", "grid"},
	{40, "format", "<json|godot|css|phaser|aseprite|libgdx|starling|json,godot,css>", ""},
	{20, "padding", "<0#5>", ""},
	{15, "max-page", "<48|64|100x50>", "!grid"},
	{10, "power-of-two", "true", ""},
	{10, "multiple", "<4|7>", ""},
	{15, "no-trim", "true", ""},
	{15, "scales", "<1,2|0.5|1,1.5>", ""},
	{15, "segments", "true", ""},
	{15, "alpha", "split", "sheet"},
	{25, "alpha", "<straight|premultiplied|additive>", ""},
	{20, "threshold", "<0#9>", ""},
	{20, "max-pixels", "<3|1%>", ""},

	{15, "set", "<camera.clip=back|camera.pitch=<-90:90>|density=<0.3|2>|time_scale=<0.5|3>|post.bloom=1|post.motion_blur=180|blend_space=linear|post.tonemap=aces>", ""},
	{80, "loop", "true", "segments"},
	{12, "loop", "<true|true|false>", ""},
	{20, "duration", "0.<1|2|4>", ""},
	{12, "start", "<0.05|0.2|auto|auto>", ""},
	{4, "solo", "<emitter-1|child>", ""},
	{6, "texture", "<file>", ""},
	{12, "recolor", "<plain>", ""},
	{1, "animation", "go", ""},
	{12, "rotate", "<90|<-400:400>>", ""},
	{10, "mirror", "<x|y|none>", ""},

	{6, "pixels-per-unit", "<0.3|1|2>", ""},
	{90, "size", "<<8#40>|<8#40>x<8#40>|<8#40>|<1#4>>", "pixels-per-unit"},
	{50, "size", "<<8#40>|<8#40>x<8#40>|<8#40>|<1#4>>", "!sheet-size"},
	{15, "fps", "<5|12|24>", ""},
	{25, "frames", "<1#4>", ""},
	{20, "background", "<<plain>|transparent|#20ff8060|crisp-colored.png>", ""},
	{10, "pivot", "<0:1>,<0:1>", ""},
	{15, "supersample", "<2|2|3>", ""},
	{10, "fit", "<each|shared>", ""},
	{8, "colors", "<2#32>", ""},
	{8, "dither", "<none|<0:1>>", ""},
	{10, "pixel-art", "<true|true|false>", ""},
	{4, "palette", "<colors.hex|black,white,gold>", ""},
	{4, "outline", "<<plain>|none>", ""},
	{5, "upscale", "<1#3>", ""},
	{3, "strict", "true", ""},
	{3, "allow", "no-effect", ""},
}
