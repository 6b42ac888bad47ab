package imagefile

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/codec/pngread"
)

func readPNG(data []byte) (*File, error) {
	chunks, err := pngread.Chunks(data)
	if err != nil {
		return nil, err
	}
	f, err := FromPNG(chunks)
	if i := slices.IndexFunc(chunks, func(c pngread.Chunk) bool { return c.Kind == "eXIf" }); i >= 0 && err == nil {
		f = f.upright(chunks[i].Body)
	}
	return f, err
}

// FromPNG returns the frames in the chunks of a PNG or an APNG, as they are stored.
func FromPNG(chunks []pngread.Chunk) (*File, error) {
	format, err := pngread.ReadFormat(chunks)
	if err != nil {
		return nil, err
	}
	var (
		cels      []cel
		streams   = [][][]byte{nil} // the default image if it is no frame, and then each cel's
		announced = int64(-1)
		sequence  uint32
	)
	for _, c := range chunks {
		isFramePart := announced >= 0 && (c.Kind == "fcTL" || c.Kind == "fdAT")
		if isFramePart {
			if len(c.Body) < 4 || binary.BigEndian.Uint32(c.Body) != sequence {
				return nil, errors.New("the animation is damaged: its frames are out of order")
			}
			c.Body, sequence = c.Body[4:], sequence+1
		}
		switch {
		case c.Kind == "acTL" && len(c.Body) == 8:
			announced = int64(binary.BigEndian.Uint32(c.Body))
		case c.Kind == "fcTL" && isFramePart:
			frame, stream := readFrameControl(c.Body), len(streams)
			frame.decode = func(spare *image.NRGBA) (*image.NRGBA, error) {
				return format.Decode(frame.box.Size(), streams[stream], spare)
			}
			cels, streams = append(cels, frame), append(streams, nil)
		case c.Kind == "IDAT" || isFramePart:
			streams[len(cels)] = append(streams[len(cels)], c.Body)
		}
	}
	if announced < 0 {
		decode := func(spare *image.NRGBA) (*image.NRGBA, error) { return format.Decode(format.Size, streams[0], spare) }
		return still(format.Size, decode), nil
	}
	if announced != int64(len(cels)) {
		return nil, fmt.Errorf("the animation is damaged: it announces %d frames and has %d", announced, len(cels))
	}
	return animation(format.Size, cels, 0.0005)
}

// readFrameControl reads an fcTL chunk after its sequence number. A damaged one gives an empty box.
func readFrameControl(body []byte) cel {
	if len(body) != 22 || disposal(body[20]) > disposeRestore || body[21] > 1 {
		return cel{}
	}
	pixels := func(at int) int { return int(min(binary.BigEndian.Uint32(body[at:]), limit.FrameSide+1)) }
	seconds, parts := binary.BigEndian.Uint16(body[16:]), cmp.Or(binary.BigEndian.Uint16(body[18:]), 100)
	return cel{
		box: image.Rect(0, 0, pixels(0), pixels(4)).Add(image.Pt(pixels(8), pixels(12))),
		// A delay of 0 means as fast as possible, and the frame must still be seen.
		delay:    cmp.Or(float64(seconds)/float64(parts), 0.01),
		disposal: disposal(body[20]), blends: body[21] == 1,
	}
}
