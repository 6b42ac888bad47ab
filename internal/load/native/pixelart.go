package native

import (
	imagecolor "image/color"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/color/css"
	"github.com/fxbake/fxbake/internal/color/pixelart"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/internal/load/palette"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

// A pixelArtSpec is `post.pixel_art` as it was written.
type pixelArtSpec struct {
	render.PixelArt
	paletteFile *kf.Node
}

var opaqueColor = kf.Then(color, func(r *kf.Reader, n *kf.Node, c particles.Color) imagecolor.NRGBA {
	bytes := css.Bytes(css.Color(c))
	if bytes.A < 255 {
		r.Invalid(n, "%s is not opaque, and pixel art has only opaque colours", n.Describe())
	}
	return bytes
})

var paletteType = kf.Either("file, or list of colours", kf.Is(kf.List),
	kf.Convert(kf.ListOf(opaqueColor, 1, pixelart.MostColors), func(colors []imagecolor.NRGBA) pixelArtSpec {
		return pixelArtSpec{PixelArt: render.PixelArt{Palette: colors}}
	}),
	kf.Convert(kf.Word, func(file *kf.Node) pixelArtSpec { return pixelArtSpec{paletteFile: file} }))

var pixelArtType = orSwitch(kf.Object("pixel art", nil,
	kf.Key("palette", "chosen for the effect", "The only colours to use: an image, or a `.hex`, `.gpl`, `.pal`, `.act` or `.ase` file.", paletteType,
		func(p *pixelArtSpec, v pixelArtSpec) { p.Palette, p.paletteFile = v.Palette, v.paletteFile }),
	kf.Key("colors", "16, or all of `palette`", "How many colours to choose for the whole animation.",
		kf.Whole(2, pixelart.MostColors), func(p *pixelArtSpec, v int) { p.Colors = v }),
	kf.Key("threshold", "0.3", "The opacity or light at which a pixel is drawn.",
		kf.Number(0.001, 1), func(p *pixelArtSpec, v float64) { p.Threshold = v }),
	kf.Key("dither", "0", "The strength of an ordered dither, up to 1.", share, func(p *pixelArtSpec, v float64) { p.Dither = v }),
	kf.Key("outline", "`none`", "Drawn one pixel wide round the effect.", kf.Optional(opaqueColor), func(p *pixelArtSpec, v *imagecolor.NRGBA) {
		if v != nil {
			p.Outline = *v
		}
	}),
	kf.Key("clean", "false", "Removes lone pixels, and takes each colour from inside its shape, never from a blend at an edge.",
		kf.Bool, func(p *pixelArtSpec, v bool) { p.Clean = v }),
	kf.Key("upscale", "1", "Makes each pixel a square with this side, and the frame that many times `size`.",
		kf.Whole(1, pixelart.MostUpscale), func(p *pixelArtSpec, v int) { p.Upscale = v }),
))

// pixelArt loads what a spec refers to. nil gives nil.
func (l *loader) pixelArt(spec *pixelArtSpec) *render.PixelArt {
	if spec == nil {
		return nil
	}
	if n := spec.paletteFile; n != nil {
		var err error
		if spec.Palette, err = palette.Load(l.files, n.File.Path, n.Text); err != nil {
			// The first line only, as a message holds no excerpt but its own.
			mistake := problem.New(n.Place(), "palette: %v", err)
			mistake.Message, _, _ = strings.Cut(mistake.Message, "\n")
			l.reader.Problems = append(l.reader.Problems, mistake)
		}
	}
	return &spec.PixelArt
}
