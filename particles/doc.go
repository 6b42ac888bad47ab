// Package particles simulates particle effects. It knows no pixels and no files.
//
// A [System] is a running set of particles, and a [Source] makes one from a
// seed, so that an effect can be replayed. [EmitterConfig] is the built-in
// Source and [Emitter] its System; programs may add their own. [Loop] and
// [Placement] wrap any Source, and a [Manager] runs many systems on one clock.
// A [Gas] is moving air that emitters stir and their particles ride in.
//
// x is right, y is up and z points at the viewer. Angles are degrees,
// counter-clockwise from +x. Results depend only on the configuration, the seed
// and the time: not on the CPU, the number of threads, or the times asked before.
//
// A live particle takes about 150 bytes. A system returns an error rather than
// hold more than 20 million, or more than [Playback.MaxParticles].
package particles
