package preview

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/color/css"
	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/internal/preview/draft"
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
	// Flags has values for some of pageFlags, as they would be typed.
	Flags map[string]string `json:"flags"`
	// CloseUp frames the emitters that are shown, on the page only.
	CloseUp bool `json:"closeUp"`
	// Pass is one to show in place of colour, on the page only.
	Pass string `json:"pass"`
	// Draft replaces the file, in an editor.
	Draft *draft.Draft `json:"draft"`
}

// The backdrops that have names.
const (
	backdropOwn     = "own" // that of --background, or of the file
	backdropDark    = "dark"
	backdropLight   = "light"
	backdropChecked = "checked"
)

var backdropColors = map[string]string{backdropDark: "black", backdropLight: "#eeeeee", backdropChecked: "transparent"}

// A tuned is an effect with a tuning applied.
type tuned struct {
	*bake.Effect
	untuned *bake.Effect
	// settings hold all but the page's backdrop and alpha, which not every product wants.
	settings bake.Settings
	sheet    job.Spec // for its layout, its passes and its variants
	policy   job.Policy
	backdrop string
	alpha    string // "" where the backdrop is opaque
}

// tune loads an effect again, with a tuning. Parameters and emitters that an edit has removed are passed over.
func (s *Server) tune(untuned *bake.Effect, q *request) (*tuned, error) {
	k, t := &tuned{untuned: untuned, settings: q.settings, policy: s.Policy}, q.tuning
	if err := cmp.Or(k.setFlags(t.Flags), k.setSeedAndColor(t), k.setEmitters(t)); err != nil {
		return nil, err
	}
	shown := job.Spec{Settings: k.settings, AlphaGiven: s.AlphaGiven}
	shown.Thorough = t.Bounds
	if t.Pass != "" {
		shown.Passes = []string{t.Pass}
	}
	if err := k.setBackdrop(&shown, t); err != nil {
		return nil, err
	}
	return k, k.load(shown.Settings, t.Params)
}

// load gives k its effect, with the parameters that the page has changed.
func (k *tuned) load(settings bake.Settings, params map[string]string) (err error) {
	var changes []string
	for _, p := range k.untuned.Params {
		value, isTuned := params[p.Name]
		if !isTuned || value == p.Value {
			continue
		}
		if _, err := css.Parse(value); err != nil && strings.ContainsAny(value, `/\`) {
			return errNamesFile
		}
		changes = append(changes, p.Name+"="+value)
	}
	// The longer form is for a parameter that has the name of an emitter or a key.
	for _, prefix := range []string{"", "params."} {
		settings.Set = slices.Clone(k.settings.Set)
		for _, change := range changes {
			settings.Set = append(settings.Set, prefix+change)
		}
		k.Effect, err = bake.Load(k.untuned.Argument, settings)
		// A parameter can be a texture or an include. Nothing of a file that only the request names may go back, not even an error.
		if len(changes) > 0 && k.namesFile(k.Effect, err) {
			return errNamesFile
		}
		if err == nil {
			k.settings.Set = settings.Set
			return nil
		}
	}
	return err
}

var errNamesFile = errors.New("a parameter that is set on the page cannot name a file: change it in the effect, or with --set")

// namesFile reports whether a loading read or sought a file that the untuned effect does not.
func (k *tuned) namesFile(e *bake.Effect, err error) bool {
	return slices.ContainsFunc(reload.Files(e, err), func(file string) bool { return !slices.Contains(k.untuned.Files, file) })
}

// pageFlags are those that the page may give. None takes a path, but for vary, which checkVariants looks into.
var pageFlags = []string{"size", "frames", "grid", "format", "pass", "vary"}

func (k *tuned) setFlags(flags map[string]string) error {
	k.sheet = job.Spec{Settings: k.settings}
	for _, name := range slices.Sorted(maps.Keys(flags)) {
		if !slices.Contains(pageFlags, name) {
			return fmt.Errorf("the page cannot set %s", problem.Quote(name))
		}
		if flags[name] == "" {
			continue
		}
		if err := job.Lookup(job.Sheet, name).Set(&k.sheet, flags[name]); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	k.settings = k.sheet.Settings
	k.settings.Passes = nil // only a sheet gets them
	return nil
}

// checkVariants holds the variants of a sheet to the rule for parameters.
func (k *tuned) checkVariants() error {
	if len(k.sheet.Lists) == 0 {
		return nil
	}
	if strings.ContainsAny(k.sheet.Lists[0], `/\`) {
		return errNamesFile
	}
	variants, err := k.settings.Vary(k.sheet.Lists...)
	for _, settings := range variants {
		if k.namesFile(bake.Load(k.Argument, settings)) {
			return errNamesFile
		}
	}
	return err
}

func (k *tuned) setSeedAndColor(t tuning) error {
	s := &k.settings
	if t.Seed != "" {
		seed, err := strconv.ParseUint(strings.TrimSpace(t.Seed), 10, 64)
		if err != nil {
			return fmt.Errorf("the seed %s is not a whole number of 0 or more", problem.Quote(t.Seed))
		}
		s.Seeds = nil
		if seed != k.untuned.Seed {
			s.Seeds = []uint64{seed}
		}
	}
	if t.Recolor != "" {
		if _, err := css.Parse(t.Recolor); err != nil {
			return fmt.Errorf("recolor: %w", err)
		}
		s.Recolor = t.Recolor
	}
	return nil
}

// setEmitters turns solo and mute into the one flag that the commands have.
func (k *tuned) setEmitters(t tuning) error {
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
	shown = slices.DeleteFunc(shown, func(name string) bool { return slices.Contains(t.Mute, name) })
	switch len(shown) {
	case len(all):
		shown = nil
	case 0:
		return errors.New("every emitter is muted, so there is nothing to show")
	}
	k.settings.Solo = shown
	return nil
}

func (k *tuned) setBackdrop(s *job.Spec, t tuning) error {
	own := k.untuned.Background
	k.backdrop = cmp.Or(t.Backdrop, backdropOwn)
	if k.backdrop == backdropOwn && !isVisible(own) {
		k.backdrop = backdropDark
		if own != nil || s.AlphaGiven {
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
	if opaque {
		return nil
	}
	alpha := job.Lookup(job.Preview, "alpha")
	if t.Alpha != "" || !s.AlphaGiven {
		if alpha.Set(s, cmp.Or(t.Alpha, "premultiplied")) != nil {
			return fmt.Errorf("%s is not a form of alpha", problem.Quote(t.Alpha))
		}
	}
	k.alpha = alpha.Words[s.Alpha]
	return nil
}

// background returns the value for --background of a backdrop that is not the effect's own.
func (k *tuned) background() string { return cmp.Or(backdropColors[k.backdrop], k.backdrop) }

func isVisible(b *render.Background) bool { return b != nil && (b.Image != nil || b.Color.A > 0) }
