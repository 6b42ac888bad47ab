package pixelart

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lucasb-eyer/go-colorful"
)

func randomColor(r *rand.Rand) color.NRGBA {
	return color.NRGBA{uint8(r.UintN(256)), uint8(r.UintN(256)), uint8(r.UintN(256)), 255}
}

func painted(width, height int, at func(x, y int) color.NRGBA) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			picture.SetNRGBA(x, y, at(x, y))
		}
	}
	return picture
}

func TestMatchIsTheNearestInAnotherOKLab(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var palette []color.NRGBA
	for range 12 {
		palette = append(palette, randomColor(r))
	}
	gap := func(a, b color.NRGBA) float64 {
		first, _ := colorful.MakeColor(a)
		second, _ := colorful.MakeColor(b)
		l1, a1, b1 := first.OkLab()
		l2, a2, b2 := second.OkLab()
		return (l1-l2)*(l1-l2) + (a1-a2)*(a1-a2) + (b1-b2)*(b1-b2)
	}
	before := painted(200, 100, func(int, int) color.NRGBA { return randomColor(r) })
	after := painted(200, 100, before.NRGBAAt)
	NewMatcher(palette, 0).Apply(after, 2)
	for i := range 200 * 100 {
		from, to := before.NRGBAAt(i%200, i/200), after.NRGBAAt(i%200, i/200)
		if !slices.Contains(palette, to) || slices.ContainsFunc(palette, func(c color.NRGBA) bool { return gap(from, c) < gap(from, to)-2e-4 }) {
			t.Fatalf("%v became %v, which is not the nearest", from, to)
		}
	}
}

func TestDitherAveragesToTheLightnessAndOnlyAddsPixels(t *testing.T) {
	matcher := NewMatcher([]color.NRGBA{{0, 0, 0, 255}, {255, 255, 255, 255}}, 1)
	var lit [bayerLevels]bool
	for level := range 256 {
		grey := color.NRGBA{uint8(level), uint8(level), uint8(level), 255}
		tile := painted(4, 4, func(int, int) color.NRGBA { return grey })
		matcher.Apply(tile, 1)
		white := 0.0
		for i := range lit {
			if lit[i] && tile.Pix[4*i] == 0 {
				t.Fatalf("at grey %d, pixel %d goes dark again: a slow fade would crawl", level, i)
			}
			lit[i], white = tile.Pix[4*i] == 255, white+float64(tile.Pix[4*i])/255/16
		}
		if want := place(grey).L; want > 0.2 && want < 0.8 && (white < want-0.04 || white > want+0.04) {
			t.Errorf("grey %d has lightness %.3f, and %.3f of its pixels are white", level, want, white)
		}
	}
}

// sketch turns rows of digits, in ninths of full coverage, into a premultiplied white frame.
func sketch(rows string) *image.NRGBA {
	lines := strings.Fields(rows)
	return painted(len(lines[0]), len(lines), func(x, y int) color.NRGBA {
		v := uint8(int(lines[y][x]-'0') * 255 / 9)
		return color.NRGBA{v, v, v, v}
	})
}

func TestStencil(t *testing.T) {
	for name, c := range map[string]struct{ from, want string }{
		"a soft edge":               {"123456789", "000099999"},
		"a haze":                    {"22222222 22222222 22222222 22222222", "00000000 00000000 00000000 00000000"},
		"a line between two rows":   {"00000 33333 33333 00000", "00000 99999 00000 00000"},
		"a spark between four":      {"0000 0110 0110 0000", "0000 0900 0000 0000"},
		"a spark too faint to show": {"000 010 000", "000 000 000"},
	} {
		frame := sketch(c.from)
		visible := (&Stencil{Threshold: 0.5}).Cut(frame)
		if want := sketch(c.want); !slices.Equal(frame.Pix, want.Pix) || visible != strings.Contains(c.want, "9") {
			t.Errorf("%s: got %v, visible %v; want %s", name, frame.Pix, visible, c.want)
		}
	}
}

func TestOutlineIsOnePixelWideWithoutCorners(t *testing.T) {
	frame := sketch("90000 00000 00090 00000")
	Outline(frame, color.NRGBA{255, 255, 255, 255})
	if want := sketch("99000 90090 00999 00090"); !slices.Equal(frame.Pix, want.Pix) {
		t.Errorf("got %v", frame.Pix)
	}
}

func TestChoose(t *testing.T) {
	red, green, blue, black := color.NRGBA{201, 13, 7, 255}, color.NRGBA{20, 180, 30, 255}, color.NRGBA{40, 90, 255, 255}, color.NRGBA{A: 255}
	h := new(Histogram)
	h.Add(painted(100, 100, func(x, _ int) color.NRGBA { return []color.NRGBA{red, green}[x%2] }))
	h.Add(painted(1, 1, func(int, int) color.NRGBA { return blue }))
	nearRed, nearGreen := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 200, 0, 255}
	for name, c := range map[string]struct{ got, want []color.NRGBA }{
		"flat colours come back exactly": {h.Choose(16, nil, nil), []color.NRGBA{red, blue, green}},
		"a kept colour counts":           {h.Choose(4, []color.NRGBA{black}, nil), []color.NRGBA{black, red, blue, green}},
		"from a palette":                 {h.Choose(2, nil, []color.NRGBA{black, nearGreen, blue, nearRed}), []color.NRGBA{nearRed, nearGreen}},
		"nothing seen":                   {new(Histogram).Choose(4, nil, nil), []color.NRGBA{black}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}
