package stress

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/simd"
	"github.com/fxbake/fxbake/internal/preview/draft"
	"github.com/fxbake/fxbake/internal/review/keys"
	"github.com/fxbake/fxbake/internal/testkit/sweep"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// withoutSIMD does some work with the Go kernels, and with no gas or texture that the others have made.
func withoutSIMD(work func()) {
	defer func(was bool) { simd.On = was }(simd.On)
	simd.On = false
	limit.DropCaches()
	work()
}

// pixels returns two tiny frames of each variant of an effect, with every pass.
func pixels(ctx context.Context, files fstest.MapFS, effect string, memory int64, lists ...string) (all []byte, err error) {
	variants, err := bake.Settings{
		FS: files, Width: 22, Height: 14, Frames: 2, Passes: []string{"emissive", "normal", "motion", "sixway"},
		Resources: render.Resources{Threads: 1, MaxMemory: memory}, Context: ctx,
	}.Vary(lists...)
	effects := make([]*bake.Effect, len(variants))
	for i := 0; i < len(variants) && err == nil; i++ {
		effects[i], err = bake.Load(effect, variants[i])
	}
	if err != nil {
		return nil, err
	}
	shots, err := bake.VariantShots(ctx, effects...)
	for _, shot := range shots {
		finishes := []render.Finish{shot.Finish(), {Pass: render.PassDistort, Scale: 0.1}}
		for _, pass := range shot.Effect.Settings.FurtherPasses() {
			finishes = append(finishes, render.Finish{Pass: pass, Scale: 0.5})
		}
		for frame, err := range shot.Frames(ctx, finishes...) {
			if err != nil {
				return nil, err
			}
			for _, picture := range frame.Images {
				all = append(all, picture.Pix...)
			}
		}
	}
	return all, err
}

// watch ends the process after some time, with the stack of the work that has not stopped.
func watch(t *testing.T, most time.Duration) *time.Timer {
	return time.AfterFunc(most, func() {
		debug.SetTraceback("all")
		panic(t.Name() + " cannot be stopped")
	})
}

// exercise may meet a refusal, which it returns. It must not panic or run away, and what it draws must not depend on SIMD.
// Long work is no fault so long as it can be stopped.
func exercise(t *testing.T, patience time.Duration, files fstest.MapFS, effect string, lists ...string) error {
	const stopping, mostAllocated = 30 * time.Second, 1 << 30
	allocated := func() uint64 {
		sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	draw := func() ([]byte, error) {
		defer watch(t, patience+stopping).Stop()
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		all, err := pixels(ctx, files, effect, 20<<20, lists...)
		return all, errors.Join(err, ctx.Err())
	}
	before := allocated()
	want, err := draw()
	if spent := allocated() - before; spent > mostAllocated {
		t.Errorf("it allocated %d MB", spent/1e6)
	}
	if err != nil {
		return err
	}
	withoutSIMD(func() {
		if got, err := draw(); !errors.Is(err, context.DeadlineExceeded) && !bytes.Equal(got, want) {
			t.Errorf("it has other pixels without SIMD (%v)", err)
		}
	})
	return nil
}

const brief = 150 * time.Millisecond

// A target is one of the specimens, and an effect that reads it.
type target struct{ effect, file string }

func targetsOf(effect string, files ...string) (targets []target) {
	folder, _, _ := strings.Cut(effect, "/")
	for _, file := range files {
		targets = append(targets, target{effect, folder + "/" + file})
	}
	return targets
}

func itself(effects ...string) (targets []target) {
	for _, effect := range effects {
		targets = append(targets, target{effect, effect})
	}
	return targets
}

var (
	effectTargets = itself("native/gas.yaml", "native/groups.yaml", "native/surfaces.yaml", "native/arithmetic.yaml", "native/art.yaml")
	unityTargets  = targetsOf(unityEffect, "Assets/Main.prefab", "Assets/Inner.prefab", "Assets/Fire.mat", "Assets/Custom.mat",
		"Assets/Custom.shader", "Assets/Dot.png.meta", "ProjectSettings/DynamicsManager.asset")
	godotTargets = slices.Concat(targetsOf(godotEffect, "solid.tscn", "look.tres", "project.godot"), targetsOf(flatGodotEffect, "flat.tscn", "inner.tscn", "dot.png.import"))
	modelTargets = targetsOf("native/art.yaml", "wedge.obj", "wedge.mtl")
	svgTargets   = targetsOf("native/art.yaml", "dot.svg")
	imageTargets = targetsOf("native/art.yaml", "dot.tga", "dot.psd", "dot.png", "colors.ase")
	fontTargets  = targetsOf("native/art.yaml", "font.ttf")
)

// try gives a file other content, and does all that reads it: a search for effects, a diff and a drawing.
func (g target) try(t *testing.T, files fstest.MapFS, data []byte) error {
	files = maps.Clone(files)
	files[g.file] = &fstest.MapFile{Data: data}
	presets.Recognize(g.file, data)
	lister := keys.Lister{Files: slices.Sorted(maps.Keys(files)), Read: files.ReadFile}
	lister.Of(g.file, g.file, data)
	return exercise(t, brief, files, g.effect)
}

func fuzzFiles(f *testing.F, targets []target) {
	files := specimens(f)
	for i, g := range targets {
		f.Add(uint8(i), files[g.file].Data)
	}
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		_ = targets[int(which)%len(targets)].try(t, files, data) // it may be refused
	})
}

func FuzzEffect(f *testing.F) { fuzzFiles(f, effectTargets) }
func FuzzUnity(f *testing.F)  { fuzzFiles(f, unityTargets) }
func FuzzGodot(f *testing.F)  { fuzzFiles(f, godotTargets) }
func FuzzModel(f *testing.F)  { fuzzFiles(f, modelTargets) }
func FuzzSVG(f *testing.F)    { fuzzFiles(f, svgTargets) }
func FuzzImage(f *testing.F)  { fuzzFiles(f, imageTargets) }
func FuzzFont(f *testing.F)   { fuzzFiles(f, fontTargets) }

func FuzzVary(f *testing.F) {
	files := specimens(f)
	f.Add("rotate=0,90", `dots.color="red",rgb(1, 2, 3)`)
	f.Add("reach=1/2,($count * 2)", "camera={pitch: 9, wrap: none},{view: [40, 40], wrap: xy}")
	f.Fuzz(func(t *testing.T, a, b string) { _ = exercise(t, brief, files, "native/arithmetic.yaml", a, b) })
}

// FuzzDraft changes a file as the editor does, and then changes the request that carries it. What it would save must open again.
func FuzzDraft(f *testing.F) {
	files := specimens(f)
	source := files["native/arithmetic.yaml"].Data
	f.Add(source, "dots.size=3..$reach", uint16(0), "")
	f.Add(source, "camera.view=[40, 40]", uint16(9), "A")
	f.Add([]byte("extends: hit-sparks\r\n# mine\r\nseed: 2 # odd\r\n"), "description=a: b", uint16(400), "1")
	f.Fuzz(func(t *testing.T, source []byte, change string, at uint16, damage string) {
		d, err := draft.Parse("e.yaml", source)
		if err != nil || d.Set(change) != nil {
			return
		}
		request, err := json.Marshal(d)
		if err != nil {
			t.Fatal(err)
		}
		copy(request[int(at)%len(request):], damage)
		var received draft.Draft
		if json.Unmarshal(request, &received) != nil {
			return
		}
		text, _, err := received.Text()
		if err != nil {
			return
		}
		if _, err := draft.Parse("e.yaml", text); err != nil && !bytes.Contains(text, []byte("extends")) {
			t.Errorf("%q was saved as %q: %v", source, text, err)
		}
		_ = exercise(t, brief, fstest.MapFS{"e.yaml": {Data: text}}, "e.yaml")
	})
}

var textTargets = slices.Concat(effectTargets, unityTargets, godotTargets, modelTargets, svgTargets)

// TestSpecimensAreReadAndDrawn keeps the seeds from being refused at the door, which would leave nothing to fuzz.
func TestSpecimensAreReadAndDrawn(t *testing.T) {
	files, done := specimens(t), map[string]*bake.Effect{}
	for _, g := range slices.Concat(textTargets, imageTargets, fontTargets) {
		if done[g.effect] == nil {
			if err := exercise(t, time.Minute, files, g.effect); err != nil {
				t.Errorf("%s: %v", g.effect, err)
				continue
			}
			done[g.effect], _ = bake.Load(g.effect, bake.Settings{FS: files}) // it has just loaded
		}
		if !slices.Contains(done[g.effect].Files, g.file) {
			t.Errorf("%s does not read %s", g.effect, g.file)
		}
	}
}

var mutants = flag.Int("mutants", 150, "how many specimens to try with wild numbers; 1 also shows it")

// TestWildNumbers puts them in the place of a few of a specimen's, which fuzzing is slow to do. Small whole ones change modes.
func TestWildNumbers(t *testing.T) {
	number, files := regexp.MustCompile(`-?\b\d+(\.\d+)?\b`), specimens(t)
	wild := strings.Fields("0 0 1 1 -1 2 3 4 5 6 8 12 17 0.000001 1e-30 0.001 0.9999 15 20 100 1000 3600 1e4 1e9 -1e9 3e9 1e30 -1e30 1e300 NaN Infinity")
	targets := slices.Concat(textTargets, effectTargets, itself(unityEffect, unityEffect, unityEffect, godotEffect, godotEffect, flatGodotEffect))
	count, drawn := sweep.Count(*mutants), 0
	for seed := *first; seed < *first+count; seed++ {
		g, random := targets[seed%len(targets)], rand.New(rand.NewPCG(uint64(seed), 0))
		places, changes := len(number.FindAll(files[g.file].Data, -1)), 1+random.IntN(8)
		text := number.ReplaceAllFunc(files[g.file].Data, func(old []byte) []byte {
			if random.IntN(places) >= changes {
				return old
			}
			return []byte(wild[random.IntN(len(wild))])
		})
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			if *mutants == 1 {
				t.Logf("%s:\n%s", g.file, text)
			}
			if g.try(t, files, text) == nil {
				drawn++
			}
		})
	}
	if t.Logf("%d of %d were drawn", drawn, count); drawn < count/4 {
		t.Error("too many were refused, so little was tried")
	}
}
