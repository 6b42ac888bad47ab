package cocos

import (
	"bytes"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/codec/imagefile"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/render"
)

var (
	prefabStart = lazyregexp.New(`^\[\s*\{\s*"__type__"\s*:\s*"cc\.`)
	errPrefab   = errors.New("this is a prefab or a scene of Cocos Creator, and those are not read: export its particle system as a .plist")
)

// creatorFactors are the blend factors by Creator 3's numbers. The last saturates alpha, and so is 0 on an opaque screen.
var creatorFactors = [...]render.Factor{
	render.FactorZero, render.FactorOne, render.FactorSrcAlpha, render.FactorDstAlpha,
	render.FactorOneMinusSrcAlpha, render.FactorOneMinusDstAlpha, render.FactorSrcColor, render.FactorDstColor,
	render.FactorOneMinusSrcColor, render.FactorOneMinusDstColor, render.FactorZero,
}

// isCreators reports whether a plist has something that only Cocos Creator writes.
func (f *fields) isCreators() bool {
	numbersAnew := func(key string) bool { return f.number(key) >= 2 && f.number(key) < float64(len(creatorFactors)) }
	hasUUID := f.has("spriteFrameUuid") || f.has("textureUuid")
	return !f.pex && (hasUUID || numbersAnew("blendFuncSource") || numbersAnew("blendFuncDestination"))
}

// followCreator applies the rules in which Creator differs from cocos2d-x. It keeps textures straight, for one.
func (c *config) followCreator() {
	if c.statedRate > 0 {
		c.rate = c.statedRate
	}
	if c.blend.Src == render.FactorSrcAlpha {
		c.blend.Src, c.blend.StraightColor = render.FactorOne, false
	} else {
		c.texture.Premultiplied, c.blend.StraightColor = true, true
	}
}

// findByUUID returns the image whose .meta file holds an identifier. It searches the project's assets, or else the effect's folder.
func findByUUID(finder *artwork.Finder, uuid string) (string, bool) {
	const shortestUUID = 22
	uuid, _, _ = strings.Cut(uuid, "@") // what follows names a part of the asset
	if len(uuid) < shortestUUID {
		return "", false
	}
	for _, meta := range finder.Files.Walk(assetsFolder(finder.Files, path.Dir(finder.Path))) {
		name, isMeta := strings.CutSuffix(meta, ".meta")
		if isMeta && imagefile.HasExtension(name) && bytes.Contains(finder.Files.Peek(meta, limit.EffectBytes), []byte(uuid)) {
			_, err := finder.Files.Read(meta, limit.EffectBytes)
			return name, err == nil
		}
	}
	return "", false
}

// assetsFolder climbs to the top of a project's assets. Every folder below that has a .meta file beside it.
func assetsFolder(files *input.Files, folder string) string {
	for range limit.Depth {
		above := path.Join(folder, "..")
		isAsset := slices.ContainsFunc(files.List(above), func(name string) bool {
			return strings.HasSuffix(name, ".meta") && name != "assets.meta"
		})
		if !isAsset || path.Base(folder) == "assets" {
			break
		}
		folder = above
	}
	return folder
}
