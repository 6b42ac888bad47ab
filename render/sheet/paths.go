package sheet

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/fxbake/fxbake/internal/files/naming"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// urlSafe replaces what would end or escape a URL: web engines use an image's name as one, unencoded.
var urlSafe = strings.NewReplacer("#", "_", "%", "_")

// PathOf returns the first image of the sheet that holds a seed of an effect. It is known before the effect is played.
func (o *Options) PathOf(e *bake.Effect, seed uint64) string {
	return naming.WithPass(o.pathOf(e, seed, particles.SegmentLoop), naming.Color)
}

func (o *Options) pathOf(e *bake.Effect, seed uint64, segment particles.Segment) string {
	stem := "out/{name}"
	if o.isGrid() && e.Settings.Variant != "" {
		stem += "_{variant}"
	}
	if o.isGrid() && len(e.Seeds) > 1 {
		stem += "_s{seed}"
	}
	path := naming.Fill(cmp.Or(o.Path, stem+".png"), urlSafe.Replace(e.Name), e.Settings.Variant, seed)
	if o.isGrid() && o.Segments {
		extension := filepath.Ext(path)
		return strings.TrimSuffix(path, extension) + segmentSuffixes[segment] + extension
	}
	return path
}

// FirstPaths returns the files that the sheet has if it fits one page. Further pages are known only once it is baked.
func (s *Sheet) FirstPaths() []string {
	var paths []string
	for _, scale := range s.options.Scales {
		for _, l := range s.layers() {
			n := s.names(scale, l)
			paths = append(paths, n.image(0))
			if l.pass != render.PassColor {
				continue
			}
			for _, f := range s.formats {
				for _, d := range f.documents {
					paths = append(paths, n.path(0, d.extension))
				}
			}
		}
	}
	return paths
}

// fileNames names the files of one scale and layer: fire.png, then fire-1.png, or fire_light-1@2x.png.
type fileNames struct {
	stem, scale, imageExtension string
	pass                        render.Pass
}

func (s *Sheet) names(scale float64, l layer) fileNames {
	path, extension := naming.WithPass(s.path, l.pass.String()), filepath.Ext(s.path)
	n := fileNames{stem: strings.TrimSuffix(path, extension) + l.suffix, imageExtension: extension, pass: l.pass}
	if scale != 1 {
		n.scale = "@" + decimal(scale) + "x"
	}
	return n
}

func (n fileNames) path(page int, extension string) string {
	if page == 0 {
		return n.stem + n.scale + extension
	}
	return fmt.Sprintf("%s-%d%s%s", n.stem, page, n.scale, extension)
}

func (n fileNames) image(page int) string { return n.path(page, n.imageExtension) }

// pageMark is in every page but the first, so that a later run can tell them from other files with such names.
const pageMark = "fxbake page"

func markOf(page int) string {
	if page == 0 {
		return ""
	}
	return pageMark
}

// StalePages returns the files of the further pages that an earlier, larger bake of the same sheet left behind.
// It knows them by a mark near their start: head returns a file's first 256 bytes or more, or nil if there is no such file.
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
