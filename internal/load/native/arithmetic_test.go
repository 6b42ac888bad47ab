package native_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

func TestArithmeticOnParameters(t *testing.T) {
	const params = "params: {a: 6, b: 4, a-b: 100, half: $a / 2, zero: 0}\n"
	for text, want := range map[string]float64{
		"$a / 2": 3, "-$a": -6, "1 + $a * $b": 25, "(1 + $a) * $b": 28, "$a - $b - 1": 1, "$a / $b / 2": 0.75,
		"$a-$b": 2, "$a-b": 100, "2 * -$half": -6, "1/8": 0.125, "1e1*$a": 60, "$a/2..$b - 1": 3,
	} {
		clitest.InFolder(t, "e.yaml", params+"emitters: [{burst: 1, position: ["+text+", 0]}]",
			"outer.yaml", params+"include: {effect: inner.yaml, set: {a: "+text+"}}",
			"inner.yaml", "params: {a: 9, b: 9}\nemitters: [{burst: 1, position: [$a, 0]}]")
		for _, file := range []string{"e.yaml", "outer.yaml"} {
			if got := clitest.Dump(t, file, "--at", "0")[0].Value["x"]; got != want {
				t.Errorf("%s in %s is %g, want %g", text, file, got, want)
			}
		}
	}
	clitest.InFolder(t, "e.yaml", params+"description: $a / 0\nemitters: [{burst: $b / 1.5}]")
	if rows := clitest.Dump(t, "e.yaml", "--at", "0"); len(rows) != 3 {
		t.Errorf("a count of 2.67 gives %d particles", len(rows))
	}
}

func TestMistakesInArithmeticControlsAndTextAreNamed(t *testing.T) {
	doubling := "params: {p0: 1"
	for i := range 25 {
		doubling += fmt.Sprintf(", p%d: $p%d + $p%[2]d", i+1, i)
	}
	for text, want := range map[string]string{
		"params: {a: 2}\nemitters: [{burst: 1, size: 1 / ($a - 2)}]":      `e.yaml:2:29: size: "1 / ($a - 2)" divides by zero`,
		"params: {a: $a + 1}\nemitters: [{burst: $a}]":                    "depends on itself",
		"params: {a: 2}\nemitters: [{burst: $a-1}]":                       "put spaces round the minus",
		"params: {a: 2}\nemitters: [{burst: $a ^ 2}]":                     "arithmetic with + - * /",
		"params: {a: 2}\nemitters: [{burst: 1, opacity: $a * 2}]":         "which is 4, is out of range",
		"params: {a: 1e300}\nemitters: [{burst: $a * $a}]":                "too large",
		doubling + "}\nemitters: [{burst: 1, opacity: $p25}]":             "which is 3.3554432e+07, is out",
		"emitters: [{burst: 1, rotation: 10-20}]":                         "expected a number",
		"emitters: [{burst: 9..2}]":                                       "runs backwards",
		"params: {wind: 1}\ncontrols: {wnd: {}}\nemitters: [{burst: 1}]":  `did you mean "wind"?`,
		"params: {a: 1}\ncontrols: {a: {min: 1}}\nemitters: [{burst: 1}]": "both min and max",
		"emitters: [{burst: 1, shape: {box: [1, 1], arc: 9}}]":            "arc goes with circle",
		"emitters: [{burst: 1, texture: {text: a, font: cut.ttf}}]":       `"cut.ttf": the font is damaged`,
		"emitters: [{burst: 1, shape: {text: a, font: e.yaml}}]":          "not a TTF or OTF file",
		"emitters: [{burst: 1, texture: {text: a, font: Arial}}]":         "not a built-in font",
		"emitters: [{burst: 1, texture: {text: 火}}]":                      "the font has no '火'",
		"emitters: [{burst: 1, texture: {text: ' '}}]":                    "nothing to draw",
	} {
		clitest.InFolder(t, "e.yaml", text, "cut.ttf", string(goregular.TTF[:9000]))
		clitest.Refuse(t, want, "render", "e.yaml")
	}
}

func TestInfoShowsControls(t *testing.T) {
	clitest.InFolder(t, "e.yaml", "size: 8\nparams: {wind: 0, controls: 1}\ncontrols: {wind: {min: -3, max: 0, help: leans it}}\nemitters: [{burst: $controls}]")
	if got := clitest.Succeed(t, "info", "e.yaml", "--set", "controls=2"); !strings.Contains(got, "leans it (-3 to 0)") {
		t.Errorf("info says:\n%s", got)
	}
	got := strings.Join(strings.Fields(clitest.Succeed(t, "info", "e.yaml", "--json")), "")
	if !strings.Contains(got, `"controls":{"wind":{"min":-3,"max":0,"help":"leansit"}}`) {
		t.Errorf("info --json says:\n%s", got)
	}
}

func TestOrderedBirthsAndCurvesHaveTheirClosedForms(t *testing.T) {
	const rim = "circle: 2, edge: true, "
	for _, c := range []struct {
		emitter, top, column string
		want                 []float64 // at 0.5 s
	}{
		{"burst: 5, shape: {line: 8, order: even}", "", "x", []float64{-4, -2, 0, 2, 4}},
		{"burst: 4, shape: {" + rim + "order: even}", "", "y", []float64{0, 2, 0, -2}},
		{"burst: 3, shape: {" + rim + "order: even, arc: 180..0}", "", "x", []float64{-2, 0, 2}},
		{"burst: 4, shape: {box: [2, 2], edge: true, order: even}", "", "x", []float64{-1, 1, 1, -1}},
		{"burst: 4, shape: {sphere: 4, edge: true, order: even}", "", "y", []float64{-3, -1, 1, 3}},
		{"rate: 5, emit_for: 1, shape: {line: 8, order: sweep}", "", "x", []float64{-4, -2, 0}},
		{"rate: 10, shape: {line: 8, order: sweep}", "duration: 0.3", "x", []float64{-4, 0, 4, -4, 0, 4}},
		{"burst: 2, shape: {line: 8, order: even, jitter: 5}", "", "y", []float64{0, 0}},
		{"shape: {image: dots.png, order: even}", "", "x", []float64{-1, 0, 0, 1}},
		{"burst: 1, rotation: 5, spin: 10, over_life: {rotation: [0, 60]}, over_time: {rotation: [0, 8]}", "duration: 2", "rotation", []float64{42}},
		{"burst: 1, over_life: {size: {stops: [0, 1], ease: back}}", "", "width", []float64{10.876975}},
		{"burst: 1, over_life: {size: {stops: [1, 0], ease: back}}", "", "width", []float64{0}},
		{"burst: 1, over_life: {size: [1, 0]}, over_time: {size: [0, 4]}", "", "width", []float64{10}},
		{"burst: 1, life: forever, over_time: {size: [0, 4]}", "loop: true\nduration: 0.4", "width", []float64{10}},
		{"burst: 1, velocity: [8, 0], over_time: {speed: [0, 2]}", "", "x", []float64{2}},
	} {
		clitest.InFolder(t, "e.yaml", "emitters: [{"+c.emitter+"}]\n"+c.top, "dots.png", clitest.PNGText(t, clitest.Sketch("WW. .WW")))
		rows := clitest.Dump(t, "e.yaml", "--at", "0.5")
		if len(rows) != len(c.want) {
			t.Fatalf("%s: %d particles, want %d", c.emitter, len(rows), len(c.want))
		}
		for i, row := range rows {
			if got := row.Value[c.column]; math.Abs(got-c.want[i]) > 1e-3 {
				t.Errorf("%s: %s of particle %d is %g, want %g", c.emitter, c.column, i, got, c.want[i])
			}
		}
	}
}

func TestJitterBendsEachBurstItsOwnWay(t *testing.T) {
	clitest.InFolder(t, "e.yaml", "emitters: [{burst: {count: 50, every: 0.1, times: 2}, shape: {line: 90, order: even, jitter: 5}}]")
	rows := clitest.Dump(t, "e.yaml", "--at", "0.5")
	var widest, apart float64
	for i, row := range rows[:50] {
		widest, apart = max(widest, math.Abs(row.Value["y"])), max(apart, math.Abs(row.Value["y"]-rows[50+i].Value["y"]))
	}
	if widest < 1 || widest > 5 || apart < 1 {
		t.Errorf("the first bolt strays by %g, and from the second by %g", widest, apart)
	}
}

func TestRangesOfDelayAndCountAreDrawnForEachStart(t *testing.T) {
	for _, event := range []string{"on_birth", "on_update"} {
		clitest.InFolder(t, "e.yaml", "emitters: [{burst: 300, "+event+": b}, {name: b, burst: 2..4, delay: 0.1..0.3}]")
		byAge := map[float64]int{}
		for _, row := range clitest.Dump(t, "e.yaml", "--at", "0.5", "--solo", "b") {
			byAge[row.Value["age"]]++
		}
		counts, mean := map[int]int{}, 0.0
		for age, count := range byAge {
			if age < 0.2 || age > 0.4 {
				t.Fatalf("%s: a burst is %g s old", event, age)
			}
			counts[count]++
			mean += age / float64(len(byAge))
		}
		if min(counts[2], counts[3], counts[4]) < 75 || counts[1] > 0 || math.Abs(mean-0.3) > 0.015 {
			t.Errorf("%s: bursts by count %v, with a mean age of %g", event, counts, mean)
		}
	}
}
