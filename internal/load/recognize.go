package load

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/textfile"
	"github.com/fxbake/fxbake/internal/load/importers"
	"github.com/fxbake/fxbake/internal/load/input"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/internal/load/native"
)

// Recognize reports whether a file is an effect. A damaged one counts, so that loading it reports the damage.
// files, which may be nil, holds what the file extends and includes.
func Recognize(name string, data []byte, presets []string, files fs.FS) bool {
	r := recognizer{presets: presets, seen: map[string]bool{name: true}}
	if files != nil {
		r.files = &input.Files{FS: files}
	}
	return r.isEffect(name, data)
}

type recognizer struct {
	presets []string
	files   *input.Files // or nil
	seen    map[string]bool
}

func (r recognizer) isEffect(name string, data []byte) bool {
	if len(data) > limit.ForeignBytes {
		return false
	}
	for _, foreign := range foreignFormats {
		if foreign.Recognize(data) {
			return foreign.IsEffect == nil || foreign.IsEffect(importers.Request{Files: r.files, Path: name, Data: data})
		}
	}
	text := textfile.Decode(data)
	if strings.IndexByte(text[:min(len(text), 2)], 0) >= 0 && bytes.Count(data, []byte{0}) >= len(data)/3 {
		// UTF-16 with no mark cannot be loaded, and must not be passed over in silence either.
		return r.isEffect(name, []byte(strings.ReplaceAll(text, "\x00", "")))
	}
	// YAML has no signature, and notes and manuals quote effects.
	extension := strings.ToLower(path.Ext(name))
	return slices.Contains([]string{".yaml", ".yml", ".json"}, extension) && r.isNative(name, text)
}

var (
	sourceWord       = lazyregexp.New(`(?i)emit|extend|inclu`)
	emittersKey      = lazyregexp.New(`(?m)^emitters\s*:|"emitters"\s*:`)
	borrowingKey     = lazyregexp.New(`(?m)(?:^|")(?:extends|include)"?\s*:[\s"'\[-]*([^\s"',\]}]+)`)
	compilerSettings = lazyregexp.New(`^[jt]sconfig\b`)
)

// isNative wants emitters, or else extends or include. Compilers, linters and CI services use those two words too,
// so what they name decides, and failing that the other keys.
func (r recognizer) isNative(name, text string) bool {
	if !sourceWord().MatchString(text) {
		return false
	}
	var root *kf.Node
	if len(text) <= limit.EffectBytes {
		root = new(kf.Parser).Parse(name, name, []byte(text))
	}
	if root == nil {
		borrowed := borrowingKey().FindStringSubmatch(text)
		return emittersKey().MatchString(text) || (borrowed != nil && r.judge(name, borrowed[1]) == anEffect)
	}
	var borrows, borrowsOther, hasSettings, hasStrangers bool
	for i, key := range root.Names() {
		value, meant := root.Items[i], problem.Nearest(key, native.Keys)
		if key == "emitters" || (meant == "emitters" && slices.ContainsFunc(value.Items, emits)) {
			return true
		}
		if meant == "extends" || meant == "include" {
			verdict := r.judgeAll(name, value)
			if verdict == anEffect {
				return true
			}
			borrows = borrows || key == meant
			borrowsOther = borrowsOther || verdict == somethingElse || (key == "extends" && value.Kind == kf.List)
		}
		isSetting := slices.Contains(native.SettingKeys, meant)
		hasSettings = hasSettings || isSetting
		isOurs := isSetting || key == "$schema" || slices.Contains(native.Keys, key)
		hasStrangers = hasStrangers || !isOurs
	}
	looksOther := borrowsOther || compilerSettings().MatchString(path.Base(name))
	return borrows && !hasStrangers && (hasSettings || !looksOther)
}

func emits(emitter *kf.Node) bool { return emitter.Get("rate") != nil || emitter.Get("burst") != nil }

// A verdict is what a reference turns out to name. A later one outweighs an earlier.
type verdict uint8

const (
	unknown verdict = iota
	somethingElse
	anEffect
)

// judgeAll judges the value of extends or include.
func (r recognizer) judgeAll(file string, value *kf.Node) (found verdict) {
	if value.Kind == kf.List {
		for _, item := range value.Items {
			found = max(found, r.judgeAll(file, item))
		}
		return found
	}
	switch {
	case value.Get("effect") != nil:
		return anEffect
	case value.Kind == kf.Map:
		return somethingElse
	}
	return r.judge(file, value.Text)
}

func (r recognizer) judge(file, reference string) verdict {
	if slices.Contains(r.presets, reference) {
		return anEffect
	}
	name := input.Beside(file, reference)
	if r.files == nil || reference == "" || r.seen[name] || len(r.seen) > limit.Depth || !fs.ValidPath(name) {
		return unknown
	}
	r.seen[name] = true
	if info, err := fs.Stat(r.files.FS, name); err == nil && info.IsDir() {
		return somethingElse
	}
	data, err := r.files.Read(name, limit.ForeignBytes)
	switch {
	case err != nil:
		return unknown
	case r.isEffect(name, data):
		return anEffect
	}
	return somethingElse
}
