package preview

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/color/css"
	"github.com/fxbake/fxbake/internal/preview/reload"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/bake"
)

// A tuning is the state of the page's controls. The zero value leaves all to the flags and the file.
type tuning struct {
	Seed    string            `json:"seed"` // text, since JavaScript's numbers cannot hold every seed
	Params  map[string]string `json:"params"`
	Recolor string            `json:"recolor"`
	// Backdrop is one of the words below, or a colour.
	Backdrop string `json:"backdrop"`
	Alpha    string `json:"alpha"`
	// Solo replaces the flag's if it is not nil.
	Solo []string `json:"solo"`
	Mute []string `json:"mute"`
	// Bounds asks for them even where a fixed camera has no need of them.
	Bounds bool `json:"bounds"`
	// First is the frame on screen.
	First int `json:"first"`
}

// The backdrops that have names.
const (
	backdropOwn     = "own" // that of --background, or of the file
	backdropDark    = "dark"
	backdropLight   = "light"
	backdropChecked = "checked"
)

var (
	backdropColors = map[string]string{backdropDark: "black", backdropLight: "#eeeeee", backdropChecked: "transparent"}
	alphaForms     = map[string]render.Alpha{
		"straight": render.AlphaStraight, "premultiplied": render.AlphaPremultiplied, "additive": render.AlphaAdditive,
	}
)

// A take is an effect with a tuning applied, and the flags that give the same on the command line.
type take struct {
	*bake.Effect
	untuned *bake.Effect
	// flags hold all but the page's backdrop and alpha, which not every product wants.
	flags    flagList
	backdrop string
	alpha    string // "" where the backdrop is opaque
}

// tune loads an effect again, with a tuning. Parameters and emitters that an edit has removed are passed over.
func (s *Server) tune(untuned *bake.Effect, t tuning) (*take, error) {
	k := &take{untuned: untuned, flags: slices.Clone(s.Flags)}
	settings := s.Settings
	settings.Thorough = t.Bounds
	if err := cmp.Or(k.setSeedAndColor(&settings, t), k.setEmitters(&settings, t), k.setBackdrop(&settings, t)); err != nil {
		return nil, err
	}
	var changes []string
	for _, p := range untuned.Params {
		value, tuned := t.Params[p.Name]
		if !tuned || value == p.Value {
			continue
		}
		if _, err := css.Parse(value); err != nil && strings.ContainsAny(value, `/\`) {
			return nil, errNamesFile
		}
		changes = append(changes, p.Name+"="+value)
	}
	// The longer form is for a parameter that has the name of an emitter or a key.
	var err error
	for _, prefix := range []string{"", "params."} {
		settings.Set = slices.Clone(s.Settings.Set)
		for _, change := range changes {
			settings.Set = append(settings.Set, prefix+change)
		}
		k.Effect, err = bake.Load(untuned.Argument, settings)
		// A parameter can be a texture or an include. Nothing of a file that only the request names may go back, not even an error.
		if len(changes) > 0 && slices.ContainsFunc(reload.Files(k.Effect, err), func(file string) bool { return !slices.Contains(untuned.Files, file) }) {
			return nil, errNamesFile
		}
		if err == nil {
			k.flags.replace("set", settings.Set...)
			return k, nil
		}
	}
	return nil, err
}

var errNamesFile = errors.New("a parameter that is set on the page cannot name a file: change it in the effect, or with --set")

func (k *take) setSeedAndColor(s *bake.Settings, t tuning) error {
	if t.Seed != "" {
		seed, err := strconv.ParseUint(strings.TrimSpace(t.Seed), 10, 64)
		if err != nil {
			return fmt.Errorf("the seed %s is not a whole number of 0 or more", problem.Quote(t.Seed))
		}
		s.Seeds = []uint64{seed}
		if k.flags.replace("seed"); seed != k.untuned.Seed {
			k.flags.replace("seed", strconv.FormatUint(seed, 10))
		}
	}
	if t.Recolor != "" {
		if _, err := css.Parse(t.Recolor); err != nil {
			return fmt.Errorf("recolor: %w", err)
		}
		s.Recolor = t.Recolor
		k.flags.replace("recolor", t.Recolor)
	}
	return nil
}

// setEmitters turns solo and mute into the one flag that the commands have.
func (k *take) setEmitters(s *bake.Settings, t tuning) error {
	all := k.untuned.Emitters
	shown := slices.DeleteFunc(slices.Clone(all), func(name string) bool {
		if t.Solo == nil {
			return !k.untuned.Shows(name)
		}
		return !slices.Contains(t.Solo, name)
	})
	if len(shown) == 0 {
		shown = slices.Clone(all)
	}
	switch shown = slices.DeleteFunc(shown, func(name string) bool { return slices.Contains(t.Mute, name) }); len(shown) {
	case len(all):
		shown = nil
	case 0:
		return errors.New("every emitter is muted, so there is nothing to show")
	}
	s.Solo = shown
	k.flags.replace("solo", shown...)
	return nil
}

func (k *take) setBackdrop(s *bake.Settings, t tuning) error {
	own := k.untuned.Background
	if k.backdrop = cmp.Or(t.Backdrop, backdropOwn); k.backdrop == backdropOwn && !isVisible(own) {
		k.backdrop = backdropDark
		if own != nil || k.flags.last("alpha") != "" {
			k.backdrop = backdropChecked
		}
	}
	opaque := own != nil && (own.Image != nil || own.Color.A == 255)
	if k.backdrop != backdropOwn {
		s.Background = k.background()
		c, err := css.Parse(s.Background)
		if err != nil {
			return fmt.Errorf("background: %w", err)
		}
		opaque = css.Bytes(c).A == 255
	}
	// Only premultiplied frames keep the light of a glow, which the page adds to its checks.
	if !opaque {
		k.alpha = cmp.Or(t.Alpha, strings.ToLower(k.flags.last("alpha")), "premultiplied")
		form, known := alphaForms[k.alpha]
		if !known {
			return fmt.Errorf("%s is not a form of alpha", problem.Quote(k.alpha))
		}
		s.Alpha = form
	}
	return nil
}

// background returns the value for --background of a backdrop that is not the effect's own.
func (k *take) background() string { return cmp.Or(backdropColors[k.backdrop], k.backdrop) }

func isVisible(b *render.Background) bool { return b != nil && (b.Image != nil || b.Color.A > 0) }
