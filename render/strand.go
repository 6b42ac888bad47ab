package render

import (
	"cmp"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/particles"
)

// A Ribbon draws one strip through the particles of each strand, in birth order, in place of a quad for each.
// It has their widths and colours, and the texture's right edge is at the newest. See [particles.Batch].
type Ribbon struct {
	// Taper multiplies the width, and Opacity the opacity, along the strip: from the oldest particle, at 0, to the newest, at 1.
	Taper, Opacity particles.Curve
	// Closed joins the newest particle to the oldest.
	Closed bool
}

// A bead is a particle on a strand.
type bead struct {
	strand    uint64
	copy, row int32 // copy is its batch, of which a loop gives an emitter several
}

// A threader turns particles into strips, reusing its memory from one instant to the next.
type threader struct {
	strips  []*particles.Batch
	used    int
	sources []*particles.Batch
	beads   []bead
	reached []float32 // the length of a strand up to each bead
}

// thread returns the strips of batch n and of its later copies, or nil if an earlier copy has given them.
func (t *threader) thread(batches []particles.Batch, n int, ribbon *Ribbon) *particles.Batch {
	t.sources, t.beads = t.sources[:0], t.beads[:0]
	for i := range batches {
		b := &batches[i]
		if b.Material != batches[n].Material || b.Strips || b.Len() == 0 {
			continue
		}
		if i < n {
			return nil
		}
		for row := range b.Len() {
			var strand uint64
			if b.Strand != nil && b.Strand[row] != 0 {
				strand = b.Strand[row] + uint64(len(batches)-i) // each copy has its own
			}
			t.beads = append(t.beads, bead{strand, int32(len(t.sources)), int32(row)})
		}
		t.sources = append(t.sources, b)
	}
	slices.SortStableFunc(t.beads, func(a, b bead) int { return cmp.Compare(a.strand, b.strand) })

	strips := t.emptyStrips(&batches[n])
	for rest, id := t.beads, uint32(0); len(rest) > 0; id++ {
		count := 1
		for count < len(rest) && rest[count].strand == rest[0].strand {
			count++
		}
		strand := rest[:count:count]
		if ribbon.Closed && count > 2 {
			strand = append(strand, strand[0])
		}
		t.addStrip(strips, id, strand, ribbon)
		rest = rest[count:]
	}
	strips.Height = strips.Width
	return strips
}

// carried returns the columns that a strip takes from its particles.
func carried(b *particles.Batch) [12]*[]float32 {
	return [...]*[]float32{&b.X, &b.Y, &b.Z, &b.Width, &b.R, &b.G, &b.B, &b.A, &b.Intensity, &b.Erode, &b.Heat, &b.Additive}
}

func (t *threader) emptyStrips(like *particles.Batch) *particles.Batch {
	if t.used == len(t.strips) {
		t.strips = append(t.strips, new(particles.Batch))
	}
	b := t.strips[t.used]
	t.used++
	b.Emitter, b.Material, b.Strips = like.Emitter, like.Material, true
	b.Orientation = like.Orientation
	b.ID, b.Random, b.Age, b.Life = b.ID[:0], b.Random[:0], b.Age[:0], b.Life[:0]
	wanted := carried(like)
	for i, column := range carried(b) {
		*column = (*column)[:0]
		if len(*wanted[i]) == 0 {
			*column = nil
		}
	}
	return b
}

// addStrip adds the rows of one strand, from its head. As in a trail, Age over Life is the share of the way to the tail.
func (t *threader) addStrip(to *particles.Batch, id uint32, strand []bead, ribbon *Ribbon) {
	length := t.measure(strand)
	if !(length > 0) {
		return
	}
	random := uint64(t.sources[strand[0].copy].ID[strand[0].row])
	if oldest := t.sources[strand[0].copy]; oldest.Random != nil {
		random = oldest.Random[strand[0].row]
	}
	columns := carried(to)
	for i, at := range slices.Backward(strand) {
		for n, column := range carried(t.sources[at.copy]) {
			if len(*column) > 0 {
				*columns[n] = append(*columns[n], (*column)[at.row])
			}
		}
		share, last := t.reached[i]/length, len(to.ID)
		to.Width[last] *= float32(max(ribbon.Taper.At(float64(share)), 0))
		to.A[last] *= float32(ribbon.Opacity.At(float64(share)))
		to.ID, to.Random = append(to.ID, id), append(to.Random, random)
		to.Age, to.Life = append(to.Age, 1-share), append(to.Life, 1)
	}
}

// measure returns the length of a strand, and leaves that up to each bead in reached.
func (t *threader) measure(strand []bead) float32 {
	place := func(at bead) particles.Vec3 {
		b, row := t.sources[at.copy], int(at.row)
		return particles.Vec3{X: float64(b.X[row]), Y: float64(b.Y[row]), Z: float64(optional(b.Z, row, 0))}
	}
	t.reached = append(t.reached[:0], 0)
	for i, at := range strand[1:] {
		gap := fmath.Clamp(place(at).Sub(place(strand[i])).Length(), 0, farthest)
		t.reached = append(t.reached, t.reached[i]+float32(gap))
	}
	return t.reached[len(strand)-1]
}
