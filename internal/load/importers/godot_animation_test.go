package importers_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// godotTrack writes a value track. Its keys are times and values by turns.
func godotTrack(path, settings string, keys ...string) string {
	var times, values []string
	for pair := range slices.Chunk(keys, 2) {
		times, values = append(times, pair[0]), append(values, pair[1])
	}
	return fmt.Sprintf("tracks/N/type = \"value\"\ntracks/N/path = NodePath(%q)\ntracks/N/keys = {\n%s\n\"times\": PackedFloat32Array(%s),\n\"values\": [%s]\n}\n",
		path, settings, strings.Join(times, ", "), strings.Join(values, ", "))
}

const godotDiscrete = `"update": 1,`

// godotAnimated writes a.tscn, with two nodes that each make one still particle, and the animations "go" and "other".
func godotAnimated(t *testing.T, node, settings string, tracks ...string) {
	t.Helper()
	for i, track := range tracks {
		settings += "\n" + strings.ReplaceAll(track, "/N/", fmt.Sprintf("/%d/", i))
	}
	const burst = "emitting = false\namount = 1\nlifetime = 0.4\ngravity = Vector2(0, 0)\nlocal_coords = true\n"
	clitest.WriteFile(t, "a.tscn", `[gd_scene format=3]
[sub_resource type="Animation" id="go"]
`+settings+`
[sub_resource type="Animation" id="other"]
`+strings.ReplaceAll(godotTrack("Flash:emitting", godotDiscrete, "0.5", "true"), "/N/", "/0/")+`
[sub_resource type="AnimationLibrary" id="all"]
_data = {&"RESET": SubResource("other"), &"go": SubResource("go"), &"other": SubResource("other")}
[node name="Root" type="Node2D"]
[node name="Flash" type="CPUParticles2D" parent="."]
`+burst+node+`
[node name="Smoke" type="CPUParticles2D" parent="."]
unique_name_in_owner = true
one_shot = true
`+burst+`
[node name="Player" type="AnimationPlayer" parent="."]
libraries = {"": SubResource("all")}
`)
}

// godotAlive names the emitters that have particles at each of some times.
func godotAlive(t *testing.T, times string, args ...string) string {
	t.Helper()
	var alive []string
	for _, row := range clitest.Dump(t, append([]string{"a.tscn", "--at", times, "--strict"}, args...)...) {
		alive = append(alive, fmt.Sprint(row.Value["t"], row.Emitter))
	}
	return strings.Join(alive, " ")
}

func TestGodotAnimationsStartAndStopEmitters(t *testing.T) {
	clitest.InFolder(t)
	on := func(node, at string) string { return godotTrack(node+":emitting", godotDiscrete, at, "true") }
	const restart = "tracks/N/type = \"method\"\ntracks/N/path = NodePath(\"Smoke\")\n" +
		`tracks/N/keys = {"times": PackedFloat32Array(0.1, 1), "values": [{"args": [], "method": &"restart"}, {"args": [true], "method": &"set_emitting"}]}`
	for _, c := range []struct {
		name, node, settings string
		tracks, args         []string
		want                 string
	}{
		{"a late burst", "one_shot = true", "length = 1.5", []string{on("Flash", "0"), on("%Smoke", "1")}, nil, "0.2Flash 1.2Smoke"},
		{"another by name", "one_shot = true", "", []string{on("Flash", "0")}, []string{"--animation", "other"}, "0.2Smoke 0.7Flash"},
		{"on and off", "", "", []string{godotTrack("Flash:emitting", godotDiscrete, "0.5", "true", "0.6", "false")}, nil, "0.2Smoke 0.7Flash"},
		{"a loop", "one_shot = true", "loop_mode = 1", []string{on("Flash", "0"), on("Smoke", "0.5")}, nil, "0.2Flash 0.7Smoke 1.2Flash"},
		{"there and back", "one_shot = true", "length = 0.6\nloop_mode = 2", []string{on("Flash", "0.1")}, nil, "0.2Flash 0.2Smoke 1.2Flash"},
		{"calls", "one_shot = true", "", []string{restart}, nil, "0.2Flash 0.2Smoke 1.2Smoke"},
		{"it waits to be shown", "one_shot = true\nvisible = false", "",
			[]string{on("Smoke", "0"), godotTrack("Flash:visible", godotDiscrete, "0.5", "true")}, nil, "0.2Smoke 0.7Flash"},
	} {
		godotAnimated(t, c.node, c.settings, c.tracks...)
		if got := godotAlive(t, "0.2,0.7,1.2", c.args...); got != c.want {
			t.Errorf("%s: %q, want %q", c.name, got, c.want)
		}
	}
	clitest.Refuse(t, `no animation called "og": it has RESET, go, other`, "render", "a.tscn", "--animation", "og")
	clitest.Refuse(t, "it has none", "render", "explosion", "--animation", "go")
}

func TestGodotAnimationsChangeNodes(t *testing.T) {
	clitest.InFolder(t)
	slide := func(settings string) string {
		return godotTrack("Flash:position", settings, "0", "Vector2(0, 0)", "0.5", "Vector2(100, 0)")
	}
	const bezier = "tracks/N/type = \"bezier\"\ntracks/N/path = NodePath(\"Flash:position:y\")\n" +
		`tracks/N/keys = {"points": PackedFloat32Array(0, 0, 0, 0.1, 0, 8, -0.1, -8, 0, 0), "times": PackedFloat32Array(0, 0.5)}`
	for name, c := range map[string]struct {
		track, settings, at string
		want                importColumns
	}{
		"linear":        {slide(""), "", "0.25", importColumns{"x": 50}},
		"eased":         {slide(`"transitions": PackedFloat32Array(2, 1),`), "", "0.25", importColumns{"x": 25}},
		"held":          {slide("") + "tracks/N/interp = 0", "", "0.25", importColumns{"x": 0}},
		"the end holds": {slide(""), "", "0.9", importColumns{"x": 100}},
		"wrapped":       {slide(""), "loop_mode = 1", "0.9", importColumns{"x": 20}},
		"cubic":         {godotTrack("Flash:position:x", "", "0", "0.0", "0.2", "4.0", "0.4", "16.0", "0.6", "36.0") + "tracks/N/interp = 2", "", "0.3", importColumns{"x": 9}},
		"bezier":        {bezier, "", "0.25", importColumns{"y": -1}},
		"the short way": {godotTrack(".:rotation", "", "0", "0.0", "0.5", "4.712389") + "tracks/N/interp = 3", "", "0.25", importColumns{"rotation": 45}},
		"a parent":      {godotTrack(".:scale", "", "0", "Vector2(1, 1)", "0.5", "Vector2(5, 3)"), "", "0.25", importColumns{"width": 3, "height": 2}},
		"one channel":   {godotTrack(".:modulate:a", "", "0", "1.0", "1", "0.0"), "", "0.25", importColumns{"r": 1, "a": 0.75}},
		"colour":        {godotTrack("Flash:color", godotDiscrete, "0.1", "Color(0, 1, 0, 1)"), "", "0.25", importColumns{"r": 0, "g": 1}},
		"a range":       {godotTrack("Flash:scale_amount_min", godotDiscrete, "0.1", "7.0"), "", "0.25", importColumns{"width": 7}},
	} {
		t.Run(name, func(t *testing.T) {
			godotAnimated(t, "", c.settings, godotTrack("Smoke:emitting", godotDiscrete, "0", "true"), c.track)
			importColumns(clitest.Dump(t, "a.tscn", "--at", c.at, "--strict", "--solo", "Flash")[0].Value).expect(t, c.want)
		})
	}
	godotAnimated(t, "", "", godotTrack("Smoke:emitting", godotDiscrete, "0", "true"), godotTrack("Flash:amount", godotDiscrete, "0", "5"))
	clitest.Refuse(t, "the animation of Flash:amount", "dump", "a.tscn", "--at", "0.1", "--strict")
}
