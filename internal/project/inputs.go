package project

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"github.com/fxbake/fxbake/internal/files/confine"
)

// A stamp is a file, and a digest of what it held.
type stamp struct {
	Path   string `json:"path"`
	Digest string `json:"digest"`
}

// fingerprint returns a short stand-in for a list of texts.
func fingerprint(texts ...string) string {
	sum := sha256.New()
	for _, text := range texts {
		part := sha256.Sum256([]byte(text))
		sum.Write(part[:])
	}
	return hex.EncodeToString(sum.Sum(nil)[:16])
}

func digestOf(content io.Reader) (string, error) {
	sum := sha256.New()
	_, err := io.Copy(sum, content)
	return hex.EncodeToString(sum.Sum(nil)), err
}

// fileDigest stands for a file's bytes. Times are of no use, as a checkout changes them and a quick edit may not.
func fileDigest(f *confine.Folder, name string) string {
	file, err := f.Open(name)
	if err == nil {
		defer file.Close()
		if digest, err := digestOf(file); err == nil {
			return digest
		}
	}
	return "absent"
}

// An inputFS is a view of a folder that remembers the files that were read, and those that were sought in vain.
type inputFS struct {
	folder *confine.Folder
	guard  sync.Mutex
	seen   map[string]string
}

func newInputFS(f *confine.Folder) *inputFS { return &inputFS{folder: f, seen: map[string]string{}} }

// remember keeps the first digest, so that a file that changes during the work counts as changed.
func (in *inputFS) remember(name, digest string) {
	in.guard.Lock()
	defer in.guard.Unlock()
	if _, known := in.seen[name]; !known {
		in.seen[name] = digest
	}
}

// Stat implements fs.StatFS.
func (in *inputFS) Stat(name string) (fs.FileInfo, error) {
	info, err := in.folder.Stat(name)
	if err != nil {
		in.remember(name, fileDigest(in.folder, name))
	}
	return info, err
}

// Open implements fs.FS. It reads the whole file, so that the digest is of the very bytes that are used.
func (in *inputFS) Open(name string) (fs.File, error) {
	info, err := in.Stat(name)
	if err != nil {
		return nil, err
	}
	file, err := in.folder.Open(name)
	if err != nil || info.IsDir() {
		return file, err
	}
	var content bytes.Buffer
	digest, err := digestOf(io.TeeReader(file, &content))
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	in.remember(name, digest)
	return readFile{file, &content}, nil
}

type readFile struct {
	fs.File
	content io.Reader
}

func (f readFile) Read(into []byte) (int, error) { return f.content.Read(into) }

// stamps returns those of some files, once the reading is over.
func (in *inputFS) stamps(names []string) (stamps []stamp) {
	for _, name := range names {
		stamps = append(stamps, stamp{name, in.seen[name]})
	}
	return stamps
}

func (in *inputFS) all() []stamp { return in.stamps(slices.Sorted(maps.Keys(in.seen))) }
