package preview

import (
	"fmt"
	"net/http"
	"path/filepath"
)

// A listing is the reply to GET /effects.
type listing struct {
	Title string `json:"title"`
	// Gallery is false where one effect was named, which the page then opens at once.
	Gallery bool    `json:"gallery"`
	Effects []entry `json:"effects"`
	Version string  `json:"version"`
	// Note says why the list may lack some effects.
	Note string `json:"note,omitempty"`
	// Editing is true for the page of fxbake edit.
	Editing bool `json:"editing,omitempty"`
}

func (s *Server) listing() listing {
	l := s.library
	l.mu.Lock()
	defer l.mu.Unlock()
	list := listing{Title: "Effects", Gallery: true, Effects: append([]entry{}, l.entries...), Version: digest(fmt.Sprint(l.entries, l.isCut))}
	list.Editing = s.editor != nil
	if l.isCut {
		list.Note = fmt.Sprintf("The search stopped at its limit of %d effects or %d folders. Preview a subfolder to see the rest.",
			mostEffects, mostFolders)
	}
	switch {
	case len(s.Arguments) == 0:
		list.Title = "Presets"
	case len(s.Arguments) == 1 && IsFolder(s.Arguments[0]):
		folder, _ := filepath.Abs(s.Arguments[0])
		list.Title = filepath.Base(folder)
	case len(s.Arguments) == 1:
		list.Gallery = false
	}
	return list
}

// galleryKey is no effect's argument.
const galleryKey = ""

// serveEffects lists the effects. With ?after=VERSION it waits until the list is another.
func (s *Server) serveEffects(w http.ResponseWriter, r *http.Request) {
	for {
		changed, _ := s.watcher.Follow(galleryKey, s.library.scan) // a folder that cannot be watched is still listed
		if list := s.listing(); list.Version != r.URL.Query().Get("after") {
			replyJSON(w, list)
			return
		}
		select {
		case <-changed:
		case <-r.Context().Done():
			return
		}
	}
}
