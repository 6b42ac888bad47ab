// Package baseline is the format of approved renderings. A baseline is an opaque
// APNG with premultiplied colour on the left and coverage on the right, and a JSON
// record in a text chunk. docs/diffs.md describes it, and it must stay readable for ever.
package baseline

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/codec/imagefile"
	"github.com/fxbake/fxbake/internal/codec/pngread"
)

const (
	// Extension follows the effect's own. It is not .apng, which code hosts do not show.
	Extension = ".png"

	// Keyword names the text chunk that holds the record.
	Keyword = "fxbake baseline"
	// Format is the newest version.
	Format = 1
)

// A Key is one value of an effect. A file that has no keys, such as a texture, is one Key with no name.
type Key struct {
	File  string `json:"file,omitempty"` // relative to the effect's own, which is ""
	Name  string `json:"key,omitempty"`  // as --set takes it
	Value string `json:"value"`
}

// A Record says how the frames were made.
type Record struct {
	Format   int `json:"format"`
	Renderer int `json:"renderer"`
	Settings struct {
		Width    int     `json:"width"`
		Height   int     `json:"height"`
		FPS      float64 `json:"fps"`
		Frames   int     `json:"frames"`
		Duration int64   `json:"duration_ticks"`
		Seed     uint64  `json:"seed"`
	} `json:"settings"`
	Framing struct {
		Scale    float64 `json:"pixels_per_unit"`
		OriginX  float64 `json:"origin_x"`
		OriginY  float64 `json:"origin_y"`
		Distance float64 `json:"distance"`
	} `json:"framing"`
	Keys []Key `json:"keys"` // the effect's, and the flags
}

// Marked reports whether a file starts as a baseline does, even if the rest is damaged.
func Marked(data []byte) bool {
	return bytes.HasPrefix(data, []byte(pngread.Signature)) && bytes.Contains(data[:min(len(data), 256)], []byte("Xt"+Keyword+"\x00"))
}

// Read checks a file's structure and checksums. Its frames are premultiplied, and decoded on demand.
func Read(data []byte) (*Record, imagefile.Frames, error) {
	chunks, err := pngread.Chunks(data)
	if err != nil {
		return nil, nil, err
	}
	r, err := readRecord(chunks)
	if err != nil {
		return nil, nil, err
	}
	wide, err := imagefile.FromPNG(chunks)
	if err != nil {
		return nil, nil, err
	}
	s, f := r.Settings, r.Framing
	const vast = 1e15 // past any view that fxbake makes, and short of overflow in the renderer
	switch {
	case wide.Size.X%2 != 0 || wide.Size.X/2 != s.Width || wide.Size.Y != s.Height || len(wide.Delays) != s.Frames:
		return nil, nil, errors.New("its frames are not those that its record describes")
	case s.FPS <= 0 || s.FPS > vast || float64(s.Frames-1)/s.FPS > 2*limit.Seconds || 1/s.FPS > 2*limit.Seconds || s.Duration < 0:
		return nil, nil, errors.New("its record has an impossible rate or length")
	case f.Scale < 1/vast || f.Distance < 0 || max(f.Scale, f.Distance, math.Abs(f.OriginX), math.Abs(f.OriginY)) > vast:
		return nil, nil, errors.New("its record has an impossible framing")
	}
	return &r, imagefile.Convert(wide.Frames, image.Pt(s.Width, s.Height), fold), nil
}

func readRecord(chunks []pngread.Chunk) (r Record, err error) {
	for _, c := range chunks {
		text, found := bytes.CutPrefix(c.Body, []byte(Keyword+"\x00"))
		if !found || (c.Kind != "tEXt" && c.Kind != "iTXt") {
			continue
		}
		// A later format may give its other fields other types, so its version is looked at first.
		err = json.Unmarshal(bytes.TrimLeft(text, "\x00"), &r)
		switch {
		case r.Format > Format:
			return r, fmt.Errorf("it has format %d, and this fxbake reads up to %d: upgrade fxbake", r.Format, Format)
		case err != nil || r.Format < 1:
			return r, errors.New("its record is damaged")
		}
		return r, nil
	}
	return r, errors.New("it has no record of its settings; an image optimiser may have removed it")
}

// Unfold fills an opaque picture that is twice as wide as a premultiplied frame:
// its colour on the left, and its coverage as grey on the right. No viewer or optimiser can harm that.
func Unfold(wide, frame *image.NRGBA) {
	for y := range frame.Rect.Dy() {
		in, row := frame.Pix[y*frame.Stride:][:frame.Stride], wide.Pix[y*wide.Stride:]
		for i := 0; i < len(in); i += 4 {
			pixel := binary.LittleEndian.Uint32(in[i:])
			binary.LittleEndian.PutUint32(row[i:], pixel|0xff<<24)
			binary.LittleEndian.PutUint32(row[len(in)+i:], pixel>>24*0x010101|0xff<<24)
		}
	}
}

// fold is the reverse of Unfold.
func fold(frame, wide *image.NRGBA) {
	for y := range frame.Rect.Dy() {
		out, row := frame.Pix[y*frame.Stride:][:frame.Stride], wide.Pix[y*wide.Stride:]
		copy(out, row)
		for i := 0; i < len(out); i += 4 {
			out[i+3] = row[len(out)+i]
		}
	}
}
