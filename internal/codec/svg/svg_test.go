package svg

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"
)

func wrap(shapes string) []byte {
	return []byte(`<svg width="40" height="40" viewBox="-10 -10 20 20">` + shapes + `</svg>`)
}

var areas = map[string]float64{
	`<rect x="-3.3" y="-2" width="6" height="5"/>`:        30,
	`<rect x="-5" y="-5" width="10" height="10" rx="2"/>`: 100 - 16 + 4*math.Pi,
	`<circle r="45%"/>`:   81 * math.Pi,
	`<ellipse rx="25%"/>`: 25 * math.Pi,
	`<rect x="-.5pc" y="-.25em" width="0.1in" height="20Q" font-size="200%"/>`:                     9.6 * 18,
	`<g font-size="4"><rect width="2em" height="3ex" style="transform: translate(0px, 7px)"/></g>`: 8 * 3,
	`<line x2="50%" stroke="currentColor" stroke-width="10%"/>`:                                    20,
	`<radialGradient id="a" gradientUnits="userSpaceOnUse" r="45%"><stop/><stop offset="1" stop-opacity="0"/></radialGradient>
	<radialGradient id="b" href="#a" cx="0"/><radialGradient id="c" href="#b" cy="0"/><circle r="10" fill="url(#c)"/>`: 27 * math.Pi,
	`<circle r="8"/>`: 64 * math.Pi,
	`<g transform="rotate(30) scale(2 1)"><ellipse rx="4" ry="3" opacity=".5"/></g>`:                                      12 * math.Pi,
	`<polygon points="0,0 8,0 0,-8"/>`:                                                                                    32,
	`<path d="M-8-8h16v16H-8zm4 4h8v8h-8z" style="fill-rule: evenodd"/>`:                                                  192,
	`<path d="M0 0h8a8 8 0 11-8-8z"/>`:                                                                                    48 * math.Pi,
	`<path d="M-6 0Q0 12 6 0"/>`:                                                                                          48,
	`<path d="M-8 0c0 8 8 8 8 0s8-8 8 0"/>`:                                                                               2 * 38.4,
	`<circle r="6" fill="none" stroke="red" stroke-width="2"/>`:                                                           24 * math.Pi,
	`<line x1="-5" x2="5" stroke="red" stroke-width="4" stroke-linecap="round"/>`:                                         40 + 4*math.Pi,
	`<radialGradient id="g"><stop/><stop offset="100%" stop-opacity="0"/></radialGradient><circle r="9" fill="url(#g)"/>`: 27 * math.Pi,
}

func TestShapesCoverTheirAreas(t *testing.T) {
	for shapes, want := range areas {
		picture, skipped, err := Draw(wrap(shapes))
		if err != nil || skipped != nil {
			t.Fatal(shapes, skipped, err)
		}
		got := 0.0
		for texel := range slices.Chunk(picture.Pix, 4) {
			got += float64(texel[3]) / 255 / 4
		}
		if math.Abs(got/want-1) > 0.015 {
			t.Errorf("%s covers %g, want %g", shapes, got, want)
		}
	}
}

func TestColorsAndWhatIsSkipped(t *testing.T) {
	picture, skipped, err := Draw(wrap(`<g fill="#f80"><rect width="10" height="10" filter="url(#f)"/></g><text>a</text>`))
	if err != nil || picture.NRGBAAt(30, 30) != (color.NRGBA{255, 136, 0, 255}) || picture.NRGBAAt(30, 10).A != 0 || !slices.Equal(skipped, []string{"filter", "<text>"}) {
		t.Errorf("got %v, %q, %v", picture.NRGBAAt(30, 30), skipped, err)
	}
}

func TestViewBoxesAndPercentages(t *testing.T) {
	const square = ` viewBox="0 0 10 10"><rect width="100%" height="100%"/>`
	for text, want := range map[string][2]image.Rectangle{ // the picture, and what is covered
		`width="40" height="20"><rect x="25%" y="25%" width="50%" height="50%"/>`:            {image.Rect(0, 0, 40, 20), image.Rect(10, 5, 30, 15)},
		`width="100%" height="100%"` + square:                                                {image.Rect(0, 0, 10, 10), image.Rect(0, 0, 10, 10)},
		`width="2em"` + square:                                                               {image.Rect(0, 0, 32, 32), image.Rect(0, 0, 32, 32)},
		`width="40" height="20"` + square:                                                    {image.Rect(0, 0, 40, 20), image.Rect(10, 0, 30, 20)},
		`width="40" height="20" preserveAspectRatio="xMaxYMin"` + square:                     {image.Rect(0, 0, 40, 20), image.Rect(20, 0, 40, 20)},
		`width="40" height="20" preserveAspectRatio="none"` + square:                         {image.Rect(0, 0, 40, 20), image.Rect(0, 0, 40, 20)},
		`width="40" height="20" preserveAspectRatio="xMinYMin slice"` + square:               {image.Rect(0, 0, 40, 20), image.Rect(0, 0, 40, 20)},
		`width="40" height="20"><svg x="50%" y="2" width="4" height="4"` + square + `</svg>`: {image.Rect(0, 0, 40, 20), image.Rect(20, 2, 24, 6)},
	} {
		picture, _, err := Draw([]byte("<svg " + text + "</svg>"))
		if err != nil {
			t.Fatal(text, err)
		}
		var covered image.Rectangle
		for i := range len(picture.Pix) / 4 {
			if at := image.Pt(i%picture.Rect.Dx(), i/picture.Rect.Dx()); picture.Pix[4*i+3] > 0 {
				covered = covered.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
			}
		}
		if got := [2]image.Rectangle{picture.Rect, covered}; got != want {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestNothingIsSkippedWithoutAWord(t *testing.T) {
	for shapes, want := range map[string]string{
		`<title>a</title><defs><path/></defs><x:view xmlns:x="editor"/><x:guide xmlns:x="editor"/>`: "",
		`<flowRoot/><use href="#a"/>`:                              "<flowRoot>, <use>",
		`<circle r="5vw"/><circle r="calc(1px)"/>`:                 "the length 5vw, the length calc(1px)",
		`<circle r="1"><animate/></circle>`:                        "animation",
		`<g transform="rotate(1turn) scaleX(2)"/>`:                 "the transform rotate(1turn), the transform scaleX",
		`<g style="mix-blend-mode: screen" marker-end="url(#a)"/>`: "marker-end, mix-blend-mode",
		`<line x2="1" stroke="red" stroke-linecap="square"/>`:      "square caps",
		`<radialGradient id="g" href="#g" fx="0" spreadMethod="repeat"><stop/></radialGradient><circle r="1" fill="url(#g)"/>`: "the focus of a gradient, the repeats of a gradient",
	} {
		if _, skipped, err := Draw(wrap(shapes)); err != nil || strings.Join(skipped, ", ") != want {
			t.Errorf("%s: got %q, %v", shapes, skipped, err)
		}
	}
}

func FuzzDraw(f *testing.F) {
	for shapes := range areas {
		f.Add(wrap(shapes))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if picture, _, err := Draw(data); err == nil && picture.Rect.Empty() {
			t.Error("the picture is empty")
		}
	})
}
