package render_test

import (
	"context"
	"fmt"
	"log"

	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

func Example() {
	config := particles.DefaultEmitterConfig()
	config.Bursts = []particles.Burst{{Count: 1}}
	config.OverLife.Opacity.Stops = []particles.Stop{{At: 0, Value: 1}, {At: 1, Value: 0}}
	scene := &render.Scene{Layers: []render.Layer{{
		Source:    config,
		Materials: []render.Material{{Texture: render.BuiltinTexture("disc")}},
	}}}

	ctx := context.Background()
	renderer, err := render.NewRenderer(ctx, scene, render.Options{Width: 64, Height: 64})
	if err != nil {
		log.Fatal(err)
	}
	err = renderer.Render(ctx, []particles.Time{0, particles.Seconds(0.8)}, func(frame *render.Frame) error {
		fmt.Println(frame.Images[0].NRGBAAt(32, 32))
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// {255 255 255 255}
	// {255 255 255 51}
}
