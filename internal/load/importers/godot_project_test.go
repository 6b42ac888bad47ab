package importers_test

import (
	"image"
	"image/color"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
	"github.com/fxbake/fxbake/presets"
)

var godotRed, godotBlue = color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}

// godotSprite is a scene of one still particle under a parent, 16 times as large as the resource "t".
func godotSprite(resources, parent string) string {
	return "[gd_scene format=3]\n" + resources + "\n[node name=\"Root\" type=\"Node2D\"]\n" + parent + `
[node name="P" type="CPUParticles2D" parent="."]
amount = 1
gravity = Vector2(0, 0)
scale_amount_min = 16.0
texture = ` + map[bool]string{true: "Ext", false: "Sub"}[strings.HasPrefix(resources, "[ext")] + "Resource(\"t\")\n"
}

const godotMoved = `[ext_resource type="Texture2D" uid="uid://red" path="res://old/red.png" id="t"]`

func godotProject(t *testing.T) {
	t.Helper()
	red, blue := clitest.PNGText(t, importPicture(2, 2, godotRed)), clitest.PNGText(t, importPicture(2, 2, godotBlue))
	const record = "[remap]\nuid=\"uid://red\"\npath=\"res://.godot/imported/new.png-0123456789abcdef0123456789abcdef.ctex\"\n"
	clitest.InFolder(t, "game/project.godot", "", "game/art/new.png", red, "game/art/new.png.import", record,
		"game/old/red.png", blue, "game/old/red.png.import", "[remap]\nuid=\"uid://blue\"\n",
		"game/a/.gdignore", "", "game/a/new.png", blue, "game/a/new.png.import", record, "outside.png", blue, "outside.png.import", record,
		"game/art/wrap.tres", "[gd_resource type=\"CanvasTexture\" format=3 uid=\"uid://wrap\"]\n"+godotMoved+"\n[resource]\ndiffuse_texture = ExtResource(\"t\")")
}

func TestGodotFindsFilesAsTheEditorDoes(t *testing.T) {
	godotProject(t)
	for name, resource := range map[string]string{
		"a uid before its path": godotMoved,
		"a uid alone":           `[ext_resource type="Texture2D" path="uid://red" id="t"]`,
		"a moved resource":      `[ext_resource type="Texture2D" uid="uid://wrap" path="res://gone.tres" id="t"]`,
		"an unknown uid":        `[ext_resource type="Texture2D" uid="uid://new" path="res://art/new.png" id="t"]`,
		"a compressed texture":  "[sub_resource type=\"CompressedTexture2D\" id=\"t\"]\nload_path = \"res://.godot/imported/new.png-0123456789abcdef0123456789abcdef.s3tc.ctex\"",
	} {
		clitest.WriteFile(t, "game/fx/a.tscn", godotSprite(resource, ""))
		if got := importPixel(t, "game/fx/a.tscn", "0.1", 0, 0); got != godotRed {
			t.Errorf("%s gives %v", name, got)
		}
		effect, err := presets.Load("game/fx/a.tscn", presets.Options{})
		if err != nil || !slices.Contains(effect.Files, "game/art/new.png.import") || slices.ContainsFunc(effect.Files, func(f string) bool { return !strings.HasPrefix(f, "game/") }) {
			t.Errorf("%s was resolved through %v (%v)", name, effect.Files, err)
		}
	}
	clitest.WriteFile(t, "game/a.tscn", godotSprite(`[ext_resource type="Texture2D" path="res://../outside.png" id="t"]`, ""))
	clitest.Refuse(t, "missing-texture", "dump", "game/a.tscn", "--at", "0.1", "--strict")
}

func TestGodotCommandsFollowAUID(t *testing.T) {
	godotProject(t)
	t.Chdir("game")
	clitest.WriteFile(t, "a.tscn", godotSprite(godotMoved, ""))
	clitest.WriteFile(t, "fxbake.yaml", "assets: [{effect: a.tscn, output: out/a.gif, size: 8, duration: 0.2}]")
	clitest.Succeed(t, "build")
	clitest.Succeed(t, "test", "a.tscn", "--size", "8", "--duration", "0.2", "--update")
	for _, command := range []string{"init -q", "add -A", "-c user.name=a -c user.email=a@example.com commit -qm first"} {
		if out, err := exec.Command("git", strings.Fields(command)...).CombinedOutput(); err != nil {
			t.Skipf("git: %v: %s", err, out)
		}
	}
	// Only the records change: the uid is now the blue picture's.
	if err := os.Rename("art/new.png.import", "old/red.png.import"); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{"build --check", "test a.tscn --size 8 --duration 0.2 --report none", "diff --git HEAD --size 8 --duration 0.2 --report none"} {
		if got := clitest.Run(t, strings.Fields(line)...); got.Code != 1 {
			t.Errorf("%s did not see the change: %+v", line, got)
		}
	}
	before := clitest.ReadFile(t, "out/a.gif")
	if clitest.Succeed(t, "build"); clitest.ReadFile(t, "out/a.gif") == before {
		t.Error("build took the picture to be up to date")
	}
}

func TestGodotNearestFilter(t *testing.T) {
	checks := importPicture(2, 2, godotRed)
	checks.SetNRGBA(1, 0, godotBlue)
	const nearestProject = "[rendering]\ntextures/canvas_textures/default_texture_filter=0\n"
	for _, c := range []struct {
		project, parent, format, record string
		sharp                           bool
	}{
		{format: "3"},
		{format: "3", project: nearestProject, sharp: true},
		{format: "3", parent: "texture_filter = 1", sharp: true},
		{format: "3", project: nearestProject, parent: "texture_filter = 2"},
		{format: "2", record: "[params]\nflags/filter=false\n", sharp: true},
	} {
		scene := godotSprite(`[ext_resource type="Texture2D" path="res://t.png" id="t"]`, c.parent)
		if c.format == "2" {
			scene = strings.NewReplacer("format=3", "format=2", "_min", "").Replace(scene)
		}
		clitest.InFolder(t, "project.godot", c.project, "t.png", clitest.PNGText(t, checks), "t.png.import", c.record, "a.tscn", scene)
		clitest.Succeed(t, "render", "a.tscn", "--at", "0.1", "--size", "45", "--strict", "-o", "a.png")
		if count := godotColors(clitest.ReadPNG(t, "a.png")); (count == 2) != c.sharp {
			t.Errorf("%+v gives %d colours", c, count)
		}
	}
}

func godotColors(picture *image.NRGBA) int {
	seen := map[[4]byte]bool{}
	for pixel := range slices.Chunk(picture.Pix, 4) {
		if pixel[3] > 0 {
			seen[[4]byte(pixel)] = true
		}
	}
	return len(seen)
}

func TestGodotWarnsOfWhatSurroundsParticles(t *testing.T) {
	const plain = "[sub_resource type=\"CanvasTexture\" id=\"t\"]\n[ext_resource type=\"Script\" path=\"res://free.gd\" id=\"s\"]"
	clitest.InFolder(t, "clipped.tscn", godotSprite(plain, "clip_children = 1"), "scripted.tscn", godotSprite(plain, `script = ExtResource("s")`),
		"dimmed.tscn", godotSprite(plain, `[node name="Night" type="CanvasModulate" parent="."]`), "long.tscn", godotSprite(plain, "")+"lifetime = 10.0")
	strict := []string{"--at", "0.1", "--strict"}
	clitest.Refuse(t, "clipping", append([]string{"dump", "clipped.tscn", "--allow", "script"}, strict...)...)
	clitest.Refuse(t, "CanvasModulate", append([]string{"dump", "dimmed.tscn"}, strict...)...)
	clitest.Refuse(t, "free.gd [script]", append([]string{"dump", "scripted.tscn"}, strict...)...)
	for _, allowed := range []string{"script", "unsupported"} {
		clitest.Succeed(t, append([]string{"dump", "scripted.tscn", "--allow", allowed}, strict...)...)
	}
	for flags, warns := range map[string]bool{"": true, "--duration 2": false, "--loop": false} {
		got := clitest.Run(t, strings.Fields("check long.tscn --size 16 "+flags)...)
		if said := got.Stdout + got.Stderr; strings.Contains(said, "only 2 s are drawn, but its particles live about 10 s") != warns {
			t.Errorf("check %s says: %s", flags, said)
		}
	}
}

func TestGodotGuessesAtShaders(t *testing.T) {
	clitest.InFolder(t, "noise.png", clitest.PNGText(t, importPicture(2, 2, color.Black)), "fire.png", clitest.PNGText(t, importPicture(2, 2, color.NRGBA{255, 255, 0, 255})),
		"fire.gdshader", "shader_type spatial;\nrender_mode unshaded, blend_add;\n", "a.tscn", `[gd_scene format=3]
[ext_resource type="Shader" path="res://fire.gdshader" id="code"]
[ext_resource type="Texture2D" path="res://noise.png" id="noise"]
[ext_resource type="Texture2D" path="res://fire.png" id="fire"]
[sub_resource type="ShaderMaterial" id="look"]
shader = ExtResource("code")
shader_parameter/noise_texture = ExtResource("noise")
shader_parameter/edge_color = Color(0, 0, 1, 1)
shader_parameter/flame = ExtResource("fire")
shader_parameter/main_color = Color(0, 0.5, 1, 1)
[sub_resource type="ShaderMaterial" id="motion"]
shader_parameter/gravity = 3.0
[sub_resource type="QuadMesh" id="quad"]
size = Vector2(20, 20)
[node name="P" type="GPUParticles3D"]
amount = 1
material_override = SubResource("look")
process_material = SubResource("motion")
draw_pass_1 = SubResource("quad")
`)
	if got := importPixel(t, "a.tscn\nblend_space: srgb", "0.5", 0, 0); !importNear(got, [3]int{64, 192, 64}) {
		t.Errorf("the guess is %v", got)
	}
	clitest.Refuse(t, "P: not reproduced: the shader res://fire.gdshader", "dump", "a.tscn", "--at", "0.1", "--strict")
}

func TestGodotFirstFrameIsEmptyUntilSkipped(t *testing.T) {
	clitest.InFolder(t, "a.tscn", godotSprite(`[sub_resource type="CanvasTexture" id="t"]`, "")+"one_shot = true")
	for start, empty := range map[string]bool{"": true, "--start auto": false} {
		got := clitest.Run(t, strings.Fields("sheet a.tscn --grid 4x1 --size 16 -o a.png "+start)...)
		if noted := strings.Contains(got.Stderr, "--start auto"); noted != empty || (clitest.ReadPNG(t, "a.png").NRGBAAt(8, 8).A == 0) != empty {
			t.Errorf("with %q: %+v", start, got)
		}
	}
}

func TestGodotSceneWithNoRoot(t *testing.T) {
	importFolder(t)
	importOldest(t, importFile(t, "dot.tscn", `[node name="Root"`, `[nod name="Root"`), "--at", "0.5").expect(t, importColumns{"y": 30})
}
