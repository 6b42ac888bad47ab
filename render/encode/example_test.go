package encode_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"log"

	"github.com/fxbake/fxbake/render/encode"
)

// A dot crosses a clear frame. The frame is reused, as Add has finished with it when it returns.
func Example() {
	var file bytes.Buffer
	animation := encode.NewGIF(&file, encode.GIFOptions{FPS: 30, Transparent: true})
	frame := image.NewNRGBA(image.Rect(0, 0, 6, 6))
	for i := range 6 {
		clear(frame.Pix)
		frame.SetNRGBA(i, i, color.NRGBA{R: 255, G: 160, A: 255})
		if err := animation.Add(frame); err != nil {
			log.Fatal(err)
		}
	}
	if err := animation.Close(); err != nil {
		log.Fatal(err)
	}

	decoded, err := gif.DecodeAll(&file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("hundredths of a second:", decoded.Delay)
	// Output: hundredths of a second: [3 4 3 3 4 3]
}
