package output

import (
	"slices"

	"github.com/fxbake/fxbake/internal/files/atomicfile"
)

// Obsolete returns the frames that an earlier, longer run left past the end of a sequence under a folder. written is sorted.
func (t Target) Obsolete(dir string, written []string) []string {
	for frames := 0; t.Kind == Sequence; frames++ {
		if _, found := slices.BinarySearch(written, t.frame(frames)); !found {
			return t.staleFrames(&atomicfile.Set{Dir: dir}, frames)
		}
	}
	return nil
}
