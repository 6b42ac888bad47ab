package input

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/fxbake/fxbake/internal/files/textfile"
)

// Mend returns the file that a path with bad bytes names, taking each for any letter but ASCII's, if just one fits.
func (f *Files) Mend(name string) string {
	const longestPath = 4096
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
