package sheet

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
)

// libgdxFormat is a TextureAtlas, with all its pages in one file.
var libgdxFormat = &format{
	name:      "libgdx",
	documents: []document{{".atlas", false, writeLibGDX}},
	spell:     libgdxName,
	check: func(a *atlas) error {
		if name := a.imageName(0); libgdxName(problem.Printable(name)) != name {
			return errors.New("libGDX cannot find an image whose name has a colon or starts with a space")
		}
		for _, animation := range a.Animations {
			if spelt := libgdxName(animation.Name); spelt != animation.Name {
				a.Notes = append(a.Notes, fmt.Sprintf("libGDX cannot read the name %s, so there it is %s",
					problem.Quote(animation.Name), problem.Quote(spelt)))
			}
		}
		return nil
	},
}

// libgdxName exists as the format has no escapes: a line with a colon is a field, and a blank one ends the page.
func libgdxName(name string) string {
	return cmp.Or(strings.ReplaceAll(strings.Trim(name, " "), ":", "_"), "_")
}

func writeLibGDX(a *atlas, _ int) ([]byte, error) {
	pages := make([]bytes.Buffer, len(a.pages))
	for r := range a.regions() {
		cell := r.cell()
		fmt.Fprintf(&pages[r.Page], "%s\nbounds: %d, %d, %d, %d\noffsets: %d, %d, %d, %d\nindex: %d\n", libgdxName(r.animation.Name),
			r.At.X, r.At.Y, r.size.X, r.size.Y, r.offset.X, cell.Y-r.offset.Y-r.size.Y, cell.X, cell.Y, r.index)
	}
	filter := "Nearest, Nearest"
	if slices.ContainsFunc(a.Animations, func(animation Animation) bool { return !animation.pixelArt }) {
		filter = "Linear, Linear"
	}
	var texts []string
	for n, p := range a.pages {
		texts = append(texts, fmt.Sprintf("%s\nsize: %d, %d\nformat: RGBA8888\nfilter: %s\nrepeat: none\npma: %t\n%s",
			a.imageName(n), p.size.X, p.size.Y, filter, a.Blend == BlendPremultiplied, &pages[n]))
	}
	return []byte(strings.Join(texts, "\n")), nil
}
