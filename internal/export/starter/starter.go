// Package starter writes new effect files to edit.
package starter

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/fxbake/fxbake/internal/files/naming"
	"github.com/fxbake/fxbake/presets"
)

//go:embed starter.yaml
var starter []byte

// Write makes a file from an effect, or from "" for the simplest one, and returns its path. It never replaces a file.
func Write(path, from string) (string, error) {
	if _, name := filepath.Split(path); name == "" {
		return "", errors.New("the new effect needs a name")
	}
	if !naming.IsYAML(path) {
		path += ".yaml"
	}
	text, err := startingText(from, filepath.Dir(path))
	if err != nil {
		return "", err
	}
	return path, writeNew(path, text)
}

// startingText returns a copy of an effect for a folder. Where a copy would lose
// the files that the effect refers to, or is not YAML, the text extends it instead.
func startingText(from, folder string) ([]byte, error) {
	if from == "" {
		return starter, nil
	}
	e, err := presets.Load(from, presets.Options{})
	if err != nil {
		return nil, err
	}
	if text := presets.Text(from); text != nil {
		return text, nil
	}
	source, errSource := filepath.Abs(from)
	folder, errFolder := filepath.Abs(folder)
	if err := errors.Join(errSource, errFolder); err != nil {
		return nil, err
	}
	if naming.IsYAML(from) && (len(e.Files) == 1 || filepath.Dir(source) == folder) {
		return os.ReadFile(from)
	}
	if relative, err := filepath.Rel(folder, source); err == nil {
		source = relative
	}
	const stub = "version: 1\nextends: %q\n# Keys and emitters that you add here are laid over that effect's.\n"
	return fmt.Appendf(nil, stub, filepath.ToSlash(source)), nil
}

func writeNew(path string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists, and was left alone", path)
	} else if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
