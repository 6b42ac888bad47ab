package keyfile

import (
	"cmp"
	"slices"
)

// A Form is what an editor needs to know of a value: the shapes that it may have.
type Form struct {
	Min      *float64 `json:"min,omitempty"` // with Max, if it may be a number
	Max      *float64 `json:"max,omitempty"`
	IsSwitch bool     `json:"isSwitch,omitempty"`
	IsText   bool     `json:"isText,omitempty"`
	Words    []string `json:"words,omitempty"`
	// Item is the form of a list's items.
	Item     *Form `json:"item,omitempty"`
	MinItems int   `json:"minItems,omitempty"`
	MaxItems int   `json:"maxItems,omitempty"`
	// Maps has the keys of each map that it may be. Open is the form of its values, if the user names the keys.
	Maps [][]FormKey `json:"maps,omitempty"`
	Open *Form       `json:"open,omitempty"`
}

// A FormKey is a row of a table of keys.
type FormKey struct {
	Name    string `json:"name"`
	Label   string `json:"label"`
	Default string `json:"default"`
	Meaning string `json:"meaning"`
	Form    *Form  `json:"form"`
}

// Form gathers a schema's alternatives. Of several numbers or lists, the first stands for all.
func (s *Schema) Form() *Form {
	f := new(Form)
	for _, way := range AnyOf(s).AnyOf {
		switch {
		case way.Type == "number" && f.Min == nil:
			f.Min, f.Max = way.Minimum, way.Maximum
		case way.Type == "boolean":
			f.IsSwitch = true
		case way.Type == "string" && way.Pattern == "":
			f.IsText = true
		case way.Items != nil && f.Item == nil:
			f.Item, f.MinItems, f.MaxItems = way.Items.Form(), way.MinItems, way.MaxItems
		case way.keys != nil:
			f.Maps = append(f.Maps, way.formKeys())
		case way.Type == "object" && way.Closed == nil:
			f.Open = cmp.Or(way.Patterned["."], new(Schema)).Form()
		}
		f.Words = slices.Concat(f.Words, way.Enum)
	}
	return f
}

func (s *Schema) formKeys() []FormKey {
	keys := make([]FormKey, len(s.keys))
	for i, k := range s.keys {
		keys[i] = FormKey{k.Name, k.Label, k.Default, k.Meaning, s.Properties[k.Name].Form()}
	}
	return keys
}
