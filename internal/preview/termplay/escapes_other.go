//go:build !windows

package termplay

import "os"

// enableEscapes has nothing to do, as only a Windows console must be told to obey escape sequences.
func enableEscapes(*os.File) (restore func() error, err error) {
	return func() error { return nil }, nil
}
