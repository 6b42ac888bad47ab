package termplay

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"strconv"
)

// A drawing is what is on the terminal.
type drawing struct {
	screen          screen
	cells           image.Rectangle
	picture         *image.NRGBA
	message, status string
}

// wanted returns what should be on the terminal.
func (p *player) wanted() drawing {
	d := drawing{screen: p.screen, message: p.failure, status: p.Arguments[0]}
	r := p.reel
	if r == nil {
		return d
	}
	d.message = cmp.Or(d.message, r.notes)
	f, state, number := r.frames[p.index], "paused ", p.index*r.stride
	if p.playing {
		state = "playing"
	}
	digits := len(strconv.Itoa((len(r.frames) - 1) * r.stride))
	d.status = fmt.Sprintf("%s  seed %d  %s  frame %*d  %.2f s  %4d alive", r.name, r.seed, state, digits, number, float64(number)/r.fps, f.alive)
	// A reel for another size of window cannot be drawn, unless it happens to fit.
	if r.screen.graphics == p.screen.graphics && r.cells.In(image.Rectangle{Max: p.screen.room()}) {
		d.cells, d.picture = r.cells, f.picture
		if d.picture == nil && d.cells == p.drawn.cells {
			d.picture = p.drawn.picture
		}
	}
	return d
}

// erase returns what removes a picture that clearing the screen may leave.
func (p *player) erase() string {
	if p.drawn.screen.graphics == byKitty {
		return kittyDelete
	}
	return ""
}

// draw sends what has changed.
func (p *player) draw() error {
	d, old := p.wanted(), p.drawn
	if d == old {
		return nil
	}
	out := bytes.NewBufferString(beginUpdate)
	if d.screen != old.screen || d.cells != old.cells || d.message != old.message ||
		(d.picture != nil && old.picture != nil && d.picture.Rect != old.picture.Rect) {
		out.WriteString(p.erase() + clearScreen)
		old = drawing{}
	}
	rows := messageRows(d.screen, d.message)
	if d.picture != nil && d.picture != old.picture {
		if err := drawPicture(out, d.screen.graphics, d.cells, d.screen.room().Y-len(rows), d.picture, old.picture); err != nil {
			return err
		}
	}
	style := noteStyle
	if p.failure != "" {
		style = errorStyle
	}
	if d.message != old.message {
		drawMessage(out, d.screen, style, rows)
	}
	drawStatus(out, d.screen, d.status)
	out.WriteString(endUpdate)
	p.drawn = d
	_, err := p.Out.Write(out.Bytes())
	return err
}
