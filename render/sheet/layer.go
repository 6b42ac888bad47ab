package sheet

import (
	"encoding/binary"
	"image"

	"github.com/fxbake/fxbake/render"
)

// A Blend is how an engine must draw an image.
type Blend string

// The blends.
const (
	BlendNormal        Blend = "normal"        // straight alpha
	BlendPremultiplied Blend = "premultiplied" // ONE, ONE_MINUS_SRC_ALPHA
	BlendAdd           Blend = "add"           // ONE, ONE
)

// A layer is one image of each page. All share a layout. Colour comes first, and has two in the split form.
type layer struct {
	suffix string // of its files and animations, if it is colour
	alpha  render.Alpha
	blend  Blend
	pass   render.Pass
	depth  render.Depth // of its files
}

func (s *Sheet) layers() []layer {
	settings := &s.strips[0].Effect.Settings
	layers := []layer{{alpha: settings.Alpha, blend: BlendNormal}}
	switch depth := settings.DepthOf(s.path); {
	case settings.Alpha == render.AlphaSplitBase || settings.Alpha == render.AlphaSplitLight:
		layers = []layer{{alpha: render.AlphaSplitBase, blend: BlendNormal}, {suffix: "_light", alpha: render.AlphaSplitLight, blend: BlendAdd}}
	case settings.Alpha == render.AlphaAdditive:
		layers[0].blend = BlendAdd
	case settings.Alpha == render.AlphaPremultiplied || depth == render.DepthFloat:
		layers[0].blend = BlendPremultiplied
	}
	for _, pass := range settings.FurtherPasses() {
		layers = append(layers, layer{pass: pass})
		if pass == render.PassEmissive {
			layers[len(layers)-1].blend = BlendAdd
		}
	}
	for i := range layers {
		layers[i].depth = settings.DepthOf(s.path)
	}
	return layers
}

// finish returns how a strip is drawn for the layer. Displacements stay floats until the sheet's largest is known.
func (l *layer) finish(t *strip) render.Finish {
	f := render.Finish{Pass: l.pass, Depth: l.depth, FlipY: t.Effect.Settings.FlipY}
	switch {
	case l.pass == render.PassColor:
		f.Background, f.Alpha = t.Finish().Background, l.alpha
	case l.pass.HasScale():
		f.Depth = render.DepthFloat
	}
	return f
}

// blank returns the pixel that changes nothing, from 0 to 1.
func (l *layer) blank() [4]float32 {
	switch {
	case l.pass.HasScale():
		return [4]float32{0.5, 0.5, 0, 1}
	case l.pass == render.PassNormal:
		return [4]float32{0.5, 0.5, 1, 0}
	case l.blend == BlendAdd:
		return [4]float32{3: 1}
	}
	return [4]float32{}
}

// spreads reports that the layer's values go on past what is visible, so that filtering finds no edge.
func (l *layer) spreads() bool { return l.blend == "" && l.pass != render.PassDistort }

// Masks of a pixel's four bytes, read as a little-endian number.
const (
	colorBits uint32 = 0x00ffffff
	alphaBits uint32 = 0xff000000
)

// showing returns the bits of which any one makes a pixel change what is behind it.
func (b Blend) showing() uint32 {
	switch b {
	case BlendAdd:
		return colorBits
	case BlendPremultiplied:
		return colorBits | alphaBits
	default:
		return alphaBits
	}
}

// visible returns the smallest part of an area that holds all that shows in it.
func (b Blend) visible(picture *image.NRGBA, within image.Rectangle) (box image.Rectangle) {
	mask := b.showing()
	for y := within.Min.Y; y < within.Max.Y; y++ {
		pix := (*pixels[uint8])(picture).row(within, y)
		left, right := 0, len(pix)
		for left < right && binary.LittleEndian.Uint32(pix[left:])&mask == 0 {
			left += 4
		}
		for left < right && binary.LittleEndian.Uint32(pix[right-4:])&mask == 0 {
			right -= 4
		}
		if left < right {
			box = box.Union(image.Rect(within.Min.X+left/4, y, within.Min.X+right/4, y+1))
		}
	}
	return box
}
