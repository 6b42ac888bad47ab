package godot

import (
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/render"
)

// The blend modes of a material, in 2D and in 3D.
const (
	blendMix = iota
	blendAdd
	blendSubtract
	blendMultiply
	blendPremultiplied
)

var blends = [...]render.Equation{
	blendMix: artwork.Normal, blendAdd: artwork.Additive,
	blendSubtract:      {Src: render.FactorOne, Dst: render.FactorOne, Subtract: true},
	blendMultiply:      {Src: render.FactorDstColor, Dst: render.FactorZero, StraightColor: true},
	blendPremultiplied: {Src: render.FactorOne, Dst: render.FactorOneMinusSrcAlpha, StraightColor: true},
}

func (n *node) newMaterial(pictures []picture, mode int, nearest bool) render.Material {
	// The last two blends take the colours as they are stored, which the editor may have multiplied by alpha.
	asStored := mode >= blendMultiply
	if pictures[0].imported.get("process/premult_alpha") == "true" {
		if !asStored {
			n.unsupported("a texture that is imported with premult_alpha, under a blend that does not expect it")
		}
		asStored = false
	}
	frames := make([]artwork.Picture, len(pictures))
	for i, p := range pictures {
		frames[i].Image = p.Image
	}
	material, err := n.file.finder.Material(frames, blends[mode], render.TextureOptions{Premultiplied: asStored})
	if err != nil {
		n.fail(err)
	}
	material.Clamp = !n.file.linear
	if nearest && pictures[0].Image != nil && pictures[0].Image != artwork.White {
		material.Sampling.Filter = render.FilterNearest
	}
	return material
}

func (p *pass) cutSheet(n *node, material *section) {
	columns := material.get("particles_anim_h_frames").whole(1, 1, artwork.MostFrames)
	rows := int(material.get("particles_anim_v_frames").within(1, 1, float64(artwork.MostFrames/columns)))
	p.animated, p.loopsFrames = true, material.get("particles_anim_loop").flag(false)
	sheet := p.pictures[0]
	// Several supplied pictures are the frames already.
	if len(p.pictures) > 1 || sheet.Image == nil || sheet.Image == artwork.White || columns*rows == 1 {
		return
	}
	cells, err := input.Cells(sheet.Image, columns, rows)
	if err != nil {
		n.fail(err)
		return
	}
	p.pictures = nil
	scale := sheet.size.Width / float64(sheet.Bounds().Dx())
	for _, cell := range cells {
		size := artwork.Size{Width: float64(cell.Bounds().Dx()) * scale, Height: float64(cell.Bounds().Dy()) * scale}
		p.pictures = append(p.pictures, picture{cell, size, sheet.imported})
	}
}
