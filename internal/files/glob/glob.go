// Package glob finds the files that a pattern stands for, on the command line and in a project alike.
//
// A pattern takes *, ? and [a-z] within a name, and ** for any depth of folders.
// As in a shell, wildcards pass over hidden names, and ** follows no link.
package glob

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/fxbake/fxbake/internal/base/problem"
)

// IsPattern reports whether a text has a wildcard.
func IsPattern(text string) bool { return strings.ContainsAny(text, "*?[") }

// Braces are ordinary characters, as they stand for {name} elsewhere.
var plainBraces = strings.NewReplacer(`\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`)

// Match returns the files and folders that fit a pattern with forward slashes, folder by folder.
func Match(files fs.FS, pattern string) []string {
	pattern = plainBraces.Replace(path.Clean(pattern))
	// The library follows links for every part of a pattern or for none, so it is given one part at a time.
	matches := []string{"."}
	parts := strings.Split(pattern, "/")
	for i, part := range parts {
		options := []doublestar.GlobOption{doublestar.WithNoHidden()}
		if part == "**" {
			options = append(options, doublestar.WithNoFollow())
			if i < len(parts)-1 {
				part = "**/" // folders only
			} else {
				options = append(options, doublestar.WithFilesOnly())
			}
		}
		var deeper []string
		for _, folder := range matches {
			inside, _ := fs.Sub(files, folder)
			names, _ := doublestar.Glob(inside, part, options...) // a bad pattern, or what cannot be read, gives no match
			for _, name := range names {
				deeper = append(deeper, path.Join(folder, name))
			}
		}
		if parts[i] == "**" {
			deeper = slices.Compact(slices.Sorted(slices.Values(deeper)))
		}
		matches = deeper
	}
	return matches
}

// Expand replaces each pattern among a command's arguments by the paths that fit it.
// A file that exists is no pattern, and a pattern that matches nothing is an error.
func Expand(args []string) ([]string, error) {
	var names []string
	for _, arg := range args {
		if _, err := os.Lstat(arg); err == nil || !IsPattern(arg) {
			names = append(names, arg)
			continue
		}
		base, pattern := doublestar.SplitPattern(plainBraces.Replace(filepath.ToSlash(filepath.Clean(arg))))
		matches := Match(os.DirFS(base+"/"), pattern)
		if len(matches) == 0 {
			return nil, fmt.Errorf("the pattern %s matches nothing", problem.Quote(arg))
		}
		for _, match := range matches {
			names = append(names, filepath.Join(base, match))
		}
	}
	return names, nil
}
