version: 1
description: A rifle's flash, pointing along +x
fps: 60
size: 384x256
params:
  reach: 120..210               # the length of the main flame
  soot: "#9a9490"
emitters:
  - name: smoke
    delay: 0.02
    burst: 8
    shape: {line: [[10, 0], [110, 0]]}
    life: 0.15..0.19
    speed: 150..420
    direction: 0
    spread: 16
    size: 45..70
    rotation: -30..30
    color: $soot
    opacity: 0.6
    texture: smoke
    softness: 0.6
    forces: {drag: 9, gravity: [0, 300]}
    over_life: {size: [0.5, 1.2], erode: {0.2: 0, 1: 1}}
  - name: light
    burst: 1
    position: [70, 0]
    life: 0.12
    size: 250
    aspect: 1.4
    color: "#ff7a1e"
    blend: additive
    over_life: {opacity: [1, 0]}
  - name: spikes
    burst: 10
    life: 0.04..0.07
    size: 90..170
    aspect: 20
    rotation: 156..204
    anchor: [1, 0.5]
    color: "#ff8a18..#ffc23d"
    texture: needle
    over_life: {width: [1, 1.3], height: [1, 0.3]}
  - name: vents                 # from the brake, to both sides
    burst: 8
    life: 0.07..0.1
    size: 65..100
    aspect: 3.2
    rotation: {pick: [-58, 58]}
    anchor: [0.12, 0.5]
    texture: fireball
    flip: y
    ramp: &heat {0.15: "#d8380a00", 0.35: "#f0600e", 0.55: "#ffa424", 0.78: "#ffe070", 1: "#fffdf0"}
    over_life: &burn {size: [0.9, 1.15], heat: [1.05, 0.5], erode: {0.25: 0, 1: 1}, additive: 0.2}
  - name: blast
    burst: 4
    life: 0.09..0.13
    speed: 100..300
    direction: 0
    size: $reach
    aspect: 2.2
    rotation: -4..4
    anchor: [0.1, 0.5]
    texture: fireball
    flip: y
    ramp: *heat
    over_life: *burn
  - name: core
    burst: 1
    position: [-4, 0]
    life: 0.065
    size: 215
    aspect: 9
    rotation: 180
    anchor: [1, 0.5]
    color: "#fffdf0"
    texture: needle
    over_life: {height: [1, 0.3], additive: 0.4}
  - name: sparks
    burst: 12
    position: [30, 0]
    life: 0.1..0.2
    speed: 700..1500
    direction: 0
    spread: 22
    size: 2..3
    aspect: 1
    stretch: 0.035
    texture: needle
    forces: {drag: 6}
    over_life: {color: ["#fff6d0", "#ff8a18"], size: {0.5: 1, 1: 0}}
