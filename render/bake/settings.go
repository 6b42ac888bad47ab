// Package bake joins an effect with the settings of a command, and works out
// what every command needs: the length, the frame times, the size and the view.
package bake

import (
	"cmp"
	"io/fs"
	"math"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

// Settings are the shared flags. A zero value leaves the choice to the effect.
type Settings struct {
	Width, Height int
	FPS           float64
	Duration      particles.Time
	Frames        int
	Loop          *bool
	Seeds         []uint64
	Solo, Mute    []string // names of emitters
	Textures      []string
	Set           []string
	Background    string // a colour or the path of an image
	Alpha         render.Alpha
	Pivot         *[2]float64
	PixelsPerUnit float64
	FitEach       bool // frames each seed on its own
	// Colors and Dither serve both GIF and pixel art. Dither is a strength from 0 to 1.
	Colors   int
	Dither   *float64
	PixelArt PixelArtSettings
	// Recolor is a colour to move the effect's hue to.
	Recolor string
	// Thorough measures the effect's bounds even where its camera is fixed.
	Thorough bool

	// FS holds the effect's files. nil means the machine's.
	FS fs.FS
	render.Resources
}

const defaultSide = 256

// impliedDuration returns the duration that --frames with --fps gives, or 0.
func (s *Settings) impliedDuration() particles.Time {
	if s.Frames == 0 || s.FPS == 0 {
		return 0
	}
	return particles.Seconds(float64(s.Frames) / s.FPS)
}

// timeline returns the frame rate and the time of each frame, for an effect of this length and rate.
func (s *Settings) timeline(duration particles.Time, fps float64) (float64, []particles.Time, error) {
	fps = cmp.Or(s.FPS, fps)
	// The slack keeps a duration that was rounded to ticks from gaining a frame.
	count := max(1, math.Ceil(float64(duration.Seconds()*fps)-1e-4))
	if s.Frames > 0 {
		count = float64(s.Frames)
		fps = cmp.Or(s.FPS, count/duration.Seconds())
	}
	if count > limit.Frames {
		return 0, nil, limit.Exceeded("frames", count, limit.Frames)
	}
	if length := count / fps; length > limit.Seconds+1/fps {
		return 0, nil, limit.Exceeded("seconds of simulated time", length, limit.Seconds)
	}
	return fps, FrameTimes(int(count), fps), nil
}

// FrameTimes returns the times of some frames at a rate: frame i shows i/fps.
func FrameTimes(count int, fps float64) []particles.Time {
	times := make([]particles.Time, count)
	for i := range times {
		times[i] = particles.Seconds(float64(i) / fps)
	}
	return times
}

// A Shard is one of several runs that share some work. The zero value is the whole.
type Shard struct{ Index, Count int } // Index counts from 1

// Has reports whether item i, counted from 0, is this shard's. Taking turns spreads costly neighbours evenly.
func (s Shard) Has(i int) bool { return s.Count == 0 || i%s.Count == s.Index-1 }
