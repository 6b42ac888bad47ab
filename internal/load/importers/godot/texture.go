package godot

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/load/importers"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/internal/load/input"
)

// A picture is a texture, or one frame of it.
type picture struct {
	image.Image              // nil where it is missing
	size        artwork.Size // in a 2D scene's units
	imported    settings     // of its .import file
}

func pictureOf(p artwork.Picture) picture { return picture{Image: p.Image, size: p.Size()} }

func (n *node) pictures(texture *value) (pictures []picture) {
	finder := n.file.finder
	if finder.ReplacesAll() {
		for _, supplied := range finder.Supplied("") {
			pictures = append(pictures, pictureOf(supplied))
		}
		return pictures
	}
	p, err := n.picture(texture, 0)
	if err != nil {
		p = pictureOf(finder.Missing(err))
	}
	return []picture{p}
}

// picture loads or makes a texture, once. None is a white pixel.
func (n *node) picture(v *value, depth int) (p picture, err error) {
	l, s := n.file.loader, v.resource()
	if known, ok := l.pictures[s]; ok {
		return known, nil
	}
	switch {
	case s == nil:
		p.Image = artwork.White
	case depth > limit.Depth:
		err = fmt.Errorf("the texture of %s holds itself", n.name)
	case s.isExternal():
		name, found := l.locate(s)
		p, err = n.openPicture(name, found, s.attributes["path"].word())
	case s.is("CompressedTexture2D", "StreamTexture"):
		name, found := l.findSource(s.get("load_path").word())
		p, err = n.openPicture(name, found, cmp.Or(name, s.get("load_path").word()))
	case s.is("CanvasTexture"):
		p, err = n.picture(s.get("diffuse_texture"), depth+1)
	case s.is("AtlasTexture"):
		p, err = n.picture(s.get("atlas"), depth+1)
		if err == nil {
			p.Image, err = n.region(s, p.Image)
		}
		p.size = artwork.Size{}
	case s.is("GradientTexture", "GradientTexture1D", "GradientTexture2D"):
		p.Image, err = n.gradientPicture(s)
	case s.is("ImageTexture"):
		var pixels *texels
		if pixels, err = readTexels(s); err == nil {
			p.Image, err = l.finder.Paint(artwork.Painting{Size: pixels.size, At: pixels.at})
		}
	default:
		err = fmt.Errorf("the texture of %s is %s, which is not reproduced", n.name, s.describe())
	}
	if err == nil {
		p.size = cmp.Or(p.size, artwork.Picture{Image: p.Image}.Size())
		l.pictures[s] = p
	}
	return p, err
}

// openPicture reads the file that was found for a path, with its import settings, or else searches further.
func (n *node) openPicture(name string, found bool, written string) (picture, error) {
	finder := n.file.finder
	if !found || len(finder.Supplied(written)) > 0 {
		other, err := finder.Find(written)
		return pictureOf(other), err
	}
	opened, err := finder.Open(name)
	p := pictureOf(opened)
	p.imported = n.file.readSettings(name + ".import")
	if scale, wrong := importers.Number(p.imported.get("svg/scale")); wrong == nil && scale > 0 && strings.EqualFold(path.Ext(name), ".svg") {
		p.size = artwork.Size{Width: p.size.Width * scale, Height: p.size.Height * scale}
	}
	most, _ := importers.Number(cmp.Or(p.imported.get("process/size_limit"), p.imported.get("size_limit")))
	if side := max(p.size.Width, p.size.Height); most > 0 && side > most {
		p.size = artwork.Size{Width: p.size.Width * most / side, Height: p.size.Height * most / side}
	}
	return p, err
}

// repaint returns new pictures, each painted from an old one.
func (n *node) repaint(pictures []picture, by func(image.Image) artwork.Painting) []picture {
	pictures = slices.Clone(pictures)
	for i, p := range pictures {
		if p.Image == nil {
			continue
		}
		painted, err := n.file.finder.Paint(by(p.Image))
		if err != nil {
			n.fail(err)
			break
		}
		pictures[i].Image = painted
	}
	return pictures
}

func (n *node) region(s *section, atlas image.Image) (image.Image, error) {
	var r [4]float64
	s.get("region").tuple(r[:])
	if s.get("margin") != nil {
		n.unsupported("the margin of an AtlasTexture")
	}
	if r[2] == 0 && r[3] == 0 {
		return atlas, nil
	}
	part := image.Rect(stepped.Whole(r[0]), stepped.Whole(r[1]), stepped.Whole(r[0]+r[2]), stepped.Whole(r[1]+r[3]))
	part = part.Add(atlas.Bounds().Min).Intersect(atlas.Bounds())
	if part.Empty() {
		return nil, errors.New("the region of an AtlasTexture lies outside its image")
	}
	return input.Crop(atlas, part), nil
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
	reach := s.get("fill_to").vector(2, vec{1}).Sub(from)
	fill, repeat := s.get("fill").within(fillLinear, fillLinear, fillSquare), s.get("repeat").number(0)
	return n.file.finder.Paint(artwork.Painting{Size: size, At: func(x, y int) stepped.Color {
		p := vec{float64(x) / float64(max(size.X-1, 1)), float64(y) / float64(max(size.Y-1, 1))}.Sub(from)
		offset := p.Dot(reach) / reach.Dot(reach)
		switch {
		case reach == vec{}:
			offset = 0
		case fill == fillRadial:
			offset = p.Length() / reach.Length()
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
	}})
}
