package input

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/textfile"
)

// longestPath bounds the recursion of a search, in bytes.
const longestPath = 4096

// List returns the names in a folder, in order, or nothing if it cannot be read.
func (f *Files) List(folder string) []string {
	f.seek(folder)
	return slices.Clone(f.list(folder))
}

// Find returns a path as the folders spell it, if it is there in any letter case.
func (f *Files) Find(name string) (string, bool) {
	folder, base := path.Dir(name), path.Base(name)
	if len(name) > longestPath || folder == name || base == ".." {
		return "", false
	}
	if len(f.list(folder)) == 0 {
		var ok bool
		if folder, ok = f.Find(folder); !ok {
			return "", false
		}
	}
	f.seek(path.Join(folder, base))
	names := f.list(folder)
	i := slices.Index(names, base)
	if i < 0 {
		i = slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, base) })
	}
	if i < 0 {
		return "", false
	}
	return path.Join(folder, names[i]), true
}

// Suggest returns a clause that names a file like a missing one, or "".
func (f *Files) Suggest(missing string) string {
	if near := problem.Nearest(path.Base(missing), f.list(path.Dir(missing))); near != "" && near != path.Base(missing) {
		return problem.DidYouMean(near)
	}
	return ""
}

// Mend returns the file that a path with bad bytes names, taking each for any letter but ASCII's, if just one fits.
func (f *Files) Mend(name string) string {
	if !strings.Contains(name, textfile.BadByte) || len(name) > longestPath || path.Dir(name) == name {
		return name
	}
	folder, written := f.Mend(path.Dir(name)), path.Base(name)
	fitting := slices.DeleteFunc(f.List(folder), func(other string) bool {
		return !slices.EqualFunc([]rune(written), []rune(other), func(a, b rune) bool {
			return a == b || (string(a) == textfile.BadByte && b > unicode.MaxASCII)
		})
	})
	if len(fitting) == 1 {
		written = fitting[0]
	}
	return path.Join(folder, written)
}

// Walk returns the paths under a folder, nearest first, for a search by what files hold. It follows no link to a folder,
// and passes over hidden ones and those that hold a file with one of the markers as its name.
func (f *Files) Walk(root string, markers ...string) (paths []string) {
	const mostPaths = 1_000_000
	isMarker := func(e fs.DirEntry) bool { return slices.Contains(markers, e.Name()) }
	folders := []string{root}
	for depth := 0; depth <= limit.Depth && len(folders) > 0; depth++ {
		var next []string
		for _, folder := range folders {
			f.seek(folder)
			entries := f.readEntries(folder)
			if len(paths) > mostPaths || slices.ContainsFunc(entries, isMarker) {
				continue
			}
			for _, entry := range entries {
				if !entry.IsDir() {
					paths = append(paths, path.Join(folder, entry.Name()))
				} else if !strings.HasPrefix(entry.Name(), ".") {
					next = append(next, path.Join(folder, entry.Name()))
				}
			}
		}
		folders = next
	}
	return paths
}

// Peek returns up to some bytes from the start of a file, or nothing if it cannot be read. It does not make the
// file one of the effect's, so a search may look into many. It must then Read the one that it settles on.
func (f *Files) Peek(name string, most int64) []byte {
	system, name, err := f.locate(name)
	if err != nil {
		return nil
	}
	if info, err := fs.Stat(system, name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := system.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, most))
	return data
}

func (f *Files) seek(name string) {
	if !strings.HasPrefix(name, BuiltinRoot) {
		f.Sought = append(f.Sought, name)
	}
}

func (f *Files) list(folder string) []string {
	if f.listings == nil {
		f.listings = map[string][]string{}
	}
	if _, known := f.listings[folder]; !known {
		var names []string
		for _, entry := range f.readEntries(folder) {
			names = append(names, entry.Name())
		}
		f.listings[folder] = names
	}
	return f.listings[folder]
}

func (f *Files) readEntries(folder string) []fs.DirEntry {
	system, folder, err := f.locate(folder)
	if err != nil {
		return nil
	}
	if info, err := fs.Stat(system, folder); err != nil || !info.IsDir() {
		return nil
	}
	entries, _ := fs.ReadDir(system, folder)
	return entries
}
