// Package preview serves the page of `fxbake preview`.
//
// The server keeps no frames. The page asks for a clip with all of its settings, and
// the reply streams the frames, waits for a file to change, says so, and ends.
package preview

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"path"
	"slices"
	"time"

	"github.com/fxbake/fxbake/internal/files/watch"
	"github.com/fxbake/fxbake/internal/job"
)

// A Server is listening on the loopback interface.
type Server struct {
	job.Spec
	listener net.Listener
	watcher  *watch.Watcher
	library  *library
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
	if s.watcher, err = watch.New(); err != nil {
		return nil, err
	}
	if s.listener, err = net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", o.Preview.Port)); err != nil {
		return nil, errors.Join(fmt.Errorf("%w; without --port, a free one is chosen", err), s.watcher.Close())
	}
	return s, nil
}

// URL returns the address of the page.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() + "/" }

// Serve answers requests until the context is cancelled, which is not an error.
func (s *Server) Serve(ctx context.Context) error {
	defer s.watcher.Close()
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", servePage)
	mux.HandleFunc("GET /page/{file}", servePage)
	mux.HandleFunc("GET /effects", s.serveEffects)
	mux.HandleFunc("GET /effects/{id}/thumbnail", s.serveThumbnail)
	mux.HandleFunc("POST /effects/{id}/clip", s.serveClip)
	mux.HandleFunc("POST /effects/{id}/download/{product}", s.serveDownload)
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

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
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
			http.Error(w, "this preview answers only its own page, at "+s.URL(), http.StatusForbidden)
			return
		}
		h := w.Header()
		h.Set("Content-Security-Policy", contentPolicy)
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

//go:embed page
var page embed.FS

// pageTypes does not depend on the machine's own table, where Windows may call a script plain text.
var pageTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml",
}

func servePage(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("file")
	if name == "" {
		name = "index.html"
	}
	data, err := fs.ReadFile(page, "page/"+name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	reply(w, pageTypes[path.Ext(name)], data)
}

func reply(w http.ResponseWriter, contentType string, data []byte) {
	w.Header().Set("Content-Type", contentType)
	_, _ = w.Write(data) // fails only if the page has gone
}

// mostRequestBytes has room for the names of as many emitters as an effect may have.
const mostRequestBytes = 256 << 10

// readRequest returns the effect and the tuning that a request is for, or refuses it and returns false.
func (s *Server) readRequest(w http.ResponseWriter, r *http.Request) (argument string, t tuning, ok bool) {
	if argument, ok = s.library.argument(r.PathValue("id")); !ok {
		http.Error(w, "this effect is not in the preview", http.StatusNotFound)
		return "", t, false
	}
	decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, mostRequestBytes))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&t); err != nil {
		http.Error(w, "the request is not understood: "+err.Error(), http.StatusBadRequest)
		return "", t, false
	}
	return argument, t, true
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
