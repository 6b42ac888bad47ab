package presets_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"testing"
	"testing/fstest"
	"time"

	"github.com/fxbake/fxbake/internal/testkit/sweep"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render"
)

// loadAndDraw may refuse the files, but must neither panic nor run away. It reports whether frames were drawn.
func loadAndDraw(t *testing.T, effect []byte) bool {
	files := fstest.MapFS{"e.yaml": {Data: effect}}
	// Long work is no fault so long as it can be stopped. One that cannot be hangs the test.
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	e, err := presets.Load("e.yaml", presets.Options{FS: files})
	if err != nil {
		if err.Error() == "" {
			t.Error("an error with no message")
		}
		return false
	}
	renderer, err := render.NewRenderer(ctx, e.Scene, render.Options{Width: 37, Height: 23, Resources: render.Resources{Threads: 1, MaxMemory: 20 << 20}})
	return err == nil && renderer.Render(ctx, []particles.Time{0, particles.Second / 7, particles.Second / 2}, func(*render.Frame) error { return nil }) == nil
}

// TestPresetsSurviveWildNumbers puts extreme values where the presets have ordinary ones.
func TestPresetsSurviveWildNumbers(t *testing.T) {
	number, wild := regexp.MustCompile(`\b\d+(\.\d+)?\b`), []string{"0", "1", "0.000001", "0.001", "1e9", "1e4", "3600", "360", "-1e9", "-1"}
	cells := regexp.MustCompile(`cells: [^,]+`)
	drawn := 0
	for i, name := range presets.Names() {
		for round := range sweep.Count(4) {
			r, text := rand.New(rand.NewPCG(uint64(i), uint64(round))), presets.Text(name)
			places := len(number.FindAll(text, -1))
			text = number.ReplaceAllFunc(text, func(old []byte) []byte {
				if r.IntN(places) >= 3 {
					return old
				}
				return []byte(wild[r.IntN(len(wild))])
			})
			if isGas(name) { // in full it would only run out of time or memory
				text = append(cells.ReplaceAll(text, []byte("cells: 10")), "density: 0.01\n"...)
			}
			t.Run(fmt.Sprint(name, round), func(t *testing.T) {
				if loadAndDraw(t, text) {
					drawn++
				}
			})
		}
	}
	if drawn == 0 {
		t.Error("every variant was refused, so nothing was tried")
	}
}
