package native

import (
	kf "github.com/fxbake/fxbake/internal/keyfile"
	"github.com/fxbake/fxbake/render"
)

// A pixelArtSpec is `post.pixel_art` as it was written.
type pixelArtSpec struct{}

var pixelArtType = kf.Convert(kf.Bool, func(on bool) *pixelArtSpec {
	if !on {
		return nil
	}
	return &pixelArtSpec{}
})

// pixelArt loads what a spec refers to. nil gives nil.
func (l *loader) pixelArt(spec *pixelArtSpec) *render.PixelArt {
	if spec == nil {
		return nil
	}
	return &render.PixelArt{}
}
