// Package lettering draws a line of text from a font's outlines, at whatever size it is needed.
// Outlines are read in integers and filled as polygons, so the pixels are the same on every CPU.
package lettering

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/raster"
)

const (
	mostLetters  = 256
	mostSegments = 1 << 15
	// em is the size at which outlines are read, in 64ths. Twice this would overflow within sfnt for a font of 16,384 units.
	em = fixed.Int26_6(1 << 14)
	// margin is the clear border, as a share of the width and of the height.
	margin = 0.02
)

type point struct{ x, y float64 }

// A Line is the outlines of some text, cropped to its ink.
type Line struct {
	segments  []segment
	low, size point
}

// A segment is a Bézier curve on from the end of the last, by its control points. It may start a contour instead.
type segment struct {
	starts bool
	points []point
}

var pointsOfOp = [...]int{sfnt.SegmentOpMoveTo: 1, sfnt.SegmentOpLineTo: 1, sfnt.SegmentOpQuadTo: 2, sfnt.SegmentOpCubeTo: 3}

// Set lays out text, with kerning, in a TrueType or OpenType font. Of a collection it takes the first.
func Set(text string, fontFile []byte) (*Line, error) {
	if count := utf8.RuneCountInString(text); count > mostLetters {
		return nil, limit.Exceeded("letters", float64(count), mostLetters)
	}
	if strings.ContainsAny(text, "\r\n") {
		return nil, errors.New("the text must be one line: use an emitter for each")
	}
	fonts, err := sfnt.ParseCollection(fontFile)
	if err != nil {
		return nil, damaged(err)
	}
	face, err := fonts.Font(0)
	if err != nil {
		return nil, damaged(err)
	}
	setter := typesetter{face: face}
	for _, letter := range text {
		if err := setter.add(letter); err != nil {
			return nil, err
		}
	}
	return crop(setter.segments)
}

func damaged(err error) error {
	return fmt.Errorf("the font is damaged, or is not a TTF or OTF file with outlines (%s)", strings.TrimPrefix(err.Error(), "sfnt: "))
}

type typesetter struct {
	face     *sfnt.Font
	buffer   sfnt.Buffer
	previous sfnt.GlyphIndex
	pen      float64
	segments []segment
}

func (t *typesetter) add(letter rune) error {
	glyph, err := t.face.GlyphIndex(&t.buffer, letter)
	if err != nil {
		return damaged(err)
	}
	if glyph == 0 {
		return fmt.Errorf("the font has no %q (%[1]U)", letter)
	}
	// A pair with no kerning is an error too, and needs none.
	if kern, err := t.face.Kern(&t.buffer, t.previous, glyph, em, font.HintingNone); err == nil {
		t.pen += float64(kern)
	}
	advance, err := t.face.GlyphAdvance(&t.buffer, glyph, em, font.HintingNone)
	if err != nil {
		return damaged(err)
	}
	outline, err := t.face.LoadGlyph(&t.buffer, glyph, em, nil)
	if err != nil {
		return damaged(err)
	}
	if count := len(t.segments) + len(outline); count > mostSegments {
		return limit.Exceeded("curves in the letters", float64(count), mostSegments)
	}
	for _, part := range outline {
		s := segment{starts: part.Op == sfnt.SegmentOpMoveTo}
		for _, p := range part.Args[:pointsOfOp[part.Op]] {
			s.points = append(s.points, point{t.pen + float64(p.X), float64(p.Y)})
		}
		t.segments = append(t.segments, s)
	}
	t.previous, t.pen = glyph, t.pen+float64(advance)
	return nil
}

func crop(segments []segment) (*Line, error) {
	low, high := point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}
	for _, s := range segments {
		for _, p := range s.points {
			low, high = point{min(low.x, p.x), min(low.y, p.y)}, point{max(high.x, p.x), max(high.y, p.y)}
		}
	}
	if low.x >= high.x || low.y >= high.y {
		return nil, errors.New("the text has nothing to draw")
	}
	const inner = 1 - 2*margin
	size := point{(high.x - low.x) / inner, (high.y - low.y) / inner}
	low = point{fmath.MulAdd(size.x, -margin, low.x), fmath.MulAdd(size.y, -margin, low.y)}
	return &Line{segments, low, size}, nil
}

// Aspect returns the width over the height.
func (l *Line) Aspect() float64 { return l.size.x / l.size.y }

// Picture returns the line as a frame of a texture.
func (l *Line) Picture() raster.Picture {
	const probe = 256
	// Rounding corners to 1/64 pixel would show in a smaller picture.
	atLeast := func(side int) int { return side * (1 + 63/side) }
	return raster.Picture{
		Width: limit.TextureSide, Height: limit.TextureSide / 2, Probe: probe, PixelBytes: 4,
		Pixels: func(width, height int) int64 { return int64(atLeast(width)) * int64(atLeast(height)) },
		Draw: func(width, height int) *raster.Bitmap {
			picture := l.Draw(atLeast(width), atLeast(height))
			return &raster.Bitmap{Width: picture.Rect.Dx(), Height: picture.Rect.Dy(), Pix: picture.Pix}
		},
	}
}

// Draw returns the line in white, stretched to a size.
func (l *Line) Draw(width, height int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	context := gg.NewContextForRGBA(picture)
	// gg gives the same pixels on every CPU only for corners on its own grid of 1/64 pixel.
	snap := func(v float64) float64 { return float64(math.Round(v*64) / 64) }
	curve := make([]point, 1, 4) // starts where the last one ended
	for _, s := range l.segments {
		curve = append(curve[:0], curve[len(curve)-1])
		for _, p := range s.points {
			curve = append(curve, point{float64((p.x - l.low.x) / l.size.x * float64(width)), float64((p.y - l.low.y) / l.size.y * float64(height))})
		}
		if s.starts {
			context.NewSubPath()
		}
		for i, count := 1, chords(curve); i <= count; i++ {
			p := along(curve, float64(i)/float64(count))
			context.LineTo(snap(p.x), snap(p.y))
		}
	}
	context.SetRGB255(255, 255, 255)
	context.Fill()
	return picture
}

// chords returns how many straight pieces keep within a twentieth of a pixel of a curve.
func chords(curve []point) int {
	bend := 0.0
	for i := 2; i < len(curve); i++ {
		a, b, c := curve[i-2], curve[i-1], curve[i]
		bend = max(bend, fmath.Hypot((a.x-b.x)+(c.x-b.x), (a.y-b.y)+(c.y-b.y)))
	}
	return 1 + int(math.Sqrt(15*bend))
}

// along returns a point of a Bézier curve, by de Casteljau's method.
func along(curve []point, t float64) point {
	var p [4]point
	for n := copy(p[:], curve) - 1; n > 0; n-- {
		for i := range n {
			p[i] = point{fmath.Lerp(p[i].x, p[i+1].x, t), fmath.Lerp(p[i].y, p[i+1].y, t)}
		}
	}
	return p[0]
}
