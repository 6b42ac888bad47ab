package sheet

import (
	"bytes"
	"fmt"
	"math"
	"net/url"
	"strings"
	"unicode"
)

// cssFormat is a class for each animation, which plays it as an element's background.
var cssFormat = &format{name: "css", documents: []document{{".css", false, writeCSS}}, spell: cssClass}

// cssClass has no spaces, since they part one class from the next.
func cssClass(name string) string { return "fx-" + strings.ReplaceAll(name, " ", "-") }

// cssIdentifier escapes all but ASCII letters and digits, so that it reads the same in any encoding, and inside HTML.
func cssIdentifier(class string) string {
	var text strings.Builder
	for _, r := range class {
		if r < unicode.MaxASCII && (r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)) {
			text.WriteRune(r)
		} else {
			fmt.Fprintf(&text, `\%x `, r) // the space ends the escape
		}
	}
	return text.String()
}

// pixels converts the sheet's pixels to those of CSS.
func (a *atlas) pixels(n int) string { return decimal(float64(n)/a.Scale) + "px" }

// Every page is a layer of the background, so that all load before they are needed.
// Those that a frame is not on are moved out of sight.
func writeCSS(a *atlas, _ int) ([]byte, error) {
	var file bytes.Buffer
	var images, sizes []string
	for n, p := range a.pages {
		images = append(images, `url("`+url.PathEscape(a.imageName(n))+`")`)
		sizes = append(sizes, a.pixels(p.size.X)+" "+a.pixels(p.size.Y))
	}
	for n, animation := range a.Animations {
		position := func(f frame) string {
			layers := make([]string, len(a.pages))
			for page := range layers {
				layers[page] = a.pixels(2*animation.Width) + " 0px"
			}
			layers[f.Page] = a.pixels(-f.At.X) + " " + a.pixels(-f.At.Y)
			return strings.Join(layers, ", ")
		}
		name, repeat := cssIdentifier(cssClass(animation.Name)), "1 both"
		if animation.Loop {
			repeat = "infinite"
		}
		if n > 0 {
			file.WriteByte('\n')
		}
		fmt.Fprintf(&file, ".%s {\n  width: %s;\n  height: %s;\n", name, a.pixels(animation.Width), a.pixels(animation.Height))
		fmt.Fprintf(&file, "  transform-origin: %s %s;\n", a.pixels(animation.Origin[0]), a.pixels(animation.Origin[1]))
		fmt.Fprintf(&file, "  background-image: %s;\n  background-size: %s;\n", strings.Join(images, ", "), strings.Join(sizes, ", "))
		fmt.Fprintf(&file, "  background-position: %s;\n  background-repeat: no-repeat;\n", position(animation.frames[0]))
		if animation.pixelArt {
			file.WriteString("  image-rendering: pixelated;\n")
		}
		if a.Blend == BlendAdd {
			file.WriteString("  mix-blend-mode: plus-lighter;\n")
		}
		seconds := sixPlaces(float64(animation.Frames) / animation.FPS)
		fmt.Fprintf(&file, "  animation: %s %ss steps(1) %s;\n}\n\n@keyframes %[1]s {\n", name, seconds, repeat)
		for i := range animation.Frames + 1 {
			fmt.Fprintf(&file, "  %s%% { background-position: %s; }\n",
				sixPlaces(float64(100*i)/float64(animation.Frames)), position(animation.frames[min(i, animation.Frames-1)]))
		}
		file.WriteString("}\n")
	}
	return file.Bytes(), nil
}

func sixPlaces(x float64) string { return decimal(math.Round(x*1e6) / 1e6) }
