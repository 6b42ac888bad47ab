// Package obj reads Wavefront OBJ models, with the diffuse colours of their MTL files.
package obj

import (
	"cmp"
	"embed"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/textfile"
	"github.com/fxbake/fxbake/internal/load/input"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

//go:embed *.obj *.mtl
var builtin embed.FS

// BuiltinNames are the models that need no file.
var BuiltinNames = []string{"tank"}

// Builtin returns a model by one of BuiltinNames.
func Builtin(name string) (*render.Mesh, error) { return Read(&input.Files{FS: builtin}, name+".obj") }

const (
	mostFaces = 1 << 20
	// meshFaceBytes is the memory for a face of a mesh, with its edges while they are checked.
	meshFaceBytes = 152
)

type reader struct {
	files   *input.Files
	path    string
	colored bool

	points, normals []particles.Vec3
	uvs             [][2]float64
	pointColors     map[int]particles.Color
	faces           []render.Face
	materials       map[string]particles.Color
	libraries       map[string]bool
	color           particles.Color
	corners         []corner // of the face being read
	cutter          cutter
}

var white = particles.Color{R: 1, G: 1, B: 1, A: 1}

// Read reads a model. The error names the file, and the line if one is at fault.
func Read(files *input.Files, path string) (*render.Mesh, error) {
	points, faces, err := ReadFaces(files, path, true)
	if err != nil {
		return nil, err
	}
	if err := limit.Reserve("its mesh", meshFaceBytes*int64(len(faces))); err != nil {
		return nil, fmt.Errorf("%s: %w", path, files.Heed(err))
	}
	mesh, err := render.NewMesh(points, faces)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return mesh, nil
}

// ReadFaces is Read for the triangles as they are written. Unless they are to be colored, no MTL file is read.
func ReadFaces(files *input.Files, path string, colored bool) ([]particles.Vec3, []render.Face, error) {
	data, err := files.Read(path, limit.ForeignBytes)
	if err != nil {
		return nil, nil, err
	}
	r := reader{
		files: files, path: path, color: white, colored: colored,
		pointColors: map[int]particles.Color{}, materials: map[string]particles.Color{}, libraries: map[string]bool{},
	}
	checker := textfile.NewChecker(path, data, &files.Warnings)
	for line, words := range statements(data) {
		if words[0] == "mtllib" || words[0] == "usemtl" {
			checker.Use(strings.Join(words, " "), func() int { return line })
		}
		if err := r.statement(words[0], words[1:]); err != nil {
			return nil, nil, atLine(path, line, words, err)
		}
	}
	return r.points, r.faces, nil
}

func atLine(path string, line int, words []string, err error) error {
	return fmt.Errorf("%s:%d: %w%s", path, line, err, problem.Misencoded(strings.Join(words, " ")))
}

// statements yields the words of each line that has any, with its number. A backslash joins a line to the next.
func statements(data []byte) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		var words []string
		number := 0
		for line := range strings.SplitSeq(textfile.Decode(data)+"\n", "\n") {
			number++
			line, _, _ = strings.Cut(line, "#")
			line, continues := strings.CutSuffix(strings.TrimSpace(line), `\`)
			words = append(words, strings.Fields(line)...)
			if continues || len(words) == 0 {
				continue
			}
			if !yield(number, words) {
				return
			}
			words = words[:0]
		}
	}
}

func (r *reader) statement(keyword string, words []string) error {
	switch keyword {
	case "v", "vn":
		values, err := numbers(words, 3)
		if err != nil {
			return err
		}
		v := particles.Vec3{X: values[0], Y: values[1], Z: values[2]}
		if keyword == "vn" {
			r.normals = append(r.normals, v)
			return makeRoom(r, &r.normals, 1)
		}
		if len(values) >= 6 {
			r.pointColors[len(r.points)] = colorOf(values[3:])
		}
		r.points = append(r.points, v)
		return makeRoom(r, &r.points, 1)
	case "vt":
		return r.textureCoordinates(words)
	case "f":
		return r.face(words)
	case "mtllib":
		return r.library(input.Beside(r.path, strings.Join(words, " ")))
	case "usemtl":
		r.color = cmp.Or(r.materials[strings.Join(words, " ")], white)
	case "vp", "o", "g", "s", "mg", "usemap", "maplib":
	case "l", "p", "cstype", "deg", "curv", "curv2", "surf", "parm", "trim", "hole", "end":
		r.files.Warn(problem.Unsupported, r.path, "lines, points and curves are not drawn")
	default:
		return fmt.Errorf("%s is not a statement of an OBJ file", problem.Quote(keyword))
	}
	return nil
}

// textureCoordinates reads u and v, which OBJ counts from the bottom. A model can do without them, so bad ones are only a warning.
func (r *reader) textureCoordinates(words []string) error {
	values, err := numbers(words, 1)
	if err != nil {
		r.files.Warn(problem.Unsupported, r.path, "some texture coordinates are not numbers, and count as 0")
	}
	values = append(values, 0, 0)
	r.uvs = append(r.uvs, [2]float64{values[0], 1 - values[1]})
	return makeRoom(r, &r.uvs, 1)
}

// makeRoom grows one of the reader's lists for some more items, if there is memory for that.
func makeRoom[T any](r *reader, list *[]T, items int) (err error) {
	*list, err = limit.Grow("the model", *list, items)
	return r.files.Heed(err)
}

func numbers(words []string, least int) ([]float64, error) {
	if len(words) < least {
		return nil, fmt.Errorf("expected %d numbers, found %d", least, len(words))
	}
	values := make([]float64, len(words))
	for i, word := range words {
		value, err := strconv.ParseFloat(word, 64)
		switch {
		case strings.Contains(word, ","):
			return nil, fmt.Errorf("%s has a decimal comma, where OBJ needs a point", problem.Quote(word))
		case err != nil || !fmath.Finite(value):
			return nil, fmt.Errorf("%s is not a finite number", problem.Quote(word))
		}
		values[i] = value
	}
	return values, nil
}

func colorOf(values []float64) particles.Color {
	part := func(i int) float32 { return float32(fmath.Clamp(values[min(i, len(values)-1)], 0, 1)) }
	return particles.Color{R: part(0), G: part(1), B: part(2), A: 1}
}

// face reads a polygon, and cuts it into triangles.
func (r *reader) face(words []string) error {
	if len(words) < 3 {
		return fmt.Errorf("a face needs 3 corners, and this has %d", len(words))
	}
	if n := len(r.faces) + len(words) - 2; n > mostFaces {
		return limit.Exceeded("triangles", float64(n), mostFaces)
	}
	corners, color := r.corners[:0], r.color
	for _, word := range words {
		c, err := r.corner(word)
		if err != nil {
			return err
		}
		if painted, ok := r.pointColors[c.point]; ok {
			color = painted
		}
		c.color = color
		corners = append(corners, c)
	}
	r.corners = corners
	if err := makeRoom(r, &r.faces, len(corners)-2); err != nil {
		return err
	}
	exact := r.cutter.cut(corners, func(a, b, c *corner) {
		r.faces = append(r.faces, render.Face{
			Points: [3]int{a.point, b.point, c.point}, Normals: [3]particles.Vec3{a.normal, b.normal, c.normal}, Color: c.color,
			UV: [3][2]float64{a.uv, b.uv, c.uv},
		})
	})
	if !exact {
		r.files.Warn(problem.Unsupported, r.path,
			"its concave faces have too many corners, so some notches are filled; export it as triangles")
	}
	return nil
}

// corner reads POINT, POINT/UV or POINT/UV/NORMAL.
func (r *reader) corner(word string) (corner, error) {
	parts := strings.Split(word, "/")
	point, err := index(parts[0], len(r.points), "point")
	if err != nil {
		return corner{}, err
	}
	c := corner{point: point, at: r.points[point]}
	if len(parts) > 1 && parts[1] != "" {
		if uv, err := index(parts[1], len(r.uvs), "texture coordinate"); err == nil {
			c.uv = r.uvs[uv]
		} else if len(r.uvs) > 0 { // some programs write references with nothing to refer to
			r.files.Warn(problem.Unsupported, r.path, "some faces refer to texture coordinates that it does not have")
		}
	}
	if len(parts) > 2 && parts[2] != "" {
		normal, err := index(parts[2], len(r.normals), "normal")
		if err != nil {
			return corner{}, err
		}
		c.normal = r.normals[normal]
	}
	return c, nil
}

// index reads a reference, which counts from 1, or back from the end if it is negative.
func index(word string, count int, what string) (int, error) {
	i, err := strconv.Atoi(word)
	if i < 0 {
		i += count + 1
	}
	if err != nil || i < 1 || i > count {
		return 0, fmt.Errorf("a face refers to %s %s, and there are %d so far", what, problem.Quote(word), count)
	}
	return i - 1, nil
}
