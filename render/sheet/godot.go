package sheet

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/render"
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

// godotPages declares the pages, and returns how to refer to each. One that has normals is a CanvasTexture, which 2D lights read.
func godotPages(a *atlas, images, textures *bytes.Buffer) (pages []string, declared int) {
	declare := func(path, id string) string {
		fmt.Fprintf(images, "[ext_resource type=\"Texture2D\" path=%s id=%q]\n", godotString(path), id)
		declared++
		return fmt.Sprintf("ExtResource(%q)", id)
	}
	for n := range a.pages {
		id := strconv.Itoa(n + 1)
		page := declare(a.imageName(n), id)
		if normals := a.passImage(render.PassNormal, n); normals != "" {
			fmt.Fprintf(textures, "[sub_resource type=\"CanvasTexture\" id=\"page_%s\"]\n", id)
			fmt.Fprintf(textures, "diffuse_texture = %s\nnormal_texture = %s\n\n", page, declare(normals, "normal_"+id))
			page, declared = fmt.Sprintf("SubResource(\"page_%s\")", id), declared+1
		}
		pages = append(pages, page)
	}
	return pages, declared
}

func writeSpriteFrames(a *atlas, _ int) ([]byte, error) {
	var images, textures, file bytes.Buffer
	pages, declared := godotPages(a, &images, &textures)
	count := 0
	for r := range a.regions() {
		cut := r.cell().Sub(r.size)
		fmt.Fprintf(&textures, "[sub_resource type=\"AtlasTexture\" id=\"frame_%d\"]\natlas = %s\n", count, pages[r.Page])
		fmt.Fprintf(&textures, "region = Rect2(%d, %d, %d, %d)\n", r.At.X, r.At.Y, r.size.X, r.size.Y)
		fmt.Fprintf(&textures, "margin = Rect2(%d, %d, %d, %d)\n\n", r.offset.X, r.offset.Y, cut.X, cut.Y)
		count++
	}
	fmt.Fprintf(&file, "[gd_resource type=\"SpriteFrames\" load_steps=%d format=3]\n\n%s", declared+count+1, &images)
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
		x, y := decimal(animation.Offset[0]), decimal(animation.Offset[1])
		offsets = append(offsets, fmt.Sprintf("%s: Vector2(%s, %s)", godotString(animation.Name), x, y))
	}
	// SpriteFrames has no pivot, so the offsets go where a script can read them.
	fmt.Fprintf(&file, "\n%s[resource]\nanimations = [%s]\nmetadata/offsets = {\n%s\n}\n",
		&textures, strings.Join(animations, ", "), strings.Join(offsets, ",\n"))
	if a.MotionScale > 0 {
		fmt.Fprintf(&file, "metadata/motion_scale = %s\n", godotFloat(a.MotionScale))
	}
	if a.DistortScale > 0 {
		fmt.Fprintf(&file, "metadata/distort_scale = %s\n", godotFloat(a.DistortScale))
	}
	return file.Bytes(), nil
}
