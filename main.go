// Command fxbake bakes particle effects into pictures, with no GPU and no window.
package main

import (
	"os"

	"github.com/fxbake/fxbake/internal/cli"
)

func main() { os.Exit(cli.Main()) }
