package draft

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/atomicfile"
	"github.com/fxbake/fxbake/internal/files/naming"
	"github.com/fxbake/fxbake/internal/load/input"
)

// ErrConflict is the cause when saving would overwrite what someone else has written.
var ErrConflict = errors.New("nothing was written")

// A File is where drafts are saved: the YAML file that editing began on, or a new one beside it. It is safe for many goroutines.
type File struct {
	guard sync.Mutex
	path  string // with forward slashes
	stub  []byte // the text of a file that has not been saved yet, or nil
}

// Locate returns the file for an effect. A preset or a file that is not YAML gets a name that is free, and is extended.
func Locate(argument string) *File {
	argument = filepath.ToSlash(argument)
	if naming.IsYAML(argument) {
		return &File{path: path.Clean(argument)}
	}
	stem := strings.TrimSuffix(path.Clean(argument), path.Ext(argument))
	f := &File{path: stem + ".yaml", stub: extension(argument)}
	for n := 2; exists(f.path); n++ {
		f.path = fmt.Sprintf("%s-%d.yaml", stem, n)
	}
	return f
}

func exists(file string) bool {
	_, err := os.Lstat(file)
	return err == nil
}

// A State is what a file was when it was read or written.
type State struct {
	Path string `json:"path"`
	// Version is a hash of its bytes, or "" if it has not been saved yet.
	Version string `json:"version"`
}

func version(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// Path returns where the next save goes, unless it is given a name.
func (f *File) Path() string {
	f.guard.Lock()
	defer f.guard.Unlock()
	return f.path
}

// Version returns that of the file as it is now, or "" if it has not been saved or cannot be read.
func (f *File) Version() string {
	f.guard.Lock()
	defer f.guard.Unlock()
	data, err := new(input.Files).ReadEffect(f.path)
	if err != nil || f.stub != nil {
		return ""
	}
	return version(data)
}

// Open reads the file as it is now.
func (f *File) Open() (*Draft, State, error) {
	f.guard.Lock()
	defer f.guard.Unlock()
	source, state := f.stub, State{Path: f.path}
	if source == nil {
		var err error
		if source, err = new(input.Files).ReadEffect(f.path); err != nil {
			return nil, state, err
		}
		state.Version = version(source)
	}
	d, err := Parse(f.path, source)
	return d, state, err
}

// Save writes all of a text or nothing. The file must still be as it was last seen. With a name,
// a new file is written beside it instead, and takes its place from then on.
func (f *File) Save(text []byte, seen State, name string) (State, error) {
	f.guard.Lock()
	defer f.guard.Unlock()
	target := f.path
	switch {
	case name != "":
		if !naming.IsYAML(name) {
			name += ".yaml"
		}
		if strings.ContainsAny(name, `/\:`) || name[0] == '.' || !filepath.IsLocal(name) || strings.EqualFold(name, naming.Project) {
			return seen, fmt.Errorf("%s cannot name an effect beside this one", problem.Quote(name))
		}
		target, seen.Version = path.Join(path.Dir(f.path), name), ""
	case seen.Path != f.path:
		return seen, fmt.Errorf("another page has gone on to %s, so %w", problem.Printable(f.path), ErrConflict)
	case f.stub != nil:
		seen.Version = ""
	}
	if err := replace(target, text, seen.Version); err != nil {
		return seen, err
	}
	f.path, f.stub = target, nil
	return State{target, version(text)}, nil
}

func replace(file string, text []byte, expected string) error {
	if info, err := os.Stat(file); err == nil && info.Mode().Perm()&0o200 == 0 {
		return fmt.Errorf("cannot write %s: it is read-only", problem.Printable(file))
	}
	var files atomicfile.Set
	defer files.Abort()
	temporary, err := files.Create(file)
	if err != nil {
		return err
	}
	_, err = temporary.Write(text)
	// The look comes last, so that another program has the least time in which to slip in a save.
	if err := cmp.Or(err, temporary.Sync(), unchanged(file, expected)); err != nil {
		return err
	}
	return files.Commit()
}

// unchanged returns an error unless a file has some version, or is not there.
func unchanged(file, expected string) error {
	if expected == "" && exists(file) {
		return fmt.Errorf("%s already exists, so %w", problem.Printable(file), ErrConflict)
	}
	data, err := new(input.Files).ReadEffect(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err == nil && version(data) != expected:
		return fmt.Errorf("%s was changed by another program, so %w", problem.Printable(file), ErrConflict)
	}
	return err
}
