package cli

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
)

type outcome struct {
	code           int
	stdout, stderr string
}

// inFolder moves the test into a new folder, with files given as pairs of a path and its text.
func inFolder(t *testing.T, files ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for i := 0; i < len(files); i += 2 {
		writeFile(t, files[i], files[i+1])
	}
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// tree lists the files and folders under the working folder.
func tree(t *testing.T) []string {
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

// fxbake runs a command line in this process.
func fxbake(t *testing.T, args ...string) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	code := run(t.Context(), append([]string{"fxbake"}, args...), streams{stdout: &stdout, stderr: &stderr})
	return outcome{code, stdout.String(), stderr.String()}
}

// succeed runs a command line that must exit 0, and returns its standard output.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	got := fxbake(t, args...)
	if got.code != exitOK {
		t.Fatalf("fxbake %s: exit %d\n%s", strings.Join(args, " "), got.code, got.stderr)
	}
	return got.stdout
}

// refuse runs a command line that must exit 2 with some words in its message, and change no file's name.
func refuse(t *testing.T, want string, args ...string) {
	t.Helper()
	before := strings.Join(tree(t), " ")
	if got := fxbake(t, args...); got.code != exitError || !strings.Contains(got.stderr, want) {
		t.Errorf("fxbake %s: exit %d, want 2 and %q in:\n%s", strings.Join(args, " "), got.code, want, got.stderr)
	}
	if after := strings.Join(tree(t), " "); after != before {
		t.Errorf("fxbake %s changed the folder from %q to %q", strings.Join(args, " "), before, after)
	}
}

func pngText(t *testing.T, picture image.Image) string {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func readPNG(t *testing.T, path string) *image.NRGBA {
	t.Helper()
	picture, err := png.Decode(strings.NewReader(readFile(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	if straight, ok := picture.(*image.NRGBA); ok {
		return straight
	}
	return toNRGBA(picture)
}

func toNRGBA(picture image.Image) *image.NRGBA {
	straight := image.NewNRGBA(picture.Bounds())
	draw.Draw(straight, straight.Rect, picture, image.Point{}, draw.Src)
	return straight
}

// A dumped is a row of dump's CSV.
type dumped struct {
	emitter string
	value   map[string]float64
}

func dump(t *testing.T, args ...string) []dumped {
	t.Helper()
	table, err := csv.NewReader(strings.NewReader(succeed(t, append([]string{"dump"}, args...)...))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	rows := make([]dumped, len(table)-1)
	for i, cells := range table[1:] {
		rows[i] = dumped{cells[2], map[string]float64{}}
		for column, cell := range cells {
			if rows[i].value[table[0][column]], err = strconv.ParseFloat(cell, 64); err != nil && column != 2 {
				t.Fatal(err)
			}
		}
	}
	return rows
}
