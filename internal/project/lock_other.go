//go:build (!unix && !windows) || aix

package project

import "os"

// heldElsewhere has no locks to ask on this system.
func heldElsewhere(*os.File) bool { return false }
