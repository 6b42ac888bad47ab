package godot

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/render"
)

// The blend modes of a CanvasItemMaterial.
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

func (c *config) readLook(n *node, s *section) {
	c.color, c.ramp, c.initialRamp = s.get("color").color(), n.gradient(s.get("color_ramp")), n.gradient(s.get("color_initial_ramp"))
	if c.gpu && c.version == 3 && c.ramp != nil {
		c.color = white
	}
	if c.modulate = n.modulate.Times(n.get("self_modulate").color()); c.modulate[3] <= 0 {
		c.modulate[3] = 1 // see shown
	}
	c.highRange = c.version == 3 || strings.Contains(n.file.settings, "hdr_2d=true")

	material := n.material()
	if material != nil && (material.isExternal() || !material.is("CanvasItemMaterial")) {
		n.unsupported("a material that is " + material.describe())
		material = nil
	}
	mode := int(material.get("blend_mode").within(blendMix, blendMix, blendPremultiplied))
	c.blend, c.premultiplied = blends[mode], mode >= blendMultiply // these two take the stored colours as they are

	texture := n.get("texture")
	c.pictures = n.pictures(texture)
	filter := n.get("texture_filter").number(0)
	if nearest := math.Mod(filter, 2) == 1 || (filter == 0 && strings.Contains(n.file.settings, "default_texture_filter=0")); nearest && texture != nil {
		n.unsupported("nearest-neighbour texture filtering")
	}
	if material.get("particles_animation").flag(false) {
		c.cutSheet(n, material)
	}
}

func (c *config) cutSheet(n *node, material *section) {
	columns := int(material.get("particles_anim_h_frames").within(1, 1, artwork.MostFrames))
	rows := int(material.get("particles_anim_v_frames").within(1, 1, float64(artwork.MostFrames/columns)))
	c.animated, c.loopsFrames = true, material.get("particles_anim_loop").flag(false)
	// Several supplied pictures are the frames already.
	if len(c.pictures) > 1 || c.pictures[0].Image == nil || c.pictures[0].Image == whitePixel {
		return
	}
	cells, err := input.Cells(c.pictures[0].Image, columns, rows)
	if err != nil {
		n.file.Failf(n.file.text, n.offset, "%v", err)
		return
	}
	c.pictures = nil
	for _, cell := range cells {
		c.pictures = append(c.pictures, artwork.Picture{Image: cell})
	}
}

var whitePixel image.Image = &image.NRGBA{Pix: []uint8{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}

func (n *node) pictures(texture *value) []artwork.Picture {
	finder := n.file.finder
	if finder.ReplacesAll() {
		return finder.Supplied("")
	}
	if texture == nil {
		return []artwork.Picture{{Image: whitePixel}}
	}
	picture, err := n.picture(texture, 0)
	if err != nil {
		picture = finder.Missing(err)
	}
	return []artwork.Picture{picture}
}

// picture loads or makes a texture, once.
func (n *node) picture(v *value, depth int) (picture artwork.Picture, err error) {
	l, s := n.file.loader, v.resource()
	if known, ok := l.pictures[s]; ok {
		return known, nil
	}
	switch {
	case s == nil || depth > limit.Depth:
		err = fmt.Errorf("the texture of %s is empty", n.name)
	case s.isExternal():
		written := s.attributes["path"].word()
		if name, ok := l.locate(s); ok && len(l.finder.Supplied(written)) == 0 {
			picture, err = l.finder.Open(name)
		} else {
			picture, err = l.finder.Find(written)
		}
	case s.is("CanvasTexture"):
		picture, err = n.picture(s.get("diffuse_texture"), depth+1)
	case s.is("AtlasTexture"):
		if picture, err = n.picture(s.get("atlas"), depth+1); err == nil {
			picture.Image, err = n.region(s, picture.Image)
		}
	case s.is("GradientTexture", "GradientTexture1D", "GradientTexture2D"):
		picture.Image, err = n.gradientPicture(s)
	case s.is("ImageTexture"):
		var pixels *texels
		if pixels, err = readTexels(s); err == nil {
			picture.Image, err = paint(l.finder, pixels.size, pixels.at)
		}
	default:
		err = fmt.Errorf("the texture of %s is %s, which is not reproduced", n.name, s.describe())
	}
	if err == nil {
		l.pictures[s] = picture
	}
	return picture, err
}

func (n *node) region(s *section, atlas image.Image) (image.Image, error) {
	var r [4]float64
	if s.get("region").tuple(r[:]); s.get("margin") != nil {
		n.unsupported("the margin of an AtlasTexture")
	}
	if r[2] == 0 && r[3] == 0 {
		return atlas, nil
	}
	part := image.Rect(stepped.Whole(r[0]), stepped.Whole(r[1]), stepped.Whole(r[0]+r[2]), stepped.Whole(r[1]+r[3]))
	if part = part.Add(atlas.Bounds().Min).Intersect(atlas.Bounds()); part.Empty() {
		return nil, errors.New("the region of an AtlasTexture lies outside its image")
	}
	return input.Crop(atlas, part), nil
}

func paint(finder *artwork.Finder, size image.Point, at func(pixel int) stepped.Color) (image.Image, error) {
	if err := finder.Spend(size); err != nil {
		return nil, err
	}
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	for pixel := range size.X * size.Y {
		for i, channel := range at(pixel).Clamped() {
			picture.Pix[4*pixel+i] = uint8(fmath.MulAdd(channel, 255, 0.5))
		}
	}
	return picture, nil
}

// The fills and the repeats of a GradientTexture2D.
const (
	fillLinear = iota
	fillRadial
	fillSquare

	repeatAgain    = 1
	repeatMirrored = 2
)

func (n *node) gradientPicture(s *section) (image.Image, error) {
	width, height := 64.0, 64.0
	if s.is("GradientTexture") {
		width, height = 2048, 1
	} else if s.is("GradientTexture1D") {
		width, height = 256, 1
	}
	size := image.Pt(stepped.Whole(s.get("width").number(width)), stepped.Whole(s.get("height").number(height)))
	colors, from := n.gradient(s.get("gradient")), s.get("fill_from").vector(2, vec{})
	reach := s.get("fill_to").vector(2, vec{1}).plus(from, -1)
	fill, repeat := s.get("fill").within(fillLinear, fillLinear, fillSquare), s.get("repeat").number(0)
	return paint(n.file.finder, size, func(pixel int) stepped.Color {
		p := vec{float64(pixel%size.X) / float64(max(size.X-1, 1)), float64(pixel/size.X) / float64(max(size.Y-1, 1))}.plus(from, -1)
		offset := p.dot(reach) / reach.dot(reach)
		switch {
		case reach == vec{}:
			offset = 0
		case fill == fillRadial:
			offset = p.length() / reach.length()
		case fill == fillSquare:
			offset = max(math.Abs(p[0]), math.Abs(p[1])) / max(math.Abs(reach[0]), math.Abs(reach[1]))
		}
		switch repeat {
		case repeatAgain:
			offset -= math.Floor(offset)
		case repeatMirrored:
			offset = 1 - math.Abs(math.Mod(math.Abs(offset), 2)-1)
		}
		return colors.at(fmath.Clamp(offset, 0, 1))
	})
}
