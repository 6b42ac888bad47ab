package render_test

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
)

// BenchmarkShading times frames of 768x768 on one thread, in each way of drawing. All cover about
// the same number of pixels, so the figures are to be read as multiples of the first.
func BenchmarkShading(b *testing.B) {
	const (
		crowd   = "burst: 5000, shape: {box: [768, 768, 0]}, size: 24..64, "
		turning = crowd + "rotation: 0..360, spin: -90..90, "
	)
	for _, way := range []struct{ name, keys, camera string }{
		{"plain", turning + "blend: additive", ""},
		{"edge", turning + "texture: square", ""},
		{"erode", turning + "ramp: [black, red, white], over_life: {erode: 0.2}", ""},
		{"smoke", turning + "texture: smoke, over_life: {erode: 0.2}", ""},
		{"screen", turning + "blend: screen", ""},
		{"planes", turning + "blend: additive, facing: xy", "position: [300, 200, 900]"},
		{"trails", crowd + "speed: 100, spread: 180, prewarm: 0.5, blend: additive, trail: {life: 0.44}, over_life: {height: 0.01}", ""},
		{"surfaces", "burst: 40, shape: {box: [400, 400, 0]}, position: [0, -180], size: 360, surface: cylinder, blend: additive, " +
			"texture: {image: streaks, repeat: [2, 1], scroll: [1, 0.5]}, mask: fade", "pitch: 20"},
	} {
		b.Run(way.name, func(b *testing.B) {
			text := fmt.Sprintf("camera: {%s}\nemitters: [{life: 3600, color: red..gold, opacity: 0.1, %s}]", way.camera, way.keys)
			e, err := presets.Load("e.yaml", presets.Options{FS: fstest.MapFS{"e.yaml": {Data: []byte(text)}}})
			if err != nil {
				b.Fatal(err)
			}
			o := render.Options{Width: 768, Height: 768, View: render.View{Scale: 1, OriginX: 384, OriginY: 384}, Resources: render.Resources{Threads: 1}}
			if at := e.Scene.Camera.Position; at != nil {
				o.View.Distance = at.Length()
			}
			renderer, err := render.NewRenderer(b.Context(), e.Scene, o)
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
