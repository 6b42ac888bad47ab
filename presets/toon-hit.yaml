version: 1
description: A comic-book punch, whose star is eaten from the middle
fps: 30
params: {tint: "#ffcf2e", edge: "#ff5a1f", ink: "#3a1030", spikes: 9}
controls:
  spikes: {min: 0, max: 20, help: slivers that fly out}
groups:
  - {name: ring, threshold: 0.5, ramp: white, outline: {width: 1.5, color: $ink}}
  - {name: star, threshold: 0.5, ramp_by: brightness, ramp: {stops: {0: $edge, 0.45: $tint, 0.8: white}, ease: step}, outline: {width: 3, color: $ink}}
emitters:
  - &wave {name: wave, group: ring, delay: 0.04, burst: 1, life: 0.26, size: 250, texture: disc, over_life: {size: {stops: [0.5, 1], ease: out}}}
  - {<<: *wave, name: wave-hole, size: 252, position: [2, 2], blend: erase, over_life: {size: {stops: [0.34, 1], ease: out}}}
  - name: slivers
    group: star
    delay: 0.03
    burst: $spikes
    shape: {circle: 50, edge: true, order: even}
    direction: outward
    spread: 16
    speed: 600..900
    life: 0.24..0.27
    size: 24..40
    aspect: 2.8
    stretch: 0.09
    intensity: {pick: [0.6, 0.6, 1]}
    texture: needle
    forces: {drag: 8}
    over_life: {size: {0.55: 1, 1: 0.1}}
  - &points                     # three stars, each smaller and brighter
    name: outer
    group: star
    burst: 1
    life: 0.24
    size: 330
    rotation: 0..360
    intensity: 0.3
    texture: impact
    over_life: {size: {0: 0.5, 0.14: 1, 0.3: 0.92, 1: 1}}
  - {<<: *points, name: middle, size: 255, intensity: 0.6}
  - {<<: *points, name: core, size: 165, intensity: 1, over_life: {size: {0: 1.3, 0.14: 1.2, 0.3: 0.9, 1: 1.4}}}
  - {<<: *points, name: hole, delay: 0.08, life: 0.16, size: 300, texture: disc, blend: erase, over_life: {size: [0.05, 0.45, 0.75, 1]}}
