package preview

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/load/search"
	"github.com/fxbake/fxbake/internal/preview/reload"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render/bake"
)

// A library is the effects that the page may ask for. It knows them by ids, so that no request holds a path.
type library struct {
	arguments []string
	started   time.Time

	mu      sync.Mutex
	entries []entry
	isCut   bool             // the last scan stopped at a limit
	known   map[string]entry // by id: every file that the last scan looked at, effect or not
}

// An entry is one card of the gallery.
type entry struct {
	ID          string `json:"id"`
	Label       string `json:"label"`
	Description string `json:"description"`
	// Stamp changes when one of its files does.
	Stamp string `json:"stamp"`

	argument string
	files    []string
	isEffect bool
}

// These keep a scan short in a folder such as a home, where nobody meant to start one.
const (
	mostEffects = 2000
	mostFolders = 2000
)

func newLibrary(arguments []string) (*library, error) {
	l := &library{arguments: arguments, started: time.Now()}
	if len(arguments) == 0 {
		l.arguments = presets.Names()
	}
	for _, argument := range arguments {
		if err := Exists(argument); err != nil {
			return nil, err
		}
	}
	l.scan()
	if len(l.entries) == 0 {
		return nil, fmt.Errorf("there is no effect in %s; fxbake new NAME writes one", problem.Printable(strings.Join(arguments, ", ")))
	}
	return l, nil
}

// Exists returns an error for an argument that is neither a preset nor a path. A file with mistakes is for the preview to show.
func Exists(argument string) error {
	if _, err := os.Stat(argument); err == nil || isPreset(argument) {
		return nil
	}
	_, err := presets.Load(argument, presets.Options{})
	return err
}

func isPreset(argument string) bool { return slices.Contains(presets.Names(), argument) }

// IsFolder reports whether an argument names a folder of effects.
func IsFolder(argument string) bool {
	info, err := os.Stat(argument)
	return err == nil && info.IsDir() && !isPreset(argument)
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

// scan lists the effects afresh, and returns the paths at which a change may alter the list.
func (l *library) scan() (watched []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	var entries []entry
	known := map[string]entry{}
	add := func(argument, label string, isEffect func() bool) {
		if _, twice := known[digest(argument)]; twice {
			return
		}
		e := l.describe(argument, label, isEffect)
		known[e.ID] = e
		if e.isEffect {
			entries, watched = append(entries, e), append(watched, e.files...)
		}
	}
	folders, presetNames := 0, presets.Names()
	l.isCut = false
	for _, argument := range l.arguments {
		if !IsFolder(argument) {
			add(argument, filepath.ToSlash(argument), func() bool { return true })
			continue
		}
		for found, err := range search.Walk(argument) {
			if (len(entries) >= mostEffects && search.MayBeEffect(found.Name)) || (folders >= mostFolders && found.IsFolder) {
				l.isCut = true
				break
			}
			path := filepath.Join(argument, filepath.FromSlash(found.Name))
			switch {
			case err != nil: // what cannot be read is left out
			case found.IsFolder:
				watched, folders = append(watched, path), folders+1
			case search.MayBeEffect(found.Name):
				if isPreset(path) {
					path = "./" + path
				}
				add(path, found.Name, func() bool { return search.IsEffect(os.DirFS(argument), found.Name, presetNames) })
			}
		}
	}
	l.entries, l.known = entries, known
	return watched
}

// describe returns the entry of a file or a preset, reading it only if it has changed since the last scan.
func (l *library) describe(argument, label string, isEffect func() bool) entry {
	e, seen := l.known[digest(argument)]
	if seen && e.Stamp == l.stamp(e.files) {
		return e
	}
	// An effect that is half edited may not look like one, but it stays in the list.
	e = entry{ID: digest(argument), Label: label, argument: argument, isEffect: e.isEffect || isEffect()}
	if !isPreset(argument) {
		e.files = []string{argument}
	}
	if e.isEffect {
		loaded, err := bake.Load(argument, bake.Settings{})
		e.files = reload.Watched(loaded, err)
		if err == nil {
			e.Description = loaded.Description
		}
	}
	e.Stamp = l.stamp(e.files)
	return e
}

func (l *library) stamp(files []string) string {
	text := fmt.Append(nil, l.started.UnixNano()) // an earlier run on this port may have had other flags
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			text = fmt.Appendln(text, file, info.Size(), info.ModTime().UnixNano())
		}
	}
	return digest(string(text))
}

// argument returns the name or the path of the effect with an id.
func (l *library) argument(id string) (string, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.known[id]
	return e.argument, e.isEffect
}
