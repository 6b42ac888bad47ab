package job

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/color/css"
	"github.com/fxbake/fxbake/internal/export/output"
	"github.com/fxbake/fxbake/internal/load/palette"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
)

var (
	target  = formOf(output.ParseTarget, output.Target.String)
	rate    = number(limit.LeastFPS, limit.MostFPS)
	colour  = formOf(parseColor, Hex)
	outline = formOf(parseOutline, func(c color.NRGBA) string {
		if c.A == 0 {
			return "none"
		}
		return Hex(c)
	})
	matte  = formOf(parseMatte, func(c color.Color) string { return Hex(color.NRGBAModel.Convert(c).(color.NRGBA)) })
	start  = formOf(parseStart, startText)
	dither = formOf(parseDither, decimal)
	pivot  = formOf(parsePivot, func(p [2]float64) string { return decimal(p[0]) + "," + decimal(p[1]) })
	shard  = formOf(parseShard, func(s parallel.Shard) string { return fmt.Sprintf("%d/%d", s.Index, s.Count) })

	alphaWords = []string{"straight", "premultiplied", "additive", "split"}
	alphas     = []render.Alpha{render.AlphaStraight, render.AlphaPremultiplied, render.AlphaAdditive, render.AlphaSplitBase}
	alpha      = oneOf(alphaWords[:3], alphas...)
	sheetAlpha = oneOf(alphaWords, alphas...)
)

// Hex writes a colour as #rrggbbaa.
func Hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A) }

func parseColor(text string) (color.NRGBA, error) {
	c, err := css.Parse(text)
	return css.Bytes(c), err
}

func parseMatte(text string) (color.Color, error) {
	c, err := parseColor(text)
	if err == nil && c.A < 255 {
		err = errors.New("a matte must be opaque")
	}
	return c, err
}

func parseOutline(text string) (color.NRGBA, error) {
	if strings.EqualFold(text, "none") {
		return color.NRGBA{}, nil
	}
	c, err := palette.ParseColor(text)
	if err == nil && c.A < 255 {
		err = errors.New("an outline is opaque, or none")
	}
	return c, err
}

func parseDither(text string) (float64, error) {
	if strength, err := oneOf([]string{"none", "off", "on"}, 0.0, 0, 1).parse(text); err == nil {
		return strength, nil
	}
	return number(0, 1).parse(text)
}

func parsePivot(text string) (at [2]float64, err error) {
	x, y, _ := strings.Cut(text, ",")
	if at[0], err = number(0, 1).parse(x); err == nil {
		at[1], err = number(0, 1).parse(y)
	}
	if err != nil {
		return at, errors.New("expected two fractions from 0 to 1, such as 0.5,0.9")
	}
	return at, nil
}

func parseShard(text string) (s parallel.Shard, err error) {
	index, count, _ := strings.Cut(text, "/")
	if s.Count, err = whole(1, limit.Frames).parse(count); err == nil {
		s.Index, err = whole(1, s.Count).parse(index)
	}
	if err != nil {
		return s, errors.New("expected I/N with I from 1 to N, such as 2/4")
	}
	return s, nil
}

func parseSize(s *Spec, text string) error {
	size, err := parseSides(text)
	s.Width, s.Height = size.X, size.Y
	return err
}

func printSize(s *Spec) []string { return textIf(s.Width > 0, sidesText(image.Pt(s.Width, s.Height))) }

func textIf(given bool, text string) []string {
	if given {
		return []string{text}
	}
	return nil
}

func parseStart(text string) (particles.Time, error) {
	if strings.EqualFold(text, "auto") {
		return presets.StartAuto, nil
	}
	t, err := seconds(0).parse(text)
	if err != nil {
		return 0, fmt.Errorf("%w, or auto", err)
	}
	return t, nil
}

func startText(t particles.Time) string {
	if t == presets.StartAuto {
		return "auto"
	}
	return seconds(0).print(t)
}

func parseMaxPixels(s *Spec, text string) (err error) {
	t := &s.Review.Tolerance
	if percent, isShare := strings.CutSuffix(strings.TrimSpace(text), "%"); isShare {
		t.Percent, err = number(0, 100).parse(percent)
	} else {
		t.Pixels, err = whole(0, math.MaxInt32).parse(text)
	}
	if err != nil {
		return errors.New("expected a count such as 20, or a percentage such as 0.1%")
	}
	return nil
}

func printMaxPixels(s *Spec) []string {
	t := s.Review.Tolerance
	return append(textIf(t.Percent > 0, decimal(t.Percent)+"%"), textIf(t.Pixels > 0, strconv.Itoa(t.Pixels))...)
}
