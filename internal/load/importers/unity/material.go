package unity

import (
	"strconv"

	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/importers/unity/asset"
	"github.com/fxbake/fxbake/render"
)

// A material is what a shader makes of its properties.
type material struct {
	main, glowMap slot
	// color multiplies the particle's, and glow is added. Both are in the space of blending.
	color, glow color
	equation    render.Equation
	cull        render.Cull
	queue       float64
	colorMode   int     // how the particle's colour joins the material's
	cutoff      float64 // the least alpha that is drawn

	opaque     bool // alpha counts only for the cutoff
	fadesTwice bool // the particle's alpha multiplies all four channels
	guessed    bool // nothing says how it blends
	notes      []string
}

// A slot is a texture of a material.
type slot struct {
	ref           asset.Ref
	path          string // "" if it is built in, missing or not set
	scale, offset vec
}

// Unity's own assets.
const (
	builtinGUID        = "0000000000000000f000000000000000"
	defaultParticle    = 10300 // the texture
	defaultPremultiply = 10301
	defaultLine        = 10306
	defaultSystem      = 10308
	defaultSprite      = 10754
	urpDefault         = "e823cd5b5d27c0f4b8256e7c12ee3e6d"
	urpUnlit           = "0406db5a14f94604a8c57ccfbc9f3b46"
	urpSimpleLit       = "8516d7a69675844a7a0b7095af7c46af"
	urpLit             = "b7839dad95683814aa64166edc107ae2"
	standardLit        = 210
	standardUnlit      = 211
	transparentQueue   = 3000
)

func (l *loader) material(ref asset.Ref) *material {
	if l.materials[ref] == nil {
		l.materials[ref] = l.readMaterial(ref)
	}
	return l.materials[ref]
}

func (l *loader) readMaterial(ref asset.Ref) *material {
	m := &material{
		main:  slot{ref: asset.Ref{ID: defaultParticle, GUID: builtinGUID}, scale: ones},
		color: white, equation: artwork.Normal, queue: transparentQueue,
	}
	standIn := func(what string) *material {
		m.notes = append(m.notes, what+"; the default particle material is used")
		return m
	}
	switch {
	case ref.GUID == urpDefault || (ref.Builtin() && ref.ID == defaultSystem):
		return m
	case ref.Builtin() && ref.ID == defaultPremultiply:
		m.equation, m.fadesTwice = premultiply, true
		return m
	case ref.Builtin() && (ref.ID == defaultLine || ref.ID == defaultSprite):
		m.main.ref = asset.Ref{}
		return m
	case ref.Builtin():
		return standIn("the built-in material " + strconv.FormatInt(ref.ID, 10))
	case ref.GUID == "":
		return standIn("a material that is not set, or that a script sets")
	}
	name, found := l.project.Locate(ref.GUID, asset.Materials)
	if !found {
		return standIn("the material with the GUID " + ref.GUID + ", which no .meta file has")
	}
	saved, err := l.readSaved(name, 0)
	if err != nil {
		return standIn(err.Error())
	}
	saved.shade(m)
	if queue := saved.own.Get("m_CustomRenderQueue").Number(-1); queue >= 0 {
		m.queue = queue
	}
	return m
}
