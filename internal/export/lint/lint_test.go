package lint_test

import (
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

func TestCheckFindsFaults(t *testing.T) {
	const ring = "loop: true\nduration: 1\nemitters: [{burst: 9, life: forever, shape: {circle: 30}, space: local, "
	for text, want := range map[string]string{
		"emitters: [{burst: 1}]":                                                                           "",
		"camera: {view: [4, 4], fill: true}\nemitters: [{burst: 1}]":                                       "",
		ring + "turn: 360, texture: star, spin: 72}]":                                                      "",
		"camera: {view: [4, 4]}\nemitters: [{burst: 1}]":                                                   "clipped",
		"camera: {view: [20, 20]}\nemitters: [{burst: 1}, {burst: 1, position: [99, 0]}]":                  "clipped",
		"duration: 3\nemitters: [{burst: 1}]":                                                              "empty-frames",
		ring + "texture: {image: noise, scroll: [0.3, 0]}}]":                                               "loop-seam",
		ring + "mask: {image: noise, scroll: [1, -2]}}]":                                                   "",
		"loop: true\nemitters: [{rate: 9, speed: 50, trail: {texture: {image: noise, scroll: [0.7, 0]}}}]": "loop-seam",
		"loop: true\nemitters: [{rate: 9, texture: {image: noise, scroll: [0.7, 0]}}]":                     "",
		ring + "turn: 100}]":                                                       "loop-seam",
		"camera: {orbit: 90}\n" + ring + "}]":                                      "loop-seam",
		"loop: true\nduration: 1.01\nemitters: [{rate: 9}]":                        "loop-seam",
		"loop: true\nrecolor: red\nemitters: [{rate: 9, path: [[0, 0], [20, 0]]}]": "loop-seam",
		"emitters: [{burst: 900}, {burst: 1, position: [300, 0]}]":                 "stray-particle",
	} {
		clitest.InFolder(t, "e.yaml", text)
		got := clitest.Run(t, "check", "e.yaml", "--size", "96")
		if (want == "" && got.Code != 0) || (want != "" && (got.Code != 1 || !strings.Contains(got.Stderr, "["+want+"]"))) {
			t.Errorf("%s\nwant %q, got exit %d: %s", text, want, got.Code, got.Stderr)
		}
	}
}

func TestCheckGoesOnPastABrokenEffect(t *testing.T) {
	clitest.InFolder(t, "bad.yaml", "emitters: [{burst: 1, model: m.obj}]", "m.obj", "v 0 0 0\nv 1 0 0\nf 1 2 3\n", "good.yaml", "emitters: [{burst: 1}]")
	got := clitest.Run(t, "check", "bad.yaml", "good.yaml")
	if got.Code != 2 || got.Stdout != "good.yaml: ok\n" || !strings.Contains(got.Stderr, `m.obj:3: a face refers to point "3"`) {
		t.Errorf("%+v", got)
	}
}
