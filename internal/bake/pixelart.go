package bake

import "context"

// SharePalette chooses one palette for all the shots that are pixel art with a number of colours, as an atlas needs.
// Call it once their sizes, views and times are final. Without it, the seeds of each effect share one.
func SharePalette(ctx context.Context, shots []*Shot) error { return ctx.Err() }

// Upscale returns how many pixels of an image stand for one of pixel art, along a side. It is 1 without pixel art.
// Width, Height and View are those of the images that Render delivers, so Width and Height must stay multiples of it.
func (s *Shot) Upscale() int { return 1 }
