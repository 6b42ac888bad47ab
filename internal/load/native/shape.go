package native

import (
	"slices"
	"strings"

	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
)

// A shapeSpec is a shape as it was written.
type shapeSpec struct {
	build func(edge bool) particles.Shape // nil for a point
	forms int
	edge  bool

	image *kf.Node
	width float64
	tints bool
}

func (s *shapeSpec) set(build func(edge bool) particles.Shape) { s.build, s.forms = build, s.forms+1 }

var lineEnds = kf.Either("two vectors, or one", holdsNumbers,
	kf.Convert(vector, centeredLine),
	kf.Either("", kf.Is(kf.Scalar),
		kf.Convert(nonNegative, func(length float64) particles.LineShape { return centeredLine(particles.Vec3{X: length}) }),
		kf.Convert(kf.ListOf(vector, 2, 2), func(ends []particles.Vec3) particles.LineShape {
			return particles.LineShape{From: ends[0], To: ends[1]}
		})))

func holdsNumbers(n *kf.Node) bool {
	return slices.ContainsFunc(n.Items, func(item *kf.Node) bool { return item.Kind == kf.Scalar && !strings.HasPrefix(item.Text, "$") })
}

func centeredLine(along particles.Vec3) particles.LineShape {
	return particles.LineShape{From: along.Scale(-0.5), To: along.Scale(0.5)}
}

var shapeKeys = kf.Object("shape", nil,
	kf.Key("box", "", "A centred box, by its full sizes.", vectorOf(nonNegative), func(s *shapeSpec, size particles.Vec3) {
		s.set(func(edge bool) particles.Shape { return particles.BoxShape{Size: size, Edge: edge} })
	}),
	kf.Key("circle", "", "A disc in the xy plane, by its radius.", nonNegative, func(s *shapeSpec, radius float64) {
		s.set(func(edge bool) particles.Shape { return particles.CircleShape{Radius: radius, Edge: edge} })
	}),
	kf.Key("sphere", "", "A ball, by its radius.", nonNegative, func(s *shapeSpec, radius float64) {
		s.set(func(edge bool) particles.Shape { return particles.SphereShape{Radius: radius, Edge: edge} })
	}),
	kf.Key("line", "", "A segment: `[from, to]`, or a centred vector, or a centred length along x.", lineEnds, func(s *shapeSpec, line particles.LineShape) {
		s.set(func(bool) particles.Shape { return line })
	}),
	kf.Key("image", "", "An image file, centred. Births follow its alpha, or its brightness if it is opaque and `colors` is off.", kf.Word, func(s *shapeSpec, file *kf.Node) {
		s.image = file
		s.set(nil)
	}),
	kf.Key("width", "a unit for each pixel", "The width of `image`.", positive, func(s *shapeSpec, v float64) { s.width = v }),
	kf.Key("colors", "false", "Tints each particle with its pixel of `image`.", kf.Bool, func(s *shapeSpec, v bool) { s.tints = v }),
	kf.Key("edge", "false", "Births fall on the boundary only.", kf.Bool, func(s *shapeSpec, v bool) { s.edge = v }),
)

var shapeType = kf.Either("`point`, or [shape](#shape)", kf.Says("point"), kf.Enum(choice("point", shapeSpec{})),
	kf.Then(shapeKeys, func(r *kf.Reader, n *kf.Node, s shapeSpec) shapeSpec {
		if s.forms != 1 {
			r.Invalid(n, "give exactly one shape, such as {circle: 20}")
		} else if s.image == nil && (s.width > 0 || s.tints) {
			r.Invalid(n, "width and colors go with image")
		}
		return s
	}))

// shape returns nil for a point, or having recorded a mistake.
func (l *loader) shape(s shapeSpec) particles.Shape {
	if s.build != nil {
		return s.build(s.edge)
	}
	if s.image == nil {
		return nil
	}
	picture, err := l.image(s.image)
	if err == nil {
		var shape *imageShape
		if shape, err = newImageShape(picture, s); err == nil {
			return shape
		}
	}
	l.reader.Errorf(s.image, "image: %v", err)
	return nil
}
