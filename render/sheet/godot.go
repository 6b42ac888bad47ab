package sheet

import (
	"bytes"
	"fmt"
	"strings"
)

// godotFormat is a SpriteFrames resource of Godot 4.
var godotFormat = &format{name: "godot", documents: []document{{".tres", false, writeSpriteFrames}}}

var godotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func godotString(text string) string { return `"` + godotEscapes.Replace(text) + `"` }

// godotFloat always has a point: without one the number is an int.
func godotFloat(x float64) string {
	text := decimal(x)
	if !strings.Contains(text, ".") {
		return text + ".0"
	}
	return text
}

func writeSpriteFrames(a *atlas, _ int) ([]byte, error) {
	var textures, file bytes.Buffer
	count := 0
	for r := range a.regions() {
		cut := r.cell().Sub(r.size)
		fmt.Fprintf(&textures, "[sub_resource type=\"AtlasTexture\" id=\"frame_%d\"]\natlas = ExtResource(\"%d\")\n", count, r.page+1)
		fmt.Fprintf(&textures, "region = Rect2(%d, %d, %d, %d)\n", r.at.X, r.at.Y, r.size.X, r.size.Y)
		fmt.Fprintf(&textures, "margin = Rect2(%d, %d, %d, %d)\n\n", r.offset.X, r.offset.Y, cut.X, cut.Y)
		count++
	}
	fmt.Fprintf(&file, "[gd_resource type=\"SpriteFrames\" load_steps=%d format=3]\n\n", len(a.pages)+count+1)
	for page := range a.pages {
		fmt.Fprintf(&file, "[ext_resource type=\"Texture2D\" path=%s id=\"%d\"]\n", godotString(a.imageName(page)), page+1)
	}
	var animations, offsets []string
	count = 0
	for _, animation := range a.Animations {
		frames := make([]string, animation.Frames)
		for i := range frames {
			frames[i] = fmt.Sprintf("{\"duration\": 1.0, \"texture\": SubResource(\"frame_%d\")}", count)
			count++
		}
		animations = append(animations, fmt.Sprintf("{\n\"frames\": [\n%s\n],\n\"loop\": %t,\n\"name\": &%s,\n\"speed\": %s\n}",
			strings.Join(frames, ",\n"), animation.Loop, godotString(animation.Name), godotFloat(animation.FPS)))
		offsets = append(offsets, fmt.Sprintf("%s: Vector2(%s, %s)", godotString(animation.Name), decimal(animation.Offset[0]), decimal(animation.Offset[1])))
	}
	// SpriteFrames has no pivot, so the offsets go where a script can read them.
	fmt.Fprintf(&file, "\n%s[resource]\nanimations = [%s]\nmetadata/offsets = {\n%s\n}\n", &textures, strings.Join(animations, ", "), strings.Join(offsets, ",\n"))
	return file.Bytes(), nil
}
