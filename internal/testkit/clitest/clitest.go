// Package clitest lets a test drive fxbake as a user does: through command lines, in a folder of its own.
package clitest

import (
	"bytes"
	"encoding/csv"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/cli"
)

// An Outcome is what a command line did.
type Outcome struct {
	Code           int
	Stdout, Stderr string
}

// InFolder moves the test into a new folder, with files given as pairs of a path and its text.
func InFolder(t *testing.T, files ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for i := 0; i < len(files); i += 2 {
		WriteFile(t, files[i], files[i+1])
	}
}

// WriteFile writes a file, and the folders above it.
func WriteFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// ReadFile returns a file's text.
func ReadFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Tree lists the files and folders under the working folder.
func Tree(t *testing.T) []string {
	t.Helper()
	var paths []string
	err := fs.WalkDir(os.DirFS("."), ".", func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths[1:]
}

// Run runs a command line in this process.
func Run(t *testing.T, args ...string) Outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	code := cli.Run(t.Context(), args, &stdout, &stderr)
	return Outcome{code, stdout.String(), stderr.String()}
}

// Succeed runs a command line that must exit 0, and returns its standard output.
func Succeed(t *testing.T, args ...string) string {
	t.Helper()
	got := Run(t, args...)
	if got.Code != 0 {
		t.Fatalf("fxbake %s: exit %d\n%s", strings.Join(args, " "), got.Code, got.Stderr)
	}
	return got.Stdout
}

// Refuse runs a command line that must exit 2 with some words in its message, and change no file's name.
func Refuse(t *testing.T, want string, args ...string) {
	t.Helper()
	before := strings.Join(Tree(t), " ")
	if got := Run(t, args...); got.Code != 2 || !strings.Contains(got.Stderr, want) {
		t.Errorf("fxbake %s: exit %d, want 2 and %q in:\n%s", strings.Join(args, " "), got.Code, want, got.Stderr)
	}
	if after := strings.Join(Tree(t), " "); after != before {
		t.Errorf("fxbake %s changed the folder from %q to %q", strings.Join(args, " "), before, after)
	}
}

// PNGText returns a picture as a PNG file.
func PNGText(t *testing.T, picture image.Image) string {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

// ReadPNG decodes a file with Go's own decoder.
func ReadPNG(t *testing.T, path string) *image.NRGBA {
	t.Helper()
	picture, err := png.Decode(strings.NewReader(ReadFile(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	if straight, ok := picture.(*image.NRGBA); ok {
		return straight
	}
	return ToNRGBA(picture)
}

// ToNRGBA returns a copy of a picture with straight alpha.
func ToNRGBA(picture image.Image) *image.NRGBA {
	straight := image.NewNRGBA(picture.Bounds())
	draw.Draw(straight, straight.Rect, picture, image.Point{}, draw.Src)
	return straight
}

// A Dumped is a row of dump's CSV.
type Dumped struct {
	Emitter string
	Value   map[string]float64
}

// Dump runs fxbake dump, and returns its rows.
func Dump(t *testing.T, args ...string) []Dumped {
	t.Helper()
	table, err := csv.NewReader(strings.NewReader(Succeed(t, append([]string{"dump"}, args...)...))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	rows := make([]Dumped, len(table)-1)
	for i, cells := range table[1:] {
		rows[i] = Dumped{cells[2], map[string]float64{}}
		for column, cell := range cells {
			rows[i].Value[table[0][column]], err = strconv.ParseFloat(cell, 64)
			if err != nil && column != 2 {
				t.Fatal(err)
			}
		}
	}
	return rows
}

// RawFrames renders to standard output, and returns the RGBA bytes.
func RawFrames(t *testing.T, args ...string) string {
	t.Helper()
	return Succeed(t, append([]string{"render", "-o", "-"}, args...)...)
}
