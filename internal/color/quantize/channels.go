package quantize

// channels is an sRGB colour, or a sum or difference of some.
type channels struct{ r, g, b int32 }

func channelsOf(c Color) channels {
	return channels{int32(c.RGB & 0xff), int32(c.RGB >> 8 & 0xff), int32(c.RGB >> 16)}
}

func (c channels) plus(d channels) channels  { return channels{c.r + d.r, c.g + d.g, c.b + d.b} }
func (c channels) minus(d channels) channels { return channels{c.r - d.r, c.g - d.g, c.b - d.b} }

func (c channels) times(numerator, denominator int32) channels {
	n, d := int64(numerator), int64(denominator)
	return channels{int32(int64(c.r) * n / d), int32(int64(c.g) * n / d), int32(int64(c.b) * n / d)}
}

func (c channels) clamped(low, high int32) channels {
	return channels{min(max(c.r, low), high), min(max(c.g, low), high), min(max(c.b, low), high)}
}
