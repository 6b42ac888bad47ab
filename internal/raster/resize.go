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
	weights []uint32  // they add up to 1<<weightBits
	pair    [2]uint64 // the first two again, as most footprints have no more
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
		for n, weight := range weights[start:min(start+2, len(weights))] {
			prints[i].pair[n] = uint64(weight)
		}
	}
	return prints
}

// shrinkColors sums two channels at once, in the halves of 64 bits. It passes over the blank ends of rows.
func shrinkColors(pix []uint8, width int, columns, rows []footprint) []uint8 {
	const round = 1<<(2*weightBits-1) | 1<<(2*weightBits+31)
	out, sums := make([]uint8, 4*len(columns)*len(rows)), make([][2]uint64, width+1)
	for y, row := range rows {
		from, to := width, 0
		for j, weight := range row.weights {
			source := pix[4*(row.first+j)*width:][:4*width]
			first, end := drawnPart(source)
			if first < end {
				addColors(sums[first:end], source[4*first:], uint64(weight))
				from, to = min(from, first), max(to, end)
			}
		}
		if from >= to {
			continue
		}
		line := out[4*y*len(columns):]
		for x := from * len(columns) / width; x < len(columns) && columns[x].first < to; x++ {
			column := &columns[x]
			a, b := &sums[column.first], &sums[column.first+1]
			redBlue := round + a[0]*column.pair[0] + b[0]*column.pair[1]
			greenAlpha := round + a[1]*column.pair[0] + b[1]*column.pair[1]
			for i := 2; i < len(column.weights); i++ {
				sum, weight := &sums[column.first+i], uint64(column.weights[i])
				redBlue, greenAlpha = redBlue+sum[0]*weight, greenAlpha+sum[1]*weight
			}
			both := redBlue>>24&halves | greenAlpha>>16&(halves<<8)
			binary.LittleEndian.PutUint32(line[4*x:], uint32(both|both>>16))
		}
		clear(sums[from:to])
	}
	return out
}

// halves picks a byte from each half of 64 bits.
const halves = 255 | 255<<32

func addColors(sums [][2]uint64, pix []uint8, weight uint64) {
	for x := 0; x < len(sums) && len(pix) >= 4; x, pix = x+1, pix[4:] {
		p := uint64(binary.LittleEndian.Uint32(pix))
		p |= p << 16 &^ (1<<32 - 1)
		sums[x][0] += p & halves * weight
		sums[x][1] += p >> 8 & halves * weight
	}
}

// drawnPart returns the pixels of a row from the first that is not blank to the last.
func drawnPart(row []uint8) (first, end int) {
	from, to := 0, len(row)
	for from+8 <= to && binary.LittleEndian.Uint64(row[from:]) == 0 {
		from += 8
	}
	for from+8 <= to && binary.LittleEndian.Uint64(row[to-8:]) == 0 {
		to -= 8
	}
	if from < to && binary.LittleEndian.Uint32(row[from:]) == 0 {
		from += 4
	}
	if from < to && binary.LittleEndian.Uint32(row[to-4:]) == 0 {
		to -= 4
	}
	return from / 4, to / 4
}

func shrinkBytes(pix []uint8, width int, columns, rows []footprint) []uint8 {
	out, sums := make([]uint8, len(columns)*len(rows)), make([]uint32, width+1)
	for y, row := range rows {
		source := func(j int) []uint8 { return pix[(row.first+min(j, len(row.weights)-1))*width:][:width] }
		mixBytes(sums[:width], source(0), source(1), uint32(row.pair[0]), uint32(row.pair[1]))
		for j := 2; j < len(row.weights); j++ {
			weight := row.weights[j]
			for x, v := range source(j) {
				sums[x] += uint32(v) * weight
			}
		}
		line := out[y*len(columns):][:len(columns)]
		for x := range line {
			column := &columns[x]
			total := 1<<(2*weightBits-1) + sums[column.first]*uint32(column.pair[0]) + sums[column.first+1]*uint32(column.pair[1])
			for i := 2; i < len(column.weights); i++ {
				total += sums[column.first+i] * column.weights[i]
			}
			line[x] = uint8(total >> (2 * weightBits))
		}
	}
	return out
}

func mixBytes(sums []uint32, a, b []uint8, ofA, ofB uint32) {
	a, b = a[:len(sums)], b[:len(sums)]
	for x := range sums {
		sums[x] = uint32(a[x])*ofA + uint32(b[x])*ofB
	}
}
