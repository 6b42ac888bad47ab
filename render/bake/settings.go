package bake

import (
	"cmp"
	"context"
	"errors"
	"image/color"
	"io/fs"
	"math"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/timeline"
	"github.com/fxbake/fxbake/internal/color/pixelart"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
)

// Settings stand for the command's flags of the same names. A zero value leaves the choice to the effect,
// and what the effect leaves open is as in the command: seed 1, 30 frames a second, and 256 pixels a side.
type Settings struct {
	// FS holds the effect's files. nil means the machine's.
	FS fs.FS
	render.Resources

	// Set changes values of the effect, each written PATH=VALUE.
	Set []string
	// Solo names the only emitters to draw.
	Solo []string
	// Textures are image files that replace the effect's.
	Textures []string
	// Recolor is a colour to move the effect's hue to.
	Recolor string
	// Animation names the one that a Godot scene plays.
	Animation string
	// Rotate turns the whole effect, in degrees counter-clockwise.
	Rotate *float64
	// Mirror flips it: "x", "y" or "none".
	Mirror string
	// ThinGas draws gas with a tenth of its particles, for a quick look.
	ThinGas bool
	// Seeds each give a shot.
	Seeds []uint64
	// Variant names these settings among others for the same effect: see [Settings.Vary].
	Variant string

	// Start is how much of the effect's beginning to skip, or [presets.StartAuto].
	Start *particles.Time
	// Duration is how long the frames last, or the period of a loop.
	Duration particles.Time
	// FPS is frames a second.
	FPS float64
	// Frames are spread over the duration. With FPS, they set it.
	Frames int
	// Loop makes the effect a seamless loop, or unmakes one.
	Loop *bool

	// Width and Height are a frame's, in pixels. Give both or neither.
	Width, Height int
	// PixelsPerUnit fixes the scale. With no size, the frame is made to fit.
	PixelsPerUnit float64
	// Pivot puts the origin at these fractions of the frame, from its top left.
	Pivot *[2]float64
	// FitEach frames each seed and variant on its own.
	FitEach bool
	// Thorough measures the effect's bounds even where its camera is fixed.
	Thorough bool
	// Supersample draws that many times as wide and as high, up to 8, and filters down.
	Supersample int

	// Background is a colour, or the path of an image.
	Background string
	// Alpha is how images store transparency.
	Alpha render.Alpha
	// Bits is the size of a PNG's channels: 8 or 16. 0 means 8.
	Bits int
	// Passes name the images to draw beside colour, from among [PassNames].
	Passes []string
	// FlipY makes y point down in the passes that hold directions.
	FlipY bool

	// Colors is the most that a GIF or pixel art has, from 2 to 256.
	Colors int
	// Dither is the strength of dithering in either, from 0 to 1.
	Dither *float64
	// PixelArt turns pixel art on or off. Where it is nil, a Palette, an Outline or an Upscale turns it on.
	PixelArt *bool
	// Palette is a list of colours with commas between, or the path of a file.
	Palette string
	// Outline goes round pixel art. A clear one is none.
	Outline *color.NRGBA
	// Upscale is how many pixels wide each one of pixel art is. It multiplies Width and Height.
	Upscale int

	// Context is that of [presets.Options], for [Load].
	Context context.Context
}

// check refuses values that no flag could give.
func (s *Settings) check() error {
	isFinite := func(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
	isFraction := func(x float64) bool { return x >= 0 && x <= 1 }
	switch {
	case min(s.Width, s.Height, s.Frames, s.Upscale, s.Supersample) < 0 || min(s.FPS, s.PixelsPerUnit) < 0 || s.Duration < 0:
		return errors.New("bake: a size, a rate or a length is negative")
	case !isFinite(s.FPS) || !isFinite(s.PixelsPerUnit) || (s.Rotate != nil && !isFinite(*s.Rotate)):
		return errors.New("bake: a rate, a scale or an angle is not a finite number")
	case s.Duration > 0 && s.impliedDuration() > 0:
		return errors.New("give at most two of --duration, --frames and --fps")
	case (s.Width == 0) != (s.Height == 0):
		return errors.New("bake: give both a width and a height, or neither")
	case max(s.Width, s.Height) > limit.FrameSide:
		return limit.Exceeded("pixels on a frame's side", float64(max(s.Width, s.Height)), limit.FrameSide)
	case s.Upscale > pixelart.MostUpscale:
		return limit.Exceeded("times of upscaling", float64(s.Upscale), pixelart.MostUpscale)
	case s.Start != nil && *s.Start < presets.StartAuto:
		return errors.New("bake: the start is negative")
	case s.Bits != 0 && s.Bits != 8 && s.Bits != 16:
		return errors.New("bake: a PNG has 8 or 16 bits")
	case s.Colors != 0 && (s.Colors < 2 || s.Colors > 256):
		return errors.New("bake: a palette has from 2 to 256 colours")
	case s.Dither != nil && !isFraction(*s.Dither):
		return errors.New("bake: the strength of dithering is from 0 to 1")
	case s.Pivot != nil && (!isFraction(s.Pivot[0]) || !isFraction(s.Pivot[1])):
		return errors.New("bake: a pivot is two fractions from 0 to 1")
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
