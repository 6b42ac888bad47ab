package input

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
)

// Walk returns the paths under a folder, nearest first, for a search by what files hold. It follows no link to a folder,
// and passes over hidden ones and those that hold a file with one of the markers as its name.
func (f *Files) Walk(root string, markers ...string) (paths []string) {
	const mostPaths = 1_000_000
	folders := []string{root}
	for depth := 0; depth <= limit.Depth && len(folders) > 0; depth++ {
		var next []string
		for _, folder := range folders {
			f.seek(folder)
			entries := f.readEntries(folder)
			if len(paths) > mostPaths || slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return slices.Contains(markers, e.Name()) }) {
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
