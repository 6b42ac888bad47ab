// This program uses fxbake as a library: it draws a System of its own, a ring of lights, and writes ring.gif.
package main

import (
	"context"
	"errors"
	"log"
	"math"
	"os"

	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/encode"
)

// ring is a Source of twelve lights that chase each other for a second.
type ring struct{}

func (ring) Timing() particles.Timing { return particles.Timing{Lingers: particles.Second} }

func (ring) Start(particles.Playback) (particles.System, error) { return new(ringSystem), nil }

type ringSystem struct{ batch particles.Batch }

func (s *ringSystem) Kind() string               { return "ring" }
func (s *ringSystem) Alive() int                 { return s.batch.Len() }
func (s *ringSystem) Finished() bool             { return s.Alive() == 0 }
func (s *ringSystem) Bounds() particles.Box      { return particles.BoundsOf(s.Batches()) }
func (s *ringSystem) Batches() []particles.Batch { return []particles.Batch{s.batch} }

func (s *ringSystem) Advance(to particles.Time) error {
	b := particles.Batch{Emitter: "ring"}
	for i := 0; i < 12 && to < particles.Second; i++ {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i)/12 + to.Seconds()))
		b.ID, b.X, b.Y = append(b.ID, uint32(i)), append(b.X, float32(50*cos)), append(b.Y, float32(50*sin))
		b.Width, b.Height = append(b.Width, 40), append(b.Height, 40)
		b.R, b.G, b.B, b.A = append(b.R, 0.3), append(b.G, 0.8), append(b.B, 1), append(b.A, float32(i+1)/12)
		b.Age, b.Life = append(b.Age, float32(to.Seconds())), append(b.Life, 1)
	}
	s.batch = b
	return nil
}

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	const fps = 25
	scene := &render.Scene{Layers: []render.Layer{{Source: ring{}, Materials: []render.Material{{Blend: render.BlendAdditive}}}}}
	renderer, err := render.NewRenderer(ctx, scene, render.Options{
		Width: 128, Height: 128, Finishes: []render.Finish{{Alpha: render.AlphaAdditive}},
	})
	if err != nil {
		return err
	}
	times := make([]particles.Time, fps)
	for i := range times {
		times[i] = particles.Time(i) * particles.Second / fps
	}
	file, err := os.Create("ring.gif")
	if err != nil {
		return err
	}
	gif := encode.NewGIF(file, encode.GIFOptions{FPS: fps})
	err = renderer.Render(ctx, times, func(frame *render.Frame) error { return gif.Add(frame.Images[0]) })
	return errors.Join(err, gif.Close(), file.Close())
}
