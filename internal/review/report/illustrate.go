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

// A long or large run is thinned out to about this much, so that a browser can hold it. Every frame is still measured.
const mostShown, mostShownPixels = 300, 40 << 20

// Runs are the two sides of a comparison. One of them may be nil.
type Runs struct{ Before, After *compare.Run }

// Size returns the size that holds both.
func (r Runs) Size() image.Point {
	a, b := cmp.Or(r.Before, r.After).Size, cmp.Or(r.After, r.Before).Size
	return image.Pt(max(a.X, b.X), max(a.Y, b.Y))
}

// seconds returns the length of the longer.
func (r Runs) seconds() float64 {
	return max(cmp.Or(r.Before, r.After).Length, cmp.Or(r.After, r.Before).Length).Seconds()
}

// A moment is a step with its heat map, which is nil unless both sides show.
type moment struct {
	compare.Step
	heat *image.NRGBA
}

// An illustrator makes the pictures of one entry.
type illustrator struct {
	pair      Runs
	tolerance compare.Tolerance
	stride    int // between the steps that are shown
	meter     *meter
	heat      *image.NRGBA
	board     *board
	gif       encode.Animation
	script    io.Writer

	timeline   timeline
	worst      moment
	worstScore float64
}

// A timeline is what the page knows of every step. page.js reads these names.
type timeline struct {
	Width     int       `json:"width"`
	Height    int       `json:"height"`
	Length    float64   `json:"length"`
	Times     []float64 `json:"times"`
	Distances []float32 `json:"distances"` // -1 where only one side shows
	Worst     int       `json:"worst"`
}

// Illustrate plays a pair into an entry's pictures, and finds its worst frame.
// Entries with different numbers may be illustrated at once.
func (w *Writer) Illustrate(ctx context.Context, number int, e *Entry, pair Runs, t compare.Tolerance) error {
	names, size := filesFor(number, e.Name), pair.Size()
	var files [3]io.WriteCloser
	for i, name := range []string{names.GIF, names.PNG, names.Frames} {
		file, err := w.create(name)
		if err != nil {
			return err
		}
		defer file.Close() // for an early return
		files[i] = file
	}
	il := &illustrator{pair: pair, tolerance: t, script: files[2], meter: new(meter), worstScore: -1}
	il.heat, il.timeline = image.NewNRGBA(image.Rectangle{Max: size}), timeline{Width: size.X, Height: size.Y, Length: pair.seconds()}
	if err := il.run(ctx, names.Frames, files[0], files[1]); err != nil {
		return err
	}
	for _, file := range files {
		if err := file.Close(); err != nil {
			return err
		}
	}
	e.Files = names
	if distance := il.timeline.Distances[il.worst.Index]; e.Pixels != nil && e.Pixels.Differing > 0 {
		e.Worst = &Worst{il.worst.Start.Seconds(), float64(distance)}
	}
	return nil
}

func (il *illustrator) run(ctx context.Context, name string, animation, still io.Writer) (err error) {
	if il.board, err = newBoard(il.pair, gifSide, 1); err != nil {
		return err
	}
	// A script, because a page that is opened from a file may not fetch one, nor read the pixels of an image.
	if _, err := fmt.Fprintf(il.script, "framesLoaded(%q, [\n", name); err != nil {
		return err
	}
	for step, err := range compare.Steps(ctx, il.pair.Before, il.pair.After, il.tolerance) {
		if err != nil {
			return err
		}
		if step.Index == 0 {
			il.startGIF(animation, step.Count)
		}
		if err := il.visit(moment{Step: step}); err != nil {
			return err
		}
	}
	if il.timeline.Worst = il.worst.Index; il.worst.Index%il.stride != 0 {
		if err := il.writeFrame(il.worst); err != nil {
			return err
		}
	}
	if err := il.writeJSON("], %s);\n", il.timeline); err != nil {
		return err
	}
	if err := il.gif.Close(); err != nil {
		return err
	}
	return il.writeWorst(still)
}

func (il *illustrator) startGIF(w io.Writer, steps int) {
	shown := min(max(mostShownPixels/(il.timeline.Width*il.timeline.Height), 2), mostShown)
	il.stride = (steps + shown - 1) / shown
	rate := float64(steps) / float64(il.stride) / max(il.timeline.Length, 0.01)
	// Dither would be mistaken for differences.
	il.gif = encode.NewGIF(w, encode.GIFOptions{FPS: min(max(rate, 1), encode.MaxGIFRate), Dither: new(0.0)})
}

func (il *illustrator) visit(m moment) error {
	before, after := m.Before, m.After
	distance, score := -1.0, 0.0
	// Where no frame fails, the one to open on is the fullest that only one side has, or else the fullest.
	const unmatched, failing = 2, 4
	switch {
	case before == nil:
		score = unmatched + fullness(after)
	case after == nil:
		score = unmatched + fullness(before)
	default:
		m.heat = il.heat
		distance = il.meter.paint(m.heat, before, after, il.tolerance.Levels, overBoth)
		if score = failing + distance; !m.Differs {
			score = fullness(after)
		}
	}
	il.timeline.Times, il.timeline.Distances = append(il.timeline.Times, m.Start.Seconds()), append(il.timeline.Distances, float32(distance))
	if score > il.worstScore {
		old := il.worst
		il.worst, il.worstScore = m, score
		il.worst.Before, il.worst.After, il.worst.heat = keep(old.Before, before), keep(old.After, after), keep(old.heat, m.heat)
	}
	if m.Index%il.stride != 0 {
		return nil
	}
	il.board.drawRow(0, m, gifGround)
	if err := il.gif.Add(il.board.picture); err != nil {
		return err
	}
	return il.writeFrame(m)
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
			il.meter.paint(m.heat, m.Before, m.After, il.tolerance.Levels, over)
		}
		b.drawRow(row, m, []ground{{0, 0}, {255, 255}}[row])
	}
	return encode.PNG(w, b.picture, encode.PNGOptions{})
}
