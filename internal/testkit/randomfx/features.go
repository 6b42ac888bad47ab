package randomfx

import "slices"

// macros are holes that several rows use. Sizes, places, opacities and the factors that make
// aspects each span twenty orders of magnitude, and most of the time lie where they show.
var macros = map[string]string{
	"length": "<<-12^8>|<-5^0>|<0^1>|<0^1>>",
	"place":  "<-|><<-12^8>|<0:20>|<0:20>|<0:9>|0>",
	"factor": "<<-15^5>|<-3^2>|<0:2>>",
	"share":  "<<-21^-1>|<0:1>|<0:1>|1>",
	"vector": "[<-30:30>, <-30:30>, <-30:30>]",
	"axis":   "[<-1:1>, <1:2>, <-1:1>]",
	"color":  "<white|black|red|gold|teal|navy|hotpink|'#20ff8060'>",
	"ease":   "<linear|in|out|in_out|step|back>",
	"blend":  "<alpha|additive|additive|multiply|screen|erase>",
	"map": "<<file>|<file>|noise|fade>, filter: <linear|linear|nearest>, repeat: [<1|-1|<-3^2>|<1:4>>, <1|<1:4>>], " +
		"scroll: [<0|<-9:9>>, <0|<-9:9>>], mapping: <flat|flat|polar>, random_start: <true|false>",
	"file": "<soft|crisp>-<white|colored>.png",
	// Built-in textures are drawn as large as they are shown, which is slow at wild sizes.
	"builtin": "<glow|disc|square|star|ring|streak|needle|beam|shard|smoke|flame>",
}

var effectFeatures = []feature{
	{5, "size", "<<260#300>x<1#9>|<1#9>x<130#150>>", ""}, // several tiles
	{100, "size", "<5#48>x<5#40>", ""},
	{100, "duration", "0.3", ""},
	{100, "fps", "10", ""},
	{100, "seed", "<1#999>", ""},
	{10, "loop", "true", ""},
	{30, "background", "<<color>|crisp-colored.png>", ""},
	{15, "blend_space", "linear", ""},
	{20, "color_space", "<oklch|linear|srgb>", ""},
	{8, "recolor", "<color>", ""},
	{5, "density", "0.5", ""},
	{10, "rotate", "<90|<-400:400>>", ""},
	{10, "mirror", "<x|y>", ""},
	{5, "start", "<0.1|auto>", ""},
	{5, "time_scale", "1.5", ""},
	{5, "include", "{effect: part.yaml, at: 0.05, position: <vector>, scale: <-5^5>, behind: <true|false>}", ""},
	{100, "groups", "[{name: a, <|threshold: 0.<1|5>,|threshold: 0.3, ramp_by: brightness, ramp: [<color>, <color>],|ramp: {stops: [<color>, <color>], ease: <ease>},> " +
		"<|blur: <0:2>,> <|outline: {width: <0:3>, color: <color>},> <|bevel: {depth: <0:5>, <|bands: 3,> relief: <0:1>, shine: <0:1>},> <|||mask: b,> " +
		"opacity: <1|0.5>, blend: <alpha|<blend>>}, {name: b, <|threshold: 0.2,> visible: <true|true|false>}]", ""},
	{80, "camera.view", "[<20:60>, <20:60>]", ""},
	{20, "camera.center", "[<-9:9>, <-9:9>]", "camera.view"},
	{25, "camera.position", "[<-40:40>, <-40:40>, <20:200>]", ""},
	{50, "camera.fov", "<20:120>", "!camera.view"},
	{10, "camera.wrap", "<x|y|xy>", "camera.view"},
	{6, "camera.clip", "front", ""},
	{10, "camera.orbit", "<-400:400>", ""},
	{15, "camera.pitch", "<-90:90>", ""},
	{15, "camera.yaw", "<-180:180>", ""},
	{100, "gas", "{box: [<40:120>, <40:120>, <20:90>], center: <vector>, cells: <4#12>, buoyancy: <-300:900>, swirl: <0:9>, " +
		"turbulence: <0:3>, detail: <0:3>, cooling: <0:4>, drag: <0:4>, wind: <vector>, floor: <true|false>}", ""},
	{30, "light", "{direction: <axis>, color: <color>, ambient: <color>, shadow: <0:4>, glow: <0:3>}", ""},
	{100, "params", "{reach: <1:30>}", ""},
	{10, "controls", "{reach: {min: 0, max: 30, help: how far}}", ""},
	{10, "post.motion_blur", "{shutter: <10:360>, samples: <2#3>}", ""},
	{15, "post.exposure", "<-4:8>", ""},
	{15, "post.bloom", "{strength: <0:2>, radius: 0.<02|1>, threshold: <0:1>}", ""},
	{15, "post.tonemap", "<soft|reinhard|aces>", ""},
	{4, "post.pixel_art", "{colors: <2#8>, dither: <0:1>, outline: <none|black>, upscale: <1#2>, clean: <true|false>}", ""},
}

// emitterFeatures has enough particles to fill the vector kernels' groups of eight, and some over.
var emitterFeatures = slices.Concat([]feature{
	{10, "burst", "<0#9>..<9#40>", ""},
	{100, "burst", "<1#40>", ""},
	{8, "delay", "0..0.1", ""},
	{30, "rate", "<10:200>", ""},
	{30, "rate_over_time", "[<0:2>, <0:2>]", "rate"},
	{10, "prewarm", "0.2", "rate"},
	{10, "max_particles", "<5#30>", ""},
	{15, "path", "{stops: [<vector>, <vector>, <vector>], smooth: <true|false>}", ""},
	{50, "rate_over_distance", "0.3", "path"},
	{10, "turn", "{speed: <-400:400>, axis: <axis>}", ""},
	{10, "space", "local", ""},
	{10, "gas", "<true|{follow: <0:1>, heat: <0:2>, expand: <-1:3>, push: <0:1>, burn: 0.<05|3>, mixing: <0:60>}>", "!space"},
	{10, "lit", "<true|{crust: <0:2>, soot: <0:1>}>", ""},
	{4, "during", "<loop|[intro, loop]>", ""},
}, particleFeatures, []feature{
	{8, "on_birth", "{emitter: child, scale: <-2^0>}", ""},
	{8, "on_death", "{emitter: child, inherit: {velocity: <0:1>, color: <0:1>}}", ""},
	{3, "on_update", "child", ""},
	{30, "on_hit", "child", "forces.floor"},
})

var childFeatures = slices.Concat([]feature{{100, "name", "child", ""}, {100, "burst", "<1#3>", ""}}, particleFeatures)

// particleFeatures are what sub-emitters can have too.
var particleFeatures = []feature{
	{10, "model", "{file: wedge.obj, tumble: <0:400>, angles: <vector>, light: <axis>, ambient: <0:1>}", ""},
	{20, "texture", "<builtin>", "!model"},
	{100, "size", "<0:3>..<3:30>", "texture"},
	{100, "over_life.size", "{stops: [1, 0], ease: <ease>}", "texture"},
	{100, "over_life.width", "1", "texture"},
	{100, "over_life.height", "1", "texture"},
	{30, "aspect", "<-1^0>", "!model"},
	{50, "aspect", "<-4^3>", "!model !texture"},
	{4, "texture", "{text: <Hit|g>, font: <bold|regular>}", "!model"},
	{15, "texture", "{image: <file>, grid: [2, <1#2>], <play: age|play: random|fps: 20>}", "!model"},
	{15, "texture", "{image: <map>}", "!model"},
	{10, "texture", "[<file>, <file>]", "!model"},
	{100, "texture", "<file>", "!model"},
	{50, "size", "<0^1>", ""},
	{100, "size", "{pick: [<length>, <length>, <length>, <length>]}", ""},
	{25, "over_life.size", "{stops: [1, <factor>, 0], ease: <ease>}", ""},
	{25, "over_life.width", "[<factor>, <factor>]", ""},
	{25, "over_life.height", "[<factor>, <factor>]", ""},

	{100, "life", "<0.12..0.4|0.2001|1>", ""},
	{60, "position", "[{pick: [<place>, <place>, 0]}, {pick: [<place>, 0]}, {pick: [<place>, 0]}]", ""},
	{15, "shape", "{<box: [40, 30]|circle: $reach / 2, arc: <9:400>|sphere: 9|line: <vector>, jitter: <0:9>|text: a, width: 30>, order: <random|even|sweep>}", ""},
	{70, "shape", "{<box: [40, 30, 20]|circle: 15|sphere: <length>|circle: 9, edge: true|line: <vector>>}", ""},
	{20, "shape", "{image: soft-colored.png, width: 30, colors: true}", ""},
	{70, "speed", "0..<<9:200>|<9:200>|<length>>", ""},
	{70, "spread", "<0:180>", "speed"},
	{40, "direction", "<outward|<axis>|<0:360>>", "speed"},
	{20, "velocity", "<vector>", ""},
	{60, "rotation", "<0..360|0..360|45|90|<place>>", ""},
	{30, "spin", "<-900..900|<place>>", ""},
	{70, "color", "<<color>|red..cyan|{pick: [<color>, <color>]}>", ""},
	{60, "opacity", "{pick: [<share>, <share>, <0:1>]}", ""},
	{30, "intensity", "<<-17^3>|<0^3>|<0:3>>", ""},

	{20, "forces.gravity", "<vector>", ""},
	{20, "forces.drag", "<0:9>", ""},
	{30, "forces.wind", "<vector>", "forces.drag"},
	{8, "forces.radial", "<-300:300>", ""},
	{8, "forces.tangential", "<-300:300>", ""},
	{8, "forces.noise", "{strength: <0:900>, wavelength: <5:90>, depth: <true|false>}", ""},
	{8, "forces.vortex", "{speed: <-500:500>, radius: <5:50>, axis: <axis>}", ""},
	{8, "forces.attract", "{strength: <-900:900>, radius: <5:50>, kill: <0:2>}", ""},
	{8, "forces.floor", "{y: <-9:0>, bounce: <0:1>, friction: <0:1>}", ""},

	{25, "over_life.additive", "[<0:1>, <0:1>]", ""},
	{60, "blend", "<blend>", "!over_life.additive"},
	{15, "stretch", "0.<01|1>", "!model"},
	{25, "facing", "<velocity|xy|xz|yz|{normal: <axis>}|{normal: <axis>}>", "!model !stretch"},
	{10, "anchor", "[<-1:2>, <-1:2>]", "!model"},
	{10, "flip", "<x|y|xy>", "!model"},
	{20, "ramp", "[<color>, <color>, <color>]", "!model"},
	{50, "over_life.heat", "[<factor>, <0:2>]", "ramp"},
	{20, "over_life.erode", "[0, <share>]", "!model"},
	{50, "softness", "<-3^-1>", "over_life.erode"},
	{30, "erode_map", "<linear|radial|sweep|{image: <map>}>", "over_life.erode"},
	{30, "erode_edge", "{color: <color>, width: <-3^-1>, intensity: <0^1>}", "over_life.erode"},
	{12, "mask", "{image: <map>}", ""},
	{8, "warp", "{image: <map>, amount: [<-1:1>, <-9:9>]}", ""},
	{8, "solidity", "<0^2>", ""},
	{12, "surface", "{<shape: <ring|cylinder|cone|dome|sphere|torus>|profile: [[<1:2>, 0], [<0:2>, <-2:2>], [0, 1]], smooth: <true|false>>, arc: <360|<9:350>>, " +
		"twist: <-400:400>, axis: <axis>, tilt: <0:90>, rim: <0|<-3:3>>, side: <both|outside|inside>}", "!model !facing"},
	{20, "over_life.opacity", "{stops: [1, <share>], ease: <ease>}", ""},
	{10, "over_life.intensity", "[<factor>, 1]", ""},
	{10, "over_life.speed", "[<-2:2>, 1]", ""},
	{20, "over_life.color", "[<color>, <color>]", ""},
	{10, "over_life.rotation", "[0, <place>]", ""},
	{10, "over_time", "{<opacity: [1, <share>]|rotation: [0, 360]|speed: [2, 0]|color: [<color>, <color>]>, size: [1, <0:1>]}", ""},
	{8, "ribbon", "<true|{taper: [0, 1], opacity: [1, <share>], closed: true}>", "!model !surface"},
	{25, "group", "<a|a|b>", ""},
	{20, "sort", "depth", ""},
	{10, "depth_fade", "{near: <-20:20>, far: <30:200>, opacity: <share>}", ""},
	{15, "trail", "{life: 0.15, <|width: <-6^8>,|width: <1:9>,> taper: [1, <factor>], opacity: <share>, texture: <<file>|{image: <map>}>, blend: <blend>}", ""},
}
