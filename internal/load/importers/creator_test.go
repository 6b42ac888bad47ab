package importers_test

import (
	"image/color"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
	"github.com/fxbake/fxbake/presets"
)

func TestCreatorBlendsWithItsOwnNumbers(t *testing.T) {
	clitest.InFolder(t, "dot.png", clitest.PNGText(t, importPicture(8, 8, color.NRGBA{255, 255, 255, 128})))
	for target, want := range map[string][3]int{"4": {112, 48, 48}, "1": {128, 64, 64}} {
		importFile(t, "dot.plist", "<integer>1<", "<integer>2<", "<integer>771<", "<integer>"+target+"<")
		if got := importPixel(t, "dot.plist", "0.1", 0, 3); !importNear(got, want) {
			t.Errorf("2 and %s give %v, want %v", target, got, want)
		}
	}
}

func TestCreatorFindsTexturesByUUID(t *testing.T) {
	const uuid, effect = "0c1d2e3f-aaaa-4bbb-8ccc-0123456789ab", "assets/fx/a.plist"
	clitest.InFolder(t, "assets/fx.meta", "{}", "assets/art/a.png.meta", `{"uuid": "another"}`,
		"assets/art/b.png.meta", `{"uuid": "`+uuid+`"}`, "assets/art/b.png", clitest.PNGText(t, importPicture(8, 8, color.Black)))
	importFile(t, "dot.plist", "</dict>", "<key>spriteFrameUuid</key><string>"+uuid+"@f9941</string><key>emissionRate</key><real>4</real></dict>")
	clitest.WriteFile(t, effect, clitest.ReadFile(t, "dot.plist"))
	if rows := clitest.Dump(t, effect, "--at", "0.6", "--strict"); len(rows) != 2 {
		t.Errorf("4 a second have made %d in 0.6 s", len(rows))
	}
	if got := importPixel(t, effect, "0.3", 0, 3); !importNear(got, [3]int{32, 32, 32}) {
		t.Errorf("the black texture gives %v", got)
	}
	clitest.WriteFile(t, "assets/art/b.png.meta", "{}")
	clitest.Refuse(t, "missing-texture", "dump", effect, "--at", "0.6", "--strict")
}

func TestCreatorPrefabsAreNamed(t *testing.T) {
	const prefab = "[\n  {\n    \"__type__\": \"cc.Prefab\"\n  }\n]"
	clitest.InFolder(t, "a.prefab", prefab)
	clitest.Refuse(t, "prefab or a scene of Cocos Creator", "render", "a.prefab")
	if presets.Recognize("a.prefab", []byte(prefab)) {
		t.Error("a search would take it for an effect")
	}
}
