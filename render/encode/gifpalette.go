package encode

import "github.com/fxbake/fxbake/internal/color/quantize"

const (
	leastSamples = 3072 // choose a palette, if that many pixels changed
	// sceneryWeight is how many pixels one of scenery counts for, as its error is seen in many frames.
	sceneryWeight = 8
	// colorCodes is how many LZW codes one more colour must be worth. It makes all strings shorter.
	colorCodes = 4
)

// choosePalette returns colours for the pixels that changed. They include the backdrop, unless that is clear.
func (f *gifFrame) choosePalette(backdrop uint32) *quantize.Palette {
	switch {
	case f.style.palette != nil:
		return f.style.palette
	case f.style.exact:
		f.listColors()
		f.own.Set(f.samples)
	default:
		step := f.sampleStep(backdrop)
		f.sample(backdrop, step)
		worth := colorCodes * int64(f.style.tolerance) / int64(step)
		f.own.Fit(f.samples, quantize.Goal{Colors: f.style.colors, Backdrop: backdrop, Worth: worth, Dither: f.style.dither})
	}
	return &f.own
}

// listColors takes each colour in the box once, or black if it has none.
func (f *gifFrame) listColors() {
	var census quantize.Census
	for y := f.box.Min.Y; y < f.box.Max.Y; y++ {
		census.Count(f.picture[y*f.size.X:][f.box.Min.X:f.box.Max.X])
	}
	f.samples = f.samples[:0]
	for _, rgb := range census.Colors {
		f.samples = append(f.samples, quantize.OKLab().Color(rgb))
	}
	if len(f.samples) == 0 {
		f.samples = append(f.samples, quantize.OKLab().Color(0))
	}
}

// weight is how much a pixel counts in the choice of a palette.
func (r *sourceRow) weight(x int, backdrop uint32) int {
	switch {
	case r.is[x] == r.was[x] || r.is[x] == backdrop:
		return 0
	case r.isScenery(x):
		return sceneryWeight
	}
	return 1
}

// sampleStep returns how much weight a sample is to stand for.
func (f *gifFrame) sampleStep(backdrop uint32) int {
	const every = 4 // rows, which is enough for an estimate
	total := 0
	for y := f.box.Min.Y; y < f.box.Max.Y; y += every {
		r := f.row(y)
		for x, to := differing(r.was, r.is); x < to; x++ {
			total += every * r.weight(x, backdrop)
		}
	}
	return max(1+total/(leastSamples+total/64), 2*total/quantize.MaxSamples)
}

// sample takes a pixel for about every step of weight.
func (f *gifFrame) sample(backdrop uint32, step int) {
	space, random, wait := quantize.OKLab(), uint32(1), 0
	f.samples = f.samples[:0]
	for y := f.box.Min.Y; y < f.box.Max.Y; y++ {
		r := f.row(y)
		for x, to := differing(r.was, r.is); x < to; x++ {
			wait -= r.weight(x, backdrop)
			for wait < 0 && len(f.samples) < quantize.MaxSamples {
				// Uneven steps cannot fall in with a pattern.
				random = random*1664525 + 1013904223
				wait += 1 + int(random>>16)*(2*step-1)>>16
				f.samples = append(f.samples, space.Color(r.is[x]))
			}
		}
	}
}
