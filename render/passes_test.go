package render_test

import (
	"image"
	"math"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/fxbake/fxbake/internal/color/srgb"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// shotOf opens a preset, or the text of an effect.
func shotOf(t *testing.T, effect string, s bake.Settings) *bake.Shot {
	t.Helper()
	if presets.Text(effect) == nil {
		s.FS, effect = fstest.MapFS{"e.yaml": {Data: []byte(effect)}, "m.obj": {Data: []byte(octahedron)}}, "e.yaml"
	}
	shot, err := bake.Open(t.Context(), effect, s)
	if err != nil {
		t.Fatal(err)
	}
	return shot
}

const octahedron = "v 1 0 0\nv 0 1 0\nv -1 0 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1\n" +
	"f 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\nf 2 1 6\nf 3 2 6\nf 4 3 6\nf 1 4 6\n"

var (
	bareFloats   = render.Finish{Alpha: render.AlphaPremultiplied, Depth: render.Depth16}
	motionFloats = render.Finish{Pass: render.PassMotion, Depth: render.Depth16}
)

// A floats is a copy of a frame's image.
type floats struct{ render.FloatImage }

func (f floats) at(x, y int) (p [4]float64) {
	for c := range p {
		p[c] = float64(f.Pix[y*f.Stride+4*x+c])
	}
	return p
}

// between reads bilinearly. Outside is clear.
func (f floats) between(x, y float64) (p [4]float64) {
	for corner := range 4 {
		at := image.Pt(int(math.Floor(x))+corner&1, int(math.Floor(y))+corner>>1)
		if weight := (1 - math.Abs(x-float64(at.X))) * (1 - math.Abs(y-float64(at.Y))); at.In(f.Rect) {
			for c, v := range f.at(at.X, at.Y) {
				p[c] += weight * v
			}
		}
	}
	return p
}

// moved returns the displacement at a pixel, in pixels with y down.
func (f floats) moved(x, y int) (float64, float64) {
	p := f.at(x, y)
	return (2*p[0] - 1) * float64(f.Rect.Dx()), (1 - 2*p[1]) * float64(f.Rect.Dy())
}

// floatsAt returns the images of each finish, by frame.
func floatsAt(t *testing.T, shot *bake.Shot, times []particles.Time, finishes ...render.Finish) (frames [][]floats) {
	t.Helper()
	for frame, err := range shot.FramesAt(t.Context(), times, finishes...) {
		if err != nil {
			t.Fatal(err)
		}
		var images []floats
		for _, f := range frame.Floats {
			images = append(images, floats{render.FloatImage{Pix: slices.Clone(f.Pix), Stride: f.Stride, Rect: f.Rect}})
		}
		frames = append(frames, images)
	}
	return frames
}

// stillOf draws an effect at 0.5 s, in a frame of 64 pixels at 10 frames a second.
func stillOf(t *testing.T, effect string, finishes ...render.Finish) []floats {
	t.Helper()
	shot := shotOf(t, effect, bake.Settings{Width: 64, Height: 64, FPS: 10})
	return floatsAt(t, shot, []particles.Time{particles.Second / 2}, finishes...)[0]
}

// onePixelAUnit is a camera for stillOf.
const onePixelAUnit = "camera: {view: [64, 64]}\n"

func TestMotionOfOneParticle(t *testing.T) {
	const moving = "burst: 1, position: [-10, 5], velocity: [20, -10], size: 30, "
	steady := func(_, _ float64) (float64, float64) { return 2, 1 }
	for effect, want := range map[string]func(x, y float64) (float64, float64){
		"emitters: [{" + moving + "}]": steady,
		"emitters: [{" + moving + "blend: additive, texture: fireball, ramp: [red, tan]}]": steady,
		"emitters: [{" + moving + "facing: xy}]":                                           steady,
		"emitters: [{" + moving + "surface: sphere}]":                                      steady,
		"emitters: [{" + moving + "model: {file: m.obj, tumble: 0}}]":                      steady,
		"emitters: [{" + moving + "lit: true}]":                                            steady,
		"post: {motion_blur: 180}\nemitters: [{" + moving + "}]":                           steady,
		"groups: [{name: g, threshold: 0.2}]\nemitters: [{" + moving + "group: g}]":        steady,
		"loop: true\nduration: 0.6\nemitters: [{" + moving + "life: 0.6}]":                 steady,
		"emitters: [{" + moving + "opacity: 1, trail: {life: 0.4, width: 9}}]":             steady,
		"emitters: [{burst: 1, size: 30, texture: {image: noise, scroll: [1, -0.5]}}]":     func(_, _ float64) (float64, float64) { return 3, 1.5 },
		"emitters: [{burst: 1, size: 30, texture: disc, spin: 900}]":                       func(x, y float64) (float64, float64) { return y - x, -x - y },
		"emitters: [{burst: 1, size: 40, texture: disc, over_life: {size: [0, 1]}}]":       func(x, y float64) (float64, float64) { return x / 5, y / 5 },
	} {
		images, worst, seen := stillOf(t, onePixelAUnit+effect, bareFloats, motionFloats), 0.0, 0
		for n := range 64 * 64 {
			if x, y := n%64, n/64; slices.Max(new(images[0].at(x, y))[:]) > 0.3 {
				gotX, gotY := images[1].moved(x, y)
				wantX, wantY := want(float64(x)-31.5, float64(y)-31.5)
				worst, seen = max(worst, math.Hypot(gotX-wantX, gotY-wantY)), seen+1
			}
		}
		if worst > 0.02 || seen < 20 {
			t.Errorf("%s\nis off by up to %.3f pixels, in %d", effect, worst, seen)
		}
	}
}

// blendingError returns how far frames that are blended by their motion are from the true frames
// half way between, as a share of how far a cross-fade is: over all the pairs, and for the last.
func blendingError(t *testing.T, shot *bake.Shot) (all, last float64) {
	t.Helper()
	frames := floatsAt(t, shot, shot.Times, bareFloats, motionFloats)
	var halves []particles.Time
	for _, at := range shot.Times {
		halves = append(halves, at+particles.Seconds(0.5/shot.FPS))
	}
	if !shot.Effect.Scene.Loop {
		halves = halves[:len(halves)-1]
	}
	var blendedSum, fadedSum float64
	for i, truth := range floatsAt(t, shot, halves, bareFloats) {
		from, to := frames[i], frames[(i+1)%len(frames)]
		var blended, faded float64
		for n := range shot.Width * shot.Height {
			x, y := n%shot.Width, n/shot.Width
			dx, dy := from[1].moved(x, y)
			a, b := from[0].between(float64(x)-dx/2, float64(y)-dy/2), to[0].between(float64(x)+dx/2, float64(y)+dy/2)
			for c, want := range truth[0].at(x, y) {
				blended += math.Abs((a[c]+b[c])/2 - want)
				faded += math.Abs((from[0].at(x, y)[c]+to[0].at(x, y)[c])/2 - want)
			}
		}
		blendedSum, fadedSum, last = blendedSum+blended, fadedSum+faded, blended/faded
	}
	return blendedSum / fadedSum, last
}

func TestMotionBlendsBetterThanACrossFade(t *testing.T) {
	if testing.Short() {
		t.Skip("simulates gas")
	}
	for name, set := range map[string][]string{"smoke": nil, "gas-explosion": {"density=0.1"}, "gas-campfire": {"density=0.3"}} {
		shot := shotOf(t, name, bake.Settings{Width: 128, Height: 128, Frames: 16, Set: set})
		all, last := blendingError(t, shot)
		t.Logf("%s: %.2f of a cross-fade's error, and %.2f for the last pair", name, all, last)
		if !(all <= 0.6) || (shot.Effect.Scene.Loop && !(last <= 0.6)) {
			t.Errorf("%s blends too badly", name)
		}
	}
}

func TestNormalsOfABall(t *testing.T) {
	for _, effect := range []string{
		"emitters: [{burst: 1, size: 56, texture: disc, rotation: 70}]",
		"emitters: [{burst: 1, size: 56, texture: dot, blend: additive}]",
		"mirror: x\nrotate: 90\nemitters: [{burst: 1, size: 56, surface: sphere}]",
		"groups: [{name: g, threshold: 0.5}]\nemitters: [{burst: 1, size: 56, texture: disc, group: g}]",
		"emitters: [{burst: 20000, shape: {sphere: 27}, size: 2, texture: disc, lit: true, sort: depth}]",
	} {
		normals, sum, count := stillOf(t, onePixelAUnit+effect, render.Finish{Pass: render.PassNormal, Depth: render.Depth16})[0], 0.0, 0.0
		for n := range 64 * 64 {
			x, y := (float64(n%64)-31.5)/27.5, (31.5-float64(n/64))/27.5
			if p := normals.at(n%64, n/64); x*x+y*y < 1 && p[3] > 0 {
				cos := (2*p[0]-1)*x + (2*p[1]-1)*y + (2*p[2]-1)*math.Sqrt(1-x*x-y*y)
				sum, count = sum+math.Acos(min(cos, 1))*180/math.Pi, count+1
			}
		}
		if t.Logf("%.1f degrees: %s", sum/count, effect); !(sum/count < 10) || count < 2000 {
			t.Errorf("%s\nis off by %.1f degrees on average, in %g pixels", effect, sum/count, count)
		}
	}
}

var sixWayFloats = []render.Finish{{Pass: render.PassSixWayA, Depth: render.Depth16}, {Pass: render.PassSixWayB, Depth: render.Depth16}}

func TestSixWayMatchesALitRender(t *testing.T) {
	const cloud = onePixelAUnit + `
emitters:
  - &lump {burst: 5000, shape: {sphere: 16}, position: [-8, -5, 4], size: 4, opacity: 0.3, color: "#c0c0c0", lit: true, sort: depth}
  - {<<: *lump, burst: 2000, shape: {sphere: 11}, position: [12, 9, -6]}
`
	maps := stillOf(t, cloud, sixWayFloats...)
	for side, direction := range []string{"[1, 0, 0]", "[0, 1, 0]", "[0, 0, -1]", "[-1, 0, 0]", "[0, -1, 0]", "[0, 0, 1]"} {
		lit := stillOf(t, cloud+"light: {ambient: black, direction: "+direction+"}", bareFloats)[0]
		var off, sum float64
		for n := range 64 * 64 {
			relit := srgb.FromLinear(maps[side/3].at(n%64, n/64)[side%3]) * maps[0].at(n%64, n/64)[3]
			off, sum = off+math.Abs(relit-lit.at(n%64, n/64)[1]), sum+lit.at(n%64, n/64)[1]
		}
		if t.Logf("from %s: off by %.2f%%", direction, 100*off/sum); !(off < 0.02*sum) {
			t.Errorf("the map differs from a render that is lit from %s", direction)
		}
	}
}

func TestPaintedLightStaysOutOfSixWay(t *testing.T) {
	maps := stillOf(t, onePixelAUnit+"emitters: [{burst: 1, size: 60, texture: smoke}]", append([]render.Finish{bareFloats}, sixWayFloats...)...)
	// topOverBottom compares a channel in the two halves of the puff.
	topOverBottom := func(picture floats, channel int) float64 {
		var sums, counts [2]float64
		for n := range 64 * 64 {
			if maps[0].at(n%64, n/64)[3] > 0.99 {
				sums[n/(64*32)] += picture.at(n%64, n/64)[channel]
				counts[n/(64*32)]++
			}
		}
		return sums[0] / counts[0] / (sums[1] / counts[1])
	}
	painted, front, top, bottom := topOverBottom(maps[0], 1), topOverBottom(maps[2], 2), topOverBottom(maps[1], 1), topOverBottom(maps[2], 1)
	if !(painted > 1.15 && math.Abs(front-1) < 0.05 && top > 2 && bottom < 0.5) {
		t.Errorf("the top is %.2f times the bottom in colour; lit from the front %.2f, from above %.2f and from below %.2f", painted, front, top, bottom)
	}
}

func TestEmissiveIsLightAlone(t *testing.T) {
	emissive := stillOf(t, onePixelAUnit+`
emitters:
  - {burst: 1, size: 20, texture: square, position: [-20, 0], color: red, blend: additive}
  - {burst: 1, size: 20, texture: square, position: [-10, 0], color: white, opacity: 0.5}
  - {burst: 1, size: 10, texture: square, position: [10, 0], color: lime, intensity: 1.25}
  - {burst: 1, size: 10, texture: square, position: [25, 0], color: white, ramp: [blue, blue], lit: true}`,
		render.Finish{Pass: render.PassEmissive, Depth: render.Depth16})[0]
	for x, want := range map[int][4]float64{6: {1, 0, 0, 1}, 17: {0.5, 0, 0, 1}, 27: {0, 0, 0, 1}, 42: {0, 0.25, 0, 1}, 57: {0, 0, 1, 1}} {
		if got := emissive.at(x, 32); math.Abs(got[0]-want[0])+math.Abs(got[1]-want[1])+math.Abs(got[2]-want[2])+math.Abs(got[3]-1) > 0.01 {
			t.Errorf("at %d is %.3f, want %v", x, got, want)
		}
	}
}

// Some engines blend a colour that is not multiplied by its alpha as if it were, so that it adds light as it fades.
func TestLightPastItsOpacityIsEmitted(t *testing.T) {
	shot := shotOf(t, onePixelAUnit+"emitters: [{burst: 1, size: 20, texture: square, opacity: 0.25}]", bake.Settings{Width: 64, Height: 64})
	shot.Effect.Scene.Layers[0].Materials[0].Equation = &render.Equation{Src: render.FactorOne, Dst: render.FactorOneMinusSrcAlpha, StraightColor: true}
	emissive := floatsAt(t, shot, []particles.Time{0}, render.Finish{Pass: render.PassEmissive, Depth: render.Depth16})[0][0]
	if got := emissive.at(32, 32)[0]; math.Abs(got-0.75) > 0.01 {
		t.Errorf("it emits %.2f, want 0.75", got)
	}
}

// A crowd's passes are drawn from some of it. Fire that reflects nothing shows just what it emits, and all of it is drawn for colour.
func TestThinnedCrowdKeepsItsLightAndCoverage(t *testing.T) {
	images := stillOf(t, onePixelAUnit+`
light: {glow: 0}
emitters:
  - &ball {burst: 20000, shape: {sphere: 18}, size: 3, color: black, ramp: [red, yellow], lit: {crust: 1}, sort: depth}
  - {<<: *ball, burst: 3000, shape: {sphere: 28}, opacity: 0.02}`,
		bareFloats, render.Finish{Pass: render.PassEmissive, Depth: render.Depth16}, sixWayFloats[0])
	var worst, covered float64
	for n := range 64 * 64 {
		want, emitted, coverage := images[0].at(n%64, n/64), images[1].at(n%64, n/64), images[2].at(n%64, n/64)[3]
		worst = max(worst, math.Abs(emitted[0]-want[0]), math.Abs(emitted[1]-want[1]), math.Abs(coverage-want[3]))
		covered += coverage
	}
	if worst > 1.0/255 || covered < 1000 {
		t.Errorf("off by up to %.1f/255, over %.0f pixels", 255*worst, covered)
	}
}

func TestDistortionMovesTheBackground(t *testing.T) {
	ramp := image.NewGray(image.Rect(0, 0, 64, 64))
	for i := range ramp.Pix {
		ramp.Pix[i] = uint8(i % 64 * 4)
	}
	images := stillOf(t, onePixelAUnit+"emitters: [{burst: 1, size: 40, texture: disc, opacity: 0.5, distort: 6}]",
		render.Finish{Background: render.Background{Image: ramp}, Depth: render.Depth16}, render.Finish{Pass: render.PassDistort, Depth: render.Depth16})
	for x, want := range map[int]float64{2: 0, 18: -3, 45: 3} {
		moved, _ := images[1].moved(x, 32)
		if shown := images[0].at(x, 32)[0] * 255 / 4; math.Abs(moved-want) > 0.05 || math.Abs(shown-(float64(x)-want)) > 0.05 {
			t.Errorf("pixel %d is displaced by %.2f and shows column %.2f; want %g", x, moved, shown, want)
		}
	}
}

func TestPassesLeaveColorAlone(t *testing.T) {
	shot := shotOf(t, "explosion", bake.Settings{Width: 70, Height: 50, Frames: 3})
	colors := func(finishes ...render.Finish) (pix []uint8) {
		for frame, err := range shot.Frames(t.Context(), finishes...) {
			if err != nil {
				t.Fatal(err)
			}
			pix = append(pix, frame.Images[0].Pix...)
		}
		return pix
	}
	if !slices.Equal(colors(render.Finish{}), colors(append([]render.Finish{{}, motionFloats}, sixWayFloats...)...)) {
		t.Error("colour differs when passes are drawn with it")
	}
}

func TestHalvesMakeTheWhole(t *testing.T) {
	const aura = `
emitters:
  - {burst: 40, shape: {sphere: 25}, size: 12, color: red..blue, sort: depth}
  - {burst: 3, speed: 60, direction: [0.3, 0.1, 1], spread: 40, position: [0, 0, -15], size: 4, trail: {life: 0.5, width: 6}, sort: depth}
`
	for _, test := range []struct{ camera, effect string }{
		{"", aura},
		{"yaw: 40, position: [0, 0, 200]", aura},
		{"pitch: 30", "emitters: [{burst: 1, size: 60, rotation: 30, facing: xz, texture: rune}]"},
		{"pitch: 20", "emitters: [{burst: 1, size: 40, surface: cylinder, texture: streaks, opacity: 0.7}]"},
	} {
		var parts [3]floats
		for i, clip := range []string{"none", "front", "back"} {
			parts[i] = stillOf(t, "camera: {clip: "+clip+", "+test.camera+"}\n"+test.effect, bareFloats)[0]
		}
		var worst, front, back float64
		for i, whole := range parts[0].Pix {
			over := parts[1].Pix[i] + parts[2].Pix[i]*(1-parts[1].Pix[i|3])
			worst, front, back = max(worst, math.Abs(float64(over-whole))*255), front+float64(parts[1].Pix[i]), back+float64(parts[2].Pix[i])
		}
		if t.Logf("{%s}: off by %.2f/255", test.camera, worst); worst > 2 || min(front, back) < max(front, back)/5 {
			t.Errorf("{%s} %s\nis off by %.1f/255, with %.0f in front and %.0f behind", test.camera, test.effect, worst, front, back)
		}
	}
}

// A tile has no seam if moving the camera only slides it round.
func TestWrappedFrameHasNoSeam(t *testing.T) {
	const weather = `
post: {bloom: {strength: 2, radius: 0.1, threshold: 0.2}}
groups: [{name: g, threshold: 0.4, outline: {width: 2, color: red}}]
emitters:
  - {burst: 30, shape: {box: [200, 200]}, size: 5..25, color: red..blue, speed: 90, spread: 180, trail: {width: 3}}
  - {burst: 9, shape: {box: [90, 90]}, size: 30, group: g}
  - {burst: 2, shape: {box: [90, 90]}, size: 20, surface: torus}`
	tile := stillOf(t, "camera: {view: [64, 64], wrap: xy}"+weather, bareFloats)[0]
	slid, worst := stillOf(t, "camera: {view: [64, 64], wrap: xy, center: [32, -32]}"+weather, bareFloats)[0], 0.0
	for n := range 64 * 64 {
		for c, v := range slid.at(n%64, n/64) {
			worst = max(worst, 255*math.Abs(v-tile.at((n+32)%64, (n/64+32)%64)[c]))
		}
	}
	if t.Logf("off by %.2f/255", worst); worst > 2 {
		t.Errorf("the tile's edges differ by %.1f/255 from a frame that has them in its middle", worst)
	}
}

func TestSupersamplingFiltersALargerFrame(t *testing.T) {
	at := []particles.Time{particles.Second / 5}
	small := floatsAt(t, shotOf(t, "explosion", bake.Settings{Width: 30, Height: 30, Supersample: 3}), at, bareFloats)[0][0]
	large := floatsAt(t, shotOf(t, "explosion", bake.Settings{Width: 90, Height: 90}), at, bareFloats)[0][0]
	for i, got := range small.Pix {
		var want float64
		for n := range 9 {
			want += large.at(i/4%30*3+n%3, i/120*3+n/3)[i%4] / 9
		}
		if math.Abs(float64(got)-want) > 1.0/255 {
			t.Fatalf("value %d is %.4f, want %.4f", i, got, want)
		}
	}
}
