package native_test

import (
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

func TestMistakesOfShadingAreNamed(t *testing.T) {
	for keys, want := range map[string]string{
		"texture: {image: noise, repeat: 1e9}":                          "from -1000 to 1000",
		"mask: {image: noise, repeat: [2, 0]}":                          "0 shows none of the texture",
		"mask: {image: noise, amount: 1}":                               "amount is for a warp",
		"warp: nois":                                                    `"noise"`,
		"erode_map: noise":                                              "no effect without erode",
		"surface: {profile: [[1, 0]]}":                                  "2 to 256 items",
		"surface: {profile: [" + strings.Repeat("[1, 0], ", 300) + "]}": "past the limit of 256",
		"surface: {profile: [[1, 0], [1e9, 1]]}":                        "from -100 to 100",
		"surface: {profile: [[1, 0], [-1, 1]]}":                         "cannot be negative",
		"surface: {profile: [[0, 0], [0, 1]]}":                          "every radius is 0",
		"surface: {profile: [[1, 0], [1, 0]]}":                          "all of its points are the same",
		"surface: {arc: 90}":                                            "either a shape or a profile",
		"surface: {shape: sphere, inner: 0.5}":                          "inner is for",
		"surface: ring, facing: xz":                                     "give it an axis",
		"surface: ring, model: tank":                                    "not both",
		"surface: ring, flip: x":                                        "no effect on a surface",
		"model: tank, texture: noise":                                   "without texture coordinates",
		"model: tank, solidity: 2":                                      "no effect on a model",
	} {
		clitest.InFolder(t, "e.yaml", "emitters: [{burst: 1, "+keys+"}]")
		if got := clitest.Run(t, "info", "e.yaml"); !strings.Contains(got.Stderr, want) || !strings.Contains(got.Stderr, "e.yaml:1:") {
			t.Errorf("%.60s: got %q, want %q", keys, got.Stderr, want)
		}
	}
}
