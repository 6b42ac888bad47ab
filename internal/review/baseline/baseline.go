// Package baseline reads and writes approved renderings. A baseline is an opaque
// APNG with premultiplied colour on the left and coverage on the right, and a JSON
// record in a text chunk. docs/diffs.md describes it, and it must stay readable for ever.
package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"math"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/codec/imagefile"
	"github.com/fxbake/fxbake/internal/codec/pngread"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/compare"
	"github.com/fxbake/fxbake/render/encode"
)

const (
	// Extension follows the effect's own. It is not .apng, which code hosts do not show.
	Extension = ".png"

	keyword       = "fxbake baseline"
	formatVersion = 1
)

// A Baseline is an effect as it was approved.
type Baseline struct {
	compare.Staging
	Revision int // of the renderer
	Seed     uint64
	Keys     []compare.Key   // the effect's, and the flags
	Clip     *imagefile.Clip // premultiplied
}

type record struct {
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
	Keys []compare.Key `json:"keys"`
}

// Write stores a baseline. The same one always gives the same bytes.
func (b *Baseline) Write(w io.Writer, threads int) error {
	if b.Size.X > limit.FrameSide/2 {
		return limit.Exceeded("pixels across a baseline's frame", float64(b.Size.X), limit.FrameSide/2)
	}
	r := record{Format: formatVersion, Renderer: b.Revision, Keys: b.Keys}
	s, f := &r.Settings, &r.Framing
	s.Width, s.Height, s.FPS, s.Frames, s.Duration, s.Seed = b.Size.X, b.Size.Y, b.FPS, b.Frames, int64(b.Duration), b.Seed
	f.Scale, f.OriginX, f.OriginY, f.Distance = b.View.Scale, b.View.OriginX, b.View.OriginY, b.View.Distance
	text, err := json.Marshal(r)
	if err != nil {
		return err
	}
	// The record has the true rate, so the animation's may be bent to what APNG can hold.
	rate := min(max(b.FPS, limit.LeastFPS), limit.MostFPS)
	animation := encode.NewAPNG(w, encode.APNGOptions{FPS: rate, Frames: b.Frames, Threads: threads, Text: []encode.Text{{Keyword: keyword, Value: string(text)}}})
	for frame, err := range b.Clip.Convert(image.Pt(2*b.Size.X, b.Size.Y), imagefile.Unfold).Frames {
		if err == nil {
			err = animation.Add(frame)
		}
		if err != nil {
			return err
		}
	}
	return animation.Close()
}

// Marked reports whether a file starts as Write starts one, even if the rest is damaged.
func Marked(data []byte) bool {
	return bytes.HasPrefix(data, []byte(pngread.Signature)) && bytes.Contains(data[:min(len(data), 256)], []byte("Xt"+keyword+"\x00"))
}

// Read checks a file's structure and checksums. Its frames are decoded on demand.
func Read(data []byte) (*Baseline, error) {
	chunks, err := pngread.Chunks(data)
	if err != nil {
		return nil, err
	}
	r, err := readRecord(chunks)
	if err != nil {
		return nil, err
	}
	wide, err := imagefile.FromPNG(chunks)
	if err != nil {
		return nil, err
	}
	s, f := r.Settings, r.Framing
	const vast = 1e15 // past any view that fxbake makes, and short of overflow in the renderer
	switch {
	case wide.Size.X%2 != 0 || wide.Size.X/2 != s.Width || wide.Size.Y != s.Height || len(wide.Starts) != s.Frames:
		return nil, errors.New("its frames are not those that its record describes")
	case s.FPS <= 0 || s.FPS > vast || float64(s.Frames-1)/s.FPS > 2*limit.Seconds || 1/s.FPS > 2*limit.Seconds || s.Duration < 0:
		return nil, errors.New("its record has an impossible rate or length")
	case f.Scale < 1/vast || f.Distance < 0 || max(f.Scale, f.Distance, math.Abs(f.OriginX), math.Abs(f.OriginY)) > vast:
		return nil, errors.New("its record has an impossible framing")
	}
	b := &Baseline{Revision: r.Renderer, Seed: s.Seed, Keys: r.Keys, Staging: compare.Staging{
		Size: image.Pt(s.Width, s.Height), FPS: s.FPS, Frames: s.Frames, Duration: particles.Time(s.Duration),
		View: render.View{Scale: f.Scale, OriginX: f.OriginX, OriginY: f.OriginY, Distance: f.Distance},
	}}
	b.Clip = wide.Convert(b.Size, imagefile.Fold)
	b.Clip.Starts, b.Clip.Length, b.Clip.Slack = bake.FrameTimes(s.Frames, s.FPS), particles.Seconds(float64(s.Frames)/s.FPS), 0
	return b, nil
}

func readRecord(chunks []pngread.Chunk) (r record, err error) {
	for _, c := range chunks {
		text, found := bytes.CutPrefix(c.Body, []byte(keyword+"\x00"))
		if !found || (c.Kind != "tEXt" && c.Kind != "iTXt") {
			continue
		}
		// A later format may give its other fields other types, so its version is looked at first.
		err = json.Unmarshal(bytes.TrimLeft(text, "\x00"), &r)
		switch {
		case r.Format > formatVersion:
			return r, fmt.Errorf("it has format %d, and this fxbake reads up to %d: upgrade fxbake", r.Format, formatVersion)
		case err != nil || r.Format < 1:
			return r, errors.New("its record is damaged")
		}
		return r, nil
	}
	return r, errors.New("it has no record of its settings; an image optimiser may have removed it")
}
