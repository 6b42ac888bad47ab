package preview

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/shellquote"
)

// A Flag is one that was given on the command line, by its long name.
type Flag struct {
	Name, Value string
	Switch      bool // its value is "true" or "false"
}

type flagList []Flag

// replace gives a flag once for each value, in place of any that it had.
func (l *flagList) replace(name string, values ...string) {
	*l = slices.DeleteFunc(*l, func(f Flag) bool { return f.Name == name })
	for _, value := range values {
		*l = append(*l, Flag{Name: name, Value: value})
	}
}

// last returns the value that wins, or "".
func (l *flagList) last(name string) (value string) {
	for _, f := range *l {
		if f.Name == name {
			value = f.Value
		}
	}
	return value
}

// A product is something that the page can bake.
type product struct{ name, command, extension string }

var (
	productAPNG  = product{"apng", "render", ".apng"}
	productGIF   = product{"gif", "render", ".gif"}
	productSheet = product{"sheet", "sheet", ".png"}
	products     = []product{productAPNG, productGIF, productSheet}
)

// args returns the command line that bakes a product into a folder, without the program's name.
func (k *take) args(p product, folder string) []string {
	flags := slices.Clone(k.flags)
	switch {
	case k.backdrop == backdropOwn:
	case p == productSheet && k.backdrop != backdropChecked: // the page's backdrop stands for the game, which brings its own
	case p == productGIF && k.backdrop == backdropDark && k.untuned.Background == nil: // a GIF is on black already
	case p != productGIF && k.backdrop == backdropChecked && k.untuned.Background == nil: // and the others are transparent
	default:
		flags.replace("background", k.background())
	}
	if k.alpha != "" {
		if flags.replace("alpha"); k.alpha != "straight" && p != productGIF {
			flags.replace("alpha", k.alpha)
		}
	}
	args := []string{p.command, k.Argument}
	if strings.HasPrefix(k.Argument, "-") {
		args[1] = "./" + k.Argument
	}
	for _, f := range flags {
		switch {
		case !f.Switch:
			args = append(args, "--"+f.Name, f.Value)
		case f.Value == "true":
			args = append(args, "--"+f.Name)
		default:
			args = append(args, "--"+f.Name+"="+f.Value)
		}
	}
	return append(args, "-o", folder+"/"+k.fileName()+p.extension)
}

// commands returns the command line of each product, quoted for a shell.
func (k *take) commands() map[string]string {
	commands := map[string]string{}
	for _, p := range products {
		commands[p.name] = "fxbake " + shellquote.Join(k.args(p, "out"))
	}
	return commands
}

var unsafeInName = lazyregexp.New(`[^\pL\pN_-]+`)

// fileName returns the effect's name as one that cannot steer a path.
func (k *take) fileName() string {
	name := []rune(strings.Trim(unsafeInName().ReplaceAllString(k.Name, "-"), "-"))
	return cmp.Or(string(name[:min(len(name), 48)]), "effect")
}
