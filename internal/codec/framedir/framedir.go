// Package framedir reads a folder of PNG files as the frames of an animation.
package framedir

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/codec/imagefile"
	"github.com/fxbake/fxbake/internal/color/nrgba"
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
	frames  int // in its file
	err     error
}

// Read decodes files side by side, and delivers them in order. They must all have one size.
// deliver may change a picture, but not keep it. note hears of the first file that is itself an animation.
func Read(ctx context.Context, paths []string, threads int, note func(string), deliver func(*image.NRGBA) error) error {
	first := decode(paths[0], func(image.Point) error { return nil })
	if first.err != nil {
		return first.err
	}
	size := first.picture.Rect.Size()
	sameSize := func(other image.Point) error {
		if other != size {
			return fmt.Errorf("it is %dx%d, but %s is %dx%d; all frames must have one size",
				other.X, other.Y, filepath.Base(paths[0]), size.X, size.Y)
		}
		return nil
	}
	ahead := int(limit.Free(8*aheadBytes-1) / 8) // a small part of the memory, as the encoders are yet to start
	// Frame i takes turns in slot i % len(slots).
	slots := make([]chan decoded, max(1, min(2*parallel.Threads(threads), ahead/len(first.picture.Pix))))
	start := func(i int) {
		if i < len(paths) {
			go func() { slots[i%len(slots)] <- decode(paths[i], sameSize) }()
		}
	}
	for i := range slots {
		slots[i] = make(chan decoded, 1)
	}
	slots[0] <- first
	for i := 1; i < len(slots); i++ {
		start(i)
	}
	noted := false
	for i, path := range paths {
		frame := <-slots[i%len(slots)]
		if err := cmp.Or(ctx.Err(), frame.err); err != nil {
			return err
		}
		if frame.frames > 1 && !noted {
			note(fmt.Sprintf("%s is an animation: only the first frame of each file is used", problem.Printable(path)))
			noted = true
		}
		if err := deliver(frame.picture); err != nil {
			return err
		}
		imagefile.Release(frame.picture)
		start(i + len(slots))
	}
	return nil
}

// decode reads a file's first frame. accept may refuse its size before any pixel is decoded.
func decode(path string, accept func(image.Point) error) (d decoded) {
	defer func() { d.err = readError(path, d.err) }()
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return decoded{err: errors.New("it is not a regular file")}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return decoded{err: err}
	}
	file, err := imagefile.Read(data)
	if err == nil {
		err = accept(file.Size)
	}
	if err != nil {
		return decoded{err: err}
	}
	picture, err := file.First()
	if err == nil && file.Premultiplied {
		picture = nrgba.Straight((*image.RGBA)(picture))
	}
	return decoded{picture, len(file.Delays), err}
}

func readError(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot read %s: %w", path, problem.Reason(err))
}
