version: 1
description: A 32 px coin that spins and twinkles
size: 32
fps: 15
camera: {view: [32, 32]}   # a unit is a pixel
post: {pixel_art: {clean: true}}
loop: true
duration: 0.8
params: {tint: "#ffec27", shade: "#ffa300", deep: "#ab5236", emblem: star}
controls:
  emblem: {help: the texture on its face}
groups:
  - name: coin
    threshold: 0.5
    ramp_by: brightness
    ramp: {stops: {0: $deep, 0.3: $shade, 0.55: $tint, 0.85: "#fff1e8"}, ease: step}
    outline: {width: 1, color: "#7e2553"}
  - {name: glints, threshold: 0.6, ramp: "#fff1e8"}
emitters:
  - &disc                       # the far face. Half a turn narrows it to an edge, and then shows the other side
    name: edge
    group: coin
    burst: 1
    life: forever
    size: 20
    intensity: 0.1
    texture: disc
    path: [[0, 0], [0.8, 0], [1.4, 0], [1.5, 0], [-1.4, 0], [-0.8, 0], [0, 0]]
    space: local
    over_time: {width: [1, 0.87, 0.5, 0.14, 0.5, 0.87, 1]}
  - &face {<<: *disc, name: rim, intensity: 0.7, path: [[0, 0], [-0.8, 0], [-1.4, 0], [-1, 0], [1.4, 0], [0.8, 0], [0, 0]]}
  - {<<: *face, name: hollow, size: 15, intensity: 0.4}
  - {<<: *face, name: mark, size: 13, intensity: 1, texture: $emblem}
  - &twinkle {name: twinkle, group: glints, delay: 0.66, burst: 1, life: 0.33, position: [8.5, 8.5], size: 19, texture: sparkle, over_life: {size: [0.55, 1, 0.9, 0.3]}}
  - {<<: *twinkle, name: echo, delay: 0.26, position: [-9.5, -7.5], size: 16}
