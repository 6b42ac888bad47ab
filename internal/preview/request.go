package preview

import (
	"encoding/json"
	"net/http"

	"github.com/fxbake/fxbake/internal/files/textfile"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/render/bake"
)

const (
	// mostRequestBytes has room for the names of as many emitters as an effect may have.
	mostRequestBytes = 256 << 10
	// mostDraftBytes has room for the largest effect file, as a text and as a tree.
	mostDraftBytes = 64 << 20
)

// A request is for an effect, with a tuning.
type request struct {
	tuning
	argument string
	settings bake.Settings // the command line's. Their files hold the draft, if there is one
	text     *draftText
}

// A draftText is the file that a draft would be saved as.
type draftText struct {
	Text        string `json:"text"`
	StandsAlone bool   `json:"standsAlone"`
	// OnDisk is the version of the file itself, which may have changed while no request was watching.
	OnDisk string `json:"onDisk"`
}

// readRequest returns what a request is for, or refuses it and returns false.
func (s *Server) readRequest(w http.ResponseWriter, r *http.Request) (*request, bool) {
	argument, ok := s.library.argument(r.PathValue("id"))
	if !ok {
		http.Error(w, "this effect is not in the preview", http.StatusNotFound)
		return nil, false
	}
	q, most := &request{argument: argument, settings: s.Settings}, int64(mostRequestBytes)
	if s.editor.admits(r) {
		most = mostDraftBytes
	}
	if !readJSON(w, r, most, &q.tuning) {
		return nil, false
	}
	if q.Draft == nil {
		return q, true
	}
	if !s.editor.admits(r) { // a draft can name any file
		http.Error(w, noSecret, http.StatusForbidden)
		return nil, false
	}
	text, standsAlone, err := q.Draft.Text()
	if err != nil {
		refuse(w, err)
		return nil, false
	}
	q.argument, q.text = s.editor.file.Path(), &draftText{Text: textfile.Decode(text), StandsAlone: standsAlone}
	q.settings.FS = &input.Overlay{Path: q.argument, Data: text}
	return q, true
}

func readJSON(w http.ResponseWriter, r *http.Request, mostBytes int64, into any) bool {
	decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, mostBytes))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if err != nil {
		http.Error(w, "the request is not understood: "+err.Error(), http.StatusBadRequest)
	}
	return err == nil
}
