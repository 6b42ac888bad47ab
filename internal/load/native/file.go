package native

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/load/input"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
)

// tree returns the keys of the effect that a node names, over those that it extends.
// Where the chain ends in another tool's file, that is returned too.
func (l *loader) tree(name *kf.Node) (*kf.Node, *foreignFile) {
	file := l.locate(name)
	if !l.enter(name, file) {
		return nil, nil
	}
	own, known := l.parsed[file]
	if !known {
		data, err := l.files.ReadEffect(file)
		if err != nil {
			l.reportUnread(name, file, err)
			return nil, nil
		}
		for _, foreign := range l.Foreign {
			if !strings.HasPrefix(file, input.BuiltinRoot) && foreign.Recognize(data) {
				f := &foreignFile{foreign, file, data}
				return f.node(), f
			}
		}
		own = l.parse(file, data)
		l.parsed[file] = own
	}
	if own == nil {
		return nil, nil
	}
	parent := own.Get("extends")
	if parent == nil || parent.Kind != kf.Scalar {
		return own, nil
	}
	base, foreign := l.tree(parent)
	if base == nil {
		return nil, foreign
	}
	return extend(base, own), foreign
}

// enter opens a file, unless that makes a cycle or passes a limit.
func (l *loader) enter(name *kf.Node, file string) bool {
	l.loads++
	switch i := slices.Index(l.open, openFile{path: file}); {
	case i >= 0:
		chain := ""
		for _, user := range l.open[i:] {
			chain += user.path + " uses "
		}
		l.reader.Errorf(name, "effects refer to each other in a cycle: %s", chain+file)
	case len(l.open) > limit.Depth:
		l.reader.Errorf(name, "extends and include are nested past the limit of %d levels", limit.Depth)
	case l.loads > 2*limit.Emitters:
		l.reader.Errorf(name, "the effects that are included are past the limit of %d emitters", limit.Emitters)
	default:
		l.open = append(l.open, openFile{path: file})
		return l.emitters <= limit.Emitters
	}
	return false
}

// locate returns the path of the effect that a node names.
func (l *loader) locate(name *kf.Node) string {
	if slices.Contains(l.presets(), name.Text) {
		return input.BuiltinRoot + name.Text + ".yaml"
	}
	return l.files.Mend(input.Beside(name.File.Path, name.Text))
}

func (l *loader) presets() []string {
	names := l.files.List(input.BuiltinRoot + ".")
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".yaml")
	}
	return names
}

func (l *loader) reportUnread(name *kf.Node, file string, err error) {
	switch {
	case !errors.Is(err, fs.ErrNotExist):
		l.reader.Errorf(name, "%v", err)
	case isPath(name.Text):
		l.reader.Errorf(name, "%v%s", err, l.files.Suggest(file))
	default:
		hint := "; fxbake list names the presets"
		if near := problem.Nearest(name.Text, l.presets()); near != "" {
			hint = problem.DidYouMean(near)
		}
		if slices.Contains(l.files.List(path.Dir(file)), name.Text+".yaml") {
			hint = problem.DidYouMean(name.Text + ".yaml")
		}
		missing := problem.New(name.Place(), "there is no preset or file called %s%s", name.Describe(), hint)
		missing.Cause = err
		l.reader.Problems = append(l.reader.Problems, missing)
	}
}

// parse returns the top-level map of a native file, or nil.
func (l *loader) parse(file string, data []byte) *kf.Node {
	whole := &kf.Node{File: &kf.File{Name: file}}
	l.bytes += len(data)
	if l.bytes > limit.EffectBytes {
		l.reader.Errorf(whole, "the effect, with all that it includes, is past the limit of 1 MiB")
		return nil
	}
	root := l.parser.Parse(file, file, data)
	switch {
	case root == nil:
	case root.Kind == kf.Null:
		l.reader.Errorf(whole, "the file is empty")
	case root.Kind != kf.Map:
		l.reader.Errorf(root, "this is not an effect: expected keys such as emitters, found %s", root.Describe())
	default:
		// A newer file would have keys that are unknown here, so say only this.
		stated := root.At("version")
		if number, err := strconv.ParseFloat(stated.Text, 64); err != nil || number <= version {
			return root
		}
		l.reader.Errorf(stated, "this file is version %s, and this fxbake reads version %d: upgrade fxbake", stated.Text, version)
	}
	return nil
}
