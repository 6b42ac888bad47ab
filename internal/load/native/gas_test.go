package native_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/presets"
)

func TestMistakesWithGasAreNamed(t *testing.T) {
	const rider = "\nemitters: [{burst: 1, gas: true}]"
	clitest.InFolder(t, "part.yaml", "gas: {}"+rider)
	for text, want := range map[string]string{
		"gas: {cells: 300}" + rider:    "a.yaml:1:14: gas: 27,000,000 cells of gas is past the limit of 8,000,000",
		"gas: {cells: 100000}" + rider: "100,000 cells on a side of the gas is past the limit of 512",
		"gas: {box: [9, 0]}" + rider:   "a.yaml:1:16:",
		rider:                          "has no gas to ride in",
		"gas: {}\nemitters: [{burst: 1, gas: true, space: local}]": "cannot be in local space",
		"emitters: [{burst: 1, on_death: {effect: part.yaml}}]":    "an effect with gas cannot be a sub-emitter",
	} {
		clitest.WriteFile(t, "a.yaml", text)
		clitest.Refuse(t, want, "render", "a.yaml")
	}
}

func TestCheckWarnsOfGasAndLight(t *testing.T) {
	clitest.InFolder(t)
	const puff = "size: 64\nfps: 8\nemitters: [{burst: 500, shape: {sphere: 20}, size: 30, "
	for text, want := range map[string]string{
		puff + "gas: {heat: 2}}]\ngas: {box: [99, 99], cells: 12}":                                "[gas-escapes]",
		puff + "gas: {heat: 2}}]\ngas: {box: [400, 999], cells: 40, buoyancy: 99, turbulence: 0}": "",
		puff + "lit: true}]\ngas: {}":                                                             "gas has no effect",
		puff + "lit: false}]\nlight: {}":                                                          "light has no effect",
		puff + "lit: {crust: 1}}]":                                                                "crust has no effect without ramp",
		puff + "gas: {burn: 1}}]\ngas: {cells: 8}":                                                "burn has no effect",
	} {
		clitest.WriteFile(t, "a.yaml", text)
		said := clitest.Run(t, "check", "a.yaml").Stderr
		if !strings.Contains(said, want) || strings.Contains(said, "warning") != (want != "") {
			t.Errorf("%s\nwant %q, got %q", text, want, said)
		}
	}
}

func TestExtendsMergesGasAndLightKeyByKey(t *testing.T) {
	clitest.InFolder(t,
		"base.yaml", `{gas: {cells: 8, swirl: 9}, light: {glow: 3}, emitters: [{name: a, burst: 1, ramp: red, over_life: {erode: 1},
  gas: {heat: 2}, lit: {crust: 4}, erode_edge: {color: red}}]}`,
		"a.yaml", `{extends: base.yaml, gas: {cells: 12}, light: {shadow: 2},
  emitters: [{name: a, gas: {push: 1}, lit: {soot: 0}, erode_edge: {width: 0.5}}]}`)
	e, err := presets.Load("a.yaml", presets.Options{})
	if err != nil {
		t.Fatal(err)
	}
	ride, m, light := e.Scene.Layers[0].Source.(*particles.EmitterConfig).Ride, e.Scene.Layers[0].Materials[0], e.Scene.Light
	got := []float64{float64(ride.Gas.Cells), ride.Gas.Swirl, ride.Heat, ride.Push, light.Glow, light.Shadow, m.Lit.Crust, m.ErodeEdge.Width}
	if want := []float64{12, 9, 2, 1, 3, 2, 4, 0.5}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
