package unity

import (
	"image"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/textfile"
	"github.com/fxbake/fxbake/internal/load/importers"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/importers/space"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/internal/load/importers/unity/asset"
)

type (
	vec       = space.Vec
	basis     = space.Basis
	transform = space.Transform
	color     = stepped.Color
)

var (
	ones    = vec{1, 1, 1}
	forward = vec{0, 0, 1}
	white   = color{1, 1, 1, 1}
)

// A loader reads one prefab, with all that it refers to.
type loader struct {
	importers.Request
	project *asset.Project
	reader  *asset.Reader
	prefab  asset.Prefab
	finder  *artwork.Finder

	linear  bool
	gravity vec

	materials map[asset.Ref]*material
	settings  map[string]*asset.Node // by the path of the file that they import
	pictures  map[string]image.Image
	looks     map[lookKey]*look
	notes     importers.Notes
}

func newLoader(request importers.Request) *loader {
	project := asset.ProjectOf(request.Files, request.Path)
	return &loader{
		Request: request, project: project, reader: &asset.Reader{Library: project},
		materials: map[asset.Ref]*material{}, looks: map[lookKey]*look{}, notes: importers.Notes{},
		settings: map[string]*asset.Node{}, pictures: map[string]image.Image{},
	}
}

var linearSetting = lazyregexp.New(`(?m)^ *m_ActiveColorSpace: 1\b`)

// readProject reads the colour space and gravity. Without settings, they are a new project's.
func (l *loader) readProject() {
	settings := func(base, what string) (string, []byte) {
		name, data, err := l.project.Settings(base)
		if name != "" && (err != nil || !asset.IsText(data)) {
			l.note(base, "the project's "+what+", as the file is not readable text")
			return name, nil
		}
		return name, data
	}
	_, player := settings("ProjectSettings.asset", "colour space")
	l.linear, l.gravity = l.BlendsLinear(linearSetting().MatchString(textfile.Decode(player))), vec{0, -9.81, 0}
	for _, o := range l.reader.Objects(settings("DynamicsManager.asset", "gravity")) {
		l.gravity = vector(o.Get("m_Gravity"), l.gravity)
	}
}

func (l *loader) note(object, feature string) { l.notes.Add(problem.Unsupported, object, feature) }

// noteSurroundings names the other components that would show, or that could change the particles.
func (l *loader) noteSurroundings() {
	showing := strings.Fields(`Animator Animation PlayableDirector Light LensFlare Halo Projector VisualEffect
		ParticleSystemForceField WindZone Rigidbody Rigidbody2D`)
	for _, e := range l.prefab.Entities {
		for _, o := range e.Components {
			isRenderer := strings.HasSuffix(o.Type, "Renderer") && o.Type != "ParticleSystemRenderer"
			if isRenderer || slices.Contains(showing, o.Type) {
				l.note(e.Name, "the "+o.Type+" component")
			}
		}
		if e.Component("MonoBehaviour") != nil {
			l.notes.Add(problem.Script, e.Name, "whatever a script does")
		}
	}
	for _, absent := range l.reader.Absent {
		l.note("the prefab", absent)
	}
}

// isActive takes no notice of the root, which a game must activate to use the prefab at all.
func isActive(e *asset.Entity) bool {
	for ; e.Parent != nil; e = e.Parent {
		if !e.Own.Get("m_IsActive").Flag(true) {
			return false
		}
	}
	return true
}

func vector(n *asset.Node, otherwise vec) vec {
	return vec{n.Get("x").Number(otherwise[0]), n.Get("y").Number(otherwise[1]), n.Get("z").Number(otherwise[2])}
}
