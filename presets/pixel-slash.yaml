version: 1
description: A 64 px sword cut that thins to a sliver
size: 64
fps: 30
camera: {view: [64, 64]}   # a unit is a pixel
post: {pixel_art: {clean: true}}
params: {tint: "#29adff", edge: "#1d2b53", tilt: 40}
controls:
  tilt: {min: 0, max: 70, help: degrees by which the swing lies back}
groups:
  - name: blade
    threshold: 0.5
    ramp_by: brightness
    ramp: {stops: {0: $edge, 0.4: $tint, 0.75: "#fff1e8"}, ease: step}
emitters:
  - &swing                      # one strip through points that are laid round the arc
    name: wake
    group: blade
    rate: 400
    emit_for: 0.14
    prewarm: 0.03
    shape: {circle: 21, edge: true, order: sweep, arc: 150..-130}
    turn: {axis: [1, 0.35, 0], angle: $tilt}
    ribbon: {taper: {stops: {0: 0, 0.62: 1, 1: 0}, ease: in_out}}
    life: 0.26
    size: 13
    intensity: 0.1
    texture: square
    over_life: {size: {0.3: 1, 1: 0}}
    over_time: {size: {0: 0.4, 0.25: 1}}
  - {<<: *swing, name: body, shape: {circle: 23, edge: true, order: sweep, arc: 150..-135}, size: 10, intensity: 0.5}
  - {<<: *swing, name: gleam, shape: {circle: 25.5, edge: true, order: sweep, arc: 150..-140}, size: 6, intensity: 1, life: 0.2}
  - {<<: *swing, name: echo, delay: 0.06, shape: {circle: 11, edge: true, order: sweep, arc: 90..-150}, size: 2.6, intensity: 0.5, life: 0.2}
  - name: sparks
    group: blade
    delay: 0.07
    rate: 80
    emit_for: 0.1
    shape: {circle: 23, edge: true, order: sweep, arc: 70..-130}
    turn: {axis: [1, 0.35, 0], angle: $tilt}
    direction: outward
    spread: 30
    speed: 30..55
    life: 0.16..0.24
    size: 2
    texture: square
    forces: {drag: 7}
    over_life: {intensity: [1, 0.45]}
