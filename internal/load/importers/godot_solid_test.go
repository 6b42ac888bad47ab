package importers_test

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// A godotSolid is a scene with one GPU particle, which by default is an unshaded white quad of 20 that stands still.
type godotSolid struct{ look, class, mesh, motion, node string }

func (s godotSolid) write(t *testing.T, files ...string) string {
	t.Helper()
	if s.class == "" {
		s.class, s.mesh = "QuadMesh", "size = Vector2(20, 20)\n"+s.mesh
	}
	clitest.InFolder(t, append(files, "a.tscn", `[gd_scene format=3]
[ext_resource type="Texture2D" path="res://t.png" id="t"]
[ext_resource type="ArrayMesh" path="res://m.obj" id="obj"]
[sub_resource type="Curve" id="one"]
_data = [Vector2(0, 1), 0.0, 0.0, 0, 0]
[sub_resource type="CurveXYZTexture" id="y"]
curve_y = SubResource("one")
[sub_resource type="StandardMaterial3D" id="look"]
shading_mode = 0
`+s.look+`
[sub_resource type="`+s.class+`" id="mesh"]
`+s.mesh+`
[sub_resource type="ParticleProcessMaterial" id="still"]
gravity = Vector3(0, 0, 0)
[sub_resource type="ParticleProcessMaterial" id="motion"]
gravity = Vector3(0, 0, 0)
spread = 0.0
`+s.motion+`
[node name="P" type="GPUParticles3D"]
amount = 1
fixed_fps = 60
material_override = SubResource("look")
process_material = SubResource("motion")
draw_pass_1 = SubResource("mesh")
`+s.node+"\n")...)
	return "a.tscn"
}

// godotPicture draws a.tscn at 0.5 s, at one pixel a unit round the middle of 128.
func godotPicture(t *testing.T, flags ...string) *image.NRGBA {
	t.Helper()
	clitest.Succeed(t, append(strings.Fields("render a.tscn --set camera.view=[128,128] --size 128 --duration 1 --at 0.5 --allow blank -o a.png"), flags...)...)
	return clitest.ReadPNG(t, "a.png")
}

// godotCover returns the area that a picture covers, and its middle, with y up.
func godotCover(picture *image.NRGBA) (cover [3]float64) {
	for i := range 128 * 128 {
		alpha := float64(picture.Pix[4*i+3]) / 255
		cover = [3]float64{cover[0] + alpha, cover[1] + alpha*(float64(i%128)-63.5), cover[2] + alpha*(63.5-float64(i/128))}
	}
	return [3]float64{cover[0], cover[1] / cover[0], cover[2] / cover[0]}
}

func godotExpectCover(t *testing.T, picture *image.NRGBA, want [3]float64) {
	t.Helper()
	if got := godotCover(picture); !(math.Abs(got[0]/want[0]-1) < 0.03 && math.Hypot(got[1]-want[1], got[2]-want[2]) < 0.4) {
		t.Errorf("the area and the middle are %.1f, want %.1f", got, want)
	}
}

func TestGodotMovesInThreeDimensions(t *testing.T) {
	const floor = "[node name=\"Floor\" type=\"GPUParticlesCollisionBox3D\" parent=\".\"]\nsize = Vector3(2, 2, 2)\nposition = Vector3(2.015, 0, 0)"
	for name, c := range map[string]struct {
		godotSolid
		want importColumns // at 0.5 s
	}{
		"gravity": {godotSolid{motion: "gravity = Vector3(0, 0, -12)"}, importColumns{"z": -12.0 * 30 * 31 / 2 / 3600}},
		"a turned node": {godotSolid{motion: "initial_velocity_min = 4.0", node: "transform = Transform3D(0, 0, 2, 0, 2, 0, -2, 0, 0, 9, 9, 9)"},
			importColumns{"x": 0, "z": -4, "width": 20}},
		"local coordinates": {godotSolid{node: "local_coords = true\nscale = Vector3(2, 3, 1)"}, importColumns{"width": 40, "height": 60}},
		"an orbit": {godotSolid{motion: "emission_shape_offset = Vector3(3, 0, 0)\norbit_velocity_min = 0.5\norbit_velocity_curve = SubResource(\"y\")"},
			importColumns{"x": 0, "z": -3}},
		"an attractor": {godotSolid{node: "[node name=\"A\" type=\"GPUParticlesAttractorBox3D\" parent=\".\"]\nsize = Vector3(9, 9, 9)\nstrength = 12.0\nattenuation = 0.0\ndirectionality = 1.0"},
			importColumns{"z": -12.0 * 30 * 31 / 2 / 3600}},
		// It is in the box after 17 steps, is put back at its face, and returns at half the speed for 13.
		"a rebound": {godotSolid{motion: "initial_velocity_min = 3.6\ncollision_mode = 1\ncollision_bounce = 0.5", node: floor}, importColumns{"x": 1.005 - 1.8*13/60}},
	} {
		t.Run(name, func(t *testing.T) { importOldest(t, c.write(t), "--at", "0.5", "--strict").expect(t, c.want) })
	}
}

func TestGodotTurbulenceSteers(t *testing.T) {
	const swirl = "turbulence_enabled = true\nturbulence_influence_min = 1.0\nturbulence_noise_speed_random = 0.0\nturbulence_noise_scale = 10.0\n"
	importOldest(t, godotSolid{motion: swirl}.write(t), "--at", "0.5").expect(t, importColumns{"x": 0, "y": 0, "z": 0})
	// In a field that is the same everywhere, a particle keeps its speed and goes the field's way.
	sum := 0.0
	for _, row := range clitest.Dump(t, godotSolid{motion: swirl + "initial_velocity_min = 2.0"}.write(t), "--at", "0.5", "--seeds", "1..40", "--strict") {
		sum += row.Value["x"]
		if way := math.Hypot(math.Hypot(row.Value["x"], row.Value["y"]), row.Value["z"]); math.Abs(way-1) > 1e-3 {
			t.Errorf("it has gone %g, want 1", way)
		}
	}
	if math.Abs(sum/40) > 0.3 {
		t.Errorf("over the seeds it still goes its own way, by %g", sum/40)
	}
}

func TestGodotMeshesAndBillboards(t *testing.T) {
	const yaw, falling = "camera.yaw=60", "direction = Vector3(0, -1, 0)\ninitial_velocity_min = 20.0\n"
	for name, c := range map[string]struct {
		godotSolid
		set  string
		want [3]float64
	}{
		"a quad":               {godotSolid{}, yaw, [3]float64{200}},
		"a billboard":          {godotSolid{look: "billboard_mode = 1", motion: "scale_min = 2.0"}, yaw, [3]float64{400}},
		"that keeps its scale": {godotSolid{look: "billboard_mode = 1\nbillboard_keep_scale = true", motion: "scale_min = 2.0"}, yaw, [3]float64{1600}},
		"upright":              {godotSolid{look: "billboard_mode = 2"}, "camera.pitch=60", [3]float64{200}},
		"turned clockwise":     {godotSolid{look: "billboard_mode = 3", mesh: "center_offset = Vector3(0, 30, 0)", motion: "angle_min = 90.0"}, yaw, [3]float64{400, 30, 0}},
		"along its motion":     {godotSolid{mesh: "center_offset = Vector3(0, 30, 0)", motion: falling, node: "transform_align = 3"}, yaw, [3]float64{400, 0, -40}},
		"a plane":              {godotSolid{class: "PlaneMesh", mesh: "size = Vector2(40, 20)"}, "camera.pitch=30", [3]float64{400}},
		"a box on its side": {godotSolid{class: "BoxMesh", mesh: "size = Vector3(10, 40, 30)", motion: "initial_velocity_min = 2.0\nparticle_flag_align_y = true"},
			"camera.pitch=90", [3]float64{1200, 1, 0}},
		"a sphere, one side": {godotSolid{class: "SphereMesh", mesh: "radius = 20.0\nheight = 20.0", look: "transparency = 1\nalbedo_color = Color(1, 1, 1, 0.5)"},
			yaw, [3]float64{100 * math.Pi}},
		"a torus":                     {godotSolid{class: "TorusMesh", mesh: "inner_radius = 20.0\nouter_radius = 60.0"}, "camera.pitch=90", [3]float64{3200 * math.Pi}},
		"an OBJ file, off its centre": {godotSolid{node: `draw_pass_1 = ExtResource("obj")`, look: "billboard_mode = 1"}, yaw, [3]float64{800, 30, 10}},
	} {
		t.Run(name, func(t *testing.T) {
			c.write(t, "m.obj", "mtllib gone.mtl\nv 10 0 0\nv 50 0 0\nv 50 20 0\nv 10 20 0\nf 1 2 3 4\n")
			godotExpectCover(t, godotPicture(t, "--strict", "--set", c.set), c.want)
		})
	}
	clitest.Refuse(t, "camera.pitch", "render", godotSolid{class: "PlaneMesh"}.write(t), "--size", "16")
}

func TestGodotMaterialsInBothRenderers(t *testing.T) {
	const lit, half = "shading_mode = 1\n", "transparency = 1\nalbedo_color = Color(1, 1, 1, 0.5)"
	for name, c := range map[string]struct {
		godotSolid
		srgb, linear [3]int // on black
	}{
		"blended":        {godotSolid{look: half}, [3]int{128, 128, 128}, [3]int{188, 188, 188}},
		"opaque":         {godotSolid{look: "albedo_color = Color(1, 0.5, 0, 0.1)", motion: "color = Color(0, 0, 1, 1)"}, [3]int{255, 128, 0}, [3]int{255, 128, 0}},
		"vertex colour":  {godotSolid{look: "vertex_color_use_as_albedo = true", motion: "color = Color(0.5, 0, 1, 1)"}, [3]int{128, 0, 255}, [3]int{128, 0, 255}},
		"metal":          {godotSolid{look: lit + "metallic = 0.5"}, [3]int{188, 188, 188}, [3]int{188, 188, 188}},
		"emission":       {godotSolid{look: lit + "albedo_texture = ExtResource(\"t\")\nemission_enabled = true\nemission = Color(0, 0.25, 0, 1)\nemission_energy_multiplier = 2.0"}, [3]int{255, 128, 0}, [3]int{255, 90, 0}},
		"too bright":     {godotSolid{look: "transparency = 1\nalbedo_color = Color(2, 0, 0, 0.1)"}, [3]int{26, 0, 0}, [3]int{187, 0, 0}},
		"cut, and solid": {godotSolid{look: "transparency = 2\nalbedo_texture = ExtResource(\"t\")"}, [3]int{255, 0, 0}, [3]int{255, 0, 0}},
	} {
		c.write(t, "t.png", clitest.PNGText(t, importPicture(4, 4, color.NRGBA{255, 0, 0, 160})))
		linear, srgb := godotPicture(t, "--background", "black", "--strict").NRGBAAt(64, 64), godotPicture(t, "--background", "black", "--set", "blend_space=srgb").NRGBAAt(64, 64)
		if !importNear(linear, c.linear) || !importNear(srgb, c.srgb) {
			t.Errorf("%s: %v and %v, want %v and %v", name, linear, srgb, c.linear, c.srgb)
		}
	}
	godotSolid{look: half}.write(t, "project.godot", "[rendering]\nrenderer/rendering_method=\"gl_compatibility\"\n")
	if got := godotPicture(t, "--background", "black").NRGBAAt(64, 64); !importNear(got, [3]int{128, 128, 128}) {
		t.Errorf("a Compatibility project gives %v", got)
	}
	clitest.InFolder(t, "project.godot", "[rendering]\nviewport/hdr_2d=true\n", "a.tscn", godotSprite(`[sub_resource type="CanvasTexture" id="t"]`, "modulate = Color(1, 1, 1, 0.5)"))
	if got := godotPicture(t, "--background", "black").NRGBAAt(64, 64); !importNear(got, [3]int{188, 188, 188}) {
		t.Errorf("hdr_2d gives %v", got)
	}
}

// The last of 6 joints is floor(5·18/6) = 15 steps late. At 2 a step, the trail then reaches from 60 back to 30.
func TestGodotTrails(t *testing.T) {
	const look, trail, up = "use_particle_trails = true", "trail_enabled = true\n", "direction = Vector3(0, 1, 0)\ninitial_velocity_min = 120.0"
	for name, c := range map[string]struct {
		godotSolid
		set  string
		want [3]float64
	}{
		"flat":                  {godotSolid{look, "RibbonTrailMesh", "size = 10.0\nshape = 0", up, trail}, "camera.yaw=60", [3]float64{150, 0, 45}},
		"crossed":               {godotSolid{look, "RibbonTrailMesh", "size = 10.0", up, trail}, "camera.yaw=90", [3]float64{300, 0, 45}},
		"a tube":                {godotSolid{look, "TubeTrailMesh", "radius = 5.0", up, trail}, "camera.yaw=45", [3]float64{300, 0, 45}},
		"aligned":               {godotSolid{look, "TubeTrailMesh", "radius = 5.0", "initial_velocity_min = 120.0\nparticle_flag_align_y = true", trail}, "camera.yaw=0", [3]float64{300, 45, 0}},
		"its tail still waits":  {godotSolid{look, "TubeTrailMesh", "radius = 5.0", up, trail + "trail_lifetime = 2.0"}, "camera.yaw=0", [3]float64{600, 0, 30}},
		"rigid without its key": {godotSolid{"", "RibbonTrailMesh", "size = 10.0\nshape = 0\nsection_length = 4.0", "", trail}, "camera.yaw=0", [3]float64{200}},
	} {
		t.Run(name, func(t *testing.T) {
			c.write(t)
			godotExpectCover(t, godotPicture(t, "--strict", "--set", c.set), c.want)
		})
	}
	// In 2D there are 9 joints, so the last is 16 steps late. The texture's top is at the head.
	texture := importPicture(10, 8, godotBlue)
	copy(texture.Pix, importPicture(10, 4, godotRed).Pix)
	flat := clitest.ReadFile(t, godotSolid{motion: up + "\nparticle_flag_disable_z = true", node: trail + `texture = ExtResource("t")`}.write(t, "t.png", clitest.PNGText(t, texture)))
	clitest.WriteFile(t, "a.tscn", strings.Replace(flat, "GPUParticles3D", "GPUParticles2D", 1))
	picture := godotPicture(t)
	godotExpectCover(t, picture, [3]float64{320, 0, -44})
	if head, tail := picture.NRGBAAt(64, 64+56), picture.NRGBAAt(64, 64+32); head != godotRed || tail != godotBlue {
		t.Errorf("its head is %v and its tail %v", head, tail)
	}
	// Its left is on the left, whichever way it goes.
	draw.Draw(texture, image.Rect(0, 0, 5, 8), image.White, image.Point{}, draw.Src)
	clitest.WriteFile(t, "t.png", clitest.PNGText(t, texture))
	for direction, y := range map[string]int{"1": 64 + 56, "-1": 64 - 56} {
		clitest.WriteFile(t, "a.tscn", strings.NewReplacer("GPUParticles3D", "GPUParticles2D", "Vector3(0, 1, 0)", "Vector3(0, "+direction+", 0)").Replace(flat))
		if left := godotPicture(t).NRGBAAt(61, y); left.G != 255 {
			t.Errorf("going %s, its left is %v", direction, left)
		}
	}
}

func TestGodotSubEmittersAtCollisions(t *testing.T) {
	scene := godotSolid{motion: "initial_velocity_min = 6.0\ncollision_mode = 2\nsub_emitter_mode = 3\nsub_emitter_amount_at_collision = 5", node: `sub_emitter = NodePath("Chips")
[node name="Ball" type="GPUParticlesCollisionSphere3D" parent="."]
position = Vector3(2, 0, 0)
[node name="Chips" type="GPUParticles3D" parent="."]
amount = 3
position = Vector3(0, 50, 0)
process_material = SubResource("still")
draw_pass_1 = SubResource("mesh")`}
	rows := clitest.Dump(t, scene.write(t), "--at", "0.5", "--strict")
	if len(rows) != 3 {
		t.Fatalf("the particles are %v, want as many chips as there are slots", rows)
	}
	importColumns(rows[2].Value).expect(t, importColumns{"x": 1.1, "y": 0})
}

func TestGodotArrayMeshes(t *testing.T) {
	// Both are the clockwise triangle (0, 0), (0, 40), (40, 0): as floats, and as fractions of its box in 16 bits.
	for name, surface := range map[string]string{
		"plain":      `"format": 1, "vertex_data": PackedByteArray(0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,32,66, 0,0,0,0, 0,0,32,66, 0,0,0,0, 0,0,0,0)`,
		"compressed": `"format": 34896609281, "aabb": AABB(0, 0, 0, 40, 40, 0), "vertex_data": PackedByteArray(0,0,0,0,0,0,0,0, 0,0,255,255,0,0,0,0, 255,255,0,0,0,0,0,0)`,
	} {
		t.Run(name, func(t *testing.T) {
			godotSolid{class: "ArrayMesh", mesh: `_surfaces = [{"vertex_count": 3, ` + surface + `}]`}.write(t)
			godotExpectCover(t, godotPicture(t, "--strict"), [3]float64{800, 40.0 / 3, 40.0 / 3})
		})
	}
	clitest.Refuse(t, "res://m.obj, which is missing", "dump", godotSolid{node: `draw_pass_1 = ExtResource("obj")`}.write(t), "--at", "0.1", "--strict")
}

func TestGodotIn3DWorksWithEverything(t *testing.T) {
	importFolder(t, "both.yaml", "include: [{effect: solid.tscn, scale: 2}]\ncamera: {fov: 40, orbit: 30}")
	importFile(t, "solid.tscn")
	for _, flags := range []string{"--loop --duration 0.5", "--recolor red", "--mirror x --rotate 30", "--pass color,normal,motion,emissive"} {
		clitest.Succeed(t, strings.Fields("sheet both.yaml --size 24 --frames 4 -o out/a.png "+flags)...)
	}
	ball := godotSolid{class: "SphereMesh", mesh: "radius = 20.0\nheight = 40.0", motion: "emission_shape_offset = Vector3(30, 0, 0)"}
	ball.write(t)
	godotExpectCover(t, godotPicture(t, "--mirror", "x"), [3]float64{400 * math.Pi, -30, 0})
}
