package asset

import (
	"cmp"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// An index remembers what searches have seen of a project, from one effect to the next. What it says is checked before it is used.
type index struct {
	files fs.FS
	root  string
	metas sync.Map // their paths, by GUID

	searching sync.Mutex
	folders   []folder     // as they were when they were last listed
	listed    []string     // the .meta files then, nearest first
	opened    map[Kind]int // how far through those each kind has been searched
}

type folder struct {
	path    string
	changed int64
}

var recent struct {
	sync.Mutex
	indexes []*index
}

// indexOf sees through a file system that only watches another, and says so with an Unwrap method.
func indexOf(files fs.FS, root string) *index {
	const kept = 8
	if wrapper, ok := files.(interface{ Unwrap() fs.FS }); ok {
		files = wrapper.Unwrap()
	}
	x := &index{files: files, root: root}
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

func (x *index) find(guid string) string {
	found, _ := x.metas.Load(guid)
	meta, _ := found.(string)
	return meta
}

// hintsFor returns where a GUID has been seen in any revision of a project.
func hintsFor(root, guid string) (metas []string) {
	recent.Lock()
	defer recent.Unlock()
	for _, x := range recent.indexes {
		if meta := x.find(guid); x.root == root && meta != "" {
			metas = append(metas, meta)
		}
	}
	return metas
}

// search opens .meta files of one kind until it meets a GUID, and returns that one's path, or "".
func (p *Project) search(guid string, kind Kind) string {
	x := p.index
	x.searching.Lock()
	defer x.searching.Unlock()
	if meta := x.find(guid); meta != "" && p.guidIn(meta) == guid {
		return meta
	}
	stale := x.find(guid) != ""
	if meta := p.scan(guid, kind); meta != "" || p.checked {
		return meta
	}
	p.refresh(stale)
	return p.scan(guid, kind)
}

// scan searches the .meta files that are listed, and have not been opened yet.
func (p *Project) scan(guid string, kind Kind) string {
	x := p.index
	for _, meta := range x.listed[x.opened[kind]:] {
		x.opened[kind]++
		if !kind.has(strings.TrimSuffix(meta, ".meta")) {
			continue
		}
		own := p.guidIn(meta)
		x.metas.Store(own, meta)
		if own == guid {
			return meta
		}
	}
	return ""
}

// refresh lists the project again if the index is known to be stale, or a folder has changed.
func (p *Project) refresh(stale bool) {
	x := p.index
	p.checked = true
	changed := func(path string) int64 {
		if info := p.stat(path); info != nil {
			return info.ModTime().UnixNano()
		}
		return 0
	}
	if !stale && x.folders != nil && !slices.ContainsFunc(x.folders, func(f folder) bool { return changed(f.path) != f.changed }) {
		for _, f := range x.folders {
			p.files.Sought = append(p.files.Sought, f.path)
		}
		return
	}
	first := len(p.files.Sought)
	x.folders, x.listed, x.opened = nil, nil, map[Kind]int{}
	for _, top := range p.folders {
		x.listed = append(x.listed, p.files.Walk(top)...)
	}
	for _, path := range p.files.Sought[first:] {
		x.folders = append(x.folders, folder{path, changed(path)})
	}
	// Unity passes over a folder whose name ends in a tilde.
	x.listed = slices.DeleteFunc(x.listed, func(name string) bool {
		return !strings.HasSuffix(name, ".meta") || strings.Contains(name, "~/")
	})
	slices.SortStableFunc(x.listed, func(a, b string) int { return cmp.Compare(sharedStart(b, p.near), sharedStart(a, p.near)) })
}

func sharedStart(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}
