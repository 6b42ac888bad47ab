version: 1
description: A 64 px blast, from a white flash to puffs of smoke
size: 64
fps: 20
camera: {view: [64, 64]}   # a unit is a pixel
post: {pixel_art: {clean: true}}
params: {soot: "#83769c", shade: "#5f574f", sparks: 12}
controls:
  sparks: {min: 0, max: 30, help: specks that fly out}
groups:
  - {name: ring, threshold: 0.5, ramp: "#ffec27"}
  - name: fire
    threshold: 0.5
    ramp_by: brightness
    ramp: {stops: {0: $shade, 0.148: $soot, 0.22: "#7e2553", 0.3: "#ff004d", 0.44: "#ffa300", 0.62: "#ffec27", 0.88: "#fff1e8"}, ease: step}
emitters:
  - &wave {name: wave, group: ring, delay: 0.05, burst: 1, life: 0.17, size: 60, texture: disc, over_life: {size: {stops: [0.55, 1], ease: out}}}
  - {<<: *wave, name: wave-hole, size: 58.5, blend: erase, over_life: {size: {stops: [0.42, 1], ease: out}}}
  - &flash {name: flash, group: fire, burst: 1, life: 0.09, size: 72, rotation: 0..360, intensity: 0.7, texture: impact, over_life: {size: {0: 0.7, 0.5: 1}}}
  - {<<: *flash, name: glare, size: 54, intensity: 1}
  - name: specks
    group: fire
    delay: 0.05
    burst: $sparks
    shape: {circle: 9, edge: true, order: even}
    direction: outward
    spread: 20
    speed: 75..125
    life: 0.4..0.7
    size: 2.2
    stretch: 0.05
    texture: square
    forces: {drag: 6, gravity: [0, -10]}
    over_life: {intensity: [1.1, 0.7, 0.5, 0.32], size: [1, 0.75]}
  - name: billows
    group: fire
    delay: 0.04
    burst: 7
    shape: {circle: 4, edge: true, order: even}
    direction: outward
    spread: 15
    speed: 62..95
    life: 0.62..0.76
    size: 19..26
    texture: puff
    softness: 0.05
    forces: {drag: 7, gravity: [0, 28]}
    over_life:
      size: {0: 0.5, 0.2: 0.95, 0.6: 1, 1: 0.35}
      intensity: {0: 2, 0.15: 0.85, 0.4: 0.45, 0.6: 0.19}
      erode: {0.66: 0, 1: 0.9}
  - name: heart
    group: fire
    delay: 0.04
    burst: 1
    life: 0.5
    size: 32
    texture: puff
    softness: 0.05
    over_life: {size: {0: 0.7, 0.3: 1}, intensity: {0: 2.5, 0.35: 1.1, 1: 0.45}, erode: {0.4: 0, 1: 1}}
