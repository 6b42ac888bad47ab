package promises

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// A program is a build of fxbake, at work in a folder.
type program struct {
	path, folder string
	environment  []string
}

// programs returns the release and the current build, each in its own copy of testdata.
func programs(t *testing.T) (release, current program) {
	t.Helper()
	release = program{path: os.Getenv("FXBAKE_RELEASE"), environment: []string{"FXBAKE_SIMD=off"}} // its assembly drew specks
	current = program{path: os.Getenv("FXBAKE_CURRENT")}
	if release.path == "" || current.path == "" {
		t.Skip(".ci/checks/35-promises runs this")
	}
	t.Parallel()
	release.folder, current.folder = copyOfTestdata(t), copyOfTestdata(t)
	return release, current
}

func copyOfTestdata(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	// No turn or mirror leaves this texture as it was.
	dot := image.NewNRGBA(image.Rect(0, 0, 16, 12))
	for y := range 12 {
		for x := range 16 {
			alpha := max(0, 255-5*(x-8)*(x-8)-9*(y-6)*(y-6))
			dot.SetNRGBA(x, y, color.NRGBA{R: 255, G: uint8(255 - 12*x), B: uint8(255 - 20*y), A: uint8(alpha)})
		}
	}
	for _, name := range []string{"imported/dot.png", "native/dot.png"} {
		clitest.WriteFile(t, filepath.Join(folder, name), clitest.PNGText(t, dot))
	}
	return folder
}

// run runs a command line, whose words are parted by spaces.
func (p program) run(t *testing.T, line string) clitest.Outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), p.path, strings.Fields(line)...)
	command.Dir, command.Stdout, command.Stderr = p.folder, &stdout, &stderr
	command.Env = append(command.Environ(), p.environment...)
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	return clitest.Outcome{Code: command.ProcessState.ExitCode(), Stdout: stdout.String(), Stderr: stderr.String()}
}

// succeed runs a command line that must exit 0, and returns its standard output.
func (p program) succeed(t *testing.T, line string) string {
	t.Helper()
	got := p.run(t, line)
	if got.Code != 0 {
		t.Fatalf("%s %s: exit %d\n%.2000s%s", p.path, line, got.Code, got.Stdout, got.Stderr)
	}
	return got.Stdout
}

// effects lists the presets, and the effects in testdata.
func (p program) effects(t *testing.T) (names []string) {
	t.Helper()
	for line := range strings.Lines(p.succeed(t, "list")) {
		names = append(names, strings.Fields(line)[0])
	}
	for _, pattern := range []string{"testdata/imported/*", "testdata/native/*.yaml"} {
		paths, err := filepath.Glob(pattern)
		if err != nil || len(paths) == 0 {
			t.Fatalf("nothing matches %s: %v", pattern, err)
		}
		for _, path := range paths {
			names = append(names, strings.TrimPrefix(filepath.ToSlash(path), "testdata/"))
		}
	}
	return names
}
