package asset

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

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
	near    string // the prefab's folder, where a search starts
	checked bool   // that the index is up to date
	bytes   int
}

// ProjectOf finds the folder that holds Assets. Failing that, a prefab belongs to the package or the repository
// that it is in, or to the folders round it that have .meta files themselves.
func ProjectOf(files *input.Files, prefab string) *Project {
	p := &Project{files: files, near: path.Dir(prefab)}
	has := func(folder string, names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return p.stat(path.Join(folder, name)) != nil })
	}
	folder := path.Dir(prefab)
	if i := strings.LastIndex("/"+prefab, "/Assets/"); i >= 0 { // it saves looking at the folders in between
		folder = path.Clean(prefab[:i])
	}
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
	holds := func(meta string) bool {
		if !kind.has(strings.TrimSuffix(meta, ".meta")) || p.guidIn(meta) != guid {
			return false
		}
		_, err := p.files.Read(meta, limit.ForeignBytes)
		return err == nil
	}
	hints := hintsFor(p.root, guid)
	if i := slices.IndexFunc(hints, holds); i >= 0 {
		return strings.TrimSuffix(hints[i], ".meta"), true
	}
	meta := p.search(guid, kind)
	if !holds(meta) {
		return "", false
	}
	return strings.TrimSuffix(meta, ".meta"), true
}

func (p *Project) guidIn(meta string) string {
	const headBytes = 256
	return GUIDIn(p.files.Peek(meta, headBytes))
}

// stat returns nil for what is not there.
func (p *Project) stat(name string) fs.FileInfo {
	if p.files.FS == nil {
		info, _ := os.Stat(name)
		return info
	}
	if info, err := fs.Stat(p.files.FS, name); err == nil {
		return info
	}
	return nil
}

var guidLine = lazyregexp.New(`(?m)^guid: *["']?(\w+)`)

// GUIDIn returns the GUID that a .meta file gives, or "".
func GUIDIn(meta []byte) string {
	if match := guidLine().FindStringSubmatch(textfile.Decode(meta)); match != nil {
		return strings.ToLower(match[1])
	}
	return ""
}
