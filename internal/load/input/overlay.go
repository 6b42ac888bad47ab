package input

import "io/fs"

// An Overlay is the machine's files, by any path, with one of them replaced or added. It lets a text be loaded before it is saved.
type Overlay struct {
	Path string // with forward slashes, as a reader will ask for it
	Data []byte
}

// Open implements fs.FS for all the other files. [Files] knows of the one.
func (*Overlay) Open(name string) (fs.File, error) { return hostFS{}.Open(name) }
