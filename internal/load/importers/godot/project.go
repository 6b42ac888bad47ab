package godot

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/files/textfile"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
)

// A project is the folder that res:// stands for.
type project struct {
	finder *artwork.Finder
	// roots are the project's folder, or failing that every folder above the scene.
	roots    []string
	found    bool
	settings settings
	paths    []string          // of all its files, once a search has needed them
	uids     map[string]string // of the files that a search has looked into
}

// settings are the text of project.godot or of an .import file.
type settings string

// get returns the value of a key, without quotes.
func (s settings) get(key string) string {
	for line := range strings.Lines(string(s)) {
		if name, value, _ := strings.Cut(line, "="); strings.TrimSpace(name) == key {
			return strings.Trim(value, " \t\n\"")
		}
	}
	return ""
}

func findProject(finder *artwork.Finder) *project {
	p := &project{finder: finder, uids: map[string]string{}}
	folder := path.Dir(finder.Path)
	for range limit.Depth {
		if name, ok := finder.Files.Find(path.Join(folder, "project.godot")); ok {
			p.roots, p.found, p.settings = []string{folder}, true, p.readSettings(name)
			break
		}
		if folder == "/" {
			break
		}
		p.roots, folder = append(p.roots, folder), path.Join(folder, "..")
	}
	return p
}

// readSettings returns none if the file is not there, as they are optional.
func (p *project) readSettings(name string) settings {
	name, ok := p.finder.Files.Find(name)
	if !ok {
		return ""
	}
	data, _ := p.finder.Files.Read(name, limit.EffectBytes)
	return settings(textfile.Decode(data))
}

// blendsLinear reports whether the project's renderer draws 2D or 3D in linear light.
func (p *project) blendsLinear(solid bool) bool {
	if p.settings.get("renderer/rendering_method") == "gl_compatibility" {
		return false
	}
	return solid || p.settings.get("viewport/hdr_2d") == "true"
}

// locate returns the file that an [ext_resource] names. As in the engine, its uid comes before its path.
func (p *project) locate(s *section) (string, bool) {
	written, uid := s.attributes["path"].word(), s.attributes["uid"].word()
	if strings.HasPrefix(written, "uid://") {
		written, uid = "", written
	}
	names := []string{path.Join(path.Dir(s.file.text.Path), written)}
	if inner, rooted := strings.CutPrefix(written, "res://"); rooted {
		names = nil
		for _, root := range p.roots {
			names = append(names, path.Join(root, path.Clean("/"+inner)))
		}
	}
	if uid == "" {
		return p.finder.Locate(append(names, p.finder.Beside(written))...)
	}
	// Where the path is still right, as it mostly is, there is no need to search.
	if name, ok := p.finder.Locate(names...); ok && written != "" && p.uidOf(name) == uid {
		return name, true
	}
	if moved, ok := p.findUID(uid, written); ok {
		return moved, true
	}
	if written == "" {
		return "", false
	}
	return p.finder.Locate(append(names, p.finder.Beside(written))...)
}

// headBytes hold the uid of a file that has one.
const headBytes = 1024

var uidText = lazyregexp.New(`^(?:\s*\[gd_[^\]]*uid="|(?s:.*?)\nuid="|)(uid://\w+)`)

// uidIn returns the one that a scene, a resource, or an .import or .uid file starts with.
func (p *project) uidIn(record string) string {
	uid, known := p.uids[record]
	if !known {
		if match := uidText().FindStringSubmatch(textfile.Decode(p.finder.Files.Peek(record, headBytes))); match != nil {
			uid = match[1]
		}
		p.uids[record] = uid
	}
	return uid
}

func isText(name string) bool {
	return slices.Contains([]string{".tscn", ".tres"}, strings.ToLower(path.Ext(name)))
}

// uidOf returns a file's uid, or "".
func (p *project) uidOf(name string) string {
	if isText(name) {
		return p.uidIn(name)
	}
	return cmp.Or(p.readSettings(name+".import").get("uid"), strings.TrimSpace(string(p.readSettings(name+".uid"))))
}

// findUID looks among the files of the same kind as a path that may be stale, or among all if there is none.
func (p *project) findUID(uid, stale string) (string, bool) {
	return p.search(path.Base(stale), func(record string) bool {
		isSidecar := path.Ext(record) == ".import" || path.Ext(record) == ".uid"
		isLikely := (isSidecar && !isText(stale)) || (isText(record) && (isText(stale) || stale == ""))
		return isLikely && p.uidIn(record) == uid
	})
}

var importedName = lazyregexp.New(`^((.+)-[0-9a-f]{32})\.`)

// findSource returns the image from which the editor made a compressed texture.
func (p *project) findSource(loadPath string) (string, bool) {
	match := importedName().FindStringSubmatch(path.Base(loadPath))
	if match == nil {
		return "", false
	}
	return p.search(match[2], func(record string) bool {
		return path.Base(record) == match[2]+".import" && strings.Contains(string(p.finder.Files.Peek(record, limit.EffectBytes)), match[1])
	})
}

// search finds the record that passes a test, and returns the file that it is about. Namesakes are tried first.
func (p *project) search(base string, matches func(record string) bool) (string, bool) {
	if p.paths == nil && p.found {
		p.paths = p.finder.Files.Walk(p.roots[0], ".gdignore")
	}
	for _, namesakes := range []bool{true, false} {
		for _, record := range p.paths {
			name := strings.TrimSuffix(strings.TrimSuffix(record, ".import"), ".uid")
			if (path.Base(name) == base) != namesakes || !matches(record) {
				continue
			}
			if name != record {
				p.readSettings(record) // which makes it one of the effect's files
			}
			if name, ok := p.finder.Locate(name); ok {
				return name, true
			}
		}
	}
	return "", false
}
