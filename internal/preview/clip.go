package preview

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"net/http"
	"time"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/preview/reload"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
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
	<-ctx.Done()
	if r.Context().Err() == nil {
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
