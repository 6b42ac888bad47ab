package native

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/color/css"
	"github.com/fxbake/fxbake/internal/load/importers"
	"github.com/fxbake/fxbake/internal/load/input"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

// Loaded is a scene with the settings that its file asks for. presets.Effect documents the fields.
type Loaded struct {
	Name, Description string
	Scene             render.Scene
	Seed              uint64
	FPS               float64
	Width, Height     int
	Background        *render.Background
	Params            *kf.Node
	Controls          map[string]Control
	Emitters          []string
	Start             particles.Time
	HasGas            bool
}

// Options says how to load an effect.
type Options struct {
	Set      []string // PATH=VALUE
	Textures []string
	Duration particles.Time // replaces the file's, if not 0
	Recolor  string
	Rotate   *float64
	Mirror   string
	Foreign  []importers.Foreign
	// Animation is the one that imported files play.
	Animation string
	// ThinGas thins the particles that are gas.
	ThinGas bool
}

// A loader loads one effect with all that it refers to.
type loader struct {
	Options
	files  *input.Files
	parser kf.Parser
	reader kf.Reader // for the mistakes that are found after reading

	open       []string // the files being loaded, outermost first
	parsed     map[string]*kf.Node
	textures   map[string]*render.Texture
	meshes     map[string]*render.Mesh
	linear     *bool    // how the whole scene is blended, once the outermost file has settled that
	animations []string // of the imported files
	// What counts towards the limits so far.
	bytes, loads, emitters, instances int
}

// Load reads a preset, a native file or another tool's. The error lists every mistake.
func Load(files *input.Files, name string, o Options) (*Loaded, error) {
	l := &loader{Options: o, files: files, parsed: map[string]*kf.Node{}, textures: map[string]*render.Texture{}, meshes: map[string]*render.Mesh{}}
	var settings []setting
	for _, text := range o.Set {
		if s, ok := l.parseSetting(text); ok {
			settings = append(settings, s)
		}
	}
	settings = append(settings, o.flagSettings()...)
	d := l.effect(&kf.Node{Kind: kf.Scalar, Text: name, File: &kf.File{}}, settings, 1)
	if d != nil {
		d.Background, d.Scene.Post = l.background(d.background), d.post.Post
		d.Scene.Post.PixelArt = l.pixelArt(d.post.pixelArt)
	}
	l.checkAnimation(name)
	files.Warnings = slices.Concat(l.parser.Warnings, files.Warnings)
	if err := slices.Concat(l.parser.Problems, l.reader.Problems).Err(); err != nil {
		return nil, err
	}
	if o.Duration > 0 {
		d.Scene.Duration = o.Duration
	}
	return &d.Loaded, nil
}

// effect loads and builds the effect that a node names. It returns nil if a mistake prevents that.
func (l *loader) effect(name *kf.Node, settings []setting, density float64) *document {
	defer l.closeFrom(len(l.open))
	d, imported := l.document(name, settings)
	if d == nil {
		return nil
	}
	d.density *= density
	for _, layer := range imported.Layers {
		if d.density < 1 {
			layer.Source = particles.Placement{Source: layer.Source, Density: d.density}
		}
		d.Scene.Layers = append(d.Scene.Layers, layer)
	}
	d.Emitters = imported.Emitters
	l.addEmitters(d)
	l.addIncludes(d)
	l.checkLight(d)
	if len(d.emitters)+len(d.includes)+len(imported.Layers) == 0 && l.faultless() {
		l.reader.Errorf(d.node.At("emitters"), "the effect has no emitters")
	}
	if d.recolor != nil && l.faultless() {
		var err error
		if d.Scene.Layers, err = render.RecolorWithin(d.Scene.Layers, *d.recolor, render.Resources{MaxMemory: l.files.MaxMemory}); err != nil {
			l.reader.Errorf(d.node.At("recolor"), "%v", l.files.Heed(err))
		}
	}
	if d.timeScale != 1 {
		for i := range d.Scene.Layers {
			layer := &d.Scene.Layers[i]
			layer.Source = particles.Placement{Source: layer.Source, Pace: d.timeScale}
		}
		d.Scene.Duration = particles.Seconds(d.Scene.Duration.Seconds() / d.timeScale)
		d.Scene.Camera.Orbit *= d.timeScale
	}
	d.Scene.Orient(d.turning.orientation())
	return d
}

func (l *loader) faultless() bool { return len(l.parser.Problems)+len(l.reader.Problems) == 0 }

func (l *loader) closeFrom(n int) { l.open = l.open[:n] }

// document reads the effect that a node names, and leaves its files open.
func (l *loader) document(name *kf.Node, settings []setting) (*document, importers.Imported) {
	first := len(l.open)
	tree, foreign := l.tree(name)
	if tree == nil {
		return nil, importers.Imported{}
	}
	for _, s := range settings {
		tree = l.apply(tree, s)
	}
	reader := kf.Reader{Params: tree.Get("params")}
	d := documentType.Read(&reader, tree)
	l.reader.Problems = append(l.reader.Problems, reader.Problems...)
	if d.Params = reader.Params; d.Name == "" {
		base := path.Base(l.open[first])
		d.Name = strings.TrimSuffix(base, path.Ext(base))
	}
	for i := range d.emitters {
		d.emitters[i].Name = cmp.Or(d.emitters[i].Name, EmitterName(i))
	}
	d.emitters = slices.DeleteFunc(d.emitters, func(e emitter) bool { return e.node == nil })
	d.misread = len(reader.Problems) > 0
	if d.node == nil {
		return nil, importers.Imported{}
	}
	imported, ok := l.importInto(&d, foreign)
	if !ok {
		return nil, imported
	}
	if l.emitters += len(d.emitters) + len(imported.Layers); l.emitters > limit.Emitters {
		l.reader.Errorf(name, "%v", limit.Exceeded("emitters", float64(l.emitters), limit.Emitters))
		return nil, imported
	}
	return &d, imported
}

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
	switch i := slices.Index(l.open, file); {
	case i >= 0:
		l.reader.Errorf(name, "effects refer to each other in a cycle: %s", strings.Join(append(slices.Clone(l.open[i:]), file), " uses "))
	case len(l.open) > limit.Depth:
		l.reader.Errorf(name, "extends and include are nested past the limit of %d levels", limit.Depth)
	case l.loads > 2*limit.Emitters:
		l.reader.Errorf(name, "the effects that are included are past the limit of %d emitters", limit.Emitters)
	default:
		l.open = append(l.open, file)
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
			hint = "; did you mean " + strconv.Quote(near) + "?"
		}
		if slices.Contains(l.files.List(path.Dir(file)), name.Text+".yaml") {
			hint = "; did you mean " + strconv.Quote(name.Text+".yaml") + "?"
		}
		missing := problem.New(name.Place(), "there is no preset or file called %s%s", name.Describe(), hint)
		missing.Cause = err
		l.reader.Problems = append(l.reader.Problems, missing)
	}
}

// parse returns the top-level map of a native file, or nil.
func (l *loader) parse(file string, data []byte) *kf.Node {
	whole := &kf.Node{File: &kf.File{Name: file}}
	if l.bytes += len(data); l.bytes > limit.EffectBytes {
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
		if written, err := strconv.ParseFloat(root.At("version").Text, 64); err != nil || written <= version {
			return root
		}
		l.reader.Errorf(root.At("version"), "this file is version %s, and this fxbake reads version %d: upgrade fxbake", root.At("version").Text, version)
	}
	return nil
}

func (l *loader) background(n *kf.Node) *render.Background {
	if n == nil {
		return nil
	}
	background, err := Background(l.files, n.File.Path, n.Text)
	if err != nil {
		l.reader.Errorf(n, "background: %v", err)
	}
	return background
}

// Background reads a colour, or the path of an image beside a file.
func Background(files *input.Files, file, text string) (*render.Background, error) {
	c, err := css.Parse(text)
	if err == nil || !isPath(text) || strings.HasSuffix(text, ")") {
		return &render.Background{Color: css.Bytes(c)}, err
	}
	picture, err := files.Picture(input.Beside(file, text), limit.FrameSide)
	return &render.Background{Image: picture}, err
}
