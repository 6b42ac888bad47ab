package native

import (
	"slices"
	"strings"

	kf "github.com/fxbake/fxbake/internal/keyfile"
	"github.com/fxbake/fxbake/particles"
)

// A shapeSpec is a shape as it was written.
type shapeSpec struct {
	build func(edge bool) particles.Shape // nil for a point
	forms int
	edge  bool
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
	kf.Key("edge", "false", "Births fall on the boundary only.", kf.Bool, func(s *shapeSpec, v bool) { s.edge = v }),
)

var shapeType = kf.Either("`point`, or [shape](#shape)", kf.Says("point"), kf.Enum(choice("point", shapeSpec{})),
	kf.Then(shapeKeys, func(r *kf.Reader, n *kf.Node, s shapeSpec) shapeSpec {
		if s.forms != 1 {
			r.Invalid(n, "give exactly one shape, such as {circle: 20}")
		}
		return s
	}))
