package unity

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/load/importers/unity/asset"
)

// saved is a .mat file. It keeps the properties of every shader that it has had, so only its shader's may be read.
type saved struct {
	*loader
	name     string
	own      *asset.Node
	keywords []string
	parent   *saved // of a material variant
	groups   map[string]*asset.Node
}

// readSaved returns a material's file. The error describes the material, as a feature that is not reproduced.
func (l *loader) readSaved(name string, depth int) (*saved, error) {
	const deepestVariant = 8
	data, err := l.project.Read(name)
	if l.Files.Heed(err) != nil {
		return nil, fmt.Errorf("a material (%w)", err)
	}
	var objects []*asset.Object
	if asset.IsText(data) {
		objects = l.reader.Objects(name, data)
	}
	i := slices.IndexFunc(objects, func(o *asset.Object) bool { return o.Type == "Material" })
	if i < 0 {
		return nil, fmt.Errorf("%s, which is not a material saved as text", path.Base(name))
	}
	s := &saved{loader: l, name: path.Base(name), own: objects[i].Node, groups: map[string]*asset.Node{}}
	for _, group := range s.own.Get("m_SavedProperties").Items() {
		s.groups[group.Key] = group.Properties()
	}
	keywords := s.own.Get("m_ValidKeywords", "m_ShaderKeywords")
	s.keywords = strings.Fields(keywords.Word())
	for _, item := range keywords.Items() {
		s.keywords = append(s.keywords, item.Text)
	}
	if guid := s.own.Get("m_Parent").Ref().GUID; guid != "" && guid != urpDefault {
		parent, found := l.project.Locate(guid, asset.Materials)
		if !found || depth == deepestVariant {
			return nil, fmt.Errorf("%s, a variant whose parent is missing or is its own variant", s.name)
		}
		s.parent, err = l.readSaved(parent, depth+1)
	}
	return s, err
}

func (s *saved) property(group, name string) *asset.Node {
	if s == nil {
		return nil
	}
	return cmp.Or(s.groups[group].Get(name), s.parent.property(group, name))
}

func (s *saved) float(name string, otherwise float64) float64 {
	return s.property("m_Floats", name).Number(otherwise)
}

func (s *saved) has(keywords ...string) bool {
	return slices.ContainsFunc(keywords, func(k string) bool { return slices.Contains(s.keywords, k) })
}

// tint returns a colour as a shader gets it.
func (s *saved) tint(name string) color {
	c := white
	if name == "_TintColor" {
		c = color{0.5, 0.5, 0.5, 0.5}
	}
	c = s.property("m_Colors", name).Color(c)
	if s.linear {
		return c.Decoded()
	}
	return c
}

func (s *saved) slot(name string) slot {
	n := s.property("m_TexEnvs", name)
	t := slot{ref: n.Get("m_Texture").Ref(), scale: vector(n.Get("m_Scale"), ones), offset: vector(n.Get("m_Offset"), vec{})}
	t.path = s.texturePath(t.ref)
	return t
}
