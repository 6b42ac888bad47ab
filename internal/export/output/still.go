package output

import (
	"image"

	"github.com/fxbake/fxbake/internal/color/nrgba"
	"github.com/fxbake/fxbake/internal/files/atomicfile"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/encode"
)

// A still is a copy of one of a frame's images, at the depth of its finish.
type still struct {
	finish int // among the frame's
	depth  render.Depth
	bytes  *image.NRGBA
	floats *render.FloatImage
}

func (s *still) keep(frame *render.Frame) {
	if s.depth == render.Depth8 {
		s.bytes = nrgba.Keep(s.bytes, frame.Images[s.finish])
		return
	}
	if s.floats == nil {
		s.floats = render.NewFloatImage(frame.Floats[s.finish].Rect)
	}
	copy(s.floats.Pix, frame.Floats[s.finish].Pix)
}

// write adds the still to a set of files, with a mark if that is not empty.
func (s *still) write(files *atomicfile.Set, path, mark string) error {
	file, err := files.Create(path)
	if err != nil {
		return err
	}
	switch s.depth {
	case render.Depth8:
		err = encode.PNG(file, s.bytes, encode.PNGOptions{Software: mark})
	case render.Depth16:
		err = encode.PNG16(file, s.floats, encode.PNGOptions{Software: mark})
	case render.DepthFloat:
		err = encode.EXR(file, s.floats, encode.EXROptions{Software: mark})
	}
	if err != nil {
		return err
	}
	return file.Close()
}

// WritePNG adds a PNG to a set of files.
func WritePNG(files *atomicfile.Set, path string, picture *image.NRGBA) error {
	return (&still{bytes: picture}).write(files, path, "")
}

// A stillSink keeps the fullest frame.
type stillSink struct {
	path     string
	files    *atomicfile.Set
	bare     int // the image that shows the effect alone
	best     still
	fullness int64 // -1 before the first frame
}

func (s *stillSink) add(_ int, _ *image.NRGBA, frame *render.Frame) error {
	if fullness := nrgba.Fullness(frame.Images[s.bare]); fullness > s.fullness {
		s.best.keep(frame)
		s.fullness = fullness
	}
	return nil
}

func (*stillSink) stop() {}

func (s *stillSink) close() error {
	if s.fullness < 0 {
		return nil
	}
	return s.best.write(s.files, s.path, "")
}
