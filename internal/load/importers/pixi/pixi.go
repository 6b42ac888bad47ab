// Package pixi reads the JSON of PixiJS's particle emitter, in its flat form and in the one with behaviors.
package pixi

import (
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/base/wording"
	"github.com/fxbake/fxbake/internal/files/textfile"
	"github.com/fxbake/fxbake/internal/load/importers"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/internal/load/native"
	"github.com/fxbake/fxbake/render"
)

// Format reads an emitter's config. It also claims JSON that is plainly no effect of any kind, so as to say so.
var Format = importers.Foreign{
	Recognize: func(data []byte) bool { return classify(data) != notClaimed },
	IsEffect:  func(r importers.Request) bool { return classify(r.Data) == emitterConfig },
	Read:      read,
}

const emitterName = "particles"

type class uint8

const (
	notClaimed class = iota
	emitterConfig
	spriteSheet
	otherJSON
)

var emitterKeys = []string{"behaviors", "lifetime", "frequency", "emitterLifetime", "maxParticles", "spawnType", "startRotation"}

// classify leaves JSON with a native effect's keys to the native reader, whose message says what it lacks.
func classify(data []byte) class {
	if !strings.HasPrefix(importers.Head(data), "{") {
		return notClaimed
	}
	text := textfile.Decode(data)
	keys, whole := topKeys(text)
	count := func(among []string) (n int) {
		for _, key := range among {
			if slices.Contains(keys, key) || (!whole && strings.Contains(text, `"`+key+`"`)) {
				n++
			}
		}
		return n
	}
	isMistyped := func(key string) bool { return problem.Nearest(key, native.SourceKeys) != "" }
	switch {
	case count(native.SourceKeys) > 0:
	case count(emitterKeys) >= 2 || (whole && count([]string{"behaviors"}) > 0 && strings.Contains(text, `"config"`)):
		return emitterConfig
	case !whole || len(keys) == 0:
	case count([]string{"frames", "meta"}) == 2:
		return spriteSheet
	case count(native.SettingKeys) == 0 && !slices.ContainsFunc(keys, isMistyped):
		return otherJSON
	}
	return notClaimed
}

// topKeys returns the first keys of an object, and whether that is valid JSON.
func topKeys(text string) (keys []string, whole bool) {
	decoder := json.NewDecoder(strings.NewReader(text))
	_, err := decoder.Token()
	for err == nil && decoder.More() && len(keys) < mostItems {
		var token json.Token
		if token, err = decoder.Token(); err == nil {
			key, _ := token.(string)
			keys, err = append(keys, key), decoder.Decode(new(json.RawMessage))
		}
	}
	if err == nil {
		_, err = decoder.Token()
	}
	return keys, err == nil
}

func read(request importers.Request) (importers.Imported, error) {
	var imported importers.Imported
	switch classify(request.Data) {
	case spriteSheet:
		return imported, errors.New("this is a sprite sheet's JSON, not a particle effect: it has frames and meta")
	case otherJSON:
		return imported, errors.New("this JSON is not an effect: it has no emitters, as fxbake's have, " +
			"and no lifetime and frequency, as PixiJS's have")
	case notClaimed, emitterConfig:
	}
	root, err := parseJSON(request.Text())
	if err != nil {
		return imported, err
	}
	c := readConfig(root)
	if root.Err != nil {
		return imported, root.Err
	}
	for _, note := range c.unsupported[:min(len(c.unsupported), 20)] {
		request.Files.Warn(problem.Unsupported, request.Path, "%s", note)
	}
	if unused := slices.Compact(slices.Sorted(slices.Values(root.unused(nil)))); len(unused) > 0 {
		request.Files.Warn(problem.Unsupported, request.Path, "unknown keys are not used: %s", wording.Listed(unused))
	}
	finder, err := artwork.New(request, c.textures)
	if err != nil {
		return imported, err
	}
	pictures := finder.All(c.textures)
	for _, p := range pictures {
		c.sizes = append(c.sizes, p.LogicalSize())
	}
	if len(c.animations) > 0 && finder.ReplacesAll() {
		c.animations = []animation{{rate: c.animations[0].rate, loop: c.animations[0].loop, frames: len(pictures)}}
	}
	longest := max(c.life[0], c.life[1], 0)
	source := &stepped.Source{
		Kind: "pixi", Emitter: emitterName, New: c.start,
		EmitsFor: c.emitsFor, LongestLife: longest, WarmsFor: longest,
	}
	if c.emitsFor < 0 {
		source.EmitsFor = math.Inf(1)
	}
	layer, err := finder.Layer(source, pictures, c.blend, render.TextureOptions{})
	imported.Add(emitterName, layer)
	return imported, err
}
