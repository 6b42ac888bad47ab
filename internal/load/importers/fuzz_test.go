package importers_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/tiff"

	"github.com/fxbake/fxbake/internal/load/importers"
	"github.com/fxbake/fxbake/internal/load/importers/cocos"
	"github.com/fxbake/fxbake/internal/load/importers/godot"
	"github.com/fxbake/fxbake/internal/load/importers/libgdx"
	"github.com/fxbake/fxbake/internal/load/importers/pixi"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/internal/testkit/sweep"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/presets"
)

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func dot(t testing.TB) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 8, 4))); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// exercise reads a file among others, and plays it if it loads.
func exercise(t *testing.T, reader importers.Foreign, files fstest.MapFS) {
	data := files["effect"].Data
	if !reader.Recognize(data) {
		return
	}
	if reader.IsEffect != nil {
		reader.IsEffect(importers.Request{Path: "effect", Data: data})
	}
	imported, err := reader.Read(importers.Request{Files: &input.Files{FS: files}, Path: "effect", Data: data})
	for i := 0; err == nil && i < len(imported.Layers); i++ {
		play(t, imported.Layers[i].Source, particles.Second/4, 6)
	}
}

// play checks what the renderer and loops rely on, at some even steps. It reports whether anything was alive.
func play(t *testing.T, source particles.Source, step, steps particles.Time) (lived bool) {
	timing := source.Timing()
	system, err := source.Start(particles.Playback{Seed: 1, MaxParticles: 20_000})
	for now := step; err == nil && now <= step*steps; now += step {
		if err = system.Advance(now); err == nil && now >= timing.Ends() && !system.Finished() {
			t.Fatalf("it is not finished at %g s, though %+v", now.Seconds(), timing)
		}
		for _, b := range system.Batches() {
			if lived = true; !b.Complete() {
				t.Fatal("a batch lacks a column")
			}
			for _, born := range b.Born {
				if born > now || born > timing.Emits || now-born > timing.Lingers {
					t.Fatalf("a particle born at %g s is alive at %g s, though %+v", born.Seconds(), now.Seconds(), timing)
				}
			}
		}
	}
	return lived
}

func fuzzReader(f *testing.F, reader importers.Foreign, seeds ...string) {
	for _, name := range seeds {
		f.Add(fixture(f, name))
	}
	texture := dot(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		exercise(t, reader, fstest.MapFS{
			"effect": {Data: data}, "self.tscn": {Data: data}, "dot.png": {Data: texture},
			"project.godot": {}, "dot.png.import": {Data: data},
		})
	})
}

func FuzzCocos(f *testing.F)  { fuzzReader(f, cocos.Format, "dot.plist", "binary.plist", "dot.pex") }
func FuzzLibGDX(f *testing.F) { fuzzReader(f, libgdx.Format, "dot.p") }
func FuzzPixi(f *testing.F)   { fuzzReader(f, pixi.Format, "dot.json", "flat.json") }
func FuzzGodot(f *testing.F)  { fuzzReader(f, godot.Format, "dot.tscn", "gpu.tscn", "solid.tscn") }

// TestExtremeNumbers puts each in the place of every number in turn, which fuzzing is slow to do.
func TestExtremeNumbers(t *testing.T) {
	readers := map[string]importers.Foreign{
		"dot.plist": cocos.Format, "dot.pex": cocos.Format, "dot.p": libgdx.Format,
		"dot.json": pixi.Format, "flat.json": pixi.Format, "dot.tscn": godot.Format, "gpu.tscn": godot.Format,
		"solid.tscn": godot.Format,
	}
	texture := dot(t)
	for name, reader := range readers {
		text := fixture(t, name)
		for _, at := range sweep.Of(regexp.MustCompile(`\b\d+(\.\d+)?\b`).FindAllIndex(text, -1)) {
			for _, extreme := range []string{"0", "-1", "1e-30", "1e-5", "3e9", "1e30", "-1e30"} {
				t.Run(fmt.Sprint(name, "@", at[0], "=", extreme), func(t *testing.T) {
					exercise(t, reader, fstest.MapFS{"effect": {Data: slices.Concat(text[:at[0]], []byte(extreme), text[at[1]:])}, "dot.png": {Data: texture}})
				})
			}
		}
	}
}

// BenchmarkSimulate plays two seconds of about 10,000 particles.
func BenchmarkSimulate(b *testing.B) {
	for _, c := range [][3]string{
		{"dot.plist", "10.5", "10000"}, {"dot.pex", `"10"`, `"10000"`}, {"dot.p", "min: 0\nmax: 10", "min: 10000\nmax: 10000"},
		{"flat.json", "0.25", `0.0001, "maxParticles": 10000`}, {"dot.tscn", "amount = 1", "amount = 10000"},
	} {
		b.Run(c[0], func(b *testing.B) {
			effect, err := presets.Load("effect", presets.Options{FS: fstest.MapFS{"effect": {Data: bytes.Replace(fixture(b, c[0]), []byte(c[1]), []byte(c[2]), 1)}}})
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				system, err := effect.Scene.Layers[0].Source.Start(particles.Playback{})
				for step := particles.Time(0); step < 120 && err == nil; step++ {
					err = system.Advance(step * particles.Second / 60)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func gzipped(data []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(data) // a buffer cannot fail
	_ = w.Close()
	return packed.Bytes()
}

// FuzzEmbeddedTexture changes the payload both inside its compression and outside it.
func FuzzEmbeddedTexture(f *testing.F) {
	var file bytes.Buffer
	if err := tiff.Encode(&file, image.NewNRGBA(image.Rect(0, 0, 2, 2)), nil); err != nil {
		f.Fatal(err)
	}
	f.Add(file.Bytes(), true)
	f.Add(gzipped(dot(f)), false)
	effect := string(fixture(f, "dot.pex"))
	f.Fuzz(func(t *testing.T, payload []byte, compress bool) {
		if compress {
			payload = gzipped(payload)
		}
		text := strings.Replace(effect, `name="dot.png"`, `data="`+base64.StdEncoding.EncodeToString(payload)+`"`, 1)
		exercise(t, cocos.Format, fstest.MapFS{"effect": {Data: []byte(text)}})
	})
}

func FuzzSheets(f *testing.F) {
	f.Add([]byte(`{"frames":{"dot.png":{"frame":{"x":1,"y":1,"w":2,"h":3},"rotated":true,"trimmed":true,"sourceSize":{"w":4,"h":4}}},"meta":{"image":"page.png"}}`))
	f.Add([]byte("page.png\nsize: 8,4\ndot\nbounds: 1,1,2,2\noffsets: 1,1,4,4\nrotate: 90\n"))
	effect, page := fixture(f, "dot.json"), dot(f)
	f.Fuzz(func(t *testing.T, sheet []byte) {
		exercise(t, pixi.Format, fstest.MapFS{"effect": {Data: effect}, "a.json": {Data: sheet}, "a.atlas": {Data: sheet}, "page.png": {Data: page}})
	})
}

// TestGodotWithLinesLost is what a bad merge does to a scene.
func TestGodotWithLinesLost(t *testing.T) {
	lines, texture := strings.SplitAfter(string(fixture(t, "solid.tscn")), "\n"), dot(t)
	for i := range sweep.Range(len(lines)) {
		for _, kept := range [][]string{lines[:i], slices.Concat(lines[:i], lines[i+1:])} {
			exercise(t, godot.Format, fstest.MapFS{"effect": {Data: []byte(strings.Join(kept, ""))}, "dot.png": {Data: texture}})
		}
	}
}
