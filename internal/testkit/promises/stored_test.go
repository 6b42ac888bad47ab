package promises

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

func TestBaselines(t *testing.T) {
	release, current := programs(t)
	current.folder = release.folder
	release.succeed(t, "test --update")
	current.succeed(t, "test --report none")

	// An old baseline still finds a change, and says which key made it.
	edit(t, filepath.Join(current.folder, "still.yaml"), "color: orange", "color: cyan")
	got := current.run(t, "test still.yaml --json")
	if got.Code != 1 || !fieldsOf(t, got.Stdout)[".entries[].keys[].before as string"] {
		t.Errorf("after an edit: exit %d\n%s%s", got.Code, got.Stdout, got.Stderr)
	}
}

func TestProject(t *testing.T) {
	release, current := programs(t)
	current.folder = release.folder
	release.succeed(t, "build")
	built := release.outputs(t)

	// Only the release's record says that the style sheet is this entry's to remove.
	edit(t, filepath.Join(current.folder, "fxbake.yaml"), "format: [json, css]", "format: json")
	delete(built, "out/atlas.css")
	if err := os.Remove(filepath.Join(current.folder, "out/still.gif")); err != nil {
		t.Fatal(err)
	}
	current.succeed(t, "build")
	rebuilt := current.outputs(t)
	if rebuilt["out/atlas.css"] {
		t.Error("the release's build records were not understood")
	}
	noneLost(t, "build", built, rebuilt)
	current.succeed(t, "build --check")
}

// TestProjectHasEveryKey keeps the two projects whole: each long flag of render and sheet is a key of one.
func TestProjectHasEveryKey(t *testing.T) {
	release, current := programs(t)
	first, later := clitest.ReadFile(t, "testdata/fxbake.yaml"), clitest.ReadFile(t, "testdata/features/fxbake.yaml")
	notKeys := []string{"shard", "json", "quiet", "threads", "max-memory", "help"}
	for _, command := range []string{"render", "sheet"} {
		released := release.flags(t, command)
		for flag := range current.flags(t, command) {
			key, project := strings.Trim(flag, "-="), later
			if released[flag] {
				project = first
			}
			if len(key) > 1 && !slices.Contains(notKeys, key) && !hasKey(project, key) {
				t.Errorf("the projects in testdata do not use %s", key)
			}
		}
	}
}

func hasKey(yaml, key string) bool {
	return regexp.MustCompile(`(?m)(^|[ {])` + key + `:`).MatchString(yaml)
}

func edit(t *testing.T, path, from, to string) {
	t.Helper()
	text := clitest.ReadFile(t, path)
	if !strings.Contains(text, from) {
		t.Fatalf("%s does not hold %q", path, from)
	}
	clitest.WriteFile(t, path, strings.Replace(text, from, to, 1))
}
