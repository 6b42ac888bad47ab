package particles

// An Orientation mirrors the xy plane or not, and then turns it. The zero value changes nothing.
type Orientation struct {
	// Mirrored negates y.
	Mirrored bool
	// Degrees is the turn about z, counter-clockwise.
	Degrees float64
}

// Apply returns where a point or a direction goes.
func (o Orientation) Apply(v Vec3) Vec3 {
	if o.Mirrored {
		v.Y = -v.Y
	}
	if o.Degrees == 0 {
		return v
	}
	return v.Turn(Vec3{Z: 1}, o.Degrees)
}

// Then returns the orientation that does what o does, and then what outer does.
func (o Orientation) Then(outer Orientation) Orientation {
	if outer.Mirrored {
		o.Degrees = -o.Degrees
	}
	return Orientation{Mirrored: o.Mirrored != outer.Mirrored, Degrees: o.Degrees + outer.Degrees}
}
