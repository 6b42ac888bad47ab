package stress

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/internal/testkit/clitest"
	"github.com/fxbake/fxbake/internal/testkit/randomfx"
	"github.com/fxbake/fxbake/internal/testkit/sweep"
)

var (
	combinations = flag.Int("combinations", 65, "how many random command lines to run; 1 also shows it")
	first        = flag.Int("first", 0, "the seed of the first command line or mutant")
)

// A trial is a command line on e.yaml.
type trial struct {
	*testing.T
	command job.Command
	flags   []randomfx.Setting
}

// otherEffects stand in for some of the random ones.
var otherEffects = []string{
	"extends: " + unityEffect + "\ncamera: {pitch: 20}", "extends: " + godotEffect, "extends: " + flatGodotEffect,
	"include: [{effect: " + unityEffect + "}, {effect: " + godotEffect + ", rotate: 30}, {effect: part.yaml, scale: 0.1}]",
}

func effectText(seed int) string {
	const every = 11
	if seed%every == 0 {
		return otherEffects[seed/every%len(otherEffects)] + "\nsize: 24\nduration: 0.3\nfps: 10\n"
	}
	return randomfx.Effect(seed)
}

// TestCombinationsWorkOrAreRefused also holds that what works gives the same files by another way.
func TestCombinationsWorkOrAreRefused(t *testing.T) {
	files := randomfx.Files(t)
	for name, file := range specimens(t) {
		files = append(files, name, string(file.Data))
	}
	clitest.InFolder(t, files...)
	count, worked, refusals := sweep.Count(*combinations), 0, map[string]int{}
	for seed := *first; seed < *first+count; seed++ {
		command := randomfx.Commands[seed%len(randomfx.Commands)]
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			c := trial{t, command, randomfx.Flags(command, seed)}
			clitest.WriteFile(t, "e.yaml", effectText(seed))
			defer func() {
				if t.Failed() || *combinations == 1 {
					t.Logf("fxbake %q\n%s", c.line(), effectText(seed))
				}
			}()
			if reason := c.try(seed); reason == "" {
				worked++
			} else {
				refusals[particulars.ReplaceAllString(reason, "_")]++
			}
		})
	}
	for _, reason := range slices.Sorted(maps.Keys(refusals)) {
		t.Logf("%4d refused: %s", refusals[reason], reason)
	}
	if t.Logf("%d of %d worked", worked, count); worked < count/2 {
		t.Error("too few worked")
	}
}

var particulars = regexp.MustCompile(`out/\S+|-?\d[\d.,]*`)

func (c trial) value(name string) string {
	if i := slices.IndexFunc(c.flags, func(s randomfx.Setting) bool { return s.Name == name }); i >= 0 {
		return c.flags[i].Value
	}
	return ""
}

// with returns the trial with another value for a flag, or without it.
func (c trial) with(name, value string) trial {
	c.flags = slices.DeleteFunc(slices.Clone(c.flags), func(s randomfx.Setting) bool { return s.Name == name })
	if value != "" {
		c.flags = append(c.flags, randomfx.Setting{Name: name, Value: value})
	}
	return c
}

func (c trial) line() []string {
	words := []string{c.command.String(), "e.yaml"}
	if c.command == job.Diff {
		words = append(words, "e.yaml")
	}
	if c.command == job.Test {
		words = append(words, "--baselines", "out/baselines")
	}
	if c.command != job.Dump {
		words = append(words, "--json")
	}
	for _, s := range c.flags {
		words = append(words, "--"+s.Name+"="+s.Value)
	}
	return words
}

func (c trial) run(more ...string) clitest.Outcome {
	return clitest.Run(c.T, append(c.line(), more...)...)
}

// try returns the reason for a refusal, or "".
func (c trial) try(seed int) string {
	var more []string
	if c.command == job.Test {
		more = []string{"--update"}
	}
	got := c.run(append(more, "--threads=1")...)
	if got.Code == 0 && c.command == job.Test {
		if again := c.run(); again.Code != 0 {
			c.Errorf("it differs from its new baseline: %s%s", again.Stdout, again.Stderr)
		}
	}
	written := takeOutput(c.T)
	switch {
	case got.Code == 2:
		return c.checkRefusal(got, written)
	case got.Code != 0 && (c.command != job.Check || !strings.Contains(got.Stderr, "warning: ")):
		c.Errorf("exit %d: %s%s", got.Code, got.Stdout, got.Stderr)
	case c.command == job.Render || c.command == job.Sheet:
		c.checkFiles(got, written)
		c.compareAnotherWay(seed, written)
	case notANumber.MatchString(got.Stdout) || got.Stdout == "":
		c.Errorf("it printed %.500q", got.Stdout)
	}
	return ""
}

var (
	notANumber = regexp.MustCompile(`\bNaN\b|[-+]Inf\b|%!|<nil>`)
	// A reason names a flag, a key, a place in the file, an output or a limit. One from the library's checks names none.
	reason       = regexp.MustCompile(`--[a-z]+|e\.yaml:\d+:\d+: |out/|past the limit of|nothing is visible|no (emitter|animation) called|start is |key distort|pixel art|grid`)
	libraryCheck = regexp.MustCompile(`\b(render|bake|sheet|encode|particles|json): `)
)

func (c trial) checkRefusal(got clitest.Outcome, written map[string]string) string {
	_, message, _ := strings.Cut(got.Stderr, "fxbake: ")
	if !reason.MatchString(message) || libraryCheck.MatchString(message) || notANumber.MatchString(message) {
		c.Errorf("it was refused without a reason that a user can act on: %s", got.Stderr)
	}
	maps.DeleteFunc(written, func(path, _ string) bool { return strings.HasPrefix(path, "out/report/") }) // which tells of the error
	if len(written) > 0 {
		c.Errorf("it was refused, and wrote %q: %s", slices.Sorted(maps.Keys(written)), got.Stderr)
	}
	message, _, _ = strings.Cut(message, "\n")
	return message
}

// compareAnotherWay makes the files again: in shards, without passes, from a project, or with other kernels and threads.
func (c trial) compareAnotherWay(seed int, want map[string]string) {
	var way string
	var again clitest.Outcome
	_, shards, _ := strings.Cut(c.value("shard"), "/")
	switch {
	case shards != "":
		way, again = "as a whole run", c.with("shard", "").run()
	case c.command == job.Render && c.value("pass") != "" && seed%2 == 0:
		way, again = "without passes", c.with("pass", "").with("flip-y", "").run()
	case c.value("output") != "" && seed%3 == 0:
		clitest.WriteFile(c.T, "fxbake.yaml", c.project())
		way, again = "from a project", clitest.Run(c.T, "build")
		remove(c.T, "fxbake.yaml", ".fxbake")
	default:
		way = "without SIMD, on three threads"
		withoutSIMD(func() { again = c.run("--threads=3") })
	}
	got := takeOutput(c.T)
	if again.Code != 0 {
		if !strings.Contains(c.value("pass"), "distort") { // it may have been all that showed
			c.Errorf("%s it fails: %s", way, again.Stderr)
		}
		return
	}
	if shards != "" {
		got, want = want, got
	} else if way != "without passes" && len(got) != len(want) {
		c.Errorf("%s it writes %d files, and not %d", way, len(got), len(want))
	}
	for path, data := range got {
		if want[path] != data {
			c.Errorf("%s, %s differs", way, path)
		}
	}
}

func (c trial) project() string {
	text := "assets:\n  - effect: e.yaml\n    command: " + c.command.String() + "\n"
	for _, s := range c.flags {
		if path, value, _ := strings.Cut(s.Value, "="); s.Name == "set" {
			text += fmt.Sprintf("    set: {%s: %s}\n", path, value)
		} else {
			text += fmt.Sprintf("    %s: %q\n", s.Name, s.Value)
		}
	}
	return text
}

// takeOutput returns the files under out/, and removes them.
func takeOutput(t *testing.T) map[string]string {
	files := map[string]string{}
	for _, path := range clitest.Tree(t) {
		if info, err := os.Stat(path); err == nil && !info.IsDir() && strings.HasPrefix(path, "out/") {
			files[path] = clitest.ReadFile(t, path)
		}
	}
	remove(t, "out")
	return files
}

func remove(t *testing.T, paths ...string) {
	for _, path := range paths {
		if err := os.RemoveAll(path); err != nil {
			t.Fatal(err)
		}
	}
}
