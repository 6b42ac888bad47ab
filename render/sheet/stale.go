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
	for page := len(b.Images); bytes.Contains(head(b.names.image(page)), []byte("\x00"+pageMark)); page++ {
		stale = append(stale, b.names.image(page))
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
