package render_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// refuseCheaply expects a refusal that comes before some megabytes have been allocated.
func refuseCheaply(t *testing.T, megabytes uint64, want string, args ...string) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	clitest.Refuse(t, want, args...)
	runtime.ReadMemStats(&after)
	if allocated := (after.TotalAlloc - before.TotalAlloc) / 1e6; allocated > megabytes {
		t.Errorf("%v allocated %d MB", args, allocated)
	}
}

func TestTheSizesOfTexturesCountAgainstMemory(t *testing.T) {
	clitest.InFolder(t, "e.yaml", `{size: 16, duration: 0.03, camera: {view: [16, 16], fill: true},
emitters: [{burst: 100, size: 3000, texture: [smoke, flame], over_life: {erode: [0.2, 1]}}]}`)
	refuseCheaply(t, 50, "the textures, at the sizes that they are drawn, would go past the memory limit", "render", "e.yaml", "--max-memory", "50MB")
}

func TestPixelsDoNotDependOnMemory(t *testing.T) {
	// Each frame shows another picture, of about 0.7 MB at this size, so only a few fit at once.
	clitest.InFolder(t, "e.yaml", `{size: 24, duration: 1, fps: 14, camera: {view: [24, 24], fill: true},
emitters: [{burst: 1, size: 190, texture: {image: [smoke, fireball, flame]}, over_life: {erode: [0.1, 0.5]}}]}`)
	tight := []string{clitest.RawFrames(t, "e.yaml", "--max-memory", "1MB"), clitest.RawFrames(t, "e.yaml", "--max-memory", "3MB")}
	if want := clitest.RawFrames(t, "e.yaml"); tight[0] != want || tight[1] != want || len(want) != 14*24*24*4 {
		t.Error("the frames differ")
	}
}

func TestRecolouringKeepsToTheLimits(t *testing.T) {
	clitest.InFolder(t, "many.yaml", "emitters: [{burst: 6000000, color: red}]",
		"quick.yaml", "{time_scale: 100, emitters: [{rate: 1, color: red}]}", "outer.yaml", "{duration: 99, include: quick.yaml}")
	refuseCheaply(t, 50, "live particles is past the memory limit", "render", "many.yaml", "--max-memory", "50MB", "--recolor", "blue")
	clitest.Refuse(t, "9,900 seconds of simulated time", "render", "outer.yaml", "--recolor", "blue")
}

func TestAWaveThatCannotFitIsRefusedBeforeItIsBorn(t *testing.T) {
	const wave = `{"lifetime": {"min": 0.5, "max": 0.5}, "frequency": 0.1, "maxParticles": 1e9, "pos": {"x": 0, "y": 0},
"behaviors": [], "particlesPerWave": COUNT}`
	for count, want := range map[int]string{1e9: "births in one step", 1e7: "live particles"} {
		clitest.InFolder(t, "wave.json", strings.Replace(wave, "COUNT", fmt.Sprint(count), 1))
		refuseCheaply(t, 20, want, "render", "wave.json")
	}
}
