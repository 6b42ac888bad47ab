package cocos

import (
	"fmt"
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
var placementKeys = strings.Fields(`sourcepositionx sourcepositiony absoluteposition positiontype ycoordflipped
	spriteframeuuid textureuuid`)

func (f *fields) warnOfUnused(request importers.Request, c *config) {
	if share := c.statedRate * c.life.middle / float64(c.capacity); c.statedRate != c.rate && (share < 0.99 || share > 1.01) {
		request.Files.Warn(problem.Unsupported, request.Path,
			"emissionRate is not used: as in cocos2d-x, the rate is maxParticles over particleLifespan")
	}
	var unused []string
	for _, v := range f.values {
		if !v.used && !slices.Contains(placementKeys, strings.ToLower(v.key)) {
			unused = append(unused, v.key)
		}
	}
	slices.Sort(unused)
	if len(unused) > 0 {
		request.Files.Warn(problem.Unsupported, request.Path, "unknown keys are not used: %s", wording.Listed(unused))
	}
}
