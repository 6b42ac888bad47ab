package randomfx

import (
	"maps"
	"slices"
	"testing"

	"github.com/fxbake/fxbake/internal/job"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/internal/load/native"
)

// A key is told from others of its name by its meaning.
type key struct{ name, meaning string }

// keysOf finds every key that a value may have, at any depth, with a path that leads to it. f may be nil.
func keysOf(f *kf.Form, path string, paths map[key]string) {
	if f == nil {
		return
	}
	for _, k := range slices.Concat(f.Maps...) {
		paths[key{k.Name, k.Meaning}] = path + "." + k.Name
		keysOf(k.Form, path+"."+k.Name, paths)
	}
	keysOf(f.Item, path, paths)
	keysOf(f.Open, path, paths)
}

// strikeOut removes the keys that a value has.
func strikeOut(n *kf.Node, f *kf.Form, paths map[key]string) {
	if f == nil {
		return
	}
	for _, k := range slices.Concat(f.Maps...) {
		if value := n.Get(k.Name); value != nil {
			delete(paths, key{k.Name, k.Meaning})
			strikeOut(value, k.Form, paths)
		}
	}
	for _, item := range n.Items {
		strikeOut(item, f.Item, paths)
		strikeOut(item, f.Open, paths)
	}
}

func TestEveryKeyIsDrawn(t *testing.T) {
	form, missing := native.Form(), map[key]string{}
	keysOf(form, "effect", missing)
	if len(missing) < 200 {
		t.Fatalf("only %d keys were found", len(missing))
	}
	for seed := 0; seed < 1000 && len(missing) > 0; seed++ {
		strikeOut(new(kf.Parser).Parse("e.yaml", "e.yaml", []byte(Effect(seed))), form, missing)
	}
	for _, path := range slices.Sorted(maps.Values(missing)) {
		t.Errorf("features.go has no row for %s", path)
	}
}

func TestEveryFlagIsDrawn(t *testing.T) {
	for _, command := range Commands {
		for _, setting := range job.Settings(command) {
			if !setting.IsOfRun() && !slices.ContainsFunc(flagFeatures, func(f feature) bool { return f.key == setting.Name }) {
				t.Errorf("flags.go has no row for --%s", setting.Name)
			}
		}
	}
}
