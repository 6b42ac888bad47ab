version: 1
description: A 48 px puff of smoke that opens into a ring, and breaks up
size: 48
fps: 20
camera: {view: [48, 48]}   # a unit is a pixel
post: {pixel_art: {clean: true}}
params: {tint: "#fff1e8", shade: "#c2c3c7", deep: "#83769c", rise: 30}
controls:
  rise: {min: 0, max: 60, help: how hard it is drawn upwards}
groups:
  - name: smoke
    threshold: 0.5
    ramp_by: brightness
    ramp: {stops: {0: $deep, 0.55: $shade, 0.78: $tint}, ease: step}
    outline: {width: 1, color: "#1d2b53"}
emitters:
  - name: wisps
    group: smoke
    delay: 0.04
    burst: 6
    shape: {circle: 6, edge: true, order: even}
    position: [0, -2]
    direction: outward
    spread: 25
    speed: 75..95
    life: 0.35..0.55
    size: 5..7
    texture: puff
    forces: {drag: 7, gravity: [0, $rise / 2]}
    over_life: {size: {0.4: 1, 1: 0.2}}
  - &billows
    name: billows
    group: smoke
    burst: 5
    shape: {circle: 3, edge: true, order: even, arc: 90..450}
    position: [0, -2]
    direction: outward
    spread: 12
    speed: 50..72
    life: 0.55..0.7
    size: 17..21
    texture: puff
    forces: {drag: 6, gravity: [0, $rise]}
    over_life: {size: {0: 0.45, 0.2: 1, 0.55: 0.95, 1: 0.2}, intensity: {0: 2, 0.15: 1, 1: 0.8}}
  - {<<: *billows, name: heart, burst: 1, shape: point, speed: 0, life: 0.42, size: 23}
  - {name: hole, group: smoke, delay: 0.22, burst: 1, life: 0.48, position: [1, -2], size: 25, texture: disc, blend: erase, over_life: {size: {stops: [0.1, 1], ease: out}}}
