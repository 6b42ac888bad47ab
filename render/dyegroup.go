package render

import (
	"image"
	"slices"

	"github.com/fxbake/fxbake/internal/color/srgb"
	"github.com/fxbake/fxbake/internal/raster"
	"github.com/fxbake/fxbake/internal/raster/cel"
)

// This file dyes groups, which are pictures by the time that they are drawn.

// dyeGroups gives each group that shows a picture for a pass. It has the outline of the group's colour.
func (p *plater) dyeGroups(j *job, groups []groupJob, list *strokeList, player *Player, pass Pass) error {
	p.pictures = slices.Grow(p.pictures[:0], len(groups))[:len(groups)]
	for i := range groups {
		if !groups[i].shows {
			continue
		}
		p.shadeGroup(p.ctx, j, groups, i)
		plan, picture := &p.groups[i], &p.pictures[i]
		picture.Rect = groups[i].picture.Rect
		size := picture.Rect.Size()
		picture.Pix = append(picture.Pix[:0], groups[i].picture.Pix[:size.X*size.Y]...)
		if picture.Rect.Empty() || plan.Blend == BlendErase {
			continue
		}
		adds, shape := plan.Blend == BlendAdditive || plan.Blend == BlendScreen, plate{size, picture.Pix}
		for n, c := range shape.pix {
			shape.pix[n] = weighGroup(c, adds, pass)
		}
		switch pass {
		case PassMotion:
			if err := p.moveGroup(j, &shape, i, list, player); err != nil {
				return err
			}
		case PassNormal, PassSixWayA, PassSixWayB:
			p.shapeGroup(&shape, i, pass)
		case PassColor, PassEmissive, PassDistort:
		}
	}
	return nil
}

// weighGroup returns what a pixel of a group emits, or else has its weight as alpha.
func weighGroup(c raster.RGBA, adds bool, pass Pass) raster.RGBA {
	if adds {
		c.A = 0
	}
	switch pass {
	case PassEmissive:
		return raster.RGBA{R: max(c.R-c.A, 0), G: max(c.G-c.A, 0), B: max(c.B-c.A, 0), A: c.A}
	case PassSixWayA, PassSixWayB:
		return raster.RGBA{A: c.A}
	default:
		return raster.RGBA{A: min(max(c.R, c.G, c.B, c.A), 1)}
	}
}

// shapeGroup fills in the values of a pass that come of a group's shape. They do not depend on how its colour is lit.
func (p *plater) shapeGroup(shape *plate, group int, pass Pass) {
	if p.reliefs[group] == nil {
		p.reliefs[group] = reliefOf(shape)
	}
	for y := range shape.size.Y {
		row := shape.row(y)
		for x, c := range row {
			if c.A == 0 {
				continue
			}
			normal := p.reliefs[group].normal((float32(x)+0.5)/float32(shape.size.X), (float32(y)+0.5)/float32(shape.size.Y))
			if pass == PassNormal {
				row[x] = weighted(offset(normal), c.A)
			} else {
				row[x] = weighted(p.scene.blendValues(sideLight(pass, normal)), c.A)
			}
		}
	}
}

// moveGroup fills in the mean motion of a group's particles.
func (p *plater) moveGroup(j *job, shape *plate, group int, list *strokeList, player *Player) error {
	plan := &p.groups[group]
	members, view := list.ofGroup(plan.Group), list.lens
	view.originX, view.originY = view.originX+float32(plan.margin), view.originY+float32(plan.margin)
	members.gather(player, view, float32(plan.grid.Width), float32(plan.grid.Height))
	members.ready = members.ready[:0] // which is of the last group to be drawn
	if err := p.fillDyed(j, members, plan.grid, PassMotion); err != nil {
		return err
	}
	p.members.reset(shape.size)
	for _, tile := range drawTouched(p.ctx, &p.tiles, p.filled, plan.grid, p.options.Threads) {
		p.members.copyTile(tile, p.pictures[group].Rect.Min.Add(image.Pt(plan.margin, plan.margin)))
	}
	p.chunks.put(p.filled...)
	p.members.spread(1.0/64, raster.RGBA{R: 0.5, G: 0.5})
	for i, c := range p.members.pix {
		shape.pix[i] = weighted(direction{c.R, c.G}, shape.pix[i].A)
	}
	return nil
}

func (p *plater) drawDyedGroups(canvas *raster.Canvas, groups []groupJob, before int) {
	for i := range groups {
		switch {
		case !groups[i].shows || groups[i].before != before:
		case p.groups[i].Blend == BlendErase:
			p.pictures[i].DrawOn(canvas, cel.Erase)
		default:
			p.pictures[i].DrawOn(canvas, cel.Over)
		}
	}
}

// blendValues takes three sRGB values to the space in which the scene blends.
func (s *Scene) blendValues(v direction) direction {
	if !s.LinearBlend {
		return v
	}
	decode := srgb.Decoder()
	return direction{decode.At(v[0]), decode.At(v[1]), decode.At(v[2])}
}
