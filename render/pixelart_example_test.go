package render_test

import (
	"context"
	"fmt"
	"image/color"
	"log"

	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
)

func ExamplePixelArt() {
	effect, err := presets.Load("coin-burst", presets.Options{})
	if err != nil {
		log.Fatal(err)
	}
	effect.Scene.Post.PixelArt = &render.PixelArt{Palette: []color.NRGBA{{255, 163, 0, 255}}, Upscale: 2}
	take := render.Take{Scene: effect.Scene, Options: render.Options{Width: 64, Height: 64}, Times: []particles.Time{0}}
	err = take.Render(context.Background(), func(frame *render.Frame) error {
		used := map[color.NRGBA]bool{}
		for i := range 64 * 64 {
			used[frame.Images[0].NRGBAAt(i%64, i/64)] = true
		}
		fmt.Println(len(used), used[color.NRGBA{}], used[color.NRGBA{255, 163, 0, 255}])
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: 2 true true
}
