version: 1
description: A 64 px spell that gathers in a swirl, and bursts into stars
size: 64
fps: 20
camera: {view: [64, 64]}   # a unit is a pixel
post: {pixel_art: {clean: true}}
params: {tint: "#ff77a8", edge: "#7e2553", glint: "#29adff", stars: 7}
controls:
  stars: {min: 0, max: 14, help: thrown out by the burst}
groups:
  - name: spell
    threshold: 0.2
    ramp: {stops: {0: $edge, 0.33: "#ff004d", 0.5: $tint, 0.85: "#fff1e8"}, ease: step}
  - {name: twinkle, threshold: 0.4, ramp: {stops: {0: $glint, 0.9: "#fff1e8"}, ease: step}}
emitters:
  - name: comets                # spiral inwards
    group: spell
    burst: 4
    prewarm: 0.05
    shape: {circle: 26, edge: true, order: even}
    direction: outward
    speed: -72
    life: 0.35
    size: 8
    texture: dot
    forces: {vortex: {speed: 800}}
    trail: {life: 0.13, width: 7, opacity: [1, 0.3]}
  - {name: orb, group: spell, burst: 1, life: 0.4, size: 40, texture: dot, over_life: {size: {0: 0.1, 0.6: 0.45, 0.75: 0.25, 0.87: 1}, opacity: [0.8, 1, 1]}}
  - {name: flare, group: spell, delay: 0.34, burst: 1, life: 0.15, size: 62, texture: sparkle, over_life: {size: [1, 0.9, 0.4]}}
  - &ring {name: ring, group: spell, delay: 0.39, burst: 1, life: 0.3, size: 62, texture: halo, over_life: {size: {stops: [0.5, 1], ease: out}, opacity: [1, 1, 0.2]}}
  - {<<: *ring, name: echo, delay: 0.44, life: 0.25, size: 38}
  - name: glitter
    group: twinkle
    delay: 0.39
    burst: $stars
    shape: {circle: 7, edge: true, order: even}
    direction: outward
    spread: 15
    speed: 60..105
    life: 0.3..0.4
    size: 15..20
    texture: sparkle
    forces: {drag: 5.5}
    over_life: {size: [0.7, 1, 0.8, 0.35]}
