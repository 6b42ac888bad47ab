package input

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/gif" // these register the formats that a texture may have
	_ "image/jpeg"
	_ "image/png"
	"io/fs"

	_ "golang.org/x/image/bmp" // and so do these
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
)

const (
	// mostImageBytes has room for the largest texture, uncompressed.
	mostImageBytes = 512 << 20
	// pixelBytes is the memory for a pixel of an image: as it was decoded, and as a texture.
	pixelBytes = 8
)

// Spend counts an image that is about to be made against the limits.
func (f *Files) Spend(size image.Point) error {
	f.pixels += int64(size.X) * int64(size.Y)
	switch {
	case f.pixels > limit.ImagePixels:
		return limit.Exceeded("pixels in the effect's images", float64(f.pixels), limit.ImagePixels)
	case f.OutOfMemory():
		return fmt.Errorf("the effect's images need %d MB, which is %w", f.pixels*pixelBytes/1e6, limit.ErrMemory)
	}
	return nil
}

// OutOfMemory reports whether an image was refused for want of memory.
func (f *Files) OutOfMemory() bool {
	return f.pixels*pixelBytes > cmp.Or(f.MaxMemory, limit.DefaultMemory)
}

// Image reads a texture. The error names the file.
func (f *Files) Image(name string) (image.Image, error) { return f.Picture(name, limit.TextureSide) }

// Picture reads an image with at most some pixels on a side. The error names the file.
func (f *Files) Picture(name string, mostSide int) (image.Image, error) {
	data, err := f.Read(name, mostImageBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w%s", err, f.Suggest(name))
	} else if err != nil {
		return nil, err
	}
	picture, err := decodeImage(data, mostSide, f.Spend)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", problem.Printable(name), err)
	}
	return picture, nil
}

// DecodeImage decodes PNG, JPEG, GIF, WebP, BMP or TIFF, checking the size before any pixels.
func DecodeImage(data []byte, mostSide int) (image.Image, error) {
	return decodeImage(data, mostSide, func(image.Point) error { return nil })
}

func decodeImage(data []byte, mostSide int, admit func(size image.Point) error) (image.Image, error) {
	config, kind, err := image.DecodeConfig(bytes.NewReader(data))
	switch side := max(config.Width, config.Height); {
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return nil, errors.New("it is a Git LFS pointer, not the image; run git lfs pull")
	case errors.Is(err, image.ErrFormat):
		return nil, errors.New("it is not a PNG, JPEG, GIF, WebP, BMP or TIFF image")
	case err != nil:
	case side > mostSide:
		return nil, limit.Exceeded("pixels on a side", float64(side), float64(mostSide))
	case config.Width <= 0 || config.Height <= 0:
		return nil, errors.New("the image has no pixels")
	default:
		if err := admit(image.Pt(config.Width, config.Height)); err != nil {
			return nil, err
		}
		var picture image.Image
		if picture, _, err = image.Decode(bytes.NewReader(data)); err == nil {
			return picture, nil
		}
	}
	return nil, fmt.Errorf("the %s image is damaged (%w)", kind, err)
}

// Crop returns a part of a picture, sharing its pixels where it can.
func Crop(picture image.Image, part image.Rectangle) image.Image {
	if whole, ok := picture.(interface {
		SubImage(image.Rectangle) image.Image
	}); ok {
		return whole.SubImage(part)
	}
	cut := image.NewNRGBA(part)
	draw.Draw(cut, part, picture, part.Min, draw.Src)
	return cut
}

// Cells cuts a picture into a grid, and returns the cells row by row.
func Cells(picture image.Image, columns, rows int) ([]image.Image, error) {
	b := picture.Bounds()
	if columns < 1 || rows < 1 || columns > b.Dx() || rows > b.Dy() {
		return nil, fmt.Errorf("an image of %dx%d cannot be cut into %d columns and %d rows", b.Dx(), b.Dy(), columns, rows)
	}
	cells := make([]image.Image, 0, columns*rows)
	for i := range columns * rows {
		x, y := i%columns, i/columns
		cell := image.Rect(x*b.Dx()/columns, y*b.Dy()/rows, (x+1)*b.Dx()/columns, (y+1)*b.Dy()/rows)
		cells = append(cells, Crop(picture, cell.Add(b.Min)))
	}
	return cells, nil
}
