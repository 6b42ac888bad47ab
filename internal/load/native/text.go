package native

import (
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/load/input"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/internal/raster/lettering"
	"github.com/fxbake/fxbake/render"
)

// A textSpec is a line of text as it was written. Either node may be nil.
type textSpec struct{ words, font *kf.Node }

const fontMeaning = "For `text`: the built-in `bold` or `regular`, or a TTF or OTF file."

// identity tells one text from another.
func (t textSpec) identity() string {
	switch {
	case t.words == nil:
		return ""
	case t.font == nil:
		return strconv.Quote(t.words.Text)
	}
	return strconv.Quote(t.words.Text) + input.Beside(t.font.File.Path, t.font.Text)
}

// checkImageOrText checks that the keys of a texture give one or the other.
func checkImageOrText(r *kf.Reader, n *kf.Node) {
	switch hasText := n.Get("text") != nil; {
	case !hasText && n.Get("image") == nil:
		r.Invalid(n, `"image" is missing`)
	case hasText && (n.Get("image") != nil || n.Get("grid") != nil):
		r.Invalid(n.At("text"), "text stands in place of image and grid")
	case !hasText && n.Get("font") != nil:
		r.Invalid(n.At("font"), "font goes with text")
	}
}

// font returns the file of a text's font.
func (l *loader) font(t textSpec) ([]byte, error) {
	switch {
	case t.font == nil || strings.EqualFold(t.font.Text, "bold"):
		return gobold.TTF, nil
	case strings.EqualFold(t.font.Text, "regular"):
		return goregular.TTF, nil
	case !isPath(t.font.Text):
		return nil, fmt.Errorf("%s is not a built-in font, which are bold and regular, or the path of a TTF or OTF file", t.font.Describe())
	}
	return l.files.Read(input.Beside(t.font.File.Path, t.font.Text), limit.ForeignBytes)
}

// inFont adds the font's name to an error, which may be nil.
func (t textSpec) inFont(err error) error {
	if err == nil || t.font == nil {
		return err
	}
	return fmt.Errorf("with the font %s: %w", t.font.Describe(), err)
}

func (l *loader) textTexture(t textSpec) (*render.Texture, error) {
	font, err := l.font(t)
	if err != nil {
		return nil, err
	}
	texture, err := render.NewTextTexture(t.words.Text, font)
	return texture, t.inFont(err)
}

// textPicture returns text to be born on. Its pixels are square.
func (l *loader) textPicture(t textSpec) (image.Image, error) {
	const height, mostWidth = 64, 4096
	font, err := l.font(t)
	if err != nil {
		return nil, err
	}
	line, err := lettering.Set(t.words.Text, font)
	if err != nil {
		return nil, t.inFont(err)
	}
	width := min(math.Ceil(height*line.Aspect()), mostWidth)
	return line.Draw(int(width), int(min(math.Ceil(width/line.Aspect()), height))), nil
}
