// Package timeline says how many frames an animation has, and when each shows.
package timeline

import "math"

// Count returns the number of frames that cover some seconds at a rate. It may be too large for an int.
func Count(seconds, fps float64) float64 {
	// The slack keeps a duration that was rounded to ticks from gaining a frame.
	return max(1, math.Ceil(float64(seconds*fps)-1e-4))
}

// Times returns the times of some frames, each converted from seconds: frame i shows i/fps.
func Times[Time any](count int, fps float64, fromSeconds func(float64) Time) []Time {
	times := make([]Time, count)
	for i := range times {
		times[i] = fromSeconds(float64(i) / fps)
	}
	return times
}
