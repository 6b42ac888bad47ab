package godot

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/base/wording"
	"github.com/fxbake/fxbake/internal/files/textfile"
	"github.com/fxbake/fxbake/internal/load/importers"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
)

// A loader reads one scene, with the resources and the scenes that it refers to.
type loader struct {
	importers.Mistakes
	importers.Request
	finder *artwork.Finder
	// roots are where res:// may be: the project's folder, or failing that every folder above the scene.
	roots    []string
	settings string // the text of project.godot
	files    map[string]*file
	pictures map[*section]artwork.Picture
	notes    map[string][]string // what is not reproduced, and the nodes that use it

	values, bytes, work int
}

func (l *loader) findProject() {
	folder := path.Dir(l.Path)
	for range limit.Depth {
		if name, ok := l.Files.Find(path.Join(folder, "project.godot")); ok {
			data, _ := l.Files.Read(name, limit.EffectBytes) // its settings are optional
			l.roots, l.settings = []string{folder}, textfile.Decode(data)
			return
		}
		if folder == "/" {
			return
		}
		l.roots, folder = append(l.roots, folder), path.Join(folder, "..")
	}
}

// spend counts text that is about to be read, as many nodes can share one long value.
func (l *loader) spend(v *value, bytes int) bool {
	const mostWork = 2 * limit.ForeignBytes
	if l.work = min(l.work+bytes, mostWork+1); l.work > mostWork {
		v.fail("the particle nodes' arrays are past the limit of %d MiB in all", mostWork>>20)
	}
	return l.Err == nil
}

// unsupported records that a node uses something that is not reproduced.
func (l *loader) unsupported(node, feature string) {
	if nodes := l.notes[feature]; len(nodes) == 0 || nodes[len(nodes)-1] != node {
		l.notes[feature] = append(nodes, node)
	}
}

func (l *loader) warn() {
	const mostWarnings = 50
	features := slices.Sorted(maps.Keys(l.notes))
	if len(features) > mostWarnings {
		defer l.Files.Warn(problem.Unsupported, l.Path, "not reproduced either: %s", wording.Listed(features[mostWarnings:]))
	}
	for _, feature := range features[:min(len(features), mostWarnings)] {
		l.Files.Warn(problem.Unsupported, l.Path, "%s: not reproduced: %.300s", wording.Listed(l.notes[feature]), feature)
	}
}

// locate returns the file that an [ext_resource] names.
func (l *loader) locate(s *section) (string, bool) {
	written := s.attributes["path"].word()
	names := []string{path.Join(path.Dir(s.file.text.Path), written)}
	if inner, rooted := strings.CutPrefix(written, "res://"); rooted {
		names = nil
		for _, root := range l.roots {
			names = append(names, path.Join(root, inner))
		}
	}
	return l.finder.Locate(append(names, l.finder.Beside(written))...)
}

// open returns the text scene or resource that an [ext_resource] names, or nil.
func (l *loader) open(s *section) *file {
	name, ok := l.locate(s)
	if extension := strings.ToLower(path.Ext(name)); !ok || (extension != ".tscn" && extension != ".tres") {
		return nil
	}
	if f, known := l.files[name]; known {
		return f
	}
	data, err := l.Files.Read(name, int64(limit.ForeignBytes-l.bytes))
	if l.bytes += len(data); err != nil {
		l.Failf(s.file.text, s.offset, "%v", err)
		return nil
	}
	l.files[name] = l.parse(importers.Request{Files: l.Files, Path: name, Data: data}.Text())
	return l.files[name]
}

var reference = lazyregexp.New(`^(Sub|Ext)Resource\(\s*"?([^"\s]*)"?\s*\)$`)

// target returns the section that a value refers to, in the same file.
func (v *value) target() *section {
	if v == nil {
		return nil
	}
	match := reference().FindStringSubmatch(v.text)
	if match == nil {
		v.fail("expected a SubResource or an ExtResource, found %s", problem.Quote(v.text))
		return nil
	}
	s := v.file.resources[strings.ToLower(match[1])+"_resource "+match[2]]
	if s == nil {
		v.fail("the file has no %s", v.text)
	}
	return s
}

// resource is target, but follows a reference into a .tres file. Any other file stays an [ext_resource].
func (v *value) resource() *section {
	s := v.target()
	if !s.isExternal() {
		return s
	}
	if f := v.file.open(s); f != nil && f.resources["resource "] != nil {
		s = f.resources["resource "]
		s.class = f.sections[0].class
	}
	return s
}

func (s *section) isExternal() bool { return s != nil && s.tag == "ext_resource" }

// describe names a resource for a message.
func (s *section) describe() string {
	if s.isExternal() {
		return s.attributes["path"].word() + ", which is missing or not text"
	}
	return "a " + s.class
}
