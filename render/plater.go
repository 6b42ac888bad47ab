package render

import (
	"cmp"
	"context"

	"github.com/fxbake/fxbake/internal/base/parallel"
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
	if err := p.study(list); err != nil {
		return err
	}
	for _, pass := range p.lab.plates {
		if instant == 0 {
			j.plates[pass].reset(p.lab.size)
		}
		share := 1 / float32(len(j.instants))
		if pass == PassMotion { // which is of the last instant alone
			if !moves {
				continue
			}
			share = 1
		}
		if err := p.expose(j, instant, list, player, pass); err != nil {
			return err
		}
		j.plates[pass].addReduced(&j.large, share)
	}
	return p.ctx.Err()
}

// study finds what the plates of an instant share.
func (p *plater) study(list *strokeList) error {
	if len(p.lab.plates) == 0 {
		return nil
	}
	p.reliefs = append(p.reliefs[:0], make([]*relief, len(p.groups))...)
	p.matter.sides, p.matter.slopes = p.lab.has(PassSixWayA) || p.lab.has(PassSixWayB), p.lab.has(PassNormal)
	var failures [2]error
	parallel.For(p.options.Threads, 2, func(part int) {
		if part == 0 {
			failures[0] = p.matter.build(list.lighting, &list.lens)
		} else {
			failures[1] = p.thinner.choose(list, p.options.Threads)
		}
	})
	if err := cmp.Or(failures[:]...); err != nil {
		return err
	}
	for i := range p.matter.brushes {
		b := &p.matter.brushes[i]
		p.matter.sample(b, &list.lighting.cloud, p.thinner.rows(b.brush, PassNormal))
	}
	return nil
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
func (p *plater) expose(j *job, instant int, list *strokeList, player *Player, pass Pass) error {
	groups := j.groups[instant]
	switch {
	case pass == PassDistort:
		p.distorting.materials, p.distorting.show, p.distorting.distorts = list.materials, list.show, true
		p.distorting.gather(player, list.lens, float32(p.grid.Width), float32(p.grid.Height))
		list, groups = &p.distorting, nil
	case pass == PassEmissive && !p.darken(list):
		j.large.reset(p.lab.large())
		return nil
	}
	if err := p.dyeGroups(j, groups, list, player, pass); err != nil {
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
	if pass == PassDistort { // colour has counted the others
		for _, chunk := range p.filled {
			j.Drawn += chunk.Len()
		}
	}
	p.chunks.put(p.filled...)
	return nil
}

// darken leaves lit particles only the light that they emit, and reports whether anything in the instant may emit.
func (p *plater) darken(list *strokeList) bool {
	l := list.lighting
	emits := len(l.brushes) < len(list.brushes) || len(p.groups) > 0
	for i := range l.brushes {
		b := &l.brushes[i]
		glows := b.darken(p.thinner.rows(b.brush, PassEmissive), l.threads)
		emits = emits || glows || b.material.ErodeEdge != nil
	}
	return emits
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
		p.thinner.selectionFor(pass).narrow(list, p.options.Threads)
	}
	kept := j.bytes.Load() // these chunks do not stay
	p.filled = p.filled[:0]
	err := p.fillChunks(j, &p.filled, list, grid)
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
		d.track = p.ahead.track(br, layer, p.thinner.rows(br, pass), p.options.Threads)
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
