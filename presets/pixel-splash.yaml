version: 1
description: A 48 px splash that rises in a crown, and falls as drops
size: 48
fps: 20
camera: {view: [48, 48], center: [0, 16]}   # a unit is a pixel
post: {pixel_art: {clean: true}}
params: {tint: "#29adff", deep: "#1d2b53", jets: 5}
controls:
  jets: {min: 3, max: 8, help: points of the crown}
groups:
  - {name: ripple, threshold: 0.4, ramp: "#fff1e8"}
  - name: water
    threshold: 0.4
    ramp: {stops: {0: "#fff1e8", 0.75: $tint}, ease: step}
    outline: {width: 1, color: $deep}
emitters:
  - &ring {name: ring, group: ripple, burst: 1, life: 0.7, size: 44, aspect: 4.5, texture: disc, over_life: {size: {stops: [0.3, 1], ease: out}}}
  - {<<: *ring, name: ring-hole, aspect: 4.7, blend: erase, over_life: {size: {stops: [0, 1], ease: out}}}
  - name: jet                   # hardly moves, and slows, so each drop that takes its velocity is slower than the last
    burst: $jets
    shape: {circle: 8, edge: true, order: even, arc: 75..105}
    position: [0, -7]
    direction: outward
    spread: 1
    speed: 7.6..9.6
    life: 0.2
    size: 0
    forces: {drag: 8}
    on_update: {emitter: drops, inherit: {velocity: 20}}
  - name: drops
    group: water
    rate: 50
    life: 0.55..0.7
    size: 5..7
    stretch: 0.012
    texture: dot
    forces: {gravity: [0, -370], drag: 2.1, floor: {y: -1, kill: true}}
    over_life: {size: {0.6: 1, 1: 0.5}}
  - {name: pool, group: water, burst: 1, life: 0.78, size: 40, aspect: 4, texture: dot, over_life: {size: {0: 0.6, 0.2: 1, 0.7: 0.8, 1: 0.2}}}
