package atomicfile

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
)

var errHeld = errors.New("another run holds the lock")

// tryLock makes a file and locks it. unlock removes it, so one that nobody holds is from a run that was killed.
func tryLock(path string) (unlock func(), err error) {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return func() {}, errors.ErrUnsupported // a link could lead anywhere
	}
	lock := flock.New(path, flock.SetPermissions(0o644))
	unlock = func() {
		err := os.Remove(path)
		_ = lock.Unlock()
		if err != nil {
			_ = os.Remove(path) // Windows removes a file only when nobody has it open
		}
	}
	locked, err := lock.TryLock()
	if err != nil {
		return unlock, err
	}
	// The last holder may have removed the file after it was opened here.
	ours, _ := lock.Stat()
	there, _ := os.Stat(path)
	if !locked || !os.SameFile(ours, there) {
		_ = lock.Unlock()
		return nil, errHeld
	}
	return unlock, nil
}

// Lock waits until no other run holds a path, which is a file until unlock. Where files cannot be locked, it does not wait.
func Lock(ctx context.Context, path string) (unlock func(), err error) {
	for {
		if unlock, err := tryLock(path); !errors.Is(err, errHeld) {
			return unlock, nil
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(5 * time.Millisecond):
		}
	}
}

// IfAbandoned calls tidy and removes a lock, unless a run holds it.
func IfAbandoned(lock string, tidy func()) {
	if unlock, err := tryLock(lock); err == nil {
		tidy()
		unlock()
	}
}

// In each folder, a set holds the lock .fxbake-ID.tmp for as long as it has files named .fxbake-ID-N.tmp there.
// It holds commitLock while it renames them.
const commitLock = ".fxbake-commit.tmp"

var temporaryName = lazyregexp.New(`^(\.fxbake-(?:[0-9a-f]{16}|commit))(?:-\d+)?\.tmp$`)

// Sweep removes what killed runs left in a folder. It is only litter, so a failure does not matter.
func Sweep(folder string) {
	entries, _ := os.ReadDir(folder)
	owned := map[string][]string{}
	for _, entry := range entries {
		if match := temporaryName().FindStringSubmatch(entry.Name()); match != nil {
			lock := filepath.Join(folder, match[1]+".tmp")
			owned[lock] = append(owned[lock], filepath.Join(folder, entry.Name()))
		}
	}
	for lock, paths := range owned {
		IfAbandoned(lock, func() {
			for _, path := range paths {
				if path != lock {
					_ = os.Remove(path)
				}
			}
		})
	}
}
