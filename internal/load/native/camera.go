package native

import (
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/render"
)

var cameraType = kf.Then(kf.Object("camera", nil,
	kf.Key("view", "fitted", "Fixes the width and height that are seen. A frame of another shape shows more.",
		pairOf(positive), func(c *render.Camera, v [2]float64) { c.View = v }),
	kf.Key("center", "`[0, 0]`", "The middle of a fixed view.", pair, func(c *render.Camera, v [2]float64) { c.Center = v }),
	kf.Key("fill", "false", "Says that clipping is meant, as for weather.", kf.Bool, func(c *render.Camera, v bool) { c.Fill = v }),
	kf.Key("pivot", "none", "Puts the origin at these fractions of the frame, from its top left.",
		pairOf(share), func(c *render.Camera, v [2]float64) { c.Pivot = &v }),
	kf.Key("position", "orthographic", "Gives perspective from here.",
		vector, func(c *render.Camera, v particles.Vec3) { c.Position = &v }),
	kf.Key("target", "`[0, 0, 0]`", "What the camera looks at. `view` is measured at this distance.",
		vector, func(c *render.Camera, v particles.Vec3) { c.Target = v }),
	kf.Key("fov", "fitted", "The vertical field of view in degrees. Without `position`, the camera backs away along z until the effect fits.",
		kf.Number(0.1, 170), func(c *render.Camera, v float64) { c.FOV = v }),
	kf.Key("orbit", "0", "Turns the camera round the y axis through `target`, in degrees a second.",
		kf.Number(-1e5, 1e5), func(c *render.Camera, v float64) { c.Orbit = v }),
	kf.Key("pitch", "0", "Raises the camera round `target` by this many degrees, so that it looks down.",
		kf.Number(-90, 90), func(c *render.Camera, v float64) { c.Pitch = v }),
	kf.Key("yaw", "0", "Then turns it round the y axis through `target`, to its right.",
		kf.Number(-360, 360), func(c *render.Camera, v float64) { c.Yaw = v }),
	kf.Key("clip", "`none`", "Draws [one side](passes.md#halves) of the upright plane through the origin. It does not change the fit.",
		clipType, func(c *render.Camera, v render.Clip) { c.Clip = v }),
	kf.Key("wrap", "`none`", "With `view`: what leaves one side of the frame [comes in at the other](passes.md#tiles). It implies `fill`.",
		axesType, func(c *render.Camera, v [2]bool) { c.Wrap = v }),
), func(r *kf.Reader, n *kf.Node, c render.Camera) render.Camera {
	switch {
	case c.Position != nil && c.Position.Sub(c.Target).Length() < tiny:
		r.Invalid(n.At("position"), "the camera is at its own target")
	case c.Position != nil && c.FOV > 0 && n.Get("view") != nil:
		r.Invalid(n.At("view"), "with a position, give either view or fov")
	case n.Get("center") != nil && !c.Fixed():
		r.Invalid(n.At("center"), "center needs view: a fitted camera finds its own")
	case c.Wrap != [2]bool{} && !c.Fixed():
		r.Invalid(n.At("wrap"), "wrap needs view: nothing leaves a fitted frame")
	}
	c.Fill = c.Fill || c.Wrap != [2]bool{}
	return c
})

var clipType = kf.Enum(choice("none", render.ClipNone), choice("back", render.ClipBack), choice("front", render.ClipFront))
