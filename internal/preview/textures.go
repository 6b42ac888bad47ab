package preview

import (
	"bytes"
	"fmt"
	"net/http"
	"path"

	"github.com/fxbake/fxbake/internal/codec/imagefile"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/internal/load/search"
	"github.com/fxbake/fxbake/internal/raster/sprite"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/encode"
)

// These keep the search for textures short in a folder such as a home.
const mostTextures, mostFilesSeen = 200, 20_000

// serveTextures lists the built-in textures, and the images in and under the effect's folder.
func (e *editor) serveTextures(w http.ResponseWriter, _ *http.Request) {
	var list struct {
		Builtin []string `json:"builtin"`
		Files   []string `json:"files"`
		IsCut   bool     `json:"isCut"`
	}
	for _, s := range sprite.All() {
		list.Builtin = append(list.Builtin, s.Name)
	}
	seen := 0
	for found, err := range search.Walk(path.Dir(e.file.Path())) {
		seen++
		list.IsCut = len(list.Files) == mostTextures || seen > mostFilesSeen
		if list.IsCut {
			break
		}
		if err == nil && !found.IsFolder && imagefile.HasExtension(found.Name) {
			list.Files = append(list.Files, found.Name)
		}
	}
	replyJSON(w, list)
}

// serveTexture draws one particle with the texture that ?name= gives, so the picture is just what the reader makes of it.
func (s *Server) serveTexture(w http.ResponseWriter, r *http.Request) {
	const swatch = "size: 96\nbackground: \"#111215\"\nemitters: [{burst: 1, life: 0.01, texture: %q}]\n"
	files := &input.Overlay{Path: s.editor.file.Path(), Data: fmt.Appendf(nil, swatch, r.URL.Query().Get("name"))}
	var file bytes.Buffer
	err := inTurn(r.Context(), s.thumbnails, func() error {
		shot, err := bake.Open(r.Context(), files.Path, bake.Settings{FS: files, Frames: 1, Resources: s.Resources})
		if err != nil {
			return err
		}
		for frame, err := range shot.Frames(r.Context()) {
			if err == nil {
				err = encode.PNG(&file, frame.Images[0], encode.PNGOptions{})
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		refuse(w, err)
		return
	}
	w.Header().Set("Cache-Control", "private, max-age=60")
	reply(w, "image/png", file.Bytes())
}
