package sheet

import "bytes"

// pageMark is in every page but the first, so that a later run can tell them from other files with such names.
const pageMark = "fxbake page"

func markOf(page int) string {
	if page == 0 {
		return ""
	}
	return pageMark
}

// StalePages returns the files of the further pages that an earlier, larger bake of the same sheet left behind.
// head returns the first 256 bytes of a file, or nil if there is none.
func (b *Baked) StalePages(head func(path string) []byte) (stale []string) {
	isMarked := func(path string) bool { return bytes.Contains(head(path), []byte("\x00"+pageMark)) }
	for page := len(b.Images); isMarked(b.names.image(page)); page++ {
		stale = append(stale, b.names.image(page))
		for _, pass := range b.passNames {
			if isMarked(pass.image(page)) {
				stale = append(stale, pass.image(page))
			}
		}
		for _, f := range formats {
			for _, d := range f.documents {
				if path := b.names.path(page, d.extension); d.eachPage && bytes.Contains(head(path), []byte(f.opening)) {
					stale = append(stale, path)
				}
			}
		}
	}
	return stale
}
