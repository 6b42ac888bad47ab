package sprite

import "testing"

func TestTilesHaveNoSeams(t *testing.T) {
	const side = detailedSide
	for name, axes := range tiling {
		b := find(name).draw(side, 0)
		for axis, stride := range [2]int{1, side} {
			// step returns how much a row or a column differs from the next.
			step := func(line int) (sum int) {
				for i := range side {
					here, next := b.Pix[4*(line*stride+i*side/stride)], b.Pix[4*((line+1)%side*stride+i*side/stride)]
					sum += int(max(here, next) - min(here, next))
				}
				return sum
			}
			if seam := step(side - 1); axes[axis] && seam > 2*max(step(0), step(side-2))+side/8 {
				t.Errorf("%s steps by %d at its seam on axis %d, and by %d beside it", name, seam, axis, step(0))
			}
		}
	}
}
