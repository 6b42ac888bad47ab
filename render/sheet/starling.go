package sheet

import (
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
)

// starlingFormat is the XML of Starling and Sparrow. It has a file for each page.
var starlingFormat = &format{
	name: "starling", documents: []document{{".xml", true, writeStarling}}, opening: "<TextureAtlas ", check: checkStarling,
}

func checkStarling(a *atlas) error {
	a.notePremultipliedTwice("Starling")
	names := map[string]bool{}
	for _, animation := range a.Animations {
		names[animation.Name] = true
	}
	for _, animation := range a.Animations {
		for name := animation.Name; strings.Contains(name, "_"); {
			name = name[:strings.LastIndex(name, "_")]
			if names[name] {
				a.Notes = append(a.Notes, fmt.Sprintf("Starling finds frames by prefix, so %s also finds those of %s",
					problem.Quote(name+"_"), problem.Quote(animation.Name)))
			}
		}
	}
	return nil
}

type subTexture struct {
	Name        string `xml:"name,attr"`
	X           int    `xml:"x,attr"`
	Y           int    `xml:"y,attr"`
	Width       int    `xml:"width,attr"`
	Height      int    `xml:"height,attr"`
	FrameX      int    `xml:"frameX,attr"`
	FrameY      int    `xml:"frameY,attr"`
	FrameWidth  int    `xml:"frameWidth,attr"`
	FrameHeight int    `xml:"frameHeight,attr"`
	PivotX      int    `xml:"pivotX,attr"`
	PivotY      int    `xml:"pivotY,attr"`
}

func writeStarling(a *atlas, page int) ([]byte, error) {
	file := struct {
		XMLName xml.Name     `xml:"TextureAtlas"`
		Image   string       `xml:"imagePath,attr"`
		Frames  []subTexture `xml:"SubTexture"`
	}{Image: a.imageName(page)}
	for r := range a.regionsOn(page) {
		cell, origin := r.cell(), r.animation.Origin
		file.Frames = append(file.Frames, subTexture{
			Name: r.name(), X: r.At.X, Y: r.At.Y, Width: r.size.X, Height: r.size.Y, PivotX: origin[0], PivotY: origin[1],
			FrameX: -r.offset.X, FrameY: -r.offset.Y, FrameWidth: cell.X, FrameHeight: cell.Y,
		})
	}
	text, err := xml.MarshalIndent(file, "", "  ")
	// No value can hold this text, as < is escaped there. Simple loaders expect the short form.
	return []byte(xml.Header + strings.ReplaceAll(string(text), "></SubTexture>", "/>") + "\n"), err
}
