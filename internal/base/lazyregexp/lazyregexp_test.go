package lazyregexp_test

import (
	"testing"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	_ "github.com/fxbake/fxbake/internal/cli" // which brings in every package
)

func TestEveryPatternCompiles(t *testing.T) {
	if len(lazyregexp.All) < 50 {
		t.Errorf("only %d patterns were made", len(lazyregexp.All))
	}
	for _, p := range lazyregexp.All {
		p() // panics at a mistake
	}
}
