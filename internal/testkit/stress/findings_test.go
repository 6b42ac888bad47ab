package stress

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/fxbake/fxbake/render/bake"
)

// changed returns the specimens with some text of one replaced, in pairs of old and new.
func changed(t *testing.T, name string, pairs ...string) fstest.MapFS {
	files := specimens(t)
	text := string(files[name].Data)
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(text, pairs[i]) {
			t.Fatalf("%s has no %q", name, pairs[i])
		}
		text = strings.Replace(text, pairs[i], pairs[i+1], 1)
	}
	files[name].Data = []byte(text)
	return files
}

// Each of these has minutes of work before its first frame.
func TestLongPreludesCanBeStopped(t *testing.T) {
	for effect, files := range map[string]fstest.MapFS{
		"native/gas.yaml": changed(t, "native/gas.yaml", "cells: 6", "cells: 60", "prewarm: 0.1", "prewarm: 3000"), // as it is recoloured
		godotEffect:       changed(t, godotEffect, "amount = 3\nlifetime = 0.3\npreprocess = 0.1", "amount = 9000\nlifetime = 3000\nexplosiveness = 1\npreprocess = 3000"),
		unityEffect: changed(t, "unity/Assets/Inner.prefab", "lengthInSec: 0.1", "lengthInSec: 120",
			"startLifetime: 0.1", "maxNumParticles: 30000, startLifetime: 120", "countCurve: 1}]}", "countCurve: 30000}]}\n  NoiseModule: {octaves: 4}"),
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		watchdog := watch(t, 20*time.Second)
		if _, err := bake.Open(ctx, effect, bake.Settings{FS: files}); !errors.Is(err, context.Canceled) && !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s gave %v", effect, err)
		}
		watchdog.Stop()
		cancel()
	}
}

func TestAnEffectMayIncludeWhatItExtends(t *testing.T) {
	files := fstest.MapFS{
		"twice.yaml": {Data: []byte("{extends: hit-sparks, include: {effect: hit-sparks, at: 0.1}}")},
		"base.yaml":  {Data: []byte("include: cycle.yaml")}, "cycle.yaml": {Data: []byte("extends: base.yaml")},
	}
	once, errOnce := bake.Load("hit-sparks", bake.Settings{})
	twice, err := bake.Load("twice.yaml", bake.Settings{FS: files})
	if err := errors.Join(errOnce, err); err != nil || len(twice.Scene.Layers) != 2*len(once.Scene.Layers) {
		t.Errorf("it does not have the layers twice (%v)", err)
	}
	const want = "cycle.yaml uses base.yaml uses cycle.yaml"
	if _, err := bake.Load("cycle.yaml", bake.Settings{FS: files}); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

// A few hundred particles are one stroke, and each of these is thousands of triangles.
func TestTrianglesKeepToTheLibrarysMemory(t *testing.T) {
	files := fstest.MapFS{"e.yaml": {Data: []byte("emitters: [{burst: 900, surface: {profile: [" + strings.Repeat("[1, 0], [2, 1], ", 99) + "]}}]\nduration: 0.01")}}
	if err := exercise(t, time.Minute, files, "e.yaml"); !errors.Is(err, bake.ErrMemory) {
		t.Errorf("got %v", err)
	}
}

// Each limit is met at another point of a frame, some of them between its passes.
func TestAnyMemoryDrawsAlikeOrIsRefused(t *testing.T) {
	files := specimens(t)
	for _, effect := range []string{"native/groups.yaml", "native/surfaces.yaml", "native/gas.yaml"} {
		want, refused := []byte(nil), false
		for memory := int64(20 << 20); memory > 30_000; memory = memory * 2 / 3 {
			got, err := pixels(t.Context(), files, effect, memory)
			if want == nil {
				want = got
			}
			refused = errors.Is(err, bake.ErrMemory)
			if !refused && (err != nil || !bytes.Equal(got, want)) {
				t.Errorf("%s has other pixels in %d bytes (%v)", effect, memory, err)
			}
		}
		if want == nil || !refused {
			t.Errorf("%s is drawn at every limit, or at none", effect)
		}
	}
}

func TestAnEmptyMaterialFileIsWarnedOf(t *testing.T) {
	files := specimens(t)
	files["native/wedge.mtl"].Data = nil
	e, err := bake.Load("native/art.yaml", bake.Settings{FS: files})
	if err != nil || !strings.Contains(fmt.Sprint(e.Warnings), "wedge.mtl: the file is empty") {
		t.Errorf("it gave no warning (%v)", err)
	}
}

// Four lists, each in the last item of the one before, would hold 10¹² values.
func TestUnityOverridesCannotMultiplyLists(t *testing.T) {
	var overrides string
	resize := func(depth int, size string) {
		overrides += "    - {target: {fileID: 3}, propertyPath: '" + strings.Repeat("a.Array.data[0].", depth) + "a.Array.size', value: " + size + "}\n"
	}
	for depth := range 4 {
		resize(depth, "1")
	}
	for depth := range 4 {
		resize(3-depth, "1000")
	}
	files := changed(t, unityEffect, "m_Modifications:\n", "m_Modifications:\n"+overrides)
	err := target{unityEffect, unityEffect}.try(t, files, files[unityEffect].Data)
	if err == nil || !strings.Contains(err.Error(), "overrides add to lists is past the limit") {
		t.Errorf("got %v", err)
	}
}
