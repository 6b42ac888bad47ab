package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

// posed is a source and a system that shows one batch for ever.
type posed []particles.Batch

func (p posed) Start(particles.Playback) (particles.System, error) { return p, nil }
func (p posed) Timing() particles.Timing                           { return particles.Timing{Immortal: true} }
func (p posed) Kind() string                                       { return "posed" }
func (p posed) Advance(particles.Time) error                       { return nil }
func (p posed) Alive() int                                         { return 1 }
func (p posed) Bounds() particles.Box                              { return particles.BoundsOf(p) }
func (p posed) Finished() bool                                     { return false }
func (p posed) Batches() []particles.Batch                         { return p }

func TestFacingsCoverTheirProjectedArea(t *testing.T) {
	white := image.NewGray(image.Rect(0, 0, 1, 1))
	white.SetGray(0, 0, color.Gray{255})
	texture, err := render.NewTexture([]image.Image{white}, render.TextureOptions{})
	if err != nil {
		t.Fatal(err)
	}
	// The camera is turned 60 degrees about y. The particle is 20 square, and the ribbon 20 wide and long.
	upright, leaning := [3][3]float32{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, [3][3]float32{{0, 1, 0}, {1, 0, 0}, {0, 0, -1}}
	for name, c := range map[string]struct {
		material render.Material
		axes     [3][3]float32
		ribbon   bool
		depth    float32
		area     float64
	}{
		"the camera's axes": {axes: upright, area: 400},
		"the scene's":       {material: render.Material{Facing: render.FacingScene, Cull: render.CullBack}, axes: upright, area: 200},
		"its back":          {material: render.Material{Facing: render.FacingScene, Cull: render.CullBack}, axes: leaning},
		"its front hidden":  {material: render.Material{Facing: render.FacingScene, Cull: render.CullFront}, axes: leaning, area: 200},
		"round y":           {material: render.Material{Facing: render.FacingRoundY}, axes: upright, area: 400},
		"round a level y":   {material: render.Material{Facing: render.FacingRoundY}, axes: leaning, area: 200},
		"y on the screen":   {material: render.Material{Facing: render.FacingScreenY, Cull: render.CullBack}, axes: leaning, area: 400},
		"a flat ribbon":     {material: render.Material{Facing: render.FacingScene}, axes: upright, ribbon: true, area: 200},
		"a tube":            {material: render.Material{Facing: render.FacingScene}, axes: upright, ribbon: true, depth: 20, area: 400},
	} {
		b := particles.Batch{Strips: c.ribbon}
		ends := []float32{0}
		if c.ribbon {
			ends = []float32{10, -10}
		}
		for i, y := range ends {
			b.ID, b.Axes, b.Depth = append(b.ID, 0), append(b.Axes, c.axes), append(b.Depth, c.depth)
			b.X, b.Y, b.Width, b.Age, b.A = append(b.X, 0), append(b.Y, y), append(b.Width, 20), append(b.Age, float32(i)), append(b.A, 1)
		}
		b.Height, b.R, b.G, b.B, b.Life = b.Width, b.A, b.A, b.A, b.A
		c.material.Texture = texture
		scene := &render.Scene{Layers: []render.Layer{{Source: posed{b}, Materials: []render.Material{c.material}}}, Camera: render.Camera{Orbit: 60}}
		options := render.Options{Width: 32, Height: 32, View: render.View{Scale: 1, OriginX: 16, OriginY: 16}}
		area := 0.0
		err := render.Take{Scene: scene, Options: options, Times: []particles.Time{particles.Second}}.Render(t.Context(), func(f *render.Frame) error {
			for i := 3; i < len(f.Images[0].Pix); i += 4 {
				area += float64(f.Images[0].Pix[i]) / 255
			}
			return nil
		})
		if err != nil || math.Abs(area-c.area) > 4 {
			t.Errorf("%s covers %.1f pixels, want %g (%v)", name, area, c.area, err)
		}
	}
}
