package keys

import (
	"fmt"
	"testing"
)

func TestUnitysKeysGoByName(t *testing.T) {
	const header = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
	list := func(id int, speed, tint string) (all []Key) {
		files := map[string]string{
			"Variant.prefab": header + "--- !u!1001 &64\nPrefabInstance:\n  m_SourcePrefab: {fileID: 100100000, guid: aa}\n  m_Modification:\n    m_Modifications:\n" +
				fmt.Sprintf("    - {target: {fileID: %d, guid: aa}, propertyPath: InitialModule.startSpeed.scalar, value: %s}\n", id, speed),
			"Base.prefab.meta": "guid: aa\ntimeCreated: " + speed,
			"Base.prefab": header + fmt.Sprintf("--- !u!1 &1%d\nGameObject:\n  m_Name: Sparks\n--- !u!198 &%[1]d\nParticleSystem:\n  m_GameObject: {fileID: 1%[1]d}\n", id) +
				"  InitialModule:\n    startSpeed: {minMaxState: 3, scalar: 5, minScalar: 1}\n  NoiseModule: {enabled: 0, frequency: " + speed + "}\n" +
				"  ColorModule: {enabled: 1, gradient: {minMaxState: 0, maxColor: {r: 1, g: " + tint + ", b: 0, a: 1}}}\n",
			"Fire.mat": header + "--- !u!21 &2100000\nMaterial:\n  m_SavedProperties:\n    m_Colors:\n    - _Color: {r: 1, g: " + tint + ", b: 0, a: 1}\n",
		}
		lister := Lister{
			Files: []string{"Variant.prefab", "Base.prefab.meta", "Base.prefab", "Fire.mat"},
			Read:  func(name string) ([]byte, error) { return []byte(files[name]), nil },
		}
		for _, name := range lister.Files {
			all = append(all, lister.Of(name, name, []byte(files[name]))...)
		}
		return all
	}
	got := fmt.Sprint(Changed(list(7, "2", "0"), list(8, "3", "1")))
	want := "[{Variant.prefab Sparks.startSpeed 1 to 2 1 to 3} {Variant.prefab Sparks.ColorModule.gradient #ff0000ff #ffff00ff} " +
		"{Fire.mat _Color [1, 0, 0, 1] [1, 1, 0, 1]}]"
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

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
