// Package encode writes images and animations onto an io.Writer. It knows nothing of particles or paths.
//
// Frames are [image.NRGBA], whose bytes are written as they are. Animations are
// streamed, so memory does not grow with the number of frames, and the same
// frames always give the same bytes.
package encode

import "image"

// An Animation takes frames of one size, in order.
type Animation interface {
	// Add appends a frame. The image may be reused once Add returns.
	Add(frame *image.NRGBA) error
	// Close finishes the animation. It does not close the writer.
	Close() error
}
