package native

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/load/input"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/internal/raster/sprite"
	"github.com/fxbake/fxbake/render"
)

// A textureSpec is a texture as it was written. The zero value is the default glow.
type textureSpec struct {
	images        []*kf.Node // built-in names or paths
	text          textSpec   // its words stand in for the one image
	grid          []int      // columns and rows
	frames        int
	play          playMode
	cycles, fps   float64
	randomStart   bool
	premultiplied bool
	isFlipbook    bool // and not a plain name or list
	sampling      render.Sampling
	amount        *[2]float64 // of a warp
}

type playMode uint8

const (
	playRandom playMode = iota
	playByAge
	playByRate
)

const mostFrames = 4096

var imageList = kf.Labelled("name or file, or a list", kf.Then(kf.OneOrMore(kf.Word, mostFrames), checkImages))

func checkImages(r *kf.Reader, n *kf.Node, images []*kf.Node) []*kf.Node {
	if len(images) == 0 {
		r.Invalid(n, "the list of images is empty")
	}
	return images
}

var flipbookType = kf.Object("flipbook", func(*kf.Node) textureSpec { return textureSpec{play: playByAge, cycles: 1, isFlipbook: true} },
	slices.Concat(frameKeys, samplingKeys)...)

var frameKeys = []kf.Field[textureSpec]{
	kf.Key("image", "", "The sheet, an animated GIF, APNG or WebP, or a list of frames.",
		imageList, func(t *textureSpec, v []*kf.Node) { t.images = v }),
	kf.Key("text", "", "Instead, a line of white text, cropped to its ink and sharp at any size.",
		kf.Word, func(t *textureSpec, v *kf.Node) { t.text.words, t.images = v, []*kf.Node{v} }),
	kf.Key("font", "`bold`", fontMeaning, kf.Word, func(t *textureSpec, v *kf.Node) { t.text.font = v }),
	kf.Key("grid", "`[1, 1]`", "The sheet's columns and rows, read row by row.",
		kf.Labelled("`[columns, rows]`", kf.ListOf(kf.Whole(1, 256), 2, 2)), func(t *textureSpec, v []int) { t.grid = v }),
	kf.Key("frames", "all", "How many of the cells are used.", kf.Whole(1, mostFrames), func(t *textureSpec, v int) { t.frames = v }),
	kf.Key("play", "`age`; `rate` with `fps`", "Through the frames over the particle's life, at `fps` over and over, or one frame at random.",
		kf.Enum(choice("age", playByAge), choice("rate", playByRate), choice("random", playRandom)),
		func(t *textureSpec, v playMode) { t.play = v }),
	kf.Key("cycles", "1", "How often `age` plays the frames in a life.",
		kf.Number(tiny, 1e4), func(t *textureSpec, v float64) { t.cycles = v }),
	kf.Key("fps", "", "Frames a second, for `rate`.", kf.Number(tiny, 1e4), func(t *textureSpec, v float64) { t.fps = v }),
	kf.Key("random_start", "false", "Each particle starts at a frame of its own, and at a place of its own in a texture that tiles, repeats or scrolls.",
		kf.Bool, func(t *textureSpec, v bool) { t.randomStart = v }),
	kf.Key("premultiplied", "false", "The image's colours are already multiplied by its alpha.",
		kf.Bool, func(t *textureSpec, v bool) { t.premultiplied = v }),
}

var textureType = kf.Then(warpType, func(r *kf.Reader, n *kf.Node, t textureSpec) textureSpec {
	if t.amount != nil {
		r.Invalid(n.At("amount"), "amount is for a warp")
	}
	return t
})

// warpType is a texture that may have an amount.
var warpType = kf.Either("name, file, list or [flipbook](#flipbook)", kf.Is(kf.Map),
	kf.Then(flipbookType, func(r *kf.Reader, n *kf.Node, t textureSpec) textureSpec {
		checkImageOrText(r, n)
		if t.fps > 0 && n.Get("play") == nil {
			t.play = playByRate
		}
		if (t.play == playByRate) != (t.fps > 0) {
			r.Invalid(n.At("play"), "play: rate and fps go together")
		}
		return t
	}),
	kf.Convert(imageList, func(images []*kf.Node) textureSpec { return textureSpec{images: images} }))

func (t textureSpec) flipbook() render.Flipbook {
	switch t.play {
	case playByAge:
		return render.Flipbook{Cycles: t.cycles, RandomStart: t.randomStart}
	case playByRate:
		return render.Flipbook{FPS: t.fps, RandomStart: t.randomStart}
	case playRandom:
	}
	return render.Flipbook{}
}

// isPath tells a file from a built-in name.
func isPath(name string) bool { return strings.ContainsAny(name, `./\`) }

// texture loads a texture, or records why it cannot and returns the default.
func (l *loader) texture(spec textureSpec) *render.Texture {
	glow := render.BuiltinTexture("glow")
	if len(spec.images) == 0 {
		return glow
	}
	identity := fmt.Sprint(spec.grid, spec.frames, spec.premultiplied, spec.isFlipbook, spec.text.identity())
	for _, n := range spec.images {
		identity += fmt.Sprintf("%q", input.Beside(n.File.Path, n.Text))
	}
	if known := l.textures[identity]; known != nil {
		return known
	}
	var parts []*render.Texture
	left := spec.frames
	for _, n := range spec.images {
		part, err := l.texturePart(n, spec, left)
		if err != nil {
			l.reader.Errorf(n, "texture: %v", err)
			return glow
		}
		parts = append(parts, part)
		left -= part.Frames()
		if left <= 0 && spec.frames > 0 {
			break
		}
	}
	whole := render.JoinTextures(parts...)
	if left > 0 || whole.Frames() > mostFrames {
		l.reader.Errorf(spec.images[0], "texture: it has %d frames; it needs from %d to the limit of %d",
			whole.Frames(), max(spec.frames, 1), mostFrames)
		return glow
	}
	l.textures[identity] = whole
	return whole
}

// texturePart loads one name or file of a texture, using at most some cells if that is positive.
func (l *loader) texturePart(n *kf.Node, spec textureSpec, most int) (*render.Texture, error) {
	if spec.text.words != nil {
		return l.textTexture(spec.text)
	}
	if !isPath(n.Text) {
		if builtin := render.BuiltinTexture(strings.ToLower(n.Text)); builtin != nil {
			return builtin, nil
		}
		var names []string
		for _, s := range sprite.All() {
			names = append(names, s.Name)
		}
		return nil, fmt.Errorf("%s is not a built-in texture or the path of an image%s", n.Describe(), problem.Suggest(n.Text, names))
	}
	cells, err := l.cells(n, spec, most)
	if err != nil {
		return nil, err
	}
	if most > 0 {
		cells = cells[:min(most, len(cells))]
	}
	return render.NewTexture(cells, render.TextureOptions{Premultiplied: spec.premultiplied})
}

// cells returns the frames of a flipbook's animation, or else the cells of one picture.
func (l *loader) cells(n *kf.Node, spec textureSpec, most int) ([]image.Image, error) {
	if spec.isFlipbook && (spec.grid == nil || slices.Max(spec.grid) == 1) {
		if most <= 0 {
			most = mostFrames + 1 // enough to be refused
		}
		return l.files.Frames(input.Beside(n.File.Path, n.Text), most)
	}
	picture, err := l.image(n)
	if err != nil || spec.grid == nil {
		return []image.Image{picture}, err
	}
	return input.Cells(picture, spec.grid[0], spec.grid[1])
}

// image reads the file that a node names.
func (l *loader) image(n *kf.Node) (image.Image, error) {
	return l.files.Image(input.Beside(n.File.Path, n.Text))
}
