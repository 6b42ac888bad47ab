package native

import (
	"image"
	"slices"

	"github.com/fxbake/fxbake/internal/load/imageshape"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
)

// A shapeSpec is a shape as it was written.
type shapeSpec struct {
	build  func(*shapeSpec) particles.Shape // nil for a point
	forms  int
	edge   bool
	order  particles.Order
	arc    [2]float64
	jitter float64

	image *kf.Node // or the words of text
	text  textSpec
	width float64
	tints bool
}

func (s *shapeSpec) set(build func(*shapeSpec) particles.Shape) { s.build, s.forms = build, s.forms+1 }

var lineEnds = kf.Either("two vectors, or one", holdsNumbers,
	kf.Convert(vector, centeredLine),
	kf.Either("", kf.Is(kf.Scalar),
		kf.Convert(nonNegative, func(length float64) particles.LineShape { return centeredLine(particles.Vec3{X: length}) }),
		kf.Convert(kf.ListOf(vector, 2, 2), func(ends []particles.Vec3) particles.LineShape {
			return particles.LineShape{From: ends[0], To: ends[1]}
		})))

func holdsNumbers(n *kf.Node) bool {
	return slices.ContainsFunc(n.Items, func(item *kf.Node) bool { return item.Kind == kf.Scalar && !kf.IsParam(item) })
}

func centeredLine(along particles.Vec3) particles.LineShape {
	return particles.LineShape{From: along.Scale(-0.5), To: along.Scale(0.5)}
}

var shapeKeys = kf.Object("shape", nil,
	kf.Key("box", "", "A centred box, by its full sizes.", vectorOf(nonNegative), func(s *shapeSpec, size particles.Vec3) {
		s.set(func(s *shapeSpec) particles.Shape { return particles.BoxShape{Size: size, Edge: s.edge} })
	}),
	kf.Key("circle", "", "A disc in the xy plane, by its radius.", nonNegative, func(s *shapeSpec, radius float64) {
		s.set(func(s *shapeSpec) particles.Shape {
			circle := particles.CircleShape{Radius: radius, Edge: s.edge}
			if s.arc == [2]float64{} {
				return circle
			}
			return particles.ArcShape{CircleShape: circle, From: s.arc[0], To: s.arc[1]}
		})
	}),
	kf.Key("sphere", "", "A ball, by its radius.", nonNegative, func(s *shapeSpec, radius float64) {
		s.set(func(s *shapeSpec) particles.Shape { return particles.SphereShape{Radius: radius, Edge: s.edge} })
	}),
	kf.Key("line", "", "A segment: `[from, to]`, or a centred vector, or a centred length along x.", lineEnds, func(s *shapeSpec, line particles.LineShape) {
		s.set(func(*shapeSpec) particles.Shape { return line })
	}),
	kf.Key("image", "", "An image file, centred. Births follow its alpha, or its brightness if it is opaque and `colors` is off.", kf.Word, func(s *shapeSpec, file *kf.Node) {
		s.image = file
		s.set(nil)
	}),
	kf.Key("text", "", "A line of text, centred. It is an image 64 pixels high.", kf.Word, func(s *shapeSpec, words *kf.Node) {
		s.image, s.text.words = words, words
		s.set(nil)
	}),
	kf.Key("font", "`bold`", fontMeaning, kf.Word, func(s *shapeSpec, v *kf.Node) { s.text.font = v }),
	kf.Key("width", "a unit for each pixel", "The width of `image` or `text`.", positive, func(s *shapeSpec, v float64) { s.width = v }),
	kf.Key("colors", "false", "Tints each particle with its pixel of `image`.", kf.Bool, func(s *shapeSpec, v bool) { s.tints = v }),
	kf.Key("edge", "false", "Births fall on the boundary only.", kf.Bool, func(s *shapeSpec, v bool) { s.edge = v }),
	kf.Key("order", "`random`", "`even` leaves equal gaps in each burst; on an image, an emitter with no `burst` or rate gets a particle for each pixel. "+
		"`sweep` goes from start to end over all the births, or over each `duration` if they never end.",
		kf.Enum(choice("random", particles.OrderRandom), choice("even", particles.OrderEven), choice("sweep", particles.OrderSweep)),
		func(s *shapeSpec, v particles.Order) { s.order = v }),
	kf.Key("arc", "360", "The part of `circle` that is used: degrees from 0, or a range such as `30..150`. `150..30` sweeps the other way.", arcType,
		func(s *shapeSpec, v [2]float64) { s.arc = v }),
	kf.Key("jitter", "0", "Bends `line` like a bolt, by up to this much, with its ends held. Each burst or sweep has a bolt of its own.", nonNegative,
		func(s *shapeSpec, v float64) { s.jitter = v }),
)

var arcType = kf.Then(endsOf("degrees, or a range", kf.Number(-3600, 3600)), func(r *kf.Reader, n *kf.Node, ends [2]float64) [2]float64 {
	if !isRange(n) {
		ends[0] = 0
	}
	if ends[0] == ends[1] {
		r.Invalid(n, "the arc is empty")
	}
	return ends
})

var shapeType = kf.Either("`point`, or [shape](#shape)", kf.Says("point"), kf.Enum(choice("point", shapeSpec{})),
	kf.Then(shapeKeys, func(r *kf.Reader, n *kf.Node, s shapeSpec) shapeSpec {
		if s.forms != 1 {
			r.Invalid(n, "give exactly one shape, such as {circle: 20}")
		} else if s.image == nil && (s.width > 0 || s.tints) {
			r.Invalid(n, "width and colors go with image")
		}
		for _, pair := range [][2]string{{"arc", "circle"}, {"jitter", "line"}, {"font", "text"}} {
			if n.Get(pair[0]) != nil && n.Get(pair[1]) == nil {
				r.Invalid(n.At(pair[0]), "%s goes with %s", pair[0], pair[1])
			}
		}
		return s
	}))

// fillsPixels reports that the shape can say how many particles it needs.
func (s *shapeSpec) fillsPixels() bool { return s.image != nil && s.order == particles.OrderEven }

// giveShape gives a config the shape of its emitter, or records a mistake.
func (l *loader) giveShape(c *particles.EmitterConfig, e *emitter) {
	s := e.shape
	c.Order, c.Jitter = s.order, s.jitter
	if s.build != nil {
		c.Shape = s.build(&s)
	}
	if s.image == nil {
		return
	}
	shape, err := l.imageShape(s)
	if err != nil {
		key := "image"
		if s.text.words != nil {
			key = "text"
		}
		l.reader.Errorf(s.image, "%s: %v", key, err)
		return
	}
	c.Shape = shape
	if s.fillsPixels() && len(c.Bursts) == 0 && c.Rate+c.RateOverDistance == 0 {
		c.Bursts = []particles.Burst{{Count: int(shape.Weight())}}
	}
}

func (l *loader) imageShape(s shapeSpec) (*imageshape.Shape, error) {
	var (
		picture image.Image
		err     error
	)
	if s.text.words != nil {
		picture, err = l.textPicture(s.text)
	} else {
		picture, err = l.image(s.image)
	}
	if err != nil {
		return nil, err
	}
	return imageshape.New(picture, imageshape.Options{
		Width: s.width, Tints: s.tints, Edge: s.edge, Ordered: s.order != particles.OrderRandom,
	})
}
