package asset

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/load/importers"
)

// These bound what a few prefabs that insert each other many times can grow to.
const mostObjects, mostVisits = 500_000, 30_000_000

// objectBytes is about the memory of an inserted object, with its copied references.
const objectBytes = 600

// An Entity is a game object with its components.
type Entity struct {
	// Name is unique in the prefab.
	Name            string
	Own, Transform  *Node
	Parent          *Entity // nil for a root, and under a prefab that is absent
	Components      []*Object
	removed, placed bool
}

// Component returns the first of a type, or nil.
func (e *Entity) Component(kind string) *Node {
	if i := slices.IndexFunc(e.Components, func(o *Object) bool { return o.Type == kind }); i >= 0 {
		return e.Components[i].Node
	}
	return nil
}

// A Prefab is game objects, with all that they insert in place and overridden.
type Prefab struct {
	Entities []*Entity
	// Owners has the entity for the ID of each game object and component.
	Owners map[int64]*Entity
}

// Prefab reads one. It is empty if the reader has met a mistake.
func (r *Reader) Prefab(name string, data []byte) Prefab {
	objects := r.expand(name, data)
	p := Prefab{Owners: map[int64]*Entity{}}
	for _, o := range objects {
		if o.Type == "GameObject" {
			p.Owners[o.ID] = &Entity{Own: o.Node}
			p.Entities = append(p.Entities, p.Owners[o.ID])
		}
	}
	for _, o := range objects {
		if o.Type != "GameObject" {
			p.attach(o)
		}
	}
	for _, e := range p.Entities {
		e.Parent = p.Owners[e.Transform.Get("m_Father").Ref().ID]
	}
	for _, e := range p.Entities {
		e.settle(0)
	}
	if r.Err != nil {
		return Prefab{}
	}
	p.Entities = slices.DeleteFunc(p.Entities, func(e *Entity) bool { return e.removed })
	p.name()
	return p
}

func (p *Prefab) attach(o *Object) {
	owner := cmp.Or(p.Owners[o.Get("m_GameObject").Ref().ID], &Entity{removed: true, placed: true})
	p.Owners[o.ID] = owner
	if o.Type == "Transform" || o.Type == "RectTransform" {
		owner.Transform = o.Node
	} else {
		owner.Components = append(owner.Components, o)
	}
}

// settle removes an entity that is under a removed one, and refuses a hierarchy with no top.
func (e *Entity) settle(depth int) {
	const deepest = 1000
	switch {
	case e.placed || e.Parent == nil:
	case depth > deepest:
		e.Own.Failf("the object is its own ancestor, or is nested past the limit of %d levels", deepest)
	default:
		e.Parent.settle(depth + 1)
		e.removed = e.Parent.removed
	}
	e.placed = true
}

// name gives particle systems the first call on a name that is used twice.
func (p *Prefab) name() {
	names := importers.Names{}
	for _, systems := range []bool{true, false} {
		for _, e := range p.Entities {
			if (e.Component("ParticleSystem") != nil) == systems {
				e.Name = names.Unique(cmp.Or(strings.TrimSpace(e.Own.Get("m_Name").Word()), "GameObject"))
			}
		}
	}
}

// A slot is an object of an inserted prefab: the ID of the instance, and its own in the source.
type slot struct{ instance, source int64 }

// expand returns a file's objects, with those of each instance in its place.
func (r *Reader) expand(name string, data []byte) (all []*Object) {
	r.open = append(r.open, name)
	defer func() { r.open = r.open[:len(r.open)-1] }()
	own, placeholders := r.Objects(name, data), map[slot]int64{}
	for _, o := range own {
		if o.stripped {
			placeholders[slot{o.Get("m_PrefabInstance").Ref().ID, o.Get("m_CorrespondingSourceObject").Ref().ID}] = o.ID
		}
	}
	for _, o := range own {
		switch {
		case r.Err != nil:
			return nil
		case o.Type == "PrefabInstance":
			all = append(all, r.insert(o, placeholders)...)
		case !o.stripped:
			all = append(all, o)
		}
	}
	return all
}

// source returns the objects of the prefab that a reference names.
func (r *Reader) source(reference *Node) []*Object {
	guid := reference.Ref().GUID
	name, found := r.Library.Locate(guid, Prefabs)
	switch i := slices.Index(r.open, name); {
	case !found:
		r.Absent = append(r.Absent, "the nested prefab with the GUID "+guid+", which no .meta file has")
		return nil
	case !strings.EqualFold(path.Ext(name), ".prefab"):
		r.Absent = append(r.Absent, "the model "+path.Base(name))
		return nil
	case i >= 0:
		reference.Failf("prefabs insert each other in a cycle: %s inserts %s", strings.Join(r.open[i:], " inserts "), name)
		return nil
	case len(r.open) > limit.Depth:
		reference.Failf("prefabs are nested past the limit of %d levels", limit.Depth)
		return nil
	}
	if objects, known := r.prefabs[name]; known {
		return objects
	}
	data, err := r.Library.Read(name)
	if err != nil {
		reference.Failf("%v", err)
	} else if !IsText(data) {
		reference.Failf("%s is not a text prefab; %s", name, SaveAsText)
	}
	if r.prefabs == nil {
		r.prefabs = map[string][]*Object{}
	}
	r.Inserted, r.prefabs[name] = append(r.Inserted, name), r.expand(name, data)
	return r.prefabs[name]
}

// SaveAsText is the advice for a binary file.
const SaveAsText = "set Asset Serialization to Force Text in Unity's Editor settings"

// insert returns the objects of an instance, with the IDs that they have in the file that holds it.
func (r *Reader) insert(instance *Object, placeholders map[slot]int64) (objects []*Object) {
	if instance.Get("m_SourcePrefab").Ref().GUID == "" {
		return nil
	}
	newID := func(id int64) int64 {
		return cmp.Or(placeholders[slot{instance.ID, id}], (id^instance.ID)&math.MaxInt64)
	}
	changes, bySource := instance.Get("m_Modification"), map[int64]*Object{}
	removed := map[int64]bool{}
	for _, gone := range slices.Concat(changes.Get("m_RemovedComponents").Items(), changes.Get("m_RemovedGameObjects").Items()) {
		removed[gone.Ref().ID] = true
	}
	for _, o := range r.source(instance.Get("m_SourcePrefab")) {
		r.objects++
		if r.objects > mostObjects || r.visits > mostVisits {
			instance.Failf("the nested prefabs are past the limit of %d objects, or of %d values", mostObjects, mostVisits)
			return nil
		}
		if err := limit.Reserve("the nested prefabs", objectBytes); err != nil {
			instance.Failf("%v", err)
			return nil
		}
		if removed[o.ID] {
			continue
		}
		placed := &Object{Node: o.renumbered(newID, &r.visits), ID: newID(o.ID), Type: o.Type}
		if parent := changes.Get("m_TransformParent"); parent != nil && o.Get("m_Father") != nil && o.Get("m_Father").Ref().ID == 0 {
			placed.Node = placed.with([]string{"m_Father"}, parent)
		}
		objects, bySource[o.ID] = append(objects, placed), placed
	}
	// A list's size may be written after its items.
	for _, sizes := range []bool{true, false} {
		for _, change := range changes.Get("m_Modifications").Items() {
			if strings.HasSuffix(change.Get("propertyPath").Word(), ".Array.size") == sizes {
				bySource[change.Get("target").Ref().ID].override(change)
			}
		}
	}
	return objects
}

// override passes over a change whose target is gone, as Unity does.
func (o *Object) override(change *Node) {
	value, keys := change.Get("value"), strings.Split(change.Get("propertyPath").Word(), ".")
	if value.Word() == "" {
		value = change.Get("objectReference")
	}
	if o != nil && value != nil && len(keys) <= limit.Depth {
		o.Node = o.with(keys, value)
	}
}
