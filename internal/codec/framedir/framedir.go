// Package framedir reads a folder of PNG files as the frames of an animation.
package framedir

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/codec/pngread"
)

// List returns the paths of a folder's PNG files, with 2 before 10. Hidden files are left out.
func List(folder string) ([]string, error) {
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file: name the folder that holds the frames", folder)
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, readError(folder, err)
	}
	var paths []string
	for _, entry := range entries {
		if name := entry.Name(); strings.EqualFold(filepath.Ext(name), ".png") && name[0] != '.' && !entry.IsDir() {
			paths = append(paths, name)
		}
	}
	switch {
	case len(paths) == 0:
		return nil, fmt.Errorf("%s has no PNG files", folder)
	case len(paths) > limit.Frames:
		return nil, fmt.Errorf("%s: %w", folder, limit.Exceeded("frames", float64(len(paths)), limit.Frames))
	}
	slices.SortStableFunc(paths, naturally)
	for i, name := range paths {
		paths[i] = filepath.Join(folder, name)
	}
	return paths, nil
}

// naturally compares names without regard to case, and runs of digits by their value.
func naturally(a, b string) int {
	a, b = strings.ToLower(strings.TrimSuffix(a, filepath.Ext(a))), strings.ToLower(strings.TrimSuffix(b, filepath.Ext(b)))
	for a != "" && b != "" {
		restA, restB := strings.TrimLeft(a, "0123456789"), strings.TrimLeft(b, "0123456789")
		x, y := strings.TrimLeft(a[:len(a)-len(restA)], "0"), strings.TrimLeft(b[:len(b)-len(restB)], "0")
		if len(restA) == len(a) || len(restB) == len(b) {
			x, y, restA, restB = a[:1], b[:1], a[1:], b[1:]
		}
		if order := cmp.Or(len(x)-len(y), strings.Compare(x, y)); order != 0 {
			return order
		}
		a, b = restA, restB
	}
	return len(a) - len(b)
}

// aheadBytes bounds the memory of the frames that are decoded before they are wanted.
const aheadBytes = 256 << 20

type decoded struct {
	picture *image.NRGBA
	err     error
}

// Read decodes files side by side, and delivers them in order. They must all have one size.
// deliver may change a picture, but not keep it.
func Read(ctx context.Context, paths []string, threads int, deliver func(*image.NRGBA) error) error {
	first, err := decode(paths[0], nil, nil)
	if err != nil {
		return err
	}
	size := first.Rect.Size()
	sameSize := func(other image.Point) error {
		if other != size {
			return fmt.Errorf("it is %dx%d, but %s is %dx%d; all frames must have one size", other.X, other.Y, filepath.Base(paths[0]), size.X, size.Y)
		}
		return nil
	}
	// Frame i takes turns in slot i % len(slots), and reuses the picture before it there.
	slots := make([]chan decoded, max(1, min(2*parallel.Threads(threads), aheadBytes/len(first.Pix))))
	start := func(i int, spare *image.NRGBA) {
		if i < len(paths) {
			go func() {
				picture, err := decode(paths[i], spare, sameSize)
				slots[i%len(slots)] <- decoded{picture, err}
			}()
		}
	}
	for i := range slots {
		slots[i] = make(chan decoded, 1)
	}
	slots[0] <- decoded{picture: first}
	for i := 1; i < len(slots); i++ {
		start(i, nil)
	}
	for i := range paths {
		frame := <-slots[i%len(slots)]
		if err := cmp.Or(ctx.Err(), frame.err); err != nil {
			return err
		}
		if err := deliver(frame.picture); err != nil {
			return err
		}
		start(i+len(slots), frame.picture)
	}
	return nil
}

// decode is pngread.Decode for a path.
func decode(path string, spare *image.NRGBA, accept func(image.Point) error) (picture *image.NRGBA, err error) {
	defer func() { err = readError(path, err) }()
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return pngread.Decode(data, spare, accept)
}

func readError(path string, err error) error {
	if err == nil {
		return nil
	}
	if failed := (*fs.PathError)(nil); errors.As(err, &failed) {
		err = failed.Err
	}
	return fmt.Errorf("cannot read %s: %w", path, err)
}
