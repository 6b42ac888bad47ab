version: 1
description: A cel-shaded sword cut that frays into streaks
fps: 40
params: {tint: "#3fd0ff", edge: "#2757e8", ink: "#121a52", tilt: 52}
controls:
  tilt: {min: 0, max: 75, help: degrees by which the swing lies back}
groups:
  - name: blade
    outline: {width: 2, color: $ink}
emitters:
  - name: sparks
    group: blade
    delay: 0.05
    rate: 90
    emit_for: 0.11
    shape: {circle: 135, edge: true, order: sweep, arc: 60..-130}
    turn: {axis: [1, 0.35, 0], angle: $tilt}
    direction: outward
    spread: 30
    speed: 250..480
    life: 0.16..0.26
    size: 16..26
    aspect: 2.4
    stretch: 0.06
    color: {pick: [white, $tint]}
    texture: needle
    forces: {drag: 7}
    over_life: {size: {0.3: 1, 1: 0}}
  - &swing                      # one strip through points that are laid round the arc; each swells and then thins
    name: wake
    group: blade
    rate: 500
    emit_for: 0.13
    prewarm: 0.015
    shape: {circle: 104, edge: true, order: sweep, arc: 150..-130}
    turn: {axis: [1, 0.35, 0], angle: $tilt}
    ribbon: {taper: {stops: {0: 0, 0.62: 1, 1: 0}, ease: in_out}}
    life: 0.26
    size: 34
    color: $edge
    texture: square
    over_life: {size: {0.3: 1, 1: 0}}
    over_time: {size: {0: 0.3, 0.25: 1}}
  - {<<: *swing, name: body, shape: {circle: 121, edge: true, order: sweep, arc: 150..-135}, size: 30, color: $tint, life: 0.25}
  - {<<: *swing, name: gleam, shape: {circle: 134, edge: true, order: sweep, arc: 150..-140}, size: 18, color: white, life: 0.24}
  - {<<: *swing, name: echo, delay: 0.05, shape: {circle: 66, edge: true, order: sweep, arc: 90..-150}, size: 8, color: $tint, life: 0.22}
