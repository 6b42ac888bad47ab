package sheet

import (
	"path/filepath"

	"github.com/fxbake/fxbake/render"
)

// phaserFormat is a multi-atlas, and the animations that Phaser does not build from one.
var phaserFormat = &format{
	name:      "phaser",
	documents: []document{{".phaser.json", false, writeMultiAtlas}, {".anims.json", false, writePhaserAnimations}},
	check: func(a *atlas) error {
		a.notePremultipliedTwice("Phaser")
		return nil
	},
}

func writeMultiAtlas(a *atlas, _ int) ([]byte, error) {
	type texture struct {
		imageJSON
		NormalMap string      `json:"normalMap,omitempty"`
		Frames    []frameJSON `json:"frames"`
	}
	textures := make([]texture, len(a.pages))
	for page := range textures {
		textures[page].imageJSON, textures[page].NormalMap = a.imageJSON(page), a.passImage(render.PassNormal, page)
	}
	for r := range a.regions() {
		f := r.json()
		f.Filename = r.name()
		textures[r.Page].Frames = append(textures[r.Page].Frames, f)
	}
	return marshal(struct {
		Textures []texture `json:"textures"`
	}{textures})
}

func writePhaserAnimations(a *atlas, _ int) ([]byte, error) {
	type (
		frame struct {
			Texture string `json:"key"`
			Name    string `json:"frame"`
		}
		animation struct {
			Key       string  `json:"key"`
			Type      string  `json:"type"`
			FrameRate float64 `json:"frameRate"`
			Repeat    int     `json:"repeat"` // -1 is for ever
			Frames    []frame `json:"frames"`
		}
	)
	var all []animation
	for _, from := range a.Animations {
		to := animation{Key: from.Name, Type: "frame", FrameRate: from.FPS}
		if from.Loop {
			to.Repeat = -1
		}
		for i := range from.Frames {
			to.Frames = append(to.Frames, frame{filepath.Base(a.names.stem), from.frameName(i)})
		}
		all = append(all, to)
	}
	return marshal(struct {
		Animations []animation `json:"anims"`
	}{all})
}
