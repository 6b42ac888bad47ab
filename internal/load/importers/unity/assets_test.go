package unity

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

func TestSpritesAreCutByTheirMetaFile(t *testing.T) {
	// Red counts the columns, and green the rows from the top.
	sheet := artwork.Painting{Size: image.Pt(4, 3), At: func(x, y int) color { return color{float64(x) / 5, float64(y) / 5, 0, 1} }}
	var file bytes.Buffer
	if err := png.Encode(&file, sheet.Image()); err != nil {
		t.Fatal(err)
	}
	sprite := func(id int) string { return fmt.Sprintf("{sprite: {fileID: %d, guid: ee}}", id) }
	p := newProject(effect{modules: "UVModule: {mode: 1, sprites: [" + sprite(7) + ", " + sprite(21300000) + ", " + sprite(9) + "]}"}.text(0))
	meta := p.with("Sheet.png", "ee", file.String())["game/Assets/Sheet.png.meta"]
	meta.Data = append(meta.Data, `TextureImporter:
  spriteMode: 2
  fileIDToRecycleName: {21300000: old}
  spriteSheet:
    sprites:
    - {name: old, rect: {x: 0, y: 2, width: 1, height: 1}}
    - {name: new, internalID: 7, rect: {x: 1, y: 0, width: 3, height: 2}}
`...)
	c := p.load(t)[0]
	cells, _ := c.cells(slot{}, &c.renderer.sheet, false)
	for i, want := range [][]float64{{3, 2, 0.2, 0.2}, {1, 1, 0, 0}} { // the size, and the top left pixel
		size, corner := cells[i].Bounds().Size(), artwork.Texel(cells[i], 0, 0)
		check(t, fmt.Sprint("sprite ", i), []float64{float64(size.X), float64(size.Y), corner[0], corner[1]}, want, near)
	}
	if w := c.Files.Warnings; c.renderer.look.frames != 3 || len(w) != 1 || !strings.Contains(w[0].Message, "no sprite with the ID 9") {
		t.Errorf("it has %d frames, and the warnings %q", c.renderer.look.frames, w)
	}
}

func TestBirthsOnAMesh(t *testing.T) {
	// Two triangles that face +z, of which the second has three times the area. Unity mirrors x.
	const model = "v 1 0 0\nv 2 0 0\nv 1 1 0\nv -4 0 0\nv -1 0 0\nv -4 1 0\nf 1 2 3\nf 4 5 6\n"
	const onVertices, onEdges, onFaces, births = 0, 1, 2, 4000
	for placement, want := range map[int][2]float64{onVertices: {1, 1}, onEdges: {0, 1}, onFaces: {0, 0}} {
		modules := fmt.Sprintf("ShapeModule: {type: 6, placementMode: %d, m_MeshNormalOffset: 0.5, m_Mesh: {fileID: 4300000, guid: ee}}", placement)
		shape := newProject(effect{modules: modules}.text(0)).with("Two.obj", "ee", model).load(t)[0].shape
		var (
			dice             stepped.Dice
			mean             vec
			corners, borders float64
		)
		for range births {
			at, direction := shape.sample(&birth{}, 0, &dice)
			check(t, "its lift and direction", []float64{at[2], direction[2]}, []float64{0.5, 1}, near)
			u, v := -at[0]-1, at[1] // along the sides of its triangle
			if at[0] > 0 {
				u = (4 - at[0]) / 3
			}
			onSides := slices.DeleteFunc([]float64{u, v, 1 - u - v}, func(gap float64) bool { return math.Abs(gap) > 1e-9 })
			mean, borders = mean.Plus(at, 1.0/births), borders+float64(min(len(onSides), 1))/births
			corners += float64(len(onSides)/2) / births
		}
		check(t, "the shares at corners and on borders", []float64{corners, borders}, want[:], near)
		check(t, "the centre of the area", mean[:2], []float64{(3*3 - 4.0/3) / 4, 1.0 / 3}, 0.06)
	}
}

func TestRibbonsJoinParticlesInTurn(t *testing.T) {
	// One is born every tenth of a second, and flies a unit in that time.
	const modules = "EmissionModule: {rateOverTime: 10}; TrailModule: {mode: 1, ribbonCount: 2, widthOverTrail: 0.5}"
	f, _ := run(t, effect{start: "startSpeed: 10, startSize: 3", modules: modules}.text(0), 0.11, 5)
	var ribbons [2][]float64
	f.Show(func(p stepped.Particle) {
		if p.Part == 1 {
			ribbons[p.ID] = append(ribbons[p.ID], -p.Z, p.Age, p.Width)
		}
	})
	check(t, "the first, from its newest", ribbons[0], []float64{0.5, 1, 1.5, 2.5, 0.5, 1.5, 4.5, 0, 1.5}, near)
	check(t, "the second", ribbons[1], []float64{1.5, 1, 1.5, 3.5, 0, 1.5}, near)
}

func TestAMaterialVariantChangesItsParent(t *testing.T) {
	variantOf := func(parent string) project {
		keys := "m_Shader: " + builtin(standardUnlit) + "; m_Parent: {fileID: 2100000, guid: " + parent + "}; " +
			"m_SavedProperties: {m_Colors: [{_Color: {r: 0.5}}]}"
		return newProject(effect{start: "startSpeed: 0", renderer: "m_Materials: [{fileID: 2100000, guid: ee}]"}.text(0)).
			withMaterial(builtin(standardUnlit), "", "{_SrcBlend: 5}, {_DstBlend: 1}", "{_Color: {r: 0.1}}").
			with("Variant.mat", "ee", header+document(21, 2100000, "Material", keys))
	}
	got, files := center(t, variantOf(materialGUID))
	check(t, "its own colour, with its parent's texture and blend", []float64{got}, []float64{0.2 + 0.5*0.6*0.4}, 0.01)
	if len(files.Warnings) > 0 {
		t.Error(files.Warnings)
	}
	for _, parent := range []string{"ee", "ff"} { // itself, and none
		_, files := center(t, variantOf(parent))
		if w := files.Warnings; len(w) != 1 || !strings.Contains(w[0].Message, "a variant whose parent is missing or is its own variant") {
			t.Errorf("with the parent %s: %v", parent, w)
		}
	}
}
