package presets

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/files/textfile"
	"github.com/fxbake/fxbake/internal/load/importers"
	"github.com/fxbake/fxbake/internal/load/importers/cocos"
	"github.com/fxbake/fxbake/internal/load/importers/godot"
	"github.com/fxbake/fxbake/internal/load/importers/libgdx"
	"github.com/fxbake/fxbake/internal/load/importers/pixi"
)

// foreignFormats are tried in order. A file that none recognises is a native one.
var foreignFormats = []importers.Foreign{cocos.Format, libgdx.Format, godot.Format, pixi.Format}

// Recognize reports whether a file met while walking a folder is an effect that
// [Load] is meant for: a native one, or another tool's. It reads no other file.
// A damaged effect counts, so that loading it reports the damage.
func Recognize(name string, data []byte) bool {
	if len(data) > limit.ForeignBytes {
		return false
	}
	for _, foreign := range foreignFormats {
		if foreign.Recognize(data) {
			return foreign.IsEffect == nil || foreign.IsEffect(data)
		}
	}
	extension := strings.ToLower(path.Ext(filepath.ToSlash(name)))
	return slices.Contains([]string{".yaml", ".yml", ".json"}, extension) && isNative(textfile.Decode(data))
}

var (
	effectKeys     = lazyregexp.New(`\b(emitters|extends|include)\b`)
	emittersKey    = lazyregexp.New(`(?m)^emitters\s*:|"emitters"\s*:`)
	otherEffectKey = lazyregexp.New(`^(\$schema|version|name|description|duration|loop|seed|fps|size|background|blend_space|color_space|camera|post|recolor|density|time_scale|params)$`)
)

// isNative wants emitters, or else extends or include among the keys of an
// effect only: compilers, linters and CI services use those two words too.
func isNative(text string) bool {
	if !effectKeys().MatchString(text) {
		return false
	}
	var document yaml.Node
	if len(text) > limit.EffectBytes || yaml.Load([]byte(text), &document) != nil {
		return emittersKey().MatchString(text)
	}
	root := &document
	if root.Kind == yaml.DocumentNode && len(root.Content) == 1 {
		root = root.Content[0]
	}
	borrows, strangers := false, false
	for i := 0; root.Kind == yaml.MappingNode && i < len(root.Content); i += 2 {
		switch key := root.Content[i].Value; key {
		case "emitters":
			return true
		case "extends", "include":
			borrows = true
		default:
			strangers = strangers || !otherEffectKey().MatchString(key)
		}
	}
	return borrows && !strangers
}
