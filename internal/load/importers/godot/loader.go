package godot

import (
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/load/importers"
)

// A loader reads one scene, with the resources and the scenes that it refers to.
type loader struct {
	importers.Mistakes
	importers.Request
	*project
	files    map[string]*file
	pictures map[*section]picture
	surfaces map[*section]pass // by material
	notes    importers.Notes

	solid, linear bool    // the scene is 3D, and is blended in linear light
	volumes       []*node // its attractors and colliders
	// These are of the animations that are played, but for the names.
	changes     map[*section][]*change
	animatedFor float64 // seconds
	animations  []string

	values, bytes, work int
}

// spend counts text that is about to be read, as many nodes can share one long value.
func (l *loader) spend(v *value, bytes int) bool {
	const mostWork = 2 * limit.ForeignBytes
	l.work = min(l.work+bytes, mostWork+1)
	if l.work > mostWork {
		v.fail("the particle nodes' arrays are past the limit of %d MiB in all", mostWork>>20)
	}
	return l.Err == nil
}

// open returns the text scene or resource that an [ext_resource] names, or nil.
func (l *loader) open(s *section) *file {
	if written := s.attributes["path"].word(); !isText(written) && !strings.HasPrefix(written, "uid://") {
		return nil
	}
	name, ok := l.locate(s)
	if !ok || !isText(name) {
		return nil
	}
	if f, known := l.files[name]; known {
		return f
	}
	data, err := l.Files.Read(name, int64(limit.ForeignBytes-l.bytes))
	l.bytes += len(data)
	if err != nil {
		l.Failf(s.file.text, s.offset, "%v", err)
		return nil
	}
	const textCopies = 2
	s.file.reserve(s.offset, textCopies*int64(len(data)))
	if l.Err != nil {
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
