package pixi

import "github.com/fxbake/fxbake/internal/base/problem"

// readFlat reads the old form, with the meaning that the runtime's upgradeConfig gives it.
func (c *config) readFlat(root *node) {
	if n := root.get("alpha"); n.exists() {
		c.alpha = readList(n, numberValue)
	}
	if n := root.get("color"); n.exists() {
		c.color = readList(n, colorValue)
	}
	c.scale, c.scaleFactor = readScaled(root, "scale", "minimumScaleMultiplier")
	c.resetsAngle, c.ordered = root.get("noRotation").flag(), root.get("orderedArt").flag()
	c.startAngles = []span{root.get("startRotation").span("min", "max")}
	c.spin, c.spinAcceleration = root.get("rotationSpeed").span("min", "max"), root.get("rotationAcceleration").number(0)
	c.readBlend(root.get("blendMode"))

	m := &c.motion
	m.speed, m.factor = readScaled(root, "speed", "minimumSpeedMultiplier")
	m.acceleration, m.maxSpeed, m.steers = root.get("acceleration").point(), root.get("maxSpeed").number(0), !c.resetsAngle
	switch path := root.get("extraData").get("path"); {
	case !root.get("speed").exists():
	case m.acceleration != point{}:
		m.kind = accelerating
	case path.word() != "":
		m.kind, m.path = alongPath, readPath(path)
	case m.speed.isConstant():
		m.kind = steady
	default:
		m.kind = bySpeed
	}

	switch name := root.get("spawnType").word(); name {
	case "", "point":
	case "rect":
		c.spawns = []spawn{rectangle(root.get("spawnRect"))}
	case "circle", "ring":
		circle := root.get("spawnCircle")
		radii := circle.span("minR", "r")
		if name == "circle" {
			radii[0] = 0
		}
		c.spawns = []spawn{torus(circle.point(), radii, name == "ring")}
	case "burst":
		c.spawns = []spawn{burst(root.get("angleStart").number(0), root.get("particleSpacing").number(0), 0)}
	case "polygonalChain":
		c.spawns = []spawn{chains(root.get("spawnPolygon"))}
	default:
		c.warn("the spawnType %s is unknown, so particles start at a point", problem.Quote(name))
	}
	root.ignore("spawnRect", "spawnCircle", "spawnPolygon", "angleStart", "particleSpacing")
}

// readScaled returns a list and its random factor. That is inside a start and end, but beside a list of points.
func readScaled(root *node, key, multiplier string) (list, span) {
	n, least := root.get(key), root.get(multiplier)
	if !n.exists() {
		return one, span{1, 1}
	}
	if inner := n.get(multiplier); n.get("start").exists() {
		least = inner
	}
	return readList(n, numberValue), span{least.number(1), 1}
}
