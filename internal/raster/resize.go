package raster

import "encoding/binary"

// Resized returns the bitmap at a size that is no larger, each pixel the mean of the area that it covers.
func (b *Bitmap) Resized(width, height int) *Bitmap {
	if width == b.Width && height == b.Height {
		return b
	}
	columns, rows := footprints(b.Width, width), footprints(b.Height, height)
	small := &Bitmap{Width: width, Height: height, Pix: shrinkColors(b.Pix, b.Width, columns, rows)}
	if b.Field != nil {
		small.Field = shrinkBytes(b.Field, b.Width, columns, rows)
	}
	return small
}

// A footprint is the source pixels under one result pixel, along an axis.
type footprint struct {
	first   int
	weights []uint32 // they add up to 1<<weightBits
}

// weightBits lets a byte times the weights of both axes fit in 32 bits.
const weightBits = 12

func footprints(from, to int) []footprint {
	prints, weights := make([]footprint, to), make([]uint32, 0, from+to)
	for i := range prints {
		// Along the axis, a source pixel is `to` units long and a result pixel `from` units.
		start, given := len(weights), 0
		prints[i].first = i * from / to
		for source := prints[i].first; given < 1<<weightBits; source++ {
			covered := (min((source+1)*to-i*from, from)<<weightBits + from/2) / from
			weights, given = append(weights, uint32(covered-given)), covered
		}
		prints[i].weights = weights[start:]
	}
	return prints
}

// shrinkColors sums two channels at once, in the halves of 64 bits.
func shrinkColors(pix []uint8, width int, columns, rows []footprint) []uint8 {
	const halves, round = 255 | 255<<32, 1<<(2*weightBits-1) | 1<<(2*weightBits+31)
	out, sums := make([]uint8, 0, 4*len(columns)*len(rows)), make([][2]uint64, width)
	for _, row := range rows {
		clear(sums)
		for j, weight := range row.weights {
			source := pix[4*(row.first+j)*width:][:4*width]
			for x := range sums {
				p := uint64(binary.LittleEndian.Uint32(source[4*x:]))
				p |= p << 16 &^ (1<<32 - 1)
				sums[x][0] += p & halves * uint64(weight)
				sums[x][1] += p >> 8 & halves * uint64(weight)
			}
		}
		for _, column := range columns {
			redBlue, greenAlpha := uint64(round), uint64(round)
			for i, weight := range column.weights {
				sum := &sums[column.first+i]
				redBlue, greenAlpha = redBlue+sum[0]*uint64(weight), greenAlpha+sum[1]*uint64(weight)
			}
			out = append(out, uint8(redBlue>>24), uint8(greenAlpha>>24), uint8(redBlue>>56), uint8(greenAlpha>>56))
		}
	}
	return out
}

func shrinkBytes(pix []uint8, width int, columns, rows []footprint) []uint8 {
	out, sums := make([]uint8, 0, len(columns)*len(rows)), make([]uint32, width)
	for _, row := range rows {
		clear(sums)
		for j, weight := range row.weights {
			for x, v := range pix[(row.first+j)*width:][:len(sums)] {
				sums[x] += uint32(v) * weight
			}
		}
		for _, column := range columns {
			total := uint32(1 << (2*weightBits - 1))
			for i, weight := range column.weights {
				total += sums[column.first+i] * weight
			}
			out = append(out, uint8(total>>(2*weightBits)))
		}
	}
	return out
}
