// Package render draws particle systems into images. It reads no files.
//
// A [Scene] pairs sources of particles with a [Material] for each kind of batch,
// and has a [Camera]. [Scene.Survey] plays it once to find its length and its
// [Framing]. A [Renderer] then streams frames in order, drawing on all cores.
// The pixels are the same for any number of threads and on every CPU.
//
// Memory grows with the frame's size and the number of live particles, up to
// [Resources.MaxMemory], and not with the number of frames.
package render

// Revision goes up with every release in which the same scene can give other pixels.
const Revision = 2
