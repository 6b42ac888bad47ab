//go:build unix

package project_test

import (
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

func TestShardsUnderGNUParallelEqualAWholeRun(t *testing.T) {
	if version, _ := exec.CommandContext(t.Context(), "parallel", "--version").Output(); !strings.Contains(string(version), "GNU") {
		t.Skip("GNU parallel is not installed")
	}
	for _, line := range []string{"build", "render explosion --size 24 --frames 7 --pixel-art --colors 4 -o frames/"} {
		inProject(t)
		clitest.Succeed(t, strings.Fields(line)...)
		whole := allContents(t)

		inProject(t)
		shard := clitest.Command(t, strings.Fields(line+" --shard {}/3 ::: 1 2 3")...)
		parallel := exec.CommandContext(t.Context(), "parallel", append([]string{"-q", "-j3"}, shard.Args...)...)
		parallel.Env = slices.Concat(shard.Env, []string{"PARALLEL_HOME=" + t.TempDir()})
		if printed, err := parallel.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, printed)
		}
		if !maps.Equal(whole, allContents(t)) {
			t.Errorf("%s: the shards made %v, or other bytes", line, clitest.Tree(t))
		}
	}
}

func TestTwoBuildsAtOnceShareTheWork(t *testing.T) {
	inProject(t)
	clitest.Succeed(t, "build")
	whole := allContents(t)
	inProject(t)
	this, other := clitest.Command(t, "build"), clitest.Command(t, "build")
	if err := other.Start(); err != nil {
		t.Fatal(err)
	}
	if first, second := this.Run(), other.Wait(); first != nil || second != nil || !maps.Equal(whole, allContents(t)) {
		t.Errorf("%v, %v, and the files %v", first, second, clitest.Tree(t))
	}
}

// The build is killed once while it bakes, and once while it moves many sheets into place.
func TestKilledBuildIsMendedByTheNext(t *testing.T) {
	project := func(size int, format string) {
		clitest.WriteFile(t, "fxbake.yaml", fmt.Sprintf(`defaults: {size: %d}
assets: [{effect: coin-burst, seeds: 1..60, frames: 2, output: "o/{seed}.png", format: %s}]`, size, format))
	}
	clitest.InFolder(t)
	project(12, "godot")
	clitest.Succeed(t, "build")
	later := allContents(t)

	clitest.InFolder(t)
	project(8, "json")
	clitest.Succeed(t, "build")
	earlier := allContents(t)
	for _, sign := range []string{".fxbake/work/*/o/*", "o/1.tres"} {
		project(12, "godot")
		build := clitest.Command(t, "build")
		if err := build.Start(); err != nil {
			t.Fatal(err)
		}
		ended := make(chan error, 1)
		go func() { ended <- build.Wait() }()
		for len(ended) == 0 {
			if found, _ := filepath.Glob(sign); len(found) > 0 {
				_ = build.Process.Kill() // it may have just ended
			}
			time.Sleep(50 * time.Microsecond)
		}
		for path, text := range allContents(t) {
			if strings.HasPrefix(path, "o/") && text != earlier[path] && text != later[path] {
				t.Errorf("killed at %s: %s is from neither build", sign, path)
			}
		}
		// Going back is the hard case: the killed build's files are of a kind that the next does not write.
		project(8, "json")
		clitest.Succeed(t, "build")
		if !maps.Equal(earlier, allContents(t)) {
			t.Errorf("killed at %s: the next build left %v", sign, clitest.Tree(t))
		}
	}
}
