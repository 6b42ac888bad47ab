// Package search finds the effects in a folder, for every command that takes one.
package search

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/load"
	"github.com/fxbake/fxbake/internal/load/input"
)

// An Entry is a file or a folder that a search meets.
type Entry struct {
	Name     string // from where the search began, with forward slashes
	IsFolder bool
}

// Walk yields a folder of the machine's and what is in it, and an error for each folder that cannot be read.
// It leaves out what is [PassedOver] and some other folders, and follows no link to a folder.
func Walk(dir string, leaveOut ...string) iter.Seq2[Entry, error] {
	var unwanted []fs.FileInfo
	for _, folder := range leaveOut {
		if info, err := os.Stat(folder); err == nil {
			unwanted = append(unwanted, info)
		}
	}
	isUnwanted := func(folder fs.DirEntry) bool {
		info, err := folder.Info()
		return err == nil && slices.ContainsFunc(unwanted, func(u fs.FileInfo) bool { return os.SameFile(u, info) })
	}
	return func(yield func(Entry, error) bool) {
		_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error { // errors are yielded
			switch {
			case err != nil:
				err = fmt.Errorf("cannot search %s: %w", problem.Printable(dir), err)
			case name == ".":
			case entry.IsDir() && (PassedOver(name) || isUnwanted(entry)):
				return fs.SkipDir
			case PassedOver(name):
				return nil
			}
			if !yield(Entry{name, err != nil || entry.IsDir()}, err) {
				return fs.SkipAll
			}
			return nil
		})
	}
}

// Files lists the files that [Walk] meets.
func Files(dir string, leaveOut ...string) (names []string, err error) {
	for entry, err := range Walk(dir, leaveOut...) {
		if err != nil {
			return nil, err
		}
		if !entry.IsFolder {
			names = append(names, entry.Name)
		}
	}
	return names, nil
}

// PassedOver reports whether a search leaves out a path, which starts from where the search began.
func PassedOver(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return strings.HasPrefix(part, ".") || part == "node_modules"
	})
}

var (
	usualExtensions = strings.Fields(".yaml .yml .json .plist .pex .p .party .particle .tscn .prefab")
	// The bulk of a game's files are not worth opening. Nor are the copies that editors and merges leave.
	otherExtensions = strings.Fields(`.png .jpg .jpeg .gif .webp .bmp .tga .tif .tiff .exr .psd .dds .ktx .svg
		.wav .ogg .mp3 .mp4 .webm .ttf .otf .fbx .obj .glb .gltf .blend .zip .bin .dll .so .exe
		.c .cpp .h .cs .gd .go .java .js .ts .map .lua .py .md .html .css .meta .import .uid .bak .orig .tmp
		.mat .unity .anim .controller .shader`)
)

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// NamedLikeEffect reports whether a file has an extension that some tool gives its effects.
func NamedLikeEffect(name string) bool { return slices.Contains(usualExtensions, extension(name)) }

// MayBeEffect reports whether a search looks into a file of this name.
func MayBeEffect(name string) bool {
	return !slices.Contains(otherExtensions, extension(name)) && !strings.HasSuffix(name, "~")
}

// IsEffect judges a file by its content. One that is named like an effect and cannot be read counts, so that the reason is reported.
func IsEffect(files fs.FS, name string, presets []string) bool {
	if !MayBeEffect(name) {
		return false
	}
	info, err := fs.Stat(files, name)
	if errors.Is(err, fs.ErrNotExist) || (err == nil && (info.IsDir() || info.Size() > limit.ForeignBytes)) {
		return false
	}
	const headBytes = 8 << 10 // enough to tell another tool's effect by
	reader := &input.Files{FS: files}
	if !NamedLikeEffect(name) && !load.Recognize(name, reader.Peek(name, headBytes), nil, nil) {
		return false
	}
	data, err := reader.Read(name, limit.ForeignBytes)
	return err != nil || load.Recognize(name, data, presets, files)
}
