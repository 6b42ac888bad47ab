package promises

import (
	"fmt"
	"strings"
	"testing"
)

// mostLevels is how far a released picture may move, out of 255.
const mostLevels = 2

// worstOf returns the largest difference between two lists of levels of one length, and its index.
func worstOf(got, want []byte) (worst, at int) {
	for i := range want {
		if levels := int(max(got[i], want[i]) - min(got[i], want[i])); levels > worst {
			worst, at = levels, i
		}
	}
	return worst, at
}

func TestPixels(t *testing.T) {
	const side = 96
	release, current := programs(t)
	for _, effect := range release.effects(t) {
		t.Run(effect, func(t *testing.T) {
			t.Parallel()
			line := fmt.Sprintf("render %s --size %d --alpha premultiplied -o -", effect, side)
			want, got := release.succeed(t, line), current.succeed(t, line)
			const frameBytes = 4 * side * side
			if len(got) != len(want) || strings.Trim(want, "\x00") == "" {
				t.Fatalf("%d frames, and the release's %d must not be blank", len(got)/frameBytes, len(want)/frameBytes)
			}
			if worst, where := worstOf([]byte(got), []byte(want)); worst > mostLevels {
				t.Errorf("frame %d has moved by %d levels at %d,%d", where/frameBytes, worst, where/4%side, where/4/side%side)
			}
		})
	}
}
