package unity

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/load/importers/space"
	"github.com/fxbake/fxbake/render"
)

// The figures in this file are Unity 6000.6.6f1's, as the authors of github.com/metascriptlang/void captured and
// published them in tests/unity/goldens (MIT licence). Each case has the name of its capture. The prefabs are ours.

// near is the tolerance, in metres, metres a second or degrees, wherever a case gives no other.
const near = 2e-4

func check(t *testing.T, what string, got, want []float64, tolerance float64) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= tolerance }) {
		t.Errorf("%s: %.6g, want %.6g within %g", what, got, want, tolerance)
	}
}

func ramp(scalar float64) string {
	return fmt.Sprintf("{minMaxState: 1, scalar: %g, maxCurve: {m_Curve: [{time: 0, value: 0, outSlope: 1}, {time: 1, value: 1, inSlope: 1}]}}", scalar)
}

func TestMotionMatchesUnity(t *testing.T) {
	drag := func(bySize, byVelocity int) string {
		return fmt.Sprintf("ClampVelocityModule: {magnitude: 100000, drag: 1, multiplyDragByParticleSize: %d, multiplyDragByParticleVelocity: %d}", bySize, byVelocity)
	}
	const (
		frame   = 1.0 / 60
		fast    = "startSpeed: 10, startSize: 2"
		falling = "startSpeed: 1, startSize: 0.02, gravityModifier: 1"
		limited = "ClampVelocityModule: {magnitude: 5, dampen: 0.5}"
		floor   = "CollisionModule: {m_Planes: [{fileID: 2}], m_Bounce: 0.5, "
	)
	for _, c := range []struct {
		name, start, modules string
		dt                   float64
		steps                int
		position, velocity   vec
		remaining            float64
	}{
		{"vol_speedmod1_gravity", "startSpeed: 2, gravityModifier: 1", "", frame, 60, vec{0, -4.986749, 2}, vec{0, -9.81, 2}, 4},
		{"vol_speedmod05_gravity", "startSpeed: 2, gravityModifier: 1", "VelocityModule: {speedModifier: 0.5}", frame, 60, vec{0, -2.493375, 1}, vec{0, -9.81, 2}, 4},
		{"vol_speedmod05_linearx1", "startSpeed: 0", "VelocityModule: {x: 1, speedModifier: 0.5}", frame, 60, vec{0.5}, vec{1}, 4},
		{
			"vol_orbitalz_2pi", "startSpeed: 0", "VelocityModule: {orbitalZ: 6.2831853}; ShapeModule: {type: 5, m_Scale: {x: 0, y: 0, z: 0}, m_Position: {x: 1}}",
			frame, 50, vec{0.499999, -0.866024}, vec{5.595787, 2.851199}, 4.166667,
		},
		{"limit_velocity_dampen05_dt60", fast, limited, frame, 25, vec{2: 2.284483}, vec{2: 5.000863}, 4.583333},
		{"limit_velocity_dampen05_dt30", fast, limited, 2 * frame, 12, vec{2: 2.201135}, vec{2: 5.001221}, 4.6},
		{"drag1_size2_speed10", fast, drag(0, 0), frame, 60, vec{2: 9.491675}, vec{2: 9.000015}, 4},
		{"drag1_size2_speed10_bySize", fast, drag(1, 0), frame, 60, vec{2: 8.403031}, vec{2: 6.858415}, 4},
		{"drag1_size2_speed10_byVelocity", fast, drag(0, 1), frame, 60, vec{2: 2.201911}, vec{2: 0.875621}, 4},
		{"drag1_size2_speed10_bySize_byVelocity", fast, drag(1, 1), frame, 60, vec{2: 0.854704}, vec{2: 0.289567}, 4},
		{"gravity_modifier_curve", "startSpeed: 0, gravityModifier: " + ramp(1), "lengthInSec: 2", 0.05, 30, vec{1: -2.898548}, vec{1: -5.610092}, 3.5},
		// The emitter is a metre above the plane, which Unity's heights are from.
		{
			"collision_plane_bounce05_dampen025_loss02", falling, floor + "m_Dampen: 0.25, m_EnergyLossOnCollision: 0.2}",
			frame, 55, vec{0, 0.012006 - 1, 0.768811}, vec{0, 0.03864, 0.421875}, 1.083334,
		},
		{"collision_plane_minkill3", falling, floor + "minKillSpeed: 3}", frame, 53, vec{0, 0.030025 - 1, 0.883333}, vec{0, -2.043751, 1}, 4.116667},
	} {
		t.Run(c.name, func(t *testing.T) {
			f, s := run(t, object(0, "Root", "")+effect{start: c.start, modules: c.modules, place: "m_Father: {fileID: 2}; m_LocalPosition: {y: 1}"}.text(1), c.dt, c.steps)
			p := s.particles[0]
			check(t, "position", p.position[:], c.position[:], near)
			check(t, "velocity", new(p.total())[:], c.velocity[:], near)
			check(t, "life left", []float64{p.life - p.age}, []float64{c.remaining}, near)
			if f.advance(2 * frame); strings.HasPrefix(c.name, "collision") && len(s.particles) > 0 {
				t.Error("the particle has outlived Unity's")
			}
		})
	}
}

func TestEmissionMatchesUnity(t *testing.T) {
	const oneStep = 0.03 // where a burst falls on a step's edge, Unity's rounding picks the step
	for _, c := range []struct {
		name, start, modules string
		dt                   float64
		steps                int
		count                int       // or 0 where the capture's was not read
		youngest             []float64 // ages
		tolerance            float64
	}{
		{"emission_rate10_dt60", "", "EmissionModule: {rateOverTime: 10}", 1.0 / 60, 60, 0, []float64{0.5, 0.4, 0.3, 0.2, 0.1}, near},
		{"emission_rate7_dt100ms", "", "EmissionModule: {rateOverTime: 7}", 0.1, 20, 0, []float64{0.571428, 0.428571, 0.285713, 0.142856}, near},
		{
			"burst_cycles", "", "looping: 0; lengthInSec: 2; EmissionModule: {m_Bursts: [{time: 0.1, countCurve: 2, cycleCount: 3, repeatInterval: 0.2}]}",
			0.05, 40, 6, []float64{1.9, 1.9, 1.725, 1.725, 1.525, 1.525}, oneStep,
		},
		{"burst_loop_t0", "", "lengthInSec: 1; EmissionModule: {m_Bursts: [{countCurve: 5}]}", 0.3, 10, 15, []float64{2.018181, 1.009091, 1.009091, 1.009091, 1.009091, 1.009091}, oneStep},
		{
			"prewarm_rate10_life1", "startLifetime: 1", "lengthInSec: 1; prewarm: 1; EmissionModule: {rateOverTime: 10}", 1.0 / 60, 29, 10,
			[]float64{0.983333, 0.883333, 0.783333, 0.683334, 0.583334, 0.483334, 0.383334, 0.283334, 0.183334, 0.083334}, near,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, s := run(t, effect{start: c.start, modules: c.modules}.text(0), c.dt, c.steps)
			var ages []float64
			for _, p := range s.particles {
				if p.age > near { // whether one is born at the very end is rounding too
					ages = append(ages, p.age)
				}
			}
			if c.count > 0 && len(ages) != c.count {
				t.Fatalf("%d particles, want %d", len(ages), c.count)
			}
			check(t, "ages", ages[len(ages)-len(c.youngest):], c.youngest, c.tolerance)
		})
	}
}

func TestArcsMatchUnity(t *testing.T) {
	const four = "EmissionModule: {m_Bursts: [{countCurve: 4}]}; ShapeModule: {type: 10, radiusThickness: 0, arc: "
	for _, c := range []struct {
		name, modules string
		dt            float64
		steps, first  int
		places        []float64 // x and y
	}{
		{"shape_circle_arc180_burstspread4", four + "{value: 180, mode: 3}}", 1e-4, 1, 0, []float64{1.0001, 0, 0.50005, 0.866112, -0.50005, 0.866112, -1.0001, 0}},
		{"shape_circle_arc360_burstspread4", four + "{value: 360, mode: 3}}", 1e-4, 1, 0, []float64{1.0001, 0, 0, 1.0001, -1.0001, 0, 0, -1.0001}},
		{
			"shape_circle_loop_speed1", "EmissionModule: {rateOverTime: 10}; ShapeModule: {type: 10, radiusThickness: 0, arc: {value: 360, mode: 1}}",
			0.1, 20, 15, []float64{-1.132618, -0.822905, -0.401714, -1.236375, 0.370828, -1.141264, 0.889923, -0.646556},
		},
	} {
		_, s := run(t, effect{start: "startSpeed: 1", modules: c.modules}.text(0), c.dt, c.steps)
		var places []float64
		for _, p := range s.particles[c.first:][:4] {
			places = append(places, p.position[:2]...)
		}
		check(t, c.name, places, c.places, near)
	}
}

// Random numbers differ, so these hold our particles and some of Unity's to one rule, and compare a mean.
func TestShapesMatchUnity(t *testing.T) {
	tan := math.Tan(math.Pi / 6)
	base := func(at, direction vec) vec { return at.Plus(direction, -at[2]/direction[2]) }
	coneDirection := func(at, direction vec) vec { return base(at, direction).Scaled(tan).Add(forward).Unit() }
	for _, c := range []struct {
		name, shape     string
		rule            func(at, direction vec) vec
		samples         [][2]vec
		measure         func(at, direction vec) float64
		mean, tolerance float64 // Unity's is of the last 28 to 36 particles, and this is about its standard error
	}{
		{
			"shape_sphere_thickness05", "type: 0, radiusThickness: 0.5", func(at, _ vec) vec { return at.Unit() },
			[][2]vec{{{0.372438, -0.059596, -0.836511}, {0.405877, -0.064947, -0.911617}}},
			func(at, _ vec) float64 { return at.Length() }, 0.793, 0.025,
		},
		{
			"shape_cone_r1_a30_base", "type: 4, angle: 30", coneDirection,
			[][2]vec{{{0.186316, -0.756348, 0.000091}, {0.0981, -0.398238, 0.912021}}, {{-0.97142, -0.067805, 0.000087}, {-0.488864, -0.034122, 0.871693}}},
			func(at, _ vec) float64 { return at.Length() }, 0.626, 0.05,
		},
		{
			"shape_cone_r1_a30_volume", "type: 8, angle: 30, length: 5", coneDirection,
			[][2]vec{{{2.005052, 0.568699, 3.515861}, {0.355089, 0.100715, 0.929391}}, {{-3.06257, -1.012593, 4.280532}, {-0.448848, -0.148405, 0.881199}}},
			func(at, _ vec) float64 { return at[2] }, 2.495, 0.25,
		},
	} {
		_, s := run(t, effect{start: "startSpeed: 1", modules: "EmissionModule: {m_Bursts: [{countCurve: 1000}]}; ShapeModule: {" + c.shape + "}"}.text(0), 1e-4, 1)
		sum := 0.0
		for _, p := range s.particles {
			sum, c.samples = sum+c.measure(p.position, p.velocity), append(c.samples, [2]vec{p.position, p.velocity})
		}
		for _, sample := range c.samples {
			check(t, c.name, sample[1][:], new(c.rule(sample[0], sample[1]))[:], near)
		}
		check(t, c.name, []float64{sum / 1000}, []float64{c.mean}, c.tolerance)
	}
}

// The field's gain was fitted to these, so they check only that, and what damping does.
func TestNoiseHasUnitysMeanSpeed(t *testing.T) {
	for name, c := range map[string][2]float64{"noise_strength1_freq05_damped": {1, 1.859}, "noise_strength1_freq05_undamped": {0, 0.955}} {
		modules := fmt.Sprintf("EmissionModule: {m_Bursts: [{countCurve: 500}]}; ShapeModule: {type: 0, radius: 5}; NoiseModule: {damping: %g}", c[0])
		_, s := run(t, effect{start: "startSpeed: 0", modules: modules}.text(0), 1.0/60, 120)
		sum := 0.0
		for _, p := range s.particles {
			sum += p.animated.Length()
		}
		check(t, name, []float64{sum / 500}, c[1:], c[1]/20)
	}
}

func TestAgingMatchesUnity(t *testing.T) {
	const redToGreen = "ColorModule: {gradient: {minMaxState: 1, maxGradient: {key0: {r: 1, g: 0, b: 0}, key1: {r: 0, g: 1, b: 0}, ctime1: 65535, m_NumColorKeys: 2}}}"
	_, s := run(t, effect{start: "startLifetime: 1, startSize: 2", modules: "SizeModule: {curve: " + ramp(1) + "}"}.text(0), 0.1, 3)
	check(t, "size_over_lifetime_linear", new(s.sizeOf(&s.particles[0]))[:], []float64{0.6, 0.6, 0.6}, near)

	_, s = run(t, effect{modules: "RotationModule: {curve: 1.5707963}"}.text(0), 0.1, 17)
	check(t, "rotation_over_lifetime_90dps", []float64{-s.shownAs(&s.particles[0]).Rotation}, []float64{153}, near)

	// Unity keeps colours as bytes, and mixes them as sRGB values in either colour space.
	for name, linear := range map[string]bool{"color_over_lifetime_gamma": false, "color_over_lifetime_linear": true} {
		_, s = run(t, effect{start: "startLifetime: 1", modules: redToGreen}.text(0), 0.1, 7)
		s.linear = linear
		check(t, name, new(s.colorOf(&s.particles[0]))[:], []float64{0.301961, 0.701961, 0, 1}, 1.0/255)
	}

	f, s := run(t, effect{start: "startLifetime: 1", modules: "UVModule: {tilesX: 4, tilesY: 4, frameOverTime: " + ramp(0.9999) + "}"}.text(0), 0, 0)
	for frame := range 15 { // row by row from the top left
		f.advance(1.0 / 16)
		check(t, "texture_sheet_4x4_wholesheet", []float64{float64(s.shownAs(&s.particles[0]).Frame)}, []float64{float64(frame)}, 0)
	}
}

func TestSubEmittersMatchUnity(t *testing.T) {
	for name, c := range map[string][3]float64{"subemitter_birth": {0, 0, 4.333333}, "subemitter_death": {2, 0.5, 4.833333}} {
		parent := effect{
			start:   "startLifetime: 0.5, startSpeed: 1, startSize: 2, startColor: {maxColor: {r: 1, g: 0.5, b: 0.25}}",
			modules: fmt.Sprintf("moveWithTransform: 1; SubModule: {subEmitters: [{emitter: {fileID: 13}, type: %g, properties: 3}]}", c[0]),
		}
		child := effect{
			start:   "startSpeed: 0, startSize: 0.5, startColor: {maxColor: {r: 0.5}}",
			modules: "moveWithTransform: 1; EmissionModule: {m_Bursts: [{countCurve: 3}]}", place: "m_Father: {fileID: 2}",
		}
		_, s := run(t, parent.text(0)+child.text(1), 1.0/60, 40)
		p := &s.particles[0]
		check(t, name, []float64{float64(len(s.particles)), p.position[2], p.life - p.age, s.sizeOf(p)[0]}, []float64{3, c[1], c[2], 1}, near)
		check(t, name, p.color[:], []float64{0.501961, 0.501961, 0.25098, 1}, 1.0/255)
	}
}

// placed returns where a point of a particle's quad or mesh is drawn, in Unity's space, for a camera in front.
func placed(s *system, own vec) []float64 {
	p, m := s.shownAs(&s.particles[0]), s.renderer.materials[0]
	if y := p.Axes[1]; m.Facing == render.FacingRoundY {
		p.Axes[0] = y.Cross(forward).Unit()
	}
	own = own.Sub(vec{m.Anchor[0], m.Anchor[1]})
	if m.Model != nil {
		own = own.Add(vec{m.Model.Offset.X, m.Model.Offset.Y, m.Model.Offset.Z})
	}
	at := vec{p.X, p.Y, p.Z}.Add(p.Axes.Times(space.About(2, p.Rotation)).Turn(own.Times(vec{p.Width, p.Height, p.Depth})))
	return new(mirrored(at))[:]
}

func TestQuadsAndMeshesMatchUnity(t *testing.T) {
	const (
		flat, slow  = "VelocityModule: {x: 3, y: 4}", "VelocityModule: {x: 0.3, y: 0.4}"
		drifting    = "moveWithTransform: 1; VelocityModule: {x: 0.5, y: 0.2, z: 0.3, inWorldSpace: 1}"
		flying      = "moveWithTransform: 1; VelocityModule: {x: 1.5, y: 0.5, z: 1, inWorldSpace: 1}"
		rolled      = "m_LocalPosition: {x: 2, y: 1}; m_LocalRotation: {z: 0.258819, w: 0.965926}"
		posed       = "m_LocalPosition: {x: 2, y: 1, z: 1}; m_LocalRotation: {x: 0.2447923, y: 0.182148, z: 0.2831141, w: 0.9092553}"
		ahead       = "m_LocalPosition: {z: 1}"
		tall, large = "size3D: 1, startSizeY: 3", "size3D: 1, startSize: 2, startSizeY: 3"
		tilted      = "size3D: 1, startSizeY: 2, startRotation: 0.4363323"
		tumbled     = "size3D: 1, startSize: 1.5, startSizeY: 0.7, startSizeZ: 2, rotation3D: 1, startRotationX: 0.3490659, startRotationY: 0.6108652, startRotation: 0.8726646"
		cube        = "m_RenderMode: 4; m_Mesh: {fileID: 10202, guid: 0000000000000000e000000000000000}; "
		streak      = "m_RenderMode: 1; m_LengthScale: 1; m_VelocityScale: 0.5"
	)
	for _, c := range []struct {
		name string
		effect
		corners []float64 // the texture's top left, top right and bottom right; of a mesh, the first, second and fifth vertex
	}{
		{"stretch_ls2_vs05", effect{"", flat, "m_RenderMode: 1; m_VelocityScale: 0.5", ""}, []float64{1.3, 0.9, 0, -1.400037, -2.700049, 0, -2.200037, -2.100049, 0}},
		{"stretch_size3d_1x3", effect{tall, flat, streak, ""}, []float64{1.3, 0.9, 0, -2.000055, -3.500073, 0, -2.800055, -2.900073, 0}},
		{"stretch_pivotx05_ls2", effect{"", flat, "m_RenderMode: 1; m_Pivot: {x: 0.5}", ""}, []float64{1.7, 0.6, 0, 0.499963, -1.000049, 0, -0.300037, -0.400049, 0}},
		{"stretch_pivoty05_ls2", effect{"", flat, "m_RenderMode: 1; m_Pivot: {y: 0.5}", ""}, []float64{1.900018, 1.700025, 0, 0.699982, 0.099976, 0, -0.100018, 0.699976, 0}},
		{"stretch_size3d_2x3_vs05_pivot", effect{large, flat, streak + "; m_Pivot: {x: 0.5, y: 0.5}", ""}, []float64{4.300055, 2.400074, 0, 1, -2, 0, -0.6, -0.8, 0}},
		{"stretch_still", effect{"", "", streak, ""}, make([]float64, 9)},
		{
			"stretch_freeform1_rotwith1_size2x1_ls2_rot0", effect{"size3D: 1, startSize: 2", slow, "m_RenderMode: 1; m_VelocityScale: 5; m_FreeformStretching: 1", ""},
			[]float64{3.189697, 3.419596, -0.014998, -2.209697, -3.779595, 0.014998, -3.009697, -3.179596, 0.014998},
		},
		{
			"billboard_pivot_rot45", effect{"startSize: 2, startRotation: 0.7853982", flat, "m_Pivot: {x: 0.5, y: 0.25}", ""},
			[]float64{1.96066, 2.26066, 0, 3.374874, 0.846447, 0, 1.96066, -0.567767, 0},
		},
		{"billboard_size3d_1x3_rot45", effect{tall + ", startRotation: 0.7853982", flat, "", ""}, []float64{1.607107, 2.614214, 0, 2.314214, 1.907107, 0, 0.192893, -0.214213, 0}},
		{"billboard_velocity_rot45", effect{"startRotation: 0.7853982", flat, "m_RenderAlignment: 4", ""}, []float64{0.9, 1.2, 0.707107, 0.334315, 1.624264, 0, 0.9, 1.2, -0.707107}},
		{
			"billboard_moved_view_world", effect{tall + ", startRotation: 0.3490659", "moveWithTransform: 1; " + flat, "", rolled},
			[]float64{2.222607, 4.06978, 0, 3.1623, 3.72776, 0, 2.13624, 0.908682, 0},
		},
		{"p3d_diag_horizontal_rot25", effect{tilted, drifting, "m_RenderMode: 2", ahead}, []float64{-0.02101, 0.06, 2.029693, 0.619846, 0.06, 1.432021, 0.32101, 0.06, 0.150308}},
		{"p3d_diag_vertical_size2x3", effect{large, drifting, "m_RenderMode: 3", ahead}, []float64{-0.557107, 1.12066, 1.09, 0.857107, 1.12066, 1.09, 0.857107, -1.00066, 1.09}},
		{
			"p3d_bb_world_pivot", effect{tilted, flying, "m_RenderAlignment: 1; m_Pivot: {x: 0.5, y: 0.25, z: 0.6}", posed},
			[]float64{3.083926, 2.509462, 1.9, 3.990234, 2.086844, 1.9, 3.144998, 0.274228, 1.9},
		},
		{"p3d_bb_velocity", effect{tilted, flying, "m_RenderAlignment: 4", posed}, []float64{1.89292, 0.93212, 2.244559, 1.820627, 1.863355, 1.887381, 3.007078, 1.367881, 0.355441}},
		{"m3d_world", effect{tumbled, flying, cube + "m_RenderAlignment: 1", posed}, []float64{1.578892, 0.740728, 0.428984, 2.594121, 1.820498, 0.197882, 2.656863, 0.056688, 1.968486}},
		{"m3d_local", effect{tumbled, flying, cube + "m_RenderAlignment: 2", posed}, []float64{1.541311, 0.627124, 0.534568, 1.758218, 2.096655, 0.742967, 3.38945, 0.259298, 1.204707}},
		{"m3d_velocity", effect{tumbled, flying, cube + "m_RenderAlignment: 4", posed}, []float64{1.359441, 0.522827, 1.619902, 1.497182, 1.501554, 0.491575, 3.343853, 0.275118, 1.647283}},
		// The captured mesh has bounds of 1.4, 1.1 and 1.2, so its pivot of 0.5, 0.25 and 0.6 is this one on a cube.
		{
			"m3d_pivot_world", effect{tumbled, flying, cube + "m_RenderAlignment: 1; m_Pivot: {x: 0.7, y: 0.275, z: 0.72}", posed},
			[]float64{1.416892, 2.10535, -0.72198, 2.432121, 3.18512, -0.953082, 2.494863, 1.42131, 0.817522},
		},
	} {
		c.start, c.place = strings.TrimSuffix("startSpeed: 0, "+c.start, ", "), "m_Father: {fileID: 2}; "+c.place
		_, s := run(t, object(0, "Root", "")+c.text(1), 0.1, 3)
		own, tolerance := [3]vec{{-0.5, 0.5}, {0.5, 0.5}, {0.5, -0.5}}, near
		if s.renderer.mode == meshMode {
			own = [3]vec{{-0.5, -0.5, 0.5}, {0.5, -0.5, 0.5}, {-0.5, -0.5, -0.5}}
		}
		if s.renderer.freeform { // Unity tips it towards the camera's position
			tolerance = 0.02
		}
		check(t, c.name, slices.Concat(placed(s, own[0]), placed(s, own[1]), placed(s, own[2])), c.corners, tolerance)
	}
}
