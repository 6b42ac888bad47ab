package raster

// Billboards are the commonest particles, as columns: unadorned, with one frame, and tinted by their colour alone.
// They exist so that the assembly can project eight at a time. It does what render's brush does for each, bit for bit.
type Billboards struct {
	X, Y, Z, Width, Height, Rotation, R, G, B, A, Intensity []float32
	// Rows take a point to x and y, in pixels from the origin before perspective, and to its depth.
	Rows                    [3][4]float32
	Scale, OriginX, OriginY float32
	Distance, Near          float32 // 0 without perspective
}

func (b *Billboards) shortest() int {
	place := min(len(b.X), len(b.Y), len(b.Z), len(b.Width), len(b.Height), len(b.Rotation))
	return min(place, len(b.R), len(b.G), len(b.B), len(b.A), len(b.Intensity))
}

// MostLight bounds a tint, so that sums of tints stay finite.
const MostLight = 1e6
