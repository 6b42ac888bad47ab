package preview

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/internal/preview/reload"
	"github.com/fxbake/fxbake/render/bake"
)

// productEffect is the tuned effect file, which no command makes.
const productEffect = "effect"

// serveTuned answers with what some work makes of the effect that a request is for.
func (s *Server) serveTuned(w http.ResponseWriter, r *http.Request, work func(*tuned) error) {
	q, ok := s.readRequest(w, r)
	if !ok {
		return
	}
	err := inTurn(r.Context(), s.renderings, func() error {
		untuned, err := bake.Load(q.argument, q.settings)
		if err != nil {
			return err
		}
		k, err := s.tune(untuned, q)
		if err != nil {
			return err
		}
		return work(k)
	})
	if err != nil {
		refuse(w, err)
	}
}

func (s *Server) serveDownload(w http.ResponseWriter, r *http.Request) {
	wanted := r.PathValue("product")
	i := slices.IndexFunc(products, func(p product) bool { return p.name == wanted })
	if i < 0 && wanted != productEffect {
		http.NotFound(w, r)
		return
	}
	s.serveTuned(w, r, func(k *tuned) error {
		if i >= 0 {
			return k.bake(r.Context(), products[i], func(folder string, notes []string) error { return k.send(w, products[i], folder, notes) })
		}
		text, notes, err := k.effectFile(r.Context())
		if err == nil {
			attach(w, k.fileName()+"-tuned.yaml", bytes.NewReader(text), notes)
		}
		return err
	})
}

// bake runs the command that the page shows into a temporary folder, and hands that over with what the command said.
func (k *tuned) bake(ctx context.Context, p product, use func(folder string, notes []string) error) error {
	if p == productSheet {
		if err := k.checkVariants(); err != nil {
			return err
		}
	}
	folder, err := os.MkdirTemp("", "fxbake-preview-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }() // the download is good all the same
	runner := job.Runner{Spec: k.spec(p, "."), Dir: folder}
	if _, err := runner.Bake(ctx); err != nil {
		return err
	}
	notes := runner.Notes
	for _, w := range runner.Warnings {
		notes = append(notes, reload.Note(w))
	}
	return use(folder, notes)
}

// send attaches a product. Several files go as one archive.
func (k *tuned) send(w http.ResponseWriter, p product, folder string, notes []string) error {
	if p == productSheet {
		var archive bytes.Buffer
		files := zip.NewWriter(&archive)
		if err := files.AddFS(os.DirFS(folder)); err != nil {
			return err
		}
		if err := files.Close(); err != nil {
			return err
		}
		attach(w, k.fileName()+"-sheet.zip", &archive, notes)
		return nil
	}
	name := k.fileName() + p.extension
	file, err := os.Open(filepath.Join(folder, name))
	if err != nil {
		return err
	}
	defer file.Close()
	attach(w, name, file, notes)
	return nil
}

func attach(w http.ResponseWriter, name string, content io.Reader, notes []string) {
	const mostNotes = 20                                        // a browser takes headers of only some size
	said, _ := json.Marshal(notes[:min(len(notes), mostNotes)]) // it holds only text
	w.Header().Set("Fxbake-Notes", url.PathEscape(string(said)))
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	_, _ = io.Copy(w, content) // fails only if the page has gone
}

// A sheetFile is one of those that a sheet's download would hold.
type sheetFile struct {
	Name  string `json:"name"`
	Bytes int    `json:"bytes"`
	Image []byte `json:"image,omitempty"`
}

// serveSheet bakes a sheet for the page to show.
func (s *Server) serveSheet(w http.ResponseWriter, r *http.Request) {
	s.serveTuned(w, r, func(k *tuned) error {
		return k.bake(r.Context(), productSheet, func(folder string, notes []string) error {
			files, err := readSheet(os.DirFS(folder))
			if err == nil {
				replyJSON(w, struct {
					Files []sheetFile `json:"files"`
					Notes []string    `json:"notes"`
				}{files, notes})
			}
			return err
		})
	})
}

func readSheet(folder fs.FS) (files []sheetFile, err error) {
	entries, err := fs.ReadDir(folder, ".")
	for _, entry := range entries {
		data, err := fs.ReadFile(folder, entry.Name())
		if err != nil {
			return nil, err
		}
		file := sheetFile{Name: entry.Name(), Bytes: len(data)}
		if filepath.Ext(file.Name) == productSheet.extension {
			file.Image = data
		}
		files = append(files, file)
	}
	return files, err
}
