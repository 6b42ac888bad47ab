package project

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/job"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
)

const (
	newestVersion = 1 // the newest format that this reader knows
	mostEntries   = 100_000
)

type document struct {
	defaults *kf.Node
	assets   []*kf.Node
}

var anyMap = kf.Type[*kf.Node]{Schema: &kf.Schema{Type: "object"}, Parse: func(r *kf.Reader, n *kf.Node) *kf.Node {
	if n.Kind != kf.Map {
		r.Expected(n, "a map of keys")
		return nil
	}
	return n
}}

var documentType = kf.Object("project", nil,
	kf.Key("assets", kf.Required, "", kf.Partial(kf.ListOf(anyMap, 1, mostEntries)), func(d *document, v []*kf.Node) { d.assets = v }),
	kf.Key("version", "1", "", kf.Whole(1, newestVersion), func(*document, int) {}),
	kf.Key("defaults", "", "", anyMap, func(d *document, v *kf.Node) { d.defaults = v }),
)

// A reader expands the assets of one file.
type reader struct {
	kf.Reader
	finder
	entries []Entry
}

// parse reads the text of a project file, whose patterns are matched in a folder.
func parse(parser *kf.Parser, name string, data []byte, folder fs.FS) ([]Entry, error) {
	r := reader{finder: finder{folder: folder, skip: path.Base(name), found: map[string][]string{}}}
	root := parser.Parse(name, name, data)
	switch {
	case root == nil:
		for i, p := range parser.Problems {
			if needsQuotes().MatchString(p.Source) {
				parser.Problems[i].Message += "; put quotes round a path that starts with * or holds { }"
			}
		}
	case root.Kind == kf.Null:
		r.Errorf(root, "the file is empty")
	case isNewer(root.At("version")):
		r.Errorf(root.At("version"), "this file is version %s, and this fxbake reads version %d: upgrade fxbake",
			root.At("version").Text, newestVersion)
	default:
		d := documentType.Read(&r.Reader, root)
		defaults := r.over(recipe{}, d.defaults, "effect", "variants")
		for i := range defaults.flags {
			defaults.flags[i].Default = true
		}
		for _, asset := range d.assets {
			if asset != nil && len(r.entries) <= mostEntries {
				r.asset(defaults, asset)
			}
		}
	}
	return r.entries, slices.Concat(parser.Problems, r.Problems).Err()
}

var needsQuotes = lazyregexp.New(`[:,[] *(?:\*[*./-]|[\w./-]*\{(?:name|seed|variant|pass)\})`)

func isNewer(written *kf.Node) bool {
	number, err := strconv.ParseFloat(written.Text, 64)
	return err == nil && number > newestVersion
}

// A recipe is what defaults, an asset and a variant say, each laid over the one before.
type recipe struct {
	effects, outputs []*kf.Node
	command          job.Command
	flags            []Flag
}

var commandType = kf.Enum(kf.Choice[job.Command]{Word: "render", Value: job.Render}, kf.Choice[job.Command]{Word: "sheet", Value: job.Sheet})

// over lays a map of keys, which may be nil, over a recipe. Some keys may be out of place in it.
func (r *reader) over(under recipe, n *kf.Node, misplaced ...string) recipe {
	if n == nil {
		return under
	}
	var own []Flag
	for i, key := range n.Keys {
		switch value := n.Items[i]; {
		case slices.Contains(misplaced, key.Text):
			r.Errorf(key, "%s belongs in an item of assets", key.Describe())
		case key.Text == "effect":
			under.effects = r.words(key, value)
		case key.Text == "output":
			under.outputs = r.words(key, value)
		case key.Text == "command":
			under.command = commandType.Read(&r.Reader, value)
		case key.Text != "variants":
			flags := r.flags(key, value)
			if len(flags) > 0 && slices.ContainsFunc(own, func(f Flag) bool { return f.Name == flags[0].Name }) {
				r.Errorf(key, "duplicate key %s: - and _ count as the same", key.Describe())
			}
			own = append(own, flags...)
			under.flags = slices.DeleteFunc(slices.Clone(under.flags), func(f Flag) bool { return replaces(flagName(key), f.Name) })
		}
	}
	under.flags = slices.Concat(under.flags, own)
	return under
}

// words reads a scalar or a list of them. Unlike in an effect, $ is an ordinary character.
func (r *reader) words(key, value *kf.Node) []*kf.Node {
	items := []*kf.Node{value}
	if value.Kind == kf.List {
		items = value.Items
	}
	for _, item := range items {
		switch {
		case item.Kind == kf.Map && len(item.Keys) == 1 && item.Items[0].Kind == kf.Null:
			r.Errorf(item, "%s: put quotes round a value that starts with {", key.Text)
		case item.Kind == kf.Map || item.Kind == kf.List:
			r.Errorf(item, "%s: expected text or a number, found %s", key.Text, item.Describe())
		case item.Text == "":
			r.Errorf(item, "%s: the value is missing", key.Text)
		default:
			continue
		}
		return nil
	}
	return items
}

var variantName = lazyregexp.New(`^[\pL\pN_@][\pL\pN\pM_@.-]*$`)

func (r *reader) asset(defaults recipe, n *kf.Node) {
	before := len(r.Problems)
	base := r.over(defaults, n)
	if len(base.effects) == 0 && len(r.Problems) == before {
		if near := problem.Nearest("effect", n.Names()); near != "" && near != "effect" {
			r.Errorf(n.Keys[slices.Index(n.Names(), near)], "unknown key %s; did you mean \"effect\"?", problem.Quote(near))
		} else {
			r.Errorf(n, `"effect" is missing`)
		}
	}
	variants := n.Get("variants")
	switch {
	case variants == nil:
		r.add(base, n, n, "")
		return
	case variants.Kind != kf.Map || len(variants.Keys) == 0:
		r.Errorf(variants, "variants: expected names with their flags, such as {fire: {}, ice: {recolor: cyan}}")
	}
	for i, name := range variants.Keys {
		switch own := variants.Items[i]; {
		case !variantName().MatchString(name.Text):
			r.Errorf(name, "%s cannot name a variant: use letters, digits, _, -, . and @", name.Describe())
		case own.Kind != kf.Map && own.Kind != kf.Null:
			r.Errorf(own, "expected the variant's flags, such as {recolor: cyan}, found %s", own.Describe())
		case len(r.entries) <= mostEntries:
			r.add(r.over(base, own, "effect", "variants"), n, name, name.Text)
		}
	}
}

// add adds an entry for each effect, or one for them all if they share an output.
func (r *reader) add(c recipe, asset, at *kf.Node, variant string) {
	e := Entry{Place: at.Place(), Variant: variant, Flags: c.flags, asset: asset}
	varies := slices.ContainsFunc(c.flags, func(f Flag) bool { return f.Name == "vary" })
	for _, output := range c.outputs {
		e.Outputs = append(e.Outputs, r.output(output, variant, varies))
	}
	e.Command = cmp.Or(c.command, impliedCommand(&e))
	var effects []string
	for _, pattern := range c.effects {
		matches, err := r.find(pattern.Text)
		if err != nil {
			e.Err = problem.New(pattern.Place(), "%v", err)
			matches = []string{pattern.Text}
		}
		effects = append(effects, matches...)
	}
	effects = withoutRepeats(effects)
	together := len(effects)
	isShared := func(output string) bool { return !strings.Contains(output, "{name}") }
	if e.Err == nil && !slices.ContainsFunc(e.Outputs, isShared) {
		together = 1
	}
	for group := range slices.Chunk(effects, max(together, 1)) {
		e.Effects = group
		r.entries = append(r.entries, e)
	}
	if len(r.entries) > mostEntries {
		r.Errorf(at, "%v", limit.Exceeded("entries", float64(len(r.entries)), mostEntries))
	}
}

func withoutRepeats(names []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(names, func(name string) bool {
		repeat := seen[name]
		seen[name] = true
		return repeat
	})
}
