// Package version names this build of the program.
package version

import (
	"cmp"
	"runtime/debug"
	"strings"
)

// release is set by the script that builds releases.
var release string

// String returns the version.
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(release, strings.Trim(info.Main.Version, "()"), "devel")
	}
	return cmp.Or(release, "devel")
}
