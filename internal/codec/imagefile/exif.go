package imagefile

import (
	"bytes"
	"encoding/binary"
	"image"
)

const (
	exifTitle = "Exif\x00\x00" // comes before the block in a JPEG, and in some other files

	tagOrientation, tagSamples, tagPlanes = 274, 277, 284
)

// tiffTag returns a number in the first directory of a TIFF file or an EXIF block, or 0.
func tiffTag(data []byte, tag uint16) uint32 {
	const headerBytes, entryBytes, short = 8, 12, 3
	var order binary.ByteOrder = binary.LittleEndian
	if bytes.HasPrefix(data, []byte("MM\x00*")) {
		order = binary.BigEndian
	} else if !bytes.HasPrefix(data, []byte("II*\x00")) {
		return 0
	}
	if len(data) < headerBytes || int64(order.Uint32(data[4:]))+2 > int64(len(data)) {
		return 0
	}
	directory := data[order.Uint32(data[4:]):]
	for i := range min(int(order.Uint16(directory)), (len(directory)-2)/entryBytes) {
		switch entry := directory[2+i*entryBytes:]; {
		case order.Uint16(entry) != tag:
		case order.Uint16(entry[2:]) == short:
			return uint32(order.Uint16(entry[8:]))
		default:
			return order.Uint32(entry[8:])
		}
	}
	return 0
}

// jpegEXIF returns the EXIF block among the segments before a JPEG's pixels, or nil.
func jpegEXIF(data []byte) []byte {
	const padding, app1, startOfScan = 0xff, 0xe1, 0xda
	for rest := data[2:]; len(rest) >= 4 && rest[0] == 0xff && rest[1] != startOfScan; {
		end := min(2+int(binary.BigEndian.Uint16(rest[2:])), len(rest))
		if rest[1] == padding {
			end = 1
		} else if rest[1] == app1 && end >= 4 && bytes.HasPrefix(rest[4:end], []byte(exifTitle)) {
			return rest[4:end]
		}
		rest = rest[end:]
	}
	return nil
}

// upright turns and mirrors a file as an EXIF block asks, if there is one.
func (f *File) upright(exif []byte) *File {
	orientation := tiffTag(bytes.TrimPrefix(exif, []byte(exifTitle)), tagOrientation)
	if orientation < 2 || orientation > 8 {
		return f
	}
	// Stored pixels are transposed first, and then mirrored.
	transposed := orientation >= 5
	mirrorX, mirrorY := orientation%4 >= 2, (orientation-1)%4 >= 2
	if transposed {
		f.Size = image.Pt(f.Size.Y, f.Size.X)
	}
	f.Frames = Convert(f.Frames, f.Size, func(to, from *image.NRGBA) {
		for y := range from.Rect.Dy() {
			for x := range from.Rect.Dx() {
				at := image.Pt(x, y)
				if transposed {
					at = image.Pt(y, x)
				}
				if mirrorX {
					at.X = to.Rect.Dx() - 1 - at.X
				}
				if mirrorY {
					at.Y = to.Rect.Dy() - 1 - at.Y
				}
				to.SetNRGBA(at.X, at.Y, from.NRGBAAt(x, y))
			}
		}
	})
	return f
}
