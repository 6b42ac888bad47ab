package godot

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/load/importers/solid"
)

// The bits of a surface's format.
const (
	hasColors     = 1 << 3
	hasUVs        = 1 << 4
	isCompressed  = 1 << 29
	pointsLieNear = 1 << 35 // since 4.2, normals follow all the points, and not each one
)

// readArrayMesh reads a mesh whose buffers are saved in the scene.
func (n *node) readArrayMesh(s *section) (pieces []piece) {
	const mostSurfaces = 16
	for _, written := range s.get("_surfaces").items() {
		surface := written.entries()
		shape, err := readBuffers(surface)
		if len(pieces) == mostSurfaces {
			err = errors.New("it has too many")
		}
		if err != nil {
			n.unsupported("a surface of an ArrayMesh, as " + err.Error())
			continue
		}
		if surface["format"].bits(0)&hasColors != 0 {
			n.unsupported("the vertex colours of an ArrayMesh")
		}
		pieces = append(pieces, piece{shape: shape, material: surface["material"].resource()})
	}
	return pieces
}

// unpack reads some numbers: floats, or fractions in 16 bits.
func unpack(data []byte, compressed bool, into []float64) bool {
	size := 4
	if compressed {
		size = 2
	}
	if len(data) < size*len(into) {
		return false
	}
	for i := range into {
		if compressed {
			into[i] = float64(binary.LittleEndian.Uint16(data[2*i:])) / math.MaxUint16
		} else {
			into[i] = fmath.Clamp(float64(math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))), -1e9, 1e9)
		}
	}
	return true
}

var errDamaged = errors.New("its data is damaged or cut short")

func readBuffers(surface map[string]*value) (*solid.Shape, error) {
	const triangles = 3
	if surface["primitive"].number(triangles) != triangles {
		return nil, errors.New("it is not made of triangles")
	}
	format, count := surface["format"].bits(0), surface["vertex_count"].whole(0, 0, 1<<24)
	points, attributes, compressed := surface["vertex_data"].bytes(), surface["attribute_data"].bytes(), format&isCompressed != 0
	if count == 0 || len(points)/8 < count {
		return nil, errDamaged
	}
	stride := len(points) / count
	if compressed {
		stride = 8
	} else if format&pointsLieNear != 0 {
		stride = min(stride, 12)
	}
	var box [6]float64
	var uvRange [4]float64
	surface["aabb"].tuple(box[:])
	surface["uv_scale"].tuple(uvRange[:])
	s := &solid.Shape{Points: make([]vec, count), UVs: make([]solid.UV, count)}
	for i := range count {
		own, uv := attributes[i*(len(attributes)/count):], &s.UVs[i]
		if format&hasColors != 0 {
			own = own[min(4, len(own)):]
		}
		if !unpack(points[i*stride:], compressed, s.Points[i][:]) || (format&hasUVs != 0 && !unpack(own, compressed, uv[:])) {
			return nil, errDamaged
		}
		if compressed {
			s.Points[i] = vec(box[:3]).Add(s.Points[i].Times(vec(box[3:])))
		}
		if compressed && uvRange != [4]float64{} {
			*uv = solid.UV{float64((uv[0] - 0.5) * uvRange[0]), float64((uv[1] - 0.5) * uvRange[1])}
		}
	}
	return s, addTriangles(s, surface["index_data"].bytes())
}

// addTriangles reads indices. With none, the points are the corners in order.
func addTriangles(s *solid.Shape, data []byte) error {
	count, at := len(s.Points), func(i int) uint32 { return uint32(i) }
	switch {
	case len(data) == 0:
	case len(s.Points) <= 1<<16:
		count, at = len(data)/2, func(i int) uint32 { return uint32(binary.LittleEndian.Uint16(data[2*i:])) }
	default:
		count, at = len(data)/4, func(i int) uint32 { return binary.LittleEndian.Uint32(data[4*i:]) }
	}
	for i := 0; i+2 < count; i += 3 {
		if max(at(i), at(i+1), at(i+2)) >= uint32(len(s.Points)) {
			return errDamaged
		}
		s.Triangles = append(s.Triangles, [3]int{int(at(i)), int(at(i + 2)), int(at(i + 1))}) // the engine's fronts are clockwise
	}
	return nil
}
