package artwork

import (
	"cmp"
	"image"
	"path"
	"strconv"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

// A Size is a width and a height, in the effect's units.
type Size struct{ Width, Height float64 }

// Size returns the picture's size in pixels.
func (p Picture) Size() Size {
	if p.Image == nil {
		return Size{glowSide, glowSide}
	}
	return Size{float64(p.Bounds().Dx()), float64(p.Bounds().Dy())}
}

// LogicalSize returns the size for an engine that knows high-resolution art, as PixiJS does.
func (p Picture) LogicalSize() Size {
	size, density := p.Size(), cmp.Or(p.Density, 1)
	return Size{size.Width / density, size.Height / density}
}

var densitySuffix = lazyregexp.New(`@([0-9.]+)x`)

// densityOf reads the 2 of "spark@2x.png".
func densityOf(name string) float64 {
	if match := densitySuffix().FindStringSubmatch(path.Base(name)); match != nil {
		if density, err := strconv.ParseFloat(match[1], 64); err == nil {
			return density
		}
	}
	return 0
}

type textureKey struct {
	picture image.Image
	options render.TextureOptions
}

// Layer returns a layer with one [Finder.Material].
func (f *Finder) Layer(source particles.Source, pictures []Picture, blend render.Equation, o render.TextureOptions) (render.Layer, error) {
	material, err := f.Material(pictures, blend, o)
	return render.Layer{Source: source, Materials: []render.Material{material}}, err
}

// Material returns one that has some pictures as its frames, and blends as on an 8-bit screen.
func (f *Finder) Material(pictures []Picture, blend render.Equation, o render.TextureOptions) (render.Material, error) {
	frames := make([]*render.Texture, len(pictures))
	for i, p := range pictures {
		key := textureKey{p.Image, o}
		if p.Image == nil {
			f.textures[key] = render.BuiltinTexture("glow")
		} else if f.textures[key] == nil {
			if err := f.Spend(p.Bounds().Size()); err != nil {
				return render.Material{}, err
			}
			texture, err := render.NewTexture([]image.Image{p.Image}, o)
			if err != nil {
				return render.Material{}, err
			}
			f.textures[key] = texture
		}
		frames[i] = f.textures[key]
	}
	return render.Material{Texture: render.JoinTextures(frames...), Equation: &blend, Clamp: true}, nil
}

// MostFrames is the most pictures that one emitter may have.
const MostFrames = 4096

// The common blends. On premultiplied textures they equal "src alpha" blends of straight ones.
var (
	Normal   = render.Equation{Src: render.FactorOne, Dst: render.FactorOneMinusSrcAlpha}
	Additive = render.Equation{Src: render.FactorOne, Dst: render.FactorOne}
)
