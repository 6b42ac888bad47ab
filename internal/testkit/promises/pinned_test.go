package promises

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
	"github.com/fxbake/fxbake/presets"
)

var update = flag.Bool("update", false, "pin what is new; it never drops a name or replaces a file")

// pin stores a file, unless one is there.
func pin(t *testing.T, name, content string) {
	t.Helper()
	if _, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) {
		clitest.WriteFile(t, name, content)
	}
}

// filesUnder lists the files in a folder and below it, which must not be none.
func filesUnder(t *testing.T, folder string) (names []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	if err != nil || len(names) == 0 {
		t.Fatalf("nothing is in %s: %v", folder, err)
	}
	return names
}

// levelsOf returns the values in a PNG file as they are stored, hidden ones included. Of 16 bits it gives the upper 8.
func levelsOf(t *testing.T, name string) (size image.Point, levels []byte) {
	t.Helper()
	picture, err := png.Decode(strings.NewReader(clitest.ReadFile(t, name)))
	switch picture := picture.(type) {
	case nil:
		t.Fatalf("%s: %v", name, err)
	case *image.NRGBA:
		levels = picture.Pix
	case *image.NRGBA64:
		for value := range slices.Chunk(picture.Pix, 2) {
			levels = append(levels, value[0])
		}
	default:
		levels = clitest.ToNRGBA(picture).Pix
	}
	return picture.Bounds().Size(), levels
}

func lookAlike(t *testing.T, pinned, current string) {
	t.Helper()
	wantSize, want := levelsOf(t, pinned)
	size, got := levelsOf(t, current)
	if size != wantSize || bytes.Equal(want[4:], want[:len(want)-4]) {
		t.Errorf("%s is %v and must not be plain; it is now %v", pinned, wantSize, size)
	} else if worst, at := worstOf(got, want); worst > mostLevels {
		t.Errorf("%s has moved by %d levels at %d,%d", pinned, worst, at/4%size.X, at/4/size.X)
	}
}

// TestPinnedPresets holds each preset that the first release lacks to four small frames.
func TestPinnedPresets(t *testing.T) {
	const folder = "pinned/presets"
	release, current := programs(t)
	var names []string
	if *update {
		released := release.effects(t)
		names = slices.DeleteFunc(presets.Names(), func(name string) bool { return slices.Contains(released, name) })
	} else {
		for _, file := range filesUnder(t, folder) {
			names = append(names, strings.TrimSuffix(file, ".png"))
		}
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			line := fmt.Sprintf("sheet %s --size 24 --grid 4x1 --padding 0 --alpha premultiplied -o %[1]s.png", name)
			if strings.HasPrefix(name, "gas-") {
				line += " --set density=0.05" // which leaves the flow as it is
			}
			current.succeed(t, line)
			pinned, drawn := path.Join(folder, name+".png"), filepath.Join(current.folder, name+".png")
			if *update {
				pin(t, pinned, clitest.ReadFile(t, drawn))
			}
			lookAlike(t, pinned, drawn)
		})
	}
}

// storedFolders says where each part of pinned/project lies in a project. Git would ignore a folder called .fxbake.
var storedFolders = map[string]string{"baked": "baked", "baselines": "baselines", "records": ".fxbake/records"}

// features returns the program, at work in its copy of testdata/features.
func (p program) features() program {
	p.folder = filepath.Join(p.folder, "features")
	return p
}

func pinProject(t *testing.T, p program) {
	t.Helper()
	p.succeed(t, "build")
	p.succeed(t, "test --update")
	for part, place := range storedFolders {
		for _, name := range filesUnder(t, filepath.Join(p.folder, place)) {
			pin(t, path.Join("pinned/project", part, name), clitest.ReadFile(t, filepath.Join(p.folder, place, name)))
		}
	}
}

// TestPinnedProject opens the baselines and the build records that testdata/features stored, and bakes it again.
func TestPinnedProject(t *testing.T) {
	fresh, current := programs(t)
	if *update {
		fresh.path, fresh.environment = current.path, nil
		pinProject(t, fresh.features())
	}
	current = current.features()
	for part, place := range storedFolders {
		if err := os.CopyFS(filepath.Join(current.folder, place), os.DirFS(path.Join("pinned/project", part))); err != nil {
			t.Fatal(err)
		}
	}

	var report struct {
		Entries []struct{ Name, Status, Error string }
	}
	decode(t, current.run(t, "test --json --report none").Stdout, &report)
	equal := 0
	for _, e := range report.Entries {
		if e.Status == "equal" {
			equal++
		} else if e.Status != "added" {
			t.Errorf("the baseline of %s: %s %s", e.Name, e.Status, e.Error)
		}
	}
	if pinned := len(filesUnder(t, "pinned/project/baselines")); equal != pinned {
		t.Errorf("%d of %d baselines are equal", equal, pinned)
	}

	// Only a stored record says that the style sheet is its entry's to remove.
	const dropped = "variants.css"
	edit(t, filepath.Join(current.folder, "fxbake.yaml"), "format: [json, css]", "format: json")
	current.succeed(t, "build --force")
	baked := filesUnder(t, filepath.Join(current.folder, "baked"))
	for _, name := range filesUnder(t, "pinned/project/baked") {
		switch {
		case slices.Contains(baked, name) == (name == dropped):
			t.Errorf("building again must leave every file but %s, and got %s wrong", dropped, name)
		case path.Ext(name) == ".png":
			lookAlike(t, path.Join("pinned/project/baked", name), filepath.Join(current.folder, "baked", name))
		}
	}
}

// TestPinnedProjectHasEveryKey keeps testdata/features whole: it uses each key of an effect that the first release lacks.
func TestPinnedProjectHasEveryKey(t *testing.T) {
	release, current := programs(t)
	var text strings.Builder
	for _, name := range filesUnder(t, "testdata/features") {
		if path.Ext(name) == ".yaml" && name != "fxbake.yaml" {
			text.WriteString(clitest.ReadFile(t, path.Join("testdata/features", name)))
		}
	}
	released := release.keys(t).words()
	for _, word := range current.keys(t).words().sorted() {
		if !released[word] && !hasKey(text.String(), word) {
			t.Errorf("no effect in testdata/features has the key %s", word)
		}
	}
}

// words returns the last part of each key's path.
func (keys names) words() names {
	words := names{}
	for key := range keys {
		if !strings.Contains(key, " ") {
			words[key[strings.LastIndex(key, ".")+1:]] = true
		}
	}
	return words
}
