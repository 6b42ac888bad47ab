package render

// Post holds the effects that are applied to a frame after its particles are drawn.
type Post struct {
	PixelArt *PixelArt
}
