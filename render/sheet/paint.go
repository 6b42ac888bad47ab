package sheet

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"slices"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/render/sheet/internal/pack"
)

// leastBleed is how far colour spreads at least, in steps along the axes. It covers the first mip level.
const leastBleed = 4

// paint returns a file for each page of each layer in turn.
func (s *Sheet) paint(ctx context.Context, pages []page, c *cutter, threads int) ([][]byte, error) {
	largest := slices.MaxFunc(pages, func(a, b page) int { return cmp.Compare(pack.Area(a.size), pack.Area(b.size)) })
	var each int64
	for _, p := range largest.sprites[0].images {
		each = max(each, p.pixelBytes()*3/2*pack.Area(largest.size)) // its pixels, and half as much for its file
	}
	if err := c.budget.spend(each); err != nil {
		return nil, err
	}
	atOnce := int(min(int64(parallel.Threads(threads)), max(limit.Free(c.budget.most-c.budget.spent+each)/each, 1)))
	files, failures := make([][]byte, len(c.layers)*len(pages)), make([]error, len(c.layers)*len(pages))
	parallel.For(atOnce, len(files), func(i int) {
		failures[i] = ctx.Err()
		if failures[i] != nil {
			return
		}
		layer, page := i/len(pages), i%len(pages)
		var file bytes.Buffer
		failures[i] = writePicture(&file, c.compose(pages[page], layer, threads), c.layers[layer].depth, markOf(page))
		files[i] = file.Bytes()
	})
	return files, cmp.Or(failures...)
}

// compose puts one layer of a page's sprites in their places.
func (c *cutter) compose(p page, layer, threads int) picture {
	o, l := c.options, &c.layers[layer]
	whole := p.sprites[0].images[layer].blank(p.size, l.blank())
	parallel.For(threads, len(p.sprites), func(n int) {
		s := p.sprites[n]
		whole.blit(s.At, s.images[layer], image.Rectangle{Max: s.size})
		switch {
		case l.blend == BlendNormal:
			whole.bleed(o.territory(s), max(leastBleed, 2*o.padding()))
		case l.spreads():
			whole.extend(s.inside.Add(s.At), o.territory(s))
		}
	})
	if l.pass.HasScale() {
		floatsOf(whole).Rescale(c.scales[l.pass])
	}
	return whole
}
