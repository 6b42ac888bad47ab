package svg

import (
	"image/color"
	"math"
	"slices"
	"testing"
)

func wrap(shapes string) []byte {
	return []byte(`<svg width="40" height="40" viewBox="-10 -10 20 20">` + shapes + `</svg>`)
}

var areas = map[string]float64{
	`<rect x="-3.3" y="-2" width="6" height="5"/>`:        30,
	`<rect x="-5" y="-5" width="10" height="10" rx="2"/>`: 100 - 16 + 4*math.Pi,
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
