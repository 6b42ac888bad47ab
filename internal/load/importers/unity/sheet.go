package unity

import (
	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/internal/load/importers/unity/asset"
)

// A sheet is the Texture Sheet Animation module.
type sheet struct {
	columns, rows int
	sprites       []asset.Ref // in place of the grid

	overTime, first   number // shares of all the frames
	cycles, fps       float64
	timeMode, row     int
	oneRow, randomRow bool
	speeds            span
}

func readSheet(m module) sheet {
	const randomRow = 1
	s := sheet{
		overTime: m.number(0, "frameOverTime"), first: m.number(0, "startFrame"), cycles: m.Get("cycles").Number(1),
		fps: m.Get("fps").Number(30), timeMode: m.Get("timeMode").Int(0), speeds: readSpan(m.Get("speedRange")),
		columns: 1, rows: 1,
	}
	if m.Get("mode").Flag(false) {
		for _, item := range m.Get("sprites").Items() {
			if ref := item.Get("sprite").Ref(); ref.ID != 0 {
				s.sprites = append(s.sprites, ref)
			}
		}
	} else {
		s.columns, s.rows = max(m.Get("tilesX").Int(1), 1), max(m.Get("tilesY").Int(1), 1)
		s.oneRow, s.randomRow = m.Get("animationType").Flag(false), m.Get("rowMode", "randomRow").Int(randomRow) == randomRow
		s.row = min(max(m.Get("rowIndex").Int(0), 0), s.rows-1)
	}
	if max(int64(s.columns)*int64(s.rows), int64(len(s.sprites))) > artwork.MostFrames {
		m.Failf("the texture sheet is past the limit of %d frames", artwork.MostFrames)
		return sheet{columns: 1, rows: 1}
	}
	return s
}

// frame returns the one that a particle shows, of some number.
func (s *sheet) frame(p *particle, frames int) int {
	const bySpeed, byFPS = 1, 2
	if frames == 1 {
		return 0
	}
	count, offset := frames, 0
	if s.oneRow && frames == s.columns*s.rows {
		count, offset = s.columns, s.row*s.columns
		if s.randomRow {
			offset = p.key.WithText("row").Index(s.rows) * s.columns
		}
	}
	var share float64
	switch s.timeMode {
	case bySpeed:
		share = float64(min(s.speeds.share(p.total().Length()), 1-2*tie) * s.cycles)
	case byFPS:
		share = float64(p.age*s.fps) / float64(count)
	default:
		share = s.overTime.at(fraction(float64(p.progress()*s.cycles)), p.key)
	}
	at := float64(fraction(share+s.first.at(0, p.key)+tie) * float64(count))
	return offset + stepped.Whole(fmath.Clamp(at, 0, float64(count-1)))
}
