package compare

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/fxbake/fxbake/internal/codec/imagefile"
	"github.com/fxbake/fxbake/particles"
)

func pixel(r, g, b, a byte) *image.NRGBA {
	return &image.NRGBA{Pix: []byte{r, g, b, a}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
}

// film makes a clip of one pixel from text such as "a20 b40": each frame's letter and milliseconds. With a slack of 5 it is like a GIF.
func film(text string, slack particles.Time) *imagefile.Clip {
	const millisecond = particles.Second / 1000
	c := &imagefile.Clip{Size: image.Pt(1, 1), Slack: slack * millisecond}
	var letters []byte
	for _, word := range strings.Fields(text) {
		var delay particles.Time
		_, _ = fmt.Sscan(word[1:], &delay)
		letters, c.Starts, c.Length = append(letters, word[0]), append(c.Starts, c.Length), c.Length+delay*millisecond
	}
	c.Frames = func(yield func(*image.NRGBA, error) bool) {
		for _, letter := range letters {
			if !yield(pixel(letter, 0, 0, 255), nil) {
				return
			}
		}
	}
	return c
}

func TestClipsAreComparedByTime(t *testing.T) {
	for _, c := range []struct {
		why, before, after string
		slack              particles.Time
		differing          int
		changes            string
	}{
		{"merged frames", "a20 a20 b20 c20", "a40 b20 c20", 0, 0, ""},
		{"doubled frames", "a40 b40", "a20 a20 b20 b20", 0, 0, ""},
		{"all in one frame", "a20 a20 a20", "a60", 0, 0, ""},
		{"a GIF's rounding", "a33 b34 c33", "a30 b40 c30", 5, 0, ""},
		{"a still and a GIF of it", "a", "a100", 5, 0, ""},
		{"late by a GIF's step", "a30 b40 c40", "a40 b30 c40", 5, 1, ""},
		{"a flash shorter than the slack", "a50 b50", "a49 x2 b49", 5, 1, ""},
		{"one frame late", "a20 b20 c20 c20", "a20 a20 b20 c20", 0, 2, ""},
		{"cut short", "a20 b20 c20", "a20 b20", 0, 0, "length 0.06 s 0.04 s"},
		{"slower", "a20 b20", "a40 b40", 0, 1, "length 0.04 s 0.08 s, rate 50 fps 25 fps"},
		{"more frames", "a40 c40", "a20 b20 c20 d20", 0, 2, "rate 25 fps 50 fps"},
		{"a still and an animation", "a", "a20 b20", 0, 1, "length a still 0.04 s"},
	} {
		pair := Pair{film(c.before, 0), film(c.after, c.slack)}
		v, err := pair.Judge(t.Context(), Tolerance{})
		var changes []string
		for _, change := range pair.Changes(v) {
			changes = append(changes, change.Kind+" "+change.Before+" "+change.After)
		}
		if got := strings.Join(changes, ", "); err != nil || v.Differing != c.differing || got != c.changes {
			t.Errorf("%s: %d frames differ, with changes %q, %v; want %d and %q", c.why, v.Differing, got, err, c.differing, c.changes)
		}
	}
}

func TestEveryFrameIsOnTheTimeline(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	some := func() *imagefile.Clip {
		text := ""
		for range 1 + random.IntN(6) {
			text += fmt.Sprintf("a%d ", 1+random.IntN(20))
		}
		return film(text, particles.Time(5*random.IntN(2)))
	}
	for range 2000 {
		pair := Pair{some(), some()}
		steps := pair.Steps()
		for side, c := range []*imagefile.Clip{pair.Before, pair.After} {
			var seen []int
			for _, s := range steps {
				seen = append(seen, [2]int{s.Before, s.After}[side])
			}
			seen = slices.DeleteFunc(slices.Compact(seen), func(frame int) bool { return frame == Ended })
			if len(seen) != len(c.Starts) || !slices.IsSorted(seen) {
				t.Fatalf("%v and %v give %v", pair.Before.Starts, pair.After.Starts, steps)
			}
		}
		if !slices.IsSortedFunc(steps, func(a, b Step) int { return int(a.Start - b.Start) }) {
			t.Fatalf("time runs backwards in %v", steps)
		}
	}
}

func TestMeasureAndTolerance(t *testing.T) {
	before, after := image.NewNRGBA(image.Rect(0, 0, 10, 10)), image.NewNRGBA(image.Rect(0, 0, 10, 10))
	before.Pix[before.PixOffset(2, 3)], after.Pix[after.PixOffset(7, 5)+3], after.Pix[after.PixOffset(9, 9)+1] = 9, 4, 1
	for _, c := range []struct {
		Tolerance
		want   Gap
		passes bool
	}{
		{Tolerance{}, Gap{3, image.Rect(2, 3, 10, 10), 9}, false},
		{Tolerance{Levels: 1}, Gap{2, image.Rect(2, 3, 8, 6), 9}, false},
		{Tolerance{Levels: 8}, Gap{1, image.Rect(2, 3, 3, 4), 9}, false},
		{Tolerance{Levels: 9}, Gap{Levels: 9}, true},
		{Tolerance{Levels: 1, Pixels: 1}, Gap{2, image.Rect(2, 3, 8, 6), 9}, false},
		{Tolerance{Levels: 1, Pixels: 2}, Gap{2, image.Rect(2, 3, 8, 6), 9}, true},
		{Tolerance{Percent: 2.9}, Gap{3, image.Rect(2, 3, 10, 10), 9}, false},
		{Tolerance{Percent: 3}, Gap{3, image.Rect(2, 3, 10, 10), 9}, true},
	} {
		if got := c.Measure(before, after); got != c.want || c.Allows(got, before.Rect.Size()) != c.passes {
			t.Errorf("%+v: got %+v, want %+v and %v", c.Tolerance, got, c.want, c.passes)
		}
	}
}

func TestDistanceAgreesWithGoColorful(t *testing.T) {
	random, meter, heat := rand.New(rand.NewPCG(5, 6)), new(Meter), pixel(0, 0, 0, 0)
	some := func() *image.NRGBA {
		return pixel(byte(random.Uint32()), byte(random.Uint32()), byte(random.Uint32()), byte(random.Uint32()))
	}
	lab := func(p *image.NRGBA, background float64) (l, a, b float64) {
		over := func(c int) float64 { return min(float64(p.Pix[c])/255+background*(1-float64(p.Pix[3])/255), 1) }
		return colorful.Color{R: over(0), G: over(1), B: over(2)}.OkLab()
	}
	for range 20000 {
		p, q, want := some(), some(), 0.0
		for _, background := range []float64{0, 1} {
			l1, a1, b1 := lab(p, background)
			l2, a2, b2 := lab(q, background)
			want = max(want, math.Hypot(l1-l2, math.Hypot(a1-a2, b1-b2)))
		}
		if got := meter.Heat(heat, p, q, 0, Both); math.Abs(got-want) > 1e-3 {
			t.Fatalf("%v to %v is %v, want %v", p.Pix, q.Pix, got, want)
		}
	}
	// Coverage under full white looks the same over black and over white.
	if meter.Heat(heat, pixel(255, 255, 255, 255), pixel(255, 255, 255, 0), 0, Both); [3]uint8(heat.Pix) != HeatStops[0] {
		t.Errorf("a pixel that counts is %v on the heat map", heat.Pix)
	}
}

func TestChangedKeys(t *testing.T) {
	for _, c := range []struct{ file, before, after, want string }{
		{"a.yaml", "fps: 30\nemitters: [{name: a, burst: 1, size: 2}]", "# hello\nemitters:\n- {size: 2, name: a, burst: 1}\nfps: 30", ""},
		{"a.yaml", "emitters: [{name: a, forces: {gravity: [0, 1], drag: 2}}]", "emitters: [{name: b, rate: 3}, {name: a, forces: {gravity: [0, 2]}}]",
			"emitters.b.rate >3; emitters.a.forces.gravity [0, 1]>[0, 2]; emitters [a]>[b, a]; emitters.a.forces.drag 2>; "},
		{"a.json", `{"emitters": [{"burst": 1}]}`, `{"emitters": [{"burst": 2}]}`, "emitters.1.burst 1>2; "},
		{"a.plist", "<key>angle</key>\n<real>90</real><key>on</key><true/>", "<key>angle</key><real>45</real><key>on</key><false/>", "angle 90>45; on true>false; "},
		{"a.pex", `<speed value="1"/><angle value="2" />`, `<speed value="1"/><angle value="3" />`, `angle value="2">value="3"; `},
		{"a.p", "- Life - \nhighMin: 1\n- Angle -\nhighMin: 2", "- Life -\r\nhighMin: 1\r\n- Angle -\r\nhighMin: 5", "Angle.highMin 2>5; "},
		{"a.tscn", "[node name=\"Fire\" type=\"X\"]\namount = 8", "[node name=\"Fire\" type=\"X\"]\namount = 9", "Fire.amount 8>9; "},
		{"a.obj", "v 1 2 3\n", "v 1 2 3\r\n", ""},
		{"a.png", "a", "b", " sha256:ca978112ca1b>sha256:3e23e8160039; "},
	} {
		got := ""
		for _, k := range ChangedKeys(KeysOf("", c.file, []byte(c.before)), KeysOf("", c.file, []byte(c.after))) {
			got += fmt.Sprintf("%s %s>%s; ", k.Name, k.Before, k.After)
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.file, got, c.want)
		}
	}
}

func TestStraightFramesMeasureAsPremultipliedOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for width := 1; width < 70; width++ {
		var straight, premultiplied [2]*image.NRGBA
		for side := range straight {
			straight[side], premultiplied[side] = image.NewNRGBA(image.Rect(0, 0, width, 3)), image.NewNRGBA(image.Rect(0, 0, width, 3))
			for range width {
				straight[side].Pix[random.IntN(12*width)] = byte(random.Uint32())
			}
			imagefile.Premultiply(premultiplied[side].Pix, straight[side].Pix)
		}
		var want Gap
		for i := range 3 * width {
			levels := 0
			for c := 4 * i; c < 4*i+4; c++ {
				levels = max(levels, int(math.Abs(float64(premultiplied[0].Pix[c])-float64(premultiplied[1].Pix[c]))))
			}
			if want.Levels = max(want.Levels, levels); levels > 9 {
				want.Pixels, want.Box = want.Pixels+1, want.Box.Union(image.Rect(i%width, i/width, i%width+1, i/width+1))
			}
		}
		tolerance := Tolerance{Levels: 9}
		if a, b := tolerance.measure(straight[0], straight[1], true), tolerance.Measure(premultiplied[0], premultiplied[1]); a != want || b != want {
			t.Fatalf("at width %d: %v and %v, want %v", width, a, b, want)
		}
	}
}
