package native

import (
	kf "github.com/fxbake/fxbake/internal/keyfile"
	"github.com/fxbake/fxbake/render"
)

// A postSpec is a Post whose files are not yet loaded.
type postSpec struct {
	render.Post
	pixelArt *pixelArtSpec
}

var postType = kf.Object("post", nil,
	kf.Key("pixel_art", "false", "Hard alpha and a small palette.", pixelArtType, func(p *postSpec, v *pixelArtSpec) { p.pixelArt = v }),
)
