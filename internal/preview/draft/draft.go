// Package draft holds an effect while its keys are changed, and turns it back into the text of its file.
//
// A draft is the text as it was read, and the keys as they should be. Every new text is made from those two,
// and never from an earlier new text, so a value that is changed and changed back leaves the bytes as they were.
package draft

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/naming"
	"github.com/fxbake/fxbake/internal/load"
	"github.com/fxbake/fxbake/internal/load/input"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/internal/load/native"
	"github.com/fxbake/fxbake/internal/load/yamltext"
	"github.com/fxbake/fxbake/presets"
)

// A Draft goes to the page and comes back with other Keys, so the server keeps nothing of it.
type Draft struct {
	Source []byte `json:"source"`
	// Keys are the file's own, laid over those that it inherits. Paths in both are from the file's folder.
	Keys      Tree `json:"keys"`
	Inherited Tree `json:"inherited"`
	// Imported says that what it extends ends in another tool's file.
	Imported bool `json:"imported"`

	path string
}

// Parse starts a draft from the text of a file, which need not be saved yet.
func Parse(file string, source []byte) (*Draft, error) {
	d := &Draft{Source: source, path: file}
	own, err := parseMap(file, source)
	if err != nil {
		return nil, err
	}
	base, err := d.inherit(own, limit.Depth)
	if err != nil {
		return nil, err
	}
	d.Inherited.Node = d.adopt(base)
	d.Keys.Node = native.Extend(d.Inherited.Node, own)
	return d, nil
}

// Of starts a draft of an effect that is to be saved beside it: a copy of a preset or a YAML file, or an extension of anything else.
func Of(files fs.FS, argument string) (*Draft, error) {
	file := path.Clean(filepath.ToSlash(argument))
	if text := presets.Text(argument); text != nil {
		return Parse(file+".yaml", text)
	}
	if !naming.IsYAML(file) {
		return Parse(file+".yaml", extension(filepath.ToSlash(argument)))
	}
	source, err := (&input.Files{FS: files}).ReadEffect(file)
	if err != nil {
		return nil, err
	}
	return Parse(file, source)
}

// extension returns the text of a file that only extends a preset, or a file beside it.
func extension(argument string) []byte {
	if presets.Text(argument) != nil {
		return fmt.Appendf(nil, "version: 1\nextends: %s\n", argument)
	}
	return fmt.Appendf(nil, "version: 1\nextends: %q\n", "./"+path.Base(argument))
}

func parseMap(file string, data []byte) (*kf.Node, error) {
	var parser kf.Parser
	root := parser.Parse(file, file, data)
	if err := parser.Problems.Err(); err != nil {
		return nil, err
	}
	if root == nil || root.Kind != kf.Map {
		return nil, fmt.Errorf("%s is not an effect: expected keys such as emitters", problem.Printable(file))
	}
	return root, nil
}

// inherit returns the keys of all that a file extends, or nil if there are none.
func (d *Draft) inherit(own *kf.Node, levels int) (_ *kf.Node, err error) {
	name := own.Get("extends")
	switch {
	case name == nil:
		return nil, nil
	case levels == 0:
		return nil, errors.New("effects extend each other in a cycle")
	}
	file, data := input.BuiltinRoot+name.Text, presets.Text(name.Text)
	if data == nil {
		file = input.Beside(name.File.Path, name.Text)
		if data, err = new(input.Files).ReadEffect(file); err != nil {
			return nil, err
		}
		d.Imported = load.IsForeign(data)
		if d.Imported {
			return nil, nil
		}
	}
	parent, err := parseMap(file, data)
	if err != nil {
		return nil, err
	}
	base, err := d.inherit(parent, levels-1)
	return native.Extend(base, parent), err
}

// adopt returns a tree in which what came from elsewhere could stand in the draft's file: it has no line, and its paths are from there.
func (d *Draft) adopt(n *kf.Node) *kf.Node {
	if n == nil {
		return nil
	}
	adopted := *n
	if n.File.Path != d.path {
		adopted.Line, adopted.Column, adopted.File = 0, 0, &kf.File{Path: d.path}
		adopted.Text = rebased(n.Text, n.File.Path, d.path)
	}
	adopted.Items = make([]*kf.Node, len(n.Items))
	for i, item := range n.Items {
		adopted.Items[i] = d.adopt(item)
	}
	return &adopted
}

// rebased returns a text of one file as another must write it. It counts as a path if it names a file.
func rebased(text, from, to string) string {
	if path.Dir(from) == path.Dir(to) || !strings.ContainsAny(text, `./\`) || filepath.IsAbs(text) {
		return text
	}
	named, errNamed := filepath.Abs(input.Beside(from, text))
	folder, errFolder := filepath.Abs(path.Dir(to))
	if info, err := os.Stat(named); errors.Join(errNamed, errFolder, err) != nil || info.IsDir() {
		return text
	}
	if relative, err := filepath.Rel(folder, named); err == nil {
		named = relative
	}
	return filepath.ToSlash(named)
}

// Set makes a change that is written as for --set.
func (d *Draft) Set(text string) error {
	changed, err := native.Set(d.Keys.Node, text)
	if err == nil {
		d.Keys.Node = d.adopt(changed)
	}
	return err
}

// Put sets the value under some keys from the top, whatever else has their names. It is written as for --set.
func (d *Draft) Put(text string, keys ...string) {
	if value := new(kf.Parser).ParseValue("", text); value != nil {
		d.Keys.Node = d.adopt(put(d.Keys.Node, keys, value))
	}
}

func put(n *kf.Node, keys []string, value *kf.Node) *kf.Node {
	if len(keys) == 0 {
		return value
	}
	return n.With(value.Word(keys[0]), put(n.Get(keys[0]), keys[1:], value))
}

// Text returns the file that has the draft's keys. standsAlone says that it no longer extends anything,
// because no file that does can take a key away, or reorder what it inherits.
func (d *Draft) Text() (text []byte, standsAlone bool, err error) {
	own, err := parseMap(d.path, d.Source)
	if err != nil {
		return nil, false, err
	}
	if d.Keys.Node == nil {
		return nil, false, errMalformed
	}
	base := d.Inherited.Node
	if base == nil {
		base = &kf.Node{Kind: kf.Map}
	}
	want := native.Subtract(d.Keys.Node, base, own)
	standsAlone = want == nil
	if standsAlone {
		if d.Imported {
			return nil, false, errors.New("a file cannot take away or reorder what it inherits: make this change in the file that it extends")
		}
		want = d.Keys.Without("extends")
	}
	text, err = yamltext.Rewrite(d.Source, want)
	return text, standsAlone, err
}
