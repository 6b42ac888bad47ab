package native_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
	"github.com/fxbake/fxbake/presets"
)

// Each key is warned of, and its value really makes no difference; in other company it is not, and does.
func TestKeysThatDoNothingAreNamed(t *testing.T) {
	clitest.InFolder(t)
	const falling = "burst: 3, speed: 60, direction: -60, forces: {floor: {y: -5, %s, kill: @}}"
	for _, c := range []struct{ warning, emitter, one, other, idle, active string }{
		{"over_life stays at its start, as life is forever: use over_time", "burst: 1, over_life: {size: %s}, life: @", "[1, 0]", "[1, 3]", "forever", "{pick: [1, 2]}"},
		{"texture plays by age", "burst: 1, texture: {image: [glow, %s]}, life: @", "star", "ring", "forever", "0.8"},
		{"on_death never", "burst: 1, on_death: {effect: explosion, scale: %s}, life: @", "0.1", "0.2", "forever", "0.2"},
		{"direction has", "burst: 1, direction: %s, @", "0", "45", "size: 9", "speed: 30"},
		{"spread has", "burst: 4, spread: %s, @", "0", "90", "velocity: [9, 0]", "speed: 30"},
		{"burst never", "burst: [{count: 1}, {at: 0.2, count: %s}], emit_for: @", "1", "9", "0.2", "0.3"},
		{"cycles has", "burst: 1, texture: {image: [glow, ring], cycles: %s, play: @}", "1", "3", "random", "age"},
		{"edge has", "burst: 9, shape: {edge: %s, @: 20}", "true", "false", "line", "circle"},
		{"bounce has", falling, "bounce: 0.2", "bounce: 1", "true", "false"},
		{"friction has", falling, "friction: 0.1", "friction: 1", "true", "false"},
		{"rate_over_distance has", "burst: 1, rate_over_distance: %s, @", "1", "0.1", "turn: 90", "path: [[0, 0], [20, 0]]"},
	} {
		for _, company := range []string{c.idle, c.active} {
			emitter := strings.Replace(c.emitter, "@", company, 1)
			frames := func(value string) string {
				clitest.WriteFile(t, "a.yaml", "duration: 1\nfps: 4\nsize: 32\ncamera: {view: [80, 80]}\nemitters:\n- {"+fmt.Sprintf(emitter, value)+"}")
				return clitest.RawFrames(t, "a.yaml")
			}
			same := frames(c.other) == frames(c.one)
			e, err := presets.Load("a.yaml", presets.Options{})
			if err != nil {
				t.Fatal(err)
			}
			warned := len(e.Warnings) == 1 && e.Warnings[0].Name == "no-effect" &&
				strings.HasPrefix(e.Warnings[0].Message, "a.yaml:6:") && strings.Contains(e.Warnings[0].Message, c.warning)
			if idle := company == c.idle; same != idle || warned != idle || (!idle && len(e.Warnings) > 0) {
				t.Errorf("%s: the same frames: %t; warnings: %v", emitter, same, e.Warnings)
			}
		}
	}
}

func TestNoPresetWarns(t *testing.T) {
	for _, name := range presets.Names() {
		if e, err := presets.Load(name, presets.Options{}); err != nil {
			t.Error(err)
		} else if len(e.Warnings) > 0 {
			t.Error(e.Warnings)
		}
	}
}
