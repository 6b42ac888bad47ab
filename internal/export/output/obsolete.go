package output

import "slices"

// Obsolete returns the frames that an earlier, longer run left past the end of a sequence. written is sorted.
func (t Target) Obsolete(written []string) []string {
	for frames := 0; t.Kind == Sequence; frames++ {
		if _, found := slices.BinarySearch(written, t.frame(frames)); !found {
			return t.staleFrames(frames)
		}
	}
	return nil
}
