// Package nrgba converts, copies and measures pictures with 8 bits a channel.
package nrgba

import "image"

// Faint is the level, of 255, under which a change to a pixel goes unseen.
const Faint = 8

// Keep returns a copy of a frame's image that outlives the frame, reusing an earlier copy if there is one.
func Keep(earlier, picture *image.NRGBA) *image.NRGBA {
	if earlier == nil || earlier.Rect != picture.Rect {
		earlier = image.NewNRGBA(picture.Rect)
	}
	copy(earlier.Pix, picture.Pix)
	return earlier
}

// Fullness measures how much a premultiplied image shows. Light counts twice, so a fireball outweighs its smoke.
func Fullness(premultiplied *image.NRGBA) int64 {
	var sum int64
	for i := 0; i+4 <= len(premultiplied.Pix); i += 4 {
		p := premultiplied.Pix[i : i+4 : i+4]
		light := max(p[0], p[1], p[2])
		sum += int64(light) + int64(max(light, p[3]))
	}
	return sum
}

// Peak returns the highest level of any channel in a part of an image.
func Peak(picture *image.NRGBA, part image.Rectangle) uint8 {
	var most uint8
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for _, v := range picture.Pix[picture.PixOffset(part.Min.X, y):][:4*part.Dx()] {
			most = max(most, v)
		}
	}
	return most
}

// Differs reports whether a frame can be told from an empty one, which may be a single pixel.
// With straight alpha, a colour counts only as much as it covers.
func Differs(frame, empty []byte, straight bool) bool {
	for at := 0; at < len(frame); at += 4 {
		p, q := [4]byte(frame[at:]), [4]byte(empty)
		if len(empty) > at {
			q = [4]byte(empty[at:])
		}
		if p == q {
			continue
		}
		weight := 255
		if straight {
			weight = int(p[3])
		}
		apart := func(i int) int { return int(max(p[i], q[i]) - min(p[i], q[i])) }
		if max(apart(3), max(apart(0), apart(1), apart(2))*weight/255) >= Faint {
			return true
		}
	}
	return false
}
