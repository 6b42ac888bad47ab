package preview

import (
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/load/native"
	"github.com/fxbake/fxbake/internal/preview/draft"
)

// An editor is what fxbake edit adds to a preview: one file to write, and the secret that a page needs for that.
// Host and Origin keep other sites out; the secret keeps out the machine's other users and programs.
type editor struct {
	file   *draft.File
	secret string
}

func newEditor(argument string) (*editor, error) {
	if IsFolder(argument) {
		return nil, fmt.Errorf("%s is a folder: name one preset or file to edit", problem.Printable(argument))
	}
	return &editor{file: draft.Locate(argument), secret: rand.Text()}, nil
}

const noSecret = "editing needs the whole address that fxbake edit printed, with its key"

// admits reports whether a request has the secret. e may be nil.
func (e *editor) admits(r *http.Request) bool {
	return e != nil && subtle.ConstantTimeCompare([]byte(r.URL.Query().Get("key")), []byte(e.secret)) == 1
}

func (s *Server) withSecret(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !s.editor.admits(r) {
			http.Error(w, noSecret, http.StatusForbidden)
			return
		}
		next(w, r)
	}
}

func serveForm(w http.ResponseWriter, _ *http.Request) { replyJSON(w, native.Form()) }

// A document is a draft with the state of its file, as the page last saw it.
type document struct {
	Draft draft.Draft `json:"draft"`
	File  draft.State `json:"file"`
	// Name asks to save it as a new file.
	Name string `json:"name,omitempty"`
}

func (e *editor) serveDocument(w http.ResponseWriter, _ *http.Request) {
	d, state, err := e.file.Open()
	if err != nil {
		refuse(w, err)
		return
	}
	replyJSON(w, document{Draft: *d, File: state})
}

func (e *editor) serveSave(w http.ResponseWriter, r *http.Request) {
	var d document
	if !readJSON(w, r, mostDraftBytes, &d) {
		return
	}
	text, _, err := d.Draft.Text()
	if err == nil {
		d.File, err = e.file.Save(text, d.File, d.Name)
	}
	switch {
	case errors.Is(err, draft.ErrConflict):
		http.Error(w, err.Error(), http.StatusConflict)
	case err != nil:
		refuse(w, err)
	default:
		replyJSON(w, d.File)
	}
}
