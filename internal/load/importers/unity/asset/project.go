package asset

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/files/textfile"
	"github.com/fxbake/fxbake/internal/load/input"
)

// A Kind is the extensions that a file may have, between spaces. A search opens only the .meta files of one kind.
type Kind string

// The kinds. A model can be inserted as a prefab is.
const (
	Prefabs   Kind = " .prefab .fbx .obj .blend .dae .3ds .max .ma .mb .gltf .glb .psb "
	Meshes    Kind = " .fbx .obj .blend .dae .3ds .max .ma .mb .gltf .glb .asset .mesh "
	Materials Kind = " .mat "
	Shaders   Kind = " .shader .shadergraph "
	Textures  Kind = " .png .tga .psd .psb .tif .tiff .jpg .jpeg .bmp .gif .exr .hdr .dds .iff .pict .rendertexture "
)

func (k Kind) has(name string) bool {
	return strings.Contains(string(k), " "+strings.ToLower(path.Ext(name))+" ")
}

// A Project is the [Library] round a prefab.
type Project struct {
	files   *input.Files
	root    string
	folders []string // that hold its assets
	index   *index
	metas   []string // once a search has needed them
	fresh   map[Kind]bool
	bytes   int
}

// ProjectOf finds the folder that holds Assets. Failing that, a prefab belongs to the package or the repository
// that it is in, or to the folders round it that have .meta files themselves.
func ProjectOf(files *input.Files, prefab string) *Project {
	p := &Project{files: files, fresh: map[Kind]bool{}}
	has := func(folder string, names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool {
			found, ok := files.Find(path.Join(folder, name))
			return ok && path.Base(found) == name
		})
	}
	folder := path.Dir(prefab)
	for range limit.Depth {
		if has(folder, "Assets") && !has(folder, "Assets.meta") {
			p.root, p.folders = folder, []string{path.Join(folder, "Assets"), path.Join(folder, "Packages")}
			break
		}
		isTop := has(folder, ".git") || (files.FS != nil && folder == ".")
		if p.root == "" && (isTop || has(folder, "package.json", "LICENSE", "LICENSE.md", "LICENSE.txt")) {
			p.root = folder
		}
		if isTop || folder == "/" {
			break
		}
		folder = path.Join(folder, "..")
	}
	if p.root == "" {
		p.root = path.Dir(prefab)
		for has(path.Dir(p.root), path.Base(p.root)+".meta") && path.Dir(p.root) != p.root {
			p.root = path.Dir(p.root)
		}
	}
	if p.folders == nil {
		p.folders = []string{p.root}
	}
	p.index = indexOf(files.FS, p.root)
	return p
}

// Read implements [Library]. All that it reads counts against one limit.
func (p *Project) Read(name string) ([]byte, error) {
	const mostBytes = 4 * limit.ForeignBytes
	data, err := p.files.Read(name, int64(min(limit.ForeignBytes, mostBytes-p.bytes)))
	p.bytes += len(data)
	return data, err
}

// Settings returns the path and the content of a file in ProjectSettings, or nothing.
func (p *Project) Settings(base string) (string, []byte, error) {
	name, ok := p.files.Find(path.Join(p.root, "ProjectSettings", base))
	if !ok {
		return "", nil, nil
	}
	data, err := p.Read(name)
	return name, data, err
}

// Locate implements [Library]. The .meta file that decides becomes one of the effect's files.
func (p *Project) Locate(guid string, kind Kind) (string, bool) {
	for {
		if meta := p.index.find(guid, kind); meta != "" && p.guidIn(meta) == guid {
			_, err := p.files.Read(meta, limit.ForeignBytes)
			return strings.TrimSuffix(meta, ".meta"), err == nil
		}
		if p.fresh[kind] {
			return "", false
		}
		p.refresh(kind)
	}
}

func (p *Project) guidIn(meta string) string {
	const headBytes = 256
	return GUIDIn(p.files.Peek(meta, headBytes))
}

var guidLine = lazyregexp.New(`(?m)^guid: *["']?(\w+)`)

// GUIDIn returns the GUID that a .meta file gives, or "".
func GUIDIn(meta []byte) string {
	if match := guidLine().FindStringSubmatch(textfile.Decode(meta)); match != nil {
		return strings.ToLower(match[1])
	}
	return ""
}

// refresh brings the index up to date for one kind. It opens only the .meta files that are new or changed.
func (p *Project) refresh(kind Kind) {
	if len(p.fresh) == 0 {
		for _, folder := range p.folders {
			p.metas = append(p.metas, p.files.Walk(folder)...)
		}
	}
	p.fresh[kind] = true
	p.index.Lock()
	defer p.index.Unlock()
	paths := map[string]string{}
	for _, meta := range p.metas {
		name, isMeta := strings.CutSuffix(meta, ".meta")
		if !isMeta || !kind.has(name) || strings.Contains(name, "~/") { // Unity passes over a folder that ends in ~
			continue
		}
		now, known := p.stamp(meta), p.index.records[meta]
		if known.guid == "" || known.stamp != now {
			known = record{now, p.guidIn(meta)}
			p.index.records[meta] = known
		}
		paths[known.guid] = cmp.Or(paths[known.guid], meta)
	}
	delete(paths, "")
	p.index.paths[kind] = paths
}

func (p *Project) stamp(name string) stamp {
	stat := os.Stat
	if p.files.FS != nil {
		stat = func(name string) (fs.FileInfo, error) { return fs.Stat(p.files.FS, name) }
	}
	info, err := stat(name)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

type (
	stamp  struct{ size, changed int64 }
	record struct {
		stamp stamp
		guid  string
	}
)

// An index remembers a project's GUIDs from one effect to the next. What it says is checked before it is used.
type index struct {
	sync.Mutex
	files   fs.FS
	root    string
	records map[string]record          // by the path of a .meta file
	paths   map[Kind]map[string]string // of .meta files, by GUID
}

func (x *index) find(guid string, kind Kind) string {
	x.Lock()
	defer x.Unlock()
	return x.paths[kind][guid]
}

var recent struct {
	sync.Mutex
	indexes []*index
}

func indexOf(files fs.FS, root string) *index {
	const kept = 8
	x := &index{files: files, root: root, records: map[string]record{}, paths: map[Kind]map[string]string{}}
	if files != nil && !reflect.ValueOf(files).Comparable() {
		return x
	}
	recent.Lock()
	defer recent.Unlock()
	if i := slices.IndexFunc(recent.indexes, func(old *index) bool { return old.files == files && old.root == root }); i >= 0 {
		return recent.indexes[i]
	}
	recent.indexes = append([]*index{x}, recent.indexes[:min(len(recent.indexes), kept-1)]...)
	return x
}
