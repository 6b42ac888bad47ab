package render

import (
	"errors"
	"image"
	"image/draw"
	"sync"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/raster"
	"github.com/fxbake/fxbake/internal/raster/sprite"
)

// A Texture is one or more frames for a Material. It may be shared between goroutines.
type Texture struct {
	raster   func() *raster.Texture
	pictures []raster.Picture
	aspect   float64
}

// TextureOptions says how images become a texture.
type TextureOptions struct {
	// Premultiplied takes the images' stored colours as already multiplied by alpha.
	Premultiplied bool
}

// NewTexture returns a texture with these frames, each at most 8,192 pixels a side.
func NewTexture(frames []image.Image, o TextureOptions) (*Texture, error) {
	if len(frames) == 0 {
		return nil, errors.New("a texture needs a frame")
	}
	pictures := make([]raster.Picture, len(frames))
	for i, frame := range frames {
		size := frame.Bounds().Size()
		if size.X <= 0 || size.Y <= 0 {
			return nil, errors.New("a texture's frame is empty")
		}
		if side := max(size.X, size.Y); side > limit.TextureSide {
			return nil, limit.Exceeded("pixels on a texture's side", float64(side), limit.TextureSide)
		}
		pictures[i] = raster.PictureOf(bitmapOf(frame, o.Premultiplied))
	}
	return newTexture(pictures, float64(pictures[0].Width)/float64(pictures[0].Height)), nil
}

// JoinTextures returns a texture with the frames of one or more others, and the aspect of the first.
func JoinTextures(textures ...*Texture) *Texture {
	if len(textures) == 1 {
		return textures[0]
	}
	var pictures []raster.Picture
	for _, t := range textures {
		pictures = append(pictures, t.pictures...)
	}
	return newTexture(pictures, textures[0].aspect)
}

func newTexture(pictures []raster.Picture, aspect float64) *Texture {
	return &Texture{sync.OnceValue(func() *raster.Texture { return raster.NewTexture(pictures) }), pictures, aspect}
}

func bitmapOf(picture image.Image, premultiplied bool) *raster.Bitmap {
	bounds := picture.Bounds()
	bitmap := &raster.Bitmap{Width: bounds.Dx(), Height: bounds.Dy(), Pix: make([]uint8, 4*bounds.Dx()*bounds.Dy())}
	if _, stored := picture.(*image.RGBA); stored {
		draw.Draw(&image.RGBA{Pix: bitmap.Pix, Stride: 4 * bitmap.Width, Rect: bounds}, bounds, picture, bounds.Min, draw.Src)
		return bitmap
	}
	// Straight bytes first, so that every kind of file with the same pixels rounds alike.
	straight := &image.NRGBA{Pix: bitmap.Pix, Stride: 4 * bitmap.Width, Rect: bounds}
	if source, ok := picture.(*image.NRGBA); ok {
		for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
			copy(straight.Pix[straight.PixOffset(bounds.Min.X, y):][:straight.Stride], source.Pix[source.PixOffset(bounds.Min.X, y):])
		}
	} else {
		draw.Draw(straight, bounds, picture, bounds.Min, draw.Src)
	}
	for i := 0; i < len(bitmap.Pix) && !premultiplied; i += 4 {
		p := bitmap.Pix[i:][:4]
		for c := range 3 {
			p[c] = uint8((uint32(p[c])*uint32(p[3]) + 127) / 255)
		}
	}
	return bitmap
}

var builtinTextures = sync.OnceValue(func() map[string]*Texture {
	textures := map[string]*Texture{}
	for _, s := range sprite.All() {
		textures[s.Name] = newTexture(s.Pictures(), s.Aspect)
	}
	return textures
})

// BuiltinTexture returns the built-in texture with a name, such as "glow" or "star", or nil.
func BuiltinTexture(name string) *Texture { return builtinTextures()[name] }

var whiteTexture = newTexture([]raster.Picture{raster.PictureOf(&raster.Bitmap{Width: 1, Height: 1, Pix: []uint8{255, 255, 255, 255}})}, 1)

// WhiteTexture returns one white texel, which is what surfaces and textured models have by default.
func WhiteTexture() *Texture { return whiteTexture }

// Tiles reports that the texture is one of the built-in ones that are made to repeat.
func (t *Texture) Tiles() bool { return t.pictures[0].Tiles != [2]bool{} }

// Frames returns the number of frames.
func (t *Texture) Frames() int { return len(t.pictures) }

// Aspect returns the first frame's width over its height.
func (t *Texture) Aspect() float64 { return t.aspect }
