// Package compare says whether two runs of frames are the same, as "fxbake diff" and "fxbake test" do.
// A run comes from a file, by [Decode], or from an effect, by [Draw]. [Judge] gives the verdict, and [Steps] shows where they part.
//
// Runs are compared by time and not by frame number, so merging repeated frames changes nothing.
// Pixels are compared as premultiplied colour and coverage, so the colour that a file hides under a clear pixel does not count.
package compare

import (
	"bytes"
	"context"
	"image"
	"iter"

	"github.com/fxbake/fxbake/internal/base/timeline"
	"github.com/fxbake/fxbake/internal/codec/baseline"
	"github.com/fxbake/fxbake/internal/codec/imagefile"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// A Run is frames in time: a still picture or an animation.
type Run struct {
	Size   image.Point      // of a frame, in pixels
	Starts []particles.Time // of each frame, rising from 0
	Length particles.Time   // 0 for a still
	// Frames yields a frame of Size for each start, or an error and no more. It can be run again.
	// A frame must not be changed, and may be reused for the next.
	Frames iter.Seq2[*image.NRGBA, error]
	// Premultiplied says that the frames' colours are already multiplied by their alpha.
	Premultiplied bool

	slack            particles.Time // how far the file's format may have rounded a time
	isPicture, isGIF bool           // a baseline is neither
}

// Decode reads a baseline that "fxbake test --update" stored, or a PNG, APNG, GIF, WebP, JPEG, BMP, TIFF, TGA or PSD file.
// It checks the file's structure, and leaves the pixels until they are wanted. They take some tens of bytes each to
// compare, so look at the size of a stranger's file first.
func Decode(file []byte) (*Run, error) {
	if baseline.Marked(file) {
		record, frames, err := baseline.Read(file)
		if err != nil {
			return nil, err
		}
		s := record.Settings
		return &Run{
			Size: image.Pt(s.Width, s.Height), Frames: frames, Premultiplied: true,
			Starts: timeline.Times(s.Frames, s.FPS, particles.Seconds), Length: particles.Seconds(float64(s.Frames) / s.FPS),
		}, nil
	}
	picture, err := imagefile.Read(file)
	if err != nil {
		return nil, err
	}
	r := &Run{
		Size: picture.Size, Frames: picture.Frames, Premultiplied: picture.Premultiplied,
		slack: particles.Seconds(picture.Slack), isPicture: true, isGIF: bytes.HasPrefix(file, []byte("GIF8")),
	}
	for _, delay := range picture.Delays {
		r.Starts = append(r.Starts, r.Length)
		r.Length += particles.Seconds(delay)
	}
	return r, nil
}

// Draw returns a shot's frames, which are rendered as they are wanted. against is the run that they will be compared with, or nil.
// Against a picture file, they get the background and the alpha that "fxbake render" would give that file.
// Otherwise they keep all their light and coverage, as in a baseline.
func Draw(ctx context.Context, shot *bake.Shot, against *Run) *Run {
	finish := shot.Finish()
	if against != nil && against.isGIF {
		finish, _ = shot.GIF()
	}
	if against == nil || !against.isPicture {
		finish.Alpha = render.AlphaPremultiplied
	}
	frames := func(yield func(*image.NRGBA, error) bool) {
		for frame, err := range shot.FramesAt(ctx, shot.Times, finish) {
			if err != nil {
				yield(nil, err)
			} else if !yield(frame.Images[0], nil) {
				return
			}
		}
	}
	return &Run{
		Size: image.Pt(shot.Width, shot.Height), Starts: shot.Times, Length: particles.Seconds(float64(len(shot.Times)) / shot.FPS),
		Frames: frames, Premultiplied: finish.Alpha == render.AlphaPremultiplied,
	}
}

// rate returns the frames a second, or 0 if there is one frame or they are uneven.
func (r *Run) rate() float64 {
	count := particles.Time(len(r.Starts))
	if count < 2 {
		return 0
	}
	for i, start := range r.Starts {
		if off := start - r.Length/count*particles.Time(i); max(off, -off) > 2*r.slack+count {
			return 0
		}
	}
	return float64(count) / r.Length.Seconds()
}
