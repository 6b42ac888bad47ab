package glob

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestExpand(t *testing.T) {
	root := t.TempDir()
	t.Chdir(root)
	for _, name := range []string{
		"fx/a.yaml", "fx/.b.yaml", "fx/one/c.yaml", "fx/one/two/d.yaml", "fx/one-more/e.yaml", "fx/.cache/f.yaml", "{g}/[h].yaml", "far/i.yaml",
	} {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	const deep = "fx/a.yaml fx/one/c.yaml fx/one-more/e.yaml fx/one/two/d.yaml"
	cases := map[string]string{
		"fx/**/*.yaml":          deep,
		"fx/**/**/**/**/*.yaml": deep,
		"./far/../fx/**/*.yaml": deep,
		root + "/fx/**/d.yaml":  filepath.ToSlash(root) + "/fx/one/two/d.yaml",
		"fx/**":                 "fx/a.yaml fx/one-more/e.yaml fx/one/c.yaml fx/one/two/d.yaml",
		"fx/o*":                 "fx/one fx/one-more",
		"fx/o*/?.yaml":          "fx/one/c.yaml fx/one-more/e.yaml",
		"fx/.*.yaml":            "fx/.b.yaml",
		"{g}/*.yaml":            "{g}/[h].yaml",
		"{*}/*.yaml":            "{g}/[h].yaml",
		"{g}/[h].yaml":          "{g}/[h].yaml",
		"explosion":             "explosion",
		"fx/*.json":             `the pattern "fx/*.json" matches nothing`,
		"fx/[":                  `the pattern "fx/[" matches nothing`,
	}
	// Windows needs a privilege for links.
	if os.Symlink(filepath.Join(root, "far"), "fx/link") == nil {
		cases["fx/*/i.yaml"], cases["fx/l*/**/*.yaml"] = "fx/link/i.yaml", "fx/link/i.yaml"
		cases["fx/**"] = strings.Replace(cases["fx/**"], " ", " fx/link ", 1)
	}
	for pattern, want := range cases {
		names, err := Expand([]string{pattern})
		got := filepath.ToSlash(strings.Join(names, " "))
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s gives %s, want %s", pattern, got, want)
		}
	}
}
