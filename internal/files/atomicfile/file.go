package atomicfile

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/rogpeppe/go-internal/robustio"
)

// A File is a temporary file that stands for a path.
type File struct {
	file         *os.File // nil for one that is moved
	path, target string   // as it was asked for, and with links followed
	temporary    string
	finished     string      // where Move takes it from
	replaces     fs.FileInfo // or nil
}

func (f *File) create() (err error) {
	f.file, err = os.OpenFile(f.temporary, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	f.keepMode(f.temporary)
	return err
}

func (f *File) keepMode(path string) {
	if f.replaces != nil {
		_ = os.Chmod(path, f.replaces.Mode().Perm()) // some file systems have no modes
	}
}

// place uses robustio, which retries while a virus scanner or an engine has a file open on Windows.
func (f *File) place() error {
	if f.finished != "" {
		f.keepMode(f.finished)
		if os.Rename(f.finished, f.target) == nil {
			return nil
		}
		source, err := os.Open(f.finished)
		if err != nil {
			return err
		}
		defer source.Close()
		if err = f.create(); err == nil {
			_, err = io.Copy(f.file, source)
		}
		if err := cmp.Or(err, f.file.Close()); err != nil {
			return err
		}
	}
	return robustio.Rename(f.temporary, f.target)
}

func (f *File) Write(data []byte) (int, error) {
	n, err := f.file.Write(data)
	return n, writeError(f.path, err)
}

// Seek implements io.Seeker.
func (f *File) Seek(offset int64, whence int) (int64, error) { return f.file.Seek(offset, whence) }

// Sync waits until the bytes are on the disk, for a file that cannot be made again.
func (f *File) Sync() error { return writeError(f.path, f.file.Sync()) }

// Temporary returns where the bytes are until Commit, for another program to write to.
func (f *File) Temporary() string { return f.temporary }

// Close ends the writing. The file appears at Commit.
func (f *File) Close() error {
	if err := f.file.Close(); f.file != nil && !errors.Is(err, fs.ErrClosed) {
		return writeError(f.path, err)
	}
	return nil
}
