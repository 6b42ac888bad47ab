package keys

import (
	"fmt"
	"testing"
)

func TestChangedKeys(t *testing.T) {
	for _, c := range []struct{ file, before, after, want string }{
		{"a.yaml", "fps: 30\nemitters: [{name: a, burst: 1, size: 2}]", "# hello\nemitters:\n- {size: 2, name: a, burst: 1}\nfps: 30", ""},
		{"a.yaml", "emitters: [{name: a, forces: {gravity: [0, 1], drag: 2}}]", "emitters: [{name: b, rate: 3}, {name: a, forces: {gravity: [0, 2]}}]",
			"emitters.b.rate >3; emitters.a.forces.gravity [0, 1]>[0, 2]; emitters [a]>[b, a]; emitters.a.forces.drag 2>; "},
		{"a.json", `{"emitters": [{"burst": 1}]}`, `{"emitters": [{"burst": 2}]}`, "emitters.1.burst 1>2; "},
		{"a.plist", "<key>angle</key>\n<real>90</real><key>on</key><true/>", "<key>angle</key><real>45</real><key>on</key><false/>", "angle 90>45; on true>false; "},
		{"a.pex", `<speed value="1"/><angle value="2" />`, `<speed value="1"/><angle value="3" />`, `angle value="2">value="3"; `},
		{"a.p", "- Life - \nhighMin: 1\n- Angle -\nhighMin: 2", "- Life -\r\nhighMin: 1\r\n- Angle -\r\nhighMin: 5", "Angle.highMin 2>5; "},
		{"a.tscn", "[node name=\"Fire\" type=\"X\"]\namount = 8", "[node name=\"Fire\" type=\"X\"]\namount = 9", "Fire.amount 8>9; "},
		{"a.obj", "v 1 2 3\n", "v 1 2 3\r\n", ""},
		{"a.png", "a", "b", " sha256:ca978112ca1b>sha256:3e23e8160039; "},
	} {
		got := ""
		for _, k := range Changed(Of("", c.file, []byte(c.before)), Of("", c.file, []byte(c.after))) {
			got += fmt.Sprintf("%s %s>%s; ", k.Name, k.Before, k.After)
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.file, got, c.want)
		}
	}
}
