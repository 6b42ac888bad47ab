package render_test

import (
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/simd"
	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

func halfway(t *testing.T, effect string, args ...string) *image.NRGBA {
	t.Helper()
	clitest.WriteFile(t, "still.yaml", effect)
	clitest.Succeed(t, append([]string{"render", "still.yaml", "--at", "0.5", "-o", "still.png"}, args...)...)
	return clitest.ReadPNG(t, "still.png")
}

// A slab of 100 by 100 by 60 holds 200,000 squares that each hide 1·0.15, so its optical depth is 0.05 a unit.
func TestLightFallsOffThroughASlabAsDocumented(t *testing.T) {
	clitest.InFolder(t)
	for _, sun := range []struct {
		direction string
		shadow    float64
		pixel     func(depth, along int) (x, y int)
	}{
		{"[0, 1, 0]", 1, func(depth, along int) (int, int) { return along, depth }},
		{"[1, 0, 0]", 0.5, func(depth, along int) (int, int) { return 99 - depth, along }},
	} {
		picture := halfway(t, fmt.Sprintf(`{size: 100, camera: {view: [100, 100]}, light: {direction: %s, ambient: black, shadow: %g},
  emitters: [{burst: 200000, shape: {box: [100, 100, 60]}, texture: square, size: 1, opacity: 0.15, lit: true}]}`, sun.direction, sun.shadow))
		for _, depth := range []int{10, 25, 50, 90} {
			sum := 0.0
			for along := 20; along < 80; along++ {
				sum += float64(picture.NRGBAAt(sun.pixel(depth, along)).G) / 255 / 60
			}
			// A shadow starts a particle and a half beyond what casts it.
			d := 0.05 * sun.shadow * (float64(depth) + 0.5 - 1.5)
			if got, want := sum*sum, 0.85*math.Exp(-d)+0.15*math.Exp(-d/8); math.Abs(got/want-1) > 0.06 {
				t.Errorf("sun %s, at a depth of %d: %.3f of it arrives, not %.3f", sun.direction, depth, got, want)
			}
		}
	}
}

func TestARampIsEmittedAndGlowsOnItsNeighbours(t *testing.T) {
	clitest.InFolder(t)
	const scene = `{size: 40, camera: {view: [80, 80]}, background: black, light: {color: black, ambient: black, glow: %d}, emitters: [
  {burst: 3000, position: [-10, 0], shape: {sphere: 10}, size: 8, color: black, ramp: [black, red], lit: true},
  {burst: 3000, position: [10, 0], shape: {sphere: 10}, size: 8, lit: true}]}`
	dark, glowing := halfway(t, fmt.Sprintf(scene, 0)), halfway(t, fmt.Sprintf(scene, 2))
	if fire, smoke := dark.NRGBAAt(14, 20), dark.NRGBAAt(24, 20); fire.R < 250 || fire.G > 0 || smoke.R > 0 {
		t.Errorf("without glow, the fire is %v and the smoke %v", fire, smoke)
	}
	if near, far := glowing.NRGBAAt(23, 20), glowing.NRGBAAt(29, 20); near.R < 60 || far.R >= near.R || near.G > 0 {
		t.Errorf("with glow, the smoke is %v near the fire and %v far from it", near, far)
	}
}

const smallBlast = `size: 48
duration: 0.5
camera: {view: [300, 300], center: [0, 50]}
gas: {box: [300, 340], center: [0, 60], cells: 28, buoyancy: 400}
emitters:
  - {name: charges, burst: 5, shape: {sphere: 20}, life: 0.1, opacity: 0, on_birth: fire}
  - {name: fire, burst: 5000, shape: {sphere: 18}, size: 12, opacity: 0.3, color: gray, gas: {heat: 1.2, expand: 2},
     lit: {crust: 0.5}, sort: depth, ramp: [black, red, yellow]}
  - {name: embers, burst: 5, speed: 90, spread: 180, size: 3, gas: {follow: 0.4}, trail: {life: 0.1}}
`

func TestGasIsTheSameHoweverItIsBaked(t *testing.T) {
	clitest.InFolder(t, "a.yaml", smallBlast)
	frames := func(args ...string) string {
		limit.DropCaches() // so that the flow is solved again
		return clitest.RawFrames(t, append([]string{"a.yaml"}, args...)...)
	}
	const frame = 4 * 48 * 48
	slow, quick := frames("--fps", "12", "--threads", "1"), frames("--fps", "60", "--threads", "5")
	for i := range 6 {
		if slow[i*frame:][:frame] != quick[5*i*frame:][:frame] {
			t.Errorf("frame %d at 12 fps on one thread is not frame %d at 60 on five", i, 5*i)
		}
	}
	defer func(was bool) { simd.On = was }(simd.On)
	if simd.On = false; frames("--fps", "12") != slow {
		t.Error("the Go kernels give other pixels")
	}
	clitest.Succeed(t, "render", "a.yaml", "--fps", "12", "--shard", "2/2", "-o", "f/%02d.png")
	if last := clitest.ReadPNG(t, "f/05.png"); string(last.Pix) != slow[5*frame:] {
		t.Error("a shard gives other pixels")
	}
}

// moments returns the centre of a picture's opacity, and its spread round that.
func moments(picture *image.NRGBA) (x, y, spread float64) {
	var total, squares float64
	for i := range len(picture.Pix) / 4 {
		a, u, v := float64(picture.Pix[4*i+3]), float64(i%picture.Rect.Dx()), float64(i/picture.Rect.Dx())
		total, x, y, squares = total+a, x+a*u, y+a*v, squares+a*(u*u+v*v)
	}
	x, y = x/total, y/total
	return x, y, math.Sqrt(squares/total - x*x - y*y)
}

func TestThinnedGasKeepsItsShape(t *testing.T) {
	clitest.InFolder(t)
	fine := strings.NewReplacer("5000", "30000", "size: 12", "size: 7").Replace(smallBlast)
	x, y, spread := moments(halfway(t, fine))
	thinX, thinY, thinSpread := moments(halfway(t, fine, "--set", "density=0.1"))
	if moved := math.Hypot(thinX-x, thinY-y) / spread; moved > 0.05 || math.Abs(thinSpread/spread-1) > 0.05 {
		t.Errorf("its centre moves by %.3f of its spread, which goes from %.2f to %.2f", moved, spread, thinSpread)
	}
}

func TestGasWorksWithTheRestOfAnEffect(t *testing.T) {
	flame := "size: 32\nloop: true\nduration: 0.5\nfps: 10\ncamera: {view: [200, 200], center: [0, 60]}\ngas: {box: [140, 220], center: [0, 70], cells: 20}\n" +
		"emitters: [{name: fire, rate: 4000, life: 0.8, shape: {sphere: 15}, size: 14, gas: {heat: 1}, lit: true, ramp: [black, red]}]"
	clitest.InFolder(t, "a.yaml", smallBlast, "flame.yaml", flame, "b.yaml", "include: {effect: flame.yaml, position: [7, 0], at: 0.2}")
	if rounds := clitest.RawFrames(t, "flame.yaml", "--frames", "5"); rounds[:4*32*32] != string(halfway(t, flame).Pix) {
		t.Error("a loop does not come back to its first frame")
	}
	if clitest.RawFrames(t, "a.yaml", "--frames", "4") != clitest.RawFrames(t, "a.yaml", "--frames", "4", "--set", "time_scale=2") {
		t.Error("time_scale changes more than the pace")
	}
	blue := halfway(t, flame, "--recolor", "blue", "--set", "fire.color=black", "--set", "camera.position=[0, 0, 400]").NRGBAAt(16, 25)
	if blue.B < 100 || blue.B < blue.R {
		t.Errorf("recoloured, and in perspective, the flame is %v", blue)
	}
	risen := 0.0
	for _, p := range clitest.Dump(t, "b.yaml", "--at", "0.9") {
		risen = max(risen, p.Value["y"])
	}
	if risen < 40 {
		t.Errorf("included, it rises only to %g", risen)
	}
	clitest.Succeed(t, "sheet", "flame.yaml", "--segments", "--strict")
}
