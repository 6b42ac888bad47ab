package reload_test

import (
	"testing"
	"time"

	"github.com/fxbake/fxbake/internal/files/watch"
	"github.com/fxbake/fxbake/internal/preview/reload"
	"github.com/fxbake/fxbake/internal/testkit/clitest"
	"github.com/fxbake/fxbake/render/bake"
)

func TestAFileThatASearchWouldFindIsAChange(t *testing.T) {
	const scene = "[gd_scene format=3]\n[node name=\"A\" type=\"CPUParticles2D\"]\n"
	dot := clitest.PNGText(t, clitest.Sketch("R"))
	for _, c := range []struct{ effect, found, arrives string }{
		{"fx/e.json", "fx/images/dot.png", "fx/DOT.png"},
		{"fx/e.json", "other.png", "images/dot.png"},
		{"fx/e.json", "fx/Images/other.png", "fx/Images/dot.png"},
		{"fx/e.json", "fx/art/page.png", "fx/art/sheet.json"},
		{"fx/e.tscn", "other.png", "project.godot"},
	} {
		clitest.InFolder(t, "fx/e.json", clitest.PixiDot, "fx/e.tscn", scene, c.found, dot)
		watcher, err := watch.New()
		if err != nil {
			t.Fatal(err)
		}
		_, changed, err := reload.Load(watcher, c.effect, bake.Settings{})
		if err != nil {
			t.Fatal(err)
		}
		clitest.WriteFile(t, c.arrives, dot)
		select {
		case <-changed:
		case <-time.After(10 * time.Second):
			t.Errorf("%s did not see %s arrive", c.effect, c.arrives)
		}
		_ = watcher.Close()
	}
}
