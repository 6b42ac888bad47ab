package review_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

const (
	farDisc  = "  - {name: far, burst: 1, life: 0.3, size: 200, position: [400, 0], texture: square}\n"
	lateDisc = "  - {name: late, burst: 1, delay: 0.5, life: 0.1, size: 30, texture: square}\n"
)

func TestReportRanksByWhatAPlayerSees(t *testing.T) {
	const wide = "camera: {view: [90, 90]}\n"
	clitest.InFolder(t, "1-dimmer.yaml", fireEffect, "2-far.yaml", fireEffect, "3-cropped.yaml", wide+fireEffect, "4-late.yaml", wide+fireEffect,
		"5-padded.yaml", wide+"background: teal\n"+fireEffect)
	clitest.Succeed(t, "test", "--update")
	gitCommit(t)
	clitest.WriteFile(t, "1-dimmer.yaml", fireEffect+"    intensity: 0.99\n")
	clitest.WriteFile(t, "2-far.yaml", fireEffect+farDisc)
	clitest.WriteFile(t, "3-cropped.yaml", "camera: {view: [20, 20]}\n"+fireEffect)
	clitest.WriteFile(t, "4-late.yaml", wide+fireEffect+lateDisc)
	clitest.WriteFile(t, "5-padded.yaml", wide+"background: teal\nduration: 1\n"+fireEffect)
	for _, line := range []string{"test", "diff --git HEAD"} {
		if said := expectExit(t, 1, line, "as baked: 9 of 9 frames", "until the shorter one ends"); strings.Contains(said, "otherwise the same") {
			t.Errorf("%s misleads:\n%s", line, said)
		}
		r, outline := readReport(t)
		if !strings.HasSuffix(outline, "changed 5-padded.yaml, changed 1-dimmer.yaml") { // more of a background is little to see
			t.Errorf("%s ranks them: %s", line, outline)
		}
		for _, e := range r.Entries[:3] {
			if isLate := e.Name == "4-late.yaml"; isLate != (e.Aligned == nil) || isLate != (e.Worst.Seconds > 0.49) {
				t.Errorf("%s: %s is worst at %v, and aligned in %v", line, e.Name, e.Worst, e.Aligned)
			}
			small := clitest.ReadPNG(t, "out/report/"+e.Files.Thumbnail)
			if row := small.Pix[80*small.Stride:][:small.Stride]; bytes.Equal(row[:len(row)/2], row[len(row)/2:]) {
				t.Errorf("%s: the sides of %s look alike", line, e.Name)
			}
		}
	}
	expectExit(t, 0, "diff . .")
	if left, _ := os.ReadDir("out/report/changes"); len(left) > 0 {
		t.Errorf("left from the earlier report: %v", left)
	}
}

func TestReportHoldsWarnings(t *testing.T) {
	clitest.InFolder(t, "e.json", clitest.PixiDot, "dot.png", dot(t, "R"))
	gitCommit(t)
	removeFile(t, "dot.png")
	expectExit(t, 1, "diff --git HEAD --size 8")
	for _, name := range []string{"report.json", "index.html", "summary.md", "junit.xml"} {
		if !strings.Contains(clitest.ReadFile(t, "out/report/"+name), "missing-texture") {
			t.Errorf("%s lacks the warning", name)
		}
	}
}

// greyGIF has a frame for each delay. Those that are marked are red.
func greyGIF(t *testing.T, delays []int, marked ...int) string {
	animation := gif.GIF{Delay: delays}
	for i := range delays {
		ink := color.NRGBA{uint8(i), uint8(i), uint8(i), 255}
		if slices.Contains(marked, i) {
			ink = color.NRGBA{R: 255 - uint8(i%7), A: 255}
		}
		animation.Image = append(animation.Image, image.NewPaletted(image.Rect(0, 0, 160, 1), color.Palette{ink}))
	}
	var file strings.Builder
	if err := gif.EncodeAll(&file, &animation); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestReportKeepsDelaysAndTheFramesThatDiffer(t *testing.T) {
	uneven, long := []int{10, 55, 5, 20}, slices.Repeat([]int{4}, 330)
	clitest.InFolder(t, "a.gif", greyGIF(t, uneven), "b.gif", greyGIF(t, uneven, 2), "c.gif", greyGIF(t, long), "d.gif", greyGIF(t, long, 201, 202, 203, 205))
	expectExit(t, 1, "diff a.gif b.gif")
	r, _ := readReport(t)
	animation, err := gif.DecodeAll(strings.NewReader(clitest.ReadFile(t, "out/report/"+r.Entries[0].Files.GIF)))
	if err != nil || !slices.Equal(animation.Delay, uneven) {
		t.Fatalf("the delays are %v, want %v (%v)", animation.Delay, uneven, err)
	}
	expectExit(t, 1, "diff c.gif d.gif")
	r, _ = readReport(t)
	script := clitest.ReadFile(t, "out/report/"+r.Entries[0].Files.Frames)
	for _, step := range []int{0, 201, 202, 203, 205} {
		if !strings.Contains(script, fmt.Sprintf(`{"step":%d,`, step)) {
			t.Errorf("frame %d was thinned out", step)
		}
	}
	if shown := strings.Count(script, `{"step":`); shown != 300 {
		t.Errorf("%d frames are shown", shown)
	}
}

func TestReportPairsRenamesAndSaysHowToApprove(t *testing.T) {
	clitest.InFolder(t, "old.yaml", fireEffect, "other.yaml", fireEffect)
	clitest.Succeed(t, "test", "--update", "--fps", "10")
	removeFile(t, "old.yaml")
	clitest.WriteFile(t, "new.yaml", editedFire("orange", "blue"))
	clitest.WriteFile(t, "other.yaml", editedFire("orange", "red"))
	clitest.WriteFile(t, "unlike.yaml", "size: 8\nemitters: [{burst: 1}]")
	expectExit(t, 1, "test --fps 10", "1 changed, 2 added, 1 removed")
	r, _ := readReport(t)
	renamed := r.Entries[1]
	if renamed.RenamedFrom != "old.yaml" || len(renamed.Keys) != 1 || r.Entries[2].RenamedFrom != "" || r.Entries[3].RenamedTo != "new.yaml" {
		t.Fatalf("%+v", r.Entries)
	}
	for command := range strings.SplitSeq(renamed.Approve, " && ") {
		clitest.Succeed(t, strings.Fields(command)[1:]...)
	}
	expectExit(t, 1, "test --fps 10", "1 changed, 1 added, 1 equal")
}

func TestDiffGitBetweenTwoRevisions(t *testing.T) {
	clitest.InFolder(t, ".gitignore", "out", "a.yaml", fireEffect, "b.yaml", fireEffect)
	gitCommit(t)
	base := strings.TrimSpace(runGit(t, "rev-parse HEAD"))
	for _, branch := range []string{"a", "b"} {
		runGit(t, "checkout -q -b "+branch+" "+base)
		clitest.WriteFile(t, branch+".yaml", editedFire("orange", "blue"))
		runGit(t, "commit -qam on-"+branch)
	}
	clitest.WriteFile(t, "a.yaml", "the work tree is not read")
	expectExit(t, 1, "diff --git a..b --report none", "2 changed")
	expectExit(t, 1, "diff --git a...", "changed  b.yaml", "1 changed, 1 equal")
	if r, _ := readReport(t); r.Commits.Before.ID != base || r.Commits.After.Subject != "on-b" {
		t.Errorf("compared %v with %v", r.Commits.Before, r.Commits.After)
	}
	for revisions, want := range map[string]bool{"a..b": true, "b..b": false} {
		clitest.Run(t, "diff", "--git", revisions)
		if summary := clitest.ReadFile(t, "out/report/summary.md"); strings.Contains(summary, "Commits:") != want {
			t.Errorf("the summary of %s should name the commits only if they differ:\n%s", revisions, summary)
		}
	}
	clitest.Refuse(t, "knows no revision", "diff", "--git", "a...nowhere")
	clitest.Refuse(t, "none starts with a dash", "diff", "--git", "a..--all")
}
