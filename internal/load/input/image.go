package input

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"io/fs"
	"path"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/base/wording"
	"github.com/fxbake/fxbake/internal/codec/imagefile"
	"github.com/fxbake/fxbake/internal/codec/svg"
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
	case f.pixels*pixelBytes > cmp.Or(f.MaxMemory, limit.DefaultMemory):
		return f.Heed(fmt.Errorf("the effect's images need %d MB, which is %w", f.pixels*pixelBytes/1e6, limit.ErrMemory))
	}
	return f.Heed(limit.Reserve("its pixels", pixelBytes*int64(size.X)*int64(size.Y)))
}

// Image reads a texture. The error names the file.
func (f *Files) Image(name string) (image.Image, error) { return f.Picture(name, limit.TextureSide) }

// Picture reads an image with at most some pixels on a side, and warns if it is an animation. The error names the file.
func (f *Files) Picture(name string, mostSide int) (image.Image, error) {
	return first(f.readFrames(name, mostSide, firstOnly))
}

// Frames reads a texture's frames, up to some number. The error names the file.
func (f *Files) Frames(name string, most int) ([]image.Image, error) {
	return f.readFrames(name, limit.TextureSide, most)
}

// Decode is Image for bytes that are at hand. Only warnings name the file.
func (f *Files) Decode(name string, data []byte) (image.Image, error) {
	return first(f.decodeFrames(name, data, limit.TextureSide, firstOnly))
}

// firstOnly is the count of frames for a use that cannot play an animation.
const firstOnly = 0

func first(frames []image.Image, err error) (image.Image, error) {
	if err != nil {
		return nil, err
	}
	return frames[0], nil
}

func (f *Files) readFrames(name string, mostSide, most int) (frames []image.Image, err error) {
	isSVG, mostBytes := strings.EqualFold(path.Ext(name), ".svg"), int64(mostImageBytes)
	if isSVG {
		mostBytes = limit.EffectBytes
	}
	data, err := f.Read(name, mostBytes)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%w%s", err, f.Suggest(name))
	case err != nil:
		return nil, err
	case isSVG:
		frames, err = f.drawSVG(name, data)
	default:
		frames, err = f.decodeFrames(name, data, mostSide, most)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", problem.Printable(name), err)
	}
	return frames, nil
}

func (f *Files) drawSVG(name string, data []byte) ([]image.Image, error) {
	drawn, skipped, err := svg.Draw(data)
	if err != nil {
		return nil, err
	}
	if len(skipped) > 0 {
		f.Warn(problem.Unsupported, name, "not drawn: %s", wording.Listed(skipped))
	}
	return []image.Image{drawn}, f.Spend(drawn.Rect.Size())
}

func (f *Files) decodeFrames(name string, data []byte, mostSide, most int) (frames []image.Image, err error) {
	file, err := imagefile.Read(data)
	if err != nil {
		return nil, err
	}
	if side := max(file.Size.X, file.Size.Y); side > mostSide {
		return nil, limit.Exceeded("pixels on a side", float64(side), float64(mostSide))
	}
	count := min(len(file.Delays), max(most, 1))
	if err := f.Spend(image.Pt(file.Size.X, count*file.Size.Y)); err != nil {
		return nil, err
	}
	for frame, err := range file.Frames {
		if err != nil {
			return nil, f.Heed(err)
		}
		if len(frames) < count-1 { // the last is ours to keep
			frame = &image.NRGBA{Pix: bytes.Clone(frame.Pix), Stride: frame.Stride, Rect: frame.Rect}
		}
		var picture image.Image = frame
		if file.Premultiplied {
			picture = (*image.RGBA)(frame)
		}
		frames = append(frames, picture)
		if len(frames) == count {
			break
		}
	}
	if most == firstOnly && len(file.Delays) > 1 {
		f.Warn(problem.FirstFrameOnly, name, "only the first frame of this animation is used; "+
			"a flipbook with no grid, as in texture: {image: FILE}, plays them all")
	}
	return frames, nil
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
