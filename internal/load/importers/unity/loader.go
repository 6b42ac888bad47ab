package unity

import (
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/base/wording"
	"github.com/fxbake/fxbake/internal/files/textfile"
	"github.com/fxbake/fxbake/internal/load/importers"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
	"github.com/fxbake/fxbake/internal/load/importers/unity/asset"
)

type (
	vec       = stepped.Vec
	basis     = stepped.Basis
	transform = stepped.Transform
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
	notes     map[string][]string // what is not reproduced, with the objects that have it
	scripted  []string
}

func newLoader(request importers.Request) *loader {
	project := asset.ProjectOf(request.Files, request.Path)
	return &loader{
		Request: request, project: project, reader: &asset.Reader{Library: project},
		materials: map[asset.Ref]*material{}, looks: map[lookKey]*look{}, notes: map[string][]string{},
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

func (l *loader) note(object, feature string) {
	if objects := l.notes[feature]; len(objects) == 0 || objects[len(objects)-1] != object {
		l.notes[feature] = append(objects, object)
	}
}

// noteSurroundings names the other components that would show, or that could change the particles.
func (l *loader) noteSurroundings() {
	showing := strings.Fields("Animator Animation PlayableDirector Light LensFlare Halo Projector VisualEffect ParticleSystemForceField WindZone Rigidbody Rigidbody2D")
	for _, e := range l.prefab.Entities {
		for _, o := range e.Components {
			isRenderer := strings.HasSuffix(o.Type, "Renderer") && o.Type != "ParticleSystemRenderer"
			if isRenderer || slices.Contains(showing, o.Type) {
				l.note(e.Name, "the "+o.Type+" component")
			}
		}
		if e.Component("MonoBehaviour") != nil {
			l.scripted = append(l.scripted, e.Name)
		}
	}
	for _, absent := range l.reader.Absent {
		l.note("the prefab", absent)
	}
}

func (l *loader) warn() {
	const mostWarnings = 50
	features := slices.Sorted(maps.Keys(l.notes))
	for _, feature := range features[:min(len(features), mostWarnings)] {
		l.Files.Warn(problem.Unsupported, l.Path, "%s: not reproduced: %.300s", wording.Listed(l.notes[feature]), feature)
	}
	if len(features) > mostWarnings {
		l.Files.Warn(problem.Unsupported, l.Path, "not reproduced either: %s", wording.Listed(features[mostWarnings:]))
	}
	if len(l.scripted) > 0 {
		l.Files.Warn(problem.Script, l.Path, "%s: not reproduced: whatever a script does", wording.Listed(l.scripted))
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

// A pose is where an object is in the prefab.
type pose struct {
	whole transform // with the scales of the whole hierarchy
	turn  basis     // with none
	// ownTurn and ownScale are relative to its parent.
	ownTurn  basis
	ownScale vec
}

// poseOf puts the root at the origin, as its position is only where it last stood in a scene.
func poseOf(e *asset.Entity) pose {
	above, t := pose{whole: stepped.Unmoved, turn: stepped.Unturned}, e.Transform
	if e.Parent != nil {
		above = poseOf(e.Parent)
	}
	rotation := vector(t.Get("m_LocalRotation"), vec{})
	p := pose{
		ownTurn:  stepped.Quaternion([4]float64{rotation[0], rotation[1], rotation[2], t.Get("m_LocalRotation").Get("w").Number(1)}),
		ownScale: vector(t.Get("m_LocalScale"), ones),
	}
	own := transform{Basis: p.ownTurn.Scaled(p.ownScale)}
	if t.Get("m_Father").Ref().ID != 0 {
		own.Origin = vector(t.Get("m_LocalPosition"), vec{})
	}
	p.whole, p.turn = above.whole.Times(own), above.turn.Times(p.ownTurn)
	return p
}

func vector(n *asset.Node, otherwise vec) vec {
	return vec{n.Get("x").Number(otherwise[0]), n.Get("y").Number(otherwise[1]), n.Get("z").Number(otherwise[2])}
}

// lookAlong returns axes whose z is a direction, and whose y is as near to up as it can be.
func lookAlong(direction, up vec) basis {
	z := direction.Unit()
	x := up.Cross(z).Unit()
	switch {
	case z == vec{}:
		return stepped.Unturned
	case x == vec{}:
		x = vec{1, 0, 0}
	}
	return basis{x, z.Cross(x), z}
}
