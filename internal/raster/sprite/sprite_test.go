package sprite

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/fxbake/fxbake/internal/raster"
)

var picture = flag.String("picture", "", "write a chart of every sprite to this PNG file")

func eachVariant(t *testing.T, check func(t *testing.T, s Sprite, variant int)) {
	t.Helper()
	for _, s := range All() {
		for variant := range s.Variants {
			t.Run(fmt.Sprint(s.Name, "/", variant), func(t *testing.T) { check(t, s, variant) })
		}
	}
}

func TestSpritesArePremultipliedAndWhole(t *testing.T) {
	touchesBorder := []string{"disc", "square", "beam"}
	eachVariant(t, func(t *testing.T, s Sprite, variant int) {
		b, strongest := s.draw(leastSide, variant), uint8(0)
		for i := range leastSide * leastSide {
			p, x, y := b.Pix[4*i:][:4], i%leastSide, i/leastSide
			strongest = max(strongest, p[3])
			if max(p[0], p[1], p[2]) > p[3] {
				t.Fatalf("(%d, %d) is %v, which is not premultiplied", x, y, p)
			}
			if (min(x, y) == 0 || max(x, y) == leastSide-1) && p[3] >= 16 && !slices.Contains(touchesBorder, s.Name) && !tiling[s.Name][0] {
				t.Fatalf("cut off by the border at (%d, %d), where alpha is %d", x, y, p[3])
			}
		}
		if strongest < 150 {
			t.Errorf("alpha is at most %d", strongest)
		}
		if variant > 0 && bytes.Equal(b.Pix, s.draw(leastSide, variant-1).Pix) {
			t.Error("the same as the variant before")
		}
	})
}

// A particle that grows from one size of a sprite to the next must not jump.
func TestSizesAgree(t *testing.T) {
	eachVariant(t, func(t *testing.T, s Sprite, variant int) {
		small, large := s.draw(leastSide, variant), s.draw(4*leastSide, variant).Resized(leastSide, leastSide)
		difference := 0
		for i, v := range small.Pix {
			difference += int(max(v, large.Pix[i]) - min(v, large.Pix[i]))
		}
		if mean := float64(difference) / float64(len(small.Pix)); mean > 3 {
			t.Errorf("the mean difference is %.1f levels", mean)
		}
	})
}

func TestEdgesStaySharp(t *testing.T) {
	for _, name := range []string{"disc", "ring", "star", "plus", "heart", "impact", "needle", "leaf", "droplet", "splat"} {
		partial := func(side int) (count int) {
			b := find(name).Pictures()[0].Draw(side, side)
			for i := range side * side {
				if a := b.Pix[4*i+3]; a > 8 && a < 247 {
					count++
				}
			}
			return count
		}
		// A sharp edge has four times the pixels at four times the size, and a blurred one sixteen times.
		if small, large := partial(128), partial(512); small == 0 || large > 5*small {
			t.Errorf("%s has %d edge pixels at 128, and %d at 512", name, small, large)
		}
	}
}

func TestCloudsErodeEvenly(t *testing.T) {
	for _, name := range []string{"smoke", "fireball", "flame", "mist"} {
		b := find(name).draw(128, 0)
		var quarters [4]float64
		for i, order := range b.Field {
			quarters[order/64] += float64(b.Pix[4*i+3])
		}
		if slices.Max(quarters[:]) > 1.1*slices.Min(quarters[:]) {
			t.Errorf("%s: the quarters of its erosion remove %v", name, quarters)
		}
	}
}

func TestManualListsEverySprite(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/textures.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range All() {
		row := fmt.Sprintf("| `%s` | %g | %d | %s |", s.Name, s.Aspect, s.Variants, s.Description)
		if !strings.Contains(string(manual), row) {
			t.Errorf("docs/textures.md lacks the row\n%s", row)
		}
	}
	if *picture != "" {
		writeChart(t, *picture)
	}
}

func writeChart(t *testing.T, path string) {
	const columns, side, cellWidth, cellHeight = 10, 88, 96, 112
	cells := 0
	for _, s := range All() {
		cells += s.Variants
	}
	chart := image.NewGray(image.Rect(0, 0, columns*cellWidth, (cells+columns-1)/columns*cellHeight))
	draw.Draw(chart, chart.Rect, image.NewUniform(color.Gray{Y: 32}), image.Point{}, draw.Src)
	cell := 0
	for _, s := range All() {
		for variant := range s.Variants {
			left, top := cell%columns*cellWidth+4, cell/columns*cellHeight+4
			b := s.draw(256, variant).Resized(side, int(side/s.Aspect))
			source := &image.RGBA{Pix: b.Pix, Stride: 4 * b.Width, Rect: image.Rect(0, 0, b.Width, b.Height)}
			draw.Draw(chart, source.Rect.Add(image.Pt(left, top+(side-b.Height)/2)), source, image.Point{}, draw.Over)
			label := font.Drawer{Dst: chart, Src: image.White, Face: basicfont.Face7x13, Dot: fixed.P(left+(side-7*len(s.Name))/2, top+side+13)}
			label.DrawString(s.Name)
			cell++
		}
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, chart); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, encoded.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}

var drawn *raster.Bitmap

// BenchmarkBillows makes the relief that smoke and fireball share, which BenchmarkDraw finds ready.
func BenchmarkBillows(b *testing.B) {
	for b.Loop() {
		for variant := range billowVariants {
			newBillow(variantKey("fireball", variant), 128)
		}
	}
}

// BenchmarkDraw draws every variant of a sprite at 128 pixels, as a 256-pixel frame needs at start-up.
func BenchmarkDraw(b *testing.B) {
	for _, s := range All() {
		b.Run(s.Name, func(b *testing.B) {
			for b.Loop() {
				for variant := range s.Variants {
					drawn = s.draw(128, variant)
				}
			}
		})
	}
}

func TestScansReadWhatSinglePointsDo(t *testing.T) {
	const side, shift = 50, -0.07
	for _, cells := range []int{7, 50, 130} {
		g := newGrid(cells, func(x, y float64) float64 { return math.Sin(5*x + 9*y*y) })
		s := g.scan(side, shift)
		eachPixel(side, func(i int, x, y float64) {
			if got, want := float64(s.row(y + 0.1)[i%side]), g.at(x+shift, y+0.1); got != want {
				t.Fatalf("%d cells, at %g, %g: %g, want %g", cells, x, y, got, want)
			}
		})
	}
}

func find(name string) *Sprite {
	return &catalog[slices.IndexFunc(catalog, func(s Sprite) bool { return s.Name == name })]
}
