//go:build unix

package sheet_test

import (
	"image"
	"syscall"
	"testing"
	"time"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/sheet"
)

// BenchmarkPasses bakes an 8x8 sheet of gas-explosion with every pass, in turn with one of colour alone.
// It gives the ratio of their CPU times, and that of their times on the clock, which needs a quiet machine.
func BenchmarkPasses(b *testing.B) {
	var colour, all stopwatch
	for b.Loop() {
		colour.time(b, func() { bakeExplosion(b, nil) })
		all.time(b, func() { bakeExplosion(b, bake.PassNames()) })
	}
	b.ReportMetric(all.cpu.Seconds()/colour.cpu.Seconds(), "x-cpu")
	b.ReportMetric(all.clock.Seconds()/colour.clock.Seconds(), "x-clock")
}

type stopwatch struct{ cpu, clock time.Duration }

func (s *stopwatch) time(b *testing.B, work func()) {
	b.Helper()
	cpu, start := cpuTime(b), time.Now()
	work()
	s.cpu, s.clock = s.cpu+cpuTime(b)-cpu, s.clock+time.Since(start)
}

func cpuTime(b *testing.B) time.Duration {
	b.Helper()
	var used syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &used); err != nil {
		b.Fatal(err)
	}
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}

func bakeExplosion(b *testing.B, passes []string) {
	b.Helper()
	limit.DropCaches() // or the flow would be solved only once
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
}
