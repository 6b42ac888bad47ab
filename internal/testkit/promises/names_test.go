package promises

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// names is a set of what a script may rely on, each in words.
type names map[string]bool

func (n names) add(format string, args ...any) { n[fmt.Sprintf(format, args...)] = true }

func (n names) sorted() []string { return slices.Sorted(maps.Keys(n)) }

func noneLost(t *testing.T, where string, released, current names) {
	t.Helper()
	if len(released) == 0 {
		t.Errorf("%s: no name is promised, so nothing is checked", where)
	}
	for _, name := range released.sorted() {
		if !current[name] {
			t.Errorf("%s: lost %s", where, name)
		}
	}
}

var (
	commandInHelp = regexp.MustCompile(`(?m)^ +([a-z]+)  `)
	flagsInHelp   = regexp.MustCompile(`(?m)^ +(--?[a-z].*?)(?:  |$)`)
)

// commands reads the help. It leaves out help itself.
func (p program) commands(t *testing.T) (commands []string) {
	t.Helper()
	for _, match := range commandInHelp.FindAllStringSubmatch(p.succeed(t, "--help"), -1) {
		commands = append(commands, match[1])
	}
	return commands
}

// flags reads a command's help. One that takes a value is named with an = after it.
func (p program) flags(t *testing.T, command string) names {
	t.Helper()
	flags := names{}
	_, options, _ := strings.Cut(p.succeed(t, command+" --help"), "OPTIONS:")
	for _, match := range flagsInHelp.FindAllStringSubmatch(options, -1) {
		for spelling := range strings.SplitSeq(match[1], ", ") {
			name, _, takesValue := strings.Cut(spelling, " ")
			if takesValue {
				name += "="
			}
			flags[name] = true
		}
	}
	return flags
}

func TestCommandsAndFlags(t *testing.T) {
	release, current := programs(t)
	commands := release.commands(t)
	if len(commands) != 14 {
		t.Fatalf("the release has 14 commands, and its help gives %q", commands)
	}
	noneLost(t, "fxbake", release.flags(t, ""), current.flags(t, ""))
	for _, command := range commands {
		noneLost(t, command, release.flags(t, command), current.flags(t, command))
	}
}

// TestChoices tries each word that the release offers in place of a wrong one. The names of warnings are among them.
func TestChoices(t *testing.T) {
	release, current := programs(t)
	for _, line := range []string{
		"render still.yaml --allow", "render still.yaml -o a.png --alpha", "render still.yaml --fit",
		"sheet still.yaml --alpha", "sheet still.yaml --format",
	} {
		_, choices, found := strings.Cut(release.run(t, line+" wrong").Stderr, "the choices are ")
		if !found {
			t.Fatalf("%s: the release lists no choices", line)
		}
		for choice := range strings.SplitSeq(choices, ", ") {
			current.succeed(t, line+" "+choice)
		}
	}
}

func TestKeysOfEffects(t *testing.T) {
	release, current := programs(t)
	noneLost(t, "schema", release.keys(t), current.keys(t))
}

// keys returns those of an effect file.
func (p program) keys(t *testing.T) names {
	t.Helper()
	var root schema
	decode(t, p.succeed(t, "schema"), &root)
	found := names{}
	root.addKeys(found, "effect", root.Defs)
	return found
}

// A schema is the part of JSON Schema that says what may be written.
type schema struct {
	Ref        string             `json:"$ref"`
	Defs       map[string]*schema `json:"$defs"`
	Type       string
	Enum       []any
	Properties map[string]*schema
	Items      *schema
	AnyOf      []*schema
}

// addKeys adds each key, with the types and the words that it takes.
func (s *schema) addKeys(to names, path string, defs map[string]*schema) {
	if s == nil {
		return
	}
	if s.Type != "" {
		to[path+" as "+s.Type] = true
	}
	for _, word := range s.Enum {
		to[fmt.Sprint(path, ": ", word)] = true
	}
	for key, value := range s.Properties {
		to[path+"."+key] = true
		value.addKeys(to, path+"."+key, defs)
	}
	for _, other := range s.AnyOf {
		other.addKeys(to, path, defs)
	}
	s.Items.addKeys(to, path+"[]", defs)
	defs[strings.TrimPrefix(s.Ref, "#/$defs/")].addKeys(to, path, defs)
}

func TestParamsAndEmitters(t *testing.T) {
	release, current := programs(t)
	for _, effect := range release.effects(t) {
		line := "info --json --size 16 --frames 3 " + effect
		noneLost(t, effect, fieldsOf(t, release.succeed(t, line)), fieldsOf(t, current.succeed(t, line)))
	}
}

func TestColumnsOfDump(t *testing.T) {
	release, current := programs(t)
	const line = "dump still.yaml --at 0"
	header, _, _ := strings.Cut(release.succeed(t, line), "\n")
	if got := current.succeed(t, line); !strings.HasPrefix(got, header) {
		t.Errorf("the columns were %s, and are now:\n%s", header, got)
	}
}

// TestJSON runs one script with each program. Exit codes, fields and the files written must stay.
func TestJSON(t *testing.T) {
	release, current := programs(t)
	for _, line := range []string{
		"list",
		"info imported/lossy.json",
		"check still.yaml faulty.yaml imported/lossy.json",
		"check missing.yaml",
		"render imported/lossy.json --size 16 -o out/a.gif -o out/a.apng -o out/a.webp -o out/frames/",
		"encode out/frames -o out/encoded.gif",
		"sheet imported/lossy.json still.yaml --size 16 --format json,phaser,aseprite,godot,libgdx,starling,css -o out/all.png",
		"sheet fire --size 32 --fps 8 --segments --max-page 64 --scales 1,0.5 --alpha split --format json,phaser -o out/paged.png",
		"sheet hit --size 16 --grid 2x2 -o out/grid.png",
		"diff before after --report out/diff",
		"diff before/moved.yaml after/moved.yaml --max-pixels 1% --threshold 1 --report out/tolerant",
		"test still.yaml --update",
		"test still.yaml --set dot.color=red --report out/test",
		"build --check broken",
		"build broken",
		"build broken",
	} {
		want, got := release.run(t, line+" --json"), current.run(t, line+" --json")
		if got.Code != want.Code {
			t.Fatalf("%s: exit %d, and the release's is %d\n%s", line, got.Code, want.Code, got.Stderr)
		}
		noneLost(t, line, fieldsOf(t, want.Stdout), fieldsOf(t, got.Stdout))
	}
	noneLost(t, "out", release.outputs(t), current.outputs(t))
}

// Two corrections that docs/upgrading.md lists: a frame may be on another page of its sheet,
// and Aseprite's frames, which were numbered keys, are a list with the same items.
var (
	pageNumber     = regexp.MustCompile(`-\d+(@|\.json$)`)
	frameNumber    = regexp.MustCompile(`^\.frames\.\d+`)
	asepriteFrames = strings.NewReplacer(".frames as object", ".frames as array")
)

// outputs names the files under out, and the fields of those that are JSON.
func (p program) outputs(t *testing.T) names {
	t.Helper()
	files, found := os.DirFS(p.folder), names{}
	err := fs.WalkDir(files, "out", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.Contains(path, "/changes/") { // a report names its own pictures
			return err
		}
		found[path] = true
		if !strings.HasSuffix(path, ".json") {
			return nil
		}
		text, err := fs.ReadFile(files, path)
		for field := range fieldsOf(t, string(text)) {
			if strings.HasSuffix(path, ".aseprite.json") {
				field = asepriteFrames.Replace(frameNumber.ReplaceAllString(field, ".frames[]"))
			}
			found[pageNumber.ReplaceAllString(path, "$1")+" "+field] = true
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func decode(t *testing.T, text string, into any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), into); err != nil {
		t.Fatalf("%v in %.200q", err, text)
	}
}

func fieldsOf(t *testing.T, text string) names {
	t.Helper()
	var document any
	decode(t, text, &document)
	fields := names{}
	addFields(fields, "", document)
	return fields
}

// wordField matches the fields whose values scripts compare with.
var wordField = regexp.MustCompile(`\.(name|status|kind|blend)$`)

// addFields adds the path and the type of every value.
func addFields(to names, path string, value any) {
	switch value := value.(type) {
	case map[string]any:
		to.add("%s as object", path)
		for key, item := range value {
			addFields(to, path+"."+key, item)
		}
	case []any:
		to.add("%s as array", path)
		for _, item := range value {
			addFields(to, path+"[]", item)
		}
	default:
		to.add("%s as %T", path, value)
		if wordField.MatchString(path) {
			to.add("%s: %v", path, value)
		}
	}
}
