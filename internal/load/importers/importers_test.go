package importers_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// importFixtures is absolute, as tests change their folder.
var importFixtures, _ = filepath.Abs("testdata")

// Each of these sends red, half-opaque particles 16 wide along y at 60 a second, with the texture dot.png.
var importDots = []string{"dot.plist", "dot.pex", "dot.p", "dot.json", "dot.tscn"}

// importFile copies a fixture to the working folder, changed by pairs of old and new text.
func importFile(t *testing.T, name string, changes ...string) string {
	t.Helper()
	text := clitest.ReadFile(t, filepath.Join(importFixtures, name))
	for pair := range slices.Chunk(changes, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("%s has no %q", name, pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	clitest.WriteFile(t, name, text)
	return name
}

func importPicture(width, height int, c color.Color) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return picture
}

// importFolder moves to a new folder with a white dot.png of 8x4.
func importFolder(t *testing.T, files ...string) {
	t.Helper()
	clitest.InFolder(t, append([]string{"dot.png", clitest.PNGText(t, importPicture(8, 4, color.White))}, files...)...)
}

type importColumns map[string]float64

// importOldest returns the row of the first particle.
func importOldest(t *testing.T, args ...string) importColumns {
	t.Helper()
	for _, row := range clitest.Dump(t, args...) {
		if row.Value["id"] == 0 {
			return row.Value
		}
	}
	t.Fatalf("dump %v has no particle 0", args)
	return nil
}

func (got importColumns) expect(t *testing.T, want importColumns) {
	t.Helper()
	for column, value := range want {
		if math.Abs(got[column]-value) > 0.01 {
			t.Errorf("%s is %g, want %g", column, got[column], value)
		}
	}
}

// importPixel draws an effect at one pixel a unit on grey, and returns the colour at a point.
func importPixel(t *testing.T, effect, at string, x, y int) color.NRGBA {
	t.Helper()
	clitest.WriteFile(t, "view.yaml", "extends: "+effect+"\ncamera: {view: [128, 128]}\nduration: 2")
	clitest.Succeed(t, "render", "view.yaml", "--size", "128", "--at", at, "--background", "#404040", "-o", "view.png")
	return clitest.ReadPNG(t, "view.png").NRGBAAt(64+x, 64-y)
}

func importNear(a color.NRGBA, b [3]int) bool {
	return math.Abs(float64(int(a.R)-b[0]))+math.Abs(float64(int(a.G)-b[1]))+math.Abs(float64(int(a.B)-b[2])) <= 4
}

func TestImportFollowsEachRuntime(t *testing.T) {
	const (
		rotation = "- Rotation -\nactive: false"
		scaled   = "\nactive: true\nlowMin: 0\nlowMax: 0\nhighMin: 30\nhighMax: 30\nrelative: false\nscalingCount: 1\nscaling0: 1\ntimelineCount: 1\ntimeline0: 0"
		steady   = `{"type": "moveSpeedStatic", "config": {"min": 60, "max": 60}}`
		single   = `{"type": "textureSingle", "config": {"texture": "dot.png"}}`
		node     = "amount = 1\n"
	)
	key := func(name, value string) []string {
		return []string{"</dict>", "<key>" + name + "</key>" + value + "</dict>"}
	}
	godot3 := []string{"format=3", "format=2", "initial_velocity_min", "initial_velocity", "scale_amount_min", "scale_amount"}
	for _, c := range []struct {
		name, file string
		changes    []string
		want       importColumns // at 0.5 s
	}{
		// With a capacity of 10 the first Cocos particle is born in step 6, and so has moved 25 times.
		{"cocos is square, with y up", "dot.plist", nil, importColumns{"y": 25, "width": 16, "height": 16, "rotation": -37.5}},
		{"binary plist", "binary.plist", nil, importColumns{"y": 25, "width": 16, "a": 0.5}},
		{"yCoordFlipped", "dot.plist", key("yCoordFlipped", "<integer>-1</integer>"), importColumns{"y": -25}},
		{"rotationIsDir", "dot.plist", key("rotationIsDir", "<true/>"), importColumns{"rotation": 52.5}},
		{"radius mode", "dot.plist", slices.Concat(key("emitterType", "<real>1</real>"), key("maxRadius", "<real>9.5</real>"), key("minRadius", "<real>-1</real>")), importColumns{"x": 0, "y": -9.5}},
		{"starling keeps the aspect, with y down", "dot.pex", nil, importColumns{"y": -30, "width": 16, "height": 8, "rotation": -45}},

		{"libgdx keeps the aspect", "dot.p", nil, importColumns{"y": 30, "width": 16, "height": 8, "rotation": 0}},
		{"y scale", "dot.p", []string{"- Y Scale -\nactive: false", "- Y Scale -" + scaled}, importColumns{"width": 16, "height": 30}},
		{"aligned", "dot.p", []string{rotation, "- Rotation -" + scaled, "aligned: false", "aligned: true"}, importColumns{"rotation": 120}},
		{"wind is a velocity", "dot.p", []string{"- Wind -\nactive: false", "- Wind -" + scaled}, importColumns{"x": 15}},
		{"life offset", "dot.p", []string{"- Life Offset -\nactive: false", "- Life Offset -" + scaled}, importColumns{"y": 31.8, "age": 0.53}},
		{"oldest layout", "dot.p", []string{
			"independent: false\n", "", "independent: false\n", "", "X Scale", "Scale", "- Y Scale -\nactive: false\n", "",
			"premultipliedAlpha: false\nspriteMode: single\n- Image Paths -", "- Image Path -",
		}, importColumns{"y": 30, "height": 8}},
		{"animated frames keep the first one's scale", "dot.p", []string{"single", "animated", "dot.png", "dot.png\nwide.png\ndot.png"}, importColumns{"width": 40}},

		{"pixi points along its motion", "dot.json", nil, importColumns{"y": 30, "width": 16, "height": 8, "rotation": -270}},
		{"noRotation keeps the direction", "dot.json", []string{single, single + `,{"type": "noRotation", "config": {"rotation": 10}}`}, importColumns{"y": 30, "rotation": -10}},
		{"acceleration steers", "dot.json", []string{steady, `{"type": "moveAcceleration", "config": {"minStart": 60, "maxStart": 60, "accel": {"x": 120, "y": 0}, "rotate": true}}`},
			importColumns{"x": 15, "y": 30, "rotation": 45}},
		{"a speed of 0 is for good", "dot.json", []string{steady, `{"type": "moveSpeed", "config": {"speed": {"list": [{"time": 0, "value": 0}, {"time": 1, "value": 99}]}}}`}, importColumns{"y": 0}},
		{"spin", "dot.json", []string{single, single + `,{"type": "rotation", "config": {"minSpeed": 10, "maxSpeed": 10, "accel": 8}}`}, importColumns{"x": 0, "rotation": -276}},
		{"animation", "dot.json", []string{single, `{"type": "animatedSingle", "config": {"anim": {"framerate": 10, "loop": true, "textures": [{"texture": "dot.png", "count": 2}, "wide.png"]}}}`}, importColumns{"width": 40}},
		{"flat form", "flat.json", nil, importColumns{"x": 30, "y": 0, "width": 80, "r": 0.5, "b": 0.5}},
		{"path", "flat.json", []string{"sin(x / 30 * PI) * 10", "pow(-2, 3) + max(1, x, 2) / 2**2 - abs(-1)"}, importColumns{"y": 1.5}},
		{"ease", "flat.json", []string{`"frequency"`, `"ease": [{"s": 0, "cp": 0, "e": 1}], "frequency"`}, importColumns{"r": 0.75, "b": 0.25}},

		{"godot drops the root's position", "dot.tscn", nil, importColumns{"x": 0, "y": 30, "width": 16, "height": 8}},
		{"godot 4 gravity", "dot.tscn", []string{"gravity = Vector2(0, 0)\n", ""}, importColumns{"y": 30 - 980.0*29*30/2/3600}},
		{"godot 3 gravity", "dot.tscn", append([]string{"gravity = Vector2(0, 0)\n", ""}, godot3...), importColumns{"y": 30 - 98.0*29*30/2/3600}},
		{"angle", "dot.tscn", []string{node, node + "angle_min = 10.0\nangular_velocity_min = 60.0\n"}, importColumns{"rotation": 39}},
		{"align y", "dot.tscn", []string{node, node + "particle_flag_align_y = true\n", "Vector2(0, -1)", "Vector2(1, 0)"}, importColumns{"rotation": 90}},
		{"curve", "dot.tscn", []string{node, node + "split_scale = true\nscale_curve_y = SubResource(\"grow\")\n"}, importColumns{"width": 16, "height": 8 * 29.0 / 60}},
		{"global coordinates leave the sprite alone", "dot.tscn", []string{node, node + "position = Vector2(5, 7)\nrotation = 1.5707964\nscale = Vector2(2, 2)\n"},
			importColumns{"x": 65, "y": -7, "width": 16, "rotation": 0}},
		{"godot 3 is local", "dot.tscn", append([]string{"position = Vector2(500, 300)", "rotation = 1.5707964\nscale = Vector2(2, 2)"}, godot3...),
			importColumns{"x": 60, "y": 0, "width": 32, "rotation": -90}},
		{"only modulate is inherited", "dot.tscn", []string{"position =", "modulate = Color(1, 1, 1, 0.5)\nself_modulate = Color(0, 0, 0, 0)\nposition ="}, importColumns{"r": 1, "a": 0.25}},
		{"sheet cell", "dot.tscn", []string{"blend_mode = 0", "particles_animation = true\nparticles_anim_h_frames = 4"}, importColumns{"width": 4, "height": 8}},
		{"preprocess", "dot.tscn", []string{node, node + "preprocess = 0.19\n"}, importColumns{"y": 42}},
		{"a material falls at 98 in 30 steps a second", "gpu.tscn", nil, importColumns{"x": 10, "y": -20 - 98.0*15*16/2/900, "width": 8}},
	} {
		t.Run(c.name, func(t *testing.T) {
			importFolder(t, "wide.png", clitest.PNGText(t, importPicture(20, 4, color.White)))
			importOldest(t, importFile(t, c.file, c.changes...), "--at", "0.5").expect(t, c.want)
		})
	}
}

func TestImportBlendsAsEachRuntime(t *testing.T) {
	// The texture is white at half opacity, the particle red at half opacity, and the background a quarter grey.
	normal, additive := [3]int{112, 48, 48}, [3]int{128, 64, 64}
	factors := func(source, target string) []string {
		return []string{"<integer>1<", "<integer>" + source + "<", "<integer>771<", "<integer>" + target + "<"}
	}
	for _, c := range []struct {
		file    string
		changes []string
		want    [3]int
	}{
		{"dot.plist", nil, normal},
		{"dot.plist", factors("770", "1"), [3]int{96, 64, 64}},   // the texture's alpha counts twice
		{"dot.plist", factors("1", "1"), [3]int{192, 64, 64}},    // the particle's alpha does not count
		{"dot.plist", factors("770", "772"), [3]int{96, 64, 64}}, // the screen is opaque
		{"dot.plist", factors("775", "771"), [3]int{144, 48, 48}},
		{"dot.p", nil, normal},
		{"dot.p", []string{"additive: false", "additive: true"}, additive},
		{"dot.p", []string{"Alpha: false", "Alpha: true"}, [3]int{176, 48, 48}}, // the stored white is taken as premultiplied
		{"dot.json", []string{"normal", "ADD"}, additive},
		{"dot.json", []string{"normal", "multiply"}, [3]int{64, 48, 48}},
		{"dot.json", []string{"normal", "screen"}, [3]int{112, 64, 64}},
		{"dot.tscn", nil, normal},
		{"dot.tscn", []string{"blend_mode = 0", "blend_mode = 1"}, additive},
		{"dot.tscn", []string{"blend_mode = 0", "blend_mode = 2"}, [3]int{0, 64, 64}},
		{"dot.tscn", []string{"blend_mode = 0", "blend_mode = 3"}, [3]int{64, 0, 0}},
	} {
		clitest.InFolder(t, "dot.png", clitest.PNGText(t, importPicture(8, 8, color.NRGBA{255, 255, 255, 128})))
		if got := importPixel(t, importFile(t, c.file, c.changes...), "0.1", 0, 3); !importNear(got, c.want) {
			t.Errorf("%s with %q: %v, want %v", c.file, c.changes, got, c.want)
		}
	}
}

func TestImportDrawOrderAndFrames(t *testing.T) {
	sheet := importPicture(8, 4, color.White)
	draw.Draw(sheet, image.Rect(4, 0, 8, 4), image.Black, image.Point{}, draw.Src)
	clitest.InFolder(t, "dot.png", clitest.PNGText(t, sheet))
	for at, want := range map[string][3]int{"0.2": {160, 32, 32}, "0.7": {32, 32, 32}} {
		importFile(t, "dot.tscn", "blend_mode = 0", "particles_animation = true\nparticles_anim_h_frames = 2", "initial_velocity_min = 60.0", "anim_speed_min = 1.0")
		if got := importPixel(t, "dot.tscn", at, 0, 0); !importNear(got, want) {
			t.Errorf("the frame at %s s is %v, want %v", at, got, want)
		}
	}
	order := func(effect, at string) (ids string) {
		for _, row := range clitest.Dump(t, effect, "--at", at) {
			ids += fmt.Sprint(row.Value["id"])
		}
		return ids
	}
	for _, c := range []struct {
		file, at, want string
		changes        []string
	}{
		{"dot.json", "0.5", "01", nil},
		{"dot.json", "0.5", "10", []string{`"frequency"`, `"addAtBack": true, "frequency"`}},
		{"dot.pex", "1.05", "4123", nil}, // the last takes a dead one's slot
		{"dot.tscn", "1.1", "312", []string{"amount = 1", "amount = 3"}},
		{"dot.tscn", "1.1", "123", []string{"amount = 1", "amount = 3\ndraw_order = 1"}},
		{"dot.p", "1.3", "5234", []string{"lowMin: 400.0\nlowMax: 400.0", "lowMin: 4000.0\nlowMax: 4000.0"}},
	} {
		if got := order(importFile(t, c.file, c.changes...), c.at); got != c.want {
			t.Errorf("%s with %q is drawn in the order %s, want %s", c.file, c.changes, got, c.want)
		}
	}
}

func TestImportLibGDXEdgesSetTheDirection(t *testing.T) {
	importFolder(t)
	importFile(t, "dot.p", "shape: point", "shape: ellipse\nedges: true\nside: top", "highMin: 20.0\nhighMax: 20.0", "highMin: 40.0\nhighMax: 40.0")
	for _, row := range clitest.Dump(t, "dot.p", "--at", "0.2", "--seeds", "1..20") {
		if x, y := row.Value["x"], row.Value["y"]; y > 0 || math.Abs(math.Hypot(x, y)-32) > 0.01 {
			t.Errorf("a particle is at %g, %g; want 32 from the origin, and below it", x, y)
		}
	}
}

func TestImportGodotScenes(t *testing.T) {
	importFolder(t, "level.tscn", `[gd_scene format=3]
[ext_resource type="PackedScene" path="res://dot.tscn" id="1"]
[ext_resource type="PackedScene" path="res://gone.tscn" id="2"]
[node name="Level" type="Node2D"]
[node name="A" parent="." instance=ExtResource("1")]
z_index = 1
position = Vector2(10, 0)
[node name="B" parent="." instance=ExtResource("1")]
[node name="Dots" parent="B" index="0"]
color = Color(0, 1, 0, 1)
[node name="Gone" parent="." instance=ExtResource("2")]
[node name="Hidden" type="CPUParticles2D" parent="."]
visible = false
`, "self.tscn", "[gd_scene format=3]\n[ext_resource path=\"res://self.tscn\" id=\"1\"]\n[node name=\"A\" instance=ExtResource(\"1\")]")
	importFile(t, "dot.tscn")
	rows := clitest.Dump(t, "level.tscn", "--at", "0.5")
	if len(rows) != 2 || rows[0].Emitter != "Dots-2" || rows[1].Emitter != "Dots" {
		t.Fatalf("the particles are %v", rows)
	}
	importColumns(rows[0].Value).expect(t, importColumns{"x": 500, "g": 1})
	importColumns(rows[1].Value).expect(t, importColumns{"x": 10, "g": 0})
	clitest.Refuse(t, "res://gone.tscn", "render", "level.tscn", "--strict")
	clitest.Refuse(t, "Hidden: not reproduced", "render", "level.tscn", "--strict")
	clitest.Refuse(t, "instances itself", "render", "self.tscn")

	importFile(t, "gpu.tscn", "format=4", "format=2", "amount = 1\n", "amount = 4\nexplosiveness = 1.0\n", "emission_shape = 4", "initial_velocity = 50.0\ntrail_divisor = 2")
	if rows := clitest.Dump(t, "gpu.tscn", "--at", "0.3", "--solo", "Shell"); rows[0].Value["y"] != rows[1].Value["y"] || rows[1].Value["y"] == rows[2].Value["y"] {
		t.Errorf("a trail_divisor of 2 does not pair these: %v", rows)
	}

	stars := clitest.Dump(t, importFile(t, "gpu.tscn"), "--at", "1")
	if len(stars) != 3 || stars[0].Emitter != "Stars" {
		t.Fatalf("after the shell's end the particles are %v", stars)
	}
	importColumns(stars[2].Value).expect(t, importColumns{"x": 10, "y": -20 - 98.0*15*16/2/900})
}

func TestImportIsSmoothBetweenSteps(t *testing.T) {
	importFolder(t)
	importFile(t, "dot.json")
	importOldest(t, "dot.json", "--at", "0.51").expect(t, importColumns{"y": 30.6})
	alone, among := clitest.Succeed(t, "dump", "dot.json", "--at", "0.7"), clitest.Succeed(t, "dump", "dot.json", "--at", "0.01,0.333,0.7")
	if _, rows, _ := strings.Cut(alone, "\n"); !strings.HasSuffix(among, rows) {
		t.Errorf("earlier times changed the state:\n%s\n%s", alone, among)
	}
}

func TestImportWorksWithEverything(t *testing.T) {
	for _, name := range importDots {
		importFolder(t, "both.yaml", "include: [{effect: "+name+", position: [100, 0], at: 0.5}]\npost: {bloom: {strength: 1}}")
		alone := importOldest(t, importFile(t, name), "--at", "0.5")
		importOldest(t, "both.yaml", "--at", "1").expect(t, importColumns{"x": 100, "y": alone["y"]})
		if blue := importOldest(t, name, "--at", "0.5", "--recolor", "blue"); blue["b"] <= blue["r"] {
			t.Errorf("%s is not recoloured: %v", name, blue)
		}
		ends := clitest.Dump(t, name, "--loop", "--duration", "0.75", "--at", "0,0.75")
		for i, row := range ends[:len(ends)/2] {
			importColumns(ends[len(ends)/2+i].Value).expect(t, importColumns{"t": 0.75, "y": row.Value["y"]})
		}
		clitest.Succeed(t, "sheet", "both.yaml", "--size", "16", "--frames", "4", "--strict", "-o", "out/sheet.png")
		clitest.Succeed(t, "diff", name, name, "--size", "16", "--report", "none")
		if got := clitest.Run(t, "diff", name, "both.yaml", "--size", "16", "--report", "none"); got.Code != 1 {
			t.Errorf("diff of %s and a moved copy: %+v", name, got)
		}
	}
}
