package preview

import (
	"bytes"
	"cmp"
	"context"
	"image/color"
	"math"
	"net/http"

	"github.com/fxbake/fxbake/internal/base/timeline"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/encode"
)

const (
	thumbnailSide   = 192 // pixels
	thumbnailFPS    = 25
	thumbnailFrames = 150 // at most, from the start
)

// thumbnailBackdrop is the colour of a card in the gallery. It is not black, so that dark smoke shows.
var thumbnailBackdrop = color.NRGBA{R: 0x1a, G: 0x1c, B: 0x21, A: 255}

// serveThumbnail sends a small APNG; or with ?still, for those who have asked for less motion, one frame.
func (s *Server) serveThumbnail(w http.ResponseWriter, r *http.Request) {
	argument, ok := s.library.argument(r.PathValue("id"))
	if !ok {
		http.NotFound(w, r)
		return
	}
	var file bytes.Buffer
	err := inTurn(r.Context(), s.thumbnails, func() error {
		return s.writeThumbnail(r.Context(), &file, argument, r.URL.Query().Has("still"))
	})
	if err != nil {
		refuse(w, err)
		return
	}
	w.Header().Set("Cache-Control", "private, max-age=3600") // the page puts the entry's stamp in the address
	reply(w, "image/png", file.Bytes())
}

func (s *Server) writeThumbnail(ctx context.Context, file *bytes.Buffer, argument string, still bool) error {
	settings := s.Settings
	settings.Width, settings.Height, settings.PixelsPerUnit, settings.Alpha = thumbnailSide, thumbnailSide, 0, render.AlphaStraight
	settings.ThinGas = true // a gallery cannot wait for gas in full
	e, err := bake.Load(argument, settings)
	if err != nil {
		return err
	}
	if art := e.Scene.Post.PixelArt; art != nil { // keeps about the size of its pixels
		side := min(cmp.Or(max(s.Width, s.Height), max(e.Width, e.Height), thumbnailSide), thumbnailSide)
		e.Settings.Width, e.Settings.Height, art.Upscale = side, side, thumbnailSide/side
	}
	shots, err := e.Shots(ctx)
	if err != nil {
		return err
	}
	shot := shots[0]
	// A whole number of frames in the duration keeps a loop seamless.
	frames := max(1, math.Round(shot.Duration.Seconds()*thumbnailFPS))
	fps := frames / shot.Duration.Seconds()
	times := timeline.Times(int(min(frames, thumbnailFrames)), fps, particles.Seconds)
	if still {
		times = []particles.Time{times[len(times)/4]}
	}
	finish := shot.Finish()
	if !isVisible(e.Background) {
		finish.Background.Color = thumbnailBackdrop
	}
	animation := encode.NewAPNG(file, encode.APNGOptions{FPS: fps, Frames: len(times)})
	for frame, err := range shot.FramesAt(ctx, times, finish) {
		if err == nil {
			err = animation.Add(frame.Images[0])
		}
		if err != nil {
			return err
		}
	}
	return animation.Close()
}
