package particles

import (
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
)

// bend moves a point of the line aside, onto the bolt that a key stands for. A line in depth bends two ways.
func (s LineShape) bend(at Vec3, most float64, bolt fmath.Key) Vec3 {
	along := s.To.Sub(s.From)
	if along.Dot(along) == 0 {
		return at
	}
	share := fmath.Clamp(at.Sub(s.From).Dot(along)/along.Dot(along), 0, 1)
	aside := Vec3{Z: 1}.Cross(along).Unit()
	if aside == (Vec3{}) {
		aside = Vec3{X: 1}
	}
	offset := aside.Scale(zigzag(share, bolt.With(0)))
	if along.Z != 0 {
		offset = offset.Add(along.Unit().Cross(aside).Scale(zigzag(share, bolt.With(1))))
	}
	return at.Add(offset.Scale(most / max(offset.Length(), 1)))
}

// zigzag is a broken line of about -1 to 1, with ever finer kinks, that is 0 at both ends.
func zigzag(share float64, k fmath.Key) float64 {
	sum, reach := 0.0, 0.7
	for _, pieces := range [...]float64{3, 7, 16, 37, 83} {
		corner := func(i float64) float64 {
			if i == 0 || i >= pieces {
				return 0
			}
			return k.With(uint64(pieces)).With(uint64(i)).Signed()
		}
		piece, part := math.Modf(float64(share * pieces))
		sum = fmath.MulAdd(fmath.Lerp(corner(piece), corner(piece+1), part), reach, sum)
		reach = float64(reach * 0.6)
	}
	return sum
}
