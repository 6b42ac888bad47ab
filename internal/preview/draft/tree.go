package draft

import (
	"encoding/json"
	"errors"

	kf "github.com/fxbake/fxbake/internal/load/keyfile"
)

// A Tree is the keys of an effect, in a form that goes to the page and comes back. The Node may be nil.
type Tree struct{ *kf.Node }

// A value is a node as JSON. page/edit/value.js describes it.
type value struct {
	Kind  kf.Kind  `json:"kind"`
	Text  string   `json:"text"`
	Keys  []string `json:"keys"`
	Items []value  `json:"items"`
	At    [2]int   `json:"at,omitzero"` // the line and the column, if it is in the file itself
}

func valueOf(n *kf.Node) value {
	v := value{Kind: n.Kind, Text: n.Text, Keys: n.Names(), Items: make([]value, len(n.Items)), At: [2]int{n.Line, n.Column}}
	for i, item := range n.Items {
		v.Items[i] = valueOf(item)
	}
	return v
}

var errMalformed = errors.New("a value is not a text, a list or a map")

func (v value) node() (*kf.Node, error) {
	n := &kf.Node{Kind: v.Kind, Text: v.Text, Line: v.At[0], Column: v.At[1], File: new(kf.File)}
	if v.Kind > kf.Map || (v.Kind == kf.Map && len(v.Keys) != len(v.Items)) || (v.Kind != kf.Map && len(v.Keys) > 0) {
		return nil, errMalformed
	}
	for _, key := range v.Keys {
		n.Keys = append(n.Keys, n.Word(key))
	}
	for _, item := range v.Items {
		child, err := item.node()
		if err != nil {
			return nil, err
		}
		n.Items = append(n.Items, child)
	}
	return n, nil
}

// MarshalJSON implements json.Marshaler.
func (t Tree) MarshalJSON() ([]byte, error) {
	if t.Node == nil {
		return []byte("null"), nil
	}
	return json.Marshal(valueOf(t.Node))
}

// UnmarshalJSON implements json.Unmarshaler.
func (t *Tree) UnmarshalJSON(data []byte) (err error) {
	var v *value
	if err := json.Unmarshal(data, &v); err != nil || v == nil {
		return err
	}
	t.Node, err = v.node()
	return err
}
