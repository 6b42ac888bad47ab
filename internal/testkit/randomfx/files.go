package randomfx

import (
	"image"
	"image/color"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// Files returns what the effects refer to, as clitest.InFolder takes it.
func Files(t *testing.T) []string {
	t.Helper()
	return []string{
		"soft-white.png", clitest.PNGText(t, picture(32, 32, false, false)),
		"soft-colored.png", clitest.PNGText(t, picture(20, 14, false, true)),
		"crisp-white.png", clitest.PNGText(t, picture(2, 2, true, false)),
		"crisp-colored.png", clitest.PNGText(t, picture(10, 24, true, true)),
		"wedge.obj", "v 0 0 0\nv 2 0 0\nv 0 1 0\nv 0 0 1\nvt 0 0\nvt 2 0\nvt 0 1\nf 1/1 3/2 2/3\nf 1/1 2/2 4/3\nf 1/1 4/2 3/3\nf 2/1 3/2 4/3\n",
		"colors.hex", "000000\nffffff\nff8000\n0080ff\n",
		"part.yaml", "emitters: [{name: part, burst: 9, speed: 50, spread: 180, texture: soft-white.png}]",
	}
}

// picture returns a texture for each kind of kernel: one that fades out or fills its frame, in white or in colour.
func picture(width, height int, crisp, colored bool) image.Image {
	p := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			dx, dy := 16*(2*x+1-width)/width, 16*(2*y+1-height)/height
			c := color.NRGBA{R: 255, G: 255, B: 255, A: uint8(max(0, 255-3*(dx*dx+dy*dy)/2))}
			if crisp {
				c.A = uint8(255 - 100*x/width)
			}
			if colored {
				c.R, c.B = uint8(255*x/width), uint8(255*y/height)
			}
			p.SetNRGBA(x, y, c)
		}
	}
	return p
}
