package cocos

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/base/wording"
	"github.com/fxbake/fxbake/internal/load/importers"
)

// fields are a file's values by their plist keys. An element and an attribute
// of a .pex join into the same key, but for letter case, which it ignores.
type fields struct {
	importers.Mistakes
	text   *importers.Text
	pex    bool
	values map[string]*field
}

type field struct {
	key, value string
	offset     int // -1 in a binary file
	used       bool
}

// mostFields is far more than an effect has. A sprite sheet's frames are nested, and do not count.
const mostFields = 10_000

func (f *fields) fold(key string) string {
	if f.pex {
		return strings.ToLower(key)
	}
	return key
}

func (f *fields) set(key, value string, offset int) {
	if len(f.values) < mostFields {
		f.values[f.fold(key)] = &field{key: key, value: strings.TrimSpace(value), offset: offset}
	}
}

func (f *fields) has(key string) bool { return f.values[f.fold(key)] != nil }

func (f *fields) word(key string) string {
	v := f.values[f.fold(key)]
	if v == nil {
		return ""
	}
	v.used = true
	return v.value
}

// path is word for text whose every letter matters.
func (f *fields) path(key string) string {
	if !f.has(key) {
		return ""
	}
	return f.text.Use(f.values[f.fold(key)].offset, f.word(key))
}

// number returns 0 for a key that is missing.
func (f *fields) number(key string) float64 {
	switch word := f.word(key); strings.ToLower(word) {
	case "", "false":
		return 0
	case "true":
		return 1
	default:
		value, err := importers.Number(word)
		if err != nil {
			f.reject(key, err.Error())
		}
		return value
	}
}

func (f *fields) reject(key, reason string) {
	offset := -1
	if v := f.values[f.fold(key)]; v != nil {
		offset = v.offset
	}
	f.Failf(f.text, offset, "%s: %s", key, reason)
}

// misspelling returns a clause about a key that differs from one only in letter case, or "".
func (f *fields) misspelling(key string) string {
	for _, other := range slices.Sorted(maps.Keys(f.values)) {
		if strings.EqualFold(other, key) {
			return fmt.Sprintf("; Cocos does not take %q for it, as letter case matters", other)
		}
	}
	return ""
}

// placementKeys say where the emitter sat in the editor, or how particles follow one that moves.
var placementKeys = []string{"sourcepositionx", "sourcepositiony", "absoluteposition", "positiontype", "ycoordflipped", "spriteframeuuid", "textureuuid"}

func (f *fields) warnOfUnused(request importers.Request, c *config) {
	if share := c.statedRate * c.life.middle / float64(c.capacity); c.statedRate != c.rate && (share < 0.99 || share > 1.01) {
		request.Files.Warn(problem.Unsupported, request.Path, "emissionRate is not used: as in cocos2d-x, the rate is maxParticles over particleLifespan")
	}
	var unused []string
	for _, v := range f.values {
		if !v.used && !slices.Contains(placementKeys, strings.ToLower(v.key)) {
			unused = append(unused, v.key)
		}
	}
	if slices.Sort(unused); len(unused) > 0 {
		request.Files.Warn(problem.Unsupported, request.Path, "unknown keys are not used: %s", wording.Listed(unused))
	}
}

// parse returns the fields that it could read, even with an error.
func parse(request importers.Request) (*fields, error) {
	f := &fields{text: &importers.Text{Path: request.Path}, values: map[string]*field{}}
	if isBinary(request.Data) {
		return f, f.parseBinary(request.Data)
	}
	f.text = request.Text()
	decoder := xml.NewDecoder(strings.NewReader(f.text.Content))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	err := f.parseXML(decoder)
	var syntax *xml.SyntaxError
	switch {
	case errors.As(err, &syntax):
		err = f.text.Errorf(int(decoder.InputOffset()), "the XML is damaged: %s", syntax.Msg)
	case errors.Is(err, io.EOF):
		err = errors.New("the XML has no elements")
	}
	return f, err
}

func (f *fields) parseXML(decoder *xml.Decoder) error {
	root, _, err := nextChild(decoder)
	if err == nil && root != nil && root.Name.Local == "plist" {
		root, _, err = nextChild(decoder)
	}
	switch {
	case err != nil:
		return err
	case root == nil:
		return errors.New("the plist is empty")
	case strings.EqualFold(root.Name.Local, "particleEmitterConfig"):
		f.pex = true
	case root.Name.Local != "dict":
		return fmt.Errorf("this XML is not a particle effect: it holds %s, not a plist's dict or particleEmitterConfig", problem.Quote(root.Name.Local))
	}
	for key := ""; ; {
		element, offset, err := nextChild(decoder)
		if element == nil {
			return err
		}
		var content string
		if err := decoder.DecodeElement(&content, element); err != nil {
			return err
		}
		switch name := element.Name.Local; {
		case f.pex:
			f.setAttributes(element, offset)
		case name == "key":
			key = strings.TrimSpace(content)
		case name == "true" || name == "false":
			f.set(key, name, offset)
		default:
			f.set(key, content, offset)
		}
	}
}

// nextChild returns the next element and its offset, or nil at the end of its parent.
func nextChild(decoder *xml.Decoder) (*xml.StartElement, int, error) {
	for {
		offset := int(decoder.InputOffset())
		token, err := decoder.Token()
		if start, ok := token.(xml.StartElement); ok {
			return &start, offset, nil
		}
		if _, ended := token.(xml.EndElement); ended || err != nil {
			return nil, offset, err
		}
	}
}

func (f *fields) setAttributes(element *xml.StartElement, offset int) {
	for _, a := range element.Attr {
		key := element.Name.Local + a.Name.Local
		switch {
		case strings.EqualFold(a.Name.Local, "value"):
			key = element.Name.Local
		case strings.EqualFold(key, "textureName"):
			key = "textureFileName"
		case strings.EqualFold(key, "textureData"):
			key = "textureImageData"
		}
		f.set(key, a.Value, offset)
	}
}
