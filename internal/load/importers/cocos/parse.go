package cocos

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/load/importers"
)

// parse returns the fields that it could read, even with an error.
func parse(request importers.Request) (*fields, error) {
	f := &fields{text: &importers.Text{Path: request.Path}, values: map[string]*field{}}
	if isBinary(request.Data) {
		return f, f.parseBinary(request.Data)
	}
	f.text = request.Text()
	decoder := xml.NewDecoder(strings.NewReader(f.text.Content))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	err := f.parseXML(decoder)
	var syntax *xml.SyntaxError
	switch {
	case errors.As(err, &syntax):
		err = f.text.Errorf(int(decoder.InputOffset()), "the XML is damaged: %s", syntax.Msg)
	case errors.Is(err, io.EOF):
		err = errors.New("the XML has no elements")
	}
	return f, err
}

func (f *fields) parseXML(decoder *xml.Decoder) error {
	root, _, err := nextChild(decoder)
	if err == nil && root != nil && root.Name.Local == "plist" {
		root, _, err = nextChild(decoder)
	}
	switch {
	case err != nil:
		return err
	case root == nil:
		return errors.New("the plist is empty")
	case strings.EqualFold(root.Name.Local, "particleEmitterConfig"):
		f.pex = true
	case root.Name.Local != "dict":
		return fmt.Errorf("this XML is not a particle effect: it holds %s, not a plist's dict or particleEmitterConfig",
			problem.Quote(root.Name.Local))
	}
	for key := ""; ; {
		element, offset, err := nextChild(decoder)
		if element == nil {
			return err
		}
		var content string
		if err := decoder.DecodeElement(&content, element); err != nil {
			return err
		}
		switch name := element.Name.Local; {
		case f.pex:
			f.setAttributes(element, offset)
		case name == "key":
			key = strings.TrimSpace(content)
		case name == "true" || name == "false":
			f.set(key, name, offset)
		default:
			f.set(key, content, offset)
		}
	}
}

// nextChild returns the next element and its offset, or nil at the end of its parent.
func nextChild(decoder *xml.Decoder) (*xml.StartElement, int, error) {
	for {
		offset := int(decoder.InputOffset())
		token, err := decoder.Token()
		if start, ok := token.(xml.StartElement); ok {
			return &start, offset, nil
		}
		if _, ended := token.(xml.EndElement); ended || err != nil {
			return nil, offset, err
		}
	}
}

func (f *fields) setAttributes(element *xml.StartElement, offset int) {
	for _, a := range element.Attr {
		key := element.Name.Local + a.Name.Local
		switch {
		case strings.EqualFold(a.Name.Local, "value"):
			key = element.Name.Local
		case strings.EqualFold(key, "textureName"):
			key = "textureFileName"
		case strings.EqualFold(key, "textureData"):
			key = "textureImageData"
		}
		f.set(key, a.Value, offset)
	}
}
