package compare

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/color/alpha"
	"github.com/fxbake/fxbake/particles"
)

func pixel(r, g, b, a byte) *image.NRGBA {
	return &image.NRGBA{Pix: []byte{r, g, b, a}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
}

// film makes a run of one pixel from text such as "a20 b40": each frame's letter and milliseconds. With a slack of 5 it is like a GIF.
func film(text string, slack particles.Time) *Run {
	const millisecond = particles.Second / 1000
	c := &Run{Size: image.Pt(1, 1), slack: slack * millisecond}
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

func TestRunsAreComparedByTime(t *testing.T) {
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
		v, err := Judge(t.Context(), film(c.before, 0), film(c.after, c.slack), Tolerance{})
		var changes []string
		for _, change := range v.Changes {
			changes = append(changes, change.Kind+" "+change.Before+" "+change.After)
		}
		if got := strings.Join(changes, ", "); err != nil || v.Differing != c.differing || got != c.changes || v.Same() != (c.differing == 0 && got == "") {
			t.Errorf("%s: %d frames differ, with changes %q, %v; want %d and %q", c.why, v.Differing, got, err, c.differing, c.changes)
		}
	}
}

func TestEveryFrameIsOnTheTimeline(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	some := func() *Run {
		text := ""
		for range 1 + random.IntN(6) {
			text += fmt.Sprintf("a%d ", 1+random.IntN(20))
		}
		return film(text, particles.Time(5*random.IntN(2)))
	}
	for range 2000 {
		runs := pair{some(), some()}
		steps := runs.timeline()
		for side, c := range runs {
			var seen []int
			for _, s := range steps {
				seen = append(seen, s.frames[side])
			}
			seen = slices.DeleteFunc(slices.Compact(seen), func(frame int) bool { return frame == ended })
			if len(seen) != len(c.Starts) || !slices.IsSorted(seen) {
				t.Fatalf("%v and %v give %v", runs[0].Starts, runs[1].Starts, steps)
			}
		}
		if !slices.IsSortedFunc(steps, func(a, b Step) int { return int(a.Start - b.Start) }) {
			t.Fatalf("time runs backwards in %v", steps)
		}
	}
}

type gap struct {
	Pixels int
	Box    image.Rectangle
	Levels int
}

func measured(t Tolerance, before, after *image.NRGBA, straight bool) (g gap, passes bool) {
	s := Step{Before: before, After: after}
	s.measure(t, straight)
	return gap{s.Pixels, s.Box, s.Levels}, !s.Differs
}

func TestRunsThatAreNotWhatTheySayNeverPass(t *testing.T) {
	for why, spoil := range map[string]func(*Run){
		"too few frames":  func(r *Run) { r.Frames = film("a20", 0).Frames },
		"too many frames": func(r *Run) { r.Frames = film("a20 a20 a20", 0).Frames },
		"another size":    func(r *Run) { r.Size.X++ },
	} {
		run := film("a20 a20", 0)
		spoil(run)
		if v, err := Judge(t.Context(), film("a20 a20", 0), run, Tolerance{}); !errors.Is(err, errMisfit) || v.Same() {
			t.Errorf("%s: got %v, %v", why, v, err)
		}
	}
	if v, err := Judge(t.Context(), nil, nil, Tolerance{}); err != nil || v.Same() {
		t.Errorf("no runs: got %v, %v", v, err)
	}
}

func TestMeasureAndTolerance(t *testing.T) {
	before, after := image.NewNRGBA(image.Rect(0, 0, 10, 10)), image.NewNRGBA(image.Rect(0, 0, 10, 10))
	before.Pix[before.PixOffset(2, 3)], after.Pix[after.PixOffset(7, 5)+3], after.Pix[after.PixOffset(9, 9)+1] = 9, 4, 1
	for _, c := range []struct {
		Tolerance
		want   gap
		passes bool
	}{
		{Tolerance{}, gap{3, image.Rect(2, 3, 10, 10), 9}, false},
		{Tolerance{Levels: 1}, gap{2, image.Rect(2, 3, 8, 6), 9}, false},
		{Tolerance{Levels: 8}, gap{1, image.Rect(2, 3, 3, 4), 9}, false},
		{Tolerance{Levels: 9}, gap{Levels: 9}, true},
		{Tolerance{Levels: 1, Pixels: 1}, gap{2, image.Rect(2, 3, 8, 6), 9}, false},
		{Tolerance{Levels: 1, Pixels: 2}, gap{2, image.Rect(2, 3, 8, 6), 9}, true},
		{Tolerance{Percent: 2.9}, gap{3, image.Rect(2, 3, 10, 10), 9}, false},
		{Tolerance{Percent: 3}, gap{3, image.Rect(2, 3, 10, 10), 9}, true},
	} {
		if got, passes := measured(c.Tolerance, before, after, false); got != c.want || passes != c.passes {
			t.Errorf("%+v: got %+v, want %+v and %v", c.Tolerance, got, c.want, c.passes)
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
			alpha.Premultiply(premultiplied[side].Pix, straight[side].Pix)
		}
		var want gap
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
		a, _ := measured(tolerance, straight[0], straight[1], true)
		b, _ := measured(tolerance, premultiplied[0], premultiplied[1], false)
		if a != want || b != want {
			t.Fatalf("at width %d: %v and %v, want %v", width, a, b, want)
		}
	}
}
