package presets_test

import (
	"bytes"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/color/nrgba"
	"github.com/fxbake/fxbake/internal/export/lint"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

func shoot(tb testing.TB, name string, s bake.Settings) *bake.Shot {
	tb.Helper()
	e, err := bake.Load(name, s)
	if err != nil {
		tb.Fatal(err)
	}
	shots, err := e.Shots(tb.Context())
	if err != nil {
		tb.Fatal(err)
	}
	return shots[0]
}

func isGas(name string) bool { return strings.HasPrefix(name, "gas-") }

func TestPresetsDescribeThemselves(t *testing.T) {
	if len(presets.Names()) < 30 {
		t.Errorf("there are only %d presets", len(presets.Names()))
	}
	for _, name := range presets.Names() {
		e, err := presets.Load(name, presets.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if e.Description == "" || len(e.Params) < 2 {
			t.Errorf("%s needs a description and at least two params", name)
		}
		// A bare name is refused if it could also be an emitter or a top-level key.
		for _, p := range e.Params {
			if _, err := presets.Load(name, presets.Options{Set: []string{p.Name + "=" + p.Value}}); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestPresetsPassCheck(t *testing.T) {
	if testing.Short() {
		t.Skip("renders every preset")
	}
	for _, name := range presets.Names() {
		// Gas takes seconds even as a draft, so one stands for the rest. .ci/checks/55-docs checks them all.
		if isGas(name) && name != "gas-torch" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			shot := shoot(t, name, bake.Settings{Width: 96, Height: 96, Thorough: true, ThinGas: true})
			if err := lint.Shot(t.Context(), shot, func() {}); err != nil {
				t.Fatal(err)
			}
			for _, w := range shot.Effect.Warnings {
				t.Errorf("%s: %s", w.Name, w.Message)
			}
			if !shot.Effect.Scene.Loop {
				checkEnding(t, shot)
			}
		})
	}
}

// checkEnding wants a one-shot to die away, but not to spend a fifth of its frames all but blank.
func checkEnding(t *testing.T, shot *bake.Shot) {
	t.Helper()
	var fullness []int64
	for frame, err := range shot.Frames(t.Context(), render.Finish{Alpha: render.AlphaPremultiplied}) {
		if err != nil {
			t.Fatal(err)
		}
		fullness = append(fullness, nrgba.Fullness(frame.Images[0]))
	}
	peak, frames := slices.Max(fullness), len(fullness)
	if last := fullness[frames-1]; last > peak/25 {
		t.Errorf("the last frame shows %d%% of the fullest", 100*last/peak)
	}
	if late := fullness[frames*4/5]; late < peak/200 {
		t.Errorf("with a fifth of its frames to go, it shows %.2f%% of the fullest", 100*float64(late)/float64(peak))
	}
}

func TestGalleryShowsEveryPreset(t *testing.T) {
	page, err := os.ReadFile("../docs/gallery.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range presets.Names() {
		if !bytes.Contains(page, []byte("`fxbake render "+name+"`")) {
			t.Errorf("docs/gallery.md lacks %s", name)
		}
	}
	var total int64
	for _, link := range regexp.MustCompile(`\.\./out/gallery/[^)]+`).FindAll(page, -1) {
		picture, err := os.Stat(string(link))
		if err != nil {
			t.Fatal(err)
		}
		total += picture.Size()
	}
	if total > 8e6 {
		t.Errorf("the pictures take %d bytes, which is over 8 MB", total)
	}
}
