// Package input gives the readers of an effect its files and images, and keeps account of them.
package input

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/confine"
	"github.com/fxbake/fxbake/internal/files/gittree"
)

// BuiltinRoot starts the path of a file that is part of the program.
const BuiltinRoot = "preset:/"

// Files reads the files of one effect, and remembers which, and what was doubtful about them.
// Paths have forward slashes.
type Files struct {
	// FS holds the user's files. nil means the machine's own, where any path may be used.
	FS      fs.FS
	Builtin fs.FS
	// MaxMemory is the bytes that images may take; 0 means the default.
	MaxMemory int64

	// Paths lists the user's files that were asked for, even in vain.
	Paths []string
	// Sought lists the paths that searches looked for, and the folders that they looked through. A reader must read what
	// it finds, so that Paths tells how its searches ended.
	Sought   []string
	Warnings []problem.Warning

	listings map[string][]string
	pixels   int64 // of the images so far
	shortage error
}

// Heed returns an error, having remembered it if it is for want of memory.
func (f *Files) Heed(err error) error {
	if f.shortage == nil && errors.Is(err, limit.ErrMemory) {
		f.shortage = err
	}
	return err
}

// Shortage returns the first thing that was refused for want of memory, or nil.
// The effect must then fail, even if its reader made do with a stand-in.
func (f *Files) Shortage() error { return f.shortage }

// Warn records a warning about a file, once.
func (f *Files) Warn(name, file, format string, args ...any) {
	problem.Warn(&f.Warnings, name, file, format, args...)
}

// Beside returns the path that a reference in a file stands for. Backslashes count as slashes.
func Beside(file, reference string) string {
	reference = strings.ReplaceAll(reference, `\`, "/")
	if path.IsAbs(reference) || filepath.IsAbs(reference) {
		return path.Clean(reference)
	}
	return path.Join(path.Dir(file), reference)
}

// locate returns the file system that holds a path, and its name there.
func (f *Files) locate(name string) (fs.FS, string, error) {
	if rest, builtin := strings.CutPrefix(name, BuiltinRoot); builtin {
		return f.Builtin, rest, nil
	}
	if _, isOverlay := f.FS.(*Overlay); isOverlay || f.FS == nil {
		return hostFS{}, name, nil
	}
	if !fs.ValidPath(name) {
		return nil, "", confine.ErrOutside
	}
	return f.FS, name, nil
}

// hostFS is the machine's files, by any path.
type hostFS struct{}

func (hostFS) Open(name string) (fs.File, error)     { return os.Open(name) }
func (hostFS) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// Read returns a regular file of at most some bytes. The error names the file.
func (f *Files) Read(name string, most int64) ([]byte, error) {
	name = f.Mend(name)
	if !strings.HasPrefix(name, BuiltinRoot) && !slices.Contains(f.Paths, name) {
		f.Paths = append(f.Paths, name)
	}
	data, err := f.read(name, most)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", problem.Printable(name), problem.Reason(err))
	}
	return data, nil
}

// ReadEffect reads an effect's file, ours or another tool's, if there is memory to parse it.
// Parsers cannot be stopped half way, so the values are counted roughly, by what separates them.
func (f *Files) ReadEffect(name string) ([]byte, error) {
	const valueBytes, textCopies = 320, 3
	data, err := f.Read(name, limit.ForeignBytes)
	if err != nil {
		return nil, err
	}
	values := min(bytes.Count(data, []byte(","))+bytes.Count(data, []byte("\n")), limit.EffectValues)
	return data, f.Heed(limit.Reserve("parsing "+problem.Printable(name), int64(valueBytes*values+textCopies*len(data))))
}

func (f *Files) read(name string, most int64) ([]byte, error) {
	if o, isOverlay := f.FS.(*Overlay); isOverlay && path.Clean(name) == o.Path {
		return o.Data, nil
	}
	system, name, err := f.locate(name)
	if err != nil {
		return nil, err
	}
	// Looking first avoids opening a pipe, which would wait for ever.
	info, err := fs.Stat(system, name)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("it is a folder")
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case info.Size() > most:
		return nil, fmt.Errorf("its size is past the limit of %d MiB", most>>20)
	}
	if err := limit.Reserve("it", info.Size()); err != nil {
		return nil, f.Heed(err)
	}
	file, err := system.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	// With room for the whole file, reading makes no garbage.
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(file, most))
	return data.Bytes(), cmp.Or(err, gittree.RefusePointer(data.Bytes()))
}
