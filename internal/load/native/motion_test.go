package native_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

func TestGravityAndDragMatchClosedForms(t *testing.T) {
	for _, drag := range []float64{0, 1e-9, 1e-3, 2.5, 400} {
		// A floor that is never reached makes the emitter step.
		for _, stepping := range []string{"", ", floor: {y: -1e8}"} {
			clitest.InFolder(t, "e.yaml", fmt.Sprintf("emitters: [{burst: 1, delay: 0.0031, life: 9, velocity: [30, 200, -10], "+
				"forces: {gravity: [0, -300], drag: %g, wind: [50, 0]%s}}]", drag, stepping))
			rows := clitest.Dump(t, "e.yaml", "--at", "0.005,0.3333,1,2.71")
			if len(rows) != 4 {
				t.Fatalf("%d rows", len(rows))
			}
			for _, row := range rows {
				age := row.Value["t"] - 0.0031
				for axis, c := range map[string]struct{ speed, gravity, wind float64 }{"x": {30, 0, 50}, "y": {200, -300, 0}, "z": {-10, 0, 0}} {
					want := c.speed*age + c.gravity*age*age/2
					if drag > 1e-6 {
						terminal := c.wind + c.gravity/drag
						want = terminal*age - (c.speed-terminal)*math.Expm1(-drag*age)/drag
					}
					if got := row.Value[axis]; math.Abs(got-want) > 1e-3*math.Abs(want) {
						t.Errorf("drag %g%s: %s at %g s is %g, want %g", drag, stepping, axis, age, got, want)
					}
				}
			}
		}
	}
}

func TestRateGivesBirthsAtExactTimes(t *testing.T) {
	clitest.InFolder(t, "e.yaml", "emitters: [{rate: 10, delay: 0.05, emit_for: 1, life: 0.3, path: {0: [0, 0], 2: [200, 0]}}]")
	for at, want := range map[string][]float64{"0.049": nil, "0.05": {0}, "0.35": {1, 2, 3}, "1.2": {9}, "1.25": nil} {
		var ids []float64
		for _, row := range clitest.Dump(t, "e.yaml", "--at", at) {
			if ids = append(ids, row.Value["id"]); math.Abs(row.Value["x"]-(5+10*row.Value["id"])) > 1e-4 {
				t.Errorf("particle %v is not where the emitter was at its birth", row.Value)
			}
		}
		if !slices.Equal(ids, want) {
			t.Errorf("at %s: ids %v, want %v", at, ids, want)
		}
	}
}

func TestHalfwayFromBlueToYellowIsTheOKLabMidpoint(t *testing.T) {
	clitest.InFolder(t, "e.yaml", "emitters: [{burst: 1, over_life: {color: [blue, yellow]}}]")
	got := clitest.Dump(t, "e.yaml", "--at", "0.5")[0].Value
	// Ottosson's figures for the two colours, and his way back to sRGB.
	l, a, b := (0.4520137+0.9679827)/2, (-0.0324570-0.0713691)/2, (-0.3115281+0.1985698)/2
	cube := func(x float64) float64 { return x * x * x }
	long, medium, short := cube(l+0.3963377774*a+0.2158037573*b), cube(l-0.1055613458*a-0.0638541728*b), cube(l-0.0894841775*a-1.291485548*b)
	for channel, light := range map[string]float64{
		"r": 4.0767416621*long - 3.3077115913*medium + 0.2309699292*short,
		"g": -1.2684380046*long + 2.6097574011*medium - 0.3413193965*short,
		"b": -0.0041960863*long - 0.7034186147*medium + 1.707614701*short,
	} {
		if want := 1.055*math.Pow(light, 1/2.4) - 0.055; math.Abs(got[channel]-want) > 1.0/255 {
			t.Errorf("%s is %v, want %v", channel, got[channel], want)
		}
	}
}

func TestLoopsContinueAcrossTheSeam(t *testing.T) {
	const moving = "speed: 20..50, spread: 180, name: a, "
	for _, emitters := range []string{
		"{" + moving + "rate: 33.3, life: 0.2..3.7, forces: {gravity: [0, -9]}}",
		"{" + moving + "burst: 20, delay: 0.3, life: 2..3, prewarm: 0.5}",
		"{" + moving + "rate: 40, life: 1..2.5, max_particles: 30, forces: {radial: 20, noise: {strength: 50}}}",
		"{" + moving + "rate: 7, life: 0.5..1.5, path: [[0, 0], [90, 0]], on_death: b, on_update: c}, " +
			"{name: b, burst: 3, life: 1.3, speed: 9, spread: 90}, {name: c, rate: 9, life: 0.7}",
		"{" + moving + "burst: [{count: 3, every: 0.3}], rate: 20, rate_over_time: [1, 3, 1], life: 1.4}",
	} {
		clitest.InFolder(t, "e.yaml", "loop: true\nduration: 1\nemitters: ["+emitters+"]")
		start, end := clitest.Dump(t, "e.yaml", "--at", "0"), clitest.Dump(t, "e.yaml", "--at", "0.99999")
		if len(end) < 20 {
			t.Fatalf("only %d particles in %s", len(end), emitters)
		}
		for _, before := range end {
			continues := slices.ContainsFunc(start, func(after clitest.Dumped) bool {
				near := func(column string) bool { return math.Abs(after.Value[column]-before.Value[column]) < 0.01 }
				return after.Emitter == before.Emitter && near("id") && near("x") && near("y") && near("age")
			})
			if !continues && before.Value["life"]-before.Value["age"] > 2e-5 {
				t.Errorf("%s: %v does not continue at time 0", emitters, before)
			}
		}
	}
}

func TestEditsLeaveOtherDrawsAlone(t *testing.T) {
	const kept = "{name: kept, burst: 9, life: 1..2, speed: 1..99, spread: 180, size: 1..9"
	clitest.InFolder(t, "a.yaml", "emitters: ["+kept+"}]", "b.yaml", "emitters: [{name: new, rate: 5}, "+kept+", opacity: 0..1, delay: 0}]")
	before, after := clitest.Dump(t, "a.yaml", "--at", "0.5"), clitest.Dump(t, "b.yaml", "--at", "0.5", "--solo", "kept")
	for i := range 9 {
		for _, column := range []string{"x", "y", "life", "width"} {
			if before[i].Value[column] != after[i].Value[column] {
				t.Errorf("%s of particle %d changed", column, i)
			}
		}
	}
}

func TestRunawayGrowthIsRefused(t *testing.T) {
	clitest.InFolder(t, "e.yaml", "duration: 60\nemitters: [{burst: 2000, life: 60, forces: {gravity: [0, -900], floor: {y: -1, bounce: 1}}, on_hit: b}, {name: b, burst: 500, life: 60}]")
	clitest.Refuse(t, "live particles is past the memory limit", "render", "e.yaml", "--max-memory", "50MB")
	for _, text := range []string{
		"emitters: [{burst: 2000, life: 60, speed: 9, trail: {life: 60}}]",
		"emitters: [" + strings.Repeat("{burst: 90000},", 900) + "]",
		"emitters: [" + strings.Repeat("{burst: 90000, max_particles: 90000},", 900) + "]",
		"size: 2000\ncamera: {view: [1, 1]}\nemitters: [{burst: 90000}]",
	} {
		clitest.WriteFile(t, "e.yaml", text)
		clitest.Refuse(t, " past the ", "render", "e.yaml", "-o", "-", "--max-memory", "50MB")
	}
}

func TestDensityAndTimeScale(t *testing.T) {
	clitest.InFolder(t, "e.yaml", "emitters: [{burst: 1, life: 0.5, on_death: b}, {name: b, burst: 40, velocity: [10, 0]}]")
	rows := clitest.Dump(t, "e.yaml", "--at", "0.5", "--set", "density=0.25", "--set", "time_scale=2")
	if len(rows) != 10 || rows[0].Value["x"] != 5 || !strings.Contains(clitest.Succeed(t, "info", "e.yaml", "--set", "time_scale=2"), "0.75 s") {
		t.Errorf("%d rows: %v", len(rows), rows)
	}
}
