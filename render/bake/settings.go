package bake

import (
	"cmp"
	"errors"
	"image/color"
	"io/fs"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/timeline"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
)

// Settings stand for the command's flags of the same names. A zero value leaves the choice to the effect,
// and what the effect leaves open is as in the command: seed 1, 30 frames a second, and 256 pixels a side.
type Settings struct {
	Width, Height int // pixels
	FPS           float64
	Duration      particles.Time
	// Frames are spread over the duration. With FPS, they set it.
	Frames int
	Loop   *bool
	Seeds  []uint64
	// FitEach frames each seed on its own.
	FitEach bool
	// Set changes values of the effect, each written PATH=VALUE.
	Set []string
	// Solo names the only emitters to draw.
	Solo []string
	// Textures are image files that replace the effect's.
	Textures []string
	// Recolor is a colour to move the effect's hue to.
	Recolor string
	// Background is a colour, or the path of an image.
	Background string
	Alpha      render.Alpha
	// Pivot puts the origin at these fractions of the frame, from its top left.
	Pivot         *[2]float64
	PixelsPerUnit float64
	// Colors and Dither serve both GIF and pixel art. Dither is a strength from 0 to 1.
	Colors int
	Dither *float64
	// PixelArt turns pixel art on or off. Where it is nil, a Palette, an Outline or an Upscale turns it on.
	PixelArt *bool
	Palette  string       // a list of colours, or a path
	Outline  *color.NRGBA // clear for none
	Upscale  int
	// Thorough measures the effect's bounds even where its camera is fixed.
	Thorough bool
	// FS holds the effect's files. nil means the machine's.
	FS fs.FS
	render.Resources
	// Animation names the one that a Godot scene plays.
	Animation string

	// Start is how much of the effect's beginning to skip, or presets.StartAuto.
	Start *particles.Time
	// Rotate is in degrees, and Mirror is "x", "y" or "none".
	Rotate *float64
	Mirror string
	// Variant names these settings among others for the same effect: see [Settings.Vary].
	Variant string

	// Passes name the images to draw beside colour, from among [PassNames].
	Passes []string
	// FlipY makes y point down in those that hold directions.
	FlipY bool
	// Bits is 8 or 16, for a PNG. 0 means 8.
	Bits        int
	Supersample int
	// ThinGas draws gas with a tenth of its particles, as the preview does at first.
	ThinGas bool
}

// check refuses numbers that no flag could give.
func (s *Settings) check() error {
	switch {
	case s.Duration > 0 && s.impliedDuration() > 0:
		return errors.New("give at most two of --duration, --frames and --fps")
	case (s.Width == 0) != (s.Height == 0):
		return errors.New("bake: give both a width and a height, or neither")
	case s.Start != nil && *s.Start < presets.StartAuto:
		return errors.New("bake: the start is negative")
	case s.Bits != 0 && s.Bits != 8 && s.Bits != 16:
		return errors.New("bake: a PNG has 8 or 16 bits")
	case !(min(s.FPS, s.PixelsPerUnit) >= 0) || min(s.Width, s.Height, s.Frames, s.Upscale) < 0 || s.Duration < 0:
		return errors.New("bake: a size, a rate or a length is negative")
	}
	return nil
}

// impliedDuration returns the duration that Frames with FPS gives, or 0.
func (s *Settings) impliedDuration() particles.Time {
	if s.Frames == 0 || s.FPS == 0 {
		return 0
	}
	return particles.Seconds(float64(s.Frames) / s.FPS)
}

// timeline returns the frame rate and the time of each frame, for an effect of this length and rate.
func (s *Settings) timeline(duration particles.Time, fps float64) (float64, []particles.Time, error) {
	fps = cmp.Or(s.FPS, fps)
	count := timeline.Count(duration.Seconds(), fps)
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
	return fps, timeline.Times(int(count), fps, particles.Seconds), nil
}
