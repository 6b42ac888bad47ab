package native

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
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
	// Context may be nil. It stops recolouring.
	Context context.Context
}

// A loader loads one effect with all that it refers to.
type loader struct {
	Options
	files  *input.Files
	parser kf.Parser
	reader kf.Reader // for the mistakes that are found after reading

	open       []openFile // outermost first
	parsed     map[string]*kf.Node
	textures   map[string]*render.Texture
	meshes     map[string]*render.Mesh
	linear     *bool    // how the whole scene is blended, once the outermost file has settled that
	animations []string // of the imported files
	// What counts towards the limits so far.
	bytes, loads, emitters, instances int
}

// An openFile is one that is being loaded.
type openFile struct {
	path string
	// merged says that another has taken over its keys. That one may then include it without a cycle.
	merged bool
}

// Load reads a preset, a native file or another tool's. The error lists every mistake.
func Load(files *input.Files, name string, o Options) (*Loaded, error) {
	l := &loader{
		Options: o, files: files,
		parsed: map[string]*kf.Node{}, textures: map[string]*render.Texture{}, meshes: map[string]*render.Mesh{},
	}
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
		ctx := cmp.Or(l.Context, context.Background())
		d.Scene.Layers, err = render.RecolorWithin(ctx, d.Scene.Layers, *d.recolor, render.Resources{MaxMemory: l.files.MaxMemory})
		if err != nil {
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
	for i := first + 1; i < len(l.open); i++ {
		l.open[i].merged = true
	}
	for _, s := range settings {
		tree = l.apply(tree, s)
	}
	reader := kf.Reader{Params: tree.Get("params")}
	d := documentType.Read(&reader, tree)
	l.reader.Problems = append(l.reader.Problems, reader.Problems...)
	d.Params = reader.Params
	if d.Name == "" {
		base := path.Base(l.open[first].path)
		d.Name = strings.TrimSuffix(base, path.Ext(base))
	}
	for i := range d.emitters {
		d.emitters[i].Name = cmp.Or(d.emitters[i].Name, defaultName(i))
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
	l.emitters += len(d.emitters) + len(imported.Layers)
	if l.emitters > limit.Emitters {
		l.reader.Errorf(name, "%v", limit.Exceeded("emitters", float64(l.emitters), limit.Emitters))
		return nil, imported
	}
	return &d, imported
}
