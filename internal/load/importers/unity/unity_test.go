package unity

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/fxbake/fxbake/internal/load/importers"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

const (
	header       = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
	mainPrefab   = "game/Assets/Effects/Main.prefab"
	materialGUID = "12345678901234567890123456789e12" // YAML would take these for numbers
	textureGUID  = "00000000000000000000000000000017"
	usesMaterial = "m_Materials: [{fileID: 2100000, guid: " + materialGUID + ", type: 2}]"
)

// document writes an object whose keys have semicolons between them.
func document(class, id int, kind, keys string) string {
	return fmt.Sprintf("--- !u!%d &%d\n%s:\n  %s\n", class, id, kind, strings.ReplaceAll(keys, "; ", "\n  "))
}

// object writes game object number n. Its ID is 10n+1, and its transform's the next.
func object(n int, name, place string) string {
	if !strings.Contains(place, "m_Father") {
		place += "; m_Father: {fileID: 0}"
	}
	return document(1, 10*n+1, "GameObject", "m_Name: "+name) +
		document(4, 10*n+2, "Transform", fmt.Sprintf("m_GameObject: {fileID: %d}; %s", 10*n+1, place))
}

// An effect is an object with a system, which bursts one particle unless it says otherwise.
type effect struct{ start, modules, renderer, place string }

func (e effect) text(n int) string {
	owner := fmt.Sprintf("m_GameObject: {fileID: %d}; ", 10*n+1)
	if !strings.Contains(e.modules, "EmissionModule") {
		e.modules += "; EmissionModule: {m_Bursts: [{countCurve: 1}]}"
	}
	if !strings.Contains(e.renderer, "m_Materials") {
		e.renderer += "; m_Materials: [{fileID: 10308, guid: " + builtinGUID + "}, {fileID: 10306, guid: " + builtinGUID + "}]"
	}
	return object(n, fmt.Sprint("Sparks", n), e.place) +
		document(198, 10*n+3, "ParticleSystem", owner+"InitialModule: {"+e.start+"}; "+e.modules) +
		document(199, 10*n+4, "ParticleSystemRenderer", owner+e.renderer)
}

func instance(id int, guid, keys string, overrides ...string) string {
	return document(1001, id, "PrefabInstance",
		"m_SourcePrefab: {fileID: 100100000, guid: "+guid+", type: 3}; m_Modification: {m_Modifications: ["+strings.Join(overrides, ", ")+"], "+keys+"}")
}

func override(target int, path, value string) string {
	return fmt.Sprintf("{target: {fileID: %d, guid: aa}, propertyPath: '%s', %s}", target, path, value)
}

type project fstest.MapFS

func newProject(prefab string) project { return project{mainPrefab: {Data: []byte(header + prefab)}} }

func (p project) with(name, guid, content string) project {
	p["game/Assets/"+name] = &fstest.MapFile{Data: []byte(content)}
	p["game/Assets/"+name+".meta"] = &fstest.MapFile{Data: []byte("fileFormatVersion: 2\nguid: " + guid + "\n")}
	return p
}

// withMaterial adds one, and a texture of half-opaque grey.
func (p project) withMaterial(shader, keywords, floats, colors string) project {
	var picture bytes.Buffer
	_ = png.Encode(&picture, artwork.ByShares(image.Pt(2, 2), func(_, _ float64) color { return color{0.6, 0.6, 0.6, 0.4} }).Image())
	texture := "{m_Texture: {fileID: 2800000, guid: " + textureGUID + "}}"
	return p.with("Art/Dot.png", textureGUID, picture.String()).with("Art/Fire.mat", materialGUID, header+document(21, 2100000, "Material", fmt.Sprintf(
		"m_Shader: %s; m_ShaderKeywords: %s; m_SavedProperties: {m_TexEnvs: [{_MainTex: %s}, {_BaseMap: %[3]s}], m_Floats: [%s], m_Colors: [%s]}",
		shader, keywords, texture, floats, colors)))
}

func builtin(id int) string { return fmt.Sprintf("{fileID: %d, guid: %s}", id, builtinGUID) }

func (p project) request() importers.Request {
	return importers.Request{Files: &input.Files{FS: fstest.MapFS(p)}, Path: mainPrefab, Data: p[mainPrefab].Data}
}

func (p project) load(t *testing.T) []*config {
	t.Helper()
	l := newLoader(p.request())
	configs, err := l.configs()
	if err == nil {
		err = l.dress(configs)
	}
	if err != nil {
		t.Fatal(err)
	}
	return configs
}

// run takes a prefab's last system through some steps.
func run(t *testing.T, prefab string, dt float64, steps int) (*family, *system) {
	t.Helper()
	configs := newProject(prefab).load(t)
	source, f := configs[len(configs)-1].source(), (*family)(nil)
	start := source.New
	source.New = func(r *stepped.Run) stepped.Simulation {
		f, _ = start(r).(*family)
		return f
	}
	if _, err := source.Start(particles.Playback{Seed: 1}); err != nil {
		t.Fatal(err)
	}
	for range steps {
		f.advance(dt)
	}
	return f, f.systems[len(f.systems)-1]
}

func TestVariantsAndNestedPrefabs(t *testing.T) {
	inner := effect{start: "startSpeed: {scalar: 1}", modules: "SubModule: {subEmitters: [{emitter: {fileID: 13}, type: 2}]}"}.text(0) +
		effect{place: "m_Father: {fileID: 2}; m_LocalPosition: {x: 1}"}.text(1) +
		effect{place: "m_Father: {fileID: 2}"}.text(2) + effect{place: "m_Father: {fileID: 22}"}.text(3)
	const placeholder = "--- !u!4 &77 stripped\nTransform:\n  m_CorrespondingSourceObject: {fileID: 12, guid: aa,\n    type: 3}\n  m_PrefabInstance: {fileID: 4096}\n"
	middle := object(0, "Holder", "m_LocalScale: {x: 2, y: 2, z: 2}") + placeholder + effect{place: "m_Father: {fileID: 77}; m_LocalPosition: {y: 1}"}.text(5) +
		instance(4096, "aa", "m_TransformParent: {fileID: 2}, m_RemovedGameObjects: [{fileID: 21, guid: aa}]",
			override(3, "InitialModule.startSpeed.scalar", "value: 2"), override(3, "lengthInSec", "value: 3"), override(999, "gone", "value: 1"))
	variant := instance(1<<20, "bb", "m_TransformParent: {fileID: 0}",
		override(4096^3, "InitialModule.startSpeed.scalar", "value: 7"), override(4096^1, "m_Name", "value: Renamed"),
		override(4096^3, "EmissionModule.m_Bursts.Array.data[1].time", "value: 0.5"), override(4096^3, "EmissionModule.m_Bursts.Array.size", "value: 2"),
		override(4096^4, "m_Materials.Array.data[0]", "value: , objectReference: {fileID: 2100000, guid: "+materialGUID+"}"))
	p := newProject(variant).with("Inner.prefab", "aa", header+inner).with("Deep/Middle.prefab", "bb", header+middle).withMaterial(builtin(200), "", "", "")
	var got []string
	for _, c := range p.load(t) {
		got = append(got, fmt.Sprint(c.name, c.whole.Origin, c.start.speed.high, c.cycle, len(c.emission.bursts), c.isChild, c.renderer.look.main.path))
	}
	want := []string{"Sparks5[2 2 0] 5 5 1 false", "Renamed[0 0 0] 7 3 2 falsegame/Assets/Art/Dot.png", "Sparks1[2 0 0] 5 5 1 true"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if !holdsParticles(importers.Request{Files: p.request().Files, Path: mainPrefab, Data: []byte(header + instance(5, "bb", ""))}) {
		t.Error("a search passes over a prefab whose particles are in a nested one")
	}
	if holdsParticles(importers.Request{Files: p.with("Crate.prefab", "cc", header+object(0, "Crate", "")).request().Files, Path: mainPrefab, Data: []byte(header + instance(5, "cc", ""))}) {
		t.Error("a search takes a prefab with no particles")
	}
}

func TestRefusals(t *testing.T) {
	raw := func(text string) project { return project{mainPrefab: {Data: []byte(text)}} }
	selfStarting := effect{modules: "SubModule: {subEmitterDeath: {fileID: 3}}"}
	bomb := newProject(instance(9, "a0", ""))
	for i := range 30 {
		next := fmt.Sprint("a", i+1)
		bomb.with(next+".prefab", fmt.Sprint("a", i), header+object(0, "Part", "")+instance(64<<(i%20), next, "")+instance(96<<(i%20), next, ""))
	}
	for want, p := range map[string]project{
		"binary Unity file":            raw("\x00\x00\x10\x00\x00\x00\x20\x00\x00\x00\x00\x11\x00\x00\x10\x00\x00\x00\x00\x002019.4.1f1\x00"),
		"VFX Graph asset":              newProject(document(2058629511, 1, "VisualEffectResource", "m_Name: Fire")),
		"plays a VFX Graph":            newProject(object(0, "Fire", "") + document(2083052967, 3, "VisualEffect", "m_GameObject: {fileID: 1}")),
		"has no Particle System":       newProject(object(0, "Crate", "")),
		"GUID aa, which no .meta file": newProject(instance(5, "aa", "")),
		"in a cycle":                   newProject(instance(5, "aa", "")).with("A.prefab", "aa", header+instance(6, "bb", "")).with("B.prefab", "bb", header+instance(7, "aa", "")),
		"Git LFS":                      newProject(instance(5, "aa", "")).with("A.prefab", "aa", "version https://git-lfs.github.com/spec/v1\noid sha256:"+strings.Repeat("1", 64)+"\nsize 5\n"),
		"its own ancestor":             newProject(effect{place: "m_Father: {fileID: 2}"}.text(0)),
		"sub-emitters form a cycle":    newProject(selfStarting.text(0)),
		":15:3: lengthInSec: \"1,5\"":  newProject(effect{modules: "lengthInSec: 1,5"}.text(0)),
		"the file is damaged":          newProject(effect{modules: "lengthInSec: {"}.text(0)),
		"merge conflict":               newProject(effect{}.text(0) + "<<<<<<< HEAD\n"),
		"past the limit of 500000":     bomb,
	} {
		if _, err := read(p.request()); err == nil || !strings.Contains(err.Error(), want) || !Format.Recognize(p[mainPrefab].Data) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// center draws a prefab's first particle over grey, and returns the red of its middle.
func center(t *testing.T, p project) (float64, *input.Files) {
	t.Helper()
	request := p.request()
	imported, err := read(request)
	if err != nil {
		t.Fatal(err)
	}
	backdrop := newProject(effect{start: "startSpeed: 0, startSize: 9, startColor: {maxColor: {r: 0.2}}", renderer: "m_ApplyActiveColorSpace: 1; m_Materials: [" + builtin(defaultSprite) + "]"}.text(0))
	behind := backdrop.request()
	behind.Linear = &imported.Linear
	grey, _ := read(behind)
	scene := &render.Scene{Layers: append(grey.Layers, imported.Layers...), LinearBlend: imported.Linear, Duration: particles.Second}
	scene.Camera.View = [2]float64{0.5, 0.5}
	renderer, err := render.NewRenderer(t.Context(), scene, render.Options{Width: 8, Height: 8})
	if err != nil {
		t.Fatal(err)
	}
	var red float64
	err = renderer.Render(t.Context(), []particles.Time{particles.Second / 2}, func(frame *render.Frame) error {
		red = float64(frame.Images[0].NRGBAAt(4, 4).R) / 255
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return red, request.Files
}

func TestShadersFollowTheirEquations(t *testing.T) {
	// The texture is 0.6 with alpha 0.4, the particle 0.5 with alpha 0.8, and the backdrop 0.2.
	const s, a, d = 0.6 * 0.5, 0.4 * 0.8, 0.2
	urp, tint := "{fileID: 4800000, guid: "+urpUnlit+"}", "{_Color: {r: 0.5}}, {_BaseColor: {r: 0.25}}, {_TintColor: {r: 0.75, a: 1}}, {_EmissionColor: {r: 0.5}}"
	for name, c := range map[string]struct {
		shader, keywords, floats string
		want                     float64
	}{
		"additive":      {builtin(200), "", "", d + 1.5*s*2*a},
		"alpha blended": {builtin(203), "_EMISSION", "", d + (1.5*s-d)*2*a},
		"soft additive": {builtin(202), "", "", s*a + d*(1-s*a)},
		"multiply":      {builtin(205), "", "", d * (1 + (s-1)*a)},
		"premultiply":   {builtin(207), "", "", s*0.8 + d*(1-a*0.8)},
		"mobile":        {builtin(10720), "", "", d + s*a},
		"fade":          {builtin(211), "", "{_SrcBlend: 5}, {_DstBlend: 10}", d + (0.5*s-d)*a},
		"subtractive":   {builtin(211), "", "{_SrcBlend: 5}, {_DstBlend: 1}, {_BlendOp: 2}", d - 0.5*s*a},
		"opaque":        {builtin(211), "", "", 0.5 * s},
		"cut out":       {builtin(211), "_ALPHATEST_ON", "{_Cutoff: 0.38}", d},
		"not cut out":   {builtin(211), "_ALPHATEST_ON", "{_Cutoff: 0.25}", 0.5 * s},
		"colour mode":   {builtin(211), "_COLORCOLOR_ON", "{_SrcBlend: 5}, {_DstBlend: 1}, {_ColorMode: 4}", d + s*a},
		"URP additive":  {urp, "", "{_SrcBlend: 5}, {_DstBlend: 1}", d + 0.25*s*a},
		"URP emission":  {urp, "_EMISSION", "{_SrcBlend: 5}, {_DstBlend: 1}", d + (0.25*s+0.5)*a},
	} {
		p := newProject(effect{start: "startSpeed: 0, startColor: {maxColor: {r: 0.5, a: 0.8}}", renderer: usesMaterial}.text(0))
		got, files := center(t, p.withMaterial(c.shader, c.keywords, c.floats, tint))
		tolerance := 0.01
		if name == "URP emission" { // one texture and one colour are exact only if either is white
			tolerance = 0.02
		}
		if check(t, name, []float64{got}, []float64{c.want}, tolerance); (len(files.Warnings) > 0) != (name == "colour mode") {
			t.Errorf("%s: %v", name, files.Warnings)
		}
	}
}

func TestProjects(t *testing.T) {
	plain := func() project {
		return newProject(effect{start: "startSpeed: 0", renderer: usesMaterial}.text(0)).withMaterial(builtin(10720), "", "", "")
	}
	want, files := center(t, plain())
	if used := "game/Assets/Art/Fire.mat"; !slices.Contains(files.Paths, used) || !slices.Contains(files.Paths, "game/Assets/Art/Dot.png") {
		t.Errorf("its files are %q", files.Paths)
	}

	windows := plain()
	for name, file := range windows {
		if !strings.HasSuffix(name, ".png") {
			file.Data = append([]byte("\ufeff"), bytes.ReplaceAll(file.Data, []byte("\n"), []byte("\r\n"))...)
		}
	}
	if got, files := center(t, windows); got != want || len(files.Warnings) > 0 {
		t.Errorf("with CRLF and a byte-order mark: %g, want %g; %v", got, want, files.Warnings)
	}

	linear := plain()
	linear["game/ProjectSettings/ProjectSettings.asset"] = &fstest.MapFile{Data: []byte(header + document(129, 1, "PlayerSettings", "m_ActiveColorSpace: 1"))}
	got, _ := center(t, linear)
	check(t, "in linear light", []float64{want, got}, []float64{0.2 + 0.6*0.4, 0.4373}, 0.01) // 0.0331 + 0.3185·0.4, encoded

	outside := plain()
	outside["elsewhere/Dot.png"], outside["elsewhere/Dot.png.meta"] = outside["game/Assets/Art/Dot.png"], outside["game/Assets/Art/Dot.png.meta"]
	delete(outside, "game/Assets/Art/Dot.png.meta")
	if _, files = center(t, outside); len(files.Warnings) != 1 || !strings.Contains(files.Warnings[0].Message, "no .meta file has the GUID "+textureGUID) {
		t.Errorf("with a .meta file only outside the project: %v", files.Warnings)
	}
}

type countingFS struct {
	fstest.MapFS
	metas int
}

func (c *countingFS) Open(name string) (fs.File, error) {
	if strings.HasSuffix(name, ".meta") {
		c.metas++
	}
	return c.MapFS.Open(name)
}

func TestAProjectIsIndexedOnce(t *testing.T) {
	p := newProject(effect{renderer: usesMaterial}.text(0)).withMaterial(builtin(200), "", "", "")
	for i := range 100 {
		p.with(fmt.Sprint(i, ".mat"), fmt.Sprint("b", i), "").with(fmt.Sprint(i, ".wav"), fmt.Sprint("c", i), "")
	}
	files, request := &countingFS{MapFS: fstest.MapFS(p)}, p.request()
	for round, most := range []int{110, 10, 110} {
		if round == 2 { // the material moves
			delete(p.with("Moved.mat", materialGUID, string(p["game/Assets/Art/Fire.mat"].Data)), "game/Assets/Art/Fire.mat.meta")
		}
		files.metas, request.Files = 0, &input.Files{FS: files}
		if _, err := read(request); err != nil || len(request.Files.Warnings) > 0 || files.metas > most {
			t.Errorf("round %d opened %d .meta files: %v, %v", round, files.metas, err, request.Files.Warnings)
		}
	}
}

func TestAnIndexNoticesANewFile(t *testing.T) {
	dir, p := t.TempDir(), newProject(effect{renderer: usesMaterial}.text(0))
	material := project{}.withMaterial(builtin(200), "", "", "")
	for round, added := range []project{p, material} {
		if err := os.CopyFS(dir, fstest.MapFS(added)); err != nil {
			t.Fatal(err)
		}
		request := p.request()
		request.Files.FS = os.DirFS(dir)
		if _, err := read(request); err != nil || len(request.Files.Warnings) != 1-round {
			t.Errorf("round %d: %v, %v", round, err, request.Files.Warnings)
		}
		if err := os.Chtimes(dir+"/game/Assets", time.Time{}, time.Unix(1, 0)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestWarnings(t *testing.T) {
	p := newProject(effect{modules: "LightsModule: {enabled: 1}; TriggerModule: {enabled: 0}; CollisionModule: {type: 1}", renderer: usesMaterial}.text(0)+
		document(114, 5, "MonoBehaviour", "m_GameObject: {fileID: 1}; text: [")+document(95, 6, "Animator", "m_GameObject: {fileID: 1}")).
		withMaterial("{fileID: 4800000, guid: dd}", "", "", "").with("Heat.shader", "dd", "_MainTex\n  Blend SrcAlpha One\n")
	request := p.request()
	imported, err := read(request)
	if err != nil || imported.Layers[0].Materials[0].Equation.Dst != render.FactorOne {
		t.Fatalf("the shader's blend is not followed (%v)", err)
	}
	want := []string{"Heat.shader, the shader of Fire.mat", "collision with the scene", "Animator", "Lights module", "script"}
	for i, w := range request.Files.Warnings {
		if len(request.Files.Warnings) != len(want) || !strings.Contains(w.Message, want[i]) {
			t.Fatalf("got %q, want %q", request.Files.Warnings, want)
		}
	}
}

func TestWhatWouldBeBlankIsShown(t *testing.T) {
	request := newProject(effect{modules: "EmissionModule: {rateOverDistance: 5}", renderer: "m_RenderMode: 2"}.text(0)).request()
	imported, err := read(request)
	if err != nil || imported.Pitch == 0 || imported.Layers[0].Source.Timing().Emits != particles.Forever {
		t.Errorf("it is edge-on, or does not emit (%v)", err)
	}
	if w := request.Files.Warnings; len(w) != 1 || !strings.Contains(w[0].Message, "stands still; it emits 10 a second") {
		t.Errorf("its warnings are %q", w)
	}
}

func TestCurves(t *testing.T) {
	key := func(time, value, slope, weight float64) curveKey {
		return curveKey{time, value, slope, slope, weight, weight}
	}
	smooth, step := curve{key(0.2, 1, 0, plainWeight), key(0.6, 3, 0, plainWeight)}, curve{key(0, 1, 1e30, plainWeight), key(1, 3, 0, plainWeight)}
	// With weights of 1, the time is 3s - 6s² + 4s³ and the value 3s² - 2s³.
	weighted := curve{key(0, 0, 0, 1), key(1, 1, 0, 1)}
	check(t, "curves", []float64{smooth.at(0), smooth.at(0.3), smooth.at(1), step.at(0.9), weighted.at(0.4375)}, []float64{1, 1.3125, 3, 1, 0.15625}, near)
}

func TestTrailsFollowAndOutliveTheirParticle(t *testing.T) {
	f, _ := run(t, effect{start: "startLifetime: 1, startSpeed: 2", modules: "looping: 0; TrailModule: {lifetime: 0.25, dieWithParticles: 0}"}.text(0), 0.1, 5)
	for _, want := range [][]float64{{-1, -0.5}, {-2, -1.7}, nil} {
		var ends []float64
		f.Show(func(p stepped.Particle) {
			if p.Part == 1 {
				ends = append(ends[:min(len(ends), 1)], p.Z)
			}
		})
		check(t, "its head and tail", ends, want, 0.06) // it dies at the end of a step
		f.advance(0.6)
	}
	if f.Emitting() {
		t.Error("it has not finished")
	}
}

func FuzzRead(f *testing.F) {
	f.Add(instance(5, "aa", "m_TransformParent: {fileID: 0}", override(3, "EmissionModule.m_Bursts.Array.size", "value: 2")))
	f.Add(effect{
		"startLifetime: 0.05, startSize: " + ramp(2),
		"prewarm: 1; lengthInSec: 0.1; EmissionModule: {rateOverTime: 20, m_Bursts: [{countCurve: 3, cycleCount: 0}]}; ShapeModule: {type: 17, arc: {mode: 2}}; " +
			"NoiseModule: {octaves: 2}; TrailModule: {mode: 0}; UVModule: {tilesX: 2, animationType: 1}; VelocityModule: {orbitalX: 1}; " +
			"ClampVelocityModule: {drag: 1}; CollisionModule: {m_Planes: [{fileID: 2}]}; SubModule: {subEmitters: [{emitter: {fileID: 13}}]}",
		usesMaterial, "",
	}.text(0) + effect{renderer: "m_RenderMode: 4; m_Mesh: " + builtin(10207)}.text(1))
	f.Fuzz(func(_ *testing.T, text string) {
		request := newProject(text).with("A.prefab", "aa", header+effect{}.text(0)).withMaterial(builtin(203), "", "", "").request()
		holdsParticles(request)
		imported, _ := read(request)
		for _, layer := range imported.Layers {
			if system, err := layer.Source.Start(particles.Playback{MaxParticles: 3000}); err == nil {
				_ = system.Advance(particles.Second / 10) // it may pass a limit, but must not panic or hang
			}
		}
	})
}
