package cli

import (
	"testing"

	"github.com/fxbake/fxbake/presets"
)

func TestCompletionDescribesEachPreset(t *testing.T) {
	for _, name := range presets.Names() {
		e, err := presets.Load(name, presets.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := completionSummary(presets.Text(name)); got != e.Description {
			t.Errorf("%s: %q, want %q", name, got, e.Description)
		}
	}
}
