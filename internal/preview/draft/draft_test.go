package draft

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/internal/testkit/sweep"
	"github.com/fxbake/fxbake/presets"
)

// viaPage returns a draft as the page would send it back.
func viaPage(t *testing.T, file, text string) *Draft {
	t.Helper()
	d, err := Parse(file, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	data, _ := json.Marshal(d)
	back := new(Draft)
	if err := json.Unmarshal(data, back); err != nil {
		t.Fatal(err)
	}
	return back
}

func textOf(t *testing.T, d *Draft) string {
	t.Helper()
	text, _, err := d.Text()
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// scalars lists those of a tree by their places in the file, which an alias shares with its anchor.
func scalars(n *kf.Node, into map[[2]int][]*kf.Node) map[[2]int][]*kf.Node {
	if n.Kind == kf.Scalar {
		into[[2]int{n.Line, n.Column}] = append(into[[2]int{n.Line, n.Column}], n)
	}
	for _, item := range n.Items {
		scalars(item, into)
	}
	return into
}

// rounds deals out places so that none of a round is on the line of another, or on the next.
func rounds(places [][2]int) (all [][][2]int) {
	slices.SortFunc(places, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
	for _, at := range places {
		i := slices.IndexFunc(all, func(round [][2]int) bool { return round[len(round)-1][0] < at[0]-1 })
		if i < 0 {
			i, all = len(all), append(all, nil)
		}
		all[i] = append(all[i], at)
	}
	return all
}

func TestEveryValueOfEveryPresetChangesOneLineAndChangesBack(t *testing.T) {
	for _, name := range sweep.Of(presets.Names()) {
		source := string(presets.Text(name))
		d := viaPage(t, "a.yaml", source)
		if textOf(t, d) != source {
			t.Fatalf("%s changes with no edit", name)
		}
		values := scalars(d.Keys.Node, map[[2]int][]*kf.Node{})
		maps.DeleteFunc(values, func(at [2]int, nodes []*kf.Node) bool { return at[0] == 0 || nodes[0] == d.Keys.Get("extends") })
		swap := func(at [2]int, text string) (was string) {
			for _, n := range values[at] {
				was, n.Text = n.Text, text
			}
			return was
		}
		for _, round := range rounds(slices.Collect(maps.Keys(values))) {
			var was []string
			for _, at := range round {
				was = append(was, swap(at, fmt.Sprint("77.25", at[0])))
			}
			changed := textOf(t, d)
			before, after := strings.Split(source, "\n"), strings.Split(changed, "\n")
			for i, at := range round {
				line, put := at[0]-1, swap(at, was[i])
				if strings.Count(after[line], put) != 1 {
					t.Fatalf("%s: the value at %v is not on its line in\n%s", name, at, changed)
				}
				after[line] = before[line]
			}
			if !slices.Equal(after, before) {
				t.Fatalf("%s: changing %v gave\n%s", name, round, changed)
			}
		}
		if textOf(t, d) != source {
			t.Errorf("%s does not change back", name)
		}
	}
}

func TestExtendingEveryPresetAddsNothing(t *testing.T) {
	for _, name := range presets.Names() {
		if stub := string(extension(name)); textOf(t, viaPage(t, "a.yaml", stub)) != stub {
			t.Errorf("%s is restated", name)
		}
	}
}

func TestAFileHoldsOnlyWhatItDoesNotInherit(t *testing.T) {
	t.Chdir(t.TempDir())
	const base = "emitters:\n- {name: a, burst: 1, shape: {circle: 5, edge: true}, forces: {drag: 1}, texture: {image: t.png, grid: [1, 1]}}\n- {burst: 2}\n"
	for name, text := range map[string]string{"lib/base.yaml": base, "lib/t.png": ""} {
		_ = os.MkdirAll(filepath.Dir(name), 0o777)
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	const head = "extends: lib/base.yaml\n"
	set := func(text string) func(*Draft) {
		return func(d *Draft) {
			if err := d.Set(text); err != nil {
				t.Fatal(err)
			}
		}
	}
	emitters := func(order ...int) func(*Draft) {
		return func(d *Draft) {
			list := d.Keys.Get("emitters")
			all := list.Items
			list.Items = nil
			for _, i := range order {
				list.Items = append(list.Items, all[i])
			}
		}
	}
	for i, c := range []struct {
		own  string
		edit func(*Draft)
		want string
	}{
		{"", set("a.shape.circle=9"), head + "emitters:\n  - name: a\n    shape: {circle: 9, edge: true}\n"},
		{"", set("a.forces.wind=[1, 0]"), head + "emitters:\n  - name: a\n    forces: {wind: [1, 0]}\n"},
		{"", set("a.texture.grid.0=2"), head + "emitters:\n  - name: a\n    texture: {image: lib/t.png, grid: [2, 1]}\n"},
		{"", set("emitter-2.burst=3"), head + "emitters:\n  - name: emitter-2\n    burst: 3\n"},
		{"", emitters(0), head + "emitters:\n  - name: emitter-2\n    enabled: false\n"},
		{"emitters: [{name: z}, {burst: 1, name: a}] # same\n", set("fps=5"), head + "fps: 5\nemitters: [{name: z}, {burst: 1, name: a}] # same\n"},
		{"emitters: [{name: z}, {burst: 4, name: a}]\n", set("a.burst=1"), head + "emitters: [{name: z}]\n"},
		{"", emitters(1, 0), "emitters:\n  - {burst: 2}\n  - name: a\n    burst: 1\n    shape: {circle: 5, edge: true}\n" +
			"    forces: {drag: 1}\n    texture: {image: lib/t.png, grid: [1, 1]}\n"},
	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			d := viaPage(t, "a.yaml", head+c.own)
			if c.edit(d); textOf(t, d) != c.want {
				t.Errorf("got\n%swant\n%s", textOf(t, d), c.want)
			}
		})
	}
}
