package render

// PixelArt turns frames into pixel art.
type PixelArt struct{}
