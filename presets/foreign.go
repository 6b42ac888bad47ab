package presets

import "github.com/fxbake/fxbake/internal/format"

// foreignFormats are tried in order. A file that none recognises is a native one.
var foreignFormats []format.Foreign
