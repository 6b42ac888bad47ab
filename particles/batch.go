package particles

import "github.com/fxbake/fxbake/internal/base/limit"

// A Batch holds particles that are drawn alike, as parallel columns in drawing
// order. Columns marked optional may be nil; all others have the same length.
type Batch struct {
	Emitter  string // the name of the emitter that made them
	Material int    // an index into the materials that the renderer holds for this system
	// Strips makes the rows points of ribbons instead of particles. Neighbouring
	// rows with one ID are joined, from head to tail, and Width is the ribbon's.
	Strips bool

	ID            []uint32 // the birth index, which a particle keeps for life
	X, Y          []float32
	Width, Height []float32 // full sizes; a negative one mirrors the texture
	R, G, B, A    []float32 // straight sRGB, 0..1
	Age, Life     []float32 // seconds; Life is +Inf for a particle that never dies

	Z          []float32 // optional
	VX, VY, VZ []float32 // optional, all or none: units a second
	Rotation   []float32 // optional: degrees, counter-clockwise
	Intensity  []float32 // optional, default 1: multiplies the colour
	Frame      []float32 // optional: the frame of the texture, in place of the material's choice
	Erode      []float32 // optional: the share of the texture that is eaten away, 0..1
	Heat       []float32 // optional, default 1: multiplies the position on the material's ramp
	Additive   []float32 // optional: 0 is alpha blending and 1 additive, in place of the material's choice
	Random     []uint64  // optional, default a hash of ID: bits for the renderer's random choices
	Born       []Time    // optional, default the time less Age: when the particle's root was born

	// Axes, optional, are the unit vectors along a particle's own x, y and z. They turn it after its Rotation,
	// and may shear it. The section of a ribbon that has them is the ellipse of Width along x and Depth along z.
	Axes  [][3][3]float32
	Depth []float32 // optional, default Width: the full size along z, of a mesh or a ribbon with Axes
	// Strand is optional, default 0: a ribbon joins the particles that have the same. Strand 0 also
	// runs on through later batches of the same material, which are a loop's newer copies.
	Strand []uint64
	// Orientation turns and mirrors each particle's own shape, after its Rotation. Places and velocities have it already.
	Orientation Orientation
	// LoopCopy tells apart the overlapping copies in a [Loop], whose particles have the same IDs.
	// It is the number of the period in which the copy started, and 0 outside a loop.
	LoopCopy int64
}

// Len returns the number of rows.
func (b *Batch) Len() int { return len(b.X) }

func (b *Batch) floatColumns() [21]*[]float32 {
	return [...]*[]float32{
		&b.X, &b.Y, &b.Z, &b.Width, &b.Height, &b.R, &b.G, &b.B, &b.A, &b.Age, &b.Life,
		&b.VX, &b.VY, &b.VZ, &b.Rotation, &b.Intensity, &b.Frame, &b.Erode, &b.Heat, &b.Additive, &b.Depth,
	}
}

// Complete reports whether every required column is there, and all have one length.
func (b *Batch) Complete() bool {
	n := b.Len()
	fits := func(length int) bool { return length == n || length == 0 }
	for _, column := range b.floatColumns() {
		if *column != nil && len(*column) != n {
			return n == 0
		}
	}
	for _, column := range [][]float32{b.Y, b.Width, b.Height, b.R, b.G, b.B, b.A, b.Age, b.Life} {
		if len(column) != n {
			return false
		}
	}
	return len(b.ID) == n && fits(len(b.Random)) && fits(len(b.Born)) && fits(len(b.Axes)) && fits(len(b.Strand)) &&
		len(b.VY) == len(b.VX) && len(b.VZ) == len(b.VX)
}

// CopyFrom makes b a copy of another batch, which outlasts that one's next Advance.
// It reuses b's columns, and fails only for want of memory.
func (b *Batch) CopyFrom(from *Batch) error {
	if from.Len() > cap(b.ID) {
		if err := limit.Reserve("a copy of the particles", batchRowBytes*int64(from.Len())); err != nil {
			return err
		}
	}
	rows := make([]int32, from.Len())
	for i := range rows {
		rows[i] = int32(i)
	}
	b.copyRows(from, rows)
	return nil
}

// copyRows makes b a copy of some rows of another batch, reusing b's memory.
func (b *Batch) copyRows(from *Batch, rows []int32) {
	b.Emitter, b.Material, b.Strips = from.Emitter, from.Material, from.Strips
	b.Orientation, b.LoopCopy = from.Orientation, from.LoopCopy
	sources := from.floatColumns()
	for i, column := range b.floatColumns() {
		*column = gather(*column, *sources[i], rows)
	}
	b.ID = gather(b.ID, from.ID, rows)
	b.Random = gather(b.Random, from.Random, rows)
	b.Born = gather(b.Born, from.Born, rows)
	b.Axes = gather(b.Axes, from.Axes, rows)
	b.Strand = gather(b.Strand, from.Strand, rows)
}

// gather returns the given rows of a column. It may work in place, since rows ascend.
func gather[T any](into, from []T, rows []int32) []T {
	if len(from) == 0 {
		return nil
	}
	into = resize(into, len(rows))
	for i, row := range rows {
		into[i] = from[row]
	}
	return into
}

// resize returns column with length n, keeping its values and, where it can, its memory.
func resize[T any](column []T, n int) []T {
	if n <= cap(column) {
		return column[:n]
	}
	grown := make([]T, n, max(n, cap(column)+cap(column)/2))
	copy(grown, column)
	return grown
}

// countAlive returns the number of particles in some batches.
func countAlive(batches []Batch) int {
	n := 0
	for i := range batches {
		if !batches[i].Strips {
			n += batches[i].Len()
		}
	}
	return n
}

// batchRowBytes is the memory of a row with every column.
const batchRowBytes = 148
