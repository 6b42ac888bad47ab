// Package asset reads Unity's text files: their objects, the prefabs that they insert, and the project that links them by GUID.
package asset

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/textfile"
	"github.com/fxbake/fxbake/internal/load/importers"
)

// IsText reports whether a file is one of Unity's, saved as text.
func IsText(data []byte) bool { return textStart().MatchString(importers.Head(data)) }

// IsBinary reports whether a file is one of Unity's, saved as binary. Its header has the editor's version.
func IsBinary(data []byte) bool {
	const headerBytes = 64
	return len(data) > 20 && string(data[8:11]) == "\x00\x00\x00" && editorVersion().Match(data[12:min(len(data), headerBytes)])
}

var (
	textStart     = lazyregexp.New(`^(%YAML 1\.1\s+)?(%TAG !u! |--- !u!\d)`)
	editorVersion = lazyregexp.New(`\x00\d+\.\d+\.\d+[a-z]\d`)
	objectHeader  = lazyregexp.New(`^--- !u!-?\d+ &(-?\d+)( stripped)?\s*\n(\w+):`)
)

// A Library holds the files that GUIDs name.
type Library interface {
	// Locate returns the path of a file of some kind.
	Locate(guid string, kind Kind) (string, bool)
	Read(name string) ([]byte, error)
}

// A Reader reads the files of one effect, and keeps the first mistake that it or any of their nodes meets.
type Reader struct {
	importers.Mistakes
	Library Library
	// Inserted are the paths of the prefabs that others inserted. Absent describes those that could not be.
	Inserted, Absent []string

	prefabs         map[string][]*Object
	open            []string
	visits, objects int
	copies          int64 // of values, that overrides have added to lists
}

// An Object is a game object, a component or an asset.
type Object struct {
	*Node
	ID   int64
	Type string
	// stripped marks the placeholder of an object in an inserted prefab.
	stripped bool
}

type file struct {
	reader *Reader
	text   importers.Text
}

func (f *file) failf(line int, format string, args ...any) {
	if f.reader.Err != nil {
		return
	}
	offset := 0
	for text := range strings.Lines(f.text.Content) {
		line--
		if line <= 0 {
			offset += len(text) - len(strings.TrimLeft(text, " "))
			break
		}
		offset += len(text)
	}
	f.reader.Failf(&f.text, offset, format, args...)
}

// readTypes are read whole. Of any other component, only its owner matters.
var readTypes = strings.Fields(`GameObject Transform RectTransform ParticleSystem ParticleSystemRenderer
	PrefabInstance Material PhysicsManager`)

func (r *Reader) newFile(name string, data []byte) *file {
	return &file{r, importers.Text{Path: name, Content: textfile.Decode(data)}}
}

// Objects returns those that a file itself holds. Each is parsed alone, as their headers are not valid YAML.
func (r *Reader) Objects(name string, data []byte) (objects []*Object) {
	f := r.newFile(name, data)
	if conflict := strings.Index(f.text.Content, "\n<<<<<<< "); conflict >= 0 {
		r.Failf(&f.text, conflict+1, "a merge conflict is not resolved")
	}
	for rest, line := f.text.Content, 1; rest != "" && r.Err == nil; {
		text := rest
		if end := strings.Index(rest, "\n--- "); end >= 0 {
			text = rest[:end+1]
		}
		if strings.HasPrefix(text, "--- ") {
			objects = append(objects, f.object(text, line))
		}
		rest, line = rest[len(text):], line+strings.Count(text, "\n")
	}
	if r.Err != nil {
		return nil
	}
	return objects
}

func (f *file) object(text string, line int) *Object {
	header := objectHeader().FindStringSubmatch(text[:min(len(text), 200)])
	if header == nil {
		f.failf(line, "expected an object's header, such as \"--- !u!1 &100\", and then its type")
		return nil
	}
	id, err := strconv.ParseInt(header[1], 10, 64)
	if err != nil {
		f.failf(line, "the file ID %s is too large", header[1])
	}
	o, body := &Object{ID: id, Type: header[3], stripped: header[2] != ""}, text[len(header[0]):]
	if !o.stripped && !slices.Contains(readTypes, o.Type) {
		_, owner, _ := strings.Cut(body, "\n  m_GameObject:")
		owner, _, _ = strings.Cut(owner, "\n")
		body = "m_GameObject:" + owner
	}
	o.Node = f.parse(body, line)
	return o
}

// Settings reads a file that is plain YAML, as a .meta file is.
func (r *Reader) Settings(name string, data []byte) *Node {
	f := r.newFile(name, data)
	return f.parse(f.text.Content, 0)
}

// parse reads text that comes after some lines of the file.
func (f *file) parse(text string, linesBefore int) *Node {
	const valueBytes = 400
	root, values := &Node{file: f, line: linesBefore}, strings.Count(text, "\n")+strings.Count(text, ",")
	if values > limit.EffectValues {
		f.failf(linesBefore, "%v", limit.Exceeded("values in one object", float64(values), limit.EffectValues))
		return root
	}
	if err := limit.Reserve("parsing "+problem.Printable(f.text.Path), valueBytes*int64(values)); err != nil {
		f.failf(linesBefore, "%v", err)
		return root
	}
	var document yaml.Node
	err := yaml.Unmarshal([]byte(text), &document)
	if syntax, ok := errors.AsType[*yaml.LoadError](err); ok {
		f.failf(linesBefore+syntax.Mark.Line, "the file is damaged: %s", syntax.Message)
	} else if err != nil {
		f.failf(linesBefore, "the file is damaged: %v", err)
	} else if len(document.Content) > 0 {
		root = f.convert(document.Content[0], linesBefore, 0)
	}
	return root
}

func (f *file) convert(from *yaml.Node, linesBefore, depth int) *Node {
	n := &Node{file: f, line: linesBefore + from.Line}
	switch {
	case depth > limit.Depth:
		n.Failf("values are nested past the limit of %d levels", limit.Depth)
	case from.Kind == yaml.ScalarNode:
		n.Text = from.Value
	case from.Kind == yaml.SequenceNode:
		for _, item := range from.Content {
			n.items = append(n.items, f.convert(item, linesBefore, depth+1))
		}
	case from.Kind == yaml.MappingNode:
		for i := 1; i < len(from.Content); i += 2 {
			item := f.convert(from.Content[i], linesBefore, depth+1)
			item.Key = from.Content[i-1].Value
			n.items = append(n.items, item)
		}
	}
	return n
}
