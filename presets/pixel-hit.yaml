version: 1
description: A 48 px hit, whose white star breaks into slivers
size: 48
fps: 30
camera: {view: [48, 48]}   # a unit is a pixel
post: {pixel_art: {clean: true}}
params: {tint: "#ffec27", edge: "#ffa300", spikes: 7}
controls:
  spikes: {min: 3, max: 14, help: slivers that fly out}
groups:
  - name: hit
    threshold: 0.35
    ramp_by: brightness
    ramp: {stops: {0: "#ff004d", 0.3: $edge, 0.55: $tint, 0.8: "#fff1e8"}, ease: step}
emitters:
  - &wave {name: wave, group: hit, delay: 0.06, burst: 1, life: 0.16, size: 33, texture: disc, over_life: {size: {stops: [0.55, 1], ease: out}, intensity: [0.7, 0.4, 0.1]}}
  - {<<: *wave, name: wave-hole, size: 32.5, blend: erase, over_life: {size: {stops: [0.3, 1], ease: out}}}
  - &star {name: rim, group: hit, burst: 1, life: 0.125, size: 54, rotation: 0..360, intensity: 0.4, texture: impact, over_life: {size: {0: 0.6, 0.27: 1, 1: 0.9}}}
  - {<<: *star, name: middle, size: 44, intensity: 0.7}
  - {<<: *star, name: core, size: 32, intensity: 1, over_life: {size: {0: 1, 0.3: 1.15, 1: 0.6}}}
  - {name: hole, group: hit, delay: 0.09, burst: 1, life: 0.04, size: 13, texture: disc, blend: erase}
  - name: slivers
    group: hit
    delay: 0.06
    burst: $spikes
    shape: {circle: 7.5, edge: true, order: even}
    direction: outward
    spread: 14
    speed: 100..135
    life: 0.25..0.3
    size: 8
    aspect: 2.6
    stretch: 0.12
    texture: needle
    forces: {drag: 11}
    over_life: {intensity: [1.1, 0.85, 0.6, 0.35], size: {0.4: 1, 1: 0.45}}
