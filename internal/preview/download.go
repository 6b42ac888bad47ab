package preview

import (
	"archive/zip"
	"bytes"
	"context"
	"io"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"slices"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/render/bake"
)

// productEffect is the tuned effect file, which no command makes.
const productEffect = "effect"

func (s *Server) serveDownload(w http.ResponseWriter, r *http.Request) {
	argument, t, ok := s.readRequest(w, r)
	if !ok {
		return
	}
	wanted := r.PathValue("product")
	i := slices.IndexFunc(products, func(p product) bool { return p.name == wanted })
	if i < 0 && wanted != productEffect {
		http.NotFound(w, r)
		return
	}
	err := inTurn(r.Context(), s.renderings, func() error {
		untuned, err := bake.Load(argument, s.Settings)
		if err != nil {
			return err
		}
		k, err := s.tune(untuned, t)
		if err != nil {
			return err
		}
		if i >= 0 {
			return sendProduct(r.Context(), w, k, products[i])
		}
		text, err := k.effectFile()
		if err == nil {
			attach(w, k.fileName()+"-tuned.yaml", bytes.NewReader(text))
		}
		return err
	})
	if err != nil {
		http.Error(w, problem.PrintableLines(err.Error()), http.StatusUnprocessableEntity)
	}
}

// sendProduct runs the command that the page shows, into a temporary folder. Several files go as one archive.
func sendProduct(ctx context.Context, w http.ResponseWriter, k *tuned, p product) error {
	folder, err := os.MkdirTemp("", "fxbake-preview-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }() // the download is good all the same
	runner := job.Runner{Spec: k.spec(p, "."), Dir: folder}
	if _, err := runner.Bake(ctx); err != nil {
		return err
	}
	if p == productSheet {
		var archive bytes.Buffer
		files := zip.NewWriter(&archive)
		if err := files.AddFS(os.DirFS(folder)); err != nil {
			return err
		}
		if err := files.Close(); err != nil {
			return err
		}
		attach(w, k.fileName()+"-sheet.zip", &archive)
		return nil
	}
	name := k.fileName() + p.extension
	file, err := os.Open(filepath.Join(folder, name))
	if err != nil {
		return err
	}
	defer file.Close()
	attach(w, name, file)
	return nil
}

func attach(w http.ResponseWriter, name string, content io.Reader) {
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	_, _ = io.Copy(w, content) // fails only if the page has gone
}
