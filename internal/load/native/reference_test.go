package native_test

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/internal/load/native"
)

var update = flag.Bool("update", false, "rewrite the tables of docs/reference.md")

func TestReferencePageIsCurrent(t *testing.T) {
	const path = "../../../docs/reference.md"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	introduction, _, _ := strings.Cut(string(page), "\n## ")
	if want := introduction + native.Reference(); *update {
		if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if string(page) != want {
		t.Error("docs/reference.md is out of date: run go test ./internal/load/native -update")
	}
}

// asJSON returns a node as an editor's YAML plug-in would hand it to a schema.
func asJSON(n *kf.Node) any {
	switch n.Kind {
	case kf.List:
		items := []any{}
		for _, item := range n.Items {
			items = append(items, asJSON(item))
		}
		return items
	case kf.Map:
		keys := map[string]any{}
		for i, key := range n.Keys {
			keys[key.Text] = asJSON(n.Items[i])
		}
		return keys
	case kf.Scalar, kf.Null:
	}
	var value any
	if n.Quoted || json.Unmarshal([]byte(n.Text), &value) != nil {
		return n.Text
	}
	return value
}

func TestSchemaAcceptsThePresetsAndRefusesMistakes(t *testing.T) {
	text, err := native.Schema()
	if err != nil {
		t.Fatal(err)
	}
	var schema jsonschema.Schema
	if err := json.Unmarshal(text, &schema); err != nil {
		t.Fatal(err)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	validate := func(text []byte) error { return resolved.Validate(asJSON(new(kf.Parser).Parse("", "", text))) }
	paths, _ := filepath.Glob("../../../presets/*.yaml")
	if len(paths) == 0 {
		t.Fatal("no presets")
	}
	for _, path := range paths {
		preset, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if err := validate(preset); err != nil {
			t.Errorf("%s: %.400v", path, err)
		}
	}
	for _, mistake := range []string{"emiters: []", "emitters: [{opacity: 2}]", "emitters: [{size: [1, 2]}]", "emitters: [{blend: add}]"} {
		if validate([]byte(mistake)) == nil {
			t.Errorf("%s is accepted", mistake)
		}
	}
}
