package render

import (
	"github.com/fxbake/fxbake/internal/raster"
	"github.com/fxbake/fxbake/internal/raster/lettering"
)

// NewTextTexture returns one line of white text, cropped to its ink, in the font of a TTF or OTF file.
// It is drawn from its outlines at each size, so it stays sharp up to 8,192 by 4,096 pixels.
func NewTextTexture(text string, font []byte) (*Texture, error) {
	line, err := lettering.Set(text, font)
	if err != nil {
		return nil, err
	}
	return newTexture([]raster.Picture{line.Picture()}, line.Aspect()), nil
}
