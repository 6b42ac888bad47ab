package report

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"io"

	"github.com/fxbake/fxbake/internal/codec/baseline"
	"github.com/fxbake/fxbake/internal/color/nrgba"
	"github.com/fxbake/fxbake/render/compare"
	"github.com/fxbake/fxbake/render/encode"
)

// Runs are the two sides of a comparison. One of them may be nil.
type Runs struct {
	Before, After *compare.Run
	// Aligned says that they are drawn in one framing, and not as they bake.
	Aligned bool
}

func (r Runs) isPair() bool { return r.Before != nil && r.After != nil }

// Size returns the size that holds both.
func (r Runs) Size() image.Point {
	a, b := cmp.Or(r.Before, r.After).Size, cmp.Or(r.After, r.Before).Size
	return image.Pt(max(a.X, b.X), max(a.Y, b.Y))
}

// seconds returns the length of the longer.
func (r Runs) seconds() float64 {
	return max(cmp.Or(r.Before, r.After).Length, cmp.Or(r.After, r.Before).Length).Seconds()
}

// A moment is a step with its heat map, which is nil for a side that stands alone.
type moment struct {
	compare.Step
	heat *image.NRGBA
}

// An illustrator makes the pictures of one entry.
type illustrator struct {
	pair      Runs
	tolerance compare.Tolerance
	hidden    map[int]bool // the steps that are thinned out
	meter     *meter
	heat      *image.NRGBA
	board     *board
	gif       *timedGIF
	script    io.Writer

	ended      *image.NRGBA // what shows in place of a side that has ended
	timeline   timeline
	worst      moment
	worstScore float64
}

// A timeline is what the page knows of every step. page/viewer.js reads these names.
type timeline struct {
	Width     int       `json:"width"`
	Height    int       `json:"height"`
	Length    float64   `json:"length"`
	Times     []float64 `json:"times"`
	Distances []float32 `json:"distances"` // -1 for a side that stands alone
	Worst     int       `json:"worst"`
	Shared    float64   `json:"shared"` // the seconds for which both sides show
}

// Illustrate plays a pair into the pictures of an entry, and finds its worst frame.
// Entries with different numbers may be illustrated at once.
func (w *Writer) Illustrate(ctx context.Context, number int, name string, pair Runs, t compare.Tolerance) (View, error) {
	suffix, size := "", pair.Size()
	if pair.Aligned {
		suffix = "-aligned"
	}
	names := filesFor(number, name, suffix)
	files := map[string]io.WriteCloser{}
	for _, name := range names.all() {
		file, err := w.create(name)
		if err != nil {
			return View{}, err
		}
		defer file.Close() // for an early return
		files[name] = file
	}
	il := &illustrator{pair: pair, tolerance: t, script: files[names.Frames], meter: new(meter), worstScore: -1}
	il.heat = image.NewNRGBA(image.Rectangle{Max: size})
	il.timeline = timeline{Width: size.X, Height: size.Y, Length: pair.seconds(), Shared: pair.seconds()}
	if err := il.run(ctx, names.Frames, files[names.GIF]); err != nil {
		return View{}, err
	}
	if err := cmp.Or(il.writeWorst(files[names.PNG]), writeThumbnail(files[names.Thumbnail], pair, il.worst)); err != nil {
		return View{}, err
	}
	for _, name := range names.all() {
		if err := files[name].Close(); err != nil {
			return View{}, err
		}
	}
	view := View{Files: names}
	if il.worstScore >= failing {
		view.Worst = &Worst{il.worst.Start.Seconds(), float64(il.timeline.Distances[il.worst.Index])}
	}
	return view, nil
}

func (il *illustrator) run(ctx context.Context, name string, animation io.Writer) (err error) {
	if il.board, err = newBoard(il.pair, gifSide, 1); err != nil {
		return err
	}
	if il.hidden, err = thin(ctx, il.pair, il.tolerance); err != nil {
		return err
	}
	il.gif = newTimedGIF(animation, il.pair, il.board.picture)
	// A script, because a page that is opened from a file may not fetch one, nor read the pixels of an image.
	if _, err := fmt.Fprintf(il.script, "framesLoaded(%q, [\n", name); err != nil {
		return err
	}
	for step, err := range compare.Steps(ctx, il.pair.Before, il.pair.After, il.tolerance) {
		if err == nil {
			err = il.visit(moment{Step: step})
		}
		if err != nil {
			return err
		}
	}
	il.timeline.Worst = il.worst.Index
	if il.hidden[il.worst.Index] {
		if err := il.writeFrame(il.worst); err != nil {
			return err
		}
	}
	return cmp.Or(il.writeJSON("], %s);\n", il.timeline), il.gif.close())
}

// failing puts the score of a frame that differs above that of any which is merely full.
const failing = 2

func (il *illustrator) visit(m moment) error {
	distance, score := -1.0, fullness(cmp.Or(m.After, m.Before))
	if il.pair.isPair() {
		il.noteEnd(m.Step)
		m.heat = il.heat
		distance = il.paint(m, overBoth)
		if isAlone := m.Before == nil || m.After == nil; m.Differs || (isAlone && distance > 0) {
			score = failing + distance
		}
	}
	il.timeline.Times = append(il.timeline.Times, m.Start.Seconds())
	il.timeline.Distances = append(il.timeline.Distances, float32(distance))
	if score > il.worstScore {
		old := il.worst
		il.worst, il.worstScore = m, score
		il.worst.Before, il.worst.After, il.worst.heat = keep(old.Before, m.Before), keep(old.After, m.After), keep(old.heat, m.heat)
	}
	if il.hidden[m.Index] {
		return nil
	}
	if err := il.gif.show(m.Start.Seconds(), func() { il.board.drawRow(0, m, gifGround) }); err != nil {
		return err
	}
	return il.writeFrame(m)
}

// noteEnd keeps what a player sees once the shorter side is over: nothing, or its last frame if that has a background.
func (il *illustrator) noteEnd(s compare.Step) {
	shorter := s.Before
	if il.pair.After.Length < il.pair.Before.Length {
		shorter = s.After
	}
	switch {
	case il.pair.Before.Length == il.pair.After.Length:
	case s.Before == nil || s.After == nil:
		il.timeline.Shared = min(il.timeline.Shared, s.Start.Seconds())
	case shorter.Opaque():
		il.ended = keep(il.ended, shorter)
	default:
		il.ended = nil
	}
}

// paint fills a moment's heat map, and returns its distance.
func (il *illustrator) paint(m moment, over backdrop) float64 {
	if il.ended == nil && (m.Before == nil || m.After == nil) {
		il.ended = image.NewNRGBA(il.heat.Rect)
	}
	return il.meter.paint(m.heat, cmp.Or(m.Before, il.ended), cmp.Or(m.After, il.ended), il.tolerance.Levels, over)
}

// fullness is from 0 to 1.
func fullness(frame *image.NRGBA) float64 {
	return float64(nrgba.Fullness(frame)) / (255 * float64(len(frame.Pix)/4))
}

func keep(earlier, picture *image.NRGBA) *image.NRGBA {
	if picture == nil {
		return nil
	}
	return nrgba.Keep(earlier, picture)
}

// writeFrame gives the page a moment. Its PNG files become base64.
func (il *illustrator) writeFrame(m moment) error {
	var pictures [3][]byte
	for i, picture := range []*image.NRGBA{unfolded(m.Before), unfolded(m.After), m.heat} {
		var file bytes.Buffer
		if picture != nil {
			if err := encode.PNG(&file, picture, encode.PNGOptions{}); err != nil {
				return err
			}
		}
		pictures[i] = file.Bytes()
	}
	box := m.Box
	return il.writeJSON("%s,\n", struct {
		Step   int    `json:"step"`
		Pixels int    `json:"pixels"`
		Levels int    `json:"levels"`
		Box    [4]int `json:"box"`
		Before []byte `json:"before"`
		After  []byte `json:"after"`
		Heat   []byte `json:"heat"`
	}{m.Index, m.Pixels, m.Levels, [4]int{box.Min.X, box.Min.Y, box.Dx(), box.Dy()}, pictures[0], pictures[1], pictures[2]})
}

func (il *illustrator) writeJSON(format string, value any) error {
	text, err := json.Marshal(value)
	if err == nil {
		_, err = fmt.Fprintf(il.script, format, text)
	}
	return err
}

func unfolded(frame *image.NRGBA) *image.NRGBA {
	if frame == nil {
		return nil
	}
	wide := image.NewNRGBA(image.Rect(0, 0, 2*frame.Rect.Dx(), frame.Rect.Dy()))
	baseline.Unfold(wide, frame)
	return wide
}

// writeWorst shows the worst frame over black and over white, each with its own heat map.
func (il *illustrator) writeWorst(w io.Writer) error {
	b, err := newBoard(il.pair, stillSide, 2)
	if err != nil {
		return err
	}
	for row, over := range []backdrop{overBlack, overWhite} {
		m := il.worst
		if m.heat != nil {
			il.paint(m, over)
		}
		b.drawRow(row, m, []ground{{0, 0}, {255, 255}}[row])
	}
	return encode.PNG(w, b.picture, encode.PNGOptions{})
}
