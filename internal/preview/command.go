package preview

import (
	"cmp"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/shellquote"
	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/render"
)

// A product is something that the page can bake.
type product struct {
	name      string
	command   job.Command
	extension string
}

var (
	productAPNG  = product{"apng", job.Render, ".apng"}
	productGIF   = product{"gif", job.Render, ".gif"}
	productSheet = product{"sheet", job.Sheet, ".png"}
	products     = []product{productAPNG, productGIF, productSheet}
)

// spec returns the job that bakes a product into a folder.
func (k *tuned) spec(p product, folder string) job.Spec {
	s := job.Spec{Command: p.command, Arguments: []string{k.Argument}, Settings: k.settings, Policy: k.policy}
	if p == productSheet {
		s.Layout, s.Passes, s.Lists = k.sheet.Layout, k.sheet.Passes, k.sheet.Lists
	}
	switch {
	case k.backdrop == backdropOwn:
	case p == productSheet && k.backdrop != backdropChecked: // the page's backdrop stands for the game, which brings its own
	case p == productGIF && k.backdrop == backdropDark && k.untuned.Background == nil: // a GIF is on black already
	case p != productGIF && k.backdrop == backdropChecked && k.untuned.Background == nil: // and the others are transparent
	default:
		s.Background = k.background()
	}
	if k.alpha != "" && p == productGIF {
		s.Alpha = render.AlphaStraight
	} else if k.alpha != "" {
		s.Alpha = k.Settings.Alpha
	}
	_ = s.SetOutputs(folder + "/" + k.fileName() + p.extension) // each product has an extension that its command takes
	return s
}

// commands returns the command line of each product, quoted for a shell.
func (k *tuned) commands() map[string]string {
	commands := map[string]string{}
	for _, p := range products {
		spec := k.spec(p, "out")
		commands[p.name] = "fxbake " + shellquote.Join(spec.CommandLine())
	}
	return commands
}

var unsafeInName = lazyregexp.New(`[^\pL\pN_-]+`)

// fileName returns the effect's name as one that cannot steer a path.
func (k *tuned) fileName() string {
	name := []rune(strings.Trim(unsafeInName().ReplaceAllString(k.Name, "-"), "-"))
	return cmp.Or(string(name[:min(len(name), 48)]), "effect")
}
