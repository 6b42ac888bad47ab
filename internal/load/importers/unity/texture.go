package unity

import (
	"fmt"
	"image"
	"path"
	"strconv"
	"sync"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/importers/unity/asset"
	"github.com/fxbake/fxbake/internal/load/input"
)

func (l *loader) texturePath(ref asset.Ref) string {
	if ref.GUID == "" || ref.Builtin() {
		return ""
	}
	name, _ := l.project.Locate(ref.GUID, asset.Textures)
	return name
}

// importSettings returns the .meta file of one that has been located.
func (l *loader) importSettings(name string) *asset.Node {
	if l.settings[name] == nil {
		data, _ := l.Files.Read(name+".meta", limit.ForeignBytes) // locating it has read it once
		l.settings[name] = l.reader.Settings(name+".meta", data)
	}
	return l.settings[name]
}

// cells returns the frames of a texture, at least one, and whether it is unfiltered. A frame that is missing is nil.
// asStored says that the shader does not weigh the texture's colour by its alpha.
func (c *config) cells(t slot, s *sheet, asStored bool) (cells []image.Image, nearest bool) {
	if len(s.sprites) > 0 && !c.finder.ReplacesAll() {
		for _, ref := range s.sprites {
			t = slot{ref: ref, path: c.texturePath(ref), scale: ones}
			cells = append(cells, c.sprite(t))
		}
		return cells, c.isNearest(t)
	}
	for _, supplied := range c.finder.Supplied(t.path) {
		cells = append(cells, supplied.Image)
	}
	if len(cells) == 0 {
		cells = []image.Image{c.tiled(c.picture(t, asStored), t)}
	}
	if len(cells) > 1 || cells[0] == nil || cells[0] == artwork.White {
		return cells, false
	}
	grid, err := input.Cells(cells[0], s.columns, s.rows)
	if err != nil {
		c.unsupported("the texture sheet, as " + err.Error())
		return cells, false
	}
	return grid, c.isNearest(t)
}

// sampling returns the settings by which a slot's texture is read, or nil if it is no file.
func (l *loader) sampling(t slot) *asset.Node {
	if t.path == "" {
		return nil
	}
	return l.importSettings(t.path).Get("TextureImporter").Get("textureSettings")
}

func (l *loader) isNearest(t slot) bool { return l.sampling(t).Get("filterMode").Int(1) == 0 }

// picture returns a texture as Unity imports it, or nil.
func (c *config) picture(t slot, asStored bool) image.Image {
	const noAlpha, alphaFromGrey = 0, 2
	switch {
	case t.ref.ID == 0:
		return artwork.White
	case t.ref.Builtin():
		c.unsupportedIf(t.ref.ID != defaultParticle, "a built-in texture; a soft dot is drawn instead")
		return softDots()[asStored]
	case t.path == "":
		return c.finder.Missing(fmt.Errorf("no .meta file has the GUID %s, of a texture of %s", t.ref.GUID, c.name)).Image
	}
	if known := c.pictures[t.path]; known != nil {
		return known
	}
	found, err := c.finder.Open(t.path)
	if err != nil {
		return c.finder.Missing(err).Image
	}
	settings, picture := c.importSettings(t.path).Get("TextureImporter"), found.Image
	usage := settings.Get("alphaUsage").Int(1 + settings.Get("grayScaleToAlpha").Int(0))
	if usage == noAlpha || usage == alphaFromGrey {
		picture, err = c.finder.Paint(artwork.ByShares(picture.Bounds().Size(), func(u, v float64) color {
			t := artwork.Sample(found.Image, u, v)
			t[3] = 1
			if usage == alphaFromGrey {
				t[3] = (t[0] + t[1] + t[2]) / 3
			}
			return t
		}))
	}
	if err != nil {
		return c.finder.Missing(err).Image
	}
	c.pictures[t.path] = picture
	return picture
}

// sprite cuts one out of its texture, by the list in the .meta file.
func (c *config) sprite(t slot) image.Image {
	const several = 2
	whole := c.picture(t, false)
	if whole == nil || t.path == "" {
		return whole
	}
	settings, id := c.importSettings(t.path).Get("TextureImporter"), strconv.FormatInt(t.ref.ID, 10)
	if settings.Get("spriteMode").Int(0) != several {
		return whole
	}
	oldName := settings.Get("fileIDToRecycleName").Get(id)
	for _, s := range settings.Get("spriteSheet").Get("sprites").Items() {
		if s.Get("internalID").Word() != id && (oldName == nil || s.Get("name").Word() != oldName.Text) {
			continue
		}
		r, bounds := s.Get("rect"), whole.Bounds()
		x, bottom := r.Get("x").Int(0), bounds.Dy()-r.Get("y").Int(0)
		part := image.Rect(x, bottom-r.Get("height").Int(0), x+r.Get("width").Int(0), bottom).Add(bounds.Min).Intersect(bounds)
		if !part.Empty() {
			return input.Crop(whole, part)
		}
	}
	return c.finder.Missing(fmt.Errorf("%s has no sprite with the ID %s", path.Base(t.path), id)).Image
}

// tiled applies a slot's scale and offset, for which v runs upwards.
func (c *config) tiled(picture image.Image, t slot) image.Image {
	const clamps = 1
	if picture == nil || picture == artwork.White || (t.scale == ones && t.offset == vec{}) {
		return picture
	}
	wrap := fraction
	if c.sampling(t).Get("wrapU", "wrapMode").Int(0) == clamps {
		wrap = func(x float64) float64 { return x }
	}
	tiled, err := c.finder.Paint(artwork.ByShares(artwork.TiledSize(picture, t.scale[0], t.scale[1]), func(u, v float64) color {
		return artwork.Sample(picture, wrap(fmath.MulAdd(u, t.scale[0], t.offset[0])), 1-wrap(fmath.MulAdd(1-v, t.scale[1], t.offset[1])))
	}))
	if err != nil {
		return c.finder.Missing(err).Image
	}
	return tiled
}

// softDots are our stand-in for Default-Particle, by whether its colour is multiplied by its alpha.
var softDots = sync.OnceValue(func() map[bool]image.Image {
	size := image.Pt(64, 64)
	alpha := func(u, v float64) float64 {
		fall := 1 - fmath.Smoothstep(0, 0.5, fmath.Hypot(u-0.5, v-0.5))
		return float64(fall * fall)
	}
	return map[bool]image.Image{
		false: artwork.ByShares(size, func(u, v float64) color { return color{1, 1, 1, alpha(u, v)} }).Image(),
		true:  artwork.ByShares(size, func(u, v float64) color { return color{}.Mix(white, alpha(u, v)) }).Image(),
	}
})
