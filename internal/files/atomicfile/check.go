package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Locate returns where one of the set's paths is, from the working folder.
func (s *Set) Locate(path string) string {
	if s.Dir == "" || filepath.IsAbs(path) {
		return path
	}
	return s.Dir + string(filepath.Separator) + path
}

// Resolve returns the absolute path that writing to a path would change, and the
// file that is there now, if any. It refuses anything but a regular file.
func (s *Set) Resolve(path string) (target string, existing fs.FileInfo, err error) {
	existing, err = os.Stat(s.Locate(path))
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return "", nil, writeError(path, err)
	case existing.IsDir():
		return "", nil, writeError(path, errors.New("it is a folder"))
	case !existing.Mode().IsRegular():
		return "", nil, writeError(path, errors.New("it is a special file, not a regular one"))
	}
	if target, err = follow(s.Locate(path), 0); err == nil {
		target, err = filepath.Abs(target)
	}
	return target, existing, writeError(path, err)
}

// follow is EvalSymlinks for a path whose end may not exist yet.
func follow(path string, links int) (string, error) {
	const mostLinks = 40
	resolved, err := filepath.EvalSymlinks(path)
	folder, name := filepath.Split(strings.TrimRight(filepath.FromSlash(path), string(filepath.Separator)))
	if !errors.Is(err, fs.ErrNotExist) || name == "" || links > mostLinks {
		return resolved, err
	}
	if folder != "" {
		if folder, err = follow(folder, links); err != nil {
			return "", err
		}
	}
	path = filepath.Join(folder, name)
	if pointsAt, err := os.Readlink(path); err == nil {
		if !filepath.IsAbs(pointsAt) {
			pointsAt = filepath.Join(folder, pointsAt)
		}
		return follow(pointsAt, links+1)
	}
	return path, nil
}

// Check returns an error unless every output can be written: none is a folder or
// a special file, none is one of the inputs, and no two are the same, ignoring case.
func (s *Set) Check(outputs, inputs []string) error {
	var read []fs.FileInfo
	for _, input := range inputs {
		if info, err := os.Stat(s.Locate(input)); err == nil {
			read = append(read, info)
		}
	}
	var folders []string
	taken := make(map[string]string, len(outputs))
	for _, path := range outputs {
		target, existing, err := s.Resolve(path)
		if err != nil {
			return err
		}
		for _, input := range read {
			if existing != nil && os.SameFile(existing, input) {
				return fmt.Errorf("cannot write %s: it is also an input", path)
			}
		}
		target = strings.ToLower(target)
		if other, clash := taken[target]; clash {
			const advice = "use {name} or {seed} to tell them apart, or {variant}"
			return fmt.Errorf("two results would be written to one path, %s and %s: %s", other, path, advice)
		}
		taken[target], folders = path, append(folders, filepath.Dir(target))
	}
	for i, folder := range folders {
		if other, clash := taken[folder]; clash {
			return fmt.Errorf("cannot write %s: its folder is another result, %s", outputs[i], other)
		}
	}
	return nil
}
