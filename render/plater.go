package render

import (
	"cmp"
	"context"
	"image"
	"slices"

	"github.com/fxbake/fxbake/internal/base/parallel"
	"github.com/fxbake/fxbake/internal/color/srgb"
	"github.com/fxbake/fxbake/internal/raster"
	"github.com/fxbake/fxbake/internal/raster/cel"
	"github.com/fxbake/fxbake/particles"
)

// A plater draws the plates of the passes. Each is the same strokes as colour, drawn again with a dye in place of
// each material's colours, so that whatever shapes a particle shapes it in every pass.
//
// It draws while a frame is set up, since that is when the particles are there.
type plater struct {
	*Renderer
	ctx        context.Context
	ahead      lookahead
	matter     matter
	thinner    thinner
	witness    *witness
	distorting strokeList
	filled     []*raster.Chunk
	// For groups: each one's picture in the pass being drawn, and memory.
	pictures []cel.Picture
	reliefs  []*relief
	members  plate
	tiles    []raster.Canvas
}

// setUp is Renderer.setUp, which also adds an instant to the job's plates.
func (p *plater) setUp(j *job, instant int, list *strokeList, player *Player, t particles.Time) (err error) {
	moves := p.lab.has(PassMotion) && instant == len(j.instants)-1
	if moves {
		if player, err = p.lookAhead(j, list, player, t); err != nil {
			return err
		}
	}
	if err := p.Renderer.setUp(j, instant, list, player, t); err != nil {
		return err
	}
	if err := p.bin(j); err != nil {
		return err
	}
	if len(p.lab.plates) > 0 {
		p.thinner.dropHidden(list)
	}
	p.matter.fresh, p.reliefs = false, append(p.reliefs[:0], make([]*relief, len(p.groups))...)
	for _, pass := range p.lab.plates {
		if instant == 0 {
			j.plates[pass].reset(p.lab.size)
		}
		share := 1 / float32(len(j.instants))
		switch {
		case pass == PassMotion && !moves:
			continue
		case pass == PassMotion:
			share = 1
		}
		if err := p.expose(j, instant, list, player, pass); err != nil {
			return err
		}
		j.plates[pass].addReduced(&j.large, share)
	}
	return p.ctx.Err()
}

// lookAhead returns a player that stays at the last instant of a job, and moves the given one on to the next frame.
func (p *plater) lookAhead(j *job, list *strokeList, player *Player, now particles.Time) (*Player, error) {
	held, later, err := p.ahead.hold(p.Renderer, j, player, now)
	if err != nil {
		return nil, err
	}
	j.isWitnessed = p.needsWitness(j, player)
	if !j.isWitnessed {
		return held, player.Advance(later)
	}
	if p.witness == nil {
		if p.witness, err = newWitness(p.ctx, p.Renderer); err != nil {
			return nil, err
		}
	}
	p.witness.list.materials, p.witness.job.textures = list.materials, j.textures
	for i, t := range [3]particles.Time{now, (now + later) / 2, later} {
		if err := player.Advance(t); err != nil {
			return nil, err
		}
		if err := p.witness.see(p.ctx, &j.witnessed[i], player, t); err != nil {
			return nil, err
		}
	}
	return held, nil
}

// expose draws a pass of an instant into j.large.
func (p *plater) expose(j *job, instant int, list *strokeList, player *Player, pass Pass) (err error) {
	groups := j.groups[instant]
	switch pass {
	case PassEmissive: // which comes first, while the light's cloud is still the sun's
		list.lighting.darken()
	case PassNormal, PassSixWayA, PassSixWayB:
		err = p.matter.survey(list.lighting, &list.lens, p.lab)
	case PassDistort:
		p.distorting.materials, p.distorting.show, p.distorting.distorts = list.materials, list.show, true
		p.distorting.gather(player, list.lens, float32(p.grid.Width), float32(p.grid.Height))
		list, groups = &p.distorting, nil
	case PassColor, PassMotion:
	}
	if err := cmp.Or(err, p.dyeGroups(j, groups, list, player, pass)); err != nil {
		return err
	}
	if err := p.fillDyed(j, list, p.grid, pass); err != nil {
		return err
	}
	j.large.reset(p.lab.large())
	parallel.For(p.options.Threads, p.grid.Tiles(), func(tile int) {
		canvas := p.canvases.get()
		defer p.canvases.put(canvas)
		canvas.Reset(p.grid.Tile(tile))
		for i, chunk := range p.filled {
			p.drawDyedGroups(canvas, groups, i)
			if chunk.Touches(tile) && p.ctx.Err() == nil {
				chunk.Draw(canvas, tile)
			}
		}
		p.drawDyedGroups(canvas, groups, len(p.filled))
		if pass == PassEmissive {
			p.scene.Post.expose(canvas, p.scene.LinearBlend)
		}
		j.large.copyTile(canvas, p.lab.apron)
	})
	for i := 0; i < len(p.filled) && pass == PassDistort; i++ {
		j.Drawn += p.filled[i].Len()
	}
	p.chunks.put(p.filled...)
	return nil
}

// fillDyed sets up a list's strokes for a pass, in p.filled.
func (p *plater) fillDyed(j *job, list *strokeList, grid raster.Grid, pass Pass) error {
	originals := make([]*preparedMaterial, len(list.brushes))
	for i := range list.brushes {
		br := &list.brushes[i]
		dyed := *br.material.dyedFor(pass, &p.scene)
		dyed.dye = p.newDye(pass, br, list.starts[i].layer)
		originals[i], br.material = br.material, &dyed
	}
	list.redoSegments()
	if len(list.ready) > 0 {
		p.thinner.retint(list, p.options.Threads)
	}
	kept := j.bytes.Load() // these chunks do not stay
	p.filled = p.filled[:0]
	var err error
	if pass != PassEmissive || len(p.groups) > 0 || !p.thinner.isDark(list) {
		err = p.fillChunks(j, &p.filled, list, grid)
	}
	j.bytes.Store(kept)
	for i := range list.brushes {
		list.brushes[i].material = originals[i]
	}
	return cmp.Or(err, p.bin(j))
}

func (p *plater) newDye(pass Pass, br *brush, layer int) *dye {
	large := p.lab.large()
	d := &dye{pass: pass, perPixel: [2]float32{1 / float32(large.X), 1 / float32(large.Y)}}
	switch pass {
	case PassMotion:
		d.track = p.ahead.track(br, layer, p.options.Threads)
	case PassNormal, PassSixWayA, PassSixWayB:
		d.matter = p.matter.of(br)
	case PassColor, PassEmissive, PassDistort:
	}
	return d
}

// redoSegments makes the ribbons of the depth-sorted list again, as their tints are in them.
func (l *strokeList) redoSegments() {
	for _, b := range l.sortedBatches {
		if next := b.firstSegment; b.batch.Strips {
			b.eachSegment(0, b.batch.Len(), func(s *segment) { l.segments[next], next = *s, next+1 })
		}
	}
}

// darken leaves lit particles only the light that they emit.
func (l *lighting) darken() {
	dark := *l
	dark.Light = Light{}
	for i := range l.brushes {
		b := &l.brushes[i]
		parallel.Spans(l.threads, b.unlit.Len(), litSpan, func(from, to int) { dark.shade(b, from, to) })
	}
}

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
