package unity

import (
	"path"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/files/textfile"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/importers/unity/asset"
	"github.com/fxbake/fxbake/render"
)

var (
	multiply     = render.Equation{Src: render.FactorDstColor, Dst: render.FactorOneMinusSrcAlpha}
	softAdditive = render.Equation{Src: render.FactorOne, Dst: render.FactorOneMinusSrcColor}
	premultiply  = render.Equation{Src: render.FactorOne, Dst: render.FactorOneMinusSrcAlpha, StraightColor: true}
)

// fixedShaders are the built-in ones whose blend is not a property, by file ID.
var fixedShaders = map[int64]struct {
	equation render.Equation
	tint     string
	gain     color
}{
	200:   {artwork.Additive, "_TintColor", color{2, 2, 2, 2}},
	202:   {softAdditive, "", white},
	203:   {artwork.Normal, "_TintColor", color{2, 2, 2, 2}},
	205:   {multiply, "", white},
	206:   {multiply, "", color{4, 4, 4, 1}},
	207:   {premultiply, "", white},
	10720: {artwork.Additive, "", white},
	10721: {artwork.Normal, "", white},
	10723: {multiply, "", white},
	10753: {artwork.Normal, "_Color", white},
}

func (s *saved) shade(m *material) {
	shader := s.own.Get("m_Shader").Ref()
	fixed, isFixed := fixedShaders[shader.ID]
	switch {
	case shader.Builtin() && isFixed:
		m.main, m.color = s.slot("_MainTex"), s.tint(fixed.tint).Times(fixed.gain)
		m.equation, m.fadesTwice = fixed.equation, fixed.equation == premultiply
	case shader.Builtin() && (shader.ID == standardLit || shader.ID == standardUnlit):
		s.standard(m, "_MainTex", "_Color", shader.ID == standardLit)
	case shader.GUID == urpUnlit || shader.GUID == urpSimpleLit || shader.GUID == urpLit:
		s.standard(m, "_BaseMap", "_BaseColor", shader.GUID != urpUnlit)
	default:
		s.custom(m, shader)
	}
}

// standard reads one of the Standard or URP particle shaders.
func (s *saved) standard(m *material, texture, tint string, lit bool) {
	const reverseSubtract = 2
	m.main, m.color = s.slot(texture), s.tint(tint)
	m.blendBy(s.float("_SrcBlend", 1), s.float("_DstBlend", 0), s.has("_ALPHAPREMULTIPLY_ON", "_ALPHAMODULATE_ON"))
	m.equation.Subtract = s.float("_BlendOp", 0) == reverseSubtract
	m.cull = map[float64]render.Cull{1: render.CullFront, 2: render.CullBack}[s.float("_Cull", 2)]
	if s.has("_COLOROVERLAY_ON", "_COLORCOLOR_ON", "_COLORADDSUBDIFF_ON") {
		m.colorMode = s.property("m_Floats", "_ColorMode").Int(0)
	}
	if s.has("_ALPHATEST_ON") {
		m.cutoff = s.float("_Cutoff", 0.5)
	}
	if s.has("_EMISSION") { // an HDR colour is stored as the shader gets it
		m.glow, m.glowMap = s.property("m_Colors", "_EmissionColor").Color(color{}), s.slot("_EmissionMap")
		m.glow[3] = 0
	}
	for _, feature := range []struct {
		used bool
		name string
	}{
		{lit, "the lighting of " + s.name + "; it is drawn with its main texture and colour"},
		{m.colorMode != 0, "the colour mode of " + s.name + ", except where its texture is white"},
		{s.has("_FADING_ON", "_SOFTPARTICLES_ON"), "soft particles and camera fading"},
		{s.has("EFFECT_BUMP", "_DISTORTION_ON"), "the distortion of " + s.name},
		{s.has("_REQUIRE_UV2", "_FLIPBOOKBLENDING_ON"), "blending between a sheet's frames"},
	} {
		if feature.used {
			m.notes = append(m.notes, feature.name)
		}
	}
}

// blendNames are Unity's blend factors, by number, and blendFactors ours for them.
var (
	blendNames = strings.Fields(`zero one dstcolor srccolor oneminusdstcolor srcalpha oneminussrccolor
		dstalpha oneminusdstalpha srcalphasaturate oneminussrcalpha`)
	blendFactors = map[float64]render.Factor{
		1: render.FactorOne, 2: render.FactorDstColor, 3: render.FactorSrcColor, 4: render.FactorOneMinusDstColor,
		5: render.FactorSrcAlpha, 6: render.FactorOneMinusSrcColor, 7: render.FactorDstAlpha,
		8: render.FactorOneMinusDstAlpha, 10: render.FactorOneMinusSrcAlpha,
	}
)

// blendBy sets the blend from Unity's factors. weighted says that the shader itself weighs its colour by alpha.
func (m *material) blendBy(source, target float64, weighted bool) {
	const opaqueQueue = 2000
	src, dst := blendFactors[source], blendFactors[target]
	switch {
	case src == render.FactorOne && dst == render.FactorZero:
		m.equation, m.opaque, m.queue = artwork.Normal, true, opaqueQueue
	case src == render.FactorSrcAlpha:
		m.equation = render.Equation{Src: render.FactorOne, Dst: dst}
	case src == render.FactorDstColor && weighted:
		m.equation = multiply
	default:
		m.equation = render.Equation{Src: src, Dst: dst, StraightColor: !weighted}
	}
}

var blendLine = lazyregexp.New(`(?im)^[ \t]*Blend[ \t]+(\[\w+\]|[a-z]+)[ \t]*(\[\w+\]|[a-z]+)`)

// custom takes the likeliest texture, colour and blend. The shader's text, if it is at hand, says which properties count.
func (s *saved) custom(m *material, shader asset.Ref) {
	title, code := "the shader of "+s.name, ""
	if shader.GUID != "" && !shader.Builtin() {
		if name, found := s.project.Locate(shader.GUID, asset.Shaders); found {
			data, _ := s.project.Read(name) // without it, the guess is only rougher
			title, code = path.Base(name)+", "+title, textfile.Decode(data)
		}
	}
	m.notes = append(m.notes, title+"; it is drawn with its main texture and colour")
	declared := func(name string) bool { return code == "" || strings.Contains(code, name) }
	textures := []string{"_BaseMap", "_MainTex", "_BaseColorMap", "_UnlitColorMap"}
	for _, item := range s.groups["m_TexEnvs"].Items() {
		textures = append(textures, item.Key)
	}
	m.main = slot{scale: ones}
	for _, name := range textures {
		if declared(name) && s.property("m_TexEnvs", name).Get("m_Texture").Ref().ID != 0 {
			m.main = s.slot(name)
			break
		}
	}
	for _, name := range []string{"_BaseColor", "_Color", "_TintColor"} {
		if declared(name) && s.property("m_Colors", name) != nil {
			m.color = s.tint(name)
			if name == "_TintColor" { // by the custom of the old particle shaders
				m.color = m.color.Times(color{2, 2, 2, 2})
			}
			break
		}
	}
	s.guessBlend(m, code)
}

func (s *saved) guessBlend(m *material, code string) {
	factor := func(word string) float64 {
		if name, isProperty := strings.CutPrefix(word, "["); isProperty {
			return s.float(strings.TrimSuffix(name, "]"), -1)
		}
		return float64(slices.Index(blendNames, strings.ToLower(word)))
	}
	source, target := s.float("_SrcBlend", -1), s.float("_DstBlend", -1)
	if target == 0 { // most likely left by the Standard shader, which every material starts with
		target = -1
	}
	if match := blendLine().FindStringSubmatch(code); match != nil {
		source, target = factor(match[1]), factor(match[2])
	}
	m.guessed = source < 0 || target < 0
	if !m.guessed {
		m.blendBy(source, target, true)
	}
}
