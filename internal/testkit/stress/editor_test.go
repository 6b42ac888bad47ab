package stress

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/internal/preview"
)

// An editor is fxbake edit, on a copy of one of the specimens.
type editor struct{ origin, key string }

func startEditor(f *testing.F) editor {
	folder := f.TempDir()
	if err := os.CopyFS(folder, specimens(f)); err != nil {
		f.Fatal(err)
	}
	spec := job.Spec{Command: job.Edit, Arguments: []string{filepath.Join(folder, "native", "arithmetic.yaml")}}
	spec.Width, spec.Height, spec.Threads, spec.MaxMemory = 16, 16, 1, 20<<20
	server, err := preview.Listen(spec)
	if err != nil {
		f.Fatal(err)
	}
	ended := make(chan error)
	go func() { ended <- server.Serve(f.Context()) }()
	f.Cleanup(func() { <-ended })
	origin, key, _ := strings.Cut(server.URL(), "?")
	return editor{origin, key}
}

// ask returns the status and the reply, or 0 if that takes too long. A panic in the server breaks the connection.
func (e editor) ask(t testing.TB, patience time.Duration, method, route string, body []byte) (int, []byte) {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, e.origin+route+"?"+e.key, bytes.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	var reply []byte
	response, err := http.DefaultClient.Do(request)
	if err == nil {
		defer response.Body.Close()
		reply, err = io.ReadAll(response.Body)
	}
	if ctx.Err() != nil {
		return 0, reply
	}
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, reply
}

func FuzzEditorRequest(f *testing.F) {
	e := startEditor(f)
	var library struct{ Effects []struct{ ID string } }
	var document struct{ Draft json.RawMessage }
	_, list := e.ask(f, time.Minute, http.MethodGet, "effects", nil)
	_, opened := e.ask(f, time.Minute, http.MethodGet, "edit/document", nil)
	if json.Unmarshal(list, &library) != nil || len(library.Effects) != 1 || json.Unmarshal(opened, &document) != nil {
		f.Fatalf("the editor lists %s, and opens %s", list, opened)
	}
	effect := "effects/" + library.Effects[0].ID
	routes := []string{effect + "/sheet", effect + "/download/effect", effect + "/download/gif", "edit/save", effect + "/clip"}
	tuning := `{"seed": "3", "params": {"reach": "9"}, "recolor": "teal", "backdrop": "light", "alpha": "additive", "mute": ["more"], "first": 1,
		"bounds": true, "closeUp": true, "pass": "motion", "flags": {"size": "12", "frames": "2", "format": "css", "pass": "normal", "vary": "rotate=0,9"}}`
	for i, body := range []string{tuning, tuning, `{"draft": ` + string(document.Draft) + "}", string(opened)} {
		if status, reply := e.ask(f, time.Minute, http.MethodPost, routes[i], []byte(body)); status != http.StatusOK {
			f.Fatalf("%s refuses its seed: %s", routes[i], reply)
		}
		f.Add(uint8(i), []byte(body))
	}
	f.Add(uint8(len(routes)-1), []byte(tuning))
	f.Fuzz(func(t *testing.T, which uint8, body []byte) {
		status, reply := e.ask(t, brief, http.MethodPost, routes[int(which)%len(routes)], body)
		if status >= http.StatusInternalServerError || (status > http.StatusOK && len(bytes.TrimSpace(reply)) == 0) {
			t.Errorf("it answers %d: %s", status, reply)
		}
	})
}
