// Package watch tells when files change, however an editor saves them.
package watch

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// settle is the quiet that ends a save, which is several events: truncate and write, or rename and create.
	settle = 15 * time.Millisecond
	// patience bounds the wait for quiet, for a file that is written without a pause.
	patience = 250 * time.Millisecond
)

// A Watcher follows groups of files, each known by a key. It watches their
// folders, since a watch on a file is lost when another is renamed over it.
type Watcher struct {
	notify *fsnotify.Watcher
	mu     sync.Mutex
	groups map[string]*group
}

type group struct {
	paths   []string        // absolute, both as named and with links followed
	folders map[string]bool // watched for their sake
	changed chan struct{}   // closed and replaced at each change
	timer   *time.Timer     // runs while a change settles
	since   time.Time       // when that change began
}

// New starts a watcher. Close it when done.
func New() (*Watcher, error) {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch files for changes: %w", err)
	}
	w := &Watcher{notify: notify, groups: map[string]*group{}}
	go w.listen()
	return w, nil
}

// Close stops watching.
func (w *Watcher) Close() error { return w.notify.Close() }

// Follow calls read, and makes the paths that it returns the group's. They need not
// exist, and a folder stands for all that is directly in it. The channel is closed
// at the first change that read may not have seen: to be sure of that, read is
// called again if it returns a path that was not being watched when it started.
// An error means that some changes will be missed; the channel is still good.
func (w *Watcher) Follow(key string, read func() []string) (changed <-chan struct{}, err error) {
	const mostReads = 4
	for range mostReads {
		w.mu.Lock()
		if w.groups[key] == nil {
			w.groups[key] = &group{changed: make(chan struct{})}
		}
		g := w.groups[key]
		changed = g.changed
		w.mu.Unlock()

		var grew bool
		if grew, err = w.set(g, resolve(read())); !grew {
			break
		}
	}
	return changed, err
}

// resolve returns every absolute path by which a change to these may be reported.
func resolve(names []string) []string {
	var paths []string
	for _, name := range names {
		path, err := filepath.Abs(filepath.FromSlash(name))
		if err != nil {
			continue
		}
		// One folder can have only one watch, so it must have one name.
		folder := nearestFolder(filepath.Dir(path))
		if target, err := filepath.EvalSymlinks(folder); err == nil {
			path = filepath.Join(target, path[len(folder):])
		}
		paths = append(paths, path)
		if target, err := filepath.EvalSymlinks(path); err == nil {
			paths = append(paths, target)
		} else if target, err := os.Readlink(path); err == nil { // its target is missing for now
			if !filepath.IsAbs(target) {
				target = filepath.Join(filepath.Dir(path), target)
			}
			paths = append(paths, target)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// nearestFolder returns a path if it is a folder, or else the nearest one above it that exists.
func nearestFolder(path string) string {
	for {
		if info, err := os.Stat(path); (err == nil && info.IsDir()) || path == filepath.Dir(path) {
			return path
		}
		path = filepath.Dir(path)
	}
}

// set gives a group its paths, and reports whether any was not watched before.
func (w *Watcher) set(g *group, paths []string) (grew bool, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, path := range paths {
		_, known := slices.BinarySearch(g.paths, path)
		grew = grew || !known
	}
	g.paths = paths
	g.folders = map[string]bool{}
	for _, path := range paths {
		g.folders[nearestFolder(path)] = true
	}
	missing := maps.Clone(g.folders)
	for _, folder := range w.notify.WatchList() {
		delete(missing, folder)
		if !w.wants(folder) {
			_ = w.notify.Remove(folder) // fails only if the watch has gone already
		}
	}
	for folder := range missing {
		if failure := w.notify.Add(folder); failure != nil {
			err = fmt.Errorf("cannot watch %s for changes: %w", folder, failure)
		} else {
			grew = true
		}
	}
	return grew, err
}

func (w *Watcher) wants(folder string) bool {
	for _, g := range w.groups {
		if g.folders[folder] {
			return true
		}
	}
	return false
}

func (w *Watcher) listen() {
	// Events wait here, so that fsnotify is never blocked on us while set is blocked on it.
	events := make(chan string, 4096)
	defer close(events)
	go func() {
		for path := range events {
			w.touch(path)
		}
	}()
	for {
		select {
		case event, open := <-w.notify.Events:
			if !open {
				return
			}
			if event.Op != fsnotify.Chmod { // indexers and backups change attributes all the time
				events <- filepath.Clean(event.Name)
			}
		case _, open := <-w.notify.Errors:
			if !open {
				return
			}
			events <- anything // events were lost
		}
	}
}

// anything is the path of a change that could be anywhere.
const anything = ""

// touch starts or prolongs the settling of each group that a changed path concerns.
func (w *Watcher) touch(changed string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, g := range w.groups {
		switch {
		case !slices.ContainsFunc(g.paths, func(path string) bool { return concerns(changed, path) }):
		case g.timer == nil:
			g.since, g.timer = time.Now(), time.AfterFunc(settle, func() { w.announce(g) })
		case time.Since(g.since) < patience && g.timer.Stop():
			g.timer.Reset(settle)
		}
	}
}

// concerns reports whether a change is to a path, within it, or to a folder above it.
// Case is ignored, as it is on macOS and Windows; elsewhere that costs a needless reload at worst.
func concerns(changed, path string) bool {
	changed, path = strings.ToLower(changed), strings.ToLower(path)
	return changed == anything || changed == path || filepath.Dir(changed) == path ||
		strings.HasPrefix(path, changed+string(filepath.Separator))
}

func (w *Watcher) announce(g *group) {
	w.mu.Lock()
	defer w.mu.Unlock()
	close(g.changed)
	g.changed, g.timer = make(chan struct{}), nil
}
