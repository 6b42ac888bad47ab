// Package cocos reads Particle Designer's files: Cocos .plist and Starling .pex.
// They share their parameters, but each runs by its own engine's rules.
package cocos

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/load/importers"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/internal/load/input"
)

// Format reads both. It claims any XML, property list or prefab of Creator's, so as to say what the file is instead.
var Format = importers.Foreign{Recognize: recognize, IsEffect: isEffect, Read: read}

const emitterName = "particles"

var xmlStart = lazyregexp.New(`(?i)^<(\?xml|!--|!doctype|plist|dict|particleEmitterConfig)`)

func recognize(data []byte) bool {
	head := importers.Head(data)
	return isBinary(data) || xmlStart().MatchString(head) || prefabStart().MatchString(head)
}

func isEffect(data []byte) bool {
	f, _ := parse(importers.Request{Files: new(input.Files), Data: data})
	return f.pex || f.has("maxParticles")
}

func read(request importers.Request) (importers.Imported, error) {
	var imported importers.Imported
	if prefabStart().MatchString(importers.Head(request.Data)) {
		return imported, errPrefab
	}
	f, err := parse(request)
	switch {
	case err != nil:
		return imported, err
	case !f.pex && f.has("frames"):
		return imported, errors.New("this is a sprite sheet's plist, not a particle effect: it has frames, and no maxParticles")
	case !f.has("maxParticles"):
		return imported, fmt.Errorf("this is not a particle effect: it has no maxParticles%s", f.misspelling("maxParticles"))
	}
	c := readConfig(f)
	if f.Err != nil {
		return imported, f.Err
	}
	f.warnOfUnused(request, c)
	finder, err := artwork.New(request, nil)
	if err != nil {
		return imported, err
	}
	pictures := c.pictures(finder)
	for _, p := range pictures {
		c.aspects = append(c.aspects, p.Size().Height/p.Size().Width)
	}
	layer, err := finder.Layer(c.source(f.pex), pictures, c.blend, c.texture)
	imported.Add(emitterName, layer)
	return imported, err
}

func (c *config) source(pex bool) *stepped.Source {
	longest := max(c.life.middle+math.Abs(c.life.spread), 0)
	s := &stepped.Source{Kind: "cocos", Emitter: emitterName, EmitsFor: c.duration, LongestLife: longest, WarmsFor: longest, New: c.startCocos}
	if pex {
		s.Kind, s.New = "starling", c.startStarling
	}
	if c.duration == endless {
		s.EmitsFor = math.Inf(1)
	}
	return s
}

// pictures prefers the file to the embedded copy, as Cocos does.
func (c *config) pictures(finder *artwork.Finder) []artwork.Picture {
	if supplied := finder.Supplied(c.textureName); len(supplied) > 0 {
		return supplied
	}
	if name, ok := findByUUID(finder, c.textureUUID); ok {
		picture, err := finder.Open(name)
		if err != nil {
			picture = finder.Missing(err)
		}
		return []artwork.Picture{picture}
	}
	if c.textureData == "" && c.textureName == "" && c.textureUUID != "" {
		return []artwork.Picture{finder.Missing(fmt.Errorf("no image's .meta file has the UUID %s", problem.Quote(c.textureUUID)))}
	}
	if c.textureData == "" {
		return finder.All(slices.DeleteFunc([]string{c.textureName}, func(name string) bool { return name == "" }))
	}
	// With a copy at hand, only a file right beside the effect is a better guess.
	if name, ok := finder.Locate(finder.Beside(c.textureName)); ok && c.textureName != "" {
		if picture, err := finder.Open(name); err == nil {
			return []artwork.Picture{picture}
		}
	}
	embedded, err := decodeEmbedded(finder, c.textureData)
	if err != nil {
		return []artwork.Picture{finder.Missing(fmt.Errorf("the embedded texture is damaged: %w", err))}
	}
	return []artwork.Picture{{Image: embedded}}
}

// mostEmbeddedBytes has room for an uncompressed TIFF of 4,096 pixels a side.
const mostEmbeddedBytes = 65 << 20

// decodeEmbedded undoes base64, then gzip or zlib if there is either.
func decodeEmbedded(finder *artwork.Finder, text string) (image.Image, error) {
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(text), ""), "="))
	if err != nil {
		return nil, err
	}
	var inflater io.Reader
	switch {
	case bytes.HasPrefix(data, []byte{0x1f, 0x8b}):
		var unzip *gzip.Reader
		if unzip, err = gzip.NewReader(bytes.NewReader(data)); err == nil {
			unzip.Multistream(false) // exporters pad the stream with zeros
			inflater = unzip
		}
	case len(data) > 1 && data[0]&0x0f == 8 && (int(data[0])<<8|int(data[1]))%31 == 0:
		inflater, err = zlib.NewReader(bytes.NewReader(data))
	}
	if err == nil && inflater != nil {
		data, err = io.ReadAll(io.LimitReader(inflater, mostEmbeddedBytes+1))
	}
	if err != nil {
		return nil, err
	}
	if len(data) > mostEmbeddedBytes {
		return nil, fmt.Errorf("it inflates past the limit of %d MiB", mostEmbeddedBytes>>20)
	}
	return finder.Files.Decode(finder.Path, data)
}
