package sheet_test

import (
	"image"
	"testing"
	"time"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/sheet"
)

// BenchmarkPasses bakes an 8x8 sheet of gas-explosion with every pass, in turn with one of colour alone.
// With -cpu 1 the ratio is that of CPU time.
func BenchmarkPasses(b *testing.B) {
	var colour, all time.Duration
	for b.Loop() {
		colour += timeSheet(b, nil)
		all += timeSheet(b, bake.PassNames())
	}
	b.ReportMetric(all.Seconds()/colour.Seconds(), "x-colour")
}

func timeSheet(b *testing.B, passes []string) time.Duration {
	b.Helper()
	limit.DropCaches() // or the flow would be solved only once
	start := time.Now()
	options, settings := sheet.Options{Grid: image.Pt(8, 8)}, bake.Settings{Passes: passes}
	if err := options.Prepare(&settings); err != nil {
		b.Fatal(err)
	}
	shot, err := bake.Open(b.Context(), "gas-explosion", settings)
	if err != nil {
		b.Fatal(err)
	}
	sheets, err := sheet.Plan([]*bake.Shot{shot}, options)
	if err != nil {
		b.Fatal(err)
	}
	if _, err := sheets[0].Bake(b.Context(), nil); err != nil {
		b.Fatal(err)
	}
	return time.Since(start)
}
