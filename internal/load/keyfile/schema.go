package keyfile

import "slices"

// A Schema is the part of JSON Schema that describes these files.
type Schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        string             `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Pattern     string             `json:"pattern,omitempty"`
	Minimum     *float64           `json:"minimum,omitempty"`
	Maximum     *float64           `json:"maximum,omitempty"`
	Items       *Schema            `json:"items,omitempty"`
	MinItems    int                `json:"minItems,omitempty"`
	MaxItems    int                `json:"maxItems,omitempty"`
	Properties  map[string]*Schema `json:"properties,omitempty"`
	Patterned   map[string]*Schema `json:"patternProperties,omitempty"`
	Closed      *bool              `json:"additionalProperties,omitempty"` // points at false
	AnyOf       []*Schema          `json:"anyOf,omitempty"`

	keys []KeyDoc // of Properties, in order
}

// param stands wherever a value may.
var param = &Schema{Type: "string", Pattern: `^\$`}

// AnyOf returns a new schema that accepts what any of these does, or a parameter.
func AnyOf(schemas ...*Schema) *Schema {
	var flat []*Schema
	for _, s := range schemas {
		if s.AnyOf == nil {
			flat = append(flat, s)
		}
		flat = append(flat, s.AnyOf...)
	}
	return &Schema{AnyOf: append(slices.DeleteFunc(flat, func(s *Schema) bool { return s == param }), param)}
}
