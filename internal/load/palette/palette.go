// Package palette reads the palettes of pixel art, from lists of colours and from the files that painting programs save.
package palette

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/codec/imagefile"
	"github.com/fxbake/fxbake/internal/color/css"
	"github.com/fxbake/fxbake/internal/color/pixelart"
	"github.com/fxbake/fxbake/internal/files/textfile"
	"github.com/fxbake/fxbake/internal/load/input"
)

var (
	fileName = lazyregexp.New(`\.[A-Za-z]\w*$`)
	listItem = lazyregexp.New(`[^\s,(]+(?:\([^)]*\)?)?|\(`)
	bareHex  = lazyregexp.New(`^(?:0[xX])?([0-9a-fA-F]{6}(?:[0-9a-fA-F]{2})?)$`)

	errEmpty   = errors.New("the palette has no colours")
	errTooMany = fmt.Errorf("the palette is past the limit of %d colours", pixelart.MostColors)
)

// Load reads a list of colours, or the path of a palette beside a file.
func Load(files *input.Files, file, text string) ([]color.NRGBA, error) {
	if !fileName().MatchString(text) {
		var colors list
		for _, item := range listItem().FindAllString(strings.Trim(text, "[] "), -1) {
			if err := colors.addText(item); err != nil {
				return nil, err
			}
		}
		return colors.result()
	}
	name := input.Beside(file, text)
	data, err := files.Read(name, limit.ForeignBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w%s", err, files.Suggest(name))
	} else if err != nil {
		return nil, err
	}
	return decode(files, name, data)
}

// decode reads an image, or a binary or a text palette. The error names the file.
func decode(files *input.Files, name string, data []byte) ([]color.NRGBA, error) {
	var (
		colors list
		at     = problem.Place{File: name}
		err    error
	)
	switch picture, errImage := files.Decode(name, data); {
	case len(data) >= 12 && string(data[:4]) == "RIFF" && string(data[8:12]) == "PAL ":
		err = colors.addRIFF(data[12:])
	case bytes.HasPrefix(data, []byte("ASEF")):
		err = colors.addSwatches(data)
	case errImage == nil:
		err = colors.addImage(picture)
	case holdsTriples(name, data):
		err = colors.addTriples(name, data)
	case !errors.Is(errImage, imagefile.ErrUnknown):
		err = errImage
	case isBinary(data) && !slices.Contains([]string{".hex", ".gpl", ".txt"}, strings.ToLower(path.Ext(name))):
		err = errors.New("it is not a kind of palette that fxbake reads; save it as an image, .hex, .gpl, .pal, .act or .ase")
	default:
		err = colors.addLines(textfile.Decode(data), &at)
	}
	if err == nil {
		at = problem.Place{File: name}
		_, err = colors.result()
	}
	if err != nil {
		return nil, problem.New(at, "%v", err)
	}
	return colors, nil
}

// A list is distinct opaque colours.
type list []color.NRGBA

func (l *list) result() ([]color.NRGBA, error) {
	if len(*l) == 0 {
		return nil, errEmpty
	}
	return *l, nil
}

// add passes over repeats, and the clear entry that many palettes have.
func (l *list) add(c color.NRGBA) error {
	switch {
	case c.A == 0 || slices.Contains(*l, c):
	case c.A < 255:
		return fmt.Errorf("#%02x%02x%02x%02x is partly transparent, and pixel art has only opaque colours", c.R, c.G, c.B, c.A)
	case len(*l) == pixelart.MostColors:
		return errTooMany
	default:
		*l = append(*l, c)
	}
	return nil
}

// ParseColor reads a CSS colour, in which hexadecimal digits need no #.
func ParseColor(text string) (color.NRGBA, error) {
	c, err := css.Parse(bareHex().ReplaceAllString(text, "#$1"))
	return css.Bytes(c), err
}

func (l *list) addText(text string) error {
	c, err := ParseColor(text)
	if err != nil {
		return err
	}
	return l.add(c)
}

func (l *list) addImage(picture image.Image) (err error) {
	var last color.NRGBA
	bounds := picture.Bounds()
	for y := bounds.Min.Y; y < bounds.Max.Y && err == nil; y++ {
		for x := bounds.Min.X; x < bounds.Max.X && err == nil; x++ {
			if c, _ := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA); c != last {
				last, err = c, l.add(c)
			}
		}
	}
	return err
}
