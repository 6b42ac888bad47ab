//go:build unix && !aix

package project

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// heldElsewhere tries to lock a file until it is closed. A file system with no locks must not stop the build.
func heldElsewhere(file *os.File) bool {
	err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	return errors.Is(err, unix.EWOULDBLOCK) || errors.Is(err, unix.EINTR)
}
