package preview

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/shellquote"
	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/internal/load/native"
	"github.com/fxbake/fxbake/internal/preview/draft"
	"github.com/fxbake/fxbake/render/bake"
)

// An effectWriter moves settings into an effect's keys, and keeps those that no key can hold.
type effectWriter struct {
	*draft.Draft
	left  job.Spec
	notes []string
}

// effectFile returns the effect's file with the tuning written into it, to be kept beside the original, and notes on what it lacks.
func (k *tuned) effectFile(ctx context.Context) (text []byte, notes []string, err error) {
	d, err := draft.Of(k.settings.FS, k.Argument)
	if err != nil {
		return nil, nil, err
	}
	// Flags win over --set, so they go last.
	for _, setting := range k.Settings.Set {
		if err := d.Set(setting); err != nil {
			return nil, nil, err
		}
	}
	w := &effectWriter{Draft: d, left: job.Spec{Settings: k.settings}}
	w.left.Set = nil
	if err := w.moveFrames(ctx, k.Effect); err != nil {
		return nil, nil, err
	}
	w.movePixelArt(k.Effect)
	w.moveMutes(k.Effect)
	if flags := w.moveFlags(); len(flags) > 0 {
		w.notes = append(w.notes, "no key can hold these flags, so give them again with the file: "+shellquote.Join(flags))
	}
	text, standsAlone, err := d.Text()
	if standsAlone {
		w.notes = append(w.notes, "the file has a copy of all that it inherited, as one that extends another cannot take a key away")
	}
	return text, w.notes, err
}

func decimal(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// moveFrames turns a number of frames into a rate. It also writes the duration, which in a file is before time_scale.
func (w *effectWriter) moveFrames(ctx context.Context, e *bake.Effect) error {
	s := &w.left
	if s.Frames == 0 && s.Duration == 0 {
		return nil
	}
	shots, err := e.Shots(ctx)
	if err != nil {
		return err
	}
	pace := 1.0
	if n := w.Keys.Get("time_scale"); n != nil {
		if pace, err = strconv.ParseFloat(n.Text, 64); err != nil {
			w.notes = append(w.notes, "the duration in the file is before its time_scale")
			pace = 1
		}
	}
	if s.Duration > 0 || s.FPS > 0 {
		w.Put(decimal(shots[0].Duration.Seconds()*pace), "duration")
	}
	if s.Frames > 0 {
		s.FPS = shots[0].FPS
	}
	s.Frames, s.Duration = 0, 0
	return nil
}

func (w *effectWriter) movePixelArt(e *bake.Effect) {
	s, art := &w.left, e.Scene.Post.PixelArt
	if art == nil {
		if s.PixelArt != nil {
			w.Put("false", "post", "pixel_art")
		}
		s.PixelArt, s.Palette, s.Outline, s.Upscale = nil, "", nil, 0
		return
	}
	if s.PixelArt != nil && len(w.Keys.Get("post").Get("pixel_art").Names()) == 0 {
		w.Put("true", "post", "pixel_art")
	}
	if s.Palette != "" {
		colors := make([]string, len(art.Palette))
		for i, c := range art.Palette {
			colors[i] = job.Hex(c)[:len("#rrggbb")]
		}
		w.Put("["+strings.Join(colors, ", ")+"]", "post", "pixel_art", "palette")
		if w.Keys.Get("post").Get("pixel_art").Get("colors") != nil { // the flag's palette is used whole
			w.Put(strconv.Itoa(max(len(colors), 2)), "post", "pixel_art", "colors")
		}
	}
	for _, name := range []string{"colors", "dither", "outline", "upscale"} {
		for _, text := range job.Lookup(job.Render, name).Texts(s) {
			w.Put(text, "post", "pixel_art", name)
		}
	}
	s.PixelArt, s.Palette, s.Colors, s.Dither, s.Outline, s.Upscale = nil, "", 0, nil, nil, 0
}

// moveMutes disables the emitters that are hidden. Those of an include or of another tool's file have no key for that.
func (w *effectWriter) moveMutes(e *bake.Effect) {
	var disabled []string
	allMoved := true
	for _, name := range e.Emitters {
		switch {
		case e.Shows(name):
		case w.Set("emitters."+name+".enabled=false") == nil:
			disabled = append(disabled, name)
		default:
			allMoved = false
		}
	}
	if allMoved {
		w.left.Solo = nil
	}
	if len(disabled) > 0 {
		w.notes = append(w.notes, "the file disables "+strings.Join(disabled, ", ")+
			"; unlike a mute, that stops their sub-emitters too, and a fitted framing or length is of the rest alone")
	}
}

// moveFlags writes each flag that has a key of the same name, and returns the words of the others that change the picture.
func (w *effectWriter) moveFlags() (words []string) {
	if p := w.left.Pivot; p != nil {
		w.Put("["+decimal(p[0])+", "+decimal(p[1])+"]", "camera", "pivot")
		w.left.Pivot = nil
	}
	for _, setting := range job.Settings(job.Render) {
		for _, text := range setting.Texts(&w.left) {
			switch {
			case setting.IsOfRun():
			case slices.Contains(native.SettingKeys, setting.Name):
				w.Put(text, setting.Name)
			case setting.IsSwitch:
				words = append(words, "--"+setting.Name+"="+text)
			default:
				words = append(words, "--"+setting.Name, text)
			}
		}
	}
	return words
}
