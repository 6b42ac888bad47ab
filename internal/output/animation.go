package output

import (
	"fmt"
	"image"

	"github.com/fxbake/fxbake/internal/atomicfile"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/encode"
)

// An animationFormat is a kind of file that holds all the frames.
type animationFormat struct {
	extension string
	// opaque gives the format a black background unless one is named.
	opaque bool
	start  func(w *Writer, file *atomicfile.File, fps float64) encode.Animation
}

var animationFormats = []animationFormat{
	{".gif", true, func(w *Writer, file *atomicfile.File, fps float64) encode.Animation {
		if fps > encode.MaxGIFRate {
			w.Note(fmt.Sprintf("browsers play a GIF at %d fps at most, so %.4g fps is resampled to that", encode.MaxGIFRate, fps))
		}
		return encode.NewGIF(file, encode.GIFOptions{FPS: fps})
	}},
}

type animationSink struct {
	encoder encode.Animation
	file    *atomicfile.File
}

func (s *animationSink) add(_ int, picture *image.NRGBA, _ *render.Frame) error {
	return s.encoder.Add(picture)
}

func (s *animationSink) close() error {
	if err := s.encoder.Close(); err != nil {
		return err
	}
	return s.file.Close()
}
