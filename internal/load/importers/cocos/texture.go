package cocos

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
)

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
