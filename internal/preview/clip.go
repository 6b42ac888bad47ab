package preview

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/color/css"
	"github.com/fxbake/fxbake/internal/preview/draft"
	"github.com/fxbake/fxbake/internal/preview/reload"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/sheet"
)

// pageBudget is the most bytes of frames that a page is asked to hold.
const pageBudget = 768 << 20

// A message is one part of the reply to a request for a clip. On the wire it is the
// length of its JSON and of its pixels, as big-endian 32-bit numbers, and then both.
type message struct {
	// Kind is, in order: draft if one was sent, controls, clip, a frame for each, done and changed. An error replaces any of those before changed.
	// An effect with gas first has a clip and frames in which that is thinned.
	Kind     string        `json:"kind"`
	Controls *controlsJSON `json:"controls,omitempty"`
	Clip     *clipJSON     `json:"clip,omitempty"`
	Draft    *draftText    `json:"draft,omitempty"`
	Index    int           `json:"index"`
	Alive    int           `json:"alive"`
	Error    string        `json:"error,omitempty"`
	// Notes come again when all is done, as drawing may add to them.
	Notes []string `json:"notes,omitempty"`
}

// controlsJSON is what the page can tune, with the values that the flags and the file give.
type controlsJSON struct {
	Name          string      `json:"name"`
	Description   string      `json:"description"`
	Seed          string      `json:"seed"`
	Params        []paramJSON `json:"params"`
	Emitters      []string    `json:"emitters"`
	Solo          []string    `json:"solo"`
	Recolor       string      `json:"recolor"`
	HasBackground bool        `json:"hasBackground"`
	// OwnRecolor is the file's, where Recolor is the flag's.
	OwnRecolor string `json:"ownRecolor"`
	// Formats are those of a sheet.
	Formats []string `json:"formats"`
}

type paramJSON struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Hex is #rrggbbaa, if the value is a colour.
	Hex string `json:"hex,omitempty"`
	// These are from the file's controls.
	Min  float64 `json:"min"`
	Max  float64 `json:"max"`
	Step float64 `json:"step"`
	Help string  `json:"help"`
}

type clipJSON struct {
	Width    int     `json:"width"`
	Height   int     `json:"height"`
	Frames   int     `json:"frames"` // that are sent
	Stride   int     `json:"stride"`
	Baked    int     `json:"baked"` // frames that the commands make
	FPS      float64 `json:"fps"`
	Loop     bool    `json:"loop"`
	ThinGas  bool    `json:"thinGas"`
	Backdrop string  `json:"backdrop"`
	Alpha    string  `json:"alpha"`
	// Pass names one whose images follow premultiplied colour in the pixels of each frame.
	Pass string `json:"pass,omitempty"`
	// Pivot is x and y, and Bounds is left, top, right and bottom, in pixels from the top left.
	Pivot    [2]float64        `json:"pivot"`
	Bounds   *[4]float64       `json:"bounds"`
	Commands map[string]string `json:"commands"`
	Notes    []string          `json:"notes"`
}

// A stream sends messages to the page.
type stream struct{ w http.ResponseWriter }

// stalled is how long a page may take over one message before it loses its turn to render.
const stalled = 30 * time.Second

func (s stream) send(m message, pixels []byte) error {
	text, err := json.Marshal(m)
	if err != nil {
		return err
	}
	controller := http.NewResponseController(s.w)
	if err := controller.SetWriteDeadline(time.Now().Add(stalled)); err != nil {
		return err
	}
	lengths := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(len(text))), uint32(len(pixels)))
	for _, part := range [][]byte{lengths, text, pixels} {
		if _, err := s.w.Write(part); err != nil {
			return err
		}
	}
	if err := controller.Flush(); err != nil {
		return err
	}
	return controller.SetWriteDeadline(time.Time{})
}

func (s *Server) serveClip(w http.ResponseWriter, r *http.Request) {
	q, ok := s.readRequest(w, r)
	if !ok {
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	out := stream{w}
	untuned, changed, err := reload.Load(s.watcher, q.argument, q.settings)
	if q.text != nil {
		q.text.OnDisk = s.editor.file.Version()
		if out.send(message{Kind: "draft", Draft: q.text}, nil) != nil {
			return
		}
	}
	ctx, cancel := reload.Until(r.Context(), changed)
	defer cancel()
	if err == nil {
		err = inTurn(ctx, s.renderings, func() error { return s.sendClip(ctx, out, untuned, q) })
	}
	if err != nil && ctx.Err() == nil && out.send(message{Kind: "error", Error: problem.PrintableLines(err.Error())}, nil) != nil {
		return
	}
	if <-ctx.Done(); r.Context().Err() == nil {
		_ = out.send(message{Kind: "changed"}, nil) // the last word, whether or not it is heard
	}
}

func (s *Server) sendClip(ctx context.Context, out stream, untuned *bake.Effect, q *request) error {
	if err := out.send(message{Kind: "controls", Controls: describeControls(untuned)}, nil); err != nil {
		return err
	}
	k, err := s.tune(untuned, q)
	if err != nil {
		return err
	}
	for _, w := range untuned.Warnings {
		if w.Name == reload.Unwatched {
			k.Warnings = append(k.Warnings, w)
		}
	}
	for _, e := range reload.ThinnedFirst(k.Effect) {
		if err := k.sendFrames(ctx, out, e, q); err != nil {
			return err
		}
	}
	return nil
}

// sendFrames sends the tuned effect, or that with thinned gas. Only the effect itself is ever done.
func (k *tuned) sendFrames(ctx context.Context, out stream, e *bake.Effect, q *request) error {
	shots, err := e.Shots(ctx)
	if err != nil {
		return err
	}
	clip, finish, err := q.view(ctx, shots[0])
	if err != nil {
		return err
	}
	if err := out.send(message{Kind: "clip", Clip: k.describeClip(clip)}, nil); err != nil {
		return err
	}
	err = clip.RenderFrom(ctx, q.First, finish, func(index int, frame *render.Frame) error {
		return out.send(message{Kind: "frame", Index: index, Alive: frame.Alive}, pixelsOf(frame))
	})
	if err != nil || e.Settings.ThinGas {
		return err
	}
	return out.send(message{Kind: "done", Notes: clip.Notes(k.policy)}, nil)
}

func describeControls(e *bake.Effect) *controlsJSON {
	c := &controlsJSON{
		Name: e.Name, Description: e.Description, Seed: strconv.FormatUint(e.Seeds[0], 10), Recolor: e.Settings.Recolor,
		Params: []paramJSON{}, Emitters: append([]string{}, e.Emitters...), Solo: []string{}, HasBackground: isVisible(e.Background),
		Formats: sheet.Formats(),
	}
	if d, err := draft.Of(e.Settings.FS, e.Argument); err == nil && d.Keys.Get("recolor") != nil {
		c.OwnRecolor = d.Keys.Get("recolor").Text
	}
	for _, p := range e.Params {
		param := paramJSON{Name: p.Name, Value: p.Value, Min: p.Min, Max: p.Max, Step: p.Step, Help: p.Help}
		if unquoted, err := strconv.Unquote(p.Value); err == nil && hexOf(unquoted) != "" {
			param.Value = unquoted
		}
		param.Hex = hexOf(param.Value)
		c.Params = append(c.Params, param)
	}
	for _, name := range e.Emitters {
		if len(e.Settings.Solo) > 0 && e.Shows(name) {
			c.Solo = append(c.Solo, name)
		}
	}
	return c
}

// hexOf returns a colour as #rrggbbaa, and anything else as "".
func hexOf(value string) string {
	parsed, err := css.Parse(value)
	if err != nil {
		return ""
	}
	c := css.Bytes(parsed)
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}

func (k *tuned) describeClip(clip reload.Excerpt) *clipJSON {
	v := clip.View
	c := &clipJSON{
		Width: clip.Width, Height: clip.Height, Frames: clip.Len(), Stride: clip.Stride, Baked: len(clip.Times), FPS: clip.FPS, Loop: k.Scene.Loop,
		ThinGas:  clip.Effect.Settings.ThinGas,
		Backdrop: k.backdrop, Alpha: k.alpha, Pivot: [2]float64{v.OriginX, v.OriginY}, Commands: k.commands(), Notes: clip.Notes(k.policy),
	}
	c.Pass = strings.Join(k.Settings.Passes, "")
	if b := clip.Survey.Bounds; !b.Empty() {
		c.Bounds = &[4]float64{
			v.OriginX + float64(b.Left*v.Scale), v.OriginY - float64(b.Top*v.Scale),
			v.OriginX + float64(b.Right*v.Scale), v.OriginY - float64(b.Bottom*v.Scale),
		}
	}
	return c
}
