package render_test

import (
	"testing"

	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

// BenchmarkFrames times whole frames of 1024x1024 with four loads: many tiny quads, some small ones, a few large ones,
// and a group that fills the frame and takes every step of shading.
func BenchmarkFrames(b *testing.B) {
	water := &render.Group{
		Threshold: 0.5, Outline: 3, Bevel: &render.Bevel{Depth: 8, Bands: 2, Shine: 0.5, Light: particles.Vec3{X: -1, Y: 1, Z: 1}},
		Ramp: particles.NewGradient([]particles.ColorStop{{Color: particles.Color{B: 1, A: 1}}, {At: 0.7, Color: particles.Color{G: 1, A: 1}}}, particles.EaseStep, particles.SRGB),
	}
	for _, load := range []struct {
		name        string
		count       int
		least, most float64
		material    render.Material
	}{
		{"sparks", 200000, 2, 6, render.Material{Blend: render.BlendAdditive}},
		{"fire", 10000, 24, 64, render.Material{Blend: render.BlendAdditive}},
		{"smoke", 1000, 128, 320, render.Material{}},
		{"group", 20000, 24, 64, render.Material{Group: water}},
	} {
		b.Run(load.name, func(b *testing.B) {
			c := particles.DefaultEmitterConfig()
			c.Bursts, c.Life, c.Shape = []particles.Burst{{Count: load.count}}, particles.Const(3600), particles.BoxShape{Size: particles.Vec3{X: 1024, Y: 1024}}
			c.Size, c.Rotation, c.Spin = particles.Between(load.least, load.most), particles.Between(0, 360), particles.Between(-90, 90)
			c.Opacity = particles.Between(0.05, 0.2)
			scene := &render.Scene{Layers: []render.Layer{{Source: c, Materials: []render.Material{load.material}}}}
			renderer, err := render.NewRenderer(b.Context(), scene, render.Options{Width: 1024, Height: 1024, View: render.View{Scale: 1, OriginX: 512, OriginY: 512}})
			if err != nil {
				b.Fatal(err)
			}
			times := make([]particles.Time, b.N)
			for i := range times {
				times[i] = particles.Time(i) * particles.Second / 30
			}
			if err := renderer.Render(b.Context(), times, func(*render.Frame) error { return nil }); err != nil {
				b.Fatal(err)
			}
		})
	}
}
