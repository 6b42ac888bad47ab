package quantize

import (
	"math"
	"slices"
)

// A Goal says what a palette is fitted for.
type Goal struct {
	Colors   int     // at most
	Backdrop uint32  // is one of them, unless it is Clear
	Worth    int64   // no colour is spent on a cluster whose squared errors sum to less
	Dither   float64 // the strength of the error diffusion that will use it, from 0 to 1
}

// Fit chooses colours for samples, which it reorders.
//
// It starts from the means of clusters. Those lie inside the cloud of samples, and dithering only mixes
// colours, so it could never reach the outside of the cloud: the heart of a glow, or a vivid hue.
// So samples are then dithered in a small rehearsal, and the colours move to make up for what it missed.
func (p *Palette) Fit(samples []Color, goal Goal) {
	swatches := make([]*swatch, 0, goal.Colors)
	if goal.Backdrop != Clear || len(samples) == 0 {
		swatches = append(swatches, &swatch{Color: OKLab().Color(goal.Backdrop &^ Clear), pinned: true})
	}
	for _, c := range split(samples, goal.Colors-len(swatches), goal.Worth) {
		swatches = append(swatches, newSwatch(c.samples))
	}
	slices.SortStableFunc(swatches, func(a, b *swatch) int { return int(a.L) - int(b.L) })
	for i, s := range swatches {
		s.near = nearest(swatches, i)
	}
	for round := range rounds {
		for i, s := range swatches {
			s.rehearse(swatches, (round+i)%shares, int32(goal.Dither*16))
		}
		for _, s := range swatches {
			s.move(int32(rounds - round))
		}
	}
	colors := make([]Color, len(swatches))
	for i, s := range swatches {
		colors[i] = s.Color
	}
	p.Set(colors)
}

// These were chosen on rendered effects and photographs together. More rounds or neighbours cost time, and gained little.
const (
	rounds     = 4
	shares     = 8 // of the samples, of which a round takes one
	neighbours = 8 // colours that a sample is dithered with
	dots       = 4 // pixels that a sample is dithered over
	// missWeight is how much more the error of the dots' mean counts than that of each dot. More makes grain.
	missWeight = 8
	// mostMiss bounds that error, in levels. A small palette would otherwise spread too far apart to be mixed.
	mostMiss = 5
	fraction = 8 // bits, of the channels of a colour that is being moved
)

// A swatch is a colour of a palette in the making. It moves in sRGB, which needs no way
// back from OKLab, has the gamut for its bounds, and over a short way is nearly the same.
type swatch struct {
	Color
	samples []Color // that it started from
	pinned  bool
	near    [neighbours]uint8 // the nearest swatches, itself among them
	precise channels          // with a fraction
	pull    channels          // summed over this round's uses
	uses    int32
}

// newSwatch starts at the mean of samples. A colour that dominates them is pinned instead, so that flat areas need no dithering.
func newSwatch(samples []Color) *swatch {
	var (
		sum    channels
		leader Color // by Boyer and Moore's majority vote
		lead   int
	)
	for _, c := range samples {
		sum = sum.plus(channelsOf(c))
		if lead == 0 {
			leader = c
		}
		if lead--; leader.RGB == c.RGB {
			lead += 2
		}
	}
	if len(samples) >= 8 && lead*4 > len(samples) {
		return &swatch{Color: leader, samples: samples, pinned: true}
	}
	s := &swatch{samples: samples}
	s.place(sum.times(1<<fraction, int32(len(samples))))
	return s
}

func (s *swatch) place(c channels) {
	s.precise = c.clamped(0, 255<<fraction)
	round := func(v int32) uint32 { return uint32(v+1<<fraction/2) >> fraction }
	s.Color = OKLab().Color(round(s.precise.r) | round(s.precise.g)<<8 | round(s.precise.b)<<16)
}

// nearest lists the swatches nearest to one of them, which are in order of lightness. If they are too few, that one fills the list.
func nearest(all []*swatch, own int) (near [neighbours]uint8) {
	var best [neighbours]int64 // distances in order, each with an index in its low byte
	for k := range best {
		best[k] = math.MaxInt32<<8 | int64(own)
	}
	l, a, b := all[own].Place()
	for _, way := range [2]int{1, -1} {
		for i := own + min(way, 0); i >= 0 && i < len(all); i += way {
			worst := best[neighbours-1]
			if gap := int64(all[i].L) - int64(l); gap*gap<<8 > worst {
				break
			}
			next := int64(all[i].Distance(l, a, b))<<8 | int64(i)
			if next > worst {
				continue
			}
			for k, v := range &best {
				best[k], next = min(v, next), max(v, next)
			}
		}
	}
	for k, v := range best {
		near[k] = uint8(v)
	}
	return near
}

// rehearse dithers one share of the samples, and has each pull at the colours that it used. dither is in 16ths.
func (s *swatch) rehearse(all []*swatch, share int, dither int32) {
	var near [neighbours]Color
	for k, i := range s.near {
		near[k] = all[i].Color
	}
	feedback := 12 * dither // in 256ths of what is owed
	for i := share; i < len(s.samples); i += shares {
		var (
			owedL, owedA, owedB int32
			used                [dots]*swatch
			missed              channels
		)
		l, a, b := s.samples[i].Place()
		want := channelsOf(s.samples[i])
		for dot := range used {
			aimL, aimA, aimB := l+owedL*feedback>>8, a+owedA*feedback>>8, b+owedB*feedback>>8
			best := int64(math.MaxInt64)
			for k := range near {
				best = min(best, int64(near[k].Distance(aimL, aimA, aimB))<<8|int64(k))
			}
			got := all[s.near[best&(neighbours-1)]]
			owedL, owedA, owedB = owedL+l-int32(got.L), owedA+a-int32(got.A), owedB+b-int32(got.B)
			used[dot], missed = got, missed.plus(want.minus(channelsOf(got.Color)))
		}
		// With no dither this is the sample itself, and the whole is k-means.
		target := want.plus(missed.clamped(-mostMiss*dots, mostMiss*dots).times(missWeight*dither, 16*dots))
		for _, u := range used {
			u.pull, u.uses = u.pull.plus(target.minus(channelsOf(u.Color))), u.uses+1
		}
	}
}

// move follows up to half of the mean pull: less in later rounds, and less on the word of few samples.
func (s *swatch) move(roundsLeft int32) {
	if !s.pinned {
		s.place(s.precise.plus(s.pull.times(roundsLeft<<fraction, rounds*2*(s.uses+dots))))
	}
	s.pull, s.uses = channels{}, 0
}
