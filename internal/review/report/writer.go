package report

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/files/atomicfile"
	"github.com/fxbake/fxbake/internal/load/input"
)

// The names in a report's folder.
const (
	pageName, summaryName, junitName, jsonName = "index.html", "summary.md", "junit.xml", "report.json"
	picturesFolder                             = "changes"
)

// A Writer writes a report into a folder: all of it at Commit, or none. Always call Abort in the end.
type Writer struct {
	dir     string
	files   atomicfile.Set
	earlier []string // the pictures of the report that is being replaced
}

// NewWriter checks that a report can go in a folder without replacing anything but an earlier one.
func NewWriter(dir string) (*Writer, error) {
	w := &Writer{dir: dir}
	var earlier Report
	data, err := new(input.Files).Read(filepath.ToSlash(w.path(jsonName)), 1<<30)
	isReport := err == nil && json.Unmarshal(data, &earlier) == nil && earlier.Format == formatName
	var outputs []string
	for _, name := range []string{pageName, summaryName, junitName, jsonName} {
		if _, err := os.Lstat(w.path(name)); err == nil && !isReport {
			return nil, fmt.Errorf("cannot write %s: it is not part of an earlier report; remove it, or choose another --report", w.path(name))
		}
		if err := w.refuseLink(name); err != nil {
			return nil, err
		}
		outputs = append(outputs, w.path(name))
	}
	if err := w.refuseLink(picturesFolder); err != nil {
		return nil, err
	}
	atomicfile.Sweep(w.path(picturesFolder)) // this report may put nothing there
	w.earlier = earlier.pictures()
	return w, new(atomicfile.Set).Check(outputs, nil)
}

func (w *Writer) path(name string) string { return filepath.Join(w.dir, filepath.FromSlash(name)) }

// Page returns the path of the page.
func (w *Writer) Page() string { return w.path(pageName) }

// refuseLink keeps a pull request from aiming the report at another file.
func (w *Writer) refuseLink(name string) error {
	if info, err := os.Lstat(w.path(name)); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		return fmt.Errorf("cannot write %s: it is a link", w.path(name))
	}
	return nil
}

func (w *Writer) create(name string) (*atomicfile.File, error) {
	if err := w.refuseLink(name); err != nil {
		return nil, err
	}
	return w.files.Create(w.path(name))
}

var (
	unsafeInName = lazyregexp.New(`[^A-Za-z0-9_]+`)
	pictureName  = lazyregexp.New(`^` + picturesFolder + `/\d+-[\w-]*\.(gif|png|js)$`)
)

// filesFor names an entry's pictures so that they need no escaping anywhere. The number keeps them apart.
func filesFor(number int, name, suffix string) *Files {
	slug := unsafeInName().ReplaceAllString(name, "-")
	base := path.Join(picturesFolder, fmt.Sprintf("%03d-%s", number+1, slug[max(0, len(slug)-60):])) + suffix
	return &Files{GIF: base + ".gif", PNG: base + ".png", Frames: base + ".js", Thumbnail: base + "-small.png"}
}

func (f *Files) all() []string { return []string{f.GIF, f.PNG, f.Frames, f.Thumbnail} }

func (r *Report) pictures() (names []string) {
	for _, e := range r.Entries {
		for _, view := range []*View{&e.View, e.Aligned} {
			if view != nil && view.Files != nil {
				names = append(names, view.Files.all()...)
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !pictureName().MatchString(name) })
}

// Commit writes the documents, puts every file in place, and removes the earlier report's pictures.
func (w *Writer) Commit(r *Report) error {
	for _, document := range []struct {
		name  string
		write func() ([]byte, error)
	}{{jsonName, r.json}, {pageName, r.page}, {summaryName, r.summary}, {junitName, r.junit}} {
		data, err := document.write()
		if err == nil {
			err = w.files.WriteFile(w.path(document.name), data)
		}
		if err != nil {
			return err
		}
	}
	if err := w.files.Commit(); err != nil {
		return err
	}
	current := r.pictures()
	slices.Sort(current)
	// What cannot be removed does no harm: nothing refers to it.
	for _, name := range w.earlier {
		if _, kept := slices.BinarySearch(current, name); !kept {
			_ = os.Remove(w.path(name))
		}
	}
	if len(current) == 0 && len(w.earlier) > 0 {
		_ = os.Remove(w.path(picturesFolder))
	}
	return nil
}

// Abort removes what has not been committed.
func (w *Writer) Abort() { w.files.Abort() }

func (r *Report) json() ([]byte, error) {
	data, err := json.MarshalIndent(r, "", "  ")
	return append(data, '\n'), err
}
