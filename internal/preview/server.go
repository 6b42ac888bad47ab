// Package preview serves the page of `fxbake preview` and `fxbake edit`.
//
// The server keeps no frames. The page asks for a clip with all of its settings, and
// the reply streams the frames, waits for a file to change, says so, and ends.
package preview

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"time"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/watch"
	"github.com/fxbake/fxbake/internal/job"
)

// A Server is listening on the loopback interface.
type Server struct {
	job.Spec
	listener net.Listener
	watcher  *watch.Watcher
	library  *library
	editor   *editor // nil in a preview, which writes nothing
	// Each of these holds a token for a rendering under way. Thumbnails have their own, so as not to hold up a clip.
	renderings, thumbnails chan struct{}
}

// Listen checks the arguments, which are effects and folders or none for the presets, and takes a port. Call Serve next.
func Listen(o job.Spec) (*Server, error) {
	library, err := newLibrary(o.Arguments)
	if err != nil {
		return nil, err
	}
	s := &Server{Spec: o, library: library, renderings: make(chan struct{}, 4), thumbnails: make(chan struct{}, 2)}
	if o.Command == job.Edit {
		if s.editor, err = newEditor(o.Arguments[0]); err != nil {
			return nil, err
		}
	}
	if s.watcher, err = watch.New(); err != nil {
		return nil, err
	}
	if s.listener, err = net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", o.Preview.Port)); err != nil {
		return nil, errors.Join(fmt.Errorf("%w; without --port, a free one is chosen", err), s.watcher.Close())
	}
	return s, nil
}

// URL returns the address of the page. An editor's holds the secret that lets it write.
func (s *Server) URL() string {
	if s.editor != nil {
		return s.origin() + "?key=" + s.editor.secret
	}
	return s.origin()
}

func (s *Server) origin() string { return "http://" + s.listener.Addr().String() + "/" }

// Serve answers requests until the context is cancelled, which is not an error.
func (s *Server) Serve(ctx context.Context) error {
	defer s.watcher.Close()
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", servePage)
	mux.HandleFunc("GET /page/{file...}", servePage)
	mux.HandleFunc("GET /effects", s.serveEffects)
	mux.HandleFunc("GET /effects/{id}/thumbnail", s.serveThumbnail)
	mux.HandleFunc("POST /effects/{id}/clip", s.serveClip)
	mux.HandleFunc("POST /effects/{id}/download/{product}", s.serveDownload)
	mux.HandleFunc("POST /effects/{id}/sheet", s.serveSheet)
	if s.editor != nil {
		mux.HandleFunc("GET /edit/form", s.withSecret(serveForm))
		mux.HandleFunc("GET /edit/document", s.withSecret(s.editor.serveDocument))
		mux.HandleFunc("POST /edit/save", s.withSecret(s.editor.serveSave))
		mux.HandleFunc("GET /edit/textures", s.withSecret(s.editor.serveTextures))
		mux.HandleFunc("GET /edit/texture", s.withSecret(s.serveTexture))
	}
	server := &http.Server{
		Handler: s.guard(mux), ReadHeaderTimeout: 10 * time.Second, MaxHeaderBytes: 64 << 10,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	// Requests have been cancelled; a download needs a moment to remove its temporary folder.
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second/2)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard refuses requests that another site made, directly or by pointing its own name at this machine.
func (s *Server) guard(next http.Handler) http.Handler {
	_, port, _ := net.SplitHostPort(s.listener.Addr().String())
	hosts := []string{"127.0.0.1:" + port, "localhost:" + port}
	if port == "80" {
		hosts = append(hosts, "127.0.0.1", "localhost")
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
		foreign := site != "" && site != "same-origin" && site != "none" && r.URL.Path != "/" // a link may lead to the page
		if !slices.Contains(hosts, r.Host) || (origin != "" && origin != "http://"+r.Host) || foreign {
			http.Error(w, "this preview answers only its own page, at "+s.origin(), http.StatusForbidden)
			return
		}
		h := w.Header()
		h.Set("Content-Security-Policy", contentPolicy)
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cache-Control", "no-store")
		h.Set("Referrer-Policy", "same-origin")
		next.ServeHTTP(w, r)
	})
}

func reply(w http.ResponseWriter, contentType string, data []byte) {
	w.Header().Set("Content-Type", contentType)
	_, _ = w.Write(data) // fails only if the page has gone
}

func replyJSON(w http.ResponseWriter, value any) {
	data, err := json.Marshal(value)
	if err != nil {
		refuse(w, err)
		return
	}
	reply(w, "application/json", data)
}

// refuse answers a request that was understood, but could not be met.
func refuse(w http.ResponseWriter, err error) {
	http.Error(w, problem.PrintableLines(err.Error()), http.StatusUnprocessableEntity)
}

// inTurn does some work once there is room for its token.
func inTurn(ctx context.Context, tokens chan struct{}, work func() error) error {
	select {
	case tokens <- struct{}{}:
		defer func() { <-tokens }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}
