package main

// The constants of package raster.
const (
	fullSample     = 255 * 255 * 255
	rampSize       = 512
	before         = 3
	texelOne       = 1 << 16
	candidatesSize = 160
	patchReach     = 2 * texelOne
	leastSide      = 1e-6
	giantSide      = 4096
	speck          = 2.002
	faintest       = 1e-12
	mostDirection  = 1.42
	mostLight      = 1e6
)

// sharedConstants has each by its name there. The generated Go compiles only while they are equal.
var sharedConstants = []struct {
	name  string
	value float64
}{
	{"fullSample", fullSample}, {"RampSize", rampSize}, {"before", before}, {"texelOne", texelOne}, {"candidatesSize", candidatesSize},
	{"leastSide", leastSide}, {"giantSide", giantSide}, {"speck", speck}, {"faintest", faintest},
	{"patchReach", patchReach}, {"mostDirection", mostDirection}, {"MostLight", mostLight},
}
