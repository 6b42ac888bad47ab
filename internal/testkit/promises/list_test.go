package promises

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/internal/testkit/clitest"
	"github.com/fxbake/fxbake/presets"
)

const listPath = "pinned/names.txt"

// TestPinnedNames holds today's names to a list, which may only grow. It leaves out the keys that the first release holds.
func TestPinnedNames(t *testing.T) {
	release, current := programs(t)
	all := names{}
	addGoNames(t, all)
	addRoutes(t, all)
	addPresets(t, all)
	current.addCommands(t, all)
	current.features().addResults(t, all)
	current.features().addParticles(t, all)
	released := release.keys(t)
	for key := range current.keys(t) {
		if !released[key] {
			all.add("key %s", key)
		}
	}

	list, err := os.ReadFile(listPath)
	if isFirst := *update && errors.Is(err, fs.ErrNotExist); !isFirst {
		promised := names{}
		for line := range strings.Lines(string(list)) {
			promised[strings.TrimSpace(line)] = true
		}
		noneLost(t, listPath, promised, all)
	}
	if *update && !t.Failed() {
		clitest.WriteFile(t, listPath, strings.Join(all.sorted(), "\n")+"\n")
	}
}

var routeInSource = regexp.MustCompile(`HandleFunc\("([^"]+)"`)

func addRoutes(t *testing.T, to names) {
	t.Helper()
	for _, match := range routeInSource.FindAllStringSubmatch(clitest.ReadFile(t, "../../preview/server.go"), -1) {
		to.add("route %s", match[1])
	}
}

func addPresets(t *testing.T, to names) {
	t.Helper()
	for _, name := range presets.Names() {
		e, err := presets.Load(name, presets.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range e.Params {
			to.add("preset %s: parameter %s", name, p.Name)
		}
		for _, emitter := range e.Emitters {
			to.add("preset %s: emitter %s", name, emitter)
		}
	}
}

// addCommands adds their flags, and the words that those take. The names of warnings are among them.
func (p program) addCommands(t *testing.T, to names) {
	t.Helper()
	for _, command := range p.commands(t) {
		for flag := range p.flags(t, command) {
			to.add("command %s %s", command, flag)
		}
	}
	for _, s := range job.Settings(^job.Command(0)) {
		for _, word := range s.Words {
			to.add("choice --%s=%s", s.Name, word)
		}
	}
}

// addResults adds the JSON fields and the files that come of the newer features.
func (p program) addResults(t *testing.T, to names) {
	t.Helper()
	const small = " --size 16 --frames 2"
	for _, line := range []string{
		"info numbers.yaml" + small,
		"render haze.yaml --pass motion,distort,sixway --vary rotate=0,90 -o out/{variant}.apng" + small,
		"sheet haze.yaml --pass normal,motion,distort --vary rotate=0,90 --format json,phaser -o out/sheet.png" + small,
		"diff haze.yaml numbers.yaml --report out/report" + small,
		"test numbers.yaml --report none",
	} {
		command, _, _ := strings.Cut(line, " ")
		for field := range fieldsOf(t, p.run(t, line+" --json").Stdout) {
			to.add("json %s %s", command, field)
		}
	}
	for name := range p.outputs(t) {
		if !strings.Contains(name, ".frames.") && !strings.HasPrefix(name, "out/report/report.json ") { // held as the release's, and as diff's
			to.add("file %s", name)
		}
	}
}

// addParticles adds a digest of each effect's particles, which must never change.
func (p program) addParticles(t *testing.T, to names) {
	t.Helper()
	const columns = 16 // more may follow them
	for _, name := range filesUnder(t, p.folder) {
		kind := filepath.Ext(name)
		if name == "fxbake.yaml" || (kind != ".yaml" && kind != ".tscn" && kind != ".prefab") {
			continue
		}
		sum, rows := sha256.New(), -1
		for row := range strings.Lines(p.succeed(t, "dump --at 0.15,0.4321 "+name)) {
			fmt.Fprintln(sum, strings.Split(strings.TrimSpace(row), ",")[:columns])
			rows++
		}
		to.add("particles of %s: %d rows, %.8x", name, rows, sum.Sum(nil))
	}
}
