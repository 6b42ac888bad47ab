package quantize

import "slices"

// A Census lists distinct colours, until there are too many for a palette. The zero value is empty.
type Census struct {
	slots  [4 * MaxColors]uint32 // a colour plus one, or 0
	Colors []uint32              // in the order met; more than MaxColors means that counting has stopped
}

// Count adds pixels, but for Clear ones.
func (c *Census) Count(pixels []uint32) {
	last := ^uint32(0)
	for _, rgb := range pixels {
		if rgb == last || rgb == Clear {
			continue
		}
		if len(c.Colors) > MaxColors {
			return
		}
		last = rgb
		slot := rgb * 0x9e3779b1 >> 22
		for c.slots[slot] != 0 && c.slots[slot] != rgb+1 {
			slot = (slot + 1) % uint32(len(c.slots))
		}
		if c.slots[slot] == 0 {
			c.slots[slot], c.Colors = rgb+1, append(c.Colors, rgb)
		}
	}
}

// Backdrop returns the commonest colour among pixels, or Clear if none covers about an eighth of them.
func Backdrop(pixels []uint32) uint32 {
	var probes [256]uint32
	for i := range probes {
		probes[i] = pixels[uint64(uint32(i)*0x9e3779b1)*uint64(len(pixels))>>32] // the golden ratio spreads them evenly
	}
	slices.Sort(probes[:])
	rgb, longest, run := uint32(Clear), len(probes)/8, 0
	for i, probe := range probes {
		if run++; i > 0 && probe != probes[i-1] {
			run = 1
		}
		if run > longest {
			rgb, longest = probe, run
		}
	}
	return rgb
}
