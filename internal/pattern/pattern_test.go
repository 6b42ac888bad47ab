package pattern_test

import (
	"testing"

	_ "github.com/fxbake/fxbake/internal/cli" // which brings in every package
	"github.com/fxbake/fxbake/internal/pattern"
)

func TestEveryPatternCompiles(t *testing.T) {
	if len(pattern.All) < 50 {
		t.Errorf("only %d patterns were made", len(pattern.All))
	}
	for _, p := range pattern.All {
		p() // panics at a mistake
	}
}
