package keys

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/load/importers/unity/asset"
)

// A Lister lists the values in files that refer to others of their effect by GUID, as Unity's do.
type Lister struct {
	Files []string
	Read  func(name string) ([]byte, error)

	paths    map[string]string // by GUID
	inserted []string
}

// Of is like the function [Of]. A prefab's keys include those of the prefabs that it inserts, which then have none.
func (l *Lister) Of(file, filePath string, data []byte) []Key {
	list, reader := unityList{keyList: keyList{file: file}, library: library{l}}, asset.Reader{Library: library{l}}
	switch extension := strings.ToLower(path.Ext(filePath)); {
	case slices.Contains(l.inserted, filePath):
		return nil
	case extension == ".meta" || (extension == ".asset" && asset.IsText(data)):
		list.addSettings(data)
		return list.keys
	case !asset.IsText(data):
		return Of(file, filePath, data)
	case extension == ".mat":
		for _, o := range reader.Objects(filePath, data) {
			list.addMaterial(o.Node)
		}
	default:
		list.addPrefab(reader.Prefab(filePath, data))
		l.inserted = append(l.inserted, reader.Inserted...)
	}
	return list.orDigest(data)
}

type library struct{ lister *Lister }

func (b library) Read(name string) ([]byte, error) { return b.lister.Read(name) }

func (b library) Locate(guid string, _ asset.Kind) (string, bool) {
	l := b.lister
	if l.paths == nil {
		l.paths = map[string]string{}
		for _, meta := range l.Files {
			if name, isMeta := strings.CutSuffix(meta, ".meta"); isMeta {
				data, _ := l.Read(meta) // keys only explain a verdict
				l.paths[asset.GUIDIn(data)] = name
			}
		}
	}
	name, found := l.paths[guid]
	return name, found
}

type unityList struct {
	keyList
	library library
	owners  map[int64]*asset.Entity
}

var (
	// usedSetting matches the lines of .meta files and project settings that can change an effect.
	usedSetting = lazyregexp.New(`(?m)^ *(alphaUsage|grayScaleToAlpha|filterMode|wrapU|wrapMode|spriteMode|globalScale|` +
		`m_ActiveColorSpace|m_Gravity): (.*?)\r?$`)
	// idleUnityKey matches those that are the editor's own, or are about lighting.
	idleUnityKey = lazyregexp.New(`^(serializedVersion|m_(ObjectHideFlags|Corresponding|Prefab|GameObject|Static|Selected|AutoUV|RayTrac|Small).*|` +
		`m_.*(Shadow|Probe|Lightmap|GI|Chart|Occlu|LOD|Lod|MotionVectors|PreserveUVs).*)$`)
)

func (l *unityList) addSettings(data []byte) {
	for _, match := range usedSetting().FindAllSubmatch(data, mostKeys) {
		l.add(string(match[1]), string(match[2]))
	}
}

func (l *unityList) addMaterial(n *asset.Node) {
	for _, key := range []string{"m_Shader", "m_Parent", "m_ShaderKeywords", "m_ValidKeywords", "m_CustomRenderQueue"} {
		l.addValue(key, n.Get(key))
	}
	for _, group := range n.Get("m_SavedProperties").Items() {
		l.addValue("", group.Properties())
	}
}

// addPrefab lists the objects that have particles, or that place or hide one that has.
func (l *unityList) addPrefab(p asset.Prefab) {
	l.owners = p.Owners
	matters := map[*asset.Entity]bool{}
	for _, e := range p.Entities {
		for above := e; above != nil && e.Component("ParticleSystem") != nil; above = above.Parent {
			matters[above] = true
		}
	}
	for _, e := range p.Entities {
		if !matters[e] {
			continue
		}
		l.addValue(e.Name+".m_IsActive", e.Own.Get("m_IsActive"))
		for _, key := range []string{"m_Father", "m_LocalPosition", "m_LocalRotation", "m_LocalScale"} {
			l.addValue(e.Name+"."+key, e.Transform.Get(key))
		}
		l.addValue(e.Name, e.Component("ParticleSystem"))
		l.addValue(e.Name+".Renderer", e.Component("ParticleSystemRenderer"))
	}
}

func (l *unityList) addValue(name string, n *asset.Node) {
	if text := l.brief(n); text != "" {
		l.add(name, text)
		return
	}
	for i, item := range n.Items() {
		switch {
		case idleUnityKey().MatchString(item.Key):
		case item.Key == "InitialModule":
			l.addValue(name, item)
		case item.Get("enabled").Word() == "0":
			l.add(name+"."+item.Key+".enabled", "0")
		default:
			l.addValue(name+"."+cmp.Or(item.Key, strconv.Itoa(i+1)), item)
		}
	}
}

// brief returns a value as one line, or "" for one that is better listed key by key.
func (l *unityList) brief(n *asset.Node) string {
	switch {
	case n.Get("fileID") != nil:
		return l.target(n.Ref())
	case n.Get("minMaxState") != nil && n.Get("scalar") != nil:
		return briefNumber(n)
	case n.Get("minMaxState") != nil:
		return briefTint(n)
	case len(n.Items()) > 0 && !slices.ContainsFunc(n.Items(), func(item *asset.Node) bool { return len(item.Key) > 1 || item.Text == "" }):
		return tuple(n)
	}
	return n.Word()
}

var builtinNames = map[int64]string{
	200: "Additive", 202: "Additive (Soft)", 203: "Alpha Blended", 205: "Multiply", 206: "Multiply (Double)", 207: "Premultiply",
	210: "Standard Surface", 211: "Standard Unlit", 10720: "Mobile Additive", 10721: "Mobile Alpha Blended", 10723: "Mobile Multiply",
	10202: "Cube", 10206: "Cylinder", 10207: "Sphere", 10208: "Capsule", 10209: "Plane", 10210: "Quad", 10753: "Sprites/Default",
	10300: "Default-Particle", 10301: "Default-Particle", 10306: "Default-Line", 10308: "Default-ParticleSystem", 10754: "Sprites-Default",
}

func (l *unityList) target(ref asset.Ref) string {
	switch {
	case ref.Builtin():
		return "built-in " + cmp.Or(builtinNames[ref.ID], "asset "+strconv.FormatInt(ref.ID, 10))
	case ref.GUID != "":
		name, found := l.library.Locate(ref.GUID, "")
		if found {
			return path.Base(name)
		}
		return "GUID " + ref.GUID
	case ref.ID != 0 && l.owners[ref.ID] != nil:
		return cmp.Or(l.owners[ref.ID].Name, "none")
	}
	return "none"
}

func tuple(n *asset.Node) string {
	var parts []string
	for _, item := range n.Items() {
		if item.Key != "serializedVersion" {
			parts = append(parts, item.Text)
		}
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// briefNumber gives only the parts of a MinMaxCurve that its mode uses.
func briefNumber(n *asset.Node) string {
	curve := func(key string) string {
		var keys []string
		for _, k := range n.Get(key).Get("m_Curve").Items() {
			text := k.Get("time").Word() + ": " + k.Get("value").Word()
			if in, out := k.Get("inSlope").Word(), k.Get("outSlope").Word(); in != "0" || out != "0" {
				text += fmt.Sprintf(" (slopes %s, %s)", in, out)
			}
			keys = append(keys, text)
		}
		return "{" + strings.Join(keys, ", ") + "}"
	}
	scalar := n.Get("scalar").Word()
	switch mode := n.Get("minMaxState").Word(); {
	case mode == "0":
		return scalar
	case mode == "1":
		return scalar + " × " + curve("maxCurve")
	case mode == "3" && n.Get("minScalar") != nil:
		return n.Get("minScalar").Word() + " to " + scalar
	}
	return scalar + " × " + curve("minCurve") + " to " + curve("maxCurve")
}

// briefTint does the same for a MinMaxGradient.
func briefTint(n *asset.Node) string {
	gradient := func(key string) string {
		const mostStops, lastTime = 8, 65535
		g, stops := n.Get(key), []string{}
		for i := range min(g.Get("m_NumColorKeys").Int(0), mostStops) {
			at := strconv.Itoa(i)
			stops = append(stops, fmt.Sprintf("%.3g: %s", g.Get("ctime"+at).Number(0)/lastTime, hexColor(g.Get("key" + at))[:7]))
		}
		for i := range min(g.Get("m_NumAlphaKeys").Int(0), mostStops) {
			at := strconv.Itoa(i)
			stops = append(stops, fmt.Sprintf("%.3g: alpha %.3g", g.Get("atime"+at).Number(0)/lastTime, g.Get("key" + at).Color([4]float64{})[3]))
		}
		return map[string]string{"1": "fixed ", "2": "perceptual "}[g.Get("m_Mode").Word()] + "{" + strings.Join(stops, ", ") + "}"
	}
	switch n.Get("minMaxState").Word() {
	case "1":
		return gradient("maxGradient")
	case "2":
		return hexColor(n.Get("minColor")) + " to " + hexColor(n.Get("maxColor"))
	case "3":
		return gradient("minGradient") + " to " + gradient("maxGradient")
	case "4":
		return "any of " + gradient("maxGradient")
	}
	return hexColor(n.Get("maxColor"))
}

func hexColor(n *asset.Node) string {
	text := "#"
	for _, channel := range n.Color([4]float64{1, 1, 1, 1}) {
		text += fmt.Sprintf("%02x", int(float64(min(max(channel, 0), 1)*255)+0.5))
	}
	return text
}
