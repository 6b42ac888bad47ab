package render_test

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/base/simd"
	"github.com/fxbake/fxbake/internal/testkit/clitest"
	"github.com/fxbake/fxbake/internal/testkit/randomfx"
	"github.com/fxbake/fxbake/internal/testkit/sweep"
)

var (
	effects = flag.Int("effects", 60, "how many random effects to draw")
	hashes  = flag.String("hashes", "", "an absolute path at which to list the random effects' hashes, to compare CPUs")
)

func TestRandomEffectsGiveTheSameBytes(t *testing.T) {
	clitest.InFolder(t, randomfx.Files(t)...)
	vector := simd.On
	defer func() { simd.On = vector }()
	var (
		list  []byte
		blank int
	)
	count := sweep.Count(*effects)
	for seed := range count {
		text := randomfx.Effect(seed)
		clitest.WriteFile(t, "e.yaml", text)
		draw := func(assembly bool, threads string) clitest.Outcome {
			simd.On = assembly
			alpha := []string{"straight", "premultiplied"}[seed%2]
			return clitest.Run(t, "render", "e.yaml", "-o", "-", "--alpha", alpha, "--threads", threads)
		}
		want := draw(false, "1")
		if want.Code != 0 && !strings.Contains(want.Stderr, "nothing is visible") {
			t.Errorf("effect %d: %s\n%s", seed, want.Stderr, text)
		}
		if want.Stdout == "" || want.Stdout == strings.Repeat(want.Stdout[:4], len(want.Stdout)/4) {
			blank++
		}
		if vector && draw(true, "3").Stdout != want.Stdout {
			t.Errorf("effect %d has other pixels with the assembly kernels:\n%s", seed, text)
		}
		list = fmt.Appendf(list, "%d %x\n", seed, sha256.Sum256([]byte(want.Stdout)))
	}
	t.Logf("%d of %d effects are one flat colour", blank, count)
	if blank > count/4 {
		t.Error("too many effects show nothing")
	}
	if *hashes != "" {
		if err := os.WriteFile(*hashes, list, 0o666); err != nil {
			t.Fatal(err)
		}
	}
}
