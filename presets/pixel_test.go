package presets_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render/bake"
)

const pico8 = "#000000,#1d2b53,#7e2553,#008751,#ab5236,#5f574f,#c2c3c7,#fff1e8,#ff004d,#ffa300,#ffec27,#00e436,#29adff,#83769c,#ff77a8,#ffccaa"

func TestPixelPresetsUseOnlyTheColoursThatTheyName(t *testing.T) {
	names := slices.DeleteFunc(presets.Names(), func(name string) bool { return !strings.HasPrefix(name, "pixel-") })
	if len(names) == 0 {
		t.Fatal("there are no pixel presets")
	}
	for _, name := range names {
		named := regexp.MustCompile(`#[0-9a-f]{6}`).FindAllString(string(presets.Text(name)), -1)
		for _, palette := range []string{pico8, ""} {
			shot, used := shoot(t, name, bake.Settings{Palette: palette}), map[string]bool{}
			if shot.Width < 32 || shot.Width > 64 || len(shot.Times) < 8 || len(shot.Times) > 16 {
				t.Errorf("%s is %d pixels wide, with %d frames", name, shot.Width, len(shot.Times))
			}
			for frame, err := range shot.Frames(t.Context()) {
				if err != nil {
					t.Fatal(err)
				}
				for p := range slices.Chunk(frame.Images[0].Pix, 4) {
					if p[3] != 0 {
						used[fmt.Sprintf("#%x", p[:3])] = true
					}
				}
			}
			for c := range used {
				if !slices.Contains(named, c) {
					t.Errorf("%s uses %s with the palette %q", name, c, palette)
				}
			}
			if len(used) < 3 {
				t.Errorf("%s uses only %v", name, used)
			}
		}
	}
}
