package preview

import (
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/color/css"
	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/internal/preview/draft"
	"github.com/fxbake/fxbake/internal/preview/reload"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/sheet"
)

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
	return job.Hex(css.Bytes(parsed))
}

func (k *tuned) describeClip(clip reload.Excerpt) *clipJSON {
	v := clip.View
	c := &clipJSON{
		Width: clip.Width, Height: clip.Height, Pivot: [2]float64{v.OriginX, v.OriginY},
		Frames: clip.Len(), Stride: clip.Stride, Baked: len(clip.Times), FPS: clip.FPS, Loop: k.Scene.Loop,
		ThinGas: clip.Effect.Settings.ThinGas, Backdrop: k.backdrop, Alpha: k.alpha, Pass: strings.Join(k.Settings.Passes, ""),
		Commands: k.commands(), Notes: clip.Notes(k.policy),
	}
	if b := clip.Survey.Bounds; !b.Empty() {
		c.Bounds = &[4]float64{
			v.OriginX + float64(b.Left*v.Scale), v.OriginY - float64(b.Top*v.Scale),
			v.OriginX + float64(b.Right*v.Scale), v.OriginY - float64(b.Bottom*v.Scale),
		}
	}
	return c
}
