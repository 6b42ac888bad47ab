version: 1
description: A cel-shaded crown of water that stretches into necks, and then beads
params: {tint: "#55c4fa", deep: "#8fa8f0", ink: "#14408f", jets: 7, force: 1}
controls:
  jets: {min: 3, max: 14, help: points of the crown}
  force: {min: 0.6, max: 1.4, help: how high it is thrown}
groups:
  - {name: ripple, threshold: 0.5, ramp: "#d8f6ff", outline: {width: 1.5, color: $ink}}
  - name: water
    threshold: 0.4
    blur: 1
    ramp: {stops: {0: "#c9f3ff", 1: $tint}, ease: step}
    bevel: {depth: 10, relief: 0.2, bands: 2, shine: 0.7, shadow: $deep}
    outline: {width: 2, color: $ink}
emitters:
  - {name: ring, group: ripple, burst: 1, life: 0.75, size: 330, aspect: 4.5, texture: disc, over_life: {size: {stops: [0.2, 1], ease: out}}}
  - {name: ring-hole, group: ripple, burst: 1, life: 0.75, size: 344, aspect: 4.5, position: [0, 1], texture: disc, blend: erase, over_life: {size: {stops: [0, 1], ease: out}}}
  - name: jet                   # hardly moves, and slows, so each drop that takes its velocity is slower than the last
    burst: $jets
    shape: {circle: 90, edge: true, order: even, arc: 71..109}
    position: [0, -80]
    direction: outward
    spread: 4
    speed: 38 * $force..55 * $force
    life: 0.22
    size: 0
    forces: {drag: 7.5}
    on_update: {emitter: drops, inherit: {velocity: 20}}
  - name: drops
    group: water
    rate: 95
    life: 0.6..0.85
    velocity: [-7..7, -14..14]
    size: 34..54
    stretch: 0.02
    opacity: 0.9
    texture: dot
    forces: {gravity: [0, -1750], drag: 1.1, floor: {y: 2, kill: true}}
    over_life: {size: {0: 0.7, 0.15: 1, 0.7: 0.75, 1: 0.1}}
  - name: spout
    group: water
    delay: 0.26
    rate: 130
    emit_for: 0.15
    life: 0.68
    speed: 200..800
    spread: 1.5
    size: 32..54
    stretch: 0.02
    texture: dot
    forces: {gravity: [0, -1900], floor: {y: -4, kill: true}}
    over_life: {size: {0.5: 1, 1: 0.1}}
  - {name: pool, group: water, burst: 1, life: 1, size: 300, aspect: 4.5, texture: dot, over_life: {size: {0: 0.4, 0.2: 1, 0.6: 0.9, 1: 0}}}
