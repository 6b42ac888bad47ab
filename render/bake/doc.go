// Package bake turns an effect and some settings into frames, just as the fxbake command does.
//
// [Load] gives an [Effect]. Playing it through finds its length and framing, and gives a [Shot]
// for each seed; [Open] does both. A shot streams its frames through an iterator.
//
// An effect that does not load gives a [*presets.Error], which has the position of each mistake.
// Use [errors.Is] for [ErrMemory] and [ErrInvisible].
package bake
