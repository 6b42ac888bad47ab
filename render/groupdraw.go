package render

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/raster"
	"github.com/fxbake/fxbake/internal/raster/cel"
	"github.com/fxbake/fxbake/particles"
)

// A groupPlan is a group at one size of frame. Its particles are drawn with a margin
// round the frame, since a blur, a bevel or an outline brings in what lies just outside.
type groupPlan struct {
	placedGroup
	style  cel.Style
	margin int
	grid   raster.Grid
}

func (r *Renderer) planGroups() error {
	groups, err := r.scene.groups()
	if err != nil {
		return err
	}
	o := &r.options
	for _, g := range groups {
		p := groupPlan{placedGroup: g, style: g.style(o.View.Scale, r.scene.LinearBlend)}
		p.style.Hard = o.hardEdges
		// The second bound keeps pixels within the rasterizer's 16 bits.
		reach, most := p.style.Reach(), min(2*max(o.Width, o.Height)+32, 8000)
		if reach > float64(most) {
			return fmt.Errorf("group %q: its blur, bevel and outline reach %.0f pixels, which is past the limit of %d for a frame of %dx%d",
				g.Name, reach, most, o.Width, o.Height)
		}
		p.margin = (int(reach) + 3) &^ 3
		p.grid = raster.NewGrid(o.Width+2*p.margin, o.Height+2*p.margin)
		r.groups = append(r.groups, p)
	}
	return nil
}

// groupBytes returns the memory that a frame's groups may take: a picture for each at each instant, and one field.
func (r *Renderer) groupBytes() int64 {
	var all, largest int64
	for _, p := range r.groups {
		pixels := int64(p.grid.Width) * int64(p.grid.Height)
		all, largest = all+pixels, max(largest, pixels)
	}
	return 16*all*int64(len(r.scene.Post.instants(nil, 0, 0))) + cel.PixelBytes*largest
}

// A groupJob is a group at one instant.
type groupJob struct {
	chunks []*raster.Chunk
	// before is the chunk of the frame that it is drawn before, if it shows.
	before        int
	shows, shaded bool
	picture       cel.Picture
}

// groupMemory is what a job keeps for its groups.
type groupMemory struct {
	groups   [][]groupJob // by instant
	field    cel.Field
	canvases []raster.Canvas
}

// setUpGroups fills the chunks of each group at one instant of a job. list has gathered all that is in no group.
func (r *Renderer) setUpGroups(j *job, instant int, list *strokeList, player *Player) error {
	for len(j.groups) <= instant {
		j.groups = append(j.groups, make([]groupJob, len(r.groups)))
	}
	for i := range r.groups {
		p, g := &r.groups[i], &j.groups[instant][i]
		members, view := list.ofGroup(p.Group), list.lens
		view.originX, view.originY = view.originX+float32(p.margin), view.originY+float32(p.margin)
		members.gather(player, view, float32(p.grid.Width), float32(p.grid.Height))
		g.before, g.shows, g.shaded = list.strokeAfter(p.first), !p.Hidden && len(members.strokes) > 0, false
		if p.isMask && len(members.strokes) == 0 && members.show != nil {
			members.show = nil // a mask still masks an emitter that is shown alone
			members.gather(player, view, float32(p.grid.Width), float32(p.grid.Height))
		}
		if err := r.fill(j, &g.chunks, members, p.grid); err != nil {
			return err
		}
	}
	return nil
}

// shadeGroups turns the chunks of a job's groups into their pictures.
func (r *Renderer) shadeGroups(ctx context.Context, j *job) {
	for _, groups := range j.groups {
		for i := range groups {
			if groups[i].shows {
				r.shadeGroup(ctx, j, groups, i)
			}
		}
		for _, g := range groups {
			for i := 0; i < len(g.chunks) && g.shows; i++ {
				j.Drawn += g.chunks[i].Len()
			}
			r.chunks.put(g.chunks...)
		}
	}
}

// shadeGroup shades one of an instant's groups, and its mask, unless that is done.
func (r *Renderer) shadeGroup(ctx context.Context, j *job, groups []groupJob, i int) {
	p, g := &r.groups[i], &groups[i]
	if g.shaded {
		return
	}
	tiles := drawTouched(ctx, &j.canvases, g.chunks, p.grid, r.options.Threads)
	j.field.Shade(&g.picture, tiles, image.Rect(0, 0, p.grid.Width, p.grid.Height), &p.style, r.options.Threads)
	g.picture.Rect, g.shaded = g.picture.Rect.Sub(image.Pt(p.margin, p.margin)), true
	if p.mask >= 0 {
		r.shadeGroup(ctx, j, groups, p.mask)
		g.picture.Mask(&groups[p.mask].picture)
	}
}

// drawTouched draws chunks on the tiles that they touch, and returns those. It keeps their canvases in some memory.
func drawTouched(ctx context.Context, memory *[]raster.Canvas, chunks []*raster.Chunk, grid raster.Grid, threads int) []*raster.Canvas {
	var touched []int
	for tile := range grid.Tiles() {
		if slices.ContainsFunc(chunks, func(c *raster.Chunk) bool { return c.Touches(tile) }) {
			touched = append(touched, tile)
		}
	}
	for len(*memory) < len(touched) {
		*memory = append(*memory, raster.Canvas{})
	}
	canvases := make([]*raster.Canvas, len(touched))
	parallel.For(threads, len(touched), func(i int) {
		canvases[i] = &(*memory)[i]
		canvases[i].Reset(grid.Tile(touched[i]))
		for _, chunk := range chunks {
			if chunk.Touches(touched[i]) && ctx.Err() == nil {
				chunk.Draw(canvases[i], touched[i])
			}
		}
	})
	return canvases
}

// drawGroups blends into a tile the groups that come just before a chunk of the frame.
func (r *Renderer) drawGroups(canvas *raster.Canvas, groups []groupJob, before int) {
	for i := range groups {
		blend := r.groups[i].Blend
		if !groups[i].shows || groups[i].before != before {
			continue
		}
		spares := blend == BlendErase && canvas.Background != nil
		if spares {
			canvas.Background(-1)
		}
		groups[i].picture.DrawOn(canvas, groupBlends[min(int(blend), len(groupBlends)-1)])
		if spares {
			canvas.Background(1)
		}
	}
}

// ofGroup returns a list like l for the particles of a group. It is valid until the next call.
func (l *strokeList) ofGroup(g *Group) *strokeList {
	if l.members == nil {
		l.members = new(strokeList)
		if l.lighting != nil { // the passes still need that of l
			l.members.lighting = &lighting{Light: l.lighting.Light, threads: l.lighting.threads}
		}
	}
	l.members.materials, l.members.show, l.members.group = l.materials, l.show, g
	return l.members
}

// strokeAfter returns the first stroke whose material comes after a slot.
func (l *strokeList) strokeAfter(at slot) int {
	for _, start := range l.starts {
		if start.after(at) {
			return start.stroke
		}
	}
	return len(l.strokes)
}

// dim gives the brushes of a group that sums faint copies of their batches, which add up to a density.
func (l *strokeList) dim() {
	for i := 0; i < len(l.brushes) && l.group.sums(); i++ {
		if i == len(l.faint) {
			l.faint = append(l.faint, new(particles.Batch))
		}
		br, faint := &l.brushes[i], l.faint[i]
		if br.material.erases() {
			continue
		}
		alphas := faint.A[:0]
		for _, a := range br.batch.A {
			alphas = append(alphas, fmath.Clamp(a, 0, 1)*cel.Faint)
		}
		*faint = *br.batch
		faint.A, faint.Additive, br.batch = alphas, nil, faint
	}
}
