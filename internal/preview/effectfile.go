package preview

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/fxbake/fxbake/internal/files/textfile"
	"github.com/fxbake/fxbake/internal/job"
	"github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/internal/load/native"
	"github.com/fxbake/fxbake/presets"
)

// keyFlags are the flags that have a top-level key of the same name.
var keyFlags = []string{"seed", "recolor", "fps", "duration", "loop", "size"}

// effectFile returns the effect's file with the tuning written into it, to be kept beside the original.
// A file that is not YAML is extended instead.
func (k *tuned) effectFile() ([]byte, error) {
	text, err := k.sourceText()
	if err != nil {
		return nil, err
	}
	var document yaml.Node
	if err := yaml.Load([]byte(text), &document); err != nil {
		return nil, err
	}
	root := &document
	if root.Kind == yaml.DocumentNode {
		root = root.Content[0]
	}
	changed := false
	// Flags win over --set, so they go last.
	for _, setting := range k.Settings.Set {
		path, value, _ := strings.Cut(setting, "=")
		parent, keys := k.locate(root, strings.TrimSpace(path))
		put(root, parent, keys, value)
		changed = true
	}
	for _, name := range keyFlags {
		value := strings.Join(job.Lookup(job.Render, name).Texts(&job.Spec{Settings: k.settings}), "")
		if width, height, both := strings.Cut(strings.ToLower(value), "x"); both && name == "size" {
			value = "[" + width + ", " + height + "]"
		}
		if value != "" {
			put(root, root, []string{name}, value)
			changed = true
		}
	}
	if !changed {
		return []byte(text), nil
	}
	return yaml.Dump(&document, yaml.WithIndent(2), yaml.WithCompactSeqIndent(false), yaml.WithLineWidth(-1))
}

func (k *tuned) sourceText() (string, error) {
	if isPreset(k.Argument) {
		return string(presets.Text(k.Argument)), nil
	}
	if extension := strings.ToLower(filepath.Ext(k.Argument)); extension != ".yaml" && extension != ".yml" {
		return fmt.Sprintf("version: 1\nextends: %q\n", "./"+filepath.Base(k.Argument)), nil
	}
	data, err := os.ReadFile(k.Argument)
	return textfile.Decode(data), err
}

// locate returns the map in which a path of --set starts, and its keys from there.
func (k *tuned) locate(root *yaml.Node, path string) (*yaml.Node, []string) {
	var params, own []string
	for _, p := range k.Params {
		params = append(params, p.Name)
	}
	list := child(root, "emitters")
	for i := 0; list != nil && i < len(list.Content); i++ {
		own = append(own, cmp.Or(child(list.Content[i], "name"), scalar(native.EmitterName(i))).Value)
	}
	emitters := slices.Concat(own, k.Emitters)
	keys, err := native.FullPath(path, params, emitters)
	if err != nil {
		// The effect has loaded with this path, so it names an inherited emitter that is disabled.
		keys = strings.Split(strings.TrimPrefix(path, "emitters."), ".")
		emitters, keys = append(emitters, keys[0]), append([]string{"emitters", strconv.Itoa(len(emitters))}, keys[1:]...)
	}
	if keys[0] != "emitters" || len(keys) == 1 {
		return root, keys
	}
	index, _ := strconv.Atoi(keys[1])
	if index < len(own) {
		return root, keys
	}
	// The emitter is inherited, and `extends` merges emitters by name.
	if list == nil {
		list = &yaml.Node{Kind: yaml.SequenceNode}
		root.Content = append(root.Content, scalar("emitters"), list)
	}
	overlay := &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{scalar("name"), scalar(emitters[index])}}
	list.Content = append(list.Content, overlay)
	return overlay, keys[2:]
}

func scalar(text string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: text} }

// child returns the value of a key in a map, or the item of a list with that number, or nil.
func child(n *yaml.Node, key string) *yaml.Node {
	if i, err := strconv.Atoi(key); err == nil && n.Kind == yaml.SequenceNode && i >= 0 && i < len(n.Content) {
		return n.Content[i]
	}
	for i := 0; n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
		if n.Content[i].Value == key {
			return n.Content[i+1]
		}
	}
	return nil
}

// put sets the value at some keys under a node, making the maps that are missing, and keeping the comments.
func put(root, n *yaml.Node, keys []string, value string) {
	for _, key := range keys {
		detach(root, n)
		next := child(n, key)
		if next == nil {
			if n.Kind != yaml.MappingNode {
				*n = yaml.Node{Kind: yaml.MappingNode}
			}
			// A new key reads best above the long list of emitters.
			at := slices.Index(n.Content, child(n, "emitters")) - 1
			if at < 0 {
				at = len(n.Content)
			}
			next = new(yaml.Node)
			n.Content = slices.Insert(n.Content, at, scalar(key), next)
		}
		n = next
	}
	detach(root, n)
	replacement := toYAML(new(keyfile.Parser).ParseValue("", value))
	n.Kind, n.Style, n.Tag, n.Value, n.Content, n.Alias = replacement.Kind, replacement.Style, "", replacement.Value, replacement.Content, nil
}

// detach lets a node be changed alone, whether it is an alias or has some.
func detach(root, n *yaml.Node) {
	if root.Kind == yaml.AliasNode && (root == n || root.Alias == n) {
		*root = *unshared(root.Alias)
	}
	for _, item := range root.Content {
		detach(item, n)
	}
}

// unshared returns a deep copy of a node, with no anchors.
func unshared(n *yaml.Node) *yaml.Node {
	copied := *n
	copied.Anchor, copied.Content = "", nil
	for _, item := range n.Content {
		copied.Content = append(copied.Content, unshared(item))
	}
	return &copied
}

func toYAML(n *keyfile.Node) *yaml.Node {
	if n.Kind == keyfile.Scalar {
		text := scalar(n.Text)
		if n.Quoted || strings.ContainsAny(n.Text, "#,") {
			text.Style = yaml.DoubleQuotedStyle
		}
		return text
	}
	group := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	for i, item := range n.Items {
		if n.Kind == keyfile.Map {
			group.Content = append(group.Content, toYAML(n.Keys[i]))
		}
		group.Content = append(group.Content, toYAML(item))
	}
	if n.Kind == keyfile.Map {
		group.Kind = yaml.MappingNode
	}
	return group
}
