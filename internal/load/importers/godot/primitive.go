package godot

import (
	"cmp"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/solid"
	"github.com/fxbake/fxbake/internal/load/importers/space"
)

// A meshReader reads one of the engine's own meshes.
type meshReader struct {
	*section
	finest int // the most sides that it is given
}

func (m meshReader) size(key string, otherwise float64) float64 { return m.get(key).number(otherwise) }

func (m meshReader) count(key string, otherwise, least float64) int {
	return int(fmath.Clamp(m.size(key, otherwise), least, float64(m.finest)))
}

func (m meshReader) caps() [2]bool {
	return [2]bool{m.get("cap_top").flag(true), m.get("cap_bottom").flag(true)}
}

func (m meshReader) quad() *transform {
	size, faces := vec{2, 2, 1}, 1.0
	if m.is("QuadMesh") {
		size, faces = vec{1, 1, 1}, 2
	}
	turn := [...]space.Basis{space.About(1, 90), space.About(0, -90), space.Unturned}[m.get("orientation").whole(faces, 0, 2)]
	return &transform{Basis: turn.Scaled(m.get("size").vector(2, size)), Origin: m.get("center_offset").vector(3, vec{})}
}

// primitive returns nil for a class that is not reproduced.
func (m meshReader) primitive() (s *solid.Shape) {
	halfTurn := transform{Basis: space.About(1, 180)} // for those whose texture starts at -z
	sides := func(least float64) int { return m.count("radial_segments", 64, least) }
	switch m.class {
	case "BoxMesh":
		s = solid.Box(m.get("size").vector(3, vec{1, 1, 1}), 3, 2)
	case "PrismMesh":
		s = solid.Box(vec{1, 1, 1}, 3, 2)
		for i := range s.Points {
			if s.Points[i][1] > 0 {
				s.Points[i][0] = m.size("left_to_right", 0.5) - 0.5
			}
		}
		s.Place(transform{Basis: space.Unturned.Scaled(m.get("size").vector(3, vec{1, 1, 1}))})
	case "SphereMesh":
		s = solid.Sphere(m.size("radius", 0.5), m.size("height", 1), sides(4), min(m.count("rings", 32, 1), m.finest/2)+1)
		for i := 0; i < len(s.Points) && m.get("is_hemisphere").flag(false); i++ {
			s.Points[i][1] = max(2*s.Points[i][1], 0)
		}
	case "CylinderMesh":
		s = solid.Cylinder(m.size("top_radius", 0.5), m.size("bottom_radius", 0.5), m.size("height", 2), sides(3), m.caps())
	case "CapsuleMesh":
		s = solid.Capsule(m.size("radius", 0.5), m.size("height", 2), sides(4), min(m.count("rings", 8, 0), m.finest/4)+1)
		s.Place(halfTurn)
	case "TorusMesh":
		inner, outer := m.size("inner_radius", 0.5), m.size("outer_radius", 1)
		s = solid.Torus(min(inner, outer), max(inner, outer), m.count("rings", 64, 3), min(m.count("ring_segments", 32, 3), m.finest/2))
		s.Place(halfTurn)
	}
	return s
}

// trail returns a ribbon or a tube, both as it is at rest and as it hangs on joints.
func (m meshReader) trail(taper curve) (*solid.Shape, *ribbon) {
	const usualSections, usualPieces = 5, 3
	s := new(solid.Shape)
	r := readRibbon(m.get("sections"), cmp.Or(m.get("section_segments"), m.get("section_rings")), usualSections, usualPieces)
	r.taper = taper
	length, rows := float64(m.size("section_length", 0.2)*float64(r.sections)), r.sections*r.pieces
	profile := func(down float64) (radius, y, v float64) {
		return float64(r.width * taper.at(down, 1) / 2), float64((0.5 - down) * length), down
	}
	if m.is("TubeTrailMesh") {
		r.width = 2 * m.size("radius", 0.5)
		r.depth = r.width
		sides := m.count("radial_steps", 8, 3)
		s.AddLathe(sides, rows, profile)
		for end, capped := range m.caps() {
			if radius, y, _ := profile(float64(end)); capped {
				s.AddCap(sides, radius, y, end == 0, [2]solid.UV{{0.25, 0.75}, {0.75, 0.75}}[end])
			}
		}
		return s, r
	}
	r.width, r.crossed = m.size("size", 1), m.size("shape", 1) == 1
	for _, across := range []vec{{0: 1}, {2: 1}} {
		s.AddSheet(1, rows, func(u, down float64) (vec, solid.UV) {
			radius, y, v := profile(down)
			return vec{1: y}.Plus(across, radius*(u+u-1)), solid.UV{u, v}
		})
		if !r.crossed {
			break
		}
	}
	return s, r
}
